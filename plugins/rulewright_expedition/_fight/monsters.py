"""Which monster an encounter brings, and how tough it is."""

from __future__ import annotations

from fractions import Fraction

import rulewright as rw
from rulewright_damage import HP, MAX_HP

from .._entries import Monster, Outing
from .._stats import MONSTERS, number


class Meeting:
    """The monster of an encounter that is about to begin."""

    __slots__ = ("_damage", "_hp", "_out_of", "monster", "number", "outing", "varies")

    def __init__(self, outing: Outing, number: int, monster: Monster | None = None) -> None:
        self.outing = outing
        """The outing."""
        self.number = number
        """The encounter's number, from 1."""
        self.monster = monster or outing.monsters[0]
        """The monster. It is the outing's first until a rule draws one."""
        self.varies = monster is None
        """False in a tooltip, which is about one monster at its usual strength."""
        self._hp = self._damage = self._out_of = 1

    def scale(self, hp: rw.Number, damage: rw.Number, out_of: int = 1) -> None:
        """Multiply its life by ``hp / out_of`` and its damage likewise. They are rounded once, at the end."""
        hp_top, hp_bottom = hp.as_integer_ratio()
        damage_top, damage_bottom = damage.as_integer_ratio()
        self._hp *= hp_top * damage_bottom
        self._damage *= damage_top * hp_bottom
        self._out_of *= hp_bottom * damage_bottom * out_of


@rw.hook(phases=("draw", "scale"), default_phase="scale")
def meet_monster(turn: rw.Turn, meeting: Meeting) -> None:
    """Pick an encounter's monster in the ``draw`` phase, or scale its life and damage."""


def add_monster(turn: rw.Turn, meeting: Meeting) -> tuple[rw.Piece, int]:
    """Add the monster to the game. Gives it and its damage."""
    turn.call(meet_monster, meeting)
    monster = meeting.monster
    unit = turn.add(f"{monster.name} {meeting.number}", MONSTERS, monster.family, "", monster.values)
    unit[HP] = unit[MAX_HP] = monster.hp * meeting._hp // meeting._out_of or 1
    return unit, monster.damage * meeting._damage // meeting._out_of or 1


@rw.rule(meet_monster, phase="draw")
def monsters(turn: rw.Turn, meeting: Meeting) -> None:
    """Each encounter draws one of the outing's monsters evenly, so every hero meets the same on one seed."""
    if meeting.varies:
        meeting.monster = turn.rng.choice(meeting.outing.monsters)


VARIATION = rw.Setting(
    "expedition.variation", 10, "The percentage by which a monster varies each way.", minimum=0, maximum=100
)


@rw.rule(meet_monster, id="expedition.monsters.variation", owns=[VARIATION])
def vary(turn: rw.Turn, meeting: Meeting) -> None:
    """A monster's life, then its damage, is multiplied by a whole percentage of its own from 90 to 110."""
    if meeting.varies and (spread := turn[VARIATION]):
        rng, low, high = turn.rng, 100 - spread, 100 + spread
        meeting.scale(rng.between(low, high), rng.between(low, high), 100)


PER_LEVEL = number("per_level", 10, "The percentage that each level past the first adds to monsters.")


@rw.rule(meet_monster, owns=[PER_LEVEL])
def level(turn: rw.Turn, meeting: Meeting) -> None:
    """Each level of the outing past the first adds a tenth to a monster's life and damage."""
    if meeting.outing.level > 1:
        percent = 100 + turn[PER_LEVEL] * (meeting.outing.level - 1)
        meeting.scale(percent, percent, 100)


DUNGEON_HP = number("dungeon_hp", Fraction(3, 2), "What a dungeon multiplies a monster's life by.")
DUNGEON_DAMAGE = number("dungeon_damage", Fraction(5, 4), "What a dungeon multiplies a monster's damage by.")


@rw.rule(meet_monster, owns=[DUNGEON_HP, DUNGEON_DAMAGE])
def dungeon(turn: rw.Turn, meeting: Meeting) -> None:
    """A dungeon's monsters last longer and hit harder."""
    if meeting.outing.dungeon:
        meeting.scale(turn[DUNGEON_HP], turn[DUNGEON_DAMAGE])
