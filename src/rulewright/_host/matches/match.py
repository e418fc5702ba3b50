"""A match: a state with its history."""

from __future__ import annotations

import copy
import json
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Self, overload

from ..._core.base.errors import RulewrightError, RulewrightWarning
from ..._core.base.names import quote
from ..._core.model.board import Board
from ..._core.model.question import Answerer
from ..._core.model.refusals import Refusal
from ..._core.model.rng import seed_text
from ..._core.model.state import Result, State
from ..._core.model.unit import Unit
from ..._core.play.engine import Engine
from ..._core.play.orders.admit import OrderLike, Orders
from ..._services.files import FilePath
from ..._services.languages.edge import translating
from ..._services.scenarios import ScenarioLike, starting_scenario
from ..order_data import read_order, read_orders
from ..recipe import several
from ..ruleset import RuleSet
from . import match_reader, match_writer, pending, rewind
from .history import Link, Record, chain
from .now import Now, Setup
from .recording import apply_order, play_step
from .replay import replay
from .save_files import SaveFiles


class Match:
    """A game with its history, which can be undone, saved and verified.

    It holds the seed and every secret, so send players only its views and events.

    Its arguments are those of :meth:`RuleSet.start`. Threads may share one, and ``copy.copy`` forks it.
    """

    def __init__(
        self,
        rules: RuleSet,
        scenario: ScenarioLike = None,
        seed: int | str | None = None,
        *,
        board: Board | None = None,
        units: Iterable[Unit] | None = None,
    ) -> None:
        if not isinstance(rules, RuleSet):
            raise RulewrightError(f"A match takes a rule set from rw.assemble, not {quote(rules)}.")
        found = starting_scenario(rules._engine, scenario, board, units)
        self._setup = Setup(rules, found, seed_text(seed), board)
        self._files = SaveFiles()
        self.metadata: dict[str, Any] = {}
        """The host's own JSON data, such as who plays each side. It is saved, and play never changes it."""
        first = self.first_state()
        self._hold(Now(Link(None, None, first), first))
        self._json()  # Refuse at once a start that cannot be saved.

    def _hold(self, now: Now) -> None:
        self._now = now
        self._lock = threading.RLock()
        self._history: tuple[Link | None, tuple[Record, ...]] = None, ()

    @property
    def _engine(self) -> Engine:
        return self._setup.rules._engine

    @property
    def rules(self) -> RuleSet:
        """The rule set."""
        return self._setup.rules

    @property
    def scenario(self) -> dict[str, Any]:
        """The scenario, as JSON data."""
        return self._setup.scenario.data

    @property
    def seed(self) -> str:
        """The secret seed."""
        return self._setup.seed

    @property
    def state(self) -> State:
        """The present state."""
        return self._now.state

    @property
    def step(self) -> int:
        """A number that starts at 0, and to which every step, answer, host's order and undo adds one.

        Send it with each view, and pass it back to :meth:`submit`, so that late orders are not taken for the
        next step. A number stays current while only host's orders have followed it, and none of them has
        asked a question or ended the game.
        """
        return self._now.step

    @property
    def upgraded(self) -> int | None:
        """The :attr:`step` at which the match was last loaded under changed rules, or else None."""
        return self._now.upgrade.step if self._now.upgrade else None

    def events_for(
        self, side: str | None = None, language: str | None = None, *, since: int = 0
    ) -> list[dict[str, Any]]:
        """The history's events as JSON data that is safe to send to that side, or with None to a spectator.

        :param since: Give only the events after this number. Each event has its own under ``step``.
        """
        if not isinstance(since, int):
            raise RulewrightError(f"`since` is a whole number from `match.step`, not {quote(since)}.")
        now, side = self._now, side if side is None else self._side(side)
        self.rules.language(language)  # An unknown one is refused even before there is an event.
        return [
            {**event, "step": record.step}
            for record in now.link.records(since)
            for event in Result(now.state, record.events).events_for(side, language)
        ]

    @property
    def history(self) -> tuple[Record, ...]:
        """What was ordered and what happened, step by step, as it was recorded."""
        link, (known, records) = self._now.link, self._history
        if link is not known:
            records = (*records, link.record) if link.record and link.previous is known else link.records()
            self._history = link, records
        return records

    @translating
    def play(self, orders: Orders = (), lenient: bool = False, *, answer: Answerer | None = None) -> Result:
        """Play a step as :meth:`RuleSet.step` does, and record it.

        An actor that is given no order here takes those that its side has submitted.
        """
        with self._lock:
            now, engine = self._now, self._engine
            given = read_orders(engine, now.state, orders)
            merged, lenient = pending.with_submitted(engine, now.state, now.submitted, given, lenient)
            return self._record(now, *play_step(engine, now.state, merged, lenient, answer))

    @translating
    def apply(self, order: OrderLike, *, answer: Answerer | None = None) -> Result:
        """Carry out a host's order as :meth:`RuleSet.apply` does, and record it. Submitted orders stay."""
        with self._lock:
            given = read_order(self._engine, order)
            return self._record(self._now, *apply_order(self._engine, self.state, given, answer))

    def _record(self, before: Now, result: Result, record: Record) -> Result:
        if self._now.link is not before.link:
            raise RulewrightError("The match was played on or undone in the middle of one of its own steps.")
        # A step that could not be saved is refused now, while the match can still go on without it.
        match_writer.check_step(self._engine, before.state, result.state, record.events)
        self._now = before.after(record, result.state)
        return result

    @translating
    def submit(self, side: str, orders: Orders, *, step: int | None = None) -> list[Refusal]:
        """Keep a side's legal orders secret until :meth:`resolve`, and return the refusals of the others.

        The orders for an actor replace those that it had. Text may have an order on each line. An empty list
        marks the side as ready, with the orders that it has submitted so far and defaults for the rest.

        :param step: The :attr:`step` that the side was shown. Unless that is current, nothing is kept, and
            the one refusal is ``stale_step``.
        """
        with self._lock:
            now, engine, side = self._now, self._engine, self._side(side)
            if step is not None and now.is_stale(step):
                return [pending.stale(engine, now.state, side, step, now.step)]
            kept, refusals = pending.submit(engine, now.state, now.submitted, side, orders, now.step)
            self._now = now._replace(submitted=kept)
        return refusals

    def submitted(self, side: str) -> tuple[str, ...]:
        """The orders that a side has submitted for this step, as it wrote them."""
        now = self._now
        own = pending.orders_of(now.submitted, now.state, self._side(side))
        return tuple(entry.text for entry in own.orders) if own else ()

    def has_submitted(self, side: str) -> bool:
        """Whether the side has submitted for this step, even if it gave no orders."""
        now = self._now
        return pending.has_submitted(now.submitted, now.state, self._side(side))

    def withdraw(self, side: str, *, step: int | None = None) -> None:
        """Take back all that a side has submitted for this step. With a stale ``step`` it does nothing."""
        with self._lock:
            now, side = self._now, self._side(side)
            if not now.is_stale(step):
                self._now = now._replace(submitted=pending.withdraw(now.submitted, now.state, side))

    @property
    def waiting(self) -> tuple[str, ...]:
        """The sides that must still submit orders for this step.

        A side that has no choice to make is left out, unless sides hide units, cards or fields, where that
        would reveal its hand.
        """
        now = self._now
        return pending.waiting(self._engine, now.state, now.submitted)

    @overload
    def resolve(self, *, answer: Answerer | None = None) -> Result: ...
    @overload
    def resolve(
        self, *, step: int | None = None, if_ready: bool = False, answer: Answerer | None = None
    ) -> Result | None: ...
    @translating
    def resolve(
        self, *, step: int | None = None, if_ready: bool = False, answer: Answerer | None = None
    ) -> Result | None:
        """Play what has been submitted as a lenient step, with defaults for the rest.

        With ``step`` or ``if_ready``, it gives None if it plays nothing, as it does in an ended game.

        :param step: Play only if this number is current, so that a deadline never ends two steps.
        :param if_ready: Play only if no side is awaited.
        """
        with self._lock:
            now, engine = self._now, self._engine
            conditional = step is not None or if_ready
            if now.is_stale(step) or (conditional and now.state.outcome) or (if_ready and self.waiting):
                return None
            given = pending.orders_to_play(engine, now.state, now.submitted)
            return self._record(now, *play_step(engine, now.state, given, True, answer))

    def _side(self, side: str) -> str:
        found = self.rules._side(self.state, side) if isinstance(side, str) else None
        if found is None:
            raise RulewrightError(f"Give the name of a side, not {quote(side)}.")
        return found

    def undo(self) -> State:
        """Take back the last step, and give the state before it. Playing it again rolls the same dice.

        Orders submitted since are discarded, unless it was a host's order.

        :raises Mismatch: If that goes back past a load, and the earlier steps no longer replay as recorded.
            Only those since the last upgrade are replayed, unless the step to undo came before it.
        """
        with self._lock:
            self._now = rewind.undo(self._setup, self._now)
            return self._now.state

    def fork(self) -> Self:
        """An independent copy with the same history and submitted orders. It is quick for any length."""
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        other.metadata, other._files = copy.deepcopy(self.metadata), self._files.copy()
        other._hold(self._now)
        return other

    __copy__ = fork

    def __getstate__(self) -> dict[str, Any]:
        # A lock cannot be pickled, and a long chain would overflow the stack.
        link, state, *rest = self._now
        states = [step.previous.state for step in link.steps() if step.previous and step.previous.state]
        own = {name: value for name, value in vars(self).items() if name not in ("_lock", "_history")}
        return own | {"_now": (link.records(), [*states, state], *rest)}

    def __setstate__(self, parts: dict[str, Any]) -> None:
        vars(self).update(parts)
        records, states, *rest = parts["_now"]
        self._hold(Now(chain(records, states), states[-1], *rest))

    def first_state(self) -> State:
        """The state before the first step, set up afresh."""
        return self._setup.first_state()

    def replay(self, *, trace: bool = False) -> Iterator[Result]:
        """Play the recorded orders again from the first state, and give each step's result.

        :raises Mismatch: On reaching a step that differs from its record.
        """
        return replay(self._engine, self.first_state(), self.history, trace)

    def verify(self, commitment: str | None = None, *, from_upgrade: bool = False) -> None:
        """Check that the scenario, seed and orders lead to the recorded events and states.

        An upgrade may reword an event or add fields, so neither is a difference. To show a stranger's match,
        take the events from :meth:`replay` rather than from :attr:`history`.

        :param commitment: A hash from ``turn.commitment`` that the first view showed, kept by the player.
        :param from_upgrade: Check only the steps since the last upgrade. That takes the save's word for the
            state at that point, so it is for a host's own matches, and takes no commitment.
        :raises Mismatch: Naming the first step that differs.
        """
        rewind.verify(self._setup, self._now, commitment, from_upgrade)

    def dump(self) -> dict[str, Any]:
        """The match as the JSON data that ``save`` writes."""
        data: dict[str, Any] = json.loads(self._json())
        return data

    def _json(self) -> str:
        return match_writer.write(self._setup, self._now, self.metadata)

    def save(self, path: FilePath, *, overwrite: bool = False) -> None:
        """Write the match to a file that will open again. Any failure leaves an earlier file whole.

        :param overwrite: Write even if the file has changed since this match read or wrote it.
        :raises FileError: If it has so changed, as when another request has saved a side's orders there.
        :raises LimitExceeded: If the match has outgrown ``save_bytes``.
        """
        with self._lock:  # Or a slow thread could write an older match over a newer one.
            self._files.write(path, f"{self._json()}\n".encode(), self.rules.limits, overwrite)

    @classmethod
    def load(
        cls,
        path: FilePath | Mapping[str, Any],
        add: Iterable[object] = (),
        game: object = None,
        *,
        board: Board | None = None,
        limits: Mapping[str, int] | None = None,
        allow_changes: bool = False,
    ) -> Match:
        """Open a saved match, or the data of :meth:`dump`. It does not verify it.

        Loading imports installed plugins and nothing else. Under another version of a plugin the match is
        upgraded, and keeps its own settings from then on, so play it with its :attr:`rules`.

        :param add: The match's added rules that are not installed.
        :param game: Its game, if that is not installed. Or its assembled rule set, which is much faster.
        :param board: The host's own board, if it was played on one.
        :param allow_changes: Go on under rules or settings that are not the match's, rather than refuse them.
        """
        files = SaveFiles()
        return cls._of(
            match_reader.load(path, files, several(add), game, board, limits, allow_changes), files
        )

    def dump_parts(self, since: int = 0) -> tuple[str, dict[int, str]]:
        """The match as JSON texts for a database: its head, and by their numbers its steps after ``since``.

        The head is all but the history. Store it in place of the last one, and add the steps to those that
        are stored, which never change. :class:`rulewright.store.Store` does so for SQL databases.

        :param since: The match's :attr:`step` when it was last stored.
        """
        return match_writer.write_parts(self._setup, self._now, self.metadata, since)

    @classmethod
    def load_parts(
        cls,
        head: str,
        read_step: Callable[[int], str],
        rules: RuleSet,
        *,
        board: Board | None = None,
        allow_changes: bool = False,
        source: str = "match",
    ) -> Match:
        """Open a match that was stored from :meth:`dump_parts`. It keeps its own settings.

        :param read_step: Gives the text of the step with a number. It is called only when history is needed.
        :param allow_changes: Go on under rules that are not the match's, rather than refuse them.
        :param source: What messages call the match.
        """
        loaded = match_reader.load_parts(head, read_step, rules, board, source, allow_changes)
        return cls._of(loaded, SaveFiles())

    @classmethod
    def _of(cls, loaded: match_reader.Loaded, files: SaveFiles) -> Match:
        match = cls.__new__(cls)
        match._setup, match.metadata, match._files = loaded.setup, loaded.metadata, files
        match._hold(loaded.now)
        for message in loaded.warnings:
            warnings.warn(message, RulewrightWarning, stacklevel=3)
        return match

    def __repr__(self) -> str:
        return f"<Match of {self.rules.name}: {self._now.link.length} steps>"
