"""The event of a hit, and its sentence."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import attrs

import rulewright as rw


@attrs.frozen
class Stage:
    """A hit's amount once one rule has run."""

    rule: str
    """The rule's id: the group's, for a member of a group."""
    phase: str
    """The phase that it ran in."""
    amount: int
    """The amount after it."""


def _called(hit: Mapping[str, Any], role: str, unseen: str) -> str:
    return unseen if hit[role] is None else str(hit.get(f"{role}_name") or hit[role])


def _stopped(hit: Mapping[str, Any]) -> str:
    attacker, target = _called(hit, "attacker", "Someone"), _called(hit, "target", "someone")
    source, outcome = hit["source"], hit["outcome"]
    if outcome == "missed":
        return f"{attacker} misses {target}."
    if hit["attacker"] == hit["target"] and source != "attack":
        return f"The {source} on {target} is {outcome}."
    return f"{attacker}'s {source} on {target} is {outcome}."


def _landed(hit: Mapping[str, Any]) -> str:
    details = hit["details"] or {}
    remarks = [*(hit.get("tags") or ())]
    if "absorbed" in details:
        remarks.append(f"{details['absorbed']} more absorbed")
    ending = f" ({', '.join(remarks)})" if remarks else ""
    ending += "." if hit["hp"] is None else f", leaving {hit['hp']}."
    if hit["source"] != "attack":
        cause = details.get("name", hit["source"])
        return f"{_called(hit, 'target', 'Someone')} loses {hit['amount']} to {cause}{ending}"
    attacker, target = _called(hit, "attacker", "Someone"), _called(hit, "target", "someone")
    verb = "critically hits" if details.get("critical") else "hits"
    return f"{attacker} {verb} {target} for {hit['amount']}{ending}"


def _sentence(hit: Mapping[str, Any]) -> str:
    sentence = _landed(hit) if hit["outcome"] == "hit" else _stopped(hit)
    if "roll" in (hit["details"] or ()):
        sentence += f" The die shows {hit['details']['roll']}."
    if hit.get("dry"):
        sentence += " Out of mana, the swing is weaker."
    if hit.get("mana_cost"):
        sentence += f" The swing costs {hit['mana_cost']} mana, leaving {hit['mana_left']}."
    return sentence


HIT = rw.EventType(
    "hit",
    _sentence,
    "A hit has landed or been stopped. `hp` is the target's life after it, and `stages` comes with a trace.",
    fields={
        "attacker": str,
        "target": str,
        "source": str,
        "outcome": str,
        "amount": int,
        "damage_type": str,
        "hp": int,
        "details": Mapping[str, Any],
    },
    optional={
        "stages": list[Stage],
        "tags": tuple[str, ...],
        "attacker_name": str,
        "target_name": str,
        "mana_cost": int,
        "mana_left": int,
        "dry": bool,
        "time_ms": int,
    },
    units=("attacker", "target"),
    revealing=("hp", "details", "attacker_name", "target_name", "mana_cost", "mana_left", "dry"),
    working=("stages",),
)
