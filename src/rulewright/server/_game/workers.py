"""Running rules in another process. Unlike a thread, that can be stopped when a rule never returns."""

from __future__ import annotations

import atexit
import contextlib
import faulthandler
import functools
import multiprocessing
import os
import pickle
import signal
import sys
import tempfile
from collections.abc import Callable, Generator, Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeVar, cast

import rulewright as rw

from .errors import WorkerError

T = TypeVar("T")

RULE_SECONDS = 5.0
"""How long the rules may take over one position or step before they are taken to be endless."""

_POLL_SECONDS = 0.1
_MOST_IDLE = 2


class Stopped(WorkerError):
    """The work took too long, or ended its process."""


class Cancelled(Exception):
    """The work is no longer wanted."""


def run(
    function: Callable[..., T],
    rules: rw.RuleSet,
    *arguments: object,
    patience: float | None = 1,
    cancelled: Callable[[], bool] = lambda: False,
    progress: Callable[[Any], None] | None = None,
) -> T:
    """Call ``function(rules, *arguments)`` in a worker process, and wait for its result.

    :param patience: The time limit as a multiple of ``RULE_SECONDS``, or None for no limit.
    :param cancelled: Asked now and then. If it is true, the work is stopped and ``Cancelled`` is raised.
    :param progress: The function gets a ``progress=`` that calls this, and starts the time limit again.
    :raises WorkerError: If the function raises, or has to be stopped.
    """
    seconds = None if patience is None else patience * RULE_SECONDS
    task = function, pickle.dumps(rules), arguments, seconds, progress is not None
    with _worker() as worker:
        for kind, value in worker.messages(task, seconds, cancelled):
            if kind != "progress":
                break
            assert progress is not None
            progress(value)
    if kind == "error":
        raise value
    return cast(T, value)


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")  # A fork of busy threads may hang.
        self._folder = tempfile.TemporaryDirectory(prefix="rulewright-")
        self._dump = Path(self._folder.name, "traceback")
        self._pipe, other_end = context.Pipe()
        # Not a daemon, which could not start the processes of a comparison.
        self._process = context.Process(target=_serve, args=(other_end, self._dump))
        self._process.start()
        other_end.close()
        _all.add(self)

    def messages(
        self, task: object, seconds: float | None, cancelled: Callable[[], bool]
    ) -> Iterator[tuple[str, Any]]:
        try:
            self._pipe.send(task)
            while not cancelled():
                if self._pipe.poll(_POLL_SECONDS):
                    yield self._pipe.recv()
        except (EOFError, OSError):
            dump = self._dump.read_text("ascii").splitlines() if self._dump.exists() else []
            if not dump:
                raise Stopped("The process that ran the rules ended before they returned.") from None
            message = f"The rules were stopped after {seconds:g} seconds. Is there an endless loop?"
            raise Stopped(message, "\n".join(reversed(dump))) from None  # A dump has the last call first.
        raise Cancelled

    def close(self) -> None:
        _all.discard(self)
        self._process.terminate()  # Gently first, so that a comparison can close its own processes.
        self._process.join(1)
        self._process.kill()
        self._process.join()
        self._folder.cleanup()


_all: set[_Worker] = set()
_idle: list[_Worker] = []


@contextlib.contextmanager
def _worker() -> Generator[_Worker]:
    """An idle worker or a new one, which is kept for the next task unless this one is cut short."""
    try:
        worker = _idle.pop()
    except IndexError:
        worker = _Worker()
    try:
        yield worker
    except BaseException:
        worker.close()
        raise
    if len(_idle) < _MOST_IDLE:
        _idle.append(worker)
    else:
        worker.close()


@atexit.register
def _close_all() -> None:
    for worker in list(_all):
        worker.close()


def _serve(pipe: Connection, dump_path: Path) -> None:
    """The worker process. At a time limit, ``faulthandler`` writes its traceback and ends it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then stops its workers.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    multiprocessing.set_start_method("spawn", force=True)
    unpickle_rules = functools.lru_cache(maxsize=1)(pickle.loads)

    def restart_timer() -> None:
        if seconds is not None:
            faulthandler.dump_traceback_later(seconds, exit=True, file=dump)

    def report(value: object) -> None:
        restart_timer()
        pipe.send(("progress", value))

    # What a rule prints would otherwise appear twice, since the server runs it too.
    with (
        dump_path.open("w") as dump,
        open(os.devnull, "w", encoding="utf-8") as nowhere,
        contextlib.redirect_stdout(nowhere),
        contextlib.suppress(EOFError, BrokenPipeError),
    ):
        while True:
            function, pickled_rules, arguments, seconds, reports = pipe.recv()
            try:
                rules = unpickle_rules(pickled_rules)
                restart_timer()
                answer = "result", function(rules, *arguments, **{"progress": report} if reports else {})
            except Exception as error:
                answer = "error", WorkerError.of(error)
            faulthandler.cancel_dump_traceback_later()
            pipe.send(answer)
