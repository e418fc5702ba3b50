"""A side's orders as its page offers them: the legal ones, and those that it has given so far."""

from __future__ import annotations

import collections
import contextlib
import itertools
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import attrs

import rulewright as rw
from rulewright.rendering._drawing.markup import Point

from .._game.dry_runs import MOST_OFFERED
from .._game.live_game import LiveGame
from .click_targets import ClickTargets


class OrderMenu:
    """It serves one position of the live game."""

    def __init__(
        self, live: LiveGame, side: str, view: Mapping[str, Any], point: Callable[[str], Point | None]
    ) -> None:
        """:param view: The position as it is drawn, and ``point`` where a cell lies in that picture."""
        self._live, self._side = live, side
        self._rules, self._state = rules, state = live.match.rules, live.match.state
        listings = [rules.legal_orders(state, actor) for actor in rules.actors(state, side)]
        orders = [o for some in listings for o in itertools.islice(some, MOST_OFFERED // len(listings))]
        alike = collections.Counter((order.actor, order.type) for order in orders)
        places = {actor: place for place, actor in enumerate(dict.fromkeys(order.actor for order in orders))}
        # The rarer types first, or a lone attack would be lost under a hundred moves.
        orders.sort(key=lambda order: (places[order.actor], alike[order.actor, order.type]))
        described = [rules.describe(state, order) for order in orders]
        self._used_fields = {field for data in described for field, value in data.items() if value}
        self._targets = ClickTargets(rules, side, view, point, described, self._listed_at_start)
        self._orders = [*map(self._offer, orders, described)]
        self._left_out = sum(map(len, listings)) - len(orders)
        self._drafts: dict[str, dict[str, Any]] = {}
        # A unit is called what its orders call it, such as "A par".
        self._names = {
            offer["unit"]: data["unit"]
            for offer, data in zip(self._orders, described, strict=True)
            if isinstance(data.get("unit"), str) and data["unit"] not in view["units"]
        }

    def to_json(self, language: str) -> dict[str, Any]:
        live, rules, state, side = self._live, self._rules, self._state, self._side
        question, collects, name = rules.question(state), live.collects(side), rules.language(language).name
        given = [rules.parse(state, text, side) for text in live.match.submitted(side)]
        given = given or live.drafts.get(side, [])
        advice = rules.advice(state, given, side) if collects and given else []
        orders = [{**it, "label": name(it["label"])} for it in self._orders] if question else self._orders
        units = dict.fromkeys(each["unit"] for each in orders if each["unit"])
        drafts = [*map(self._draft, given)]
        return {
            "units": [{"id": id, "name": self._names.get(id) or name(id)} for id in units],
            "own": self._targets.own_units,
            "cells": self._targets.unit_cells(),
            "orders": orders,
            "leftOut": self._left_out,
            "question": question and question.say(language),
            "collects": collects,
            "due": live.quota(side) if collects and rules.actors(state, side) == (side,) else None,
            "submitted": live.match.has_submitted(side),
            "drafts": [{**it, "lists": [[name(n), some] for n, some in it["lists"]]} for it in drafts],
            "advice": [note.to_json(language) for note in advice],
        }

    def _offer(self, order: rw.Order, described: Mapping[str, Any]) -> dict[str, Any]:
        """Its ``parts`` are its type and then its fields, by which a page narrows a list one at a time."""
        form, text = self._rules.declared(rw.OrderForm).get(order.type), described["text"]
        fields = form.fields if form else [name for name in described if hasattr(order, name)]
        fields = [name for name in fields if name not in ("type", "actor", "text")]
        values = form.texts(order).values() if form else (_written(described[name]) for name in fields)
        in_turn = {name: described[name] for name in fields if name in described}
        return {
            "text": text,
            "label": order.option if isinstance(order, rw.Answer) else text.removeprefix(f"{order.actor}: "),
            "parts": [order.type, *values],
            **self._targets.of({**in_turn, **described}),
        }

    def _draft(self, order: rw.Order) -> dict[str, Any]:
        if (text := str(order)) not in self._drafts:
            described, lists = self._rules.describe(self._state, order), self._optional_lists(order)
            offer = self._offer(order, {key: value for key, value in described.items() if key not in lists})
            longer = ((field, [*self._additions(order, field)]) for field in lists)
            self._drafts[text] = {**offer, "lists": [(field, some) for field, some in longer if some]}
        return self._drafts[text]

    def _optional_lists(self, order: rw.Order) -> list[str]:
        """The order's lists that every listed order leaves empty, such as where its unit may retreat to."""
        fields = attrs.fields(type(order)) if attrs.has(type(order)) else ()
        return [field.name for field in fields if field.default == () and field.name not in self._used_fields]

    def _additions(self, order: rw.Order, field: str) -> Iterator[dict[str, Any]]:
        """The legal orders that add one of its unit's neighbouring cells to such a list."""
        rules, state, so_far = self._rules, self._state, getattr(order, field)
        if rules.max_orders(state, order.actor) > 1:  # The longer order would not take this one's place.
            return
        for cell in self._targets.neighbours(order.actor):
            change: dict[str, Any] = {field: (*so_far, cell)}
            with contextlib.suppress(TypeError, ValueError, rw.IllegalOrder):  # It may not be of cells.
                text = str(longer := attrs.evolve(order, **change))
                legal = cell not in so_far and not rules.check(state, [text], self._side)
                if legal and rules.parse(state, text, self._side) == longer:
                    targets = {"unit": None, "about": [f"cell:{cell}"], "points": []}
                    yield {"text": text, "label": cell, "parts": [cell], **targets}

    def _listed_at_start(self) -> Iterator[Mapping[str, Any]]:
        start = self._live.match.first_state()
        for actor in self._rules.actors(start):
            yield from map(rw.plain, self._rules.legal_orders(start, actor))


def _written(value: object) -> str:
    return " ".join(map(_written, value)) if isinstance(value, list) else str(value)
