"""One encounter, turn by turn."""

from __future__ import annotations

from typing import Any

import rulewright as rw
from rulewright_damage import ABSORB, HP, MAX_HP, PHYSICAL, DamageType, Hit, damage_stage, deal

from ._monsters import Meeting, summon
from ._stats import HERO, MANA, MANA_REGEN, MAX_MANA, number, times
from ._styles import stance_of

SWINGS = rw.Limit("swings", 50_000, "Swings and spells in one outing, with one a turn for the monster.")


class Encounter:
    """The hero against one monster. It lasts only for the step, so rules change it in place."""

    __slots__ = (
        *("_carry", "_castings", "_recording", "_spare", "_stages", "_unit", "damage", "damage_type", "hero"),
        *("monster", "notes", "number", "over", "species", "stance", "turn_number"),
    )

    def __init__(self, turn: rw.Turn, meeting: Meeting, spare: int) -> None:
        monster, damage = summon(turn, meeting)
        self.hero = turn.units[HERO]
        """The hero."""
        self.monster = monster
        """The monster. Its ``kind`` is its family."""
        self.species = meeting.monster
        """The monster as the outing lists it."""
        self.damage = damage
        """What the monster hits for."""
        self.damage_type = turn.declared(DamageType).get(meeting.monster.damage_type, PHYSICAL)
        """The type of its hits."""
        self.stance = stance_of(turn, self.hero)
        """How the hero fights."""
        self.number = meeting.number
        """Its number in the outing, from 1."""
        self.turn_number = 0
        """The turn that is being fought, from 1."""
        self.over = False
        """Whether either side is at 0 life."""
        self.notes: dict[str, Any] = {}
        """Whatever a rule must remember until the encounter ends, under a key of its own."""
        self._castings: list[Any] | None = None
        self._carry, self._unit = 0, 1  # A fraction, in two whole numbers for speed.
        self._spare = spare  # The swings that the limit still allows.
        self._recording = turn.recording
        self._stages = deal if turn.tracing else turn.bind(damage_stage, Hit)

    def strike(self, turn: rw.Turn, hit: Hit) -> None:
        """Deal a hit with the turn and the hero's mana in its event, and end the encounter if it kills."""
        if self._recording:
            hit.details["turn"], hit.details["mana"] = self.turn_number, self.hero[MANA]
        self._stages(turn, hit)
        if not (self.hero[HP] and self.monster[HP]):
            self.over = True


def _too_long(turn: rw.Turn) -> rw.LimitExceeded:
    return SWINGS.exceeded(turn[SWINGS], f"The outing takes more than {turn[SWINGS]:,} swings")


@rw.hook
def begin_encounter(turn: rw.Turn, encounter: Encounter) -> None:
    """Prepare an encounter. The monster is there, and its event has yet to show both sides' life."""


@rw.hook(phases=("regenerate", "cast", "swing", "reply", "end"), default_phase="end", until="over")
def fight_turn(turn: rw.Turn, encounter: Encounter) -> None:
    """Play a part of one turn. Deal hits with ``encounter.strike``: no rule runs after one that kills."""


@rw.hook
def between_encounters(turn: rw.Turn, hero: rw.Piece) -> None:
    """Do what happens after a kill, when another encounter is still to come."""


MAX_TURNS = rw.Setting("expedition.max_turns", 1000, "Turns after which an encounter is a fall.", minimum=1)
BEGAN = rw.EventType(
    "encounter_began",
    "Encounter {number}: {monster}, with {monster_hp} life, hits for {damage}. "
    "The hero has {hp} life and {mana} mana.",
    "`monster` is the id that hits give. `absorb` is the hero's shield.",
    fields=("name", "family", "absorb"),
)


def open_encounter(turn: rw.Turn, encounter: Encounter) -> None:
    hero, monster = encounter.hero, encounter.monster
    turn.call(begin_encounter, encounter)
    if turn.recording:
        turn.emit(
            BEGAN,
            number=encounter.number,
            monster=monster.id,
            name=encounter.species.name,
            family=monster.kind,
            monster_hp=monster[HP],
            damage=encounter.damage,
            hp=hero[HP],
            mana=hero[MANA],
            absorb=hero[ABSORB],
        )


