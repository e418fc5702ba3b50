"""Hypothesis strategies for scenarios, reachable states and orders."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any, TypeAlias

from hypothesis import reject
from hypothesis import strategies as st

import rulewright as rw
from rulewright import hooks

from ._fields import Maker, makers
from ._player import pick_orders

ScenarioLike: TypeAlias = str | os.PathLike[str] | Mapping[str, Any] | rw.Scenario | None
Scenarios: TypeAlias = ScenarioLike | st.SearchStrategy[Any]

# Long enough that finding one in a view is no coincidence.
SEEDS = st.integers(0, 999_999).map(lambda number: 738_291_000_000 + number)


class _Dice(rw.Rng):
    """Dice whose results Hypothesis chooses, and so can shrink."""

    def __init__(self, draw: st.DrawFn) -> None:
        self._draw = draw

    def below(self, count: int) -> int:
        if count < 1:
            raise rw.RuleError("There is nothing to choose from.")
        return self._draw(st.integers(0, count - 1)) if count > 1 else 0


class _Sketch(rw.Sketch):
    def __init__(self, rules: rw.RuleSet, dice: rw.Rng, data: dict[str, Any]) -> None:
        self.data = data
        self._rules = rules
        self._dice = dice

    def integer(self, low: int, high: int) -> int:
        return self._dice.between(low, high)

    def unit_values(self, *skipped: rw.Field[Any]) -> dict[str, Any]:
        names = {field.name for field in skipped}
        wanted = [item for item in self._rules.cached(makers, rw.UnitField).items() if item[0] not in names]
        # One choice leaves the unit plain, so that shrinking can drop all its extras at once.
        if not wanted or not self.flag():
            return {}
        return {name: maker(self) for name, maker in wanted if self.flag()}


def _sketchers(rules: rw.RuleSet) -> list[rw.Rule]:
    return [rule for rule in rules.running_order if rule.hook == hooks.sketch_scenario.name]


def _open_keys(rules: rw.RuleSet) -> dict[str, tuple[Maker, bool]]:
    """The top-level keys to make up, and whether each is required.

    A game or a plugin that sketches is left in charge of its own, apart from those with examples.
    """
    in_charge = {rules.name, *(rule.plugin for rule in _sketchers(rules))}
    keys = {}
    kind: type[rw.Field[Any]]
    for kind in (rw.GameField, rw.ScenarioField):
        for name, maker in makers(rules, kind).items():
            field = rules.declared(kind)[name]
            required = field.default is rw.REQUIRED
            if field.examples or required or (rules.owner(field) or "").split(".")[0] not in in_charge:
                keys[name] = maker, required
    return keys


def _bases(rules: rw.RuleSet) -> list[dict[str, Any]]:
    """What a sketch starts from: nothing, or the bundled scenarios of a game that sketches none."""
    if any(rule.phase == "game" for rule in _sketchers(rules)):
        return [{}]
    try:
        return [rules.scenario(name).data for name in [*rules.declared(rw.NamedScenario)] or [None]]
    except rw.InvalidData as error:
        raise rw.RulewrightError(
            f"{rules.name} has no scenario to test. Give one, declare an rw.NamedScenario, or write a "
            f"`sketch_scenario` rule in the phase 'game'.\n{error}"
        ) from None


@st.composite
def sketches(draw: st.DrawFn, rules: rw.RuleSet) -> dict[str, Any]:
    """What the rules sketch, whether or not ``start`` accepts it."""
    dice = _Dice(draw)
    sketch = _Sketch(rules, dice, rw.plain(dice.choice(rules.cached(_bases))))
    rules.query(None, hooks.sketch_scenario, sketch)
    for name, (maker, required) in rules.cached(_open_keys).items():
        if name not in sketch.data and (required or sketch.flag()):
            sketch.data[name] = maker(sketch)
    data: dict[str, Any] = rw.plain(sketch.data)
    return data


def source(rules: rw.RuleSet, scenario: Scenarios) -> st.SearchStrategy[Any]:
    """The strategy that a ``scenario`` argument stands for. A fixed scenario's mistakes are raised now."""
    if isinstance(scenario, st.SearchStrategy):
        return scenario
    if scenario is None:
        rules.cached(_bases)
        return sketches(rules)
    check_scenario(rules, scenario)
    return st.just(scenario)


def check_scenario(rules: rw.RuleSet, scenario: ScenarioLike) -> None:
    """Raise the scenario's own mistakes. A rule's crash is left for the check to find."""
    try:
        rules.start(scenario, 0)
    except Exception as error:
        if rw.culprit(error) is None or isinstance(error, rw.InvalidData):
            raise


@st.composite
def openings(draw: st.DrawFn, rules: rw.RuleSet, given: st.SearchStrategy[Any]) -> tuple[Any, rw.State]:
    """A scenario that the rules accept, and a first state of it."""
    scenario = draw(given)
    try:
        return scenario, rules.start(scenario, draw(SEEDS))
    except rw.InvalidData:
        reject()


def scenarios(rules: rw.RuleSet) -> st.SearchStrategy[dict[str, Any]]:
    """Small scenarios that ``rules.start`` accepts, as JSON data.

    They come from the ``sketch_scenario`` rules, or from the bundled scenarios of a game that has none.
    Added plugins' fields get values from their ``examples``, or from their types and bounds.
    """
    return openings(rules, source(rules, None)).map(lambda opening: opening[0])


def orders(rules: rw.RuleSet, state: rw.State, side: str | None = None) -> st.SearchStrategy[list[rw.Order]]:
    """Orders for one step that are accepted together: some for every actor, or for those of one side.

    Each type of order is as likely as any other, so that a lone attack is not lost among fifty moves.
    """
    return _orders(rules, state, side)


@st.composite
def _orders(draw: st.DrawFn, rules: rw.RuleSet, state: rw.State, side: str | None) -> list[rw.Order]:
    return pick_orders(rules, state, _Dice(draw), side)


def states(
    rules: rw.RuleSet, scenario: Scenarios = None, *, max_steps: int = 20, finished: bool = False
) -> st.SearchStrategy[rw.State]:
    """States that legal play reaches.

    :param scenario: As for :func:`check_rules`.
    :param max_steps: The most steps from the start.
    :param finished: Whether to include states in which the game has ended, and nobody can act.
    """
    return _states(rules, source(rules, scenario), max_steps, finished)


@st.composite
def _states(
    draw: st.DrawFn, rules: rw.RuleSet, given: st.SearchStrategy[Any], max_steps: int, finished: bool
) -> rw.State:
    _, state = draw(openings(rules, given))
    if state.outcome is not None and not finished:
        reject()
    for _ in range(draw(st.integers(0, max_steps)) if state.outcome is None else 0):
        after = rules.step(state, pick_orders(rules, state, _Dice(draw)), events=False).state
        if after.outcome is not None:
            return after if finished else state
        state = after
    return state
