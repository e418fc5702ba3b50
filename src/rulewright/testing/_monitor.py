"""Watching rules run: how often each does, what it leaves behind, and what it reads from outside the game."""

from __future__ import annotations

import contextlib
import random
import re
import sys
from collections.abc import Callable, Iterator
from itertools import zip_longest
from types import CodeType, FrameType
from typing import Any, NamedTuple

import rulewright as rw

Observer = Callable[[rw.Rule, tuple[Any, ...], Any], None]

_CLOCKS = ("time", "monotonic", "perf_counter", "process_time", "thread_time", "clock_gettime")
_OUTSIDE = {
    **{f"time.{name}{unit}": "the clock" for name in _CLOCKS for unit in ("", "_ns")},
    **dict.fromkeys(("datetime.now", "datetime.utcnow", "datetime.today", "date.today"), "the clock"),
    **dict.fromkeys(("time.localtime", "time.gmtime", "time.strftime", "time.ctime"), "the clock"),
    **dict.fromkeys(("posix.urandom", "nt.urandom"), "the system's random numbers"),
}
_NAMES = {name.split(".")[1] for name in _OUTSIDE} | {"random", "getrandbits"}
_SHARED_RANDOM = getattr(random.random, "__self__", None)
# These read the clock for their own ends, which no rule sees.
_IGNORED_MODULES = ("logging", "importlib", "hypothesis")


class OutsideRead(NamedTuple):
    """Something that a rule read from outside the game."""

    rule: str
    what: str


class RuleMonitor:
    """A rule set whose every rule is counted, and can be observed."""

    def __init__(self, unmonitored: rw.RuleSet) -> None:
        self.unmonitored = unmonitored
        self.calls = dict.fromkeys((rule.id for rule in unmonitored.running_order), 0)
        self._observer: Observer | None = None
        self._wrapper: CodeType | None = None
        self.rules = unmonitored.instrumented(self._wrap)

    @property
    def work(self) -> int:
        """The calls of rules so far: a measure of time that is the same on every machine."""
        return sum(self.calls.values())

    def _wrap(self, rule: rw.Rule, function: Callable[..., Any]) -> Callable[..., Any]:
        calls, id = self.calls, rule.id

        def monitored(*arguments: Any) -> Any:
            calls[id] += 1
            result = function(*arguments)
            if self._observer is not None:
                if rule.hook == "list_orders" and isinstance(result, Iterator):  # It can be read only once.
                    result = list(result)
                self._observer(rule, arguments, result)
            return result

        self._wrapper = monitored.__code__
        return monitored

    def _observe(self, action: Callable[[], object], observer: Observer) -> None:
        self._observer = observer
        try:
            # The fault is known already, and this only looks for its rule.
            with contextlib.suppress(Exception):
                action()
        finally:
            self._observer = None

    def first(
        self, action: Callable[[], object], test: Callable[[rw.Rule, tuple[Any, ...], Any], object]
    ) -> str | None:
        """The first rule of the action after which ``test(rule, arguments, result)`` holds."""
        found: list[str] = []

        def observer(rule: rw.Rule, arguments: tuple[Any, ...], result: Any) -> None:
            if not found and test(rule, arguments, result):
                found.append(rule.id)

        self._observe(action, observer)
        return found[0] if found else None

    def groups(self, action: Callable[[], object]) -> set[str]:
        """The groups of the rules that the action runs."""
        found: set[str] = set()
        self._observe(action, lambda rule, *_: found.add(rule.group))
        return found

    def _trace(self, action: Callable[[], object]) -> list[tuple[str, str]]:
        trace = []

        def observer(rule: rw.Rule, arguments: tuple[Any, ...], result: Any) -> None:
            seen = [_contents(item) if isinstance(item, rw.Turn) else item for item in (*arguments, result)]
            trace.append((rule.id, re.sub(r" at 0x\w+", "", repr(seen))))

        self._observe(action, observer)
        return trace

    def first_to_differ(
        self, one: Callable[[], object], other: Callable[[], object], tries: int = 1
    ) -> str | None:
        """The first rule that leaves something different behind in two actions that should be alike."""
        for _ in range(tries):
            for mine, theirs in zip_longest(self._trace(one), self._trace(other)):
                if mine != theirs:
                    return mine[0] if mine and theirs and mine[0] == theirs[0] else None
        return None

    @contextlib.contextmanager
    def outside_reads(self) -> Iterator[list[OutsideRead]]:
        """Collects the rules' readings of the clock and of Python's ``random``.

        Playing twice would not show them all: the hour is the same both times.
        """
        found: list[OutsideRead] = []

        def profile(frame: FrameType, event: str, function: Any) -> None:
            if event == "c_call" and function.__name__ in _NAMES and (what := _outside(function)):
                found.extend(OutsideRead(rule, what) for rule in self._running(frame))

        if sys.getprofile() is not None:  # A profiler's hook cannot always be put back.
            yield found
            return
        sys.setprofile(profile)
        try:
            yield found
        finally:
            sys.setprofile(None)

    def _running(self, frame: FrameType | None) -> Iterator[str]:
        while (
            frame is not None and str(frame.f_globals.get("__name__")).split(".")[0] not in _IGNORED_MODULES
        ):
            if frame.f_code is self._wrapper:
                yield frame.f_locals["id"]
                return
            frame = frame.f_back


def _outside(function: Any) -> str | None:
    owner = getattr(function, "__self__", None)
    if owner is _SHARED_RANDOM:
        return "Python's `random`"
    name = f"{getattr(owner, '__name__', '')}.{function.__name__}"
    return f"{_OUTSIDE[name]} ({name})" if name in _OUTSIDE else None


def _contents(turn: rw.Turn) -> list[object]:
    """What a step has written so far."""
    changed = [unit for unit in turn.units.values() if unit != turn.before.units.get(unit.id)]
    fields = [turn[field] for field in turn.declared(rw.GameField).values()]
    return [turn.number, turn.phase, list(turn.units), sorted(changed, key=lambda unit: unit.id), fields]
