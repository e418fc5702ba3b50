"""Choosing orders with no knowledge of the game: legal ones, near misses, and the host's."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Sequence
from typing import Any

import attrs

import rulewright as rw

_MOST_READ = 2_000
_JUNK = "\ud83d\x1b{"  # Half an emoji, which has no UTF-8; a terminal's escape; and the start of a template.
_GUESSED = (int, bool, str, "int", "bool", "str")


def _names(order: rw.Order) -> set[str]:
    return {value for value in attrs.astuple(order, recurse=False)[1:] if isinstance(value, str)}


def _by_type(legal: Sequence[rw.Order], rng: rw.Rng, focus: set[str] | None) -> rw.Order:
    groups: dict[type, list[rw.Order]] = {}
    for order in legal if len(legal) <= _MOST_READ else [rng.choice(legal) for _ in range(_MOST_READ)]:
        groups.setdefault(type(order), []).append(order)
    if focus and rng.chance(3, 4):
        for type_, orders in list(groups.items()):
            shared = [len(_names(order) & focus) for order in orders]
            most = max(shared)
            groups[type_] = [order for order, count in zip(orders, shared, strict=True) if count == most > 0]
        if related := [orders for orders in groups.values() if orders]:
            return rng.choice(rng.choice(related))
        return _by_type(legal, rng, None)
    return rng.choice(rng.choice(list(groups.values())))


def pick_orders(
    rules: rw.RuleSet, state: rw.State, rng: rw.Rng, actors: Iterable[str], focus: set[str] | None = None
) -> list[rw.Order]:
    """Legal orders for each actor: a type of order at random, and then one of that type.

    :param focus: The units and cells that the step's orders have named so far. Orders that name them too are
        preferred, since those support, carry or thwart one another. It is added to.
    """
    orders = []
    for actor in actors:
        legal = rules.legal_orders(state, actor)
        own = [_by_type(legal, rng, focus)]
        for _ in range(rng.below(max(1, min(rules.max_orders(state, actor), 8)))):
            if not rules.check(state, more := [*own, _by_type(legal, rng, focus)]):
                own = more
        if focus is not None and (named := _names(own[0])):
            focus |= {*named, actor, state.units[actor].at if actor in state.units else actor}
        orders += own
    return orders


def _guess(field: attrs.Attribute[Any], state: rw.State, rng: rw.Rng) -> Any:
    if field.type in (int, "int"):
        return rng.between(0, 3)
    if field.type in (bool, "bool"):
        return rng.chance(1, 2)
    ids, kinds = [*state.units, f"new-{state.steps}"], [unit.kind for unit in state.units.values()]
    likely = {"actor": [*ids, ids[-1], *state.sides], "kind": kinds, "side": state.sides}
    return rng.choice(likely.get(field.name) or rng.choice([state.board.cells or ids, ids]))


def host_orders(rules: rw.RuleSet, state: rw.State, rng: rw.Rng) -> list[rw.Order]:
    """Guesses at the host's orders, which no listing has, from the names in the state. Most are illegal."""
    orders = []
    for cls in (cls for cls in rules.order_types.values() if cls.host_only):
        fields = [field for field in attrs.fields(cls) if field.init and field.type in _GUESSED]
        for _ in range(6):
            # The class may have validators, or need an attribute of another type.
            with contextlib.suppress(ValueError, TypeError):
                orders.append(cls(**{field.alias: _guess(field, state, rng) for field in fields}))
    return orders


class Player:
    """Gives every side's orders for one game, as text. Its seed decides its style of play and each choice."""

    def __init__(self, rules: rw.RuleSet, unmonitored: rw.RuleSet, seed: int) -> None:
        self._rules = rules
        self._unmonitored = unmonitored
        self._rng = rng = rw.SeededRng(f"player {seed}")
        # On a large map only the game's own bot finds the enemy.
        self._bot = rules.declared(rw.Bot).get("greedy")
        self._bot_share = rng.choice([0, 0, 2, 3])
        self._host_turns = rng.choice([0, 0, 0, 3])
        self._seen: list[str] = []

    def __call__(self, state: rw.State) -> list[str]:
        rng = self._rng
        if self._host_turns and rng.chance(1, 3):
            self._host_turns -= 1
            for order in rng.shuffled(host_orders(self._rules, state, rng)):
                if not self._refused(state, str(order)):
                    return [str(order)]
        texts = [str(order) for order in self._orders(state)]
        self._seen += texts
        if self._seen and rng.chance(1, 3):
            texts.insert(rng.below(len(texts) + 1) if rng.chance(1, 2) else 0, self._near_miss(texts))
        elif texts and rng.chance(1, 8):
            del texts[rng.below(len(texts))]  # For the default order.
        return texts

    def _refused(self, state: rw.State, text: str) -> bool:
        try:
            self._unmonitored.apply(state, text, events=False)
        except Exception as error:  # A crash is played, so that it is reported with its order.
            return isinstance(error, rw.IllegalOrder)
        return False

    def _orders(self, state: rw.State) -> list[rw.Order]:
        rules, rng = self._rules, self._rng
        orders: list[rw.Order] = []
        left: list[str] = []
        for side in state.sides:
            actors = rules.actors(state, side)
            if self._bot and actors and rng.chance(self._bot_share, 4):
                # A bot is not under test, and may not know the added rules.
                with contextlib.suppress(Exception):
                    orders += list(self._bot(self._unmonitored, state, side, rng))
                    continue
            left += actors
        return orders + pick_orders(
            rules, state, rng, rng.shuffled(left), set() if rng.chance(2, 3) else None
        )

    def _near_miss(self, texts: list[str]) -> str:
        """An order from earlier in the game, or one with words lost, garbled or taken from another."""
        rng = self._rng
        other = rng.choice(self._seen)
        words, more = rng.choice(texts or self._seen).split() or [""], other.split() or [""]
        cut = rng.below(len(words))
        swapped = [*words[:cut], rng.choice(more), *words[cut + 1 :]]
        spliced = words[: cut + 1] + more[rng.below(len(more)) :]
        garbled = [*words[:cut], words[cut] + _JUNK, *words[cut + 1 :]]
        return " ".join(rng.choice([more, swapped, spliced, words[:cut] + words[cut + 1 :], garbled]))
