"""The protocol's methods. Each is a function whose keyword parameters are the method's params."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from enum import IntEnum
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

import attrs

import rulewright as rw

from . import _types as types
from ._errors import BAD_INPUT, FORBIDDEN, INVALID_PARAMS, CallError, refused
from ._limits import ODDS_WAYS, PAGE_ORDERS

F = TypeVar("F", bound=Callable[..., Any])

# What one sample costs, in ways. At a question a guess replays the step until it fits what the side saw.
_GUESS_COST, _PAUSED_GUESS_COST = 5, 100


class Role(IntEnum):
    """Who is calling. Each role may call the methods of those before it."""

    SPECTATOR = 0
    SIDE = 1
    HOST = 2
    OWNER = 3
    """The host of a session that was given a rule set, which chooses its own match."""


@attrs.define
class Call:
    """What a method works with, once the session has checked who is calling."""

    rules: rw.RuleSet
    current: rw.Match | None
    """The session's match, which a method may replace."""
    role: Role
    side: str | None
    """The side that the call is for. In a side's session it is always that side."""
    language: str | None
    limits: Mapping[str, int]

    @property
    def match(self) -> rw.Match:
        if self.current is None:
            raise CallError(BAD_INPUT, "There is no match yet. Call start or load first.")
        return self.current

    def needed_side(self) -> str:
        if self.side is None:
            raise CallError(INVALID_PARAMS, "This method needs the param 'side'.")
        return self.side

    def require_legal(self, state: rw.State, orders: types.Orders) -> None:
        if refusals := self.match.rules.check(state, _listed(orders), self.side):
            raise refused(refusals, self.language)


class Method(NamedTuple):
    function: Callable[..., Any]
    role: Role
    takes_side: bool


METHODS: dict[str, Method] = {}


def _method(role: Role, *, takes_side: bool = True) -> Callable[[F], F]:
    def register(function: F) -> F:
        METHODS[function.__name__] = Method(function, role, takes_side)
        return function

    return register


def _listed(orders: types.Orders) -> list[str | types.Order]:
    """An object is one order, and never a mapping by side, which could speak for another side."""
    return orders if isinstance(orders, list) else [orders]


@_method(Role.SPECTATOR)
def view(call: Call) -> types.ViewResult:
    """What a side sees, who may act, what the side has submitted, and who is awaited."""
    match, side = call.match.fork(), call.side  # A fork, since another thread may play on meanwhile.
    is_spectator = call.role is Role.SPECTATOR
    waiting = () if is_spectator else match.waiting
    return {
        "step": match.step,
        "view": match.rules.view(match.state, side, language=call.language),
        "actors": [] if is_spectator else [*match.rules.actors(match.state, side)],
        "submitted": [] if side is None else [*match.submitted(side)],
        "waiting": [each for each in waiting if call.role >= Role.HOST or each == side],
    }


@_method(Role.SPECTATOR)
def events(call: Call, *, since: int = 0) -> types.EventsResult:
    """What a side has been told after the step `since`."""
    match = call.match.fork()
    return {"step": match.step, "events": [*match.events_for(call.side, call.language, since=since)]}


@_method(Role.SIDE)
def orders(call: Call, *, actor: str, offset: int = 0, limit: int = 200) -> types.OrdersResult:
    """One page of an actor's legal orders."""
    rules, state = call.match.rules, call.match.state
    if min(offset, limit) < 0:
        raise CallError(INVALID_PARAMS, "The params 'offset' and 'limit' cannot be negative.")
    # A listing sees with the actor's eyes. The message is the same whether or not such a unit exists.
    if call.side is not None and actor not in rules.actors(state, call.side):
        raise CallError(FORBIDDEN, f"That is not one of the actors that {call.side} can order now.")
    legal = rules.legal_orders(state, actor)
    page = legal[offset : offset + min(limit, call.limits[PAGE_ORDERS.name])]
    return {"total": len(legal), "orders": [rules.describe(state, order) for order in page]}


@_method(Role.SIDE)
def describe(call: Call, *, order: str | types.Order) -> types.Order:
    """An order as data, if it is legal."""
    rules, state = call.match.rules, call.match.state
    call.require_legal(state, order)  # A description sees with the actor's eyes too.
    return rules.describe(state, rules.parse(state, order, call.side))


@_method(Role.SIDE)
def check(call: Call, *, orders: types.Orders) -> list[types.Refusal]:
    """The refusals of some orders, of which there are none if all are legal."""
    refusals = call.match.rules.check(call.match.state, _listed(orders), call.side)
    return [refusal.to_json(call.language) for refusal in refusals]


