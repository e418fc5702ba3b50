"""What a check has found, the game that shows it, and how both are told."""

from __future__ import annotations

import json
import os
import pprint
import traceback
from collections.abc import Sequence
from itertools import groupby, zip_longest
from typing import Any

import attrs

import rulewright as rw

MAX_STEPS = 1_000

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


@attrs.frozen
class Game:
    """All that it takes to play a game again."""

    scenario: Any
    seed: int | str
    steps: Sequence[Sequence[str]]


NO_GAME = Game(None, 0, ())
"""For a fault that comes before there is a scenario."""


class Fault(Exception):
    """A broken law or a failed invariant. Any exception behind it is its ``__cause__``."""

    game = NO_GAME
    reproduction: str | None = None
    """The call that shows it, where no game does."""
    check: str | None = None
    """The referee's check that was running, or had run last."""

    def __init__(
        self, law: str, detail: str, rule: str | None = None, invariant: str | None = None, variety: str = ""
    ) -> None:
        """:param variety: Which of a law's checks has failed, so that shrinking keeps to that one."""
        super().__init__(detail)
        self.variety = variety
        self.law = law
        self.detail = detail
        self.rule = rule
        self.invariant = invariant
        self.notes: list[str] = []
        self.suspects: set[str] | None = None  # The groups that were running, where the rule is unknown.

    def like(self, other: Fault) -> bool:
        """Whether this is the same fault, as far as can be told, in what may be another game."""
        mine, theirs = (
            (f.law, f.variety, f.invariant, type(f.__cause__), f.law == "crash" and f.rule)
            for f in (self, other)
        )
        return mine == theirs


def describe_error(error: BaseException) -> str:
    """An exception in a line or two, with the place that raised it."""
    text = f"{type(error).__name__}: {error}".removesuffix(": ")
    ours = os.path.dirname(rw.__file__) + os.sep
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if not frame.filename.startswith(ours):
            return f"{text}\n{frame.filename}, line {frame.lineno}: {frame.line}".removesuffix(": ")
    return text


def difference(one: Any, other: Any, place: str = "") -> str:
    """Where two pieces of JSON data first differ, and how."""
    if isinstance(one, dict) and isinstance(other, dict):
        for key in {**one, **other}:
            if (mine := one.get(key, ...)) != (theirs := other.get(key, ...)):
                return difference(mine, theirs, f"{place}.{key}".lstrip("."))
    if isinstance(one, list) and isinstance(other, list):
        for index, (mine, theirs) in enumerate(zip_longest(one, other, fillvalue=...)):
            if mine != theirs:
                label = mine.get("id", index) if isinstance(mine, dict) else index
                return difference(mine, theirs, f"{place}[{label}]")
    return f"{place or 'it'} is {_shown(one)} and then {_shown(other)}"


def _shown(value: Any) -> str:
    text = "absent" if value is ... else json.dumps(value, default=repr, ensure_ascii=False)
    return text if len(text) <= 200 else f"{text[:200]}..."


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
    reproduction = f"from rulewright.testing import check_game\n\ncheck_game(\n{call})"
    if fault.game is NO_GAME:
        reproduction = (
            f"from rulewright.testing import check_rules\n\n{fault.reproduction or 'check_rules(rules)'}"
        )

    if fault.invariant is not None:
        heading = f"The invariant {fault.invariant} fails."
    else:
        heading = f"The law {fault.law!r} is broken: {LAWS[fault.law]}"
    lines = [heading, *([f"Rule: {fault.rule}"] if fault.rule else []), fault.detail, *fault.notes]
    error = CheckFailed("\n".join([*lines, "", "To reproduce it:", "", reproduction]))
    error.law, error.invariant, error.rule, error.detail = (
        fault.law,
        fault.invariant,
        fault.rule,
        fault.detail,
    )
    error.scenario, error.seed, error.orders, error.reproduction = (
        scenario,
        fault.game.seed,
        steps,
        reproduction,
    )
    return error
