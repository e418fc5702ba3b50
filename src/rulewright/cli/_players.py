"""Who plays each side, from ``--human``, ``--bot`` and a resumed match."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

import click

import rulewright as rw
from rulewright.server._players import PERSON, saved_players

from ._words import called


def find_side(sides: Iterable[str], name: str, option: str) -> str:
    """The side that was typed for an option, by its id or as the chosen language calls it."""
    names = rw.Names(sides)
    found = names.find(name) or next((side for side in names if rw.fold(called(side)) == rw.fold(name)), None)
    if found is None:
        raise rw.RulewrightError(f"{option}: there is no side {name!r}. {names.hint(name)}")
    return found


def sides_named(sides: Iterable[str], given: Iterable[str]) -> list[str]:
    """The sides that the values of ``--bot`` name."""
    return [find_side(sides, item.rpartition("=")[0], "--bot") for item in given if "=" in item]


def choose_bots(
    rules: rw.RuleSet, sides: Sequence[str], given: Iterable[str], default: str | None = None
) -> dict[str, str]:
    """The name of each side's bot, from the values of ``--bot``."""
    from rulewright import bots

    chosen: dict[str | None, str] = {}
    for item in given:
        named, equals, name = item.rpartition("=")
        side = find_side(sides, named, "--bot") if equals else None
        if side in chosen:
            raise rw.RulewrightError(f"--bot: two bots are given for {side or 'all sides'}. Keep one.")
        chosen[side] = bots.find(rules, name.strip()).name
    default = chosen.get(None, default or ("greedy" if "greedy" in bots.available(rules) else "random"))
    return {side: chosen.get(side, default) for side in sides}


def resumed_players(
    match: rw.Match, humans: Sequence[str], given: Sequence[str]
) -> tuple[list[str], list[str]]:
    """``--human`` and ``--bot``, with the match's saved players for the sides that these do not name."""
    sides, saved = match.state.sides, saved_players(match)
    humans = [find_side(sides, name, "--human") for name in humans]
    named = sides_named(sides, given)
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
    sides = sides_named(players, given)
    if both := [side for side in sides if side in humans]:
        raise click.UsageError(f"{both[0]} is given to both --human and --bot. Keep one.")
    return {side: players[side] for side in sides}
