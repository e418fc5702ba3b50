"""From a scenario to the state that a host stores, and what a loaded one must satisfy."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

import attrs

import rulewright as rw
from rulewright import hooks
from rulewright_damage import HP, MAX_HP

from ._entries import FAMILY_BONUS, OUTING, SPELLS, STYLE, Hero, Outing, Weapon
from ._events import HERO_NAME, NAMED_STORY
from ._fight.encounter import SWINGS
from ._fight.schedule import encounters_in
from ._fight.styles import stance_of
from ._return import RESULT
from ._sheet import Sheet, derive_sheet
from ._stats import ATTACK_SPEED, HERO, MANA, MAX_MANA, SIDES
from ._validation import LONGEST_NAME, Validator, has_too_many_digits

HERO_KEY = rw.ScenarioField[Hero](
    "hero", rw.REQUIRED, "Any stat, and optionally a `class`, a `name`, a `weapon`, `gear` and `spells`."
)
OUTING_KEY = rw.ScenarioField[Outing]("outing", rw.REQUIRED, "The outing, or its name in a catalogue.")
COMMITMENT = rw.GameField("commitment", "", "A hash of the seed, the sheet, the outing, rules and settings.")
PHASES = rw.Phases("away", "returned")
SPELL_SLOTS = rw.Setting("expedition.spell_slots", 2, "Spells that a hero may equip.", minimum=0, maximum=10)


class _Plan(NamedTuple):
    """All of a departure but its seed."""

    kind: str
    name: str
    values: Mapping[str, Any]
    outing: Outing
    digest: str


def _validate(turn: rw.Turn, scenario: rw.Scenario, validator: Validator) -> tuple[Hero, Outing]:
    hero = scenario[HERO_KEY]
    validator.stats(hero.values, "hero")
    for index, gear in enumerate(hero.gear):
        validator.gear(gear, f"hero.gear[{index}]")
    weapon = hero.weapon and validator.weapon(hero.weapon, "hero.weapon")
    spells = tuple(validator.spell(spell, f"hero.spells[{index}]") for index, spell in enumerate(hero.spells))
    if len(spells) > turn[SPELL_SLOTS]:
        problem = f"A hero equips at most {turn[SPELL_SLOTS]} spells, and this one has {len(spells)}."
        scenario.report("hero.spells", problem)
    return attrs.evolve(hero, weapon=weapon, spells=spells), validator.outing(scenario[OUTING_KEY], "outing")


def _add_up(turn: rw.Turn, scenario: rw.Scenario, hero: Hero) -> dict[str, Any]:
    """Numbers add up. Of any other stat, true wins over false, and otherwise the last item's stands."""
    fields, values = turn.declared(rw.UnitField), dict(hero.values)
    for item in (*([hero.weapon] if hero.weapon else ()), *hero.gear):
        for name, value in item.values.items():
            so_far = values.get(name, fields[name].default)
            if isinstance(value, bool):
                value = value or so_far
            elif isinstance(value, (int, Fraction)) and isinstance(so_far, (int, Fraction)):
                value += so_far
                if has_too_many_digits(value):
                    scenario.report("hero.gear", f"The sum of `{name}` is too fine. Use simpler fractions.")
                    return values
            values[name] = value
    return values


