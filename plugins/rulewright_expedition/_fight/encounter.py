"""One encounter, turn by turn."""

from __future__ import annotations

import copy
from typing import Any

import rulewright as rw
from rulewright import hooks
from rulewright_damage import ABSORB, HP, MAX_HP, PHYSICAL, DamageType, Hit, damage_stage, deal
from rulewright_effects import modify_stat, stat

from .._events import BEGAN, HERO_NAME, REGENERATED, RESTED, common_fields
from .._stats import HERO, MANA, MANA_REGEN, MAX_MANA, number, times
from .monsters import Meeting, add_monster
from .schedule import TURNS_IN_A_SHARE, outing_of, time_after
from .styles import pay_for_swing, stance_of, swing_fields

SWINGS = rw.Limit("swings", 50_000, "Swings and spells in one outing, with one a turn for the monster.")


class Encounter:
    """The hero against one monster. It lasts only for the step, so rules change it in place."""

    def __init__(self, turn: rw.Turn, meeting: Meeting, swings_left: int) -> None:
        monster, damage = add_monster(turn, meeting)
        self.hero = turn.units[HERO]
        """The hero."""
        self.monster = monster
        """The monster. Its ``kind`` is its family."""
        self.species = meeting.monster
        """The monster as the outing lists it."""
        self.damage = damage
        """What the monster hits for."""
        named = meeting.monster.damage_type
        self.damage_type = PHYSICAL if named == "physical" else turn.declared(DamageType).get(named, PHYSICAL)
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
        self._carry, self._carry_denominator = 0, 1  # A fraction, in two whole numbers for speed.
        self._swings_left = swings_left  # The swings that the limit still allows.
        self._recording = turn.recording
        self._unmodified = not turn.implements(modify_stat)
        self._style_stance = self.stance if self._unmodified else stance_of(turn, self.hero)
        self._triggers = self._recording and turn.implements(hooks.on_event)
        if self._recording:
            self._name = turn[HERO_NAME]
            self._began = time_after(turn, meeting.outing, self.number - 1)
            self._share = time_after(turn, meeting.outing, self.number) - self._began

    def strike(self, turn: rw.Turn, hit: Hit) -> None:
        """Deal a hit with its time and the hero's mana in its event, and end the encounter if it kills.

        Triggers run straight after it.
        """
        if self._recording:
            hit.details["turn"], hit.details["mana"] = self.turn_number, self.hero[MANA]
            extra = hit.extra = hit.extra or {}
            extra["time_ms"] = self._time_ms()
            if self._name and hit.attacker is self.hero:
                extra["attacker_name"] = self._name
            if self._name and hit.target is self.hero:
                extra["target_name"] = self._name
            deal(turn, hit)
        else:  # As `deal` does, without asking again for each hit whether any rule modifies stats.
            hit.unmodified = self._unmodified
            turn.call(damage_stage, hit)
        if self._triggers:
            turn.run_triggers()
        if not (self.hero[HP] and self.monster[HP]):
            self.over = True

    def _time_ms(self) -> int:
        turns = self.turn_number if self.turn_number < TURNS_IN_A_SHARE else TURNS_IN_A_SHARE
        return self._began + self._share * turns // TURNS_IN_A_SHARE

    def _emit(self, turn: rw.Turn, event: rw.EventType, /, **fields: Any) -> None:
        if self._recording:
            fields["time_ms"] = self._time_ms()
            if self._name:
                fields["hero_name"] = self._name
            turn.emit(event, **fields)

    def _update_stance(self, turn: rw.Turn) -> None:
        """Follow modified stats as they change, and keep rules' changes to the rest of the stance."""
        old, self._style_stance = self._style_stance, stance_of(turn, self.hero)
        self.stance.speed += self._style_stance.speed - old.speed
        for part in ("swing", "dry", "free_turns", "casts"):
            if (new := getattr(self._style_stance, part)) != getattr(old, part):
                setattr(self.stance, part, copy.copy(new))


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


