"""Playing sheets: which lines make each step, and which of them the rules refuse."""

from __future__ import annotations

import contextlib
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain, zip_longest

import rulewright as rw
from rulewright.bots import choose, find

from ._check import by_side, check_lines, split_line
from ._messages import Sentence
from ._sheet import MOST_MISTAKES, Entry, Mistake, Sheet, SheetError, new_mistake

_CHUNK = 200


class _TooManyMistakes(Exception):
    """There are more mistakes than will be reported."""


def play(
    match: rw.Match,
    sheets: Sheet | Iterable[Sheet],
    lenient: bool = False,
    *,
    bots: Mapping[str, rw.Bot | str] | None = None,
) -> tuple[list[rw.Result], list[Mistake]]:
    """Play the sheets' orders on a match, and stop where they do. Gives each step's result, and the mistakes.

    In a simultaneous game the sheets' first turns make one step, their second turns the next, and so on.
    In any other game each order is a step, taken from the first sheet whose next order is in turn.

    Play stops when a side must act whose sheet has ended, unless a bot stands in for it. The rest of each
    longer sheet is not played, and is given back as a mistake, even without ``lenient``.

    :param lenient: Drop the lines that are mistakes and play on.
    :param bots: By side, a bot that stands in for a player who sends no orders.
    :raises SheetError: With the mistakes. After this or any other error the match is as it was.
    """
    given = [sheets] if isinstance(sheets, Sheet) else list(sheets)
    if not all(isinstance(sheet, Sheet) for sheet in given):
        raise rw.RulewrightError("play takes sheets from read or parse, not their paths or their text.")
    game = _Playthrough(match, lenient, bots or {})
    game.mistakes += [mistake for sheet in given for mistake in sheet.mistakes]
    played = len(match.history)
    try:
        with contextlib.suppress(_TooManyMistakes):
            (_play_turns if match.rules.simultaneous else _play_lines)(game, given)
        places = {sheet.source: place for place, sheet in enumerate(given)}
        mistakes = sorted(
            game.mistakes + game.unplayed,
            key=lambda mistake: (places.get(mistake.entry.source, 0), mistake.entry.line),
        )
        if game.mistakes and not lenient:
            raise SheetError(mistakes)
    except BaseException:
        for _ in match.history[played:]:
            match.undo()
        raise
    return game.results, mistakes


class _Playthrough:
    """A match that plays on past mistakes, so as to find the later ones too."""

    def __init__(self, match: rw.Match, lenient: bool, bots: Mapping[str, rw.Bot | str]) -> None:
        self.match, self.rules, self._lenient = match, match.rules, lenient
        most = self.rules.limits["orders"]
        self.most_refused = most if lenient else min(most, MOST_MISTAKES + 1)
        self.results: list[rw.Result] = []
        self.mistakes: list[Mistake] = []
        self.unplayed: list[Mistake] = []
        """For each sheet that goes on past another's end, where it was stopped."""
        self._sides: dict[int, set[str]] = defaultdict(
            set
        )  # By a sheet's index, the sides that it has ordered.
        self._bots: dict[str, rw.Bot] = {}
        sides = rw.Names(match.state.sides)
        for name, bot in bots.items():
            if (side := sides.find(name)) is None:
                raise rw.RulewrightError(f"There is no side {name!r}. {sides.hint(name)}")
            self._bots[side] = bot if isinstance(bot, rw.Bot) else find(self.rules, bot)

    @property
    def over(self) -> bool:
        return self.match.state.outcome is not None

    def step(self, entries: Sequence[Entry]) -> None:
        state = self.match.state
        self._stop_if_too_many_mistakes(entries)
        if not self._lenient and len(entries) > (most := self.rules.limits["orders"]):
            raise self.rules.declared(rw.Limit)["orders"].exceeded(most, "The sheets have too many orders")
        entries, mistakes = check_lines(self.rules, state, entries)
        orders = by_side(entries)[1]
        if self._bots:
            present = {entry.side or self._side_of(entry) for entry in entries}
            for side, bot in self._bots.items():
                if side not in present and self.rules.actors(state, side):
                    orders[side] = [*choose(self.rules, state, side, bot)]
                    if refusals := self.rules.check(state, orders[side], side):
                        raise rw.IllegalOrder(refusals)
        self.mistakes += mistakes
        self.results.append(self.match.play(orders, self._lenient or bool(mistakes)))

    def _stop_if_too_many_mistakes(self, entries: Sequence[Entry]) -> None:
        """A long file that is no sheet at all must not be given a suggestion for every line."""
        if self._lenient or len(self.mistakes) + len(entries) <= MOST_MISTAKES:
            return
        found = list(self.mistakes)
        for start in range(0, len(entries), _CHUNK):
            found += check_lines(self.rules, self.match.state, entries[start : start + _CHUNK])[1]
            if len(found) > MOST_MISTAKES:
                self.mistakes = found
                raise _TooManyMistakes

    def let_bots_play(self) -> None:
        """Play the steps in which only bots act."""
        while self._bots and len(self._bots) < len(self.match.state.sides):
            state = self.match.state
            sides = {state.side_of(actor) for actor in self.rules.actors(state)}
            if not sides or not sides <= self._bots.keys():
                return
            self.step(())

    def note_sides(self, sheet: int, entries: Iterable[Entry]) -> None:
        self._sides[sheet].update(filter(None, (entry.side or self._side_of(entry) for entry in entries)))

    def awaited(self, ended: Collection[int]) -> int | None:
        """One of the sheets that have ended whose side must act now. A blank one may be any side's."""
        if not ended:
            return None
        state = self.match.state
        acting = {state.side_of(actor) for actor in self.rules.actors(state)}.difference(
            self._bots, *(sides for sheet, sides in self._sides.items() if sheet not in ended)
        )
        return next((sheet for sheet in ended if acting & (self._sides[sheet] or acting)), None)

    def stop_for(self, awaited: Sheet, remaining: Iterable[Iterable[Entry]]) -> None:
        """Report the first order that remains of each sheet."""
        why = Sentence(self.rules, "other-ended", other=awaited.source)
        firsts = (next(iter(entries), None) for entries in remaining)
        self.unplayed += [new_mistake(self.rules, first, why) for first in firsts if first]

    def too_late(self, entries: Sequence[Entry]) -> None:
        """Report the orders that are left when the game ends: one mistake for each sheet."""
        left: dict[str, list[Entry]] = {}
        for entry in entries:
            left.setdefault(entry.source, []).append(entry)
        for first, *rest in left.values():
            (refusal,) = self.rules.check(self.match.state, first.text, first.side)
            fix = Sentence(self.rules, "remove-rest" if rest else "remove-one", count=len(rest))
            self.mistakes.append(new_mistake(self.rules, first, refusal, fix))

    def _actor(self, entry: Entry, state: rw.State) -> str | None:
        try:
            return self.rules.parse(state, entry.text, entry.side).actor
        except rw.UnreadableOrder:
            return None

    def _side_of(self, entry: Entry) -> str | None:
        actor = self._actor(entry, self.match.state)
        return None if actor is None else self.match.state.side_of(actor)

    def in_turn(self, entry: Entry, state: rw.State | None = None) -> bool | None:
        """Whether the line is for an actor that may act now, or None if it cannot be read."""
        state = self.match.state if state is None else state
        if entry.side is not None and not self.rules.actors(state, entry.side):
            return False
        actor = self._actor(entry, state)
        return None if actor is None else actor in self.rules.actors(state)


