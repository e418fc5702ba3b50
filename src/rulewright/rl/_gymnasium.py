"""Gymnasium's interface: one side learns, and bots play the others."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

import rulewright as rw
from rulewright import bots

from ._episodes import Episodes
from ._rendering import render, render_metadata
from ._spaces import Observation


class GymEnv(gymnasium.Env[Observation, SupportsIndex]):
    """Each step is one action of the side, and runs on to its next decision."""

    def __init__(
        self,
        episodes: Episodes,
        side: str,
        opponent: rw.Bot | str | Mapping[str, rw.Bot | str],
        render_mode: str | None,
    ) -> None:
        self.metadata, self.render_mode = render_metadata(render_mode), render_mode
        sides = rw.Names(episodes.sides)

        def find(name: str) -> str:
            if (found := sides.find(str(name))) is None:
                raise rw.RulewrightError(f"There is no side {name!r}. {sides.hint(str(name))}")
            return found

        self._episodes, self._side, self._ended = episodes, find(side), False
        given = opponent if isinstance(opponent, Mapping) else dict.fromkeys(episodes.sides, opponent)
        players = dict.fromkeys(episodes.sides, "random") | {find(name): bot for name, bot in given.items()}
        episodes.opponents = {
            other: bot if isinstance(bot, rw.Bot) else bots.find(episodes.rules, bot)
            for other, bot in players.items()
            if other != self._side
        }
        self.observation_space = episodes.spaces.observation_space()
        self.action_space = episodes.spaces.action_space()
        self.action_keys = episodes.spaces.actions.keys[self._side]
        """What the actions stand for, by index."""

    @property
    def game_state(self) -> rw.State:
        """The whole state, which is for the host and never for an agent."""
        return self._episodes.state

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask again, under the name by which maskable learners ask for it."""
        return self._episodes.decisions(self._side).mask().astype(np.bool_)

    def render(self) -> Any:
        """The position as the learner's side sees it."""
        return render(self._episodes.rules, self.game_state, self._side, self.render_mode)

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._episodes.begin(int(self.np_random.integers(1 << 63)) if seed is None else seed)
        self._ended = False
        self._show()
        return self._episodes.decisions(self._side).observation(), self._episodes.info(self._side)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episodes, side = self._episodes, self._side
        episodes.choose(side, action)
        episodes.advance()
        self._show()
        reward = 0.0 if self._ended else episodes.reward(side)
        self._ended = episodes.over
        observation = episodes.decisions(side).observation()
        return observation, reward, episodes.terminated, episodes.truncated, episodes.info(side)
