"""What ``play`` and ``replay`` share: opening a saved match, and writing its pictures."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Mapping, Sequence

import click

import rulewright as rw

from ._options import F
from ._words import language_code


def picture_options(command: F) -> F:
    """Gives a command ``side``, ``html`` and ``svg``."""
    for option in (
        click.option("--svg", metavar="FILE", help="Draw the last position."),
        click.option("--html", metavar="FILE", help="Write the match as one web page."),
        click.option("--side", metavar="SIDE", help="Show only what this side may see."),
    ):
        command = option(command)
    return command


def open_match(
    path: str, ruleset: str | None, add: Sequence[str], limits: Mapping[str, int], allow_changes: bool
) -> rw.Match:
    """A saved match. The file of a game that is not installed may come as RULESET or with ``--add``."""
    load = functools.partial(rw.Match.load, path, limits=limits, allow_changes=allow_changes)
    if ruleset is not None and ruleset.endswith(".py"):
        return load(add, ruleset)
    try:
        match = load(add)
    except rw.MissingPlugin:
        for game in add:
            with contextlib.suppress(rw.AssemblyError, rw.InvalidData):
                return load([other for other in add if other != game], game)
        raise
    if ruleset is not None and rw.fold(ruleset) != rw.fold(match.rules.name):
        raise rw.RulewrightError(f"{path}: this is a match of {match.rules.name!r}, not of {ruleset!r}.")
    return match


def write_pictures(match: rw.Match, side: str | None, html: str | None, svg: str | None) -> list[str]:
    """Write each picture that was asked for, and give their paths."""
    if html is None and svg is None:
        return []
    from rulewright import rendering

    pictures, code = {}, language_code()
    if html is not None:
        pictures[html] = rendering.replay_html(match, side, language=code)
    if svg is not None:
        last = rw.Result(match.state, match.history[-1].events if match.history else ())
        view = match.rules.view(match.state, side, language=code)
        pictures[svg] = rendering.svg(view, last.events_for(side, language=code), match.rules, language=code)
    for path, picture in pictures.items():
        rw.write_text(path, picture)
    return list(pictures)
