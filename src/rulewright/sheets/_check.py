"""Checking one step's lines against the rules, without playing them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

import attrs

import rulewright as rw

from ._messages import Sentence
from ._sheet import Entry, Mistake, Sheet, new_mistake


def check(rules: rw.RuleSet, state: rw.State, sheet: Sheet) -> tuple[list[str], list[Mistake]]:
    """A sheet's legal orders for the next step alone, and its mistakes. Nothing is played.

    This is how a host takes one player's sheet, which it read with that player's ``side``. Orders after
    a ``---`` are left out, as one mistake.
    """
    if not isinstance(sheet, Sheet):
        raise rw.RulewrightError("check takes a sheet from read or parse, not its path or its text.")
    entries, mistakes = check_lines(rules, state, sheet.turns[0] if sheet.turns else ())
    refused = {id(mistake.entry) for mistake in mistakes}  # Two orders of one line may be equal.
    if later := [*chain.from_iterable(sheet.turns[1:])]:
        mistakes.append(new_mistake(rules, later[0], Sentence(rules, "later-turn")))
    legal = [entry.text for entry in entries if id(entry) not in refused]
    return legal, sorted([*sheet.mistakes, *mistakes], key=lambda mistake: mistake.entry.line)


def check_lines(
    rules: rw.RuleSet, state: rw.State, lines: Sequence[Entry]
) -> tuple[list[Entry], list[Mistake]]:
    """The orders that these lines give for one step, legal or not, and the mistakes among them."""
    entries, surplus = _within_limit(rules, state, lines)
    mistakes = _refused(rules, state, entries)
    if to_split := {m.entry for m in mistakes if m.refusal and split_line(m.entry, m.refusal)}:
        entries, surplus = _within_limit(rules, state, lines, to_split)
        mistakes = _refused(rules, state, entries)
    return entries, mistakes + surplus


def split_line(entry: Entry, refusal: rw.Refusal) -> list[Entry]:
    """The parts of a line that was refused for holding several orders. Only the game can tell them apart."""
    texts = refusal.fields.get("split_into", ())
    if not all(len(text) < len(entry.text) for text in texts):
        return []  # Splitting it would never end.
    return [attrs.evolve(entry, text=text) for text in texts]


def by_side(entries: Iterable[Entry]) -> tuple[list[Entry], dict[str | None, list[rw.Order | str]]]:
    """The entries in the sequence that a refusal's index counts them in, and their orders by side."""
    groups: dict[str | None, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(entry.side, []).append(entry)
    placed = list(chain.from_iterable(groups.values()))
    return placed, {side: [entry.text for entry in own] for side, own in groups.items()}


def _refused(rules: rw.RuleSet, state: rw.State, entries: Iterable[Entry]) -> list[Mistake]:
    placed, orders = by_side(entries)
    return [new_mistake(rules, placed[refusal.index], refusal) for refusal in rules.check(state, orders)]


def _separate(rules: rw.RuleSet, state: rw.State, line: Entry) -> Iterator[Entry]:
    """Each order of a line."""
    waiting = [line]
    while waiting:
        entry = waiting.pop()
        try:
            rules.parse(state, entry.text, entry.side)
        except rw.UnreadableOrder as error:
            if parts := split_line(entry, error.refusal):
                waiting += reversed(parts)
                continue
        yield entry


def _within_limit(
    rules: rw.RuleSet, state: rw.State, lines: Sequence[Entry], to_split: Iterable[Entry] = ()
) -> tuple[list[Entry], list[Mistake]]:
    """The orders, after splitting ``to_split``, and a mistake for each sheet that had to be cut short.

    A step takes only so many orders. The sheets share them, so that one player's cannot stop the turn.
    """
    sheets: dict[tuple[str, str | None], list[Entry]] = {}
    for line in lines:
        sheets.setdefault((line.source, line.side), []).append(line)
    split, room = set(to_split), rules.limits["orders"]
    kept: dict[tuple[str, str | None], list[Entry]] = {}
    mistakes = []
    for done, key in enumerate(sorted(sheets, key=lambda key: len(sheets[key]))):
        orders = chain.from_iterable(_separate(rules, state, e) if e in split else (e,) for e in sheets[key])
        share = room // (len(sheets) - done)
        kept[key] = [*islice(orders, share)]
        room -= len(kept[key])
        if first := next(orders, None):
            mistakes.append(new_mistake(rules, first, Sentence(rules, "no-room", count=share)))
    return [entry for key in sheets for entry in kept[key]], mistakes
