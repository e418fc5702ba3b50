"""Splitting a sheet into sides, turns and lines."""

from __future__ import annotations

import functools
import os
import re
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, takewhile

import attrs

import rulewright as rw

from ._messages import Sentence
from ._sheet import Entry, Mistake, Sheet, new_mistake, parts_of

# The second kind are the colour codes in text that was copied from a terminal.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]|\x1b\\[[0-9;]*m")
_END_OF_TURN = "---"
# A word processor turns three hyphens into a long dash, with or without a hyphen left over.
_LONG_DASH = re.compile("-?[\u2013-\u2015]{1,2}-?")
_DASHES = re.compile("(?:[-\u2010-\u2015\u2212] ?){3,}")
_ORNAMENT = re.compile("(?:[-\u2010-\u2015\u2212=_*~+\u2500-\u257f] ?){3,}")
_ORDERS_OF = re.compile("^(?:orders (?:for|of)|ordenes de) |(?:'s)? orders$")
_BULLET = re.compile(
    "[•·‣◦▪●○■□\u2043\uf0a7\uf0b7] ?"  # The last two are how Word's own bullets paste.
    "|[-*+\u2010-\u2015\u2212](?: |(?=[^\\W\\d_]))"
    "|\\(?[0-9]{1,3}[.)] "
)
_MOST_HINTS = 100
_NO_HINT = {"hint": "", "hint_type": "none"}


def read(
    rules: rw.RuleSet,
    state: rw.State,
    path: str | os.PathLike[str],
    side: str | None = None,
    *,
    encoding: str | None = None,
) -> Sheet:
    """Read a sheet from a file, as :func:`rulewright.read_text` reads one and :func:`parse` splits it.

    :param encoding: The file's, such as ``"cp1251"``. By default it is detected.
    """
    return parse(rules, state, rw.read_text(path, rules.limits, encoding=encoding), side, source=str(path))


def parse(
    rules: rw.RuleSet, state: rw.State, text: str, side: str | None = None, *, source: str = "orders"
) -> Sheet:
    """Split a sheet's text into turns of orders, each with its side and line.

    A line such as ``Florencia:`` begins a side's orders, ``#`` begins a comment, and ``---`` ends a turn.
    A heading lasts into later turns as long as it is the only side that the sheet has named. Any other ruled
    line is decoration, and is a mistake where it may have been meant to end the turn.

    :param state: The position that the sheet starts from, for the names of its sides.
    :param side: The player who sent it. The sheet then needs no heading, and another side's is a mistake.
    :param source: What to call the sheet in messages.
    """
    if not isinstance(text, str):
        raise rw.RulewrightError(f"A sheet's text is a str, not a {type(text).__name__}.")
    if len(text) > (most := rules.limits["file_bytes"]):
        raise rules.declared(rw.Limit)["file_bytes"].exceeded(most, f"{source}: the sheet is too long")
    reader = _Reader(rules, state, source, side)
    for number, line in enumerate(text.splitlines(), 1):
        if line := " ".join(_INVISIBLE.sub("", line.partition("#")[0]).split()):
            reader.take(number, line)
    return reader.finish()


