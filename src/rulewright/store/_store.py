"""Matches by id, each as a row for its present and a row for each step."""

from __future__ import annotations

import contextlib
import os
import reprlib
import uuid
from collections.abc import Callable, Iterator
from typing import Any

import sqlalchemy as sql

import rulewright as rw

from ._database import ID_LENGTH, MATCHES, STEPS, Database, errors_reported

_STEPS_PER_QUERY = 32


class UnknownMatch(rw.RulewrightError):
    """The store has no match with that id."""


class MatchExists(rw.RulewrightError):
    """The store has a match with that id already."""


class Store:
    """Matches of one game in a database. Threads may share it, and processes may each have one.

    A request costs the same however long its match is, since history is read only when it is asked for.

    :param url: An SQLAlchemy URL or engine, or the path of an SQLite file. The tables are created if need be.
    :param rules: The rule set. Each match keeps its own settings, so play it with ``match.rules``.
    :param allow_changes: Open matches that were stored under other rules, rather than refuse them. Another
        version of a plugin is an upgrade, which does not need this.
    """

    def __init__(
        self,
        url: str | os.PathLike[str] | sql.URL | sql.Engine,
        rules: rw.RuleSet,
        *,
        allow_changes: bool = False,
    ) -> None:
        if not isinstance(rules, rw.RuleSet):
            raise rw.RulewrightError(f"A store takes a rule set from rw.assemble, not {reprlib.repr(rules)}.")
        self._rules, self._allow_changes = rules, allow_changes
        self._database = Database(url)

    def create(self, id: str, match: rw.Match) -> None:
        """Store a match, with any history that it has. Later changes to it go through :meth:`open`.

        :raises MatchExists: If the id is in use.
        :raises InvalidData: If the match is of other rules than the store's.
        """
        if not _is_id(id):
            raise rw.RulewrightError(
                f"An id is 1 to {ID_LENGTH} printable characters, not {reprlib.repr(id)}."
            )
        if not isinstance(match, rw.Match):
            raise rw.RulewrightError(f"A store holds an rw.Match, not {reprlib.repr(match)}.")
        match, history = match.fork(), uuid.uuid4()  # Another thread may be playing the original.
        head, steps = match.dump_parts()
        self._match(id, head, steps.__getitem__)  # Refuse now what would never open.
        with self._database.writing() as connection, errors_reported():
            try:
                connection.execute(
                    MATCHES.insert().values(id=id, history=history, step=match.step, head=head)
                )
            except sql.exc.IntegrityError:
                raise MatchExists(f"The store has a match {id!r} already.") from None
            _add_steps(connection, history, steps)

    @contextlib.contextmanager
    def open(self, id: str) -> Iterator[rw.Match]:
        """Lock a match for a ``with`` block, and store its changes unless the block raises.

        Others who open it wait, in any process. On SQLite so do the writers of every other match.

        :raises UnknownMatch: If there is no such match.
        """
        with self._database.writing() as connection:
            row = _locked_row(connection, id)
            match = self._match(id, row.head, self._step_reader(id, row.history))
            yield match
            match = match.fork()
            head, steps = match.dump_parts(row.step)
            with errors_reported():
                if head != row.head:
                    connection.execute(MATCHES.update().filter_by(id=id).values(step=match.step, head=head))
                _add_steps(connection, row.history, steps)

    def load(self, id: str) -> rw.Match:
        """A snapshot of a match, taken without a lock. Its changes are not stored, and ``save`` exports it.

        :raises UnknownMatch: If there is no such match.
        """
        with self._database.reading() as connection:
            row = _row(connection, id)
        return self._match(id, row.head, self._step_reader(id, row.history))

    def delete(self, id: str) -> None:
        """Remove a match and its history.

        :raises UnknownMatch: If there is no such match.
        """
        with self._database.writing() as connection, errors_reported():
            connection.execute(STEPS.delete().filter_by(history=_locked_row(connection, id).history))
            connection.execute(MATCHES.delete().filter_by(id=id))

    def ids(self) -> list[str]:
        """The ids of all the matches, sorted."""
        with self._database.reading() as connection:
            return sorted(connection.scalars(sql.select(MATCHES.c.id)))

    def close(self) -> None:
        """Close its connections. An engine that the host gave is left open."""
        self._database.close()

    def _match(self, id: str, head: str, read_step: Callable[[int], str]) -> rw.Match:
        source = f"match {id!r}"
        return rw.Match.load_parts(
            head, read_step, self._rules, allow_changes=self._allow_changes, source=source
        )

    def _step_reader(self, id: str, history: uuid.UUID) -> Callable[[int], str]:
        """A match reads its history backwards, so each query fetches some earlier steps too."""
        fetched: dict[int, str] = {}

        def read_step(step: int) -> str:
            if step not in fetched:
                query = sql.select(STEPS.c.step, STEPS.c.part).filter_by(history=history)
                query = query.where(STEPS.c.step.between(step - _STEPS_PER_QUERY + 1, step))
                with self._database.reading() as connection:
                    fetched.update((row.step, row.part) for row in connection.execute(query))
            if step not in fetched:
                raise UnknownMatch(f"The match {id!r} has been deleted, so its history cannot be read.")
            return fetched[step]

        return read_step


def _is_id(id: object) -> bool:
    return isinstance(id, str) and 0 < len(id) <= ID_LENGTH and id.isprintable()


def _unknown(id: object) -> UnknownMatch:
    return UnknownMatch(f"The store has no match {repr(id) if _is_id(id) else reprlib.repr(id)}.")


def _row(connection: sql.Connection, id: str) -> sql.Row[Any]:
    row = connection.execute(MATCHES.select().filter_by(id=id)).first() if _is_id(id) else None
    if row is None:
        raise _unknown(id)
    return row


def _locked_row(connection: sql.Connection, id: str) -> sql.Row[Any]:
    """A write takes the lock on every database, while SQLite would ignore ``SELECT ... FOR UPDATE``."""
    with errors_reported():
        lock = MATCHES.update().filter_by(id=id).values(step=MATCHES.c.step)
        if _is_id(id) and connection.execute(lock).rowcount:
            return _row(connection, id)
    raise _unknown(id)


def _add_steps(connection: sql.Connection, history: uuid.UUID, steps: dict[int, str]) -> None:
    if steps:
        rows = [{"history": history, "step": step, "part": part} for step, part in steps.items()]
        connection.execute(STEPS.insert(), rows)
