"""The default pool of processes, none of which outlives its run or its parent."""

from __future__ import annotations

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import TYPE_CHECKING

from .interrupts import uninterrupted
from .job import Batch, PickledJob

# Pyodide lacks the modules that connect processes, so those are imported only where a pool is used.
if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Submit = Callable[[range], "Future[Batch]"]

# Of a worker: its job, and a lock that it holds except while it plays.
_job: PickledJob
_between_batches: threading.Lock


def _can_start_processes() -> bool:
    return sys.platform not in ("emscripten", "wasi") and not multiprocessing.current_process().daemon


def processors() -> int:
    """How many processes can run at once for this one."""
    if not _can_start_processes():
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def most_workers() -> int:
    """More would only fill the memory, and Windows cannot wait for more than 61."""
    if not _can_start_processes():
        return 1
    most = max(8, 2 * processors())
    return min(most, 61) if sys.platform == "win32" else most


@contextlib.contextmanager
def pool(job: PickledJob, workers: int) -> Iterator[Submit]:
    """Leaving it stops the workers at once, even in the middle of a game."""
    from concurrent.futures import ProcessPoolExecutor

    stop, tell = multiprocessing.Pipe(duplex=False)
    with stop, tell:
        executor = ProcessPoolExecutor(workers, initializer=_start, initargs=(job, stop))
        try:
            yield lambda numbers: executor.submit(_play, numbers)
        finally:
            with uninterrupted():
                tell.send_bytes(b"stop")  # Nobody reads it, so every worker sees it.
                executor.shutdown()


def _start(job: PickledJob, stop: Connection) -> None:
    global _job, _between_batches
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # A terminal sends it to all. The parent decides.
    _job, _between_batches = job, threading.Lock()
    _between_batches.acquire()
    threading.Thread(target=_exit_when_stopped, args=(stop,), daemon=True).start()


def _play(numbers: range) -> Batch:
    _between_batches.release()
    try:
        return _job.play(numbers)
    finally:
        _between_batches.acquire()


def _exit_when_stopped(stop: Connection) -> None:
    from multiprocessing.connection import wait

    parent = multiprocessing.parent_process()
    assert parent is not None
    wait([stop, parent.sentinel])
    # To exit halfway through sending a batch would leave the parent waiting for the rest of it.
    while parent.is_alive() and not _between_batches.acquire(timeout=0.05):
        pass
    os._exit(0)
