"""Types of damage, and the caps on stats."""

from __future__ import annotations

import rulewright as rw


class DamageType(rw.Declaration):
    """A type of damage, and the unit field that resists it. Without one, only armour lessens it."""

    def __init__(self, name: str, resistance: rw.UnitField[rw.Number] | None = None, doc: str = "") -> None:
        super().__init__(name, doc)
        self.resistance = resistance


class Cap(rw.Declaration):
    """Says that a stat counts only up to a setting, so that tooltips can show both values.

    The rule that reads the stat applies the cap, and owns this.
    """

    def __init__(self, stat: rw.UnitField[rw.Number], setting: rw.Setting[rw.Number]) -> None:
        super().__init__(stat.name, f"`{stat.name}` counts up to `{setting.name}`.")
        self.setting = setting


def percentage(name: str, doc: str) -> rw.UnitField[rw.Number]:
    return rw.UnitField[rw.Number](name, 0, doc, minimum=0, examples=(25, 50, 120))


PHYSICAL_RESISTANCE = percentage(
    "physical_resistance", "The percentage of physical damage that it is spared."
)
MAGIC_RESISTANCE = percentage("magic_resistance", "The percentage of magic damage that it is spared.")

PHYSICAL = DamageType("physical", PHYSICAL_RESISTANCE, "The damage of a hit that names no other.")
MAGIC = DamageType("magic", MAGIC_RESISTANCE, "The damage of spells.")
