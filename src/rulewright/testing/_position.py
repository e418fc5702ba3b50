"""A position to write example tests on."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self, TypeAlias

import rulewright as rw

from ._strategies import ScenarioLike

Orders: TypeAlias = rw.Order | str | Iterable[rw.Order | str] | Mapping[str, Any]


class Position:
    """A scenario built unit by unit, and then played with scripted dice. Most methods can be chained.

    ``position["bear"]`` is the unit as its own side sees it. ``"bear" in position`` is whether it is in play.

    :param scenario: One to start from: anything that ``rules.start`` takes. None is an empty one.
    :param keys: Top-level keys of the scenario, such as ``map``.
    """

    def __init__(self, rules: rw.RuleSet, scenario: ScenarioLike = None, /, **keys: Any) -> None:
        self.rules = rules
        """The rule set."""
        self.events: tuple[rw.Event, ...] = ()
        """The last step's events."""
        base = scenario if isinstance(scenario, Mapping | None) else rules.scenario(scenario).data
        self._data: dict[str, Any] = {**(base or {}), **keys}
        self._state: rw.State | None = None
        self._played = False

    def place(self, kind: str, at: str = "", **values: Any) -> Self:
        """Add a unit, with any other keys of its entry, such as ``id``, ``side`` or ``hp``.

        Its id defaults to its kind, then to ``KIND-2`` and so on.
        """
        if self._played:
            raise rw.RulewrightError("Place every unit before the first step.")
        units = self._data.get("units", [])
        count = 1 + sum(unit.get("kind") == kind for unit in units)
        entry = {"id": kind if count == 1 else f"{kind}-{count}", "kind": kind, **({"at": at} if at else {})}
        self._data["units"] = [*units, entry | values]
        self._state = None
        return self

    @property
    def state(self) -> rw.State:
        """The present state."""
        if self._state is None:
            self._state = self.rules.start(self._data, seed=0)
        return self._state

    def __getitem__(self, id: str) -> dict[str, Any]:
        if id not in self:
            raise KeyError(f"There is no unit {id!r}. {rw.Names(self.state.units).hint(id)}")
        unit: dict[str, Any] = self.rules.view(self.state, self.state.side_of(id))["units"][id]
        return unit

    def __contains__(self, id: object) -> bool:
        return id in self.state.units

    def play(
        self, orders: Orders = (), dice: Iterable[int | bool] = (), *, answers: Iterable[str] | None = None
    ) -> Self:
        """Play a step that draws exactly these dice, written as for :class:`~rulewright.ScriptedRng`.

        :param answers: The answers to exactly the questions that it asks. Without them it stops at the first
            question, and the next ``play`` gives the answer, with the dice that follow it.
        """
        __tracebackhide__ = True
        return self._run(self.rules.step, orders, dice, answers)

    def apply(
        self, order: rw.Order | str, dice: Iterable[int | bool] = (), *, answers: Iterable[str] | None = None
    ) -> Self:
        """Carry out a host's order, likewise."""
        __tracebackhide__ = True
        return self._run(self.rules.apply, order, dice, answers)

    def _run(
        self,
        call: Callable[..., rw.Result],
        orders: Orders,
        dice: Iterable[int | bool],
        answers: Iterable[str] | None,
    ) -> Self:
        __tracebackhide__ = True
        rng, left = rw.ScriptedRng(dice), [answers] if isinstance(answers, str) else list(answers or ())

        def answer(question: rw.OpenQuestion) -> str:
            if not left:
                raise AssertionError(f"No scripted answer is left for {question.side}: {question}")
            return left.pop(0)

        result = call(self.state, orders, rng=rng, answer=None if answers is None else answer)
        if left:
            raise AssertionError(f"No rule asked for the scripted answers {left}.")
        if rng.remaining:
            raise AssertionError(f"No rule drew the scripted dice {list(rng.remaining)}.")
        self._state, self.events, self._played = result.state, result.events, True
        return self

    def wait_for(self, actor: str) -> Self:
        """Play default orders, with no dice, until the actor may act. :attr:`events` has all of theirs."""
        __tracebackhide__ = True
        events: tuple[rw.Event, ...] = ()
        for _ in range(1_000):
            if actor in self.rules.actors(self.state):
                self.events = events
                return self
            if self.state.outcome is not None:
                break
            events += self.play().events
        raise AssertionError(f"{actor} never gets to act. The game stands at {self.state!r}.")

    def legal(self, actor: str) -> list[str]:
        """The text of each of the actor's legal orders."""
        return [str(order) for order in self.rules.legal_orders(self.state, actor)]

    def refusal(self, order: rw.Order | str) -> rw.Refusal:
        """Why the order is refused. It fails the test if it is not."""
        __tracebackhide__ = True
        for refusal in self.rules.check(self.state, order):
            return refusal
        raise AssertionError(f"{str(order)!r} is not refused.")
