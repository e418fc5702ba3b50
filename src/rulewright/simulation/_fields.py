"""Changing a scenario's fields by path."""

from __future__ import annotations

import copy
import os
import re
from collections.abc import Mapping
from typing import Any

import rulewright as rw

from ._game import python_number
from .results.tables import label

ScenarioLike = str | os.PathLike[str] | Mapping[str, Any] | rw.Scenario | None
_LABELS = ("id", "name", "kind")


def with_fields(rules: rw.RuleSet, scenario: ScenarioLike, fields: Mapping[str, Any]) -> rw.Scenario:
    """A copy of a scenario with some fields changed, checked as any scenario is.

    :param fields: Values by path, such as ``hero.strength``. In a list, ``units[0]`` is the first entry and
        ``units.robot`` is each whose ``id``, ``name`` or else ``kind`` is that. A missing key is added.
    """
    base = rules.scenario(scenario)
    data, fields = base.data, {path: python_number(value) for path, value in fields.items()}
    for path, value in fields.items():
        if not isinstance(path, str) or not re.fullmatch(r"[^.\[\]]+(\.[^.\[\]]+|\[[0-9]{1,9}\])*", path):
            raise rw.RulewrightError(f"{path!r} is not a field's path, such as hero.hp or units[0].hp.")
        _write(data, path, value)
    changes = ", ".join(f"{path}={label(value)[:40]}" for path, value in fields.items())
    name = f"{base.name} ({changes})" if fields else base.name
    try:
        changed = rules.scenario(data)
    except rw.InvalidData as error:
        raise rw.InvalidData(name, error.problems) from None
    changed.name = name
    return changed


def _write(data: dict[str, Any], path: str, value: object) -> None:
    *parents, last = [int(index) if index else key for index, key in re.findall(r"\[(\d+)\]|([^.\[]+)", path)]
    holders: list[Any] = [data]
    for part in parents:
        holders = [
            holder.setdefault(key, {}) if isinstance(holder, dict) else holder[key]
            for holder in holders
            for key in _keys(holder, part, path)
        ]
    for holder in holders:
        for key in _keys(holder, last, path):
            holder[key] = copy.deepcopy(value)


def _keys(holder: object, part: str | int, path: str) -> list[Any]:
    """The keys or indexes that one part of a path picks."""
    if isinstance(holder, dict) and isinstance(part, str):
        return [rw.Names(holder).find(part) or part]
    if not isinstance(holder, list):
        wanted = "list" if isinstance(part, int) else "table"
        raise rw.RulewrightError(f"{path}: what comes before {part!r} is not a {wanted} in this scenario.")
    if isinstance(part, int):
        if part >= len(holder):
            raise rw.RulewrightError(
                f"{path}: there is no [{part}] in a list of {len(holder)}, counted from 0."
            )
        return [part]
    labelled = [
        (field, index, item[key])
        for field in _LABELS
        for index, item in enumerate(holder)
        if isinstance(item, dict)
        for key in item
        if rw.fold(key) == field and isinstance(item[key], str)
    ]
    found = [(field, index) for field, index, text in labelled if rw.fold(text) == rw.fold(part)]
    if not found:
        hint = (
            rw.Names(text for _, _, text in labelled).hint(part) if labelled else "Write [0] for the first."
        )
        raise rw.RulewrightError(f"{path}: no entry has the id, name or kind {part!r}. {hint}")
    return [index for field, index in found if field == found[0][0]]
