"""Telling at a glance that a value can be saved.

The full check writes a value and reads it back, which takes longer than most steps. It is needed only for
what these tests leave in doubt, so they may say no to a good value but never yes to a bad one.
"""

from __future__ import annotations

import typing
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from ..._core.base import field_types as types
from ..._core.base.limits import NESTING
from ..._core.base.values import ATOMS, FrozenMap
from ..._core.model.state import State, replace
from ..._core.model.unit import make_piece
from ..._core.play.engine import Engine

_LARGEST = 10**100
_LISTS = frozenset({tuple, list, frozenset})
_TABLES = frozenset({dict, FrozenMap})
_TEXT = frozenset({str})
_SIMPLE_ORIGINS = (*ATOMS, tuple, frozenset, dict, FrozenMap, Mapping)


def simple_depth(engine: Engine) -> int:
    """How deep a simple value may go. A dump adds five levels around it, and a tag may double each."""
    return (engine.limits[NESTING.name] - 5) // 2


def are_simple(values: Iterable[Any], depth: int) -> bool:
    """Whether each is ordinary text, a modest exact number, a flag, None, or a list or table of those."""
    for value in values:
        cls = type(value)
        if cls is str:
            simple = value.isascii() or value.isprintable()
        elif cls is int or cls is Fraction:
            simple = abs(value.numerator) < _LARGEST and value.denominator < _LARGEST
        elif cls in _LISTS:
            simple = depth > 0 and are_simple(value, depth - 1)
        elif cls in _TABLES:
            simple = depth > 0 and _TEXT.issuperset(map(type, value))
            simple = simple and are_simple((*value, *value.values()), depth - 1)
        else:
            simple = value is None or cls is bool
        if not simple:
            return False
    return True


def _is_simple_type(annotation: Any) -> bool:
    """Whether every simple value that a draft accepts for this type is loaded as itself."""
    return all(
        types.origin_of(part) in _SIMPLE_ORIGINS or types.kind_of(part) == "union" or _is_choice_of_text(part)
        for part in types.within(annotation)
    )


def _is_choice_of_text(cls: Any) -> bool:
    return types.origin_of(cls) is typing.Literal and _TEXT.issuperset(map(type, typing.get_args(cls)))


def _simple_fields(engine: Engine) -> tuple[set[str], set[str]]:
    """The names of the game's fields whose types are simple, and those of the units' fields."""
    return (
        {name for name, field in engine.game_fields.items() if _is_simple_type(field.type)},
        {name for name, field in engine.unit_fields.items() if _is_simple_type(field.type)},
    )


def doubtful_part(engine: Engine, state: State, before: State) -> State | None:
    """The state with only the units and fields that need the full check, or None if nothing does.

    :param before: The state that the step began from, which could be saved.
    """
    depth = simple_depth(engine)
    of_game, of_units = engine.cached(_simple_fields)

    def doubtful(values: Mapping[str, Any], earlier: Mapping[str, Any], simple: set[str]) -> dict[str, Any]:
        return {
            name: value
            for name, value in values.items()
            if value is not earlier.get(name, ...) and not (name in simple and are_simple((value,), depth))
        }

    units = {}
    for id, unit in state.units.items():
        if unit is not (old := before.units.get(id)):
            names = id, unit.side, unit.kind, unit.at
            values = doubtful(unit._values, old._values if old else {}, of_units)
            if values or not are_simple(names, 0):
                units[id] = make_piece(*names, values)
    values = doubtful(state._values, before._values, of_game)
    has_simple_heading = depth > 0 and are_simple((state.turn, state.phase, *state.sides), 0)
    if has_simple_heading and not (units or values or state.outcome or state._pause):
        return None
    return replace(state, units=units, values=values)
