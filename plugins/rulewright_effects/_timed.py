"""Effects that a unit is under, for some rounds or until it is cured."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import rulewright as rw
from rulewright import hooks

# One entry for each stack: the rounds that it has left, or None if it lasts until it is cured.
_Timers = tuple[int | None, ...]


class Effect(rw.Declaration):
    """Something that a unit can be under, such as a burn. What it does is up to the rules that read it.

    :param stacks: Whether a unit can be under it several times over, each with its own rounds.
    """

    def __init__(self, name: str, doc: str = "", stacks: bool = False) -> None:
        super().__init__(name, doc)
        self.stacks = stacks


EFFECTS = rw.UnitField[Mapping[str, _Timers]](
    "effects",
    {},
    "By effect, the rounds that each of its stacks has left, or null for one that lasts until it is cured.",
    examples=(rw.FrozenMap(),),  # Made-up names would be refused.
)


def _afflicted(event: Mapping[str, Any]) -> str:
    rounds = event["rounds"]
    lasting = "" if rounds is None else f" for {rounds} round{'s' * (rounds != 1)}"
    total = f", and has {event['stacks']} stacks" if event["stacks"] > 1 else ""
    return f"{event['unit'] or 'Someone'} gains {event['effect']}{lasting}{total}."


def _ended(event: Mapping[str, Any]) -> str:
    unit, effect = event["unit"] or "Someone", event["effect"]
    if event["stacks"]:
        return f"{unit}'s {effect} wears down to {event['stacks']} stack{'s' * (event['stacks'] != 1)}."
    return f"{unit} is rid of {effect}." if event["cured"] else f"{unit}'s {effect} wears off."


AFFLICTED = rw.EventType(
    "afflicted",
    _afflicted,
    "A unit has gained an effect for `rounds`, or with null until it is cured. It now has `stacks` of it.",
    fields=("unit", "effect", "rounds", "stacks"),
    units=("unit",),
)
EFFECT_ENDED = rw.EventType(
    "effect_ended",
    _ended,
    "An effect was `cured`, or some of it has run out. The unit has `stacks` of it left.",
    fields=("unit", "effect", "cured", "stacks"),
    units=("unit",),
)


def stacks(unit: rw.Piece, effect: Effect) -> int:
    """How many times over the unit is under the effect: 0 if it is not."""
    return len(unit[EFFECTS].get(effect.name, ()))


def afflict(turn: rw.Turn, unit: rw.Piece, effect: Effect, rounds: int | None = None) -> None:
    """Put the unit under the effect until it is cured, or until the end of so many ``new_turn`` calls.

    An effect that stacks gains a stack. Any other keeps the longer of its two times.
    """
    if EFFECTS.name not in turn.declared(rw.UnitField):
        raise rw.RuleError('Effects need their plugin. Name "effects" in `uses=`, or add it to the assembly.')
    if not isinstance(effect, Effect) or effect.name not in turn.declared(Effect):
        raise rw.RuleError(f"No assembled rule owns the effect {effect!r}. Name an Effect in its `owns=`.")
    if rounds is not None and (isinstance(rounds, bool) or rounds % 1 or rounds < 1):
        raise rw.RuleError(f"An effect lasts a whole number of rounds from 1, or None, not {rounds!r}.")
    rounds = None if rounds is None else int(rounds)
    timers = unit[EFFECTS].get(effect.name, ())
    if timers and not effect.stacks:
        rounds = None if rounds is None or timers[0] is None else max(rounds, timers[0])
        timers = ()
    _set_timers(unit, effect.name, (*timers, rounds))
    turn.emit(AFFLICTED, unit=unit.id, effect=effect.name, rounds=rounds, stacks=len(timers) + 1)


def cure(turn: rw.Turn, unit: rw.Piece, effect: Effect) -> None:
    """End every stack of the effect on the unit. Nothing happens if it has none."""
    if stacks(unit, effect):
        _set_timers(unit, effect.name, ())
        turn.emit(EFFECT_ENDED, unit=unit.id, effect=effect.name, cured=True, stacks=0)


def _set_timers(unit: rw.Piece, name: str, timers: _Timers) -> None:
    unit[EFFECTS] = {key: left for key, left in {**unit[EFFECTS], name: timers}.items() if left}


def _affected(turn: rw.Turn) -> list[tuple[rw.Piece, str, _Timers]]:
    units = [turn.units[id] for id, unit in list(turn.units.items()) if unit[EFFECTS]]
    return [(unit, name, timers) for unit in units for name, timers in unit[EFFECTS].items()]


@rw.rule(hooks.new_turn, id="effects.duration", phase="first", owns=[EFFECTS, AFFLICTED, EFFECT_ENDED])
def count_down(turn: rw.Turn) -> None:
    """Each new turn takes a round off every effect, before its other rules can give a new one."""
    for unit, name, timers in _affected(turn):
        _set_timers(unit, name, tuple(left and left - 1 for left in timers))


@rw.rule(hooks.new_turn, id="effects.duration.expire", phase="last")
def expire(turn: rw.Turn) -> None:
    """An effect with no rounds left ends, after the new turn's other rules."""
    for unit, name, timers in _affected(turn):
        if 0 in timers:
            _set_timers(unit, name, kept := tuple(left for left in timers if left != 0))
            turn.emit(EFFECT_ENDED, unit=unit.id, effect=name, cured=False, stacks=len(kept))


def _mistakes(turn: rw.Turn) -> Iterator[str]:
    known = turn.declared(Effect, removed=True)
    for id, unit in turn.units.items():
        for name, timers in unit[EFFECTS].items():
            if name not in known:
                yield f"{id} is under {name[:60]!r}, which is no effect. {rw.Names(known).hint(name)}"
            elif not timers or any(left is not None and left < 1 for left in timers):
                yield f"{id}'s {name} must list the rounds that are left, from 1, such as [2]."
            elif len(timers) > 1 and not known[name].stacks:
                yield f"{id}'s {name} does not stack, so it must list one number."


@rw.rule(hooks.setup, id="effects.duration.setup")
def check_scenario(turn: rw.Turn, scenario: rw.Scenario) -> None:
    """A scenario may start a unit under declared effects, as in `effects = { burn = [2] }`."""
    for mistake in _mistakes(turn):
        scenario.report("effects", mistake)


@rw.rule(hooks.check_state, id="effects.duration.check")
def check_state(turn: rw.Turn) -> Iterator[str]:
    """A loaded state's effects are declared, and have time left."""
    return _mistakes(turn)


_COLOURS = ("#ffb86b", "#b5e655", "#9fd8ff", "#e3b5ff", "#ffe36b", "#ffb0c4", "#8fe8d0")


@rw.rule(hooks.draw, id="effects.badges")
def badges(turn: rw.Turn, picture: rw.Picture) -> None:
    """A picture pins each effect's initial to its unit, with the number of stacks if there are several."""
    declared = list(turn.declared(Effect, removed=True))
    for id, unit in picture.view["units"].items():
        for name, timers in unit.get(EFFECTS.name, {}).items():
            text = name[:1].upper() + (str(len(timers)) if len(timers) > 1 else "")
            place = declared.index(name) if name in declared else 0
            picture.badge(id, text, name, colour=_COLOURS[place % len(_COLOURS)])
