"""One viewer's frames of the live game, kept up with it and sent to a page piece by piece."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from typing import Any

import rulewright as rw
from rulewright.rendering._replay.frames import Checkpoint, Frames
from rulewright.rendering._replay.steps import Step, Viewer

from .._game.history import Played

_LISTS = "texts", "shapes", "frames"
_CHECKPOINTS = 60  # Each holds a view. Going back further draws the game again from its start.


class FrameStream:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._drawn: list[Played] = []
        self._checkpoints: dict[int, Checkpoint] = {}
        self._generation = ""
        """Changes whenever frames that a page may hold are dropped."""
        self._data: dict[str, Any] = {}
        self.frames: Frames
        self.view: dict[str, Any]
        """Of the last step."""

    def follow(self, steps: Sequence[Played]) -> None:
        if self._drawn == steps:
            return
        last = steps[-1]
        assert last.state is not None
        view = self._viewer.view(last.rules, last.state)
        pairs = enumerate(zip(self._drawn, steps[:-1], strict=False))
        same = next((at for at, (old, new) in pairs if old is not new), min(len(self._drawn), len(steps) - 1))
        if same < len(self._drawn) or not same:
            self._generation = secrets.token_hex(4)
            if same and same in self._checkpoints:
                self.frames.rewind(self._checkpoints[same])
            else:
                self.frames, same = Frames(last.rules, view, self._viewer.language), 0
        self.frames.rules, self._drawn = last.rules, []  # If a rule raises, the next call starts afresh.
        for number, played in enumerate(steps[same:], same):
            self._checkpoints[number] = self.frames.checkpoint()
            self._checkpoints.pop(number - _CHECKPOINTS, None)
            events = self._viewer.events(rw.Result(played.state or last.state, tuple(played.events)))
            if played is last:
                self.frames.add(Step(view, events, played.replayed))
            else:
                self._add_earlier(played, events)
        self._drawn, self.view, self._data = list(steps), view, self.frames.data()

    def _add_earlier(self, played: Played, events: list[dict[str, Any]]) -> None:
        """A position that today's rules cannot draw must not keep the present one from being shown."""
        before = self.frames.checkpoint()
        try:
            view = None if played.state is None else self._viewer.view(played.rules, played.state)
            self.frames.add(Step(view, events, played.replayed))
        except Exception:
            self.frames.rewind(before)
            self.frames.add(Step(None, events, replayed=False))

    @property
    def extent(self) -> str:
        """Names all that there is now. A page gives it back, to get only what has been added since."""
        return ".".join([self._generation, *(str(len(self._data[name])) for name in _LISTS)])

    def since(self, extent: str) -> dict[str, Any]:
        generation, *lengths = extent.split(".")
        if generation != self._generation or len(lengths) != len(_LISTS):
            return {**self._data, "whole": True}
        tails = {name: self._data[name][int(length) :] for name, length in zip(_LISTS, lengths, strict=True)}
        return {**self._data, **tails, "whole": False}
