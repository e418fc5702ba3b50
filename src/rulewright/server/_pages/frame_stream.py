"""One viewer's frames of the live game, kept up with it and sent to a page piece by piece."""

from __future__ import annotations

import contextlib
import secrets
from collections.abc import Callable, Sequence
from typing import Any

import rulewright as rw
from rulewright.rendering._replay.frames import Checkpoint, Frames
from rulewright.rendering._replay.steps import Step, Viewer

from .._game import dry_runs
from .._game.history import Played
from .._game.workers import Stopped

_LISTS = "texts", "shapes", "frames"
_CHECKPOINTS = 60  # Each holds a view. Going back further draws the game again from its start.
_STEPS_PER_TIME_LIMIT = 50


class FrameStream:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._drawn: list[Played] = []
        self._checkpoints: dict[int, Checkpoint] = {}
        self._generation = ""
        """Changes whenever frames that a page may hold are dropped."""
        self._data: dict[str, Any] = {}
        self._endless: tuple[rw.RuleSet, Stopped] | None = None
        self.frames: Frames
        self.view: dict[str, Any]
        """Of the last step."""

    def follow(self, steps: Sequence[Played], dry_run: Callable[..., None]) -> None:
        """:param dry_run: That of the last step's rules, which draw every step."""
        if self._drawn == steps:
            return
        last = steps[-1]
        assert last.state is not None
        view = self._viewer.view(last.rules, last.state)
        pairs = enumerate(zip(self._drawn, steps[:-1], strict=False))
        same = next((at for at, (old, new) in pairs if old is not new), min(len(self._drawn), len(steps) - 1))
        if same < len(self._drawn) and same not in self._checkpoints:
            same = 0
        earlier = [self._seen(played, last.state) for played in steps[same:-1]]
        present = Step(view, self._viewer.events(rw.Result(last.state, tuple(last.events))), last.replayed)
        self._try_drawing([*earlier, present], last.rules, dry_run)
        if same < len(self._drawn) or not same:
            self._generation = secrets.token_hex(4)
            if same:
                self.frames.rewind(self._checkpoints[same])
            else:
                self.frames = Frames(last.rules, view, self._viewer.language)
        self.frames.rules, self._drawn = last.rules, []  # If a rule raises, the next call starts afresh.
        for number, step in enumerate([*earlier, present], same):
            self._checkpoints[number] = self.frames.checkpoint()
            self._checkpoints.pop(number - _CHECKPOINTS, None)
            try:
                self.frames.add(step)
            except Exception:
                if step is present:
                    raise
                # A position that today's rules cannot draw must not keep the present one from being shown.
                self.frames.rewind(self._checkpoints[number])
                self.frames.add(Step(None, step.events, replayed=False))
        self._drawn, self.view, self._data = list(steps), view, self.frames.data()

    def _seen(self, played: Played, present: rw.State) -> Step:
        """What the viewer saw of an earlier step. It has no view if the step's rules can give none."""
        events = self._viewer.events(rw.Result(played.state or present, tuple(played.events)))
        if played.state is not None:
            with contextlib.suppress(Exception):
                return Step(self._viewer.view(played.rules, played.state), events, played.replayed)
        return Step(None, events, replayed=False)

    def _try_drawing(self, steps: Sequence[Step], rules: rw.RuleSet, dry_run: Callable[..., None]) -> None:
        """Raise if drawing does not end. The same rules get no second try, which would stall every page."""
        if self._endless and self._endless[0] is rules:
            raise self._endless[1].with_traceback(None)
        patience = 1 + len(steps) // _STEPS_PER_TIME_LIMIT
        try:
            dry_run(dry_runs.draw, steps, steps[-1].view, self._viewer.language, patience=patience)
        except Stopped as error:
            self._endless = rules, error
            raise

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
