"""Province maps: where armies and fleets can go."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from types import MappingProxyType
from typing import Any, Self

import rulewright as rw

ARMY, FLEET = "army", "fleet"
LAND, PORT, SEA = "land", "port", "sea"

Moves = Mapping[str, Mapping[str, tuple[str, ...]]]


class ProvinceMap(rw.GraphBoard):
    """A board whose cells are provinces of the terrain ``land``, ``port`` or ``sea``.

    A unit stands at a *place*: a province or, on a map that has them, one coast of it such as ``spa/nc``.

    :param moves: For each kind of field unit, the places that it can enter from each place where it can
        stand. By default an army enters adjacent land and ports, and a fleet adjacent seas and ports.
    :param only: In place of ``moves``: for ``army`` or ``fleet``, the borders that only that kind may cross,
        each as its two provinces. They are among the ``borders`` too.
    """

    tag = "provinces"

    moves: Moves
    """By kind of field unit and then by place, the places that it can enter."""
    only: Mapping[str, tuple[tuple[str, str], ...]] = MappingProxyType({})
    """By kind of field unit, the borders that no other kind may cross."""
    entries: Mapping[str, Mapping[str, Mapping[str, str]]]
    """Like ``moves``, but each province that it can enter, with a place at which it would arrive."""
    province: Mapping[str, str]
    """The province of each place."""
    seas: frozenset[str]
    """The provinces that are seas."""
    waters: Mapping[str, tuple[str, ...]]
    """The seas that border each province."""
    shores: Mapping[str, tuple[str, ...]]
    """The coastal provinces that border each sea."""

    def __init__(
        self,
        borders: Mapping[str, Iterable[str]],
        terrain: Mapping[str, str] | None = None,
        positions: Mapping[str, tuple[float, float]] | None = None,
        *,
        moves: Moves | None = None,
        only: Mapping[str, Iterable[Iterable[str]]] | None = None,
    ) -> None:
        super().__init__(borders, terrain, positions)
        if only and moves is not None:
            raise rw.RulewrightError("Give a map either `moves` or `only`, not both.")
        self._restrict_borders(only or {})
        self._index_moves(moves)

    def _restrict_borders(self, only: Mapping[str, Iterable[Iterable[str]]]) -> None:
        kinds: dict[tuple[str, str], str] = {}
        cells = set(self.cells)
        for kind, borders in only.items():
            if kind not in (ARMY, FLEET):
                raise _bad_border(f"A border is only for an army or a fleet, not for {kind!r}.")
            for border in borders:
                ends = sorted(border)
                if len(ends) != 2 or ends[0] not in cells or ends[1] not in self.neighbours(ends[0]):
                    raise _bad_border(f"{' and '.join(ends)!r} are not two provinces with a border.")
                if kinds.setdefault((ends[0], ends[1]), kind) != kind:
                    raise _bad_border(f"The border of {ends[0]} and {ends[1]} is only for both kinds.")
        if kinds:
            self.only = {
                kind: tuple(sorted(border for border in kinds if kinds[border] == kind))
                for kind in sorted(set(kinds.values()))
            }

    def _index_moves(self, moves: Moves | None) -> None:
        around = {name: self.neighbours(name) for name in self.cells}
        self.seas = seas = frozenset(name for name in around if self.terrain(name) == SEA)
        self.waters = {name: tuple(n for n in others if n in seas) for name, others in around.items()}
        self.shores = {
            name: tuple(n for n in others if n not in seas) for name, others in around.items() if name in seas
        }
        self.province = province = {name: name for name in around}
        if moves is None:
            afloat = {name for name in around if self.terrain(name) in (PORT, SEA)}
            moves = {
                ARMY: _within(around, around.keys() - seas, self.only.get(FLEET, ())),
                FLEET: _within(around, afloat, self.only.get(ARMY, ())),
            }
        for table in moves.values():
            province |= {place: place.partition("/")[0] for place in table if place not in around}
        self.moves = moves
        self.entries = {
            kind: {place: {province[end]: end for end in ends} for place, ends in table.items()}
            for kind, table in moves.items()
        }

    def __contains__(self, cell: object) -> bool:
        return cell in self.province

    def is_coastal(self, province: str) -> bool:
        """Whether the province is not a sea and borders one."""
        return province not in self.seas and bool(self.waters[province])

    def can_enter(self, unit: rw.Unit, province: str) -> bool:
        """Whether the unit could move into the province by itself, on any coast."""
        table = self.entries.get(unit.kind)
        return table is not None and province in table.get(unit.at, ())

    def name_of(self, unit: rw.Unit, preposition: str = "") -> str:
        """A unit as a sentence names it: its id and then, after any preposition, where it stands."""
        return f"{unit.id} {preposition} {unit.at}" if preposition else unit.id

    def title_of(self, unit: rw.Unit) -> str:
        """A unit as a sentence names it where fog may hide its place: by default, its id."""
        return unit.id

    def distances(self, kind: str, goals: Iterable[str]) -> dict[str, int]:
        """For each place from which a kind of unit can reach one of those provinces, the fewest moves."""
        moves, wanted = self.moves[kind], set(goals)
        distance = {place: 0 for place in moves if self.province[place] in wanted}
        queue = list(distance)
        for place in queue:
            for other in moves[place]:
                if other not in distance:
                    distance[other] = distance[place] + 1
                    queue.append(other)
        return distance

    def sea_route(self, origin: str, destination: str, seas: Collection[str]) -> tuple[str, ...]:
        """A shortest chain of those seas from one province to another, which is empty if there is none."""
        previous = {sea: origin for sea in self.waters[origin] if sea in seas}
        landings = set(self.waters[destination])
        queue = list(previous)
        for sea in queue:
            if sea in landings:
                route = [sea]
                while (before := previous[route[-1]]) != origin:
                    route.append(before)
                return tuple(reversed(route))
            for other in self.waters[sea]:
                if other in seas and other not in previous:
                    previous[other] = sea
                    queue.append(other)
        return ()

    def chains(self, seas: Collection[str]) -> dict[str, str]:
        """Group those seas by which are linked to which: each sea, with the first sea of its group."""
        group: dict[str, str] = {}
        for first in seas:
            if first not in group:
                group[first] = first
                queue = [first]
                for sea in queue:
                    for other in self.waters[sea]:
                        if other in seas and other not in group:
                            group[other] = first
                            queue.append(other)
        return group

    def with_terrain(self, changes: Mapping[str, str]) -> Self:
        board = super().with_terrain(changes)
        board._index_moves(None)
        return board

    def view(self) -> dict[str, Any]:
        """Also ``only``, if any border is for one kind of unit."""
        return super().view() | self._only_data()

    def to_data(self) -> dict[str, Any]:
        return super().to_data() | self._only_data()

    def _only_data(self) -> dict[str, Any]:
        # Left out when empty, so that a map without such borders keeps its digest.
        return {"only": rw.plain(self.only)} if self.only else {}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        board = super().from_data({key: value for key, value in data.items() if key != "only"})
        only = data.get("only", {})
        if not (isinstance(only, Mapping) and all(map(_is_list_of_borders, only.values()))):
            raise _bad_border("Must be a table from a kind of unit to a list of pairs of provinces.")
        board._restrict_borders(only)
        board._index_moves(None)
        return board


def _is_list_of_borders(data: object) -> bool:
    return isinstance(data, list) and all(
        isinstance(border, list) and all(isinstance(end, str) for end in border) for border in data
    )


def _bad_border(message: str) -> rw.InvalidData:
    return rw.InvalidData("board", [rw.Problem("only", message)])


def _within(
    around: Mapping[str, tuple[str, ...]], allowed: Collection[str], closed: Iterable[tuple[str, str]]
) -> dict[str, tuple[str, ...]]:
    barred = {way for first, second in closed for way in ((first, second), (second, first))}
    return {
        name: tuple(other for other in others if other in allowed and (name, other) not in barred)
        for name, others in around.items()
        if name in allowed
    }


def province_map(board: rw.Board) -> ProvinceMap:
    """The board as a :class:`ProvinceMap`: itself if it is one, and else a copy that is made once."""
    return board if isinstance(board, ProvinceMap) else board.cached(_copy)


def _copy(board: rw.Board) -> ProvinceMap:
    cells = board.cells
    return ProvinceMap({c: board.neighbours(c) for c in cells}, {c: board.terrain(c) for c in cells})
