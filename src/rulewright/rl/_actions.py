"""The numbering of actions, which all the sides share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import rulewright as rw
from rulewright import hooks

NO_ORDER = 0
"""The action of a side that has nothing to order, or no more for an actor that may give several orders."""
_UNLISTED_OPTIONS = 16


def _how_to_list(key: str) -> str:
    return f"\n\n@rw.rule(hooks.actions)\ndef actions(turn, side):\n    return [{key!r}, ...]"


def _place_key(question: str, place: int) -> str:
    return f"({question}: option {place + 1})"


def _listed_keys(rules: rw.RuleSet, first: rw.State, side: str) -> Iterator[str]:
    for keys in rules.query(first, hooks.actions, side):
        own = [] if isinstance(keys, str) else list(keys)
        if isinstance(keys, str) or not all(isinstance(key, str) for key in own):
            raise rw.RuleError("An actions rule returns a list of texts, such as `str(order)` for each.")
        yield from sorted(own) if isinstance(keys, (set, frozenset)) else own


class Actions:
    """Every action that any side has in a scenario, each with an index that never changes.

    Keys that differ only in starting with the side's own name, such as ``red: answer yes``, share an index.
    """

    def __init__(self, rules: rw.RuleSet, first: rw.State) -> None:
        if not any(rule.hook == hooks.actions.name for rule in rules.running_order):
            sample = next((str(rules.legal_orders(first, actor)[0]) for actor in rules.actors(first)), "wait")
            raise rw.RulewrightError(
                f"{rules.name} has no `actions` rule, so its orders have no fixed numbers. Add one that "
                f"gives the text of every order that a side may ever have:{_how_to_list(sample)}\n\n"
                "Where the texts are too many, give shorter keys, and each order's from `hooks.action_key`."
            )
        listed = {
            side: {key.removeprefix(f"{side}: "): key for key in _listed_keys(rules, first, side)}
            for side in first.sides
        }
        places = [
            _place_key(question, place)
            for question in sorted(rules.declared(rw.Question))
            for place in range(_UNLISTED_OPTIONS)
        ]
        shared = dict.fromkeys(["(no order)", *(key for own in listed.values() for key in own), *places])
        self.count = len(shared)
        self.keys = {side: tuple(own.get(key, key) for key in shared) for side, own in listed.items()}
        """For each side, what the actions stand for, by index."""
        self._indexes = {side: {key: at for at, key in enumerate(own)} for side, own in self.keys.items()}

    def number(
        self, rules: rw.RuleSet, state: rw.State, side: str, orders: Iterable[rw.Order]
    ) -> dict[int, rw.Order]:
        """Legal orders by their indexes. Of those that share a key, the first stands for all."""
        question, numbered = rules.question(state), dict[int, rw.Order]()
        for place, order in enumerate(orders):
            key = rules.query(state, hooks.action_key, order, side=side) or str(order)
            index = self._indexes[side].get(key)
            if index is None and question is not None:
                index = self._indexes[side].get(_place_key(question.name, place))
            if index is None:
                raise rw.RuleError(
                    f"{str(order)!r} is legal, but its key is not among the `actions` of {side} in the "
                    f"first state. Add it, with all others of its kind:{_how_to_list(key)}"
                )
            numbered.setdefault(index, order)
        return numbered
