"""The one order, which fights the whole outing, and what the hero comes back with."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, ClassVar

import attrs

import rulewright as rw
from rulewright import hooks
from rulewright_damage import HP

from ._encounter import SWINGS, Encounter, between_encounters, fight
from ._entries import OUTING, Outing
from ._monsters import Meeting
from ._stats import HERO, MANA, MONSTERS

ENCOUNTERS = rw.Limit("encounters", 10_000, "Encounters in one outing.")
MINUTES = rw.Setting("expedition.minutes_per_encounter", 5, "Design minutes for each encounter.", minimum=1)


@attrs.frozen
class Finish(rw.Order):
    """End the outing and fight it: ``hero: finish``. The host gives it when its own timer ends."""

    type: ClassVar[str] = "finish"

    actor: str = HERO
    """Always ``hero``."""

    def __str__(self) -> str:
        return f"{self.actor}: finish"


@attrs.define
class Tally:
    """What the outing has come to. The view shows it as ``result``."""

    completed: bool = False
    """Whether the hero won every encounter."""
    kills: int = 0
    """The monsters killed."""
    kills_by_family: dict[str, int] = attrs.field(factory=dict)
    """The same by family, without zeros."""
    gold: int = 0
    """The gold earned."""
    xp: int = 0
    """The experience earned."""
    turns: int = 0
    """The turns fought, in all."""


@attrs.frozen
class _Result:
    completed: bool
    kills: int
    kills_by_family: Mapping[str, int]
    gold: int
    xp: int
    turns: int
    hp: int
    mana: int


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _takings(result: Mapping[str, Any]) -> str:
    return f"{_count(result['kills'], 'kill')}, {result['gold']} gold and {result['xp']} xp"


RESULT = rw.GameField[_Result | None]("result", None, "What the outing came to. Views gain it at the end.")
KILLED = rw.EventType("killed", "{monster} dies, for {gold} gold and {xp} xp.", fields=("name", "family"))
FELL = rw.EventType("fell", "The hero falls to {monster}.")
GAVE_UP = rw.EventType("gave_up", "After {turns} turns against {monster}, the hero gives up.")
RETURNED = rw.EventType(
    "returned",
    lambda result: f"The hero returns after {_count(result['turns'], 'turn')}, with {_takings(result)}.",
    "Its fields are those of the view's `result`.",
    fields=attrs.fields_dict(_Result),
)


@rw.hook(phases=("earn", "adjust"), default_phase="adjust")
def settle_outing(turn: rw.Turn, tally: Tally) -> None:
    """Change what the hero brings back, once the fighting is over. The kills are paid for already."""


def encounters_in(turn: rw.Turn, outing: Outing) -> int:
    count = max(1, outing.design_minutes // turn[MINUTES])
    if count > turn[ENCOUNTERS]:
        raise ENCOUNTERS.exceeded(turn[ENCOUNTERS], f"The outing has {count:,} encounters")
    return count


def outing_of(turn: rw.Turn) -> Outing:
    outing = turn[OUTING]
    if outing is None:
        raise rw.RulewrightError("This state is not of an expedition.")
    return outing


def _travel(turn: rw.Turn, outing: Outing) -> Tally:
    hero, tally, spare = turn.units[HERO], Tally(), turn[SWINGS]
    for number in range(1, encounters_in(turn, outing) + 1):
        if number > 1:
            turn.call(between_encounters, hero)
        encounter = Encounter(turn, Meeting(outing, number), spare)
        fight(turn, encounter)
        monster, species, spare = encounter.monster, encounter.species, encounter._spare
        tally.turns += encounter.turn_number
        if killed := monster[HP] <= 0:
            tally.kills += 1
            tally.kills_by_family[monster.kind] = tally.kills_by_family.get(monster.kind, 0) + 1
            tally.gold += species.gold
            tally.xp += species.xp
            turn.remove(monster)
            if turn.recording:
                loot = {"name": species.name, "family": monster.kind, "gold": species.gold, "xp": species.xp}
                turn.emit(KILLED, audience=None, monster=monster.id, **loot)
        if hero[HP] <= 0:
            turn.emit(FELL, monster=monster.id)
            return tally
        if not killed:
            turn.emit(GAVE_UP, monster=monster.id, turns=encounter.turn_number)
            return tally
    tally.completed = True
    return tally


@rw.rule(hooks.carry_out, on=Finish, owns=[Finish, KILLED, FELL, GAVE_UP, RETURNED])
def finish(turn: rw.Turn, order: Finish) -> None:
    """The hero fights each encounter in turn until the last or a fall, and is paid for each kill."""
    tally = _travel(turn, outing_of(turn))
    turn.call(settle_outing, tally)
    hero = turn.units[HERO]
    result = turn[RESULT] = _Result(
        *(tally.completed, tally.kills, rw.FrozenMap(tally.kills_by_family)),
        *(tally.gold, tally.xp, tally.turns, hero[HP], hero[MANA]),
    )
    turn.phase = "returned"
    if turn.recording:
        turn.emit(RETURNED, **attrs.asdict(result, recurse=False))


@rw.rule(settle_outing, phase="earn")
def reward(turn: rw.Turn, tally: Tally) -> None:
    """Only a hero who reaches the end gets the outing's reward."""
    if tally.completed:
        promised = outing_of(turn).reward
        tally.gold += promised.gold
        tally.xp += promised.xp


