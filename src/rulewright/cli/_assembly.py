"""The rule set that a command's options ask for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import click

import rulewright as rw

_PLAYERS = "rulewright.players"


def _keep_players(ctx: click.Context, parameter: click.Parameter, count: int | None) -> None:
    ctx.meta[_PLAYERS] = count


players_option = click.option(
    "--players",
    type=click.IntRange(min=1),
    metavar="N",
    expose_value=False,
    callback=_keep_players,
    help="How many play, in a game that lets you choose.",
)


def players_setting(rules: rw.RuleSet) -> dict[str, int]:
    """The setting that ``--players`` gives, which is empty without that option."""
    count = click.get_current_context().meta.get(_PLAYERS)
    if count is None:
        return {}
    # A game that is built on another has that one's setting.
    names = [name for name in rules.settings if name.endswith(".players")]
    own = f"{rules.name}.players"
    if own not in names and len(names) != 1:
        raise rw.RulewrightError(f"--players: {rules.name} has no setting for how many play. Leave it out.")
    return {own if own in names else names[0]: count}


def assemble(
    ruleset: str,
    add: Sequence[str],
    without: Sequence[str],
    settings: Mapping[str, Any],
    limits: Mapping[str, int],
) -> rw.RuleSet:
    """As :func:`rulewright.assemble`, with the number of players that ``--players`` gives."""
    rules = rw.assemble(ruleset, add, without, settings, limits=limits)
    players = players_setting(rules)
    for name, count in players.items():
        if rw.Names(settings).find(name) and rules.settings[name] != count:
            raise click.UsageError(f"--players and --set {name} disagree. Keep one.")
    return rules.changed(settings=players) if players else rules
