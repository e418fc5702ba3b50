"""Effects that a unit is under, for some rounds, for some of its own turns, or until it is cured."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import rulewright as rw
from rulewright import hooks

# One entry for each stack: the rounds that it has left, or None if it lasts until it is cured. A count of a
# unit's own turns is negative while one of those turns is under way.
_Timers = tuple[int | None, ...]
_STEPS = hooks.carry_out, hooks.resolve  # Rules of these hooks are what gives a unit turns of its own.


class Effect(rw.Declaration):
    """Something that a unit can be under, such as a burn. What it does is up to the rules that read it.

    :param stacks: Whether a unit can have several stacks of it, each with its own rounds.
    :param own_turns: Whether it lasts for a number of its unit's own turns, rather than of rounds. A unit's
        turn begins when it or its side is to act, and ends when neither is or ``turn.number`` rises. A turn
        that is under way when the unit gains the effect does not count.
    """

    def __init__(self, name: str, doc: str = "", stacks: bool = False, *, own_turns: bool = False) -> None:
        super().__init__(name, doc)
        self.stacks = stacks
        self.own_turns = own_turns


EFFECTS = rw.UnitField[Mapping[str, _Timers]](
    "effects",
    {},
    "By effect, the rounds that each of its stacks has left, or null for one that lasts until it is cured.",
    examples=(rw.FrozenMap(),),  # Made-up names would be refused.
)


def _afflicted(event: Mapping[str, Any]) -> str:
    rounds = event["rounds"]
    measure = "turn" if event.get("own_turns") else "round"
    lasting = "" if rounds is None else f" for {rounds} {measure}{'s' * (rounds != 1)}"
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
    "A unit has gained an effect for `rounds`, or with null until it is cured. It now has `stacks` of it. "
    "With `own_turns`, the rounds are the unit's own turns.",
    fields={"unit": str, "effect": str, "rounds": int | None, "stacks": int},
    optional={"own_turns": bool},
    units=("unit",),
)
EFFECT_ENDED = rw.EventType(
    "effect_ended",
    _ended,
    "An effect was `cured`, or some of it has run out. The unit has `stacks` of it left.",
    fields={"unit": str, "effect": str, "cured": bool, "stacks": int},
    units=("unit",),
)


def stacks(unit: rw.Piece, effect: Effect) -> int:
    """How many stacks of the effect the unit has, or 0 if it is not under it."""
    return len(unit[EFFECTS].get(effect.name, ()))


def afflict(turn: rw.Turn, unit: rw.Piece, effect: Effect, rounds: int | None = None) -> None:
    """Put the unit under the effect until it is cured, or until the end of so many ``new_turn`` calls.

    For an effect with ``own_turns``, ``rounds`` counts the unit's own turns instead.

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
    mid_turn = effect.own_turns and _is_mid_turn(turn, unit)
    if timers and not effect.stacks:
        old = timers[0]
        rounds = None if old is None or rounds is None else max(rounds, abs(old) - mid_turn)
        timers = ()
    _set_timers(unit, effect.name, (*timers, -1 - rounds if rounds and mid_turn else rounds))
    event: dict[str, Any] = {"own_turns": True} if effect.own_turns else {}
    turn.emit(AFFLICTED, unit=unit.id, effect=effect.name, rounds=rounds, stacks=len(timers) + 1, **event)


def cure(turn: rw.Turn, unit: rw.Piece, effect: Effect) -> None:
    """End every stack of the effect on the unit. Nothing happens if it has none."""
    if stacks(unit, effect):
        _set_timers(unit, effect.name, ())
        turn.emit(EFFECT_ENDED, unit=unit.id, effect=effect.name, cured=True, stacks=0)


def _set_timers(unit: rw.Piece, name: str, timers: _Timers) -> None:
    unit[EFFECTS] = {key: left for key, left in {**unit[EFFECTS], name: timers}.items() if left}


