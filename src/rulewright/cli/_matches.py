"""What ``play`` and ``replay`` share: opening a saved match, and writing its pictures."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Mapping, Sequence

import click

import rulewright as rw

from ._options import F
from ._words import language_code

_ALLOW_CHANGES = "rulewright.allow_changes"


def _keep_permission(ctx: click.Context, parameter: click.Parameter, allowed: bool) -> None:
    ctx.meta[_ALLOW_CHANGES] = allowed


allow_changes_option = click.option(
    "--allow-changes",
    is_flag=True,
    expose_value=False,
    callback=_keep_permission,
    help="Open a saved match although its rules are not those that it was played under.",
)


def picture_options(command: F) -> F:
    """Gives a command ``side``, ``html`` and ``svg``."""
    for option in (
        click.option("--svg", metavar="FILE", help="Draw the last position."),
        click.option("--html", metavar="FILE", help="Write the match as one web page."),
        click.option("--side", metavar="SIDE", help="Show only what this side may see."),
    ):
        command = option(command)
    return command


def open_match(path: str, ruleset: str | None, add: Sequence[str], limits: Mapping[str, int]) -> rw.Match:
    """A saved match. The file of a game that is not installed may come as RULESET or with ``--add``."""
    allowed = click.get_current_context().meta.get(_ALLOW_CHANGES, False)
    load = functools.partial(rw.Match.load, path, limits=limits, allow_changes=allowed)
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


def draw(match: rw.Match, side: str | None, html: str | None, svg: str | None) -> dict[str, str]:
    """The text of each picture that was asked for, by path."""
    if html is None and svg is None:
        return {}
    from rulewright import rendering

    pictures, code = {}, language_code()
    if html is not None:
        pictures[html] = rendering.replay_html(match, side, language=code)
    if svg is not None:
        last = rw.Result(match.state, match.history[-1].events if match.history else ())
        view, events = (
            match.rules.view(match.state, side, language=code),
            last.events_for(side, language=code),
        )
        pictures[svg] = rendering.svg(view, events, match.rules, language=code)
    return pictures
