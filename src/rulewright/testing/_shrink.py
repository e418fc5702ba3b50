"""Making a failing game smaller, and finding which added rule it needs."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator, Mapping

import attrs

import rulewright as rw

from ._fault import Fault, Game
from ._monitor import RuleMonitor
from ._referee import CheckOptions, ScenarioRefused, replay
from ._rule_sets import added_groups
from .generation.smaller_games import (
    fewer_orders,
    fewer_steps,
    later_starts,
    smaller_scenarios,
    without_orders,
)

REPEATS = 6
_MOST_TRIES = 600
_MOST_WORK = 300_000


def size(game: Game) -> int:
    return len(repr(game.scenario)) + sum(20 + sum(len(order) + 5 for order in step) for step in game.steps)


class Shrinker:
    """Keeps the smallest game that shows one fault.

    :param generated: Whether the rules made the scenario. An invariant may hold only of the caller's own.
    """

    def __init__(self, options: CheckOptions, fault: Fault, generated: bool) -> None:
        self.best = fault
        self._any_scenario = generated or fault.law != "invariant"
        self.options = attrs.evolve(options, laws=fault.law not in ("ending", "invariant"), exhaustive=True)
        if fault.law == "determinism":
            self.options = attrs.evolve(self.options, repeats=REPEATS)
        # Plain play is much cheaper, and so is one check alone, where that is enough to show the fault.
        cheaper = [attrs.evolve(self.options, laws=False)] if fault.law in ("crash", "bounds") else []
        cheaper += [attrs.evolve(self.options, only=fault.check)] if fault.check and self.options.laws else []
        self.options = next(
            (options for options in cheaper if self._shown(options, fault.game, True)), self.options
        )
        self._tried: set[str] = set()
        self._start = options.monitor.work

    def spent(self, share: float) -> bool:
        work = self.options.monitor.work - self._start
        return len(self._tried) > _MOST_TRIES * share or work > _MOST_WORK * share

    def _shown(self, options: CheckOptions, game: Game, quick: bool = False) -> Fault | None:
        try:
            with contextlib.suppress(ScenarioRefused):
                replay(options, game, quick=quick)
        except Fault as fault:
            return fault if fault.like(self.best) else None
        return None

    def offer(self, fault: Fault | None) -> bool:
        """Whether it is the fault in hand. It is kept unless its game is larger."""
        if fault is None or not fault.like(self.best):
            return False
        if size(fault.game) <= size(self.best.game) and fault.game != self.best.game:
            # What comes and goes must come twice, or the game would be no use for reproducing it.
            if fault.law == "determinism" and self._shown(self.options, fault.game, True) is None:
                return True
            self.best = fault
        return True

    def attempt(self, game: Game) -> bool:
        self._tried.add(repr(game))
        return self.offer(self._shown(self.options, game, quick=True))

    def finish(self) -> Fault:
        """The fault in its smallest game, with its rule if that can be found."""
        named = self.best
        if self._any_scenario and not isinstance(named.game.scenario, Mapping):
            with contextlib.suppress(Exception):  # Reading it may be what fails.
                data = self.options.monitor.unmonitored.scenario(named.game.scenario).data
                self.best = self._shown(self.options, attrs.evolve(named.game, scenario=data), True) or named
        ways = (
            [without_orders, fewer_orders]
            if named.law == "ending"
            else [without_orders, fewer_steps, fewer_orders]
        )
        if self._any_scenario and isinstance(self.best.game.scenario, Mapping):
            ways[1:1] = [smaller_scenarios] if named.law == "ending" else [self._later, smaller_scenarios]
        before = None
        while before is not self.best:
            before = self.best
            for smaller in ways:
                self._exhaust(smaller)
        self.best = min(self.best, named, key=lambda fault: size(fault.game))
        self._find_rule()
        return self.best

    def _later(self, game: Game) -> Iterator[Game]:
        lawless = attrs.evolve(self.options, laws=False)
        for kept in (kept for kept in (1, 4, 16) if kept < len(game.steps) // 2):
            with contextlib.suppress(Fault, ScenarioRefused):
                state = replay(lawless, attrs.evolve(game, steps=game.steps[:-kept])).state
                ending = attrs.evolve(game, steps=game.steps[-kept:])
                yield from later_starts(self.options.monitor.unmonitored, ending, state)

    def _exhaust(self, smaller: Callable[[Game], Iterator[Game]]) -> None:
        before = None
        while before is not self.best:
            before = self.best
            for game in smaller(before.game):
                if self.spent(1):
                    return
                if repr(game) not in self._tried and self.attempt(game) and self.best is not before:
                    break

    def _find_rule(self) -> None:
        """Blame the one added rule without which the game is sound, wherever the fault comes to light."""
        fault, rules = self.best, self.options.monitor.unmonitored
        added = rules.cached(added_groups)
        suspects = [group for group in added if fault.suspects is None or group in fault.suspects]
        if (again := self._shown(self.options, fault.game)) is None:
            fault.notes.append("It did not happen when played again, so it may need a fresh process.")
            if fault.rule is None and fault.suspects and len(suspects) == 1:
                fault.rule = suspects[0]
            return
        fault.rule = fault.rule or again.rule
        if fault.rule and ".".join(fault.rule.split(".")[:2]) in added:
            return
        needed = [group for group in suspects[:30] if self._needs(group)]
        if needed:
            shown = f"It comes to light in {fault.rule}, and" if fault.rule else "It"
            fault.notes.append(f"{shown} does not happen without {', or without '.join(needed)}.")
        if len(needed) == 1:
            fault.rule = needed[0]

    def _needs(self, group: str) -> bool:
        try:
            rules = self.options.monitor.unmonitored.changed(without=[group])
        except rw.AssemblyError:
            return False
        return self._shown(attrs.evolve(self.options, monitor=RuleMonitor(rules)), self.best.game) is None
