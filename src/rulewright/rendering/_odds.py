"""An order's odds as the stories that its side could be told, for the terminal and the browser."""

from __future__ import annotations

import collections
from collections.abc import Callable, Sequence
from fractions import Fraction

import rulewright as rw


def stories(
    rules: rw.RuleSet,
    branches: Sequence[rw.Branch[None]],
    side: str,
    actor: str,
    language: str | None,
    asked: Callable[[rw.OpenQuestion], str],
) -> list[tuple[tuple[str, ...], Fraction]]:
    """The sentences of each way that the side can tell from the others, and its chance, likeliest first.

    :param asked: Words for the question at which a way stops.
    """
    chances = collections.defaultdict[tuple[str, ...], Fraction](Fraction)
    for branch in branches:
        events = branch.events_for(side, language=language)
        if rules.simultaneous and branch.state.units:  # Most of the turn is about other units.
            events = [event for event in events if actor in event["fields"].values()] or events
        story = tuple(event["sentence"] for event in events)
        if question := rules.question(branch.state):
            story += (asked(question),)
        chances[story] += branch.probability
    return sorted(chances.items(), key=lambda way: -way[1])


def has_rivals(rules: rw.RuleSet, state: rw.State, side: str) -> bool:
    """Whether others act in this step too. The odds suppose that they give no orders, or random ones."""
    return any(state.side_of(actor) != side for actor in rules.actors(state))
