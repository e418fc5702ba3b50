"""How ``play`` and ``serve`` begin: the match, its bots and its order sheets."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import click

import rulewright as rw
from rulewright import sheets
from rulewright.server._players import PERSON, saved_players

from ._assembly import assemble, players_setting
from ._matches import open_match
from ._options import find_side, warn
from ._tiled_maps import open_maps
from ._words import language_code, say


def begin(
    ruleset: str | None,
    scenario: str | None,
    resume: str | None,
    fields: Mapping[str, Any],
    terrains: Mapping[str, str | None],
    seed: str | None,
    add: Sequence[str],
    without: Sequence[str],
    settings: Mapping[str, Any],
    limits: Mapping[str, int],
) -> tuple[rw.Match, str | rw.Scenario | None]:
    """The new or resumed match, and SCENARIO as it was given or, if it is a map, as it was read."""
    if resume is not None:
        match = open_match(resume, ruleset, add, limits)
        [start] = open_maps(match.rules, terrains, scenario)
        _check_unchanged(match, resume, start, fields, seed, without, settings)
        return match, start
    if ruleset is None:
        command = click.get_current_context().command.name
        raise click.UsageError(
            f"Name a game, as in 'rulewright {command} skirmish'. 'rulewright rules' lists them."
        )
    rules = assemble(ruleset, add, without, settings, limits)
    [start] = open_maps(rules, terrains, scenario)
    return rw.Match(rules, _scenario(rules, start, fields), seed), start


def _scenario(
    rules: rw.RuleSet, scenario: str | Mapping[str, Any] | rw.Scenario | None, fields: Mapping[str, Any]
) -> rw.Scenario:
    if not fields:
        return rules.scenario(scenario)
    from rulewright.simulation import with_fields

    return with_fields(rules, scenario, fields)


def _check_unchanged(
    match: rw.Match,
    path: str,
    scenario: str | rw.Scenario | None,
    fields: Mapping[str, Any],
    seed: str | None,
    without: Sequence[str],
    settings: Mapping[str, Any],
) -> None:
    """A saved match keeps what it began with. The same options may be given again, but no others."""
    rules = match.rules
    asked = rules.changed(without=without, settings=settings) if without or settings else rules
    changes = {
        "SCENARIO": scenario is not None and _scenario(rules, scenario, fields).data != match.scenario,
        "--field": bool(fields) and _scenario(rules, match.scenario, fields).data != match.scenario,
        "--seed": seed is not None and seed != match.seed,
        "--without": [rule.id for rule in asked.running_order] != [rule.id for rule in rules.running_order],
        "--set": any(asked.settings[name] != rules.settings[name] for name in settings),
        "--players": any(rules.settings[name] != count for name, count in players_setting(rules).items()),
    }
    if changed := " and ".join(option for option, differs in changes.items() if differs):
        raise rw.RulewrightError(f"{path}: the match began with another {changed}. To resume, leave it out.")


def resumed_players(
    match: rw.Match, humans: Sequence[str], given: Sequence[str]
) -> tuple[list[str], list[str]]:
    """``--human`` and ``--bot``, with the match's saved players for the sides that these do not name."""
    sides, saved = match.state.sides, saved_players(match)
    humans = [find_side(sides, name, "--human") for name in humans]
    named = {find_side(sides, item.rpartition("=")[0], "--bot") for item in given if "=" in item}
    saved = {side: player for side, player in saved.items() if side not in {*humans, *named}}
    people = [side for side, player in saved.items() if player == PERSON]
    one_for_all = any("=" not in item for item in given)
    bots = [] if one_for_all else [f"{side}={bot}" for side, bot in saved.items() if bot != PERSON]
    return list(dict.fromkeys([*humans, *people])), [*given, *bots]


def named_bots(
    players: Mapping[str, str], given: Sequence[str], humans: Sequence[str], has_sheets: bool
) -> dict[str, str]:
    """The bots that were named for a side, which are the only ones to play beside order sheets."""
    if has_sheets and not humans and any("=" not in item for item in given):
        raise click.UsageError("With --orders, say which side a bot plays: --bot SIDE=NAME.")
    sides = [find_side(players, item.rpartition("=")[0], "--bot") for item in given if "=" in item]
    if both := [side for side in sides if side in humans]:
        raise click.UsageError(f"{both[0]} is given to both --human and --bot. Keep one.")
    return {side: players[side] for side in sides}


def play_sheets(
    match: rw.Match,
    paths: Sequence[str],
    lenient: bool,
    sheet_bots: Mapping[str, str],
    readers: Sequence[str] = (),
    encoding: str | None = None,
) -> list[rw.Result]:
    """:param readers: The sides that see the terminal, if it is not the host's."""
    read, problems = [], []
    for path in paths:
        try:
            read.append(sheets.read(match.rules, match.state, path, encoding=encoding))
        except (rw.FileError, rw.InvalidData) as error:
            problems.append(str(error))
    try:
        results, dropped = sheets.play(match, read, lenient, bots=sheet_bots)
    except sheets.SheetError as error:
        advice = say("correct-line" if len(error.mistakes) == 1 else "correct-lines")
        if own := [mistake for mistake in error.mistakes if _may_read(readers, mistake)]:
            problems.append(sheets.SheetError(own).say(language_code()))
        unseen = [mistake.entry for mistake in error.mistakes if not _may_read(readers, mistake)]
        problems += [say("mistake-unseen", source=entry.source, line=entry.line) for entry in unseen]
        problems.append(advice)
    if problems:
        raise rw.RulewrightError("\n".join([say("nothing-played"), *problems]))
    for mistake in dropped:
        if _may_read(readers, mistake):
            warn(say("dropped", mistake=mistake.describe(language_code())))
        else:
            warn(say("dropped-unseen", source=mistake.entry.source, line=mistake.entry.line))
    for sheet in read:
        if not sheet.turns:
            warn(say("empty-sheet", source=sheet.source))
    return results


def _may_read(readers: Sequence[str], mistake: sheets.Mistake) -> bool:
    owner = mistake.entry.side or (mistake.refusal and mistake.refusal.side)
    return not readers or not owner or owner in readers