_FINISH = Finish()
_ACTORS = (HERO,)


@rw.rule(hooks.actors, id="expedition.hero")
def actors(turn: rw.Turn) -> tuple[str, ...]:
    """The hero is the one actor."""
    return _ACTORS


@rw.rule(hooks.list_orders, id="expedition.finish.list")
def list_finish(turn: rw.Turn, actor: str) -> list[Finish]:
    """The hero can always finish."""
    return [_FINISH]


@rw.rule(hooks.default_order, id="expedition.finish.default")
def finish_by_default(turn: rw.Turn, actor: str) -> Finish:
    """A step with no order finishes."""
    return _FINISH


@rw.rule(hooks.parse_order, id="expedition.finish.parse")
def parse_finish(turn: rw.Turn, line: rw.Line) -> Finish | None:
    """It is written `hero: finish`, or `finish` alone."""
    return _FINISH if re.fullmatch("(hero ?: ?)?finish", line.text.lower()) else None


@rw.rule(hooks.parse_order, id="expedition.finish.hint", phase="fallback")
def explain_unreadable(turn: rw.Turn, line: rw.Line) -> None:
    """Any other text is told what the order is."""
    raise rw.UnreadableOrder(f"{line.text[:60]!r} is not an order. To end the outing, write `hero: finish`.")


@rw.rule(hooks.outcome)
def victory(turn: rw.Turn) -> rw.Outcome | None:
    """The hero wins by completing the outing, and otherwise the monsters do."""
    if (result := turn[RESULT]) is None:
        return None
    verb = "completes" if result.completed else "falls in" if result.hp <= 0 else "gives up on"
    reason = f"The hero {verb} {outing_of(turn).name}, with {_takings(attrs.asdict(result, recurse=False))}."
    return rw.Outcome((HERO if result.completed else MONSTERS,), reason)


@rw.rule(hooks.view, id="expedition.victory.view")
def show_progress(turn: rw.Turn, view: rw.View) -> None:
    """The view has the number of `encounters`, and no `result` until there is one."""
    view.data["encounters"] = encounters_in(turn, outing_of(turn))
    if turn[RESULT] is None:
        del view.data[RESULT.name]


@rw.rule(hooks.metrics)
def metrics(turn: rw.Turn) -> dict[str, int] | None:
    """A simulation counts kills, gold, xp and turns, and the life and mana that are left."""
    if (result := turn[RESULT]) is None:
        return None
    return {name: getattr(result, name) for name in ("kills", "gold", "xp", "turns", "hp", "mana")}
