"""Noticing that bots are given a secret.

Hidden state need not be secret: it may repeat the scenario, or count what everyone saw. So the first steps of
a game are each played another way too. A value is a secret from a side if it differs between the two ways,
while the side is shown it alike in both.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import rulewright as rw
from rulewright import bots

from ._fields import ScenarioLike

_STEPS = 12
_GUESSES = 8
_OF_A_UNIT = "a unit's {}"


class _Place(NamedTuple):
    name: str
    """What a warning calls it."""
    keys: tuple[str, ...]
    """Where a view has it."""


class _Twins(NamedTuple):
    real: rw.State
    other: rw.State
    by_dice: bool
    """Whether they differ in their dice, rather than in their orders."""


def secret_warning(rules: rw.RuleSet, scenario: ScenarioLike = None) -> str | None:
    """A sentence that names the secrets which bots would be given, or None if a short trial finds none.

    Those are hidden fields that differ in play, and whatever a ``view`` rule hides, unless ``reseed`` guesses
    them again. :func:`simulate`, :func:`compare` and :func:`sweep` warn with it.
    """
    hides = any(field.seen_by != "everyone" for field in _fields(rules).values())
    if not hides and not _has_view_rules(rules):
        return None
    start = rules.scenario(scenario)
    kept: set[str] = set()
    guessed: set[str] = set()
    with contextlib.suppress(Exception):  # It is for the real games to report a crash.
        for twins in _twins(rules, start):
            for side, secrets in _secrets(rules, twins):
                kept |= secrets
                guessed |= _guessed(rules, twins.real, side, secrets - guessed)
    if not (names := kept - guessed):
        return None
    return (
        f"Bots can see a secret: {', '.join(sorted(names))}. So they play better than a person could. "
        "Replace it with a fair guess in a `guess_hidden` rule."
    )


def _has_view_rules(rules: rw.RuleSet) -> bool:
    return any(rule.hook == rw.hooks.view.name for rule in rules.running_order)


def _fields(rules: rw.RuleSet) -> dict[str, rw.GameField[Any] | rw.UnitField[Any]]:
    """By what a warning calls them."""
    of_units = {_OF_A_UNIT.format(name): field for name, field in rules.declared(rw.UnitField).items()}
    return {**rules.declared(rw.GameField), **of_units}


def _twins(rules: rw.RuleSet, scenario: rw.Scenario) -> Iterator[_Twins]:
    def random_orders(state: rw.State) -> dict[str, list[rw.Order]]:
        sides = dict.fromkeys(map(state.side_of, rules.actors(state)))
        return {side: bots.choose(rules, state, side, "random") for side in sides}

    def after(state: rw.State, orders: Mapping[str, list[rw.Order]]) -> rw.State:
        return rules.step(state, orders, lenient=True, events=False).state

    state = rules.start(scenario, "secrets")
    yield _Twins(state, rules.start(scenario, "secrets again"), by_dice=True)
    for step in range(_STEPS):
        orders, reseeded = random_orders(state), rules.reseed(state, step)
        before, state = state, after(state, orders)
        if state.outcome:
            return
        yield _Twins(state, after(reseeded, orders), by_dice=True)
        yield _Twins(state, after(before, random_orders(reseeded)), by_dice=False)


def _secrets(rules: rw.RuleSet, twins: _Twins) -> Iterator[tuple[str, set[str]]]:
    """Some sides, each with the names of what the twins show to be kept from it."""
    real, other, by_dice = twins
    differing = _differing(_values(rules, real), _values(rules, other))
    hidden = {name: field.seen_by for name, field in _fields(rules).items() if field.seen_by != "everyone"}
    if not _has_view_rules(rules):
        differing = {place for place in differing if place.name in hidden}
    if not differing or other.outcome:
        return
    for_host = {name for name, audience in hidden.items() if audience == "host"}
    first = real.steps % len(real.sides)
    for side in (real.sides[first:] + real.sides[:first])[:2]:  # Views are slow, so sides take turns.
        views = rules.view(real, side), rules.view(other, side)
        names = {place.name for place in differing if _is_hidden(place, *views)}
        # What orders put in the host's field may only count the units, or what all could see them do.
        alike = views[0] == views[1] and real.units.keys() == other.units.keys()
        yield side, names if by_dice or alike else names - for_host


def _values(rules: rw.RuleSet, state: rw.State) -> dict[_Place, object]:
    found: dict[_Place, object] = {}
    for name, field in rules.declared(rw.GameField).items():
        if field.seen_by == "owner":
            found |= {_Place(name, (name, side)): value for side, value in state[field].items()}
        elif field.shown:
            found[_Place(name, (name,))] = state[field]
    for id, unit in state.units.items():
        values = {"at": unit.at, "kind": unit.kind}
        values |= {name: unit[field] for name, field in rules.declared(rw.UnitField).items()}
        for name, value in values.items():
            found[_Place(_OF_A_UNIT.format("cell" if name == "at" else name), ("units", id, name))] = value
    return found


def _differing(one: Mapping[_Place, object], other: Mapping[_Place, object]) -> set[_Place]:
    return {place for place in one.keys() | other.keys() if one.get(place) != other.get(place)}


def _is_hidden(place: _Place, first: Any, second: Any) -> bool:
    """Whether two views show it alike. Of a unit that neither shows, only the cell counts."""
    if place.keys[0] == "units" and all(place.keys[1] not in view["units"] for view in (first, second)):
        return place.keys[2] == "at"
    for key in place.keys:
        first, second = (part.get(key) if isinstance(part, dict) else part for part in (first, second))
    return bool(first == second)


def _guessed(rules: rw.RuleSet, state: rw.State, side: str, names: set[str]) -> set[str]:
    """Those of the names that ``reseed`` is seen to change."""
    left, real = set(names), _values(rules, state) if names else {}
    for seed in range(_GUESSES):
        if left:
            left -= {
                place.name for place in _differing(real, _values(rules, rules.reseed(state, seed, side)))
            }
    return names - left
