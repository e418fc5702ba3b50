"""The store's tables, and transactions on them."""

from __future__ import annotations

import contextlib
import os
import weakref
from collections.abc import Iterator
from contextvars import ContextVar

import sqlalchemy as sql

import rulewright as rw

SCHEMA_VERSION = 1
ID_LENGTH = 200
_SQLITE_WAIT = 30  # Seconds that a writer waits for another's lock on the file.

_tables = sql.MetaData()
SCHEMA = sql.Table(
    "rulewright_schema", _tables, sql.Column("version", sql.Integer, primary_key=True, autoincrement=False)
)
MATCHES = sql.Table(
    "rulewright_matches",
    _tables,
    sql.Column("id", sql.String(ID_LENGTH), primary_key=True),
    # An id may be used again after a deletion, and a snapshot must not then read the new match's steps.
    sql.Column("history", sql.Uuid, nullable=False),
    sql.Column("step", sql.Integer, nullable=False),
    sql.Column("head", sql.Text, nullable=False),
)
# A row never changes, and stays after an undo, since a snapshot may still need it.
STEPS = sql.Table(
    "rulewright_steps",
    _tables,
    sql.Column("history", sql.Uuid, primary_key=True),
    sql.Column("step", sql.Integer, primary_key=True),
    sql.Column("part", sql.Text, nullable=False),
)

# The connections on which this thread or task has begun to write, each with the database that it is to.
_writers: ContextVar[tuple[tuple[object, sql.Connection], ...]] = ContextVar("writers", default=())


class StoreError(rw.RulewrightError):
    """The database could not be reached, read or written. Nothing was changed."""


class Database:
    """A database that has the store's tables."""

    def __init__(self, given: str | os.PathLike[str] | sql.URL | sql.Engine) -> None:
        with errors_reported():
            self._own = None if isinstance(given, sql.Engine) else _make_engine(given)
            if self._own is not None:  # A host need not close a store that it keeps to the end.
                weakref.finalize(self, self._own.dispose)
            engine = self._own or given
            assert isinstance(engine, sql.Engine)
            self._identity = engine.pool if _is_in_memory(engine.url) else engine.url
            # A host's engine may commit each statement by itself, which would hold no lock.
            level = "SERIALIZABLE" if engine.name == "sqlite" else "READ COMMITTED"
            self._engine = engine.execution_options(isolation_level=level)
            version = self._schema_version()
        if not _is_in_memory(engine.url):
            self.close()  # A server that forks its workers must not hand them a connection.
        if version > SCHEMA_VERSION:
            message = f"Its tables are of version {version}, from a newer Rulewright. Upgrade Rulewright."
            raise rw.NewerFormat("store", [rw.Problem("", message)])

    def _schema_version(self) -> int:
        """Create the tables if there are none. Of workers that start together, all but one may fail at it."""
        for _ in range(len(_tables.tables) + 1):
            with contextlib.suppress(sql.exc.IntegrityError, sql.exc.ProgrammingError):
                return self._read_or_create()
        return self._read_or_create()

    def _read_or_create(self) -> int:
        with self._engine.begin() as connection:
            exists = sql.inspect(connection).has_table(SCHEMA.name)
            if exists and (version := connection.scalar(sql.select(sql.func.max(SCHEMA.c.version)))):
                return int(version)
            for table in _tables.sorted_tables:
                connection.execute(sql.schema.CreateTable(table, if_not_exists=True))
            connection.execute(SCHEMA.insert().values(version=SCHEMA_VERSION))
        return SCHEMA_VERSION

    def close(self) -> None:
        if self._own is not None:
            self._own.dispose()

    def _writer(self) -> sql.Connection | None:
        return next((it for to, it in _writers.get() if to == self._identity and not it.closed), None)

    @contextlib.contextmanager
    def writing(self) -> Iterator[sql.Connection]:
        """A transaction, which is committed unless the block raises."""
        if self._writer() is not None:
            raise rw.RulewrightError(
                "A match of this store is open already, and `open`, `create` or `delete` inside its `with` "
                "block could wait for it for ever. Leave the block first, or read with `load`."
            )
        with errors_reported():
            connection = self._engine.connect()
        with connection:
            _writers.set(
                (*(each for each in _writers.get() if not each[1].closed), (self._identity, connection))
            )
            yield connection
            with errors_reported():
                connection.commit()

    @contextlib.contextmanager
    def reading(self) -> Iterator[sql.Connection]:
        """Inside a transaction it is that one's connection, since waiting writers may hold all the others."""
        with errors_reported(), contextlib.ExitStack() as stack:
            yield self._writer() or stack.enter_context(self._engine.connect())


@contextlib.contextmanager
def errors_reported() -> Iterator[None]:
    """SQLAlchemy's own message would quote the statement's values, which hold a match's secrets."""
    try:
        yield
    except sql.exc.SQLAlchemyError as error:
        reason = str(getattr(error, "orig", None) or error).strip().partition("\n")[0]
        raise StoreError(f"The store's database failed: {reason}") from None


def _is_in_memory(url: sql.URL) -> bool:
    return url.get_backend_name() == "sqlite" and url.database in (None, "", ":memory:")


def _make_engine(given: str | os.PathLike[str] | sql.URL) -> sql.Engine:
    if not isinstance(given, (str, os.PathLike, sql.URL)):
        raise StoreError(f"A store takes a URL, an engine or a path, not a {type(given).__name__}.")
    if isinstance(given, sql.URL) or (isinstance(given, str) and "://" in given):
        url = sql.make_url(given)
    else:
        url = sql.URL.create("sqlite", database=os.fspath(given))
    if _is_in_memory(url):  # It lives in one connection, so threads take turns with that.
        arguments = {"check_same_thread": False}
        return sql.create_engine(
            url, poolclass=sql.QueuePool, pool_size=1, max_overflow=0, connect_args=arguments
        )
    if url.get_backend_name() == "sqlite":
        return sql.create_engine(
            url, connect_args={} if "timeout" in url.query else {"timeout": _SQLITE_WAIT}
        )
    try:
        return sql.create_engine(url, pool_pre_ping=True)
    except ImportError as error:
        raise StoreError(f"The database's driver is not installed: {error}.") from None
