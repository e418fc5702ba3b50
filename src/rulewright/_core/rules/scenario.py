"""The subjects of the hooks that expand a scenario and set a game up from it."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import attrs

from ..base.errors import InvalidData, Problem
from ..base.fields import REQUIRED, GameField, ScenarioField
from ..base.values import plain
from ..model.board import Board
from ..model.state import EMPTY
from .turn import Turn, read_only_turn

T = TypeVar("T")


@attrs.define
class ScenarioSource:
    """A scenario's raw data, for ``expand_scenario`` rules to change in place."""

    data: dict[str, Any]
    """The data, unchecked."""
    name: str
    """What messages call it, such as its file's path."""
    folder: Path | None
    """The folder of its file. It is None for a mapping, which may come from a stranger and names no files."""
    _problems: list[Problem] = attrs.field(factory=list, init=False)

    def report(self, place: str, message: str) -> None:
        """Note a mistake and its place. It is raised with those that checking and set-up go on to find."""
        self._problems.append(Problem(place, message))


class Scenario:
    """A scenario whose keys and types have been checked. ``scenario[FIELD]`` reads a top-level key.

    ``rules.scenario`` makes one, and ``start`` takes it any number of times without reading it again.
    """

    def __init__(self, name: str, data: dict[str, Any]) -> None:
        self.name = name
        """What messages call it, such as its file's path."""
        self.board: Board | None = None
        """During set-up, the host's own board if it gave one. It is ``turn.board`` already."""
        self.problems: list[Problem] = []
        """The mistakes reported so far."""
        self._data = data
        self._values: dict[str, Any] = {}
        self._checked_by: object = None  # The engine that `_values` were read for.
        self._cache: dict[object, Any] = {}

    @property
    def data(self) -> dict[str, Any]:
        """A copy of it as JSON data."""
        data: dict[str, Any] = plain(self._data)
        return data

    def __getitem__(self, field: ScenarioField[T] | GameField[T]) -> T:
        value: T = self._values.get(field.name, field.default)
        if value is REQUIRED:  # A rule has been borrowed from the game whose scenarios give it.
            raise InvalidData(self.name, [Problem(field.name, "This key is required. Add it.")])
        return value

    def __contains__(self, field: ScenarioField[Any] | GameField[Any]) -> bool:
        """Whether the scenario gives this key."""
        return field.name in self._values

    def report(self, place: str, message: str) -> None:
        """Note a mistake and its place, such as ``units[2].at``. ``start`` raises once set-up ends."""
        self.problems.append(Problem(place, message))
        if len(self.problems) >= 100:
            raise InvalidData(self.name, [Problem("", "There may be more mistakes than these.")])

    def cached(self, function: Callable[[Turn, Scenario], T], turn: Turn) -> T:
        """``function(turn, scenario)``, worked out once for all the games that start from this scenario.

        The function gets an empty, read-only turn. A result is not kept while any mistake stands reported.
        """
        if function in self._cache:
            kept: T = self._cache[function]
            return kept
        result = function(read_only_turn(turn, EMPTY), self)
        if not self.problems:
            self._cache[function] = result
        return result

    def __reduce__(self) -> tuple[Any, ...]:
        return Scenario, (self.name, self._data)

    def __repr__(self) -> str:
        return f"<Scenario {self.name}>"
