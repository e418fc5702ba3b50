"""A position with all that one side cannot see guessed afresh."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from ..._core.model.rng import Rng, SeededRng
from ..._core.model.state import State, replace
from ..._core.model.unit import Piece, moved
from ..._core.play.draft import Draft
from ..._core.play.engine import Engine
from ..._core.play.knowledge.sight import concealed_from, sight_of
from ..._core.rules import hooks
from ..._core.rules.turn import Turn

_UNIT_STREAM = "core.sight"


def guess_position(engine: Engine, state: State, side: str, chance: Rng | str, exact: bool = False) -> State:
    """Move the units that the side cannot see, and then run ``guess_hidden``.

    :param chance: The dice to guess with, or a seed for them, which then becomes the state's.
    :param exact: The dice branch, so draw once from the cells that will do rather than until one does.
    """
    if engine.has_fog:
        dice = SeededRng(chance) if isinstance(chance, str) else chance
        state = _Placement(engine, state, side, dice.stream(_UNIT_STREAM), exact).guess()
    if isinstance(chance, str):
        state = replace(state, seed=chance, positions={})
    if "guess_hidden" not in engine.implemented:
        return state
    turn = Draft(engine, state, None if isinstance(chance, str) else chance, triggers=False)
    engine.chains["guess_hidden"](turn, side)
    return turn.commit(0)


class _Placement:
    """Puts the unseen units on cells where the side would not see them, and ``check_state`` is content.

    Nothing here may read where they really are.
    """

    def __init__(self, engine: Engine, state: State, side: str, dice: Rng, exact: bool) -> None:
        self._engine, self._state, self._side, self._dice, self._exact = engine, state, side, dice, exact
        self._empty = replace(state, units={})
        turn = Turn(engine, state)
        self._sight = sight_of(turn, side)
        self._lifted = [unit for id, unit in state.units.items() if unit.at and id not in self._sight.units]
        self._staying = {
            id: unit for id, unit in state.units.items() if not unit.at or id in self._sight.units
        }
        self._cells = (
            state.board.cells if engine.implements(hooks.conceal) else turn.cached(_unseen_cells, side)
        )

    def guess(self) -> State:
        if not self._lifted:
            return self._state
        # Checking the whole position for each unit is quadratic, so the cheaper ways come first.
        for check in () if self._exact else ("none", "alone"):
            state = self._with(self._place_all(check))
            complaints = self._complaints(state)
            if not complaints or complaints <= self._complaints(self._with(self._staying)):
                return state
        return self._with(self._place_all("whole"))

    def _with(self, units: Mapping[str, Piece]) -> State:
        return self._only({id: units[id] for id in self._state.units if id in units})

    def _only(self, units: dict[str, Piece]) -> State:
        return replace(self._empty, units=units)

    def _place_all(self, check: str) -> dict[str, Piece]:
        """:param check: Whether each unit is checked in the ``whole`` position, ``alone`` or not at all."""
        units = dict(self._staying)
        taken = {unit.at for unit in units.values()}

        def complaints(placed: dict[str, Piece]) -> set[str]:
            if check == "none":
                return set()
            return self._complaints(self._with(units | placed) if check == "whole" else self._only(placed))

        known = complaints({})
        for unit in self._lifted:

            def fits(cell: str, unit: Piece = unit) -> bool:
                if not self._sight.has_cell(cell) and check == "none":
                    return True
                placed = {unit.id: moved(unit, cell)}
                if self._sight.has_cell(cell) and not self._is_concealed(unit.id, self._with(units | placed)):
                    return False
                return complaints(placed) <= known

            cell = (
                self._choose(lambda cell: cell not in taken and fits(cell))
                or self._choose(fits)
                or self._choose(lambda cell: not self._sight.has_cell(cell))
                or self._dice.choice(self._state.board.cells)
            )
            units[unit.id] = moved(unit, cell)
            taken.add(cell)
        return units

    def _is_concealed(self, id: str, state: State) -> bool:
        return id in concealed_from(Turn(self._engine, state), self._side)

    def _choose(self, will_do: Callable[[str], bool]) -> str | None:
        """One of the cells that will do, each as likely."""
        cells = self._cells
        if not self._exact:
            for _ in range(min(len(cells), 20)):
                if will_do(cell := self._dice.choice(cells)):
                    return cell
        fitting = [cell for cell in cells if will_do(cell)]
        return self._dice.choice(fitting) if fitting else None

    def _complaints(self, state: State) -> set[str]:
        if "check_state" not in self._engine.implemented:
            return set()
        found = self._engine.chains["check_state"](Turn(self._engine, state), None)
        return {sentence for sentences in found for sentence in sentences}


def _unseen_cells(turn: Turn, side: str) -> list[str]:
    seen = sight_of(turn, side).cells or ()
    return [cell for cell in turn.board.cells if cell not in seen]