def fight(turn: rw.Turn, encounter: Encounter) -> None:
    """Play turns until a side is at 0 life, or the turns run out."""
    hero, monster, last = encounter.hero, encounter.monster, turn[MAX_TURNS]
    shield = hero[ABSORB]
    open_encounter(turn, encounter)
    play = turn.bind(fight_turn, Encounter)
    while not encounter.over and encounter.turn_number < last and hero[HP] > 0 and monster[HP] > 0:
        encounter.turn_number += 1
        encounter._spare -= 1
        if encounter._spare < 0:
            raise _too_long(turn)
        play(turn, encounter)
    if hero[ABSORB] != shield:
        hero[ABSORB] = shield


REGENERATED = rw.EventType("mana_regained", "The hero regains {amount} mana, and has {mana}.")


@rw.rule(fight_turn, phase="regenerate", owns=[MANA_REGEN, REGENERATED])
def mana_regen(turn: rw.Turn, encounter: Encounter) -> None:
    """The hero regains mana at the start of each turn, up to the maximum."""
    hero = encounter.hero
    if (regen := hero[MANA_REGEN]) and (room := hero[MAX_MANA] - hero[MANA]) > 0:
        amount = regen if regen < room else room
        hero[MANA] += amount
        if turn.recording:
            turn.emit(REGENERATED, amount=amount, mana=hero[MANA])


def swing_once(turn: rw.Turn, encounter: Encounter) -> None:
    hero, swing = encounter.hero, encounter.stance.swing
    if swing.mana:
        mana, dry = hero[MANA], encounter.stance.dry
        if mana < swing.mana:
            if dry is None or mana < dry.mana:
                return
            swing = dry
        hero[MANA] = mana - swing.mana
    amount = swing.amount // 1
    encounter.strike(
        turn, Hit(hero, encounter.monster, amount if amount > 1 else 1, "attack", {}, swing.damage_type)
    )


@rw.rule(fight_turn, phase="swing")
def swings(turn: rw.Turn, encounter: Encounter) -> None:
    """Swings per turn are added to a carry. The hero swings for each whole one, and keeps the fraction."""
    top, bottom = encounter.stance.speed.as_integer_ratio()
    if encounter._unit % bottom:
        encounter._carry *= bottom
        encounter._unit *= bottom
    encounter._carry += top * encounter._unit // bottom
    while encounter._carry >= encounter._unit and not encounter.over:
        encounter._carry -= encounter._unit
        encounter._spare -= 1
        if encounter._spare < 0:
            raise _too_long(turn)
        swing_once(turn, encounter)


def hit_back(turn: rw.Turn, encounter: Encounter) -> None:
    encounter.strike(
        turn, Hit(encounter.monster, encounter.hero, encounter.damage, "attack", {}, encounter.damage_type)
    )


@rw.rule(fight_turn, phase="reply")
def reply(turn: rw.Turn, encounter: Encounter) -> None:
    """The monster hits once a turn, from when it has reached the hero."""
    if encounter.turn_number > encounter.stance.free_turns or encounter.species.fast:
        hit_back(turn, encounter)


REST = number("rest", 20, "The percentage of life and of mana regained between encounters.", maximum=100)
RESTED = rw.EventType("rested", "The hero rests, and has {hp} life and {mana} mana.")


@rw.rule(between_encounters, owns=[REST, RESTED])
def rest(turn: rw.Turn, hero: rw.Piece) -> None:
    """Between encounters the hero regains a fifth of maximum life and of maximum mana."""
    for left, most in ((HP, hero[MAX_HP]), (MANA, hero[MAX_MANA])):
        if most:
            hero[left] = min(most, hero[left] + times(most, turn[REST], 100))
    if turn.recording:
        turn.emit(RESTED, hp=hero[HP], mana=hero[MANA])
