"""``rulewright simulate``: many games, a sweep of them, or one of them saved."""

from __future__ import annotations

import functools
import itertools
import json
import re
import sys
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import click

import rulewright as rw
from rulewright import simulation
from rulewright.simulation.results.reports import table

from .._assembly import RuleOptions
from .._messages import FAILED, echo, need, print_json, warn
from .._options import field_option, game_options, gathered, parse_value
from .._outputs import check_outputs, save_keeping_old
from .._simulations import Run, explain, players, run_options
from .._tiled_maps import open_maps
from .._words import called, language, language_code, say, use_language

_NUMBER = r"\s*(-?[0-9]{1,18}(?:\.[0-9]{1,9})?)\s*"
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?")
_TOO_MANY = 10_000  # More than a sweep takes, so that it is the sweep that says so.


def _sweep(
    ctx: click.Context, parameter: click.Parameter, given: Sequence[str]
) -> tuple[str, list[Any]] | None:
    if not given:
        return None
    if len(given) > 1:
        raise click.BadParameter("a sweep runs over one thing at a time.")
    key, _, text = (part.strip() for part in given[0].partition("="))
    if key and (found := _RANGE.fullmatch(text)):
        first, last, step = Decimal(found[1]), Decimal(found[2]), Decimal(found[3] or 1)
        if step <= 0 or last < first:
            raise click.BadParameter("a range runs upwards, in steps above 0, as in 10..30:5.")
        steps = itertools.takewhile(last.__ge__, (first + step * n for n in range(_TOO_MANY)))
        return key, [int(value) if value == int(value) else float(value) for value in steps]
    if not key or not all(item.strip() for item in text.split(",")):
        raise click.BadParameter(f"write it as KEY=A,B,C or KEY=FIRST..LAST:STEP, not as {given[0]!r}.")
    try:
        return key, json.loads(f"[{text}]")  # Lists, tables and quoted text may hold commas.
    except (ValueError, RecursionError):
        return key, [parse_value(item) for item in text.split(",")]


@click.command("simulate")
@game_options
@field_option
@run_options
@click.option(
    "--sweep",
    multiple=True,
    metavar="KEY=VALUES",
    callback=_sweep,
    help="Play at each value of a setting or a scenario field, written as A,B,C or FIRST..LAST:STEP.",
)
@click.option("--plot", metavar="FILE", help="Draw the sweep as .png, .svg or .pdf. Needs the extra plot.")
@click.option(
    "--measure",
    "measures",
    multiple=True,
    metavar="NAME",
    help="What to show and draw of a sweep, such as length.turns. Repeatable.",
)
@click.option(
    "--save-game",
    type=(click.IntRange(min=1), str),
    metavar="N FILE",
    help="Play only game N of the run, and save it as a match.",
)
@gathered("given", RuleOptions)
def command(
    ruleset: str,
    scenario: str | None,
    terrains: dict[str, str | None],
    given: RuleOptions,
    fields: dict[str, Any],
    bots: Sequence[str],
    run: Run,
    sweep: tuple[str, list[Any]] | None,
    plot: str | None,
    measures: Sequence[str],
    save_game: tuple[int, str] | None,
) -> None:
    """Play many games between bots, and report who wins.

    It gives win rates, the length of games, the plugins' metrics and how often each rule caused an event,
    each with its 95% interval. The seed is 0 unless given, and the output is the same for any number of
    workers.
    """
    if not sweep and (plot is not None or measures):
        raise click.UsageError("--plot and --measure show a sweep. Give --sweep KEY=A,B,C too.")
    if save_game and (sweep or run.csv):
        raise click.UsageError("--save-game plays one game, so it does not go with --sweep or --csv.")
    if plot is not None:
        _check_plot(plot)
    outputs = {"--csv": run.csv_file, "--plot": plot, "--save-game": save_game[1] if save_game else None}
    check_outputs(outputs, [ruleset, scenario, *given.add])
    rules = given.assemble(ruleset)
    use_language(rules)
    [opened] = open_maps(rules, terrains, scenario)
    start = simulation.with_fields(rules, opened, fields) if fields else rules.scenario(opened)
    chosen = players(rules, rules.start(start, run.seed).sides, bots)
    if save_game:
        _save(rules, start, chosen, run, *save_game)
    elif sweep:
        key, values = sweep
        experiment = functools.partial(simulation.sweep, rules, start, over=key, values=values, bots=chosen)
        run.report(experiment, functools.partial(_show_sweep, run, measures, plot))
    else:
        run.report(functools.partial(simulation.simulate, rules, start, bots=chosen))


def _check_plot(path: str) -> None:
    """Before the games, rather than after an hour of them."""
    if not path.lower().endswith((".png", ".svg", ".pdf")):
        raise rw.FileError(f"--plot {path}: the name must end in .png, .svg or .pdf.")
    need("plot", "--plot", "matplotlib")


def _show_sweep(run: Run, measures: Sequence[str], plot: str | None, sweep: simulation.Sweep) -> None:
    try:
        text = table(sweep, language(), measures)
    except rw.RulewrightError:
        run.show(sweep)  # Only the games tell which metrics there are, and a misspelt one must not lose them.
        raise
    run.show(sweep, text)
    if plot is not None:
        sweep.plot(plot, measures)


def _save(
    rules: rw.RuleSet, scenario: rw.Scenario, chosen: str | dict[str, str], run: Run, number: int, path: str
) -> None:
    try:
        match = simulation.play_game(
            rules, scenario, number=number, seed=run.seed, bots=chosen, max_steps=run.max_steps
        )
    except simulation.GameFailed as failed:
        explain(failed)
        if failed.partial is not None:
            save_keeping_old(failed.partial, path)
            warn(f"The steps before that are saved in {path}.")
        sys.exit(FAILED)
    save_keeping_old(match, path)
    if run.as_json:
        print_json(
            {"game": number, "seed": match.seed, "view": rules.view(match.state, language=language_code())}
        )
    elif outcome := match.state.outcome:
        winners, reason = called(*outcome.winners) or say("nobody"), outcome.say(language_code())
        echo(say("game-won", number=number, seed=match.seed, sides=winners, reason=reason))
        echo(say("game-saved", path=path))
