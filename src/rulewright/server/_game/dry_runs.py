"""What the server is about to do with an author's rules, to be done first in a worker process.

Rules are deterministic, so what returned there will return in the server. States and matches are passed as
JSON data, since a pickle cannot name the classes of a file that has been reloaded since.
"""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import rulewright as rw
from rulewright.rendering._replay.frames import Frames
from rulewright.rendering._replay.steps import Step, walk

from .migrate_match import load_under

MOST_OFFERED = 5000
"""How many orders a page offers. More would slow every click, and the rest can still be typed."""

_MOST_EMPTY_STEPS = 10


def check_playable(rules: rw.RuleSet, state: rw.State, events: Sequence[rw.Event] = ()) -> None:
    """Run the rules that a page needs, so that a mistake in one shows before they are taken up."""
    for side, view in _views(rules, state):
        told = rw.Result(state, tuple(events)).events_for(side)
        rules.query(None, rw.hooks.draw, rw.Picture(view, told))
    for actor in rules.actors(state):
        rules.max_orders(state, actor)
        for order in itertools.islice(rules.legal_orders(state, actor), MOST_OFFERED):
            rules.describe(state, order)


def _views(rules: rw.RuleSet, state: rw.State) -> list[tuple[str | None, dict[str, Any]]]:
    """Each view that a page can ask for, with its side."""
    of_sides = [(side, rules.view(state, side)) for side in (None, *state.sides)]
    return [*of_sides, (None, rules.view(state, everything=True))]


def draw(rules: rw.RuleSet, steps: Sequence[Step], fallback: Mapping[str, Any], language: str | None) -> None:
    frames = Frames(rules, fallback, language)
    for step in steps:
        with contextlib.suppress(Exception):  # The server goes on to the next step too.
            frames.add(step)


def assemble(rules: rw.RuleSet, game: str, add: Sequence[str]) -> None:
    rw.assemble(game, add, limits=rules.limits)


def start(rules: rw.RuleSet, scenario: str | Mapping[str, Any] | None, seed: str) -> None:
    check_playable(rules, rules.start(scenario, seed))


def resume(rules: rw.RuleSet, saved: Mapping[str, Any]) -> None:
    check_playable(rules, load_under(rules, saved).state)


def replay(rules: rw.RuleSet, saved: Mapping[str, Any]) -> None:
    match = rw.Match.load(saved, game=rules, allow_changes=True)
    check_playable(rules, match.state)
    for state, _ in walk(match, trace=True):
        if state is not None:
            with contextlib.suppress(Exception):
                _views(rules, state)


def check_orders(rules: rw.RuleSet, dumped: Mapping[str, Any], side: str, texts: Sequence[str]) -> None:
    state = rules.load(dumped)
    rules.check(state, texts, side)
    rules.advice(state, texts, side)


def step(rules: rw.RuleSet, dumped: Mapping[str, Any], orders: Mapping[str | None, Sequence[str]]) -> None:
    result = rules.step(rules.load(dumped), orders, lenient=True, trace=True)
    check_playable(rules, result.state, result.events)


def reaches_a_choice(rules: rw.RuleSet, dumped: Mapping[str, Any]) -> bool:
    """Whether a position in which nobody acts ends the game with its step, or soon has somebody act."""
    state = rules.load(dumped)
    for number in range(_MOST_EMPTY_STEPS):
        state = rules.step(state, events=False).state
        if state.outcome is not None:
            return number == 0
        if rules.actors(state):
            return True
    return False