def _plan(turn: rw.Turn, scenario: rw.Scenario) -> _Plan:
    validator = Validator(turn.ruleset, scenario.report)
    hero, outing = _validate(turn, scenario, validator)
    values = _add_up(turn, scenario, hero)
    sheet, weapon = Sheet(values), hero.weapon or Weapon()
    bonuses = {rw.fold(family): bonus for family, bonus in weapon.family_bonus.items()}
    spelling = {rw.fold(monster.family): monster.family for monster in outing.monsters}
    sheet[FAMILY_BONUS] = rw.FrozenMap({spelling.get(family, family): bonuses[family] for family in bonuses})
    sheet[STYLE], sheet[SPELLS] = weapon.style, hero.spells
    turn.call(derive_sheet, sheet)
    sheet[HP] = sheet[MAX_HP] = sheet[HP] // 1
    sheet[MANA] = sheet[MAX_MANA] = sheet[MANA] // 1
    if sheet[HP] < 1 and not any(place.lower().endswith(".hp") for place, _ in scenario.problems):
        scenario.report("hero.hp", "The hero needs some life, such as `hp = 100`.")
    if sheet[ATTACK_SPEED] < 0:
        scenario.report(
            "hero.attack_speed", f"With the items' it is {sheet[ATTACK_SPEED]}. It cannot be below 0."
        )
    fields = turn.declared(rw.UnitField)
    kept = {name: _whole(value) for name, value in values.items() if name in fields}  # Not removed rules'.
    validator.numbers(kept, "hero")
    name = rw.printable(" ".join(hero.name.split()))[:LONGEST_NAME] if scenario[NAMED_STORY] else ""
    return _Plan(hero.class_, name, kept, outing, turn.commitment(hero, outing, _other_keys(turn, scenario)))


def _whole(value: Any) -> Any:
    return value.numerator if type(value) is Fraction and value.denominator == 1 else value


def _other_keys(turn: rw.Turn, scenario: rw.Scenario) -> dict[str, Any]:
    """What other plugins read from the scenario, such as the weather, may change the fight too."""
    keys: list[Any] = [*turn.declared(rw.ScenarioField).values(), *turn.declared(rw.GameField).values()]
    own = (HERO_KEY.name, OUTING_KEY.name, NAMED_STORY.name)
    return {key.name: scenario[key] for key in keys if key in scenario and key.name not in own}


@rw.rule(hooks.setup, phase="units", owns=[HERO_NAME])
def departure(turn: rw.Turn, scenario: rw.Scenario) -> None:
    """The departure freezes the seed, the sheet and the outing, and shows a commitment to them."""
    plan = scenario.cached(_plan, turn)
    if scenario.problems:
        return
    turn.sides, turn.phase = SIDES, "away"
    turn[OUTING], turn[COMMITMENT] = plan.outing, turn.commitment(plan.digest)
    if plan.name:
        turn[HERO_NAME] = plan.name
    hero = turn.add(HERO, HERO, plan.kind, "", plan.values)
    # Refused now rather than on return, wherever that needs no knowledge of the dice.
    encounters_in(turn, plan.outing)
    if (speed := stance_of(turn, hero).speed // 1) > turn[SWINGS]:
        raise SWINGS.exceeded(turn[SWINGS], f"The hero makes {speed:,} swings a turn")


@rw.rule(hooks.check_state, id="expedition.departure.check")
def check_state(turn: rw.Turn) -> Iterator[str]:
    """A loaded state has a hero and an outing that a departure could have made."""
    outing, hero, over = turn[OUTING], turn.units.get(HERO), turn[RESULT] is not None
    if outing is None or hero is None or turn.sides != SIDES or hero.side != HERO:
        yield "An expedition has an outing, a unit `hero`, and the sides hero and monsters."
        return
    if over != (turn.before.outcome is not None):
        yield "An expedition has a result and an outcome, or neither."
    if not over and not (
        0 < hero[HP] <= hero[MAX_HP] and 0 <= hero[MANA] <= hero[MAX_MANA] and len(turn.units) == 1
    ):
        yield "Until the return the hero is alone and alive, with no more than full life and mana."
    if len(hero[SPELLS]) > turn[SPELL_SLOTS]:
        yield f"A hero equips at most {turn[SPELL_SLOTS]} spells."
    problems: list[str] = []
    validator = Validator(turn.ruleset, lambda place, message: problems.append(f"{place}: {message}"))
    validator.outing(outing, "outing")
    validator.name(turn[HERO_NAME] or "-", "hero_name")
    validator.declared("style", hero[STYLE], "hero.style")
    validator.numbers({name: hero[field] for name, field in turn.declared(rw.UnitField).items()}, "hero")
    validator.numbers(hero[FAMILY_BONUS], "hero.family_bonus")
    for index, spell in enumerate(hero[SPELLS]):
        validator.spell(spell, f"hero.spells[{index}]")
    yield from problems
