"""Events as lines of a page's list: what each says, and what on the board it is about."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import rulewright as rw


class Line(NamedTuple):
    sentence: str
    rule: str
    side: str
    """Whose order it reports, if it reports one."""
    result: str
    """For an order, ``succeeded`` or ``failed``."""
    units: list[str]
    cell: str
    """What to point at once the units have left the board."""
    working: list[str]
    """Names and values in turn."""


def place_in_group(rule: rw.Rule) -> tuple[bool, str]:
    """A sort key that puts first the rule whose sentence stands for its group, such as an order's effect."""
    return rule.id not in (rule.group, f"{rule.group}.effect"), rule.id


def lines(
    events: Sequence[Mapping[str, Any]], picture: rw.Picture, before: Mapping[str, Any] | None
) -> list[Line]:
    """A line for each event of the step that led from the view ``before`` to the picture."""
    units = {**(before["units"] if before else {}), **picture.view["units"]}
    told = [_line(event, units, picture.view["board"]["cells"]) for event in events]
    for mark in picture.marks:
        if mark["type"] == "explain":
            told[mark["event"]].working.extend(word for row in mark["working"] for word in row)
    return told


def _line(event: Mapping[str, Any], units: Mapping[str, Any], cells: Mapping[str, Any]) -> Line:
    fields = event["fields"]
    names = {key: value for key, value in fields.items() if isinstance(value, str)}
    about = [names["unit"]] if "unit" in names else [name for name in names.values() if name in units]
    places = (names.get("at"), names.get("origin"), *names.values())
    side = result = ""
    if "order" in fields:
        side = names.get("side") or (units.get(about[0], {}).get("side") if about else "") or ""
        succeeded = False if event["type"] == "order_dropped" else fields.get("succeeded")
        result = "" if succeeded is None else "succeeded" if succeeded else "failed"
    cell = next((name for name in places if name and name in cells), "")
    return Line(event["sentence"], event["rule"] or "", side, result, about, cell, [])