def open_encounter(turn: rw.Turn, encounter: Encounter) -> None:
    hero, monster = encounter.hero, encounter.monster
    turn.call(begin_encounter, encounter)
    if encounter._recording:
        encounter._emit(
            turn,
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


def _play_with_time_and_triggers(turn: rw.Turn, encounter: Encounter) -> None:
    """A turn of the fight is a turn of the game, so that a burn of three rounds lasts for three."""
    if encounter.number > 1 or encounter.turn_number > 1:
        turn.number += 1
        turn.call(hooks.new_turn)
        turn.run_triggers()
        encounter.over = encounter.hero[HP] <= 0 or encounter.monster[HP] <= 0
    turn.call(fight_turn, encounter)
    turn.run_triggers()


def fight(turn: rw.Turn, encounter: Encounter) -> None:
    """Play turns until a side is at 0 life, or the turns run out."""
    hero, monster, last = encounter.hero, encounter.monster, turn[MAX_TURNS]
    shield = hero[ABSORB]
    open_encounter(turn, encounter)
    timed = encounter._triggers or turn.implements(hooks.new_turn)
    if timed:
        turn.run_triggers()
    while not encounter.over and encounter.turn_number < last and hero[HP] > 0 and monster[HP] > 0:
        encounter.turn_number += 1
        encounter._swings_left -= 1
        if encounter._swings_left < 0:
            raise _too_long(turn)
        if timed:
            _play_with_time_and_triggers(turn, encounter)
        else:
            turn.call(fight_turn, encounter)
    if hero[ABSORB] != shield:
        hero[ABSORB] = shield
    encounter._castings = None  # They refer to the encounter, and a cycle waits for the garbage collector.


@rw.rule(fight_turn, phase="regenerate", owns=[MANA_REGEN, REGENERATED])
def mana_regen(turn: rw.Turn, encounter: Encounter) -> None:
    """The hero regains mana at the start of each turn, up to the maximum."""
    hero = encounter.hero
    regen = hero[MANA_REGEN] if encounter._unmodified else stat(turn, hero, MANA_REGEN)
    if regen <= 0:
        return
    most = hero[MAX_MANA] if encounter._unmodified else stat(turn, hero, MAX_MANA)
    if (room := most - (mana := hero[MANA])) > 0:
        amount = regen if regen < room else room
        hero[MANA] = mana + amount
        if encounter._recording:
            encounter._emit(turn, REGENERATED, amount=amount, mana=mana + amount)


def swing_once(turn: rw.Turn, encounter: Encounter) -> None:
    hero, stance = encounter.hero, encounter.stance
    swing = pay_for_swing(hero, stance) if stance.swing.mana else stance.swing
    if swing is not None:
        amount = swing.amount // 1
        hit = Hit(hero, encounter.monster, amount if amount > 1 else 1, "attack", {}, swing.damage_type)
        if encounter._recording and stance.swing.mana:
            hit.extra = swing_fields(hero, stance, swing)
        encounter.strike(turn, hit)


@rw.rule(fight_turn, phase="swing")
def swings(turn: rw.Turn, encounter: Encounter) -> None:
    """Swings per turn are added to a carry. The hero swings for each whole one, and keeps the fraction."""
    if not encounter._unmodified:
        encounter._update_stance(turn)
    top, bottom = encounter.stance.speed.as_integer_ratio()
    if encounter._carry_denominator % bottom:
        encounter._carry *= bottom
        encounter._carry_denominator *= bottom
    if top > 0:
        encounter._carry += top * encounter._carry_denominator // bottom
    while encounter._carry >= encounter._carry_denominator and not encounter.over:
        encounter._carry -= encounter._carry_denominator
        encounter._swings_left -= 1
        if encounter._swings_left < 0:
            raise _too_long(turn)
        if not encounter._unmodified:
            encounter._update_stance(turn)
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
FOUGHT = rw.GameField("encounters_fought", 0, "The encounters that are over. It is 0 outside the finish.")


@rw.rule(between_encounters, owns=[REST, RESTED])
def rest(turn: rw.Turn, hero: rw.Piece) -> None:
    """Between encounters the hero regains a fifth of maximum life and of maximum mana."""
    for field, most in ((HP, stat(turn, hero, MAX_HP)), (MANA, stat(turn, hero, MAX_MANA))):
        if (left := hero[field]) < most:
            hero[field] = min(most, left + times(most, turn[REST], 100))
    if turn.recording:
        time_ms = time_after(turn, outing_of(turn), turn[FOUGHT])
        turn.emit(RESTED, hp=hero[HP], mana=hero[MANA], **common_fields(turn, time_ms))
