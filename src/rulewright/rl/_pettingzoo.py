"""PettingZoo's two interfaces."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Any, SupportsIndex

import pettingzoo  # type: ignore[import-untyped]
from gymnasium import spaces

import rulewright as rw

from ._encodings import Vector
from ._episodes import Episodes
from ._rendering import render, render_metadata
from ._spaces import Observation

Infos = dict[str, dict[str, Any]]


class _Sides:
    """What the two have in common."""

    def __init__(self, episodes: Episodes, render_mode: str | None) -> None:
        self._episodes, shared = episodes, episodes.spaces
        self.metadata = {
            "name": episodes.rules.name,
            "is_parallelizable": False,
            **render_metadata(render_mode),
        }
        self.render_mode = render_mode
        self.possible_agents = list(episodes.sides)
        self.agents: list[str] = []
        self.observation_spaces = {side: shared.observation_space() for side in episodes.sides}
        self.action_spaces = {side: shared.action_space() for side in episodes.sides}
        self.action_keys = shared.actions.keys
        """For each side, what its actions stand for, by index."""

    @property
    def game_state(self) -> rw.State:
        """The whole state, which is for the host and never for an agent."""
        return self._episodes.state

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @cached_property
    def state_space(self) -> spaces.Space[Any]:
        """The space of :meth:`state`."""
        return self._episodes.spaces.state_space()

    def state(self) -> Vector:
        """The whole position as numbers, secrets included, for a critic and never for a policy."""
        return self._episodes.spaces.state(self.game_state)

    def render(self) -> Any:
        """The position as a spectator sees it."""
        return render(self._episodes.rules, self.game_state, None, self.render_mode)

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def close(self) -> None:
        """Nothing is held open."""

    def _begin(self, seed: int | None) -> None:
        self._episodes.begin(seed)
        self.agents = list(self.possible_agents)
        self._show()

    def _require_agents(self) -> None:
        if not self.agents:
            raise rw.RulewrightError("No episode is under way. Call `reset` first.")

    def _infos(self) -> Infos:
        return {side: self._episodes.info(side) for side in self.agents}

    def _results(self) -> tuple[dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        episodes = self._episodes
        return (
            {side: episodes.reward(side) for side in self.agents},
            dict.fromkeys(self.agents, episodes.terminated),
            dict.fromkeys(self.agents, episodes.truncated),
            self._infos(),
        )


class AecEnv(_Sides, pettingzoo.AECEnv):  # type: ignore[misc]
    """The sides act one after another. None learns of another's orders before the step is played."""

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        self._begin(seed)
        self._skip_agent_selection = None
        self._report()

    def observe(self, agent: str) -> Observation:
        return self._episodes.decisions(agent).observation()

    def step(self, action: SupportsIndex | None) -> None:
        self._require_agents()
        if self._episodes.over:
            self._was_dead_step(action)
            return
        self._episodes.choose(self.agent_selection, action)  # type: ignore[arg-type]
        self._episodes.advance()
        self._show()
        self._report()

    def _report(self) -> None:
        self.rewards, self.terminations, self.truncations, self.infos = self._results()
        self._cumulative_rewards = dict(self.rewards)  # The only reward comes at the end.
        self.agent_selection: str = self._episodes.deciding() or self.agents[0]


class ParallelEnv(_Sides, pettingzoo.ParallelEnv):  # type: ignore[misc]
    """The sides act together, and the game steps once none has an actor left to order."""

    def reset(
        self, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        self._begin(seed)
        return self._observations(), self._infos()

    def step(
        self, actions: Mapping[str, SupportsIndex]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        self._require_agents()
        episodes = self._episodes
        # All are checked before any is taken, so that a bad one changes nothing.
        indexes = {side: episodes.decisions(side).index(action) for side, action in actions.items()}
        for side in self.agents:
            if side not in indexes and (actor := episodes.decisions(side).actor):
                raise rw.RulewrightError(f"{side} has an order to give for {actor}, so it needs an action.")
        for side, index in indexes.items():
            episodes.choose(side, index)
        episodes.advance()
        self._show()
        results = self._observations(), *self._results()
        if episodes.over:
            self.agents = []
        return results

    def _observations(self) -> dict[str, Observation]:
        return {side: self._episodes.decisions(side).observation() for side in self.agents}
