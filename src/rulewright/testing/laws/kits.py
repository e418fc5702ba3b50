"""The laws of a kit, checked on made-up objects and calls."""

from __future__ import annotations

import contextlib
import copy
import json
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Any

import rulewright as rw
from rulewright import hooks
from rulewright.kit import Kit, Resolution, tick

from .._fault import Fault, describe_error, difference
from .._monitor import RuleMonitor
from .._report import Report
from ..generation.kit_calls import MEMORY, Call, CallMaker, Thing, kit_on_dicts, make_objects
from ..generation.scenarios import DiceSketch
from .bounds import out_of_bounds, writer_of

FIGHTS = 100
_CALLS = 8  # In each fight.
_MOST_EVENTS_FOR_ODDS = 2  # The ways multiply with each, so odds are checked for a third of the short calls.
_CALLED_BY_KITS = {hook.name for hook in (hooks.setup, hooks.on_event, hooks.new_turn, hooks.clean_up)}


class KitCheck:
    """Runs fights: a few made-up objects, and some calls on them. The host's kit is left as it is."""

    def __init__(
        self, kit: Kit, verbs: Iterable[Callable[..., Any]], invariants: Sequence[Callable[[Any], object]]
    ) -> None:
        self._monitor = RuleMonitor(kit.rules)
        self._kit = kit_on_dicts(kit, self._monitor.rules)
        self._invariants = invariants
        declared = (verb.function for verb in kit.rules.declared(rw.Verb).values())
        self._makers = [CallMaker(kit.rules, verb) for verb in dict.fromkeys((*declared, *verbs, tick))]
        self._ran: Counter[Callable[..., Any]] = Counter()
        self._declined: dict[Callable[..., Any], str] = {}
        self._events: Counter[str] = Counter()

    def run(self, fights: int, seed: int | str) -> Report:
        usable = [maker for maker in self._makers if maker.obstacle is None]
        for number in range(fights):
            choices = DiceSketch(self._kit.rules, rw.SeededRng(f"{seed}-{number}"), {})
            kit = self._kit.fork(f"{seed}-{number}")
            things = make_objects(kit, choices)
            for _ in range(_CALLS):
                if call := choices.choice(usable).make(len(things), choices):
                    try:
                        kit, things = self._check(kit, things, call)
                    except Fault as fault:
                        fault.notes.append(
                            f"In the call {_written(call, self._simplest(kit, things, call, fault))}"
                        )
                        fault.reproduction = (
                            f"check_rules(kit, seed={seed!r})  # With the same verbs and invariants."
                        )
                        raise
        return self._report(fights)

    def _check(self, kit: Kit, things: list[Thing], call: Call) -> tuple[Kit, list[Thing]]:
        """Check one call, and give the kit and the objects after it. Those that are given stay unchanged."""
        try:
            with self._monitor.outside_reads() as reads:
                after, changed, resolution = _play(kit, things, call)
        except Exception as error:
            if not _is_declined(error):
                raise self._crash(kit, things, call, error) from error
            self._declined[call.verb] = str(error)
            return kit, things
        for read in reads:
            raise Fault("determinism", f"It reads {read.what}.", read.rule)
        try:
            self._check_repeats(kit, things, call, _record(after, changed, resolution))
            if len(resolution.events) <= _MOST_EVENTS_FOR_ODDS and call.answer % 3 == 0:
                _check_odds(kit, things, call, _outcome(resolution))
        except Fault:
            raise
        except Exception as error:
            raise Fault("crash", describe_error(error), rw.culprit(error)) from error
        for invariant in self._invariants:
            _check_invariant(invariant, resolution)
        self._ran[call.verb] += 1
        self._events.update(event.type for event in resolution.events)
        return after, [thing for thing in changed if not any(thing is it for it in resolution.removed)]

    def _crash(self, kit: Kit, things: list[Thing], call: Call, error: Exception) -> Fault:
        """A kit refuses to write a value that is out of bounds. Its odds show whether that was the cause."""
        fields = kit.rules.declared(rw.UnitField)

        def broken(resolution: Resolution[Any]) -> tuple[tuple[str, str, str], ...]:
            values = (
                (id, name, resolution.after(it, name))
                for id, it in resolution.objects.items()
                for name in fields
            )
            return tuple(
                (id, name, how) for id, name, value in values if (how := out_of_bounds(fields[name], value))
            )

        objects, keywords = _arguments(things, call)
        with contextlib.suppress(Exception):  # The error is known already.
            for way in kit.odds(call.verb, *objects, of=broken, **keywords):
                for id, name, how in way:
                    rule = writer_of(
                        self._monitor,
                        lambda: kit.odds(call.verb, *objects, of=bool, **keywords),
                        fields[name],
                        id,
                    )
                    return Fault("bounds", f"{name} of {id} is {how}.", rule)
        return Fault("crash", describe_error(error), rw.culprit(error))

    def _check_repeats(self, kit: Kit, things: list[Thing], call: Call, first: Any) -> None:
        def again() -> Any:
            return _record(*_play(kit, things, call))

        if (second := again()) != first:
            rule = self._monitor.first_to_differ(again, again, tries=5)
            raise Fault("determinism", f"When the call is made twice, {difference(first, second)}.", rule)
        loaded = kit.fork(0)
        dump, saved = json.loads(json.dumps([kit.dump(), rw.plain(things)]))
        loaded.load(dump)
        if (third := _record(*_play(loaded, saved, call))) != first:
            raise Fault("reload", f"With and without saving first, {difference(first, third)}.")

    def _simplest(self, kit: Kit, things: list[Thing], call: Call, fault: Fault) -> list[Thing]:
        """The objects with as many values at their defaults as still show the fault."""
        fields = kit.rules.declared(rw.UnitField)
        for place, name in [(place, name) for place in range(len(things)) for name in fields]:
            simpler = copy.deepcopy(things)
            if name in simpler[place]:
                simpler[place][name] = kit.rules.to_data(fields[name].default, fields[name].type)
            else:
                simpler[place].get(MEMORY, {}).pop(name, None)
            try:
                if simpler != things:
                    self._check(kit, simpler, call)
            except Fault as other:
                things = simpler if other.like(fault) and other.detail == fault.detail else things
        return things

    def _report(self, fights: int) -> Report:
        rules, calls = self._kit.rules, self._monitor.calls
        builtin = {name for name, hook in rules.declared(rw.Hook).items() if rules.owner(hook) == "core"}
        ids = [
            rule.id
            for rule in rules.running_order
            if rule.plugin != rules.name and rule.hook not in builtin - _CALLED_BY_KITS
        ]
        idle = [maker for maker in self._makers if not self._ran[maker.verb]]
        reasons = {it.name: it.obstacle or self._declined.get(it.verb, "no call fitted it.") for it in idle}
        notes = [f"The verb {name} never ran: {reason}" for name, reason in reasons.items()]
        never_ran = tuple(id for id in ids if not calls[id])
        counts = {id: calls[id] for id in ids}
        return Report(
            rules.name, fights, self._ran.total(), 0, counts, dict(self._events), never_ran, tuple(notes)
        )


