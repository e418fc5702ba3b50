"""The versions of what is stored, and the one place where older versions are brought up to date."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..._core.base.errors import NewerFormat, Problem
from ..._core.base.names import quote
from ..data_limits import invalid

STATE = "rulewright.state"
MATCH = "rulewright.match"
WHAT = {STATE: "a dumped state", MATCH: "a saved match"}


def _only_added_keys(data: dict[str, Any]) -> dict[str, Any]:
    """The next version has more keys, all optional. Its number tells an older reader to upgrade."""
    return data


def _keep_dropped_orders(data: dict[str, Any]) -> dict[str, Any]:
    """Version 1 was written when fewer spellings were read, so what it dropped might be read today."""

    def marked(step: Any) -> Any:
        events = step.get("events") if isinstance(step, dict) else None
        first = events[0] if isinstance(events, list) and events else None
        dropped = isinstance(first, dict) and first.get("type") == "order_dropped"
        return {**step, "keep_dropped": True} if dropped else step

    steps = data.get("steps")
    return {**data, "steps": list(map(marked, steps))} if isinstance(steps, list) else data


def _mark_legacy_pause(data: dict[str, Any]) -> dict[str, Any]:
    """A step that version 2 left at a question must be run again as it was run then."""
    paused = data.get("paused")
    return {**data, "paused": {**paused, "legacy": True}} if isinstance(paused, dict) else data


def _add_numbers_and_versions(data: dict[str, Any]) -> dict[str, Any]:
    """Version 2 had no step numbers, so its steps count from 1. It kept a plugin's version with each rule.

    Its start and its steps are marked, so that they are replayed as they were played.
    """
    steps, submitted, rules = data.get("steps"), data.get("submitted", []), data.get("rules")
    if not (isinstance(steps, list) and isinstance(submitted, list) and isinstance(rules, list)):
        return data

    def extended(table: Any, **keys: object) -> Any:
        return table | keys if isinstance(table, dict) else table

    versioned = [rule for rule in rules if isinstance(rule, dict) and rule.get("version")]
    return data | {
        "steps": [extended(step, step=number, legacy=True) for number, step in enumerate(steps, 1)],
        "submitted": [extended(entry, step=len(steps)) for entry in submitted],
        "legacy": True,
        "step": len(steps),
        "current_since": len(steps),
        "versions": {str(rule.get("plugin")): rule["version"] for rule in versioned},
    }


# A format's migrations in order: the first takes version 1 to version 2. Appending one is what raises the
# version that is written. A match's own state is migrated as a state, after the match.
MIGRATIONS: dict[str, list[Callable[[dict[str, Any]], dict[str, Any]]]] = {
    STATE: [_only_added_keys, _mark_legacy_pause],
    MATCH: [_keep_dropped_orders, _add_numbers_and_versions],
}


def header(format: str) -> dict[str, Any]:
    return {"format": format, "version": len(MIGRATIONS[format]) + 1}


def migrated(data: Any, format: str, source: str) -> dict[str, Any]:
    """The data in the current version of its format, without its header."""
    found = data.get("format") if isinstance(data, dict) else None
    if found != format:
        other = f" It is {WHAT[found]}." if found in (STATE, MATCH) else ""
        raise invalid(source, "", f"This is not {WHAT[format]}.{other}")
    version, current = data.get("version"), header(format)["version"]
    if type(version) is not int or version < 1:
        raise invalid(source, "version", f"Must be a whole number from 1, not {quote(version)}.")
    if version > current:
        message = (
            f"This was written by a newer Rulewright, in format version {quote(version)}, and this one reads "
            f"up to version {current}. Upgrade Rulewright to open it."
        )
        raise NewerFormat(source, [Problem("", message)])
    for migrate in MIGRATIONS[format][version - 1 :]:
        data = migrate(data)
    return {key: value for key, value in data.items() if key not in ("format", "version")}
