"""Moving a match to other rules."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Mapping
from typing import Any

import rulewright as rw

_SET_ASIDE = "rulewright.set_aside"
"""In a match's metadata: the values of the fields that no rule owns now, for when one does again."""

_Values = dict[str, dict[str, object]]
"""The values of fields, by unit, and under the empty name the game's."""


def migrate(match: rw.Match, rules: rw.RuleSet) -> rw.Match:
    """The match's record and position under other rules. A question that they do not ask is taken back.

    :raises RulewrightError: If the position does not fit them.
    """
    return match.fork() if match.rules is rules else load_under(rules, match.dump())


def load_under(rules: rw.RuleSet, saved: Mapping[str, Any]) -> rw.Match:
    """A match's dump under other rules. Fields that they lack are set aside, and those they regain return."""
    state, metadata = copy.deepcopy(saved["state"]), dict(saved.get("metadata", {}))
    before = rules.convert(metadata.pop(_SET_ASIDE, {}), dict[str, _Values], f"metadata.{_SET_ASIDE}")
    aside = {"state": _exchange_fields(state, before.get("state", {}), rules)}
    if start := state.get("paused", {}).get("start"):
        name = f"start of step {start['steps']}"
        aside[name] = _exchange_fields(start, before.get(name, before.get("state", {})), rules)
    if any(aside.values()):
        metadata[_SET_ASIDE] = aside
    changed = {**saved, "state": state, "metadata": metadata, "submitted": []}
    return rw.Match.load(changed, game=rules, allow_changes=True)


def fields_set_aside(match: rw.Match) -> list[str]:
    """The names of the fields whose values wait for a rule to own them again."""
    aside = match.rules.convert(match.metadata.get(_SET_ASIDE, {}), dict[str, _Values], "metadata")
    return sorted({name for values in aside.get("state", {}).values() for name in values})


def _exchange_fields(position: dict[str, Any], aside: _Values, rules: rw.RuleSet) -> _Values:
    """Leave in a dumped position the values that the rules own, of its own and those aside. Give the rest."""
    unowned: _Values = {}
    for key, holder, owned in _holders(position, rules):
        values = aside.get(key, {}) | holder["fields"]
        holder["fields"] = {name: value for name, value in values.items() if name in owned}
        if rest := {name: value for name, value in values.items() if name not in owned}:
            unowned[key] = rest
    return unowned


def _holders(position: dict[str, Any], rules: rw.RuleSet) -> Iterator[tuple[str, dict[str, Any], set[str]]]:
    """The game and each unit, with the present and former names of the fields that it can have."""
    yield "", position, {n for it in rules.declared(rw.GameField).values() for n in (it.name, *it.was)}
    of_units = {n for it in rules.declared(rw.UnitField).values() for n in (it.name, *it.was)}
    for unit in position["units"]:
        yield unit["id"], unit, of_units
