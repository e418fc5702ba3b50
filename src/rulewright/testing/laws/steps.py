"""The laws about one step, each checked by playing the step again in another way."""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from typing import Any

import attrs

import rulewright as rw
from rulewright import hooks

from .._fault import Fault, difference
from .._monitor import RuleMonitor
from .._rule_sets import implements
from .determinism import RETRIES, check_repeatable, check_same
from .leaks.hidden_values import flattened
from .positions import OTHER_SEED, json_problem, reveals, viewed, without_hashes

_MOST_BRANCHES = 40
_PLAYOUT_STEPS = 2

Play = Callable[[], rw.Result]


def is_for_host(rules: rw.RuleSet, state: rw.State, orders: Sequence[str]) -> bool:
    try:
        return len(orders) == 1 and rules.parse(state, orders[0]).host_only
    except rw.UnreadableOrder:
        return False


def without_dropped(result: rw.Result) -> rw.Result:
    """Without the events about dropped and supplied orders, which depend on more than the play."""
    about_orders = ("order_dropped", "order_supplied")
    return rw.Result(result.state, tuple(event for event in result.events if event.type not in about_orders))


@attrs.define
class Step:
    """A step, or a host's order, that is about to be played from a state."""

    monitor: RuleMonitor
    state: rw.State
    orders: Sequence[str]
    for_host: bool = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        self.for_host = is_for_host(self.rules, self.state, self.orders)

    @property
    def rules(self) -> rw.RuleSet:
        return self.monitor.rules

    def play(self, state: rw.State | None = None, **options: Any) -> rw.Result:
        """From a copy by default, which has none of what queries have cached on the state."""
        state = state or copy.copy(self.state)
        if not self.for_host:
            return self.rules.step(state, self.orders, lenient=True, **options)
        try:
            return self.rules.apply(state, self.orders[0], **options)
        except rw.IllegalOrder as error:
            if rw.culprit(error) is not None:
                raise
            return rw.Result(state, ())

    def accepted(self) -> list[str]:
        refused = {refusal.index for refusal in self.rules.check(self.state, self.orders)}
        return [order for index, order in enumerate(self.orders) if index not in refused]

    def show(self, result: rw.Result) -> dict[str, Any]:
        events = [{"type": event.type, **rw.plain(event.fields)} for event in result.events]
        return {**self.rules.dump(result.state), "events": events}

    def check(self, twin: rw.State, repeats: int, exhaustive: bool) -> rw.Result:
        """The step's result, checked against every other way to it. The twin is the state reloaded."""
        result = self.play()
        self._check_events(result)
        check_repeatable(self.monitor, self.play, result, repeats, self.show)
        bare = rw.Result(result.state, ())
        self._agree("events", "With events=False", bare, lambda: self.play(events=False))
        if result.events and (exhaustive or self.state.steps % 3 == 0):
            self._agree("events", "With trace=True", bare, lambda: rw.Result(self.play(trace=True).state, ()))
        self._agree("reload", "After a reload", result, lambda: self.play(copy.copy(twin)))
        if not self.for_host:
            accepted = self.accepted()
            result_of_accepted = self._check_refusals(result, accepted)
            self._check_sequence(accepted)
            self._check_odds(result_of_accepted, accepted)
            self._check_advice(accepted)
        self._agree("immutability", "After queries", result, lambda: self.play(self.state))
        return result

    def _fault(self, law: str, detail: str, rule: str | None = None) -> Fault:
        """A step that varies by itself would seem to break every law, so that is ruled out first."""
        first = self.play()
        for _ in range(RETRIES):
            check_same(self.monitor, self.play, first, self.play(), self.show)
        return Fault(law, detail, rule)

    def _agree(self, law: str, how: str, expected: rw.Result, other: Play) -> None:
        if (found := other()) != expected:
            detail = f"{how}, the step goes another way: {difference(self.show(expected), self.show(found))}."
            raise self._fault(law, detail, self.monitor.first_to_differ(self.play, other))

    def _check_events(self, result: rw.Result) -> None:
        sent = []
        for event in result.events:
            try:
                data = event.to_json()
            except Exception as error:
                detail = f"The event {event.type} cannot be written: {type(error).__name__}: {error}"
                raise Fault("events", detail, event.rule) from error
            if problem := json_problem(data):
                raise Fault("events", f"The event {event.type} {problem}.", event.rule)
            if event.audience != () and reveals(repr(data), self.state.seed):
                raise Fault("secrecy", f"The event {event.type} holds the seed: {event}", event.rule)
            if event.seen_by(None):
                sent.append(data)
        view = viewed(self.monitor, result.state, None)
        self.rules.query(None, hooks.draw, rw.Picture(view, sent))

    def _check_refusals(self, result: rw.Result, accepted: list[str]) -> rw.Result:
        """It gives the result of the accepted orders alone."""
        rules, state = self.rules, self.state
        refusals = rules.check(state, self.orders)
        try:
            rules.step(copy.copy(state), self.orders, events=False)
            raised: Sequence[rw.Refusal] = ()
        except rw.IllegalOrder as error:
            # `check` judges only the orders that it is given.
            raised = [refusal for refusal in error.refusals if refusal.code != "missing_order"]
        for by, own, other in (("`check`", refusals, raised), ("`step`", raised, refusals)):
            for refusal in (refusal for refusal in own if refusal not in other):
                detail = f"Only {by} refuses {refusal.order!r}: {refusal.message}"
                raise self._fault("refusal", detail, refusal.rule)
        for refusal in refusals:
            if problem := json_problem(attrs.asdict(refusal, recurse=False), convert=True):
                raise Fault("refusal", f"The refusal {refusal.code} {problem}.", refusal.rule)
            if reveals(repr(refusal), state.seed):
                raise Fault("secrecy", f"A refusal holds the seed: {refusal}", refusal.rule)
        if not refusals:
            return result
        alone = Step(self.monitor, state, accepted)
        if self._has_trigger_on("order_dropped"):
            return alone.play()
        bare = rw.Result(result.state, ())
        self._agree("refusal", "Without its refused orders", bare, lambda: alone.play(events=False))
        return result

    def _has_trigger_on(self, event: str) -> bool:
        """Whether the step runs a trigger on an event of this type."""

        def triggered(rule: rw.Rule, arguments: tuple[Any, ...], result: Any) -> bool:
            return any(isinstance(given, rw.Event) and given.type == event for given in arguments)

        return implements(self.rules, hooks.on_event) and self.monitor.first(self.play, triggered) is not None

    def _check_advice(self, accepted: list[str]) -> None:
        rules, state = self.rules, self.state
        if implements(rules, hooks.advise) and (actors := rules.actors(state)):
            side = state.side_of(rw.SeededRng(state.steps).choice(actors))
            for note in rules.advice(state, accepted, side):
                if problem := json_problem(note.fields, convert=True):
                    raise Fault("refusal", f"The advice {note.code} {problem}.", note.rule)

    def _check_sequence(self, accepted: list[str]) -> None:
        by_actor: dict[str, list[str]] = {}
        for text in accepted if len(accepted) > 1 else ():
            by_actor.setdefault(self.rules.parse(self.state, text).actor, []).append(text)
        if len(by_actor) > 1:
            given = Step(self.monitor, self.state, accepted)
            turned = Step(
                self.monitor, self.state, [text for own in reversed(by_actor.values()) for text in own]
            )
            if (one := without_dropped(given.play())) != (other := without_dropped(turned.play())):
                found = difference(self.show(one), self.show(other))
                raise self._fault(
                    "sequence", f"With the actors reversed, the step goes another way: {found}."
                )

    def _check_odds(self, result: rw.Result, accepted: list[str]) -> None:
        """Asked under another seed, since odds must say nothing about the real dice."""
        rules = self.rules
        # An order that something unseen has stopped is accepted, and the odds replace it by themselves.
        ordered = {rules.parse(self.state, text).actor for text in accepted}
        notes = [event for event in result.events if event.type == "order_supplied"]
        supplied = [note["order"] for note in notes if note["actor"] not in ordered]
        try:
            branches = rules.odds(
                rules.reseed(self.state, OTHER_SEED), [*accepted, *supplied], _MOST_BRANCHES
            )
        except rw.TooManyOutcomes:
            return
        if (total := sum(branch.probability for branch in branches)) != 1:
            raise self._fault("odds", f"The odds of the step sum to {total}.")
        reached = rules.reseed(result.state, OTHER_SEED)
        if alike := [branch for branch in branches if branch.state == reached]:
            self._check_story(result, alike)
        else:
            happened, *ways = (rules.dump(state) for state in (reached, *(way.state for way in branches)))
            if without_hashes(happened) not in map(without_hashes, ways):
                detail = (
                    f"What happens is not among the odds. In play and then in their likeliest branch, "
                    f"{difference(happened, ways[0])}. Take chance from `turn.rng` alone."
                )
                raise self._fault("odds", detail)

    def _check_story(self, result: rw.Result, branches: Sequence[rw.Branch[None]]) -> None:
        """One of the branches that reach the step's state must also have its events."""
        happened, *told = (
            without_dropped(rw.Result(it.state, it.events)).events for it in (result, *branches)
        )
        if not any(len(way) == len(happened) and all(map(_retells, way, happened)) for way in told):
            found = difference([*map(str, happened)], [*map(str, told[0])])
            raise self._fault("odds", f"No branch of the odds has the events that happen: {found}.")


