"""Sharing a run's games out in batches, and taking them back in order."""

from __future__ import annotations

import contextlib
import os
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from typing import TextIO, TypedDict, TypeVar

import rulewright as rw

from .._errors import GameFailed, Interrupted, RemoteTraceback
from .._game import BotChoice, Game, Variant, python_number
from ..results.csv import csv_rows
from ..results.tally import Tally
from .interrupts import uninterrupted
from .job import Batch, Job, PickledJob
from .pool import Submit, most_workers, pool, processors

R = TypeVar("R")

MAX_STEPS = 10_000
_BATCH_SECONDS = 0.15  # Long enough to hide the cost of sending, short enough for a progress bar.
_BATCH_GAMES = 500
_BATCHES_AHEAD = 4  # For each worker, so that none waits while a slow batch holds up the line.
_UNREPEATABLE = (
    "The first game went another way when it was played again, so these results will not repeat. A rule or "
    "a bot may use Python's `random`, the clock or a variable of its own. `rulewright check` finds the rule."
)


class Options(TypedDict, total=False):
    """The keyword arguments that :func:`simulate`, :func:`compare` and :func:`sweep` share."""

    bots: BotChoice
    """A bot or its name for every side, or a mapping from sides to them. A side with none gets the game's
    ``greedy``, or ``random`` if it has none."""
    workers: int | None
    """How many processes play: by default one a processor. With 1 the games are played in this process.
    With an ``executor``, how many workers it has to keep busy."""
    executor: Executor | None
    """Any :class:`concurrent.futures.Executor`, in place of the pool of processes. It is left running."""
    max_steps: int
    """A game that has not ended after this many steps has failed. The default is 10,000."""
    csv: str | os.PathLike[str] | TextIO | None
    """A path or an open text file, to which a row for each game is written when the run ends or stops."""
    on_game: Callable[[Game], object] | None
    """Called in this process with each game, in the order of their numbers."""
    progress: Callable[[int], object] | None
    """Called in this process, a few times a second, with how many seeds have been played."""


def whole(name: str, value: object) -> int:
    value = python_number(value)
    if type(value) is not int or value < 1:
        raise rw.RulewrightError(f"`{name}` is a whole number from 1, not {value!r}.")
    return value


def run(
    variants: Sequence[Variant],
    games: int,
    seed: str,
    options: Options,
    result: Callable[[Tally], R],
    enough: Callable[[Tally], bool] | None = None,
) -> R:
    """Play the games, and give what ``result`` makes of their tally.

    :param enough: Asked after each seed, in the order of the seeds, whether to stop there.
    """
    for name in options.keys() - Options.__optional_keys__:
        known = rw.Names(["games", "seed", *Options.__annotations__])
        raise TypeError(f"There is no option {name!r}. {known.hint(name)}")
    executor, workers = options.get("executor"), options.get("workers")
    if executor is not None and not isinstance(executor, Executor):
        raise rw.RulewrightError(
            f"`executor` is a concurrent.futures.Executor, not {executor!r}. "
            "For a Dask client, give client.get_executor()."
        )
    games = whole("games", games)
    workers = min(games, processors() if workers is None else whole("workers", workers))
    max_steps = whole("max_steps", options.get("max_steps", MAX_STEPS))
    tally, progress = Tally(len(variants)), options.get("progress")
    try:
        with csv_rows(options.get("csv")) as write_row:
            listeners = [listener for listener in (write_row, options.get("on_game")) if listener]
            job = Job(variants, seed, max_steps, keep_games=bool(listeners or enough), games=games)
            with contextlib.closing(_batches(job, games, workers, executor)) as batches:
                for batch in batches:
                    with uninterrupted():  # So that the rows are those of the games counted.
                        counted = _count(tally, batch, enough)
                        for listener in listeners:
                            for game in counted:
                                listener(game)
                    if batch.unrepeatable:
                        warnings.warn(_UNREPEATABLE, rw.RulewrightWarning, stacklevel=3)
                    if progress:
                        progress(tally.games)
                    if enough and enough(tally):
                        break
                    if batch.failed:
                        raise batch.failed from (
                            RemoteTraceback(f"\n{batch.failed.traceback}") if batch.failed.traceback else None
                        )
    except GameFailed as failed:
        failed.partial = result(tally) if tally.games else None
        raise
    except KeyboardInterrupt:
        interrupted = Interrupted(f"Interrupted after {tally.games:,} of {games:,} games.")
        interrupted.partial = result(tally) if tally.games else None
        raise interrupted from None
    return result(tally)


