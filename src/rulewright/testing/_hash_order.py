"""The law that one process cannot check: a loop over a set of strings varies with the hash seed."""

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

from ._fault import Fault, Game, difference
from ._shrink import size
from ._watch import added_groups

_SCRIPT = os.path.join(os.path.dirname(__file__), "_elsewhere.py")
_HASH_SEEDS = ("1", "2", "3")
# Set in the other processes, where importing a rule's module may start a check again.
_NESTED = "RULEWRIGHT_CHECKING_HASH_ORDER"


class _Obstacle(Exception):
    """Why the games could not be played elsewhere."""


def _play(job: bytes, hash_seed: str) -> Any:
    path = os.pathsep.join(os.path.abspath(folder) for folder in sys.path)
    environment = {**os.environ, "PYTHONHASHSEED": hash_seed, "PYTHONPATH": path, _NESTED: "1"}
    try:
        done = subprocess.run(
            [sys.executable, "-P", _SCRIPT], input=job, env=environment, capture_output=True
        )
    except OSError as error:
        raise _Obstacle(str(error)) from None
    if done.returncode:
        raise _Obstacle("".join(done.stderr.decode(errors="replace").splitlines()[-1:]))
    return json.loads(done.stdout.splitlines()[-1])


def _faults(rules: rw.RuleSet, games: Sequence[Game]) -> list[Fault]:
    """One for each game that goes two ways, cut short at the step where it does."""
    try:
        job = cloudpickle.dumps((rules, [(game.scenario, game.seed, game.steps) for game in games]))
    except Exception as error:
        raise _Obstacle(str(error)) from None
    with ThreadPoolExecutor() as pool:
        first, *others = pool.map(_play, [job] * len(_HASH_SEEDS), _HASH_SEEDS)
    faults = []
    for hash_seed, played in zip(_HASH_SEEDS[1:], others, strict=True):
        for game, mine, theirs in zip(games, first, played, strict=True):
            for count, (one, other) in enumerate(zip(mine, theirs, strict=False)):
                if one != other:
                    detail = (
                        f"With PYTHONHASHSEED at {_HASH_SEEDS[0]} and then at {hash_seed}, "
                        f"{difference(one, other)}. Sort a set before looping over it."
                    )
                    faults.append(Fault("hash_order", detail))
                    faults[-1].game = attrs.evolve(game, steps=game.steps[:count])
                    break
    return faults


def check_hash_order(rules: rw.RuleSet, games: Sequence[Game]) -> str | None:
    """Play the games in other processes. If they cannot be, it gives a sentence that says why."""
    try:
        faults = [] if _NESTED in os.environ else _faults(rules, games)
    except _Obstacle as obstacle:
        return f"Hash order was not checked, since the rules do not run in another process: {obstacle}"
    if not faults:
        return None
    fault = min(faults, key=lambda fault: size(fault.game))
    for group in added_groups(rules)[:5]:
        with contextlib.suppress(rw.AssemblyError, _Obstacle):
            if not _faults(rules.changed(without=[group]), [fault.game]):
                fault.rule = group
                break
    raise fault
