"""The skirmish's data: terrain, kinds of unit and their abilities, and the state on a unit."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Literal

import rulewright as rw

ANIMALS, ROBOTS = SIDES = "animals", "robots"
_PHASES = rw.Phases(*SIDES)  # The phase is the side whose unit acts.
# A hex board has six of these. A square one, in a game that borrows `backstab`, has all.
Direction = Literal["n", "ne", "se", "s", "sw", "nw", "e", "w"]

FACING = rw.UnitField[Direction]("facing", "n", "The way that the unit faces.")
STEPS = rw.UnitField("steps", 2, "The steps that it may take before abilities.", minimum=0, maximum=20)
ABILITIES = rw.UnitField[tuple[str, ...]]("abilities", (), "Its abilities. They default to its kind's.")


def has_ability(unit: rw.Piece, name: str) -> bool:
    """Whether the unit has the ability of that name."""
    return name in unit[ABILITIES]


class Terrain(rw.Terrain):
    """A terrain and the letter that stands for it in a map."""

    def __init__(self, name: str, letter: str, doc: str = "") -> None:
        super().__init__(name, doc)
        self.letter = letter


class Ability(rw.Declaration):
    """A name that kinds and units may list in ``abilities``, for rules to test with :func:`has_ability`.

    :param starts_with: Values of unit fields for a unit that has it, unless its scenario gives others.
    """

    def __init__(
        self, name: str, doc: str = "", *, starts_with: Mapping[rw.UnitField[Any], Any] | None = None
    ) -> None:
        super().__init__(name, doc)
        self.starts_with = dict(starts_with or {})


ABILITIES.names_of = Ability


class Kind(rw.Declaration):
    """A kind of unit.

    :param rank: Animals act from the lowest rank up. The bundled kinds have 10 to 60.
    :param quarry: Whether this is what the robots hunt. A scenario has one such unit.
    :param aliases: Other names by which orders may call the only unit of this kind.
    """

    def __init__(
        self,
        name: str,
        side: str,
        lives: int,
        *,
        steps: int = 2,
        abilities: Iterable[str] = (),
        rank: int = 100,
        quarry: bool = False,
        aliases: Iterable[str] = (),
    ) -> None:
        super().__init__(name)
        if side not in SIDES or lives < 1 or isinstance(abilities, str):
            raise rw.AssemblyError(
                f"The kind {name} needs a side of animals or robots, a life or more, and a list of abilities."
            )
        self.side = side
        self.lives = lives
        self.steps = steps
        self.abilities = tuple(abilities)
        self.rank = rank
        self.quarry = quarry
        self.aliases = tuple(aliases)


PLAIN = Terrain("plain", "P")
FOREST = Terrain("forest", "F")
MOUNTAIN = Terrain("mountain", "M")
WATER = Terrain("water", "W")

FOX = Kind("fox", ANIMALS, 2, abilities=["backstab"], rank=10, aliases=["zorro"])
ALLY = Kind("ally", ANIMALS, 3, abilities=["shield", "cooldown"], rank=20, aliases=["robot aliado", "aliado"])
BEAR = Kind("bear", ANIMALS, 2, abilities=["maul"], rank=30, aliases=["oso"])
OPOSSUM = Kind("opossum", ANIMALS, 2, abilities=["dodge"], rank=40, aliases=["zarigüeya"])
MOOSE = Kind("moose", ANIMALS, 2, abilities=["stride"], rank=50, aliases=["alce"])
DUCK = Kind("duck", ANIMALS, 1, abilities=["swim"], rank=60, quarry=True, aliases=["pato"])
ROBOT = Kind("robot", ROBOTS, 3, abilities=["climb"], aliases=["robot enemigo"])
