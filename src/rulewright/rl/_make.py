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
    from ._spaces import Observation

ScenarioLike = str | os.PathLike[str] | Mapping[str, Any] | rw.Scenario | None


def _prepare(rules: rw.RuleSet, scenario: ScenarioLike) -> rw.Scenario:
    if not all(map(importlib.util.find_spec, ("gymnasium", "numpy", "pettingzoo"))):
        raise rw.RulewrightError(
            'Learning needs the extra rl. In a clone of Rulewright, run: pip install ".[rl]"'
        )
    if not isinstance(rules, rw.RuleSet):
        raise rw.RulewrightError(f"Give a rule set, as `rw.assemble` makes, not {rules!r:.60}.")
    return rules.scenario(scenario)


def aec_env(
    rules: rw.RuleSet,
    scenario: ScenarioLike = None,
    *,
    max_steps: int | None = 1000,
    render_mode: str | None = None,
) -> AecEnv:
    """A PettingZoo ``AECEnv``. Its agents are the sides, and each acts once for each of its actors.

    :param max_steps: The game's steps after which an episode is truncated.
    :param render_mode: ``"ansi"`` for text, ``"human"`` to print that, ``"svg"`` or ``"rgb_array"``.
    """
    checked = _prepare(rules, scenario)
    from ._episodes import Episodes
    from ._pettingzoo import AecEnv

    return AecEnv(Episodes(rules, checked, max_steps), render_mode)


def parallel_env(
    rules: rw.RuleSet,
    scenario: ScenarioLike = None,
    *,
    max_steps: int | None = 1000,
    render_mode: str | None = None,
) -> ParallelEnv:
    """A PettingZoo ``ParallelEnv``, as :func:`aec_env`. A side with nothing to order has only action 0."""
    checked = _prepare(rules, scenario)
    from ._episodes import Episodes
    from ._pettingzoo import ParallelEnv

    return ParallelEnv(Episodes(rules, checked, max_steps), render_mode)


def gym_env(
    rules: rw.RuleSet,
    side: str,
    opponent: rw.Bot | str | Mapping[str, rw.Bot | str] = "random",
    *,
    scenario: ScenarioLike = None,
    max_steps: int | None = 1000,
    render_mode: str | None = None,
) -> GymEnv:
    """A Gymnasium ``Env`` for one side, in which bots play the others.

    :param opponent: A bot or its name, or a mapping from sides to bots. Sides that it lacks play ``random``.
    """
    checked = _prepare(rules, scenario)
    from ._episodes import Episodes
    from ._gymnasium import GymEnv

    return GymEnv(Episodes(rules, checked, max_steps), side, opponent, render_mode)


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
    checked = _prepare(rules, scenario)
    from ._decisions import Decisions
    from ._spaces import Spaces

    spaces = Spaces(rules, checked)

    def choose(rules: rw.RuleSet, state: rw.State, side: str, rng: rw.Rng) -> list[rw.Order]:
        """Plays a trained policy."""
        if side not in spaces.sides:
            raise rw.RulewrightError(f"The bot {name} was made for a scenario without the side {side}.")
        decisions = Decisions(rules, state, spaces, side)
        while decisions.actor is not None:
            decisions.choose(policy(decisions.observation()))
        return decisions.orders

    return rw.Bot(name, choose, answers=True, view_only=True)
