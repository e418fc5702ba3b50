"""What a match holds: its set-up, which never changes, and its present."""

from __future__ import annotations

from typing import Any, NamedTuple

import attrs

from ..._core.base.errors import RulewrightError
from ..._core.base.names import quote
from ..._core.model.board import Board
from ..._core.model.state import State, pause_of
from ..._core.rules.scenario import Scenario
from ..._services.scenarios import start
from ..._services.storage.board_file import is_dump_of
from ..._services.storage.state_writer import state_digest
from ..ruleset import RuleSet
from .history import Link, Record
from .pending import Pending, after_step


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

    def is_stale(self, step: int | None) -> bool:
        """Whether a step's number was given, and orders are no longer taken for it."""
        if step is not None and (not isinstance(step, int) or isinstance(step, bool)):
            raise RulewrightError(f"A step is a whole number from `match.step`, not {quote(step)}.")
        return step is not None and not self.current_since <= step <= self.step

    def after(self, record: Record, state: State) -> Now:
        """The match with one more step. Its record gets its number and the state's digest."""
        record = attrs.evolve(record, digest=state_digest(state), step=self.step + 1)
        submitted = after_step(self.submitted, self.state, record.host)
        moved_on = not record.host or record.answers or pause_of(state) or state.outcome
        current_since = record.step if moved_on else self.current_since
        return Now(Link(self.link, record, state), state, submitted, record.step, current_since, self.upgrade)
