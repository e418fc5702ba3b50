"""What a worker is sent, and what it sends back."""

from __future__ import annotations

import functools
import pickle
import time
import uuid
from collections.abc import Sequence

import attrs

import rulewright as rw

from .._errors import GameFailed, failure
from .._game import Game, Variant, game_seed
from ..results.tally import Tally
from .module_versions import versions

_ADVICE = "Put the rules and bots in a Python file and add it by its path, or use one worker."
# A game is not played twice if it takes longer than this, in a run of fewer games than this.
_SLOW_SECONDS, _SHORT_RUN = 1.0, 50


@attrs.define
class Batch:
    """Some consecutive games, summed. They stop short at a failure."""

    tally: Tally
    games: list[Game] = attrs.field(factory=list)
    failed: GameFailed | None = None
    seconds: float = 0.0
    unrepeatable: bool = False
    """Whether the run's first game is among them, and went another way when it was played again."""


@attrs.define
class Job:
    """Every variant is played on every seed."""

    variants: Sequence[Variant]
    seed: str
    max_steps: int
    keep_games: bool
    games: int

    def play(self, numbers: range) -> Batch:
        batch, began = Batch(Tally(len(self.variants))), time.perf_counter()
        for number in numbers:
            seed, games = game_seed(self.seed, number), []
            for variant in self.variants:
                try:
                    # The last variant, since in a comparison it is the one with the added rules.
                    if number == 1 and variant is self.variants[-1]:
                        games.append(self._play_first(variant, seed, batch))
                    else:
                        games.append(variant.play(number, seed, self.max_steps))
                except (Exception, SystemExit) as error:
                    batch.failed = failure(error, number, seed, variant.name)
                    return batch
            batch.tally.add(games)
            if self.keep_games:
                batch.games += games
        batch.seconds = time.perf_counter() - began
        return batch

    def _play_first(self, variant: Variant, seed: str, batch: Batch) -> Game:
        """Play it twice where that costs little, and note in the batch whether it differs."""
        events: list[rw.Event] = []
        began = time.perf_counter()
        game = variant.play(1, seed, self.max_steps, events)
        if self.games * len(self.variants) >= _SHORT_RUN or time.perf_counter() - began < _SLOW_SECONDS:
            again: list[rw.Event] = []
            try:
                batch.unrepeatable = variant.play(1, seed, self.max_steps, again) != game or again != events
            except (Exception, SystemExit):
                batch.unrepeatable = True
        return game

    def contents(self) -> list[object]:
        return [([rule.id for rule in v.rules.running_order], dict(v.rules.settings)) for v in self.variants]


class PickledJob:
    """A job on its way. It is pickled once, only if it leaves the process, and opened once by a worker.

    What goes wrong at either end is raised by ``play``, since no executor reports that clearly itself.
    """

    def __init__(self, job: Job | bytes | str) -> None:
        self._job = job

    @functools.cached_property
    def _packed(self) -> bytes | str:
        if not isinstance(self._job, Job):
            return self._job
        # Unlike pickle, it carries functions that a worker cannot import: a notebook's, or a closure.
        import cloudpickle  # type: ignore[import-untyped]

        try:
            # Each run sends other bytes, or a worker would reuse the files that an earlier one read.
            return bytes(cloudpickle.dumps((self._job, self._job.contents(), versions(), uuid.uuid4())))
        except Exception as error:
            return f"The rules or bots cannot be sent to another process: {error}. {_ADVICE}"

    def __reduce__(self) -> tuple[object, ...]:
        return PickledJob, (self._packed,)

    def play(self, numbers: range) -> Batch:
        job = _unpack(self._job) if isinstance(self._job, bytes) else self._job
        if isinstance(job, str):
            raise rw.RulewrightError(job)
        return job.play(numbers)


@functools.lru_cache(maxsize=4)
def _unpack(packed: bytes) -> Job | str:
    try:
        loaded: tuple[Job, list[object], dict[str, str], object] = pickle.loads(packed)
    except Exception as error:
        raise rw.RulewrightError(
            f"A worker cannot load the rules or bots: {type(error).__name__}: {error}\n"
            f"Workers need the same packages installed. {_ADVICE}"
        ) from None
    job, contents, sent, _ = loaded
    if stale := sorted(name for name, version in versions().items() if sent.get(name, version) != version):
        return (
            f"A worker has another version of {', '.join(stale)} than this process. If that has been edited, "
            "restart the workers, and this process too if it imported the old one."
        )
    if job.contents() != contents:
        return "A worker assembles other rules or settings than these. Install the same versions on both."
    return job
