"""A side's orders in terms of the picture: what to click for each, and its arrow.

No game says this. A field of an order's description that names a unit, a cell or a card is taken to be one.
"""

from __future__ import annotations

import collections
import itertools
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import rulewright as rw
from rulewright.rendering._drawing.markup import Point
from rulewright.rendering._drawing.scene import marked_picture

from ._live_game import LiveGame

_MOST_ORDERS = 5000  # More would slow every click. The rest can still be typed.


class OrderMenu:
    def __init__(
        self,
        rules: rw.RuleSet,
        state: rw.State,
        side: str,
        view: Mapping[str, Any],
        point: Callable[[str], Point | None],
    ) -> None:
        """:param view: The position as it is drawn, and ``point`` where a cell lies in that picture."""
        self._rules, self._state, self._side, self._point = rules, state, side, point
        self._cells = view["board"]["cells"]
        self._at: dict[str, str | None] = {id: unit.get("at") for id, unit in view["units"].items()}
        zones = (mark for mark in marked_picture(rules, view, ()).marks if mark["type"] == "zone")
        self._cards = {card["id"] for zone in zones for card in zone["cards"] if card}
        self._names: dict[str, str] = {}
        listings = [rules.legal_orders(state, actor) for actor in rules.actors(state, side)]
        share = _MOST_ORDERS // len(listings)
        orders = [order for some in listings for order in itertools.islice(some, share)]
        alike = collections.Counter((order.actor, order.type) for order in orders)
        places = {actor: place for place, actor in enumerate(dict.fromkeys(order.actor for order in orders))}
        # The rarer types first, or a lone attack would be lost under a hundred moves.
        orders.sort(key=lambda order: (places[order.actor], alike[order.actor, order.type]))
        self._orders = [*map(self._offer, orders)]
        self._left_out = sum(map(len, listings)) - len(self._orders)

    def to_json(self, live: LiveGame, language: str) -> dict[str, Any]:
        rules, state, side = self._rules, self._state, self._side
        question, collects, name = rules.question(state), live.collects(side), rules.language(language).name
        given = [rules.parse(state, text, side) for text in live.match.submitted(side)]
        given = given or live.drafts.get(side, [])
        advice = rules.advice(state, given, side) if collects and given else []
        orders = (
            [{**each, "label": name(each["label"])} for each in self._orders] if question else self._orders
        )
        units = dict.fromkeys(each["unit"] for each in orders if each["unit"])
        return {
            "units": [{"id": id, "name": self._names.get(id) or name(id)} for id in units],
            "cells": [[id, self._cell(at)] for id, at in self._at.items() if at],
            "orders": orders,
            "leftOut": self._left_out,
            "question": question and question.say(language),
            "collects": collects,
            "submitted": live.has_submitted(side),
            "drafts": [*map(self._offer, given)],
            "advice": [note.to_json(language) for note in advice],
        }

    def _offer(self, order: rw.Order) -> dict[str, Any]:
        data = self._rules.describe(self._state, order)
        fields = {key: value for key, value in data.items() if key not in ("type", "actor", "text")}
        unit = order.actor if order.actor in self._at else self._doer(fields)
        if isinstance(order, rw.Answer):
            unit = None
        if unit != order.actor:
            fields = {key: value for key, value in fields.items() if value != unit}
        if unit and isinstance(written := fields.get("unit"), str) and written not in self._at:
            self._names[unit] = written  # As its orders call it, such as "A par".
        start = self._at.get(unit or "")
        route = self._route(start, fields)
        named = list(dict.fromkeys(self._named(fields, route)))
        targets = [self._at[name] for kind, name in named if kind == "unit"]
        places = [self._at[name] if kind == "unit" else name for kind, name in named if kind != "card"]
        way = [start, *route, *targets] if route else [start, *(place for place in places if place != start)]
        points = [point for place, _ in itertools.groupby(way) if place and (point := self._point(place))]
        about = [f"{kind}:{self._cell(name) if kind == 'cell' else name}" for kind, name in named]
        if not about and start:  # Such as to hold, for which one clicks the unit again.
            about = [f"cell:{self._cell(start)}"]
        text = data["text"]
        return {
            "text": text,
            "label": order.option if isinstance(order, rw.Answer) else text.removeprefix(f"{order.actor}: "),
            "unit": unit,
            "about": list(dict.fromkeys(about)),
            "points": points,
        }

    def _doer(self, fields: Mapping[str, Any]) -> str | None:
        """The unit that carries out an order of its side, such as "red: move ram to b2"."""
        names = [value for value in (fields.get("unit"), *fields.values()) if isinstance(value, str)]
        if any(name in self._cards and name not in self._at for name in names):
            return None
        return next((n for n in names if n in self._at and self._state.side_of(n) == self._side), None)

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
            if (
                isinstance(value, list)
                and value
                and all(isinstance(v, str) and v in self._cells for v in value)
            ):
                steps = itertools.pairwise([start, *value] if start in self._cells else value)
                joined = all(a == b or b in self._cells[a]["neighbours"] for a, b in steps)
                if joined and (not ends or value[-1] in ends):
                    return value
        return []

    def _named(self, fields: Mapping[str, Any], route: list[str]) -> Iterator[tuple[str, str]]:
        for key, value in fields.items():
            for item in route[-1:] if value is route else value if isinstance(value, list) else [value]:
                if type(item) is int and "card" in key:
                    item = str(item)
                if not isinstance(item, str):
                    continue
                if item in self._at:
                    yield "unit", item
                elif item in self._cards:
                    yield "card", item
                elif self._cell(item) and (value is route or not (route and isinstance(value, list))):
                    yield "cell", item
