"""A fault as the user is told it, with Python source that shows it again."""

from __future__ import annotations

import os
import pprint
from itertools import groupby
from typing import Any

import rulewright as rw

from ._fault import MAX_STEPS, NO_GAME, Fault

LAWS = {
    "crash": "No rule raises an exception.",
    "determinism": "A seed and its orders always give the same game.",
    "hash_order": "A seed and its orders give the same game in every process.",
    "workers": "A copy of the rule set in another process plays the same game.",
    "isolation": "A game is the same whatever other rule sets have been played in the process.",
    "events": "A game is the same with events or without, and its events are JSON.",
    "listing": "Listed orders are accepted.",
    "refusal": "Orders that `check` refuses are refused by `step`, and no others.",
    "notation": "An order's text is one line that parses back to an equal order.",
    "immutability": "Steps and queries leave their input unchanged.",
    "reload": "A state or a match saves and loads as it was, which changes no later step.",
    "odds": "Odds sum to 1 and contain what happens, with its events.",
    "sequence": "The sequence of different actors' orders does not matter.",
    "view": "Views are JSON, and redrawing what a side cannot see leaves its view as it was.",
    "secrecy": "Nothing that a player is sent reveals the seed.",
    "leak": "Two states that differ only in what a side cannot see look the same to that side.",
    "questions": "A step that stops at its questions ends as it does when they are answered at once.",
    "playout": "A playout gives the same state as the same choices through `step`.",
    "learning": "Evaluations are from 0 to 1, listed orders have keys, and observations keep their length.",
    "bounds": "A field stays within its `minimum` and `maximum`.",
    "ending": "Games end.",
}


class CheckFailed(AssertionError):
    """A law was broken, an invariant failed or a rule crashed. The message has all of the attributes."""

    __module__ = "rulewright.testing"  # As tracebacks should show it.

    law: str
    """The name of the law, such as ``determinism`` or ``crash``, or else ``invariant``."""
    invariant: str | None
    """The name of the invariant, if one failed."""
    rule: str | None
    """The id of the rule or group at fault, where that can be known."""
    detail: str
    """What happened."""
    scenario: Any
    """The scenario of a game that shows it."""
    seed: int | str
    """That game's seed."""
    orders: list[list[str]]
    """That game's orders, step by step."""
    reproduction: str
    """Python source that fails in the same way, given ``rules`` and the invariant."""


def failure(fault: Fault, max_steps: int) -> CheckFailed:
    scenario, steps = fault.game.scenario, [list(step) for step in fault.game.steps]
    if isinstance(scenario, os.PathLike):
        scenario = os.fspath(scenario)
    scenario = scenario.data if isinstance(scenario, rw.Scenario) else rw.plain(scenario)
    reproduction = _reproduction(fault, scenario, steps, max_steps)
    if fault.invariant is not None:
        heading = f"The invariant {fault.invariant} fails."
    else:
        heading = f"The law {fault.law!r} is broken: {LAWS[fault.law]}"
    lines = [heading, *([f"Rule: {fault.rule}"] if fault.rule else []), fault.detail, *fault.notes]
    error = CheckFailed("\n".join([*lines, "", "To reproduce it:", "", reproduction]))
    error.law, error.invariant = fault.law, fault.invariant
    error.rule, error.detail = fault.rule, fault.detail
    error.scenario, error.seed, error.orders = scenario, fault.game.seed, steps
    error.reproduction = reproduction
    return error


def _reproduction(fault: Fault, scenario: Any, steps: list[list[str]], max_steps: int) -> str:
    if fault.game is NO_GAME:
        return f"from rulewright.testing import check_rules\n\n{fault.reproduction or 'check_rules(rules)'}"
    arguments = [
        "rules",
        f"scenario={_literal(scenario, 4)}",
        f"seed={fault.game.seed!r}",
        f"orders={_steps(steps)}",
    ]
    if fault.invariant is not None:
        arguments.append(
            f"invariants={f'[{fault.invariant}]' if fault.invariant.isidentifier() else 'invariants'}"
        )
    if max_steps != MAX_STEPS:
        arguments.append(f"max_steps={max_steps}")
    if fault.law in ("hash_order", "workers", "isolation"):
        arguments.append("hash_order=True")
    call = "".join(f"    {argument},\n" for argument in arguments)
    return f"from rulewright.testing import check_game\n\ncheck_game(\n{call})"


def _literal(value: Any, indent: int) -> str:
    """Python source for JSON data, with one entry a line where it is long."""
    flat = pprint.pformat(value, width=1 << 20, sort_dicts=False)
    if len(flat) + indent <= 90 or not isinstance(value, (dict, list)):
        return flat
    if isinstance(value, dict):
        entries = [f"{key!r}: {_literal(item, indent + 4)}" for key, item in value.items()]
    else:
        entries = [_literal(item, indent + 4) for item in value]
    return "".join(
        [flat[0], *(f"\n{' ' * (indent + 4)}{entry}," for entry in entries), "\n", " " * indent, flat[-1]]
    )


def _steps(steps: list[list[str]]) -> str:
    """A long run of one step, as in a game that never ends, is written as a product."""
    parts: list[str] = []
    runs = [(step, len(list(run))) for step, run in groupby(steps)]
    for long, group in groupby(runs, key=lambda run: run[1] > 5):
        if long:
            parts += [f"[{step!r}] * {count}" for step, count in group]
        else:
            parts.append(_literal([step for step, count in group for _ in range(count)], 4))
    return " + ".join(parts) or "[]"
