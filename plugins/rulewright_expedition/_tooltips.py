"""Queries for a host's tooltips. They hold no formula: each runs the fight's own rules."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

import rulewright as rw
from rulewright_damage import HP, MAX_HP, Hit, caps
from rulewright_effects import stat

from ._catalogue.merging import declared_catalogue
from ._catalogue.raw_entries import name_of
from ._entries import SPELLS, STYLE, Monster, Style, Weapon
from ._fight.encounter import SWINGS, Encounter, hit_back, open_encounter, swing_once
from ._fight.monsters import Meeting
from ._fight.schedule import outing_of
from ._fight.spells import Casting, cast
from ._fight.styles import Swing, stance_of
from ._stats import HERO, MANA, MAX_MANA
from ._validation import Validator


def hero_sheet(rules: rw.RuleSet, state: rw.State) -> dict[str, Any]:
    """The hero's derived sheet, with exact numbers that :func:`~rulewright.plain` turns into JSON.

    ``stats`` gives each stat's ``raw`` value after any modifiers, its ``cap`` or None, and the ``value`` that
    counts. The other keys are the ``style`` and those of its :class:`Stance`.
    """
    return rules.query(state, _sheet, None)


def _sheet(turn: rw.Turn, _: None) -> dict[str, Any]:
    outing_of(turn)
    hero, most, stats = turn.units[HERO], caps(turn.ruleset), {}
    for name, field in turn.declared(rw.UnitField).items():
        raw = stat(turn, hero, {HP.name: MAX_HP, MANA.name: MAX_MANA}.get(name, field))
        if type(raw) in (int, Fraction) and name not in (MAX_HP.name, MAX_MANA.name):
            stats[name] = {"raw": raw, "cap": most.get(name), "value": min(raw, most.get(name, raw))}
    stance = stance_of(turn, hero)
    return {
        "style": hero[STYLE],
        "stats": stats,
        "swing": _swing(stance.swing),
        "speed": stance.speed,
        "dry": stance.dry and _swing(stance.dry),
        "free_turns": stance.free_turns,
        "casts": stance.casts,
    }


def _swing(swing: Swing) -> dict[str, Any]:
    return {"amount": max(1, swing.amount // 1), "damage_type": swing.damage_type.name, "mana": swing.mana}


def explain_hit(
    rules: rw.RuleSet,
    state: rw.State,
    monster: str | Mapping[str, Any] | None = None,
    blow: str = "swing",
    *,
    critical: bool = False,
) -> Hit:
    """The likeliest hit that lands, traced: see its ``amount``, its ``stages`` and ``explain()``.

    It is dealt in an encounter's first turn, with both sides whole. The monster is toughened as the outing
    would toughen it, and does not vary.

    :param monster: A name from the outing or else the catalogue, or an entry. None is the outing's first.
    :param blow: ``"swing"``, ``"dry"`` for a swing without mana, the name of one of the hero's spells, or
        ``"reply"`` for the monster's hit on the hero.
    :param critical: Explain a critical hit, if there can be one.
    """
    hits = [branch.value for branch in rules.query(state, _possible_hits, _HitQuery(monster, blow))]
    return min(hits, key=lambda hit: (hit.stopped is not None, bool(hit.details.get("critical")) != critical))


def damage_odds(
    rules: rw.RuleSet, state: rw.State, monster: str | Mapping[str, Any] | None = None, blow: str = "swing"
) -> dict[int, Fraction]:
    """The exact probability of each amount of damage, from the least. See :func:`explain_hit` for the hit."""
    odds: dict[int, Fraction] = {}
    for branch in rules.query(state, _possible_hits, _HitQuery(monster, blow)):
        odds[branch.value.amount] = odds.get(branch.value.amount, 0) + branch.probability
    return dict(sorted(odds.items()))


class _HitQuery(NamedTuple):
    monster: str | Mapping[str, Any] | None
    blow: str


class _RecordingEncounter(Encounter):
    """An encounter that keeps its hits."""

    hits: list[Hit]

    def strike(self, turn: rw.Turn, hit: Hit) -> None:
        self.hits.append(hit)
        super().strike(turn, hit)


def _possible_hits(turn: rw.Turn, question: _HitQuery) -> list[rw.Branch[Hit]]:
    outing, monster = outing_of(turn), _monster(turn, question.monster)
    spells = {spell.name: spell for spell in turn.units[HERO][SPELLS]}
    blows = rw.Names(["swing", "dry", "reply", *spells])
    if (blow := blows.find(str(question.blow))) is None:
        raise rw.RulewrightError(f"There is no blow {question.blow!r}. {blows.hint(str(question.blow))}")

    def deal_blow(draft: rw.Turn) -> Hit:
        for id in draft.units.keys() - {HERO}:  # After a fall, the victor is still there.
            draft.remove(id)
        hero = draft.units[HERO]
        hero[HP], hero[MANA] = hero[MAX_HP], hero[MAX_MANA]
        encounter = _RecordingEncounter(draft, Meeting(outing, 1, monster), draft[SWINGS])
        encounter.hits = []
        open_encounter(draft, encounter)
        encounter.turn_number, before = 1, len(encounter.hits)
        if blow == "reply":
            hit_back(draft, encounter)
        elif blow in ("swing", "dry"):
            hero[MANA] *= blow == "swing"
            swing_once(draft, encounter)
        elif encounter.stance.casts and spells[blow].cost <= hero[MANA]:
            cast(draft, Casting(spells[blow], encounter))
        else:
            raise rw.RulewrightError(
                f"This hero cannot cast {blow}: that takes a style that casts, and mana."
            )
        if len(encounter.hits) == before:
            raise rw.RulewrightError(f"The blow {blow!r} deals no hit.")
        return encounter.hits[before]

    return turn.explore(deal_blow, trace=True)


def _monster(turn: rw.Turn, given: str | Mapping[str, Any] | None) -> Monster:
    rules, listed = turn.ruleset, outing_of(turn).monsters
    if given is None:
        return listed[0]
    if isinstance(given, str):
        if found := next((monster for monster in listed if rw.fold(monster.name) == rw.fold(given)), None):
            return found
        monsters = rules.cached(declared_catalogue).entries["monsters"]
        if rw.fold(given) not in monsters:
            names = rw.Names([*(monster.name for monster in listed), *map(name_of, monsters.values())])
            raise rw.RulewrightError(f"There is no monster {given[:60]!r}. {names.hint(given)}")
        given = monsters[rw.fold(given)]
    problems: list[rw.Problem] = []
    validator = Validator(rules, lambda place, text: problems.append(rw.Problem(place.lstrip("."), text)))
    monster = validator.monster(rules.convert(given, Monster, "monster"), "")
    if problems:
        raise rw.InvalidData("monster", problems)
    return monster


def catalogue_entries(rules: rw.RuleSet) -> dict[str, list[dict[str, Any]]]:
    """The rule set's catalogues merged into the JSON data of one, with families' stats in their monsters."""
    merged = rules.cached(declared_catalogue)
    return {section: rw.plain([*entries.values()]) for section, entries in merged.entries.items()}


def style_guide(rules: rw.RuleSet) -> dict[str, dict[str, list[str]]]:
    """By style, the names of the ``stats`` recommended for it and of its ``weapons`` in the catalogue."""
    styles = rules.declared(Style)
    guide = {name: {"stats": list(style.recommended), "weapons": []} for name, style in styles.items()}
    names = rw.Names(styles)
    for entry in catalogue_entries(rules)["weapons"]:
        weapon = rules.convert(entry, Weapon)
        if style := names.find(weapon.style):
            guide[style]["weapons"].append(weapon.name)
    return guide
