"""Making a failing game smaller, and finding which added rule it needs.

It works on the scenario's entries and the orders' text, since those keep their meaning when something
before them is taken out, as the choices that made them would not.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import attrs

import rulewright as rw

from ._fault import Fault, Game
from ._referee import Refused, Terms, replay
from ._watch import Watch

REPEATS = 6
_MOST_TRIES = 600
_MOST_WORK = 300_000


def size(game: Game) -> int:
    return len(repr(game.scenario)) + sum(20 + sum(len(order) + 5 for order in step) for step in game.steps)


class Shrinker:
    """Keeps the smallest game that shows one fault."""

    def __init__(self, terms: Terms, fault: Fault) -> None:
        self.best = fault
        self.terms = attrs.evolve(terms, laws=fault.law not in ("ending", "invariant"), exhaustive=True)
        if fault.law == "determinism":
            self.terms = attrs.evolve(self.terms, repeats=REPEATS)
        self._tried: set[str] = set()
        self._start = terms.watch.work

    def spent(self, share: float) -> bool:
        work = self.terms.watch.work - self._start
        return len(self._tried) > _MOST_TRIES * share or work > _MOST_WORK * share

    def _shown(self, terms: Terms, game: Game, closing_up: bool = False) -> Fault | None:
        try:
            with contextlib.suppress(Refused):
                replay(terms, game, closing_up=closing_up)
        except Fault as fault:
            return fault if fault.like(self.best) else None
        return None

    def offer(self, fault: Fault | None) -> bool:
        """Whether it is the fault in hand. It is kept unless its game is larger."""
        if fault is None or not fault.like(self.best):
            return False
        if size(fault.game) <= size(self.best.game) and fault.game != self.best.game:
            # What comes and goes must come twice, or the game would be no use for reproducing it.
            if fault.law == "determinism" and self._shown(self.terms, fault.game) is None:
                return True
            self.best = fault
        return True

    def attempt(self, game: Game) -> bool:
        self._tried.add(repr(game))
        return self.offer(self._shown(self.terms, game, closing_up=True))

    def finish(self) -> Fault:
        """The fault in its smallest game, with its rule if that can be found."""
        before = None
        while before is not self.best:
            before = self.best
            for smaller in (_idle, _lesser_scenarios, _fewer_steps, _fewer_orders):
                self._exhaust(smaller)
        if self._shown(self.terms, self.best.game) is None:
            self.best.notes.append("It did not happen when played again, so it may need a fresh process.")
            if self.best.rule is None and (added := added_groups(self.terms.watch.unwatched)):
                self.best.notes.append(f"The rules added to the game are {', '.join(added)}.")
        elif self.best.rule is None:
            self._find_rule()
        return self.best

    def _exhaust(self, smaller: Callable[[Fault], Iterator[Game]]) -> None:
        before = None
        while before is not self.best:
            before = self.best
            for game in smaller(before):
                if self.spent(1):
                    return
                if repr(game) not in self._tried and self.attempt(game) and self.best is not before:
                    break

    def _find_rule(self) -> None:
        """Blame the one added rule without which the same game is sound."""
        rules, needed = self.terms.watch.unwatched, []
        for group in added_groups(rules)[:30]:
            with contextlib.suppress(rw.AssemblyError):
                terms = attrs.evolve(self.terms, watch=Watch(rules.changed(without=[group])))
                if self._shown(terms, self.best.game) is None:
                    needed.append(group)
        if len(needed) == 1:
            self.best.rule = needed[0]
        if needed:
            self.best.notes.append(f"It does not happen without {', or without '.join(needed)}.")


def added_groups(rules: rw.RuleSet) -> list[str]:
    own = {rule.id for rule in rules.running_order if rule.plugin == rules.name}
    if rules.name in rw.installed():
        with contextlib.suppress(rw.AssemblyError):
            own = {rule.id for rule in rw.assemble(rules.name).running_order}
    return list(dict.fromkeys(rule.group for rule in rules.running_order if rule.id not in own))


def _idle(fault: Fault) -> Iterator[Game]:
    game = fault.game
    yield attrs.evolve(game, steps=[[] for _ in game.steps])
    if fault.law == "ending":  # Host's orders and dropped steps must not leave it short.
        yield attrs.evolve(game, steps=[[]] * len(game.steps) * 2)


def _cuts(items: Sequence[Any]) -> Iterator[list[Any]]:
    """The items without a run of them, the longest runs first."""
    length = len(items)
    while length:
        for start in range(0, len(items), length):
            yield [*items[:start], *items[start + length :]]
        length = length // 2 if length > 8 else length - 1


def _fewer_steps(fault: Fault) -> Iterator[Game]:
    if fault.law != "ending":
        yield from (attrs.evolve(fault.game, steps=steps) for steps in _cuts(fault.game.steps))


def _fewer_orders(fault: Fault) -> Iterator[Game]:
    steps = fault.game.steps
    for index, step in enumerate(steps):
        for orders in _cuts(step):
            yield attrs.evolve(fault.game, steps=[*steps[:index], orders, *steps[index + 1 :]])


def _lesser_scenarios(fault: Fault) -> Iterator[Game]:
    if isinstance(fault.game.scenario, Mapping):
        yield from (attrs.evolve(fault.game, scenario=data) for data in _lesser(fault.game.scenario))


def _lesser(data: Any) -> Iterator[Any]:
    """The data with one entry gone, the outermost first."""
    if isinstance(data, Mapping):
        for key in data:
            yield {name: value for name, value in data.items() if name != key}
        for key, value in data.items():
            yield from ({**data, key: less} for less in _lesser(value))
    elif isinstance(data, (list, tuple)):
        for index in reversed(range(len(data))):
            yield [*data[:index], *data[index + 1 :]]
        for index, value in enumerate(data):
            yield from ([*data[:index], less, *data[index + 1 :]] for less in _lesser(value))
    elif isinstance(data, str) and len(rows := data.splitlines()) > 1:  # A map, perhaps.
        yield "\n".join(rows[:-1])
        yield "\n".join(row[:-1].rstrip() for row in rows)