def _retells(merged: rw.Event, real: rw.Event) -> bool:
    """Whether an event of the odds is the real one, perhaps without details such as a die."""
    details = dict(flattened(rw.plain(real.fields)))
    shown = dict(flattened(rw.plain(merged.fields)))
    same_details = without_hashes([*shown.values()]) == without_hashes([details.get(path) for path in shown])
    return merged.type == real.type and same_details


def check_playout(monitor: RuleMonitor, state: rw.State) -> None:
    rules, seed = monitor.rules, state.steps

    def stepped() -> rw.State:
        now, rng = copy.copy(state), rw.SeededRng(seed)
        for _ in range(_PLAYOUT_STEPS):
            if now.outcome is None:
                orders = [rng.choice(rules.legal_orders(now, actor)) for actor in rules.actors(now)]
                now = rules.step(now, orders, events=False).state
        return now

    def played_out() -> rw.State:
        return rules.playout(copy.copy(state), seed, _PLAYOUT_STEPS)

    try:
        expected = stepped()
    except Exception:  # These are not the game's own orders, so a reproduction would not show them.
        return
    if (found := played_out()) != expected:
        if any(stepped() != expected or played_out() != found for _ in range(RETRIES)):
            return  # It varies by itself, which the law of determinism shows in the steps of the game.
        detail = (
            f"Through `step` and then in `playout(state, {seed}, {_PLAYOUT_STEPS})`, "
            f"{difference(rules.dump(expected), rules.dump(found))}. "
            "A playout skips the checks of listed orders, so a check must leave nothing behind."
        )
        raise Fault("playout", detail)
