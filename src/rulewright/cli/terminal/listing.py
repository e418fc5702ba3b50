"""The legal orders as a numbered list, each with where it leads."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

import rulewright as rw

from .._words import called, say
from .screen import Screen, text

_MOST_LISTED = 500


def list_orders(
    screen: Screen, rules: rw.RuleSet, state: rw.State, actors: Sequence[str], wanted: str
) -> list[rw.Order]:
    """Show the actors' orders that hold the wanted words, and give them in the order of their numbers."""
    legal = [order for actor in actors for order in rules.legal_orders(state, actor)]
    rows = [(order, _label(order), " ".join(_remarks(rules, state, order))) for order in legal]
    lines = [rw.fold(f"{label} {remark}") for _, label, remark in rows]
    found = [rows[index] for index in _holding(lines, rw.fold(wanted))]
    screen.table(
        [
            [text(f"{number:>3}", "dim"), label, text(remark, "dim")]
            for number, (_, label, remark) in enumerate(found[:_MOST_LISTED], 1)
        ],
        indent=0,
    )
    if not found:
        screen.say(say("none-listed", words=wanted))
    elif len(found) > _MOST_LISTED:
        screen.say(say("more-listed", count=len(found) - _MOST_LISTED))
    return [order for order, _, _ in found[:_MOST_LISTED]]


def _label(order: rw.Order) -> str:
    return called(order.option) if isinstance(order, rw.Answer) else str(order)


def _remarks(rules: rw.RuleSet, state: rw.State, order: rw.Order) -> Iterator[str]:
    """What the game's description of an order has, and its text does not say."""
    told = rules.describe(state, order)
    destination, facing, target = (told.get(key) for key in ("destination", "facing", "target"))
    if isinstance(destination, str) and destination not in told["text"]:
        yield say("to-cell", cell=destination)
        if isinstance(facing, str):
            yield say("facing", direction=say("direction", direction=facing))
    if isinstance(target, str) and target in state.units and target not in told["text"]:
        yield say("at-target", target=called(target))


def _holding(lines: Sequence[str], wanted: str) -> list[int]:
    """The places of the lines that fit best: by whole words, so that a1 is not a11, or else by any parts."""
    whole = re.compile(rf"(?<!\w){re.escape(wanted)}(?!\w)" if wanted else "")
    return (
        [place for place, line in enumerate(lines) if whole.search(line)]
        or [place for place, line in enumerate(lines) if wanted in line]
        or [place for place, line in enumerate(lines) if all(word in line for word in wanted.split())]
    )
