"""Moving a match to other rules."""

from __future__ import annotations

from collections.abc import Container
from typing import Any

import rulewright as rw


def migrate(match: rw.Match, rules: rw.RuleSet) -> rw.Match:
    """The match's record and position under other rules, less the fields that none of them owns.

    :raises RulewrightError: If the position does not fit them.
    """
    if match.rules is rules:
        return match.fork()
    old = match.dump()
    state = old["state"]
    del state["rules"]  # Or loading would warn of the very change that was asked for.
    for position in filter(None, (state, state.get("paused", {}).get("start"))):
        _drop_unowned(position, rules)
    # The scenario may name what has been switched off, which only these rules can say how to save.
    migrated = rw.Match(rules, match.scenario, match.seed).dump() | {"state": state}
    migrated |= {key: old[key] for key in ("steps", "step", "current_since")}
    return rw.Match.load(migrated, game=rules)


def _drop_unowned(position: dict[str, Any], rules: rw.RuleSet) -> None:
    holders: list[tuple[dict[str, Any], Container[str]]] = [(position, rules.declared(rw.GameField))]
    holders += [(unit, rules.declared(rw.UnitField)) for unit in position["units"]]
    for holder, owned in holders:
        holder["fields"] = {name: value for name, value in holder["fields"].items() if name in owned}


def can_answer(match: rw.Match) -> bool:
    """Whether an open question, if there is one, is still reached by the step that asked it."""
    question = match.rules.question(match.state)
    if question is not None:
        try:
            match.rules.step(match.state, [rw.Answer(question.side, question.options[0])], events=False)
        except (rw.Mismatch, rw.IllegalOrder):
            return False
    return True


def check_playable(match: rw.Match) -> None:
    """Run the rules that a page needs, so that a mistake in one raises before they are taken up."""
    rules, state = match.rules, match.state
    for side in (None, *state.sides):
        rules.query(None, rw.hooks.draw, rw.Picture(rules.view(state, side)))
    for actor in rules.actors(state):
        rules.describe(state, rules.legal_orders(state, actor)[0])
