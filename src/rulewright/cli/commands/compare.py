"""``rulewright compare``: what a change does to a game."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any

import attrs
import click

import rulewright as rw
from rulewright import simulation

from .._assembly import RuleOptions
from .._messages import warn
from .._options import game_options, gathered, pairs
from .._outputs import check_outputs
from .._players import choose_bots, sides_named
from .._simulations import Run, run_options
from .._tiled_maps import open_maps
from .._words import say, use_language


@click.command("compare")
@game_options
@click.argument("second_scenario", required=False)
@run_options
@click.option(
    "--field",
    "fields",
    multiple=True,
    metavar="PATH=VALUE",
    callback=pairs,
    help="Change a field of the second's scenario, such as units.duck.hp=2. Repeatable.",
)
@click.option(
    "--second-bot", "second_bots", multiple=True, metavar="[SIDE=]NAME", help="As --bot, for the second."
)
@click.option("--until-clear", is_flag=True, help="Stop once the wins clearly differ, or else at --games.")
@click.option("--base-add", multiple=True, metavar="RULES", help="As --add, for both.")
@click.option("--base-without", multiple=True, metavar="ID", help="As --without, for both.")
@click.option("--base-set", multiple=True, metavar="KEY=VALUE", callback=pairs, help="As --set, for both.")
@gathered("given", RuleOptions)
def command(
    ruleset: str,
    scenario: str | None,
    second_scenario: str | None,
    terrains: dict[str, str | None],
    given: RuleOptions,
    bots: Sequence[str],
    run: Run,
    fields: dict[str, Any],
    second_bots: Sequence[str],
    until_clear: bool,
    base_add: Sequence[str],
    base_without: Sequence[str],
    base_set: dict[str, Any],
) -> None:
    """Play a game with and without a change, on the same seeds.

    The first variant is RULESET on SCENARIO. The second is that with --add, --without, --set, --field,
    --second-bot and SECOND_SCENARIO. Each difference is the second less the first, with its 95% interval.

    \b
      rulewright compare skirmish --add forest_cover.py
      rulewright compare skirmish island my_island.toml
    """
    check_outputs({"--csv": run.csv_file}, [ruleset, scenario, second_scenario, *given.add, *base_add])
    first = attrs.evolve(given, add=base_add, without=base_without, settings=base_set).assemble(ruleset)
    second = first.changed(given.add, given.without, given.settings)
    use_language(second)
    start, other = open_maps(second, terrains, scenario, second_scenario)
    if fields:
        other = simulation.with_fields(second, other or start, fields)
    try:
        sides = first.start(start, run.seed).sides
    except rw.InvalidData:
        if not (stripped := _added_and_removed(first, given.add)):
            raise
        first, sides = stripped, stripped.start(start, run.seed).sides
    second_sides = second.start(other or start, run.seed).sides
    players = choose_bots(first, sides, bots)
    if not (given.add or given.without or given.settings or other or second_bots):
        warn(say("same-variants"))
    experiment = functools.partial(
        simulation.compare,
        first,
        second,
        start,
        second_scenario=other,
        until_clear=until_clear,
        bots=players,
        second_bots=_overridden(second, second_sides, bots, second_bots),
    )
    run.report(experiment)


def _added_and_removed(rules: rw.RuleSet, add: Sequence[str]) -> rw.RuleSet | None:
    """The same rules, but able to load a scenario that gives fields of the added ones, which they ignore."""
    own = [rule.id for rule in rules.running_order]
    added = [rule.id for rule in rules.changed(add).running_order if rule.id not in own]
    stripped = rules.changed(add, added)
    return stripped if add and [rule.id for rule in stripped.running_order] == own else None


def _overridden(
    rules: rw.RuleSet, sides: Sequence[str], bots: Sequence[str], overrides: Sequence[str]
) -> dict[str, str]:
    """A side that ``--second-bot`` does not cover keeps its ``--bot``."""
    players, second = choose_bots(rules, sides, bots), choose_bots(rules, sides, overrides)
    one_for_all = any("=" not in item for item in overrides)
    covered = sides if one_for_all else sides_named(sides, overrides)
    return players | {side: second[side] for side in covered}
