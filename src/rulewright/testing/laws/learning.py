"""The laws about what a game tells bots and learners: evaluations, action keys and observations."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any

import rulewright as rw
from rulewright import hooks

from .._fault import Fault
from .._monitor import RuleMonitor
from .._rule_sets import implements

_MOST_KEYED = 24  # Listed orders of a state, shared among its actors.


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and math.isfinite(value)


def _keys_are_complete(rules: rw.RuleSet) -> bool:
    """A game cannot be held to keys for what a plugin allows, unless that plugin gives keys too."""
    added = [rule for rule in rules.running_order if rule.added]
    keyed = {rule.plugin for rule in added if rule.hook in (hooks.actions.name, hooks.action_key.name)}
    return all(rule.plugin in keyed for rule in added)


class LearningCheck:
    """Follows one game, since keys and the length of an observation must hold from its first state on."""

    def __init__(self, monitor: RuleMonitor, first: rw.State) -> None:
        self._monitor, self._rules, self._first = monitor, monitor.rules, first
        self._keys: dict[str, set[str]] = {}
        self._lengths: dict[str, int] = {}
        self.host_has_acted = False
        """A host's order may bring units that the first state's keys could not foresee."""

    def check(self, state: rw.State, exhaustive: bool) -> None:
        rules = self._rules
        if not state.sides:
            return
        sides = state.sides if exhaustive else [rw.SeededRng(state.steps).choice(state.sides)]
        for side in sides:
            if implements(rules, hooks.evaluate) and state.outcome is None:
                self._check_evaluation(state, side)
            if implements(rules, hooks.observe) and not self.host_has_acted:
                self._check_observation(state, side)
        if implements(rules, hooks.actions) and not (self.host_has_acted or rules.question(state)):
            actors = rules.actors(state)
            for actor in actors:
                legal = rules.legal_orders(state, actor)
                stride = 1 if exhaustive else 1 + len(legal) * len(actors) // _MOST_KEYED
                self._check_keys(state, actor, legal[state.steps % min(stride, len(legal)) :: stride])

    def _answerer(self, ask: Callable[[], object], hook: rw.Hook[..., Any, Any]) -> str | None:
        return self._monitor.first(ask, lambda rule, _, result: rule.hook == hook.name and result is not None)

    def _check_evaluation(self, state: rw.State, side: str) -> None:
        def ask() -> Any:
            return self._rules.query(state, hooks.evaluate, side)

        if (value := ask()) is not None and not (_is_number(value) and 0 <= value <= 1):
            detail = f"The evaluation for {side} is {value!r}, not a number from 0 to 1."
            raise Fault("learning", detail, self._answerer(ask, hooks.evaluate))

    def _observation(self, state: rw.State, side: str) -> list[Any]:
        view = self._rules.view(state, side)
        parts = self._rules.query(None, hooks.observe, rw.View(side, view, view["units"]))
        return [number for part in parts for number in part]

    def _check_observation(self, state: rw.State, side: str) -> None:
        if side not in self._lengths:
            self._lengths[side] = len(self._observation(self._first, side))
        numbers = self._observation(state, side)
        if wrong := [number for number in numbers if not _is_number(number)]:
            problem = f"holds {wrong[0]!r}, which is not a finite number"
        elif len(numbers) != self._lengths[side]:
            problem = f"has {len(numbers)} numbers, and had {self._lengths[side]} in the first state"
        else:
            return
        observers = [rule.id for rule in self._rules.running_order if rule.hook == hooks.observe.name]
        rule = observers[0] if len(observers) == 1 else None
        raise Fault("learning", f"The observation for {side} {problem}.", rule)

    def _check_keys(self, state: rw.State, actor: str, orders: Sequence[rw.Order]) -> None:
        rules, side = self._rules, state.side_of(actor)
        if side not in self._keys:
            self._keys[side] = {key for keys in rules.query(self._first, hooks.actions, side) for key in keys}
        for order in orders:

            def ask(order: rw.Order = order) -> str | None:
                return rules.query(state, hooks.action_key, order)

            key = ask() or str(order)
            if key not in self._keys[side] and self._monitor.unmonitored.cached(_keys_are_complete):
                detail = (
                    f"{str(order)!r} is listed, but its key {key!r} is not among the `actions` of {side} in "
                    "the first state, so a learner could not give it."
                )
                listers = [rule.id for rule in rules.running_order if rule.hook == hooks.actions.name]
                raise Fault("learning", detail, self._answerer(ask, hooks.action_key) or listers[-1])
