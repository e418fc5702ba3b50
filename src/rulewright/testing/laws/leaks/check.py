"""The law that two states which differ only in what a side cannot see look the same to that side.

Such twins come from the game's own guesses, from other deals, and from playing a step with one die or one of
a rival's choices changed. What the side is sent is then compared: its views, events and questions, who is
asked, its listings, refusals and odds, and the state that its bot is given.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import rulewright as rw
from rulewright import hooks

from ..._fault import Fault
from ..._monitor import RuleMonitor
from ..._rule_sets import guess_refusal, has_fog, implements
from ...generation.scenarios import RecordedDice
from ..determinism import check_repeatable
from ..steps import Step
from .events import check_events
from .hidden_values import (
    Path,
    SideState,
    differing,
    field_at,
    is_declared_hidden,
    place_name,
    places,
    revealed_by_guesses,
)
from .indistinguishable_states import Deals, ObservedStep, follow, other_draws, rotated
from .odds import check_odds
from .orders import check_orders, check_targets
from .questions import check_questions

_DEALS = 16
_MOST_TWINS, _FOLLOWED = 12, 2  # Of the first state, for each side.
_PROBES = 6


def _dice(state: rw.State, purpose: str) -> rw.Rng:
    """They differ from game to game, and are the same when a game is reproduced."""
    return rw.SeededRng(f"{state.seed} {state.steps} {purpose}")


def _hidden_fields(rules: rw.RuleSet, state: rw.State) -> list[object]:
    of_game = [state[it] for it in rules.declared(rw.GameField).values() if it.seen_by != "everyone"]
    of_units = [it for it in rules.declared(rw.UnitField).values() if it.seen_by != "everyone"]
    return [*of_game, *(unit[field] for field in of_units for unit in state.units.values())]


def can_hide(rules: rw.RuleSet) -> bool:
    fields = [*rules.declared(rw.GameField).values(), *rules.declared(rw.UnitField).values()]
    return (
        has_fog(rules)
        or implements(rules, hooks.view)
        or bool(rules.declared(rw.Question))  # A die may be rolled before a question, and shown after it.
        or any(field.seen_by != "everyone" for field in fields)
    )


@contextlib.contextmanager
def _ignoring_crashes() -> Iterator[None]:
    """Twins are no part of the game that a failure would show, so a rule that trips over one is let off."""
    try:
        yield
    except Fault:
        raise
    except Exception:
        return


class LeakCheck:
    """Follows one game, beside twins of it."""

    def __init__(self, monitor: RuleMonitor, unguessed: set[str], exhaustive: bool) -> None:
        """:param unguessed: It is given the engine's reasons for refusing to guess."""
        self._monitor, self._rules = monitor, monitor.rules
        self._unguessed, self._exhaustive = unguessed, exhaustive
        self._guesses = implements(monitor.rules, hooks.guess_hidden)
        self._hides_only_fields = not (
            self._guesses or has_fog(monitor.rules) or implements(monitor.rules, hooks.view)
        )
        # The states that began another way, and have looked the same ever since.
        self._twins: list[SideState] = []
        self._texts: list[str] = []

    def begin(self, scenario: Any, state: rw.State) -> None:
        rules = self._rules
        for side in state.sides if state.outcome is None else ():
            self._check_position(SideState(rules, state, side))
        with _ignoring_crashes():
            others = [rules.start(scenario, f"deal {number}") for number in range(2)]
            if state.outcome or all(places(rules, other) == places(rules, state) for other in others):
                return
            others += [rules.start(scenario, f"deal {number}") for number in range(2, _DEALS)]
            deals = Deals(rules, [state, *others])
            for side in state.sides:
                real = SideState(rules, state, side)
                twins = [
                    twin for twin in islice(deals.twins(side), _MOST_TWINS) if self._check_twins(real, twin)
                ]
                self._twins += _dice(state, side).shuffled(twins)[: None if self._exhaustive else _FOLLOWED]

    def drop_twins(self) -> None:
        self._twins = []

    def step(self, step: Step, answers: Sequence[str], after: rw.State) -> None:
        """Check a whole step, with the answers to its questions, and the state that it has led to."""
        state = step.state
        self._texts = [*self._texts, *step.orders][-40:]
        step = step if step.for_host else Step(self._monitor, state, step.accepted())
        twins, self._twins = self._twins, []
        if after.outcome is not None or state.sides != after.sides or not state.sides:
            return
        for side in dict.fromkeys(twin.side for twin in twins):
            with _ignoring_crashes():
                own = [twin for twin in twins if twin.side == side]
                self._twins += self._advance(step, answers, SideState(self._rules, state, side), own)
        rules = self._rules
        if (
            self._hides_only_fields
            and not answers
            and _hidden_fields(rules, state) == _hidden_fields(rules, after)
        ):
            return
        rng = _dice(state, "sides")
        acting = [after.side_of(actor) for actor in self._rules.actors(after)] or after.sides
        for side in after.sides if self._exhaustive else [rng.choice(acting)]:
            self._check_position(SideState(self._rules, after, side))
        for side in state.sides if self._exhaustive else [rng.choice(state.sides)]:
            with _ignoring_crashes():
                self._check_step(
                    step, answers, SideState(self._rules, state, side), SideState(self._rules, after, side)
                )

    def _advance(
        self, step: Step, answers: Sequence[str], start: SideState, twins: list[SideState]
    ) -> Iterator[SideState]:
        real = follow(step, answers, start)
        for twin in twins:
            if step.for_host or not self._rules.check(twin.state, step.orders):
                other = follow(step, answers, twin)
                if self._compare_steps(real, other):
                    yield other.after

    def _check_position(self, seen: SideState) -> None:
        rules = self._rules
        if not seen.hidden:
            return
        if not self._guesses:
            self._check_hidden_units(seen)
        check_targets(self._monitor, seen)
        if not seen.is_guessed and (refusal := guess_refusal(rules, seen.state, seen.side)):
            self._unguessed.add(refusal)
        if seen.is_guessed and rules.actors(seen.state, seen.side):
            for number in range(3 if self._exhaustive else 1):
                with _ignoring_crashes():
                    guess = seen.guess(f"{seen.state.seed} {seen.state.steps} {number}")
                    if guess.view == seen.view:
                        check_orders(self._monitor, seen, guess, self._probes(seen.state))

    def _probes(self, state: rw.State) -> list[str]:
        """Orders from earlier in the game, of which many are refused by now."""
        return self._texts if self._exhaustive else _dice(state, "probes").shuffled(self._texts)[:_PROBES]

    def _check_hidden_units(self, seen: SideState) -> None:
        """A unit that a view rule keeps from a side needs a guess."""
        rules, state, side = self._rules, seen.state, seen.side
        for path in seen.hidden:
            if path[0] != "units" or path[2] not in ("at", "kind") or path[1] in seen.out_of_sight:
                continue
            owner = state.units[path[1]].side
            # What not even its own side is shown may only be tidied away, as the dead are.
            if path in SideState(rules, state, owner).hidden and path[1] not in rules.actors(state):
                continue
            what = place_name(path) if path[1] in seen.view["units"] else f"the unit {path[1]}"
            detail = (
                f"The view for {side} hides {what}, but no rule guesses it for that side's bots and "
                "odds. Hide units with a `sight` or `conceal` rule, or write `guess_hidden`."
            )
            raise Fault("leak", detail, self._hider(seen, path), variety="view")

    def _hider(self, seen: SideState, path: Path) -> str | None:
        def hides(rule: rw.Rule, arguments: tuple[Any, ...], result: Any) -> bool:
            if rule.hook != hooks.view.name or not isinstance(view := arguments[-1], rw.View):
                return False
            value = rw.plain(view.data)
            for key in path:
                value = value.get(key) if isinstance(value, dict) else None
            return bool(value != seen.hidden.get(path))

        return self._monitor.first(lambda: self._rules.view(seen.state, seen.side), hides)

    def _check_step(self, step: Step, answers: Sequence[str], start: SideState, end: SideState) -> None:
        """Play the step in other ways: from a guess, with another die, and with a rival's other choice."""
        rules, state, side = self._rules, start.state, start.side
        changed = differing(start.hidden, end.hidden)
        if not (changed or answers or (start.hidden and start.is_guessed)):
            return
        rng = _dice(state, side)
        real = follow(step, answers, start, RecordedDice(then=rng))
        seeds = [rng.below(1 << 32) for _ in range(2)]
        for guess in map(start.guess, seeds) if start.is_guessed else islice(rotated(start), 4):
            if guess.view == start.view and (step.for_host or not rules.check(guess.state, step.orders)):
                other = follow(step, answers, guess, RecordedDice(real.draws, rng))
                check_questions(real, other)
                if real.shows_the_same(other):
                    check_events(real, other, only_secrets_differ=True)
        if not (changed or answers):
            return
        for draws in other_draws(real.draws, rng):
            other = follow(step, answers, start, RecordedDice(draws, rng))
            self._compare_steps(real, other)
        if answers:
            self._compare_steps(
                real, follow(step, answers, start, RecordedDice(real.draws, rng), contrary=True)
            )
        rivals = [actor for actor in rules.actors(state) if state.side_of(actor) != side]
        for _ in range(2 if rivals and not step.for_host else 0):
            actor = rng.choice(rivals)
            kept = [text for text in step.orders if rules.parse(state, text).actor != actor]
            varied = Step(self._monitor, state, [*kept, str(rng.choice(rules.legal_orders(state, actor)))])
            self._compare_steps(real, follow(varied, answers, start, RecordedDice(real.draws, rng)))

    def _compare_steps(self, real: ObservedStep, other: ObservedStep) -> bool:
        """Whether the two are still twins."""
        check_questions(real, other)
        if not real.shows_the_same(other):
            return False
        if not real.tells_the_same(other):
            check_events(real, other, only_secrets_differ=False)
            return False
        return self._check_twins(real.after, other.after)

    def _check_twins(self, real: SideState, twin: SideState) -> bool:
        """Check two states of which the side has been shown and told the same. Give whether they differ."""
        rules, paths = self._rules, differing(real.hidden, twin.hidden)
        if not paths or real.unseen_kinds != twin.unseen_kinds:
            return False
        if self._guesses or any(self._is_a_rivals(real, path) for path in paths):
            check_orders(self._monitor, real, twin, self._probes(real.state))
        if real.is_guessed:
            given = revealed_by_guesses(real, twin)
        else:  # The engine refuses to pass a hidden field on, but not all that a `view` rule hides.
            given = [path for path in paths if not (is_declared_hidden(rules, path) or has_fog(rules))]
        if given:
            raise self._given_to_bots(real, twin, given[0])
        if real.is_guessed:
            self._check_odds(real, twin, paths[0])
        return True

    def _check_odds(self, real: SideState, twin: SideState, path: Path) -> None:
        if real.odds != twin.odds:
            # Odds that vary by themselves would look like a leak, so that is ruled out first.
            check_repeatable(
                self._monitor, lambda: SideState(self._rules, real.state, real.side).odds, real.odds, 2, str
            )
        check_odds(real, twin, self._guesser(path))

    def _is_a_rivals(self, seen: SideState, path: Path) -> bool:
        return any(path not in SideState(self._rules, seen.state, side).hidden for side in seen.state.sides)

    def _given_to_bots(self, real: SideState, twin: SideState, path: Path) -> Fault:
        side = real.side
        one, other = (seen.hidden.get(path) for seen in (real, twin))
        kept = "the order of " if isinstance(one, list) and _same_items(one, other) else ""
        detail = (
            f"{side} cannot see {kept}{place_name(path)}, which for all that it is shown and told may be "
            f"{one!r} or {other!r}. But `reseed(state, seed, {side!r})` gives away which, so that side's "
            "bots and odds know it. Replace all of it with a fair guess in a `guess_hidden` rule."
        )
        return Fault("leak", detail, self._guesser(path) or self._hider(real, path), variety="guess")

    def _guesser(self, path: Path) -> str | None:
        """The ``guess_hidden`` rule that is most likely meant to guess the value there."""
        rules, field = self._rules, field_at(self._rules, path)
        guessers = [rule for rule in rules.running_order if rule.hook == hooks.guess_hidden.name]
        owner = (field and rules.owner(field)) or ""
        nearest = [rule for rule in guessers if rule.plugin == owner.split(".")[0]] or guessers
        return nearest[-1].id if nearest else None


def _same_items(one: list[Any], other: object) -> bool:
    return isinstance(other, list) and sorted(one, key=repr) == sorted(other, key=repr)
