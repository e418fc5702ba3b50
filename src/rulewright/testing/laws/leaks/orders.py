"""Secrets that get out through what a side may order: its listings, descriptions, refusals and advice."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any

import attrs

import rulewright as rw

from ..._fault import Fault, difference
from ..._monitor import RuleMonitor
from ..positions import lister_of
from .hidden_values import SideState, differing, flattened, place_name

_MOST_READ = 60  # Listed orders of a state, shared among the side's actors.


def _listings(seen: SideState) -> dict[str, Sequence[rw.Order]]:
    rules, state = seen.rules, seen.state
    return {actor: rules.legal_orders(state, actor) for actor in rules.actors(state, seen.side)}


def _sample(listings: dict[str, Sequence[rw.Order]], most: int) -> list[rw.Order]:
    """Evenly spaced, and from the end, where the orders of added rules are."""
    return [order for own in listings.values() for order in own[:: -1 - len(own) * len(listings) // most]]


def check_targets(monitor: RuleMonitor, seen: SideState) -> None:
    """No listed order names a unit that is missing from the side's view."""
    state = seen.state
    unseen = {id for id in state.units.keys() - seen.view["units"].keys() if state.side_of(id) != seen.side}
    unseen -= {*state.sides, *state.board.cells} if unseen else set()
    for order in _sample(_listings(seen), _MOST_READ) if unseen else ():
        for path, value in flattened(rw.plain(order), lists=True):
            if path[0] != "kind" and isinstance(value, str) and value in unseen:
                detail = (
                    f"{str(order)!r} is listed for {seen.side}, whose view does not have {value}. List only "
                    "targets that the side sees, or hide units with a `sight` or `conceal` rule."
                )
                raise Fault("leak", detail, lister_of(monitor, state, order), variety="listing")


def check_orders(monitor: RuleMonitor, real: SideState, twin: SideState, probes: Sequence[str]) -> None:
    """The side gets the same answers about its orders in both states.

    :param probes: Texts to try beside the listed orders.
    """
    rules, side = monitor.rules, real.side
    mine, theirs = _listings(real), _listings(twin)
    if mine.keys() != theirs.keys():
        raise _leak(real, twin, f"The actors of {side} are {list(mine)} or {list(theirs)}", None)
    for actor in mine:
        one, other = mine[actor], theirs[actor]
        stride = 1 + len(one) * len(mine) // _MOST_READ
        if len(one) != len(other) or list(one[::stride]) != list(other[::stride]):
            raise _listing_leak(monitor, real, twin, list(one), list(other))
    listed = _sample(mine, 6)
    for order in listed:
        if (told := rules.describe(real.state, order)) != (retold := rules.describe(twin.state, order)):
            rule = _describer(monitor, real, order, [key for key in told if told[key] != retold.get(key)])
            raise _leak(real, twin, f"In the description of {str(order)!r}, {difference(told, retold)}", rule)
    for text in probes:
        _check_refusals(
            real, twin, f"{text!r} is refused", *(rules.check(it.state, text, side) for it in (real, twin))
        )
    if listed:
        notes = (rules.advice(seen.state, listed[:1], side) for seen in (real, twin))
        _check_refusals(real, twin, f"{str(listed[0])!r} is advised against", *notes)


def _check_refusals(
    real: SideState, twin: SideState, what: str, one: list[rw.Refusal], other: list[rw.Refusal]
) -> None:
    if [refusal.to_json() for refusal in one] != [refusal.to_json() for refusal in other]:
        shown = [repr(own[0].message) if own else "nothing" for own in (one, other)]
        if shown[0] == shown[1]:
            shown = [repr(attrs.asdict(own[-1], recurse=False)["fields"]) for own in (one, other)]
        raise _leak(real, twin, f"{what} with {shown[0]} or with {shown[1]}", [*one, *other][0].rule)


def _describer(monitor: RuleMonitor, seen: SideState, order: rw.Order, keys: list[str]) -> str | None:
    def gives(rule: rw.Rule, arguments: tuple[Any, ...], result: Any) -> bool:
        return rule.hook == "describe_order" and any(key in (result or ()) for key in keys)

    return monitor.first(lambda: monitor.rules.describe(copy.copy(seen.state), order), gives)


def _listing_leak(
    monitor: RuleMonitor, real: SideState, twin: SideState, one: list[rw.Order], other: list[rw.Order]
) -> Fault:
    for has, lacks, own, others in ((real, twin, one, set(other)), (twin, real, other, set(one))):
        for order in (order for order in own if order not in others):
            rule = lister_of(monitor, has.state, order)
            if lister_of(monitor, lacks.state, order):  # It is listed in both, and a check takes it out.
                rule = next((refusal.rule for refusal in monitor.rules.check(lacks.state, order)), rule)
            return _leak(real, twin, f"{str(order)!r} is listed for {real.side} or not", rule)
    moved = next((mine for mine, theirs in zip(one, other, strict=False) if mine != theirs), one[-1])
    what = f"{str(moved)!r} has one place or another in the listing for {real.side}"
    return _leak(real, twin, what, lister_of(monitor, real.state, moved))


def _leak(real: SideState, twin: SideState, what: str, rule: str | None) -> Fault:
    secrets = " or ".join(map(place_name, differing(real.hidden, twin.hidden)[:4])) or "something"
    detail = (
        f"{what}, depending on {secrets}, which {real.side} cannot see. List, describe and check a side's "
        "orders by what it sees, and settle the rest when they are carried out."
    )
    return Fault("leak", detail, rule, variety="listing")
