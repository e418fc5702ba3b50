"""Saying what a unit now is, since its name stays the same when it converts."""

from __future__ import annotations

from typing import Any

import rulewright as rw
from rulewright import hooks
from rulewright_provinces import Battle, turn_stage

from ._state import converted_to, unit_name


@rw.rule(hooks.view, id="campaign.turn.view")
def show_names(turn: rw.Turn, view: rw.View) -> None:
    """A view gives each unit's name without its side, and a converted unit's `title` with what it now is."""
    for id, shown in view.units.items():
        unit = turn.units[id]
        shown["name"] = name = unit_name(unit)
        if word := converted_to(id, unit.kind):
            shown["title"] = f"{word} ex {name}"


@rw.rule(
    turn_stage,
    id="campaign.turn.kinds",
    phase="muster",
    before=("campaign.recruit", "campaign.secret_retreats"),
)
def report_kinds(turn: rw.Turn, battle: Battle) -> None:
    """An event gives its unit's kind, and what any converted unit in it was when the turn began."""
    if not turn.recording:
        return
    plans, emit = battle.plans, battle.emit
    words = {id: word for id, plan in plans.items() if (word := converted_to(id, plan.unit.kind))}

    fog = turn.implements(hooks.sight) or turn.implements(hooks.conceal)

    def emit_with_kinds(event: rw.EventType, /, **fields: Any) -> None:
        if plan := plans.get(fields.get("unit", "")):
            fields["unit_kind"] = plan.unit.kind
        if words and (ids := _among(fields, words)):
            fields |= {"converted": ids, "converted_to": tuple(words[id] for id in ids)}
            if fog:  # Those two are withheld whole from a side that misses any part of the event.
                fields["titles"] = {id: f"{words[id]} ex {id}" for id in ids}
        emit(event, **fields)

    battle.emit = emit_with_kinds


def _among(fields: dict[str, Any], ids: dict[str, str]) -> tuple[str, ...]:
    found: dict[str, None] = {}
    for value in fields.values():
        for item in value if type(value) is tuple else (value,):
            if type(item) is str and item in ids:
                found[item] = None
    return tuple(found)
