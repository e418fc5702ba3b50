"""The numbering of a side's actions."""

from __future__ import annotations

from collections.abc import Iterable

import rulewright as rw
from rulewright import hooks

NO_ORDER = 0
"""The action of a side that has nothing to order, or no more for an actor that may give several orders."""
_UNLISTED_OPTIONS = 16


def _how_to_list(key: str) -> str:
    return f"\n\n@rw.rule(hooks.actions)\ndef actions(turn, side):\n    return [{key!r}, ...]"


def _place_key(question: str, place: int) -> str:
    return f"({question}: option {place + 1})"


class Actions:
    """Every action that a side has in a scenario, each with an index that never changes."""

    def __init__(self, rules: rw.RuleSet, first: rw.State, side: str) -> None:
        if not any(rule.hook == hooks.actions.name for rule in rules.running_order):
            sample = next((str(rules.legal_orders(first, actor)[0]) for actor in rules.actors(first)), "wait")
            raise rw.RulewrightError(
                f"{rules.name} has no `actions` rule, so its orders have no fixed numbers. Add one that "
                f"gives the text of every order that a side may ever have:{_how_to_list(sample)}\n\n"
                "Where the texts are too many, give shorter keys, and each order's from `hooks.action_key`."
            )
        listed: list[str] = []
        for keys in rules.query(first, hooks.actions, side):
            own = [] if isinstance(keys, str) else list(keys)
            if isinstance(keys, str) or not all(isinstance(key, str) for key in own):
                raise rw.RuleError("An actions rule returns a list of texts, such as `str(order)` for each.")
            listed += sorted(own) if isinstance(keys, (set, frozenset)) else own
        places = [
            _place_key(question, place)
            for question in sorted(rules.declared(rw.Question))
            for place in range(_UNLISTED_OPTIONS)
        ]
        self.keys = tuple(dict.fromkeys(["(no order)", *listed, *places]))
        self._indexes = {key: index for index, key in enumerate(self.keys)}
        self._side = side

    def number(self, rules: rw.RuleSet, state: rw.State, orders: Iterable[rw.Order]) -> dict[int, rw.Order]:
        """Legal orders by their indexes. Of those that share a key, the first stands for all."""
        question, numbered = rules.question(state), dict[int, rw.Order]()
        for place, order in enumerate(orders):
            key = rules.query(state, hooks.action_key, order, side=self._side) or str(order)
            index = self._indexes.get(key)
            if index is None and question is not None:
                index = self._indexes.get(_place_key(question.name, place))
            if index is None:
                raise rw.RuleError(
                    f"{str(order)!r} is legal, but its key is not among the `actions` of {self._side} in the "
                    f"first state. Add it, with all others of its kind:{_how_to_list(key)}"
                )
            numbered.setdefault(index, order)
        return numbered
