"""A guess at the units that one side cannot see: what their fields hold, and where they stand."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from typing import Any

from ..._core.base.errors import RulewrightError
from ..._core.model.rng import Rng
from ..._core.model.state import State, replace
from ..._core.model.unit import Piece, make_piece, moved
from ..._core.play.engine import Engine
from ..._core.play.knowledge.sight import concealed_from, sight_of
from ..._core.rules import hooks
from ..._core.rules.turn import Turn
from ..scenarios import find_scenario, start

_STARTS = 32


def guess_units(
    engine: Engine, state: State, side: str, dice: Rng, exact: bool, seen_since: Collection[str]
) -> State:
    """The state with a stand-in, on a guessed cell, for each unit that the side cannot see.

    :param seen_since: Units that have come into sight since, and so keep their fields.
    """
    starts = len(engine.cached(_default_starts))
    stand_ins = Turn(engine, state).cached(_stand_ins, engine, side, dice.below(starts) if starts > 1 else 0)
    units = [state.units[id] if id in seen_since else unit for id, unit in stand_ins.items()]
    return _Placement(engine, state, side, units, dice, exact).guess() if units else state


def _default_starts(engine: Engine) -> list[Mapping[str, Piece]]:
    """The default scenario's units: from one start, or from several if dice decide their fields."""
    try:
        scenario = find_scenario(engine, None)
        starts = [start(engine, scenario, "stand-in", None)]
        if starts[0]._positions:
            starts += [start(engine, scenario, f"stand-in {number}", None) for number in range(1, _STARTS)]
    except RulewrightError:  # The game has no default scenario.
        return [{}]
    fields = [[unit._values for unit in state.units.values()] for state in starts]
    return [state.units for state in (starts[:1] if fields == fields[:1] * len(starts) else starts)]


def _stand_ins(turn: Turn, engine: Engine, side: str, which_start: int) -> dict[str, Piece]:
    """The unseen units, each with the public fields of another unit in place of its own.

    That is itself or one of its kind as the default scenario starts it, or else one that the side sees.
    """
    seen, fresh = sight_of(turn, side).units, engine.cached(_default_starts)[which_start]
    visible = [unit for id, unit in turn.units.items() if id in seen]
    by_kind = {unit.kind: unit for unit in reversed([*fresh.values(), *visible])}
    public = {name for name, field in engine.unit_fields.items() if field.seen_by == "everyone"}
    stand_ins = {}
    for id, unit in turn.units.items():
        if id not in seen:
            model = fresh[id] if id in fresh and fresh[id].kind == unit.kind else by_kind.get(unit.kind)
            model = model or next(iter(visible or by_kind.values()), None)
            values = {name: it for name, it in model._values.items() if name in public} if model else {}
            # Hidden fields are for `guess_hidden` rules, as those of units in sight are.
            values |= {name: it for name, it in unit._values.items() if name not in public}
            stand_ins[id] = _with_values(unit, values)
    return stand_ins


def _with_values(unit: Piece, values: dict[str, Any]) -> Piece:
    return make_piece(unit.id, unit.side, unit.kind, unit.at, values)


class _Placement:
    """Puts the unseen units on cells where the side would not see them, and ``check_state`` is content.

    Nothing here may read where they really are.
    """

    def __init__(
        self, engine: Engine, state: State, side: str, unseen: list[Piece], dice: Rng, exact: bool
    ) -> None:
        self._engine, self._state, self._side, self._dice, self._exact = engine, state, side, dice, exact
        self._empty = replace(state, units={})
        turn = Turn(engine, state)
        self._sight = sight_of(turn, side)
        self._to_place = [unit for unit in unseen if unit.at]
        self._staying = {id: unit for id, unit in state.units.items() if id in self._sight.units}
        self._staying |= {unit.id: unit for unit in unseen if not unit.at}
        self._cells = (
            state.board.cells if engine.implements(hooks.conceal) else turn.cached(_unseen_cells, side)
        )

    def guess(self) -> State:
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
        for unit in self._to_place:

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
            )
            units[unit.id] = moved(unit, cell) if cell else self._concealed(unit, units)
            taken.add(units[unit.id].at)
        return units

    def _concealed(self, unit: Piece, others: dict[str, Piece]) -> Piece:
        """A unit that has no cell to hide on must have whichever of its fields conceals it."""
        unit = moved(unit, self._dice.choice(self._state.board.cells))
        real = self._state.units[unit.id]
        for name, field in self._engine.unit_fields.items():
            values = {key: it for key, it in unit._values.items() if key != name}
            trial = _with_values(unit, values | {name: real[field]} if name in real._values else values)
            if self._is_concealed(unit.id, self._with(others | {unit.id: trial})):
                return trial
        return unit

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
