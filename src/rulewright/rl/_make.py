"""The ways in. Each imports the extra's libraries only when it is called."""

from __future__ import annotations

import importlib.util
import os
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, SupportsIndex

import rulewright as rw

if TYPE_CHECKING:
    from ._gymnasium import GymEnv
    from ._pettingzoo import AecEnv, ParallelEnv
    from ._seat import Observation, Seat

ScenarioLike = str | os.PathLike[str] | Mapping[str, Any] | rw.Scenario | None


def _prepare(rules: rw.RuleSet, scenario: ScenarioLike) -> tuple[rw.Scenario, dict[str, Seat]]:
    if not all(map(importlib.util.find_spec, ("gymnasium", "numpy", "pettingzoo"))):
        raise rw.RulewrightError(
            'Learning needs the extra rl. In a clone of Rulewright, run: pip install ".[rl]"'
        )
    from ._seat import Seat

    if not isinstance(rules, rw.RuleSet):
        raise rw.RulewrightError(f"Give a rule set, as `rw.assemble` makes, not {rules!r:.60}.")
    checked = rules.scenario(scenario)
    first = rules.start(checked, seed=0)  # Never an episode's own seed, which is a secret.
    return checked, {side: Seat(rules, first, side) for side in first.sides}


def aec_env(rules: rw.RuleSet, scenario: ScenarioLike = None, *, max_steps: int | None = 1000) -> AecEnv:
    """A PettingZoo ``AECEnv``. Its agents are the sides, and each acts once for each of its actors.

    :param max_steps: The game's steps after which an episode is truncated.
    """
    checked, seats = _prepare(rules, scenario)
    from ._episodes import Episodes
    from ._pettingzoo import AecEnv

    return AecEnv(Episodes(rules, checked, seats, max_steps))


def parallel_env(
    rules: rw.RuleSet, scenario: ScenarioLike = None, *, max_steps: int | None = 1000
) -> ParallelEnv:
    """A PettingZoo ``ParallelEnv``, as :func:`aec_env`. A side with nothing to order has only action 0."""
    checked, seats = _prepare(rules, scenario)
    from ._episodes import Episodes
    from ._pettingzoo import ParallelEnv

    return ParallelEnv(Episodes(rules, checked, seats, max_steps))


def gym_env(
    rules: rw.RuleSet,
    side: str,
    opponent: rw.Bot | str | Mapping[str, rw.Bot | str] = "random",
    *,
    scenario: ScenarioLike = None,
    max_steps: int | None = 1000,
) -> GymEnv:
    """A Gymnasium ``Env`` for one side, in which bots play the others.

    :param opponent: A bot or its name, or a mapping from sides to bots. Sides that it lacks play ``random``.
    """
    checked, seats = _prepare(rules, scenario)
    from ._episodes import Episodes
    from ._gymnasium import GymEnv

    return GymEnv(Episodes(rules, checked, seats, max_steps), side, opponent)


def policy_bot(
    rules: rw.RuleSet,
    policy: Callable[[Observation], SupportsIndex],
    scenario: ScenarioLike = None,
    *,
    name: str = "policy",
) -> rw.Bot:
    """A bot that gives a policy the observations of these environments, and plays the actions it returns.

    :param scenario: The one that it was trained on, which settles what each index means.
    """
    _, seats = _prepare(rules, scenario)
    from ._seat import Decisions

    def choose(rules: rw.RuleSet, state: rw.State, side: str, rng: rw.Rng) -> list[rw.Order]:
        """Plays a trained policy."""
        if side not in seats:
            raise rw.RulewrightError(f"The bot {name} was made for a scenario without the side {side}.")
        decisions = Decisions(rules, state, seats[side])
        while decisions.actor is not None:
            decisions.choose(policy(decisions.observation()))
        return decisions.orders

    return rw.Bot(name, choose, answers=True, view_only=True)
