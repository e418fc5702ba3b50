"""The laws that one process cannot check.

A loop over a set of strings varies with the hash seed. A worker has a copy of the rules. And a table that
rule sets share is only empty in a fresh process.
"""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import attrs
import cloudpickle  # type: ignore[import-untyped]

import rulewright as rw

from .._fault import Fault, Game, difference
from .._rule_sets import added_groups
from .._shrink import size
from .subprocess_replay import snapshots

_SCRIPT = os.path.join(os.path.dirname(__file__), "subprocess_replay.py")
# Set in the other processes, where importing a rule's module may start a check again.
_NESTED = "RULEWRIGHT_CHECKING_HASH_ORDER"

_DETAILS = {
    "hash_order": "With one PYTHONHASHSEED and then another, {}. Sort a set before looping over it.",
    "isolation": (
        "In a fresh process, and then in one that has played the game with other settings or rules, {}. "
        "Keep no table in a global or an `lru_cache`: use `turn.cached` or `turn.ruleset.cached`."
    ),
    "workers": (
        "Here and then in a fresh process, {}. A rule compares something that has been copied with its "
        "original, or reads a global that this process has changed, or loops over a set."
    ),
}


class _CannotRun(Exception):
    """Why the games could not be played elsewhere."""


def _first_divergence(law: str, games: Sequence[Game], played: Any, replayed: Any) -> Fault | None:
    """The fault of the smallest game that goes two ways, cut short at the step where it does."""
    faults = []
    for game, mine, theirs in zip(games, played, replayed, strict=True):
        for count, (one, other) in enumerate(zip(mine, theirs, strict=False)):
            if one != other:
                faults.append(Fault(law, _DETAILS[law].format(difference(one, other))))
                faults[-1].game = attrs.evolve(game, steps=game.steps[:count])
                break
    return min(faults, key=lambda fault: size(fault.game), default=None)


class OtherProcesses:
    """Make it before any game is played, so that its copy of the rules has remembered nothing."""

    def __init__(self, rules: rw.RuleSet) -> None:
        self._rules = rules
        self._pickled: bytes | Exception
        try:
            self._pickled = cloudpickle.dumps(rules)
        except Exception as error:
            self._pickled = error

    def check(self, games: Sequence[Game]) -> str | None:
        """Play the games in other processes. If they cannot be, it gives a sentence that says why."""
        try:
            fault = None if _NESTED in os.environ else self._fault(games)
        except _CannotRun as reason:
            return f"Hash order was not checked, since the rules do not run in another process: {reason}"
        if fault is None:
            return None
        added = self._rules.cached(added_groups)
        for group in added[:5]:
            with contextlib.suppress(rw.AssemblyError, _CannotRun):
                if not OtherProcesses(self._rules.changed(without=[group]))._fault([fault.game]):
                    fault.rule = group
                    break
        raise fault

    def _play(self, games: Sequence[Game], hash_seed: int, after_variants: bool = False) -> Any:
        added = self._rules.cached(added_groups) if after_variants else None
        path = os.pathsep.join(os.path.abspath(folder) for folder in sys.path)
        environment = {**os.environ, "PYTHONHASHSEED": str(hash_seed), "PYTHONPATH": path, _NESTED: "1"}
        try:
            job = cloudpickle.dumps(
                (self._pickled, [attrs.astuple(it, recurse=False) for it in games], added)
            )
            done = subprocess.run(
                [sys.executable, "-P", _SCRIPT], input=job, env=environment, capture_output=True
            )
        except Exception as error:
            raise _CannotRun(str(error)) from None
        if done.returncode:
            raise _CannotRun("".join(done.stderr.decode(errors="replace").splitlines()[-1:]))
        return json.loads(done.stdout.splitlines()[-1])

    def _fault(self, games: Sequence[Game]) -> Fault | None:
        if isinstance(self._pickled, Exception):
            raise _CannotRun(str(self._pickled))
        with ThreadPoolExecutor() as pool:
            first, second, third = pool.map(self._play, [games] * 3, (1, 2, 3), (False, False, True))
        if fault := _first_divergence("hash_order", games, first, second):
            return fault
        if third != first:  # It differs in two ways, which saves a process when all is well.
            fresh = self._play(games, 3)
            fault = _first_divergence("hash_order", games, first, fresh)
            return fault or _first_divergence("isolation", games, fresh, third)
        here = [list(snapshots(self._rules, game.scenario, game.seed, game.steps)) for game in games]
        return _first_divergence("workers", games, json.loads(json.dumps(here)), first)
