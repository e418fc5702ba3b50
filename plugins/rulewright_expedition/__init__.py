"""The expedition: a hero leaves on an outing, and the whole fight is resolved on return."""

from pathlib import Path

import rulewright as rw

from . import _departure, _drawing, _entries, _events, _return, _scenarios, _sheet, _sketch, _stats
from ._catalogue import entry_reader, expansion, merging
from ._catalogue.export import write_catalogue
from ._catalogue.merging import Catalogue
from ._entries import OUTING, STYLE, Monster, Outing, Spell, SpellKind, Style
from ._fight import encounter, monsters, schedule, spells, styles
from ._fight.duel import fight_round, swing
from ._fight.encounter import Encounter, begin_encounter, between_encounters, fight_turn
from ._fight.monsters import Meeting, meet_monster
from ._fight.spells import Casting, cast_spell, choose_spell, spell_useful
from ._fight.styles import Stance, Swing, combat_style
from ._return import Finish, Tally, settle_outing
from ._sheet import Sheet, derive_sheet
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
from ._tooltips import catalogue_entries, damage_odds, explain_hit, hero_sheet, style_guide

_PLUGIN = rw.Plugin(
    "expedition",
    "A hero's outing, with three combat styles and spells, fought in one step.",
    uses=["damage"],
    parts=[
        *(_stats, _entries, entry_reader, merging, expansion, _scenarios, _sheet, styles, _departure),
        *(schedule, _events, monsters, encounter, spells, _return, _sketch, _drawing),
    ],
    default_scenario="mage",
)
_SWING, _FIGHT_ROUND = rw.Verb(swing), rw.Verb(fight_round)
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
    "swing",
    "write_catalogue",
]
