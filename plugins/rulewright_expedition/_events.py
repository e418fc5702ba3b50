"""The events of an outing. Each has its time, and the hero's name if there is one."""

from __future__ import annotations

import string
from collections.abc import Mapping
from typing import Any

import rulewright as rw

HERO_NAME = rw.GameField("hero_name", "", "What the story calls the hero.")
# Reading a scenario turns this on. A match of 0.1.0 holds its scenario already read, so its digests stand.
NAMED_STORY = rw.ScenarioField(
    "named_story", False, "Whether the story uses the hero's `name`. A scenario with a name gets true."
)


def common_fields(turn: rw.Turn, time_ms: int) -> dict[str, Any]:
    """The fields that every event of the story has."""
    name = turn[HERO_NAME]
    return {"time_ms": time_ms, "hero_name": name} if name else {"time_ms": time_ms}


_TEXTS = ("monster", "name", "family", "spell", "kind")


def _event(
    name: str, template: str, doc: str, *fields: str, optional: Mapping[str, Any] | None = None, **more: Any
) -> rw.EventType:
    """In the template, `{hero}` is the hero's name or "The hero". Fields but the `_TEXTS` are numbers."""

    def sentence(event: Mapping[str, Any]) -> str:
        shown = {key: "?" if value is None else value for key, value in event.items()}
        return template.format_map(shown | {"hero": event.get("hero_name", "The hero")})

    named = [field for _, field, _, _ in string.Formatter().parse(template) if field and field != "hero"]
    return rw.EventType(
        name,
        sentence,
        doc,
        fields={field: str if field in _TEXTS else int for field in (*named, *fields, "time_ms")},
        optional={"hero_name": str, **(optional or {})},
        units=("monster",) if "monster" in named else (),
        **more,
    )


BEGAN = _event(
    "encounter_began",
    "Encounter {number}: {monster}, with {monster_hp} life, hits for {damage}. "
    "{hero} has {hp} life and {mana} mana.",
    "An encounter begins. `monster` is the id that hits give. `absorb` is the hero's shield.",
    *("name", "family", "absorb"),
    revealing=("name", "family", "monster_hp", "damage"),
)
REGENERATED = _event("mana_regained", "{hero} regains {amount} mana, and has {mana}.", "Mana regenerates.")
CAST = _event("spell_cast", "{hero} casts {spell}, and has {mana} mana.", "A spell is cast.", "kind", "turn")
HEALED = _event("healed", "{hero} heals {amount}, and has {hp} life.", "A spell restores life.")
SHIELD_RAISED = _event("shield_raised", "{hero} has a shield of {absorb}.", "A spell raises a shield.")
RESTED = _event("rested", "{hero} rests, and has {hp} life and {mana} mana.", "A rest has ended.")
KILLED = _event(
    "killed",
    "{monster} dies, for {gold} gold and {xp} xp.",
    "A monster dies. `data` is the host's own, from its entry.",
    *("name", "family"),
    optional={"data": Mapping[str, Any]},
    revealing=("name", "family"),
)
FELL = _event("fell", "{hero} falls to {monster}.", "The hero is at 0 life.")
GAVE_UP = _event(
    "gave_up", "{hero} gives up after {turns} turns against {monster}.", "The turns have run out."
)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def earnings(result: Mapping[str, Any]) -> str:
    return f"{_count(result['kills'], 'kill')}, {result['gold']} gold and {result['xp']} xp"


def _returned(event: Mapping[str, Any]) -> str:
    hero = event.get("hero_name", "The hero")
    sentence = f"{hero} returns after {_count(event['turns'], 'turn')}, with {earnings(event)}."
    if not (event.get("reward_gold") or event.get("reward_xp")):
        return sentence
    reward = f"reward of {event['reward_gold']} gold and {event['reward_xp']} xp"
    if event["completed"]:
        return f"{sentence} That includes the {reward} for reaching the end."
    return f"{sentence} The {reward} is lost, since it is only for reaching the end."


RETURNED = rw.EventType(
    "returned",
    _returned,
    "The view's `result`. `reward_gold` and `reward_xp` are what was promised, and are paid if `completed`. "
    "Only then is there the reward's `data`.",
    fields={
        "completed": bool,
        "kills": int,
        "kills_by_family": Mapping[str, int],
        "gold": int,
        "xp": int,
        "turns": int,
        "hp": int,
        "mana": int,
        "time_ms": int,
    },
    optional={"hero_name": str, "reward_gold": int, "reward_xp": int, "data": Mapping[str, Any]},
)