def _play_turns(game: _Playthrough, sheets: Sequence[Sheet]) -> None:
    late: list[Entry] = []
    for turn, parts in enumerate(zip_longest(*(sheet.turns for sheet in sheets), fillvalue=())):
        entries = list(chain.from_iterable(parts))
        if game.over:
            late += entries
            continue
        for index, part in enumerate(parts if len(sheets) > 1 else ()):
            game.note_sides(index, part)
        # A blank sheet is one turn without orders.
        ended = [index for index, sheet in enumerate(sheets) if turn >= max(len(sheet.turns), 1)]
        if (awaited := game.awaited(ended)) is not None:
            game.stop_for(sheets[awaited], (chain.from_iterable(sheet.turns[turn:]) for sheet in sheets))
            return
        game.step(entries)
    game.too_late(late)


def _play_lines(game: _Playthrough, sheets: Sequence[Sheet]) -> None:
    queues = [deque(chain.from_iterable(sheet.turns)) for sheet in sheets]
    # Refused lines wait here, since the next may be the same actor's second try.
    refused: list[Entry] = []
    while going := [index for index, queue in enumerate(queues) if queue]:
        game.let_bots_play()
        if (index := next((index for index in going if game.in_turn(queues[index][0])), None)) is not None:
            game.note_sides(index, [queues[index][0]])
        elif (awaited := game.awaited([at for at in range(len(sheets)) if at not in going])) is not None:
            game.stop_for(sheets[awaited], queues)
            queues = []
            break
        queue = queues[going[0] if index is None else index]
        if refused and _is_for_later_step(game, queue[0]):
            game.step(refused)
            refused = []
            _catch_up(game, [queues[index][0] for index in going])
        elif game.over:
            break
        else:
            entry = queue.popleft()
            refusals = game.rules.check(game.match.state, entry.text, entry.side)
            if refusals and (parts := split_line(entry, refusals[0])):
                queue.extendleft(reversed(parts))
                continue
            refused.append(entry)
            if len(refused) >= game.most_refused or not refusals:
                game.step(refused)
                refused = []
    if refused:
        game.step(refused)
    game.too_late(list(chain.from_iterable(queues)))


def _is_for_later_step(game: _Playthrough, entry: Entry) -> bool:
    """Whether this line, after a refused one, is meant for a later step."""
    now = game.in_turn(entry)
    if not now:
        return now is not None
    return bool(game.in_turn(entry, game.rules.step(game.match.state, (), events=False).state))


def _catch_up(game: _Playthrough, next_lines: Sequence[Entry]) -> None:
    """Let actors take their default until a line is in turn, so that one mistake does not spoil the rest."""
    state = game.match.state
    for _ in range(len(state.units) + len(state.sides)):
        if game.over or any(game.in_turn(entry) is not False for entry in next_lines):
            return
        game.step(())
