"""What ``simulate`` and ``compare`` share: the options of a run, its progress bar, and how it ends."""

from __future__ import annotations

import contextlib
import shlex
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import attrs
import click

import rulewright as rw
from rulewright import simulation
from rulewright.simulation.results.reports import table

from ._messages import FAILED, INTERRUPTED, console, echo, need, plain_warnings, print_json, warn
from ._options import bot_option, gathered
from ._players import choose_bots
from ._streams import stdout_as_file
from ._words import language

R = TypeVar("R", simulation.Report, simulation.Comparison, simulation.Sweep)

_WHOLE = click.IntRange(min=1)
_OPTIONS = (
    click.option("--games", type=_WHOLE, default=1000, metavar="N", help="How many games. By default 1000."),
    bot_option,
    click.option(
        "--workers", type=_WHOLE, metavar="W", help="How many processes play. By default one a processor."
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster. Needs the extra dask."),
    click.option("--csv", metavar="FILE", help="Write a row for each game. With -, print only the rows."),
    click.option(
        "--max-steps",
        type=_WHOLE,
        default=10_000,
        metavar="N",
        help="Fail on a game that lasts longer. By default 10000.",
    ),
)


def _seed_or_zero(seed: str | None) -> str:
    return "0" if seed is None else seed


@attrs.frozen
class Run:
    """How the games are to be played and reported."""

    games: int
    workers: int | None
    scheduler: str | None
    csv: str | None
    max_steps: int
    seed: str = attrs.field(converter=_seed_or_zero)
    as_json: bool

    def __attrs_post_init__(self) -> None:
        if self.as_json and self.csv == "-":
            raise click.UsageError("--json and --csv - both print. Give --csv a file, or leave one out.")

    @property
    def csv_file(self) -> str | None:
        return None if self.csv == "-" else self.csv

    def report(self, experiment: Callable[..., R], show: Callable[[R], None] | None = None) -> None:
        """Play, and show the result. After Ctrl-C, show what has finished."""
        with plain_warnings(last=True):
            self._report(experiment, show or self.show)

    def _report(self, experiment: Callable[..., R], show: Callable[[R], None]) -> None:
        try:
            with _cluster(self.scheduler, self.workers) as where, _progress_bar(self.games) as progress:
                result = experiment(
                    games=self.games,
                    seed=self.seed,
                    max_steps=self.max_steps,
                    csv=stdout_as_file() if self.csv == "-" else self.csv,
                    progress=progress,
                    **where,
                )
        except simulation.Interrupted as stop:
            warn(stop)
            if stop.partial is not None:
                show(stop.partial)
            sys.exit(INTERRUPTED)
        except simulation.GameFailed as failed:
            explain(failed)
            seed = shlex.quote(failed.seed)
            warn(f"To see it, give `rulewright play` the same rules, scenario and bots, and --seed {seed}")
            sys.exit(FAILED)
        show(result)

    def show(self, result: R, text: str | None = None) -> None:
        if self.as_json:
            print_json(result.to_json())
        elif self.csv != "-":
            echo(text or table(result, language()))


def players(rules: rw.RuleSet, sides: Sequence[str], given: Sequence[str]) -> str | dict[str, str]:
    """The bots by side, or one for all, which also serves a variant that has other sides."""
    chosen = choose_bots(rules, sides, given)
    return next(iter(chosen.values())) if len({*chosen.values()}) == 1 else chosen


def explain(failed: simulation.GameFailed) -> None:
    if failed.traceback:
        warn(failed.traceback + "\n")
    warn(f"Error: {failed}")


def run_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command ``bots``, and ``run`` in place of ``seed``, ``as_json`` and the options here."""
    command = gathered("run", Run)(command)
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@contextlib.contextmanager
def _cluster(address: str | None, workers: int | None) -> Iterator[dict[str, Any]]:
    """The options that say where to play."""
    if address is None:
        yield {"workers": workers}
        return
    need("dask", "--scheduler", "distributed")
    import distributed

    dask: Any = distributed
    if not address.strip():  # Dask would take it as a wish for a new cluster.
        raise rw.RulewrightError("--scheduler: the address is empty.")
    try:
        client = dask.Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise rw.RulewrightError(f"--scheduler {address}: cannot connect: {error}") from error
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            warn(f"The cluster at {address} has no workers yet. Waiting for one.")
        yield {"executor": client.get_executor(pure=False), "workers": workers or threads or None}


@contextlib.contextmanager
def _progress_bar(games: int) -> Iterator[Callable[[int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress

    columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn()
    # It is redrawn as games come in and not by a thread, which would be unsafe to fork workers beside.
    with progress.Progress(
        *columns,
        console=console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        task = bar.add_task("", total=games)
        yield lambda done: bar.update(task, completed=done, refresh=True)