@_method(Role.SIDE)
def odds(call: Call, *, orders: types.Orders, samples: int | None = None) -> list[types.Chance]:
    """The chance of each list of events that some orders can lead to, likeliest first."""
    chances: dict[str, Fraction] = {}
    for branch in _branches(call, orders, samples):
        if call.side is None:
            told = [event.to_json(call.language) for event in branch.events]
        else:
            told = branch.events_for(call.side, call.language)
        story = json.dumps(told)
        chances[story] = chances.get(story, 0) + branch.probability
    return [
        {"probability": rw.plain(chances[story]), "events": json.loads(story)}
        for story in sorted(chances, key=lambda story: (-chances[story], story))
    ]


def _branches(call: Call, orders: types.Orders, samples: int | None) -> list[rw.Branch[None]]:
    rules, state, side = call.match.rules, call.match.state, call.side
    ways = min(call.limits[ODDS_WAYS.name], rules.limits["branches"])
    if samples is not None:
        most = max(1, ways // (_PAUSED_GUESS_COST if rules.question(state) else _GUESS_COST))
        if not 1 <= samples <= most:
            raise CallError(BAD_INPUT, f"Ask for 1 to {most} samples.", {"limit": ODDS_WAYS.name})
    if side is not None:
        call.require_legal(state, orders)
        if not rules.actors(state, side):
            raise CallError(BAD_INPUT, f"{side} has no order to give now.")
    try:
        return rules.odds(state, _listed(orders), max(1, ways // (samples or 1)), side=side, samples=samples)
    except rw.TooManyOutcomes:
        advice = " If much is hidden, give a few 'samples'." if side and not samples else ""
        message = f"These odds have more than {ways:,} ways to follow.{advice}"
        raise CallError(BAD_INPUT, message, {"limit": ODDS_WAYS.name}) from None
    except rw.IllegalOrder as error:
        if side is None or (not rw.culprit(error) and all(each.side == side for each in error.refusals)):
            raise refused(error.refusals, call.language) from None
        raise CallError(BAD_INPUT, "These odds depend on orders that other sides must give.") from None


@_method(Role.SIDE)
def submit(call: Call, *, orders: types.Orders, step: int) -> types.SubmitResult:
    """Keep a side's legal orders for the step that it was shown, and refuse the rest."""
    refusals = call.match.submit(call.needed_side(), _listed(orders), step=step)
    return {"step": call.match.step, "refusals": [refusal.to_json(call.language) for refusal in refusals]}


@_method(Role.SIDE)
def withdraw(call: Call, *, step: int) -> types.StepResult:
    """Take back what a side has submitted for that step."""
    call.match.withdraw(call.needed_side(), step=step)
    return {"step": call.match.step}


@_method(Role.HOST, takes_side=False)
def resolve(call: Call, *, step: int | None = None, if_ready: bool = False) -> types.ResolveResult:
    """Play what has been submitted, with defaults for the rest."""
    played = call.match.resolve(step=step, if_ready=if_ready) is not None
    return {"step": call.match.step, "played": played}


@_method(Role.HOST)
def play(
    call: Call, *, orders: types.Orders | types.OrdersBySide | None = None, lenient: bool = False
) -> types.StepResult:
    """Play one step with these orders, and with those submitted for other actors."""
    given: Any = [] if orders is None else orders
    call.match.play(given if call.side is None else {call.side: _listed(given)}, lenient)
    return {"step": call.match.step}


@_method(Role.HOST, takes_side=False)
def apply(call: Call, *, order: str | types.Order) -> types.StepResult:
    """Carry out an order that is reserved for the host."""
    call.match.apply(order)
    return {"step": call.match.step}


@_method(Role.HOST, takes_side=False)
def undo(call: Call) -> types.StepResult:
    """Take back the last step."""
    call.match.undo()
    return {"step": call.match.step}


@_method(Role.HOST)
def bot(call: Call, *, name: str = "best") -> list[types.Order]:
    """The orders that a bot would give for a side. They are not submitted."""
    from rulewright import bots

    rules, state = call.match.rules, call.match.state
    return [rules.describe(state, order) for order in bots.choose(rules, state, call.needed_side(), name)]


@_method(Role.HOST, takes_side=False)
def dump(call: Call) -> types.Save:
    """The whole match as a save, with its secrets."""
    return call.match.dump()


@_method(Role.OWNER, takes_side=False)
def start(
    call: Call, *, scenario: str | types.Scenario | None = None, seed: int | str | None = None
) -> types.StepResult:
    """Begin a match, from the name of a bundled scenario or from a scenario's data."""
    if isinstance(scenario, str):  # A match would take any other text for a path.
        names = rw.Names(call.rules.declared(rw.NamedScenario))
        if (name := names.find(scenario)) is None:
            raise CallError(BAD_INPUT, f"There is no bundled scenario of that name. {names.hint(scenario)}")
        scenario = name
    call.current = rw.Match(call.rules, scenario, seed)
    return {"step": call.match.step}


@_method(Role.OWNER, takes_side=False)
def load(call: Call, *, save: types.Save) -> types.StepResult:
    """Go on with a match that `dump` gave."""
    call.current = rw.Match.load(save, game=call.rules)
    return {"step": call.match.step}
