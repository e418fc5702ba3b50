"""The bundled scenarios."""

from __future__ import annotations

from pathlib import Path

import rulewright as rw


def _bundled(name: str, doc: str) -> rw.NamedScenario:
    return rw.NamedScenario(name, Path(__file__).parent / "scenarios" / f"{name}.toml", doc)


WARRIOR = _bundled("warrior", "A sword and plate armour, on the old road.")
RANGER = _bundled("ranger", "A longbow and swift boots, on the old road.")
MAGE = _bundled("mage", "A staff and two spells, on the old road.")
CRYPT = _bundled("crypt", "A young mage against three skeletons, with no help from the catalogue.")
