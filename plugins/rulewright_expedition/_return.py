"""The one order, which fights the whole outing, and what the hero comes back with."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, ClassVar

import attrs

import rulewright as rw
from rulewright import hooks
from rulewright_damage import HP

from ._entries import OUTING, Outing, RewardWithData
from ._events import FELL, GAVE_UP, HERO_NAME, KILLED, RETURNED, common_fields, earnings
from ._fight.encounter import FOUGHT, SWINGS, Encounter, between_encounters, fight
from ._fight.monsters import Meeting
from ._fight.schedule import encounters_in, outing_of, time_after
from ._stats import HERO, MANA, MONSTERS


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
    _reward: dict[str, Any] = attrs.field(factory=dict, init=False, repr=False, eq=False)  # For the story.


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


RESULT = rw.GameField[_Result | None]("result", None, "What the outing came to. Views gain it at the end.")


@rw.hook(phases=("earn", "adjust"), default_phase="adjust")
def settle_outing(turn: rw.Turn, tally: Tally) -> None:
    """Change what the hero brings back, once the fighting is over. The kills are paid for already."""


def _count_kill(turn: rw.Turn, encounter: Encounter, tally: Tally) -> None:
    monster, species = encounter.monster, encounter.species
    tally.kills += 1
    tally.kills_by_family[monster.kind] = tally.kills_by_family.get(monster.kind, 0) + 1
    tally.gold += species.gold
    tally.xp += species.xp
    if encounter._recording:
        loot = {"name": species.name, "family": monster.kind, "gold": species.gold, "xp": species.xp}
        encounter._emit(turn, KILLED, monster=monster.id, **loot, **_own_data(species.data))
    if monster.id in turn.units:  # A trigger may have removed it.
        turn.remove(monster)


def _own_data(data: Mapping[str, Any]) -> dict[str, Any]:
    return {"data": data} if data else {}


def _fight_encounters(turn: rw.Turn, outing: Outing, tally: Tally) -> Encounter:
    """Fight until the end or a fall, and give the last encounter."""
    hero, swings_left, triggers = turn.units[HERO], turn[SWINGS], turn.implements(hooks.on_event)
    for number in range(1, encounters_in(turn, outing) + 1):
        if number > 1:
            turn[FOUGHT] = number - 1
            turn.call(between_encounters, hero)
            if triggers:
                turn.run_triggers()
        encounter = Encounter(turn, Meeting(outing, number), swings_left)
        fight(turn, encounter)
        monster, swings_left = encounter.monster, encounter._swings_left
        tally.turns += encounter.turn_number
        if killed := monster[HP] <= 0:
            _count_kill(turn, encounter, tally)
            if triggers:
                turn.run_triggers()
        if hero[HP] <= 0:
            encounter._emit(turn, FELL, monster=monster.id)
            break
        if not killed:
            encounter._emit(turn, GAVE_UP, monster=monster.id, turns=encounter.turn_number)
            break
    else:
        tally.completed = True
    if triggers:
        turn.run_triggers()
    return encounter


@rw.rule(hooks.carry_out, on=Finish, owns=[Finish, FOUGHT, KILLED, FELL, GAVE_UP, RETURNED])
def finish(turn: rw.Turn, order: Finish) -> None:
    """The hero fights each encounter in turn until the last or a fall, and is paid for each kill."""
    outing, tally, number = outing_of(turn), Tally(), turn.number
    last = _fight_encounters(turn, outing, tally)
    turn.number, turn[FOUGHT] = number, 0  # The fight's turns have had their `new_turn` already.
    turn.call(settle_outing, tally)
    hero = turn.units[HERO]
    result = turn[RESULT] = _Result(
        completed=tally.completed,
        kills=tally.kills,
        kills_by_family=rw.FrozenMap(tally.kills_by_family),
        gold=tally.gold,
        xp=tally.xp,
        turns=tally.turns,
        hp=hero[HP],
        mana=hero[MANA],
    )
    turn.phase = "returned"
    if turn.recording:
        time_ms = time_after(turn, outing, last.number) if tally.completed else last._time_ms()
        turn.emit(
            RETURNED, **attrs.asdict(result, recurse=False), **tally._reward, **common_fields(turn, time_ms)
        )


@rw.rule(settle_outing, phase="earn")
def reward(turn: rw.Turn, tally: Tally) -> None:
    """Only a hero who reaches the end gets the outing's reward."""
    promised = outing_of(turn).reward
    tally._reward = {"reward_gold": promised.gold, "reward_xp": promised.xp}
    if tally.completed:
        if isinstance(promised, RewardWithData):
            tally._reward |= _own_data(promised.data)
        tally.gold += promised.gold
        tally.xp += promised.xp


_FINISH = Finish()
_FINISH_TEXT = re.compile("(h[eé]roe? ?: ?)?(finish|terminar)")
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
    """It is written `hero: finish`, or `finish` alone, or in Spanish `héroe: terminar`."""
    return _FINISH if _FINISH_TEXT.fullmatch(line.text.lower()) else None


@rw.rule(hooks.parse_order, id="expedition.finish.hint", phase="fallback")
def explain_unreadable(turn: rw.Turn, line: rw.Line) -> None:
    """Any other text is told what the order is."""
    text = line.text[:60]
    problem = f"{text!r} is not an order. To end the outing, write `hero: finish`."
    raise rw.UnreadableOrder(turn.refuse(turn.declared(rw.Reason)["unreadable"], problem=problem, text=text))


_ENDINGS = {"completed": "completes", "fell": "falls in", "gave_up": "gives up on"}


@rw.rule(hooks.outcome)
def victory(turn: rw.Turn) -> rw.Outcome | None:
    """The hero wins by completing the outing, and otherwise the monsters do."""
    if (result := turn[RESULT]) is None:
        return None
    code = "completed" if result.completed else "fell" if result.hp <= 0 else "gave_up"
    name, outing = turn[HERO_NAME], outing_of(turn).name
    fields = {
        "hero_name": name,
        "outing": outing,
        "kills": result.kills,
        "gold": result.gold,
        "xp": result.xp,
    }
    reason = f"{name or 'The hero'} {_ENDINGS[code]} {outing}, with {earnings(fields)}."
    return rw.Outcome((HERO if result.completed else MONSTERS,), reason, code=code, fields=fields)


@rw.rule(hooks.view, id="expedition.victory.view")
def show_progress(turn: rw.Turn, view: rw.View) -> None:
    """The view has the number of `encounters`, and no `result` until there is one."""
    # As plain data, without the `$type` that tells a stored reward's class.
    view.data[OUTING.name] = outing = outing_of(turn)
    view.data["encounters"] = encounters_in(turn, outing)
    if not turn[FOUGHT]:
        del view.data[FOUGHT.name]
    if turn[RESULT] is None:
        del view.data[RESULT.name]


@rw.rule(hooks.metrics)
def metrics(turn: rw.Turn) -> dict[str, int] | None:
    """A simulation counts kills, gold, xp and turns, and the life and mana that are left."""
    if (result := turn[RESULT]) is None:
        return None
    return {name: getattr(result, name) for name in ("kills", "gold", "xp", "turns", "hp", "mana")}
