"""What scenarios and catalogues are made of."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import attrs

import rulewright as rw

_FROM_0, _FROM_1 = {"minimum": 0}, {"minimum": 1}


def _as_stored(value: Any) -> Any:
    """With each fraction as the text that a dump holds, so that a loaded state equals the saved one."""
    if isinstance(value, Mapping):
        return rw.FrozenMap({key: _as_stored(item) for key, item in value.items()})
    return tuple(map(_as_stored, value)) if isinstance(value, (list, tuple)) else rw.plain(value)


def _data_field() -> Any:
    return attrs.field(default=rw.FrozenMap(), converter=_as_stored, kw_only=True)


@attrs.frozen
class Gear:
    name: str = ""
    tier: int = attrs.field(default=0, metadata=_FROM_0)
    data: Mapping[str, Any] = _data_field()
    values: rw.UnitValues = attrs.field(factory=rw.UnitValues)


@attrs.frozen
class Weapon(Gear):
    style: str = "melee"
    family_bonus: Mapping[str, rw.Number] = attrs.field(factory=rw.FrozenMap)


@attrs.frozen
class Spell:
    """A spell, as a scenario or a catalogue gives it."""

    kind: str
    """The name of its :class:`SpellKind`."""
    name: str = "a spell"
    """What events call it."""
    cost: int = attrs.field(default=0, metadata=_FROM_0)
    """The mana that it takes."""
    power: rw.Number = attrs.field(default=100, metadata=_FROM_0)
    """Its amount, as a percentage of the hero's magic damage."""
    cooldown: rw.Number = attrs.field(default=1, metadata=_FROM_0)
    """The turns from one cast to the next, before any reduction."""
    damage_type: str = "magic"
    """The type of the damage that it deals, if it deals any."""
    data: Mapping[str, Any] = _data_field()
    """The host's own values, such as an id or a price. No rule reads them."""


@attrs.frozen
class Hero:
    class_: str = "hero"
    name: str = ""
    weapon: Weapon | None = None
    gear: tuple[Gear, ...] = ()
    spells: tuple[Spell, ...] = ()
    data: Mapping[str, Any] = _data_field()
    values: rw.UnitValues = attrs.field(factory=rw.UnitValues)


@attrs.frozen
class Monster:
    """A monster as a scenario or a catalogue gives it, before an outing toughens it."""

    name: str
    """Its name. In a fight its id is this and the encounter's number, as in ``Wolf 2``."""
    family: str
    """Its family, which in a fight is its unit's ``kind``."""
    hp: int = attrs.field(metadata=_FROM_1)
    """Its life."""
    damage: rw.Number = attrs.field(metadata=_FROM_0)
    """What it hits for."""
    gold: int = attrs.field(default=0, metadata=_FROM_0)
    """The gold for killing it."""
    xp: int = attrs.field(default=0, metadata=_FROM_0)
    """The experience for killing it."""
    damage_type: str = "physical"
    """The type of its hits."""
    fast: bool = False
    """Whether it reaches any hero in the first turn."""
    values: rw.UnitValues = attrs.field(factory=rw.UnitValues)
    """Its other stats, such as ``armour``."""
    data: Mapping[str, Any] = _data_field()
    """The host's own values, such as its loot, which its ``killed`` event repeats."""


@attrs.frozen
class Family:
    """Any of a monster's keys. Only their types matter: monsters get them as they were written."""

    hp: int = attrs.field(default=1, metadata=_FROM_1)
    damage: rw.Number = attrs.field(default=0, metadata=_FROM_0)
    gold: int = attrs.field(default=0, metadata=_FROM_0)
    xp: int = attrs.field(default=0, metadata=_FROM_0)
    damage_type: str = "physical"
    fast: bool = False
    data: Mapping[str, Any] = _data_field()
    values: rw.UnitValues = attrs.field(factory=rw.UnitValues)


@attrs.frozen
class Reward:
    gold: int = attrs.field(default=0, metadata=_FROM_0)
    xp: int = attrs.field(default=0, metadata=_FROM_0)


@attrs.frozen
class RewardWithData(Reward):
    """A class of its own, so that a plain reward is still viewed as its gold and xp alone."""

    data: Mapping[str, Any] = _data_field()


@attrs.frozen
class Outing:
    """Where the hero goes."""

    design_minutes: rw.Number = attrs.field(metadata=_FROM_0)
    """How long it was designed to last, which decides its encounters."""
    monsters: tuple[Monster, ...]
    """The monsters that each encounter draws one of."""
    name: str = "the outing"
    """What events call it."""
    duration_minutes: rw.Number | None = attrs.field(default=None, metadata=_FROM_0)
    """How long the host's timer runs, if not the design's time. It paces the story, and changes no fight."""
    level: int = attrs.field(default=1, metadata=_FROM_1)
    """Its level, which toughens its monsters."""
    dungeon: bool = False
    """Whether it is a dungeon, which toughens them further."""
    reward: Reward | RewardWithData = Reward()
    """The ``gold`` and ``xp`` for reaching its end, and the host's own ``data``, such as items."""
    data: Mapping[str, Any] = _data_field()
    """The host's own values, such as an id. No rule reads them."""


SECTIONS: dict[str, tuple[str, type[Any]]] = {
    "weapons": ("weapon", Weapon),
    "gear": ("gear", Gear),
    "spells": ("spell", Spell),
    "monsters": ("monster", Monster),
    "outings": ("outing", Outing),
}
"""A catalogue's lists, each with the word for one entry and its class."""


class Style(rw.Declaration):
    """A name that a weapon may give as its ``style``. The ``combat_style`` rule that plays it owns it.

    :param recommended: The names of the stats that help it most.
    """

    def __init__(self, name: str, doc: str = "", *, recommended: tuple[str, ...] = ()) -> None:
        super().__init__(name, doc)
        self.recommended = tuple(recommended)


class SpellKind(rw.Declaration):
    """A name that a spell may give as its ``kind``. The ``cast_spell`` rule that plays it owns it."""


STYLE = rw.UnitField("style", "melee", "How the unit fights. A hero's is the weapon's.", examples=("melee",))
SPELLS = rw.UnitField[tuple[Spell, ...]]("spells", (), "The hero's spells.", scenario=False)
FAMILY_BONUS = rw.UnitField[Mapping[str, rw.Number]](
    "family_bonus", {}, "The weapon's bonus against each family, as a percentage.", scenario=False
)
OUTING = rw.GameField[Outing | None]("outing", None, "The outing, as it was at the departure.")