def _arguments(things: list[Thing], call: Call) -> tuple[list[Thing], dict[str, Any]]:
    def answer(question: rw.OpenQuestion) -> str:
        return question.options[call.answer % len(question.options)]

    return [things[place] for place in call.places], {"others": things, "answer": answer, **call.values}


def _play(kit: Kit, things: list[Thing], call: Call) -> tuple[Kit, list[Thing], Resolution[Any]]:
    """Make the call on copies."""
    kit, things = copy.copy(kit), copy.deepcopy(things)
    objects, keywords = _arguments(things, call)
    return kit, things, kit.run(call.verb, *objects, **keywords)


def _is_declined(error: Exception) -> bool:
    """Whether set-up has refused a made-up object, or the verb itself has refused its arguments."""
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    by_the_sdk = str(frame.f_globals.get("__name__")).partition(".")[0] == rw.__name__
    refused = isinstance(error, rw.InvalidData) or (isinstance(error, rw.RuleError) and not by_the_sdk)
    return refused and rw.culprit(error) is None


def _record(kit: Kit, things: list[Thing], resolution: Resolution[Any]) -> Any:
    events = [event.to_json() for event in resolution.events]
    return {"objects": rw.plain(things), "events": events, "kit": kit.dump()}


def _outcome(resolution: Resolution[Any]) -> str:
    return json.dumps([event.to_json() for event in resolution.events])


def _check_odds(kit: Kit, things: list[Thing], call: Call, outcome: str) -> None:
    objects, keywords = _arguments(things, call)
    try:
        odds = kit.odds(call.verb, *objects, of=_outcome, **keywords)
    except rw.TooManyOutcomes:
        return
    if sum(odds.values(), Fraction(0)) != 1 or not odds[outcome]:
        raise Fault("odds", f"The odds sum to {sum(odds.values())}, and give what happened {odds[outcome]}.")


def _check_invariant(invariant: Callable[[Any], object], resolution: Resolution[Any]) -> None:
    name = getattr(invariant, "__name__", repr(invariant))
    try:
        holds = invariant(resolution)
    except Exception as error:
        raise Fault("invariant", describe_error(error), invariant=name) from error
    if holds is not None and not holds:
        raise Fault("invariant", f"It returned {holds!r}.", invariant=name)


def _written(call: Call, things: list[Thing]) -> str:
    others = [thing for place, thing in enumerate(things) if place not in call.places]
    arguments = [
        getattr(call.verb, "__name__", repr(call.verb)),
        *(repr(things[place]) for place in call.places),
        *([f"others={others!r}"] if others else []),
        *(f"{name}={value!r}" for name, value in call.values.items()),
    ]
    return "kit.run(\n" + "".join(f"    {argument},\n" for argument in arguments) + ")"
