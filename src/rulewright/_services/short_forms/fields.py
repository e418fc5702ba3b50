"""Fields with a value for each side, or for each cell."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Generic, TypeVar
from weakref import WeakSet

from ..._core.base.fields import Audience, GameField
from ..._core.base.keyed_fields import KeyedField
from ..._core.base.names import Names, quote
from ..._core.base.sentences import in_words
from ..._core.base.values import Number
from ..._core.model.board import NO_BOARD, Board
from ..._core.rules import hooks
from ..._core.rules.rule import ranked, rule
from ..._core.rules.scenario import Scenario
from ..._core.rules.turn import Turn
from ..hooks import draw, guess_hidden
from ..pictures import Picture
from .signatures import require_parameters

T = TypeVar("T")


class CellField(KeyedField[T], Generic[T]):
    """State on every cell of the board, used as ``turn[MARK][cell] = side``.

    ``turn[FIELD]`` is a mapping, which a step may change or assign whole. Every cell can be read, but only
    those that are away from the default are ``in`` it. Everyone sees it: pictures and the terminal draw it,
    and it is part of a learner's observation.

    :param default: The value of each cell until it is written, such as ``""`` or 0.
    :param scenario: Whether a scenario may give it, as a table by cell. By default it may not.
    :param minimum: With ``maximum``, bounds each value. A write that passes one raises :class:`RuleError`.
    """

    def __init__(
        self,
        name: str,
        default: T,
        doc: str = "",
        *,
        scenario: bool | None = None,
        minimum: Number | None = None,
        maximum: Number | None = None,
        was: str | Iterable[str] = (),
    ) -> None:
        super().__init__(name, default, doc, scenario=scenario, minimum=minimum, maximum=maximum, was=was)

    def unknown_key(self, position: Any, key: object) -> str | None:
        board = position.board
        if isinstance(key, str) and (board is NO_BOARD or key in board):
            return None
        return f"There is no cell {quote(key)}. {board.cached(_cell_names).hint(str(key))}"

    def pieces(self, view: Mapping[str, Any]) -> dict[str, tuple[str | None, str]]:
        """What a view has on each cell: the side that its value names, if any, and the rest of it in words.

        ``"red"``, ``"red king"`` and ``("red", "king")`` are all pieces of the side ``red``.
        """
        values = view.get(self.name)
        return {
            cell: _piece(value, view.get("sides", ()), self.name)
            for cell, value in (values.items() if isinstance(values, Mapping) else ())
        }

    def expand_for(self, plugin: str) -> Iterator[object]:
        """The rule that draws it."""

        @rule(draw, id=_rule_id(plugin, "draw", self.name), phase="game")
        def draw_cells(turn: Turn, picture: Picture) -> None:
            """A picture shows a number on its cell, and any other value as a piece."""
            for cell, (side, words) in self.pieces(picture.view).items():
                if side is None and re.fullmatch(r"-?[0-9/]+", words):
                    picture.stamp(cell, words, self.name)
                else:
                    letters = words or picture.language.name(side or self.name)[:1].upper()
                    id, kind = f"{self.name} {cell}", words if len(words) > 2 else ""
                    picture.token(
                        id,
                        name=words or self.name,
                        side=side,
                        kind=kind,
                        at=cell,
                        letters="" if kind else letters,
                    )
                    picture.marks[-1]["is_cell"] = True

        yield ranked(draw_cells, -1)


def _cell_names(board: Board) -> Names:
    return Names(board.cells)


def _piece(value: Any, sides: Iterable[str], name: str) -> tuple[str | None, str]:
    if isinstance(value, bool):
        return None, name if value else "no"
    if isinstance(value, Mapping):  # A record.
        value = [
            key if item is True else item for key, item in value.items() if item not in (None, False, "")
        ]
    words = in_words(value).replace(", ", " ")
    for side in sorted(sides, key=len, reverse=True):
        if found := re.search(rf"(?<![^\W_]){re.escape(side)}(?![^\W_])", words):
            return side, (words[: found.start()] + words[found.end() :]).strip(" _-:")
    return None, words


def _rule_id(plugin: str, verb: str, field: str) -> str:
    """It has a hyphen, which no id that comes from a function's name has."""
    return f"{plugin}.{verb}-" + re.sub(r"\W", "_", field)


