"""The expedition: a hero leaves on an outing, and the whole fight is resolved on return."""

from pathlib import Path

import rulewright as rw

from . import (
    _catalogue,
    _departure,
    _drawing,
    _encounter,
    _entries,
    _expanding,
    _monsters,
    _reading,
    _return,
    _scenarios,
    _schedule,
    _sheet,
    _sketch,
    _spells,
    _stats,
    _story,
    _styles,
)
from ._catalogue import Catalogue
from ._duel import fight_round
from ._encounter import Encounter, begin_encounter, between_encounters, fight_turn
from ._entries import OUTING, STYLE, Monster, Outing, Spell, SpellKind, Style
from ._exporting import write_catalogue
from ._monsters import Meeting, meet_monster
from ._return import Finish, Tally, settle_outing
from ._sheet import Sheet, derive_sheet
from ._spells import Casting, cast_spell, choose_spell, spell_useful
from ._stats import (
    AGILITY,
    ATTACK_SPEED,
    COOLDOWN_REDUCTION,
    INTELLIGENCE,
    MAGIC_DAMAGE,
    MANA,
    MANA_REGEN,
    MAX_MANA,
    MOVE_SPEED,
    PHYSICAL_DAMAGE,
    STRENGTH,
)
from ._styles import Stance, Swing, combat_style
from ._tooltips import catalogue_entries, damage_odds, explain_hit, hero_sheet, style_guide

_PLUGIN = rw.Plugin(
    "expedition",
    "A hero's outing, with three combat styles and spells, fought in one step.",
    uses=["damage"],
    parts=[
        *(_stats, _entries, _reading, _catalogue, _expanding, _scenarios, _sheet, _styles, _departure),
        *(_schedule, _story, _monsters, _encounter, _spells, _return, _sketch, _drawing),
    ],
    default_scenario="mage",
)
_TRANSLATIONS = rw.Translations("expedition", Path(__file__).parent / "languages")

__all__ = [
    "AGILITY",
    "ATTACK_SPEED",
    "COOLDOWN_REDUCTION",
    "INTELLIGENCE",
    "MAGIC_DAMAGE",
    "MANA",
    "MANA_REGEN",
    "MAX_MANA",
    "MOVE_SPEED",
    "OUTING",
    "PHYSICAL_DAMAGE",
    "STRENGTH",
    "STYLE",
    "Casting",
    "Catalogue",
    "Encounter",
    "Finish",
    "Meeting",
    "Monster",
    "Outing",
    "Sheet",
    "Spell",
    "SpellKind",
    "Stance",
    "Style",
    "Swing",
    "Tally",
    "begin_encounter",
    "between_encounters",
    "cast_spell",
    "catalogue_entries",
    "choose_spell",
    "combat_style",
    "damage_odds",
    "derive_sheet",
    "explain_hit",
    "fight_round",
    "fight_turn",
    "hero_sheet",
    "meet_monster",
    "settle_outing",
    "spell_useful",
    "style_guide",
    "write_catalogue",
]