def _affected(turn: rw.Turn) -> list[tuple[rw.Piece, str, _Timers]]:
    return [
        (unit, name, timers) for unit in turn.units_where(EFFECTS) for name, timers in unit[EFFECTS].items()
    ]


def _by_own_turns(turn: rw.Turn) -> set[str]:
    """The effects that count their unit's turns. Where nobody takes turns, every effect counts rounds."""
    names = {name for name, effect in turn.declared(Effect, removed=True).items() if effect.own_turns}
    return names if names and turn.cached(_actors) else set()


def _actors(turn: rw.Turn) -> set[str]:
    return {actor for actors in turn.call(hooks.actors) for actor in actors}


def _acts(unit: rw.Piece, actors: set[str]) -> bool:
    return unit.id in actors or unit.side in actors


def _is_mid_turn(turn: rw.Turn, unit: rw.Piece) -> bool:
    """Whether the unit was to act as this step began, and time has not passed since."""
    before = turn.before
    return unit.id in before.units and turn.number == before.turn and _acts(unit, turn.cached(_actors))


def _after_own_turn(timers: _Timers) -> _Timers:
    return tuple(-left - 1 if left and left < 0 else left for left in timers)


@rw.rule(
    hooks.new_turn,
    id="effects.duration",
    phase="first",
    owns=[EFFECTS, AFFLICTED, EFFECT_ENDED, rw.Verb(afflict), rw.Verb(cure)],
)
def count_down(turn: rw.Turn) -> None:
    """Each new turn takes a round off every effect, before its other rules can give a new one."""
    by_own_turns = _by_own_turns(turn)
    for unit, name, timers in _affected(turn):
        if name in by_own_turns:
            _set_timers(unit, name, _after_own_turn(timers))
        else:
            _set_timers(unit, name, tuple(left and left - 1 for left in timers))


@rw.rule(hooks.new_turn, id="effects.duration.expire", phase="last")
def expire(turn: rw.Turn) -> None:
    """An effect with no rounds left ends, after the new turn's other rules."""
    for unit, name, timers in _affected(turn):
        if 0 in timers:
            _set_timers(unit, name, kept := tuple(left for left in timers if left != 0))
            turn.emit(EFFECT_ENDED, unit=unit.id, effect=name, cured=False, stacks=len(kept))


@rw.rule(hooks.resolve, id="effects.duration.begin_turn", phase="before", alongside=_STEPS)
def begin_own_turn(turn: rw.Turn, orders: Sequence[rw.Order]) -> None:
    """A unit's own turn is under way once a step is played in which it or its side is to act."""
    by_own_turns = _by_own_turns(turn)
    for unit, name, timers in _affected(turn) if by_own_turns else ():
        if name in by_own_turns and _is_mid_turn(turn, unit):
            _set_timers(unit, name, tuple(left and -abs(left) for left in timers))


@rw.rule(hooks.clean_up, id="effects.duration.end_turn", phase="last", alongside=_STEPS)
def end_own_turn(turn: rw.Turn) -> None:
    """When its unit's turn ends, an effect that counts those turns has one fewer left, and may end."""
    if not _by_own_turns(turn):
        return
    actors = _actors(turn)
    for unit, name, timers in _affected(turn):
        if not _acts(unit, actors):
            _set_timers(unit, name, _after_own_turn(timers))
    expire(turn)


def _is_spent(left: int | None, effect: Effect) -> bool:
    return left is not None and (abs(left) if effect.own_turns else left) < 1


def _mistakes(turn: rw.Turn) -> Iterator[str]:
    known = turn.declared(Effect, removed=True)
    for id, unit in turn.units.items():
        for name, timers in unit[EFFECTS].items():
            if name not in known:
                yield f"{id} is under {name[:60]!r}, which is no effect. {rw.Names(known).hint(name)}"
            elif not timers or any(_is_spent(left, known[name]) for left in timers):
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