class _Reader:
    def __init__(self, rules: rw.RuleSet, state: rw.State, source: str, sender: str | None) -> None:
        self._rules, self._state, self._source = rules, state, source
        self._sides = rw.Names(state.sides)
        self._sender = self._side = None if sender is None else self._sides.find(str(sender))
        if sender is not None and self._sender is None:
            raise rw.RulewrightError(f"There is no side {sender!r}. {self._sides.hint(str(sender))}")
        self._named: set[str] = set()
        self._turns: list[tuple[Entry, ...]] = []
        self._turn: list[Entry] | None = None
        self._mistakes: list[Mistake] = []
        self._unclear_ends: list[Mistake] = []
        # Under a bad heading nobody knows whose orders these are, so they are counted and left out.
        self._left_out: int | None = None
        self._heading_line = -1
        self._possible_underline: Entry | None = None
        # This turn's other lines of dashes, each with the number of orders above it.
        self._dashes: list[tuple[int, Entry]] = []

    def take(self, number: int, line: str) -> None:
        under_heading, underline, self._possible_underline = (
            number == self._heading_line + 1,
            self._possible_underline,
            None,
        )
        if line == _END_OF_TURN:
            if under_heading and self._rules.simultaneous:
                self._possible_underline = Entry(self._source, number, line, self._side)
            self._end_turn()
            if len(self._named) > 1:
                self._begin(self._sender)
            return
        if _LONG_DASH.fullmatch(line) or _DASHES.fullmatch(line):
            if self._rules.simultaneous and not (under_heading and _DASHES.fullmatch(line)):
                self._dashes.append((len(self._turn or ()), Entry(self._source, number, line, self._side)))
            return
        if _ORNAMENT.fullmatch(line) and (under_heading or self._order(line, self._side) is None):
            return
        if self._turn is None:
            self._turn = []
        bullet = _BULLET.match(line)
        entry = Entry(self._source, number, line[bullet.end() :] if bullet else line, self._side)
        if not entry.text or self._heading(entry):
            return
        if underline is not None and self._left_out is None:
            self._reject_section(underline, "underline")
        if self._left_out is not None:
            self._left_out += 1
        elif len(entry.text) > (most := self._rules.limits["order_length"]):
            self._mistakes.append(self._mistake(entry, "long-line", limit=most))
        elif len(self._turn) >= (most := self._rules.limits["orders"]):
            what = f"{self._source}: line {number}: the turn has too many orders"
            raise self._rules.declared(rw.Limit)["orders"].exceeded(most, what)
        else:
            self._turn.append(entry)

    def _end_turn(self) -> None:
        orders = tuple(self._turn or ())
        if self._dashes and (entry := self._unclear_dashes(orders)):
            self._unclear_ends.append(self._mistake(entry, "no-end"))
        self._turns.append(orders)
        self._turn, self._dashes = None, []

    def _unclear_dashes(self, orders: Sequence[Entry]) -> Entry | None:
        """The first line of dashes that may have been meant to end this turn, and not just to part sides."""
        sides = [*takewhile(bool, map(self._owner, orders))]
        last = {side: place for place, side in enumerate(sides)}
        # For each order, how far the orders of its side and of the sides before it go on.
        reach = [*accumulate((last[side] for side in sides), max)]
        for above, entry in self._dashes:
            parts_a_side = above > 0 and (len(sides) < len(orders) or reach[above - 1] >= above)
            if above < len(orders) and (parts_a_side or _LONG_DASH.fullmatch(entry.text)):
                return entry
        return None

    def _owner(self, entry: Entry) -> str | None:
        """Whose order this is, if that can be told."""
        side = entry.side or self._sides.find(entry.text.partition(":")[0])
        if (
            side is None
            and len(self._unclear_ends) < _MOST_HINTS
            and (order := self._order(entry.text, None))
        ):
            return self._state.side_of(order.actor)
        return side

    @cached_property
    def _translated(self) -> dict[str, str | None]:
        """The sides by what the rule set's languages call them, with None for a name that two share."""
        found: dict[str, str | None] = {}
        for language in map(self._rules.language, self._rules.languages):
            for side in self._sides:
                name = rw.fold(language.name(side))
                found[name] = side if found.get(name, side) == side else None
        return found

    def _heading(self, entry: Entry) -> bool:
        """Take the line as a heading, if it is one. With anything after its colon, it is an order."""
        bare = entry.text.rstrip("*_ ")
        name = bare.removesuffix(":").strip()
        side = self._sides.find(name) or self._sides.find(name.strip("*_ "))
        side = side or self._sides.find(_ORDERS_OF.sub("", rw.fold(name).strip("*_ ")))
        if not bare.endswith(":"):
            if side is None or self._order(entry.text, self._side) is not None:
                return False
        elif side is None and rw.fold(name) in self._units:
            return False  # An order that was left unfinished.
        side = side or self._translated.get(rw.fold(name).strip("*_ "))
        self._named.add(side or name)
        self._heading_line = entry.line
        if side is None:
            hint = self._sides.hint_fields(name) if len(self._mistakes) < _MOST_HINTS else _NO_HINT
            self._reject_section(entry, "unknown-side", name=name[:60], **hint)
        elif self._sender not in (None, side):
            self._reject_section(entry, "other-side", sender=self._sender, side=side)
        else:
            self._begin(side)
        return True

    def _order(self, text: str, side: str | None) -> rw.Order | None:
        try:
            return self._rules.parse(self._state, text, side)
        except (rw.UnreadableOrder, rw.LimitExceeded):
            return None

    @functools.cached_property
    def _units(self) -> set[str]:
        """The ids of the units that the sender can see, with and without a closing remark in brackets."""
        ids = [rw.fold(id) for id in self._rules.view(self._state, self._sender)["units"]]
        return {*ids, *(id.rpartition(" (")[0] or id for id in ids)}

    def _mistake(self, entry: Entry, sentence: str, **fields: object) -> Mistake:
        return new_mistake(self._rules, entry, Sentence(self._rules, sentence, **fields))

    def _reject_section(self, entry: Entry, sentence: str, **fields: object) -> None:
        self._begin(self._sender)
        self._mistakes.append(self._mistake(attrs.evolve(entry, side=self._sender), sentence, **fields))
        self._left_out = 0

    def _begin(self, side: str | None) -> None:
        if count := self._left_out:
            heading = self._mistakes[-1]
            loss = Sentence(self._rules, "one-left-out" if count == 1 else "left-out", count=count)
            self._mistakes[-1] = new_mistake(self._rules, heading.entry, *parts_of(heading), loss)
        self._side, self._left_out = side, None

    def finish(self) -> Sheet:
        self._begin(None)
        if self._turn is not None:
            self._end_turn()
        mistakes = sorted(self._mistakes + self._unclear_ends, key=lambda mistake: mistake.entry.line)
        return Sheet(self._source, tuple(self._turns), tuple(mistakes))
