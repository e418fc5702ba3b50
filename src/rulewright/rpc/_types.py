"""The types of params and results. They check what a client sends, and are written into the schema."""

from __future__ import annotations

from fractions import Fraction
from typing import Annotated, Any, TypedDict

import rulewright as rw


def reference(name: str) -> rw.FrozenMap[str]:
    return rw.FrozenMap({"$ref": f"#/$defs/{name}"})


View = Annotated[dict[str, object], reference("View")]
Event = Annotated[dict[str, object], reference("Event")]
Order = Annotated[dict[str, object], reference("Order")]
Refusal = Annotated[dict[str, object], reference("Refusal")]
Scenario = Annotated[dict[str, object], reference("Scenario")]
Save = dict[str, Any]
Orders = list[str | Order] | str | Order
OrdersBySide = dict[str, list[str | Order]]


class StepResult(TypedDict):
    step: int


class ViewResult(StepResult):
    view: View
    actors: list[str]
    submitted: list[str]
    waiting: list[str]


class EventsResult(StepResult):
    events: list[Event]


class OrdersResult(TypedDict):
    total: int
    orders: list[Order]


class Chance(TypedDict):
    probability: Fraction
    events: list[Event]


class SubmitResult(StepResult):
    refusals: list[Refusal]


class ResolveResult(StepResult):
    played: bool