def _count(tally: Tally, batch: Batch, enough: Callable[[Tally], bool] | None) -> list[Game]:
    """Add the batch's games to the tally until there are enough, and give those that were added."""
    if enough is None:
        tally.merge(batch.tally)
        return batch.games
    variants = len(tally.samples)
    for start in range(0, len(batch.games), variants):
        tally.add(batch.games[start : start + variants])
        if enough(tally):
            return batch.games[: start + variants]
    return batch.games


class _BatchSizer:
    """Hands out the games' numbers, in batches as large as the speed so far allows."""

    def __init__(self, games: int, workers: int) -> None:
        self._games, self._workers, self._given, self._size = games, workers, 0, 1

    def take(self) -> range:
        """Empty once all are given out. The last batches shrink, so that the workers finish together."""
        left = self._games - self._given
        size = min(self._size, -(-left // (2 * self._workers)))
        self._given += size
        return range(self._given - size + 1, self._given + 1)

    def measure(self, batch: Batch) -> Batch:
        fitting = int(_BATCH_SECONDS * batch.tally.games / max(batch.seconds, 1e-6))
        self._size = max(1, min(fitting, 4 * self._size, _BATCH_GAMES))
        return batch


def _batches(job: Job, games: int, workers: int, executor: Executor | None) -> Generator[Batch, None, None]:
    if executor is None:
        workers = min(workers, most_workers())
    sizer = _BatchSizer(games, workers)
    if executor is None and workers == 1:
        while numbers := sizer.take():
            yield sizer.measure(job.play(numbers))
        return
    waiting: deque[Future[Batch]] = deque()
    done = 0
    pickled = PickledJob(job)
    with _using_executor(pickled, executor, waiting) if executor else pool(pickled, workers) as submit:
        try:
            while done < games:
                with uninterrupted():  # Submitting may start a process, which must not be lost track of.
                    while len(waiting) < _BATCHES_AHEAD * workers and (numbers := sizer.take()):
                        waiting.append(submit(numbers))
                batch = sizer.measure(waiting[0].result())
                waiting.popleft()
                done += batch.tally.games
                yield batch
        except BrokenExecutor as error:
            raise rw.RulewrightError(_lost_worker(done)) from error
        except rw.RulewrightError:
            raise
        except Exception as error:  # A game's own come back in its batch, so this is the executor's.
            if executor is None and isinstance(error, (EOFError, ConnectionError)):  # A fork server died.
                raise rw.RulewrightError(_lost_worker(done)) from error
            raise rw.RulewrightError(
                f"The workers failed after {done:,} games: {type(error).__name__}: {error}"
            ) from error


@contextlib.contextmanager
def _using_executor(job: PickledJob, executor: Executor, waiting: deque[Future[Batch]]) -> Iterator[Submit]:
    try:
        yield lambda numbers: executor.submit(PickledJob.play, job, numbers)
    finally:
        for future in waiting:
            future.cancel()


def _lost_worker(done: int) -> str:
    message = f"A worker died after {done:,} games had been counted. It may have run out of memory."
    if not done:
        message += (
            " Where workers start afresh, as on Windows and macOS and from Python 3.14, a script must "
            "begin its run under "
            '`if __name__ == "__main__":`.'
        )
    return message + " With one worker, the games are played in this process."
