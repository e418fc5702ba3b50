"""Hypothesis strategies for scenarios, reachable states and orders."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any, TypeAlias

from hypothesis import reject
from hypothesis import strategies as st

import rulewright as rw

from .generation.player import pick_orders
from .generation.scenarios import bases, sketch

ScenarioLike: TypeAlias = str | os.PathLike[str] | Mapping[str, Any] | rw.Scenario | None
Scenarios: TypeAlias = ScenarioLike | st.SearchStrategy[Any]

# Long enough that finding one in a view is no coincidence.
FIRST_SEED = 738_291_000_000
SEEDS = st.integers(FIRST_SEED, FIRST_SEED + 999_999)


class _Dice(rw.Rng):
    """Dice whose results Hypothesis chooses, and so can shrink."""

    def __init__(self, draw: st.DrawFn) -> None:
        self._draw = draw

    def below(self, count: int) -> int:
        if count < 1:
            raise rw.RuleError("There is nothing to choose from.")
        return self._draw(st.integers(0, count - 1)) if count > 1 else 0


@st.composite
def _sketches(draw: st.DrawFn, rules: rw.RuleSet) -> dict[str, Any]:
    return sketch(rules, _Dice(draw))


def source(rules: rw.RuleSet, scenario: Scenarios) -> st.SearchStrategy[Any]:
    """The strategy that a ``scenario`` argument stands for. A fixed scenario's mistakes are raised now."""
    if isinstance(scenario, st.SearchStrategy):
        return scenario
    if scenario is None:
        rules.cached(bases)
        return _sketches(rules)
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
    return pick_orders(rules, state, _Dice(draw), rules.actors(state, side))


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
        after = rules.step(
            state, pick_orders(rules, state, _Dice(draw), rules.actors(state)), events=False
        ).state
        if after.outcome is not None:
            return after if finished else state
        state = after
    return state
