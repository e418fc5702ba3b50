"""The options that ``play`` and ``serve`` share, and the match that they ask for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import attrs
import click

import rulewright as rw

from ._assembly import RuleOptions
from ._matches import open_match
from ._outputs import check_outputs
from ._tiled_maps import open_maps


@attrs.frozen
class PlayOptions(RuleOptions):
    """The parameters of ``play``, all of which ``serve`` has too."""

    ruleset: str | None
    scenario: str | None
    humans: Sequence[str]
    bots: Sequence[str]
    orders: Sequence[str]
    lenient: bool
    encoding: str | None
    steps: int | None
    save: str | None
    resume: str | None
    allow_changes: bool
    fields: Mapping[str, Any]
    terrains: Mapping[str, str | None]
    side: str | None
    html: str | None
    svg: str | None
    seed: str | None
    as_json: bool


def begin(given: PlayOptions) -> tuple[rw.Match, str | rw.Scenario | None]:
    """The new or resumed match, and SCENARIO as it was given or, if it is a map, as it was read."""
    pictures = {"--html": given.html, "--svg": given.svg}
    check_outputs(
        {"--save": given.save, **pictures}, [given.ruleset, given.scenario, *given.add, *given.orders]
    )
    check_outputs(pictures, [given.resume])
    if given.resume is not None:
        match = open_match(given.resume, given.ruleset, given.add, given.limits, given.allow_changes)
        [start] = open_maps(match.rules, given.terrains, given.scenario)
        _check_unchanged(match, start, given)
        return match, start
    if given.ruleset is None:
        command = click.get_current_context().command.name
        raise click.UsageError(
            f"Name a game, as in 'rulewright {command} skirmish'. 'rulewright rules' lists them."
        )
    rules = given.assemble(given.ruleset)
    [start] = open_maps(rules, given.terrains, given.scenario)
    return rw.Match(rules, _scenario(rules, start, given.fields), given.seed), start


def _scenario(
    rules: rw.RuleSet, scenario: str | Mapping[str, Any] | rw.Scenario | None, fields: Mapping[str, Any]
) -> rw.Scenario:
    if not fields:
        return rules.scenario(scenario)
    from rulewright.simulation import with_fields

    return with_fields(rules, scenario, fields)


def _check_unchanged(match: rw.Match, scenario: str | rw.Scenario | None, given: PlayOptions) -> None:
    """A saved match keeps what it began with. The same options may be given again, but no others."""
    rules, fields, without, settings = match.rules, given.fields, given.without, given.settings
    asked = rules.changed(without=without, settings=settings) if without or settings else rules
    changes = {
        "SCENARIO": scenario is not None and _scenario(rules, scenario, fields).data != match.scenario,
        "--field": bool(fields) and _scenario(rules, match.scenario, fields).data != match.scenario,
        "--seed": given.seed not in (None, match.seed),
        "--without": [rule.id for rule in asked.running_order] != [rule.id for rule in rules.running_order],
        "--set": any(rules.settings.get(name, value) != value for name, value in asked.settings.items()),
        "--players": any(rules.settings[name] != n for name, n in given.players_setting(rules).items()),
    }
    if changed := " and ".join(option for option, differs in changes.items() if differs):
        raise rw.RulewrightError(
            f"{given.resume}: the match began with another {changed}. To resume, leave it out."
        )
