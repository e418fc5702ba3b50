"""What to click in the picture for an order, and the order's arrow.

No game says this. A field of an order's description that names a unit, a cell or a card is taken to be one.
The page knows each by a key, such as ``cell:b2``, ``unit:fox``, ``column:b`` or ``card:red/hand/bolt``.
"""

from __future__ import annotations

import collections
import functools
import itertools
import string
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import rulewright as rw
from rulewright.rendering._drawing.markup import Mark, Point
from rulewright.rendering._drawing.scene import marked_picture
from rulewright.rendering._drawing.zones import card_key

Description = Mapping[str, Any]
_COLUMN_FIELDS = "column", "col", "file", "columna"


class ClickTargets:
    def __init__(
        self,
        rules: rw.RuleSet,
        side: str,
        view: Mapping[str, Any],
        point: Callable[[str], Point | None],
        listed: Sequence[Description],
        listed_at_start: Callable[[], Iterable[Description]],
    ) -> None:
        """:param view: The position as it is drawn, and ``point`` where a cell lies in that picture.
        :param listed: The side's legal orders.
        """
        self._side, self._point, self._listed_at_start = side, point, listed_at_start
        self._cells = view["board"]["cells"]
        self._at: dict[str, str | None] = {id: unit.get("at") for id, unit in view["units"].items()}
        self.own_units = [id for id, unit in view["units"].items() if unit.get("side") == side]
        self._zones = [mark for mark in marked_picture(rules, view, ()).marks if mark["type"] == "zone"]
        self._cards = {id for zone in self._zones for id in _card_ids(zone)}
        self._options = collections.defaultdict[tuple[str, str], set[str]](set)
        for order in listed:
            for field, value in order.items():
                self._options[order["type"], field].update(map(str, _items(value)))
        squares = self._cells if view["board"]["shape"] == "square" else ()
        letters = {cell.rstrip(string.digits) for cell in squares}
        self._columns = sorted(letters, key=lambda column: (len(column), column))

    def unit_cells(self) -> list[tuple[str, str | None]]:
        return [(id, self._cell(at)) for id, at in self._at.items() if at]

    def of(self, order: Description) -> dict[str, Any]:
        """The ``unit`` that carries an order out, the keys of what it is ``about``, and its ``points``."""
        fields = {key: value for key, value in order.items() if key not in ("type", "actor", "text")}
        unit = order["actor"] if order["actor"] in self._at else self._doer(fields)
        if order["type"] == rw.Answer.type:
            unit = None
        if unit != order["actor"]:
            fields = {key: value for key, value in fields.items() if value != unit}
        start = self._at.get(unit or "")
        route = self._route(start, fields)
        named = list(dict.fromkeys(self._named(order["type"], fields, route)))
        targets = [self._at[name] for kind, name in named if kind == "unit"]
        places = [self._at[n] if kind == "unit" else n for kind, n in named if kind in ("unit", "cell")]
        way = [start, *route, *targets] if route else [start, *(place for place in places if place != start)]
        about = (f"{kind}:{self._cell(name) if kind == 'cell' else name}" for kind, name in named)
        return {
            "unit": unit,
            "about": list(dict.fromkeys(about)),
            "points": [at for place, _ in itertools.groupby(way) if place and (at := self._point(place))],
        }

    def neighbours(self, unit: str) -> Sequence[str]:
        cell = self._cell(self._at.get(unit) or "")
        return self._cells[cell]["neighbours"] if cell else ()

    def _doer(self, fields: Mapping[str, Any]) -> str | None:
        """The unit that carries out an order of its side, such as "red: move ram to b2"."""
        names = [value for value in (fields.get("unit"), *fields.values()) if isinstance(value, str)]
        if any(name in self._cards and name not in self._at for name in names):
            return None
        return next((name for name in names if name in self.own_units), None)

    def _cell(self, place: str) -> str | None:
        """The cell of a place, which may be a named spot in it, such as ``spa/nc``."""
        if place in self._cells:
            return place
        cell = place.partition("/")[0]
        return cell if cell in self._cells and self._point(place) else None

    def _route(self, start: str | None, fields: Mapping[str, Any]) -> list[str]:
        """A field that lists the cells on the way: each beside the last, and ending where the order does."""
        ends = [value for value in fields.values() if isinstance(value, str) and value in self._cells]
        for value in fields.values():
            if value and isinstance(value, list) and all(str(item) in self._cells for item in value):
                steps = itertools.pairwise([start, *value] if start in self._cells else value)
                joined = all(a == b or b in self._cells[a]["neighbours"] for a, b in steps)
                if joined and (not ends or value[-1] in ends):
                    return value
        return []

    def _named(self, kind: str, fields: Mapping[str, Any], route: list[str]) -> Iterator[tuple[str, str]]:
        for field, value in fields.items():
            for item in route[-1:] if value is route else _items(value):
                name = str(item) if type(item) is int and "card" in field else item
                if field in _COLUMN_FIELDS and (column := self._column(name)):
                    yield "column", column
                elif not isinstance(name, str):
                    continue
                elif name in self._at:
                    yield "unit", name
                elif name in self._cards:
                    yield "card", self._card(name, self._options[kind, field])
                elif self._cell(name) and (value is route or not (route and isinstance(value, list))):
                    yield "cell", name

    def _column(self, value: object) -> str | None:
        """The letter of a square board's column, which an order may give by its number."""
        if type(value) is int:
            index = value - self._first_column
            return self._columns[index] if 0 <= index < len(self._columns) else None
        return str(value).lower() if str(value).lower() in self._columns else None

    @functools.cached_property
    def _first_column(self) -> int:
        """Whether columns are counted from 0 or 1, which the present orders may no longer show."""
        numbers = (order.get(field) for order in self._listed_at_start() for field in _COLUMN_FIELDS)
        return 0 if 0 in numbers else 1

    def _card(self, id: str, options: set[str]) -> str:
        """Which of the cards of one name is meant.

        It lies in the zone that holds the most of the field's options. Of several, the side's hand is taken
        first, then its other zones, then shared ones.
        """

        def likelihood(zone: Mark) -> tuple[int, bool, bool, bool]:
            own = zone["side"] == self._side
            return len(options & _card_ids(zone)), own and _is_hand(zone), own, not zone["side"]

        return card_key(max((zone for zone in self._zones if id in _card_ids(zone)), key=likelihood), id)


def _items(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _is_hand(zone: Mark) -> bool:
    return rw.fold(zone["name"]) in ("hand", "mano")


def _card_ids(zone: Mark) -> set[str]:
    return {card["id"] for card in zone["cards"] if card}
