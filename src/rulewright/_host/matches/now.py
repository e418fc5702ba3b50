"""All that a match holds."""

from __future__ import annotations

from typing import Any, NamedTuple

import attrs

from ..._core.model.board import Board
from ..._core.model.state import State
from ..._core.rules.scenario import Scenario
from ..._services.scenarios import start
from ..._services.storage.board_file import is_dump_of
from ..ruleset import RuleSet
from .history import Link
from .pending import Pending


class Setup(NamedTuple):
    """What a match starts from."""

    rules: RuleSet
    scenario: Scenario
    seed: str
    board: Board | None
    legacy: bool = False
    """Whether Rulewright 0.2 or earlier started it."""

    def first_state(self) -> State:
        scenario = self.rules.scenario(self.scenario)
        return start(self.rules._engine, scenario, self.seed, self.board, self.legacy)

    def load_state(self, dump: Any) -> State:
        """A state from within this match's own save."""
        return self.rules.load(dump, board=self.board_of(dump), allow_changes=True)

    def board_of(self, dump: Any) -> Board | None:
        """The host's board, unless rules had changed its terrain by the time of this dump."""
        unchanged = (
            self.board is not None and isinstance(dump, dict) and is_dump_of(self.board, dump.get("board"))
        )
        return self.board if unchanged else None


@attrs.frozen
class Upgrade:
    """The point from which a match's steps were played under its present rules."""

    step: int = attrs.field(metadata={"minimum": 0})
    length: int = attrs.field(metadata={"minimum": 0})
    """How many records the history had."""
    state: object
    """A dump of the state, which is read only for a replay."""


class Now(NamedTuple):
    """All that play changes. It is replaced whole, so no thread or Ctrl-C finds a match half changed."""

    link: Link
    state: State
    submitted: Pending = ()
    step: int = 0
    current_since: int = 0
    """The earliest step number for which orders are still accepted."""
    upgrade: Upgrade | None = None