class SideField(KeyedField[T], Generic[T]):
    """State on every side, used as ``turn[COINS][side] += 3``.

    ``turn[FIELD]`` is a mapping of all the sides in their order, which a step may change or assign whole.

    :param default: Each side's value until it is written.
    :param seen_by: Whose views show a side's value: ``"everyone"``, its ``"owner"``, or only the ``"host"``.
    :param deal: A function of ``(turn, side)`` that draws a side's first value, unless the scenario gives it.
        Bots guess a hidden value by dealing it again. That holds only until a rule writes the value, and
        from then on they need a ``guess_hidden`` rule.
    :param scenario: Whether a scenario may give it, as a table by side. By default it may not.
    :param minimum: With ``maximum``, bounds each value. A write that passes one raises :class:`RuleError`.
    """

    def __init__(
        self,
        name: str,
        default: T,
        doc: str = "",
        *,
        seen_by: Audience = "everyone",
        deal: Callable[[Turn, str], T] | None = None,
        scenario: bool | None = None,
        minimum: Number | None = None,
        maximum: Number | None = None,
        was: str | Iterable[str] = (),
    ) -> None:
        super().__init__(
            name, default, doc, seen_by=seen_by, scenario=scenario, minimum=minimum, maximum=maximum, was=was
        )
        self.deal = deal
        self._rewritten: GameField[frozenset[str]] | None = None
        if deal is not None and seen_by != "everyone":
            self._rewritten = GameField[frozenset[str]](
                f"{name}.rewritten",
                frozenset(),
                f"The sides whose {name} is no longer as dealt.",
                shown=False,
                was=[f"{old}.rewritten" for old in self.was],
            )

    def standing_keys(self, sides: tuple[str, ...]) -> tuple[str, ...]:
        return sides

    def unknown_key(self, position: Any, key: object) -> str | None:
        if isinstance(key, str) and (key in position.sides or not position.sides):
            return None
        return f"There is no side {quote(key)}. {Names(position.sides).hint(str(key))}"

    def note_write(self, turn: Turn, key: str) -> None:
        # A scenario's value is written under no hook. Neither it nor a guess tells the rivals anything.
        if self._rewritten is not None and turn.rule.hook not in ("", "guess_hidden"):
            turn[self._rewritten] |= {key}

    def expand_for(self, plugin: str) -> Iterator[object]:
        """The rules that deal it and guess it, if it has a ``deal``."""
        dealer, rewritten = self.deal, self._rewritten
        if dealer is None:
            return
        require_parameters(dealer, ("turn", "side"), f"The `deal` of {self.name}")
        group = _rule_id(plugin, "deal", self.name)
        waiting: WeakSet[Scenario] = WeakSet()  # The set-ups that had no sides yet when it was time to deal.

        def deal_to(turn: Turn, sides: Iterable[str]) -> None:
            for side in sides if self.name in turn.declared(GameField) else ():
                turn[self][side] = dealer(turn, side)
                if rewritten is not None:
                    turn[rewritten] -= {side}

        @rule(hooks.setup, id=group, phase="deal")
        def deal(turn: Turn, scenario: Scenario) -> None:
            """Each side is dealt its first value, unless the scenario gives it."""
            if not turn.sides:
                waiting.add(scenario)
            deal_to(turn, [side for side in turn.sides if side not in scenario[self]])

        @rule(hooks.setup, id=f"{group}.late", phase="begin")
        def deal_late(turn: Turn, scenario: Scenario) -> None:
            """In a game that names its sides late in set-up, they are dealt afterwards."""
            if scenario in waiting:
                sides = turn.sides or dict.fromkeys(unit.side for unit in turn.units.values() if unit.side)
                given = {
                    *scenario[self],
                    *(it for it, own in turn[self].items() if own != self.entry_default),
                }
                deal_to(turn, [side for side in sides if side not in given])

        yield from (deal, ranked(deal_late, -1))
        if rewritten is None:
            return

        @rule(guess_hidden, id=f"{group}.guess")
        def guess(turn: Turn, side: str) -> None:
            """A value that the side cannot see is dealt again, unless a rule has written it."""
            hidden = (other for other in turn.sides if other != side or self.seen_by == "host")
            deal_to(turn, [other for other in hidden if other not in turn[rewritten]])

        yield from (rewritten, ranked(guess, -1))
