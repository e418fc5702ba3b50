"""``rulewright serve``"""

from __future__ import annotations

import contextlib
import copy
import os
import shlex
import signal
import sys
import time
from collections.abc import Mapping
from pathlib import Path

import click

import rulewright as rw
from rulewright.server._players import PERSON, saved_players

from .._matches import write_pictures
from .._messages import need, print_json, warn
from .._options import gathered
from .._order_sheets import play_sheets
from .._outputs import save_keeping_old
from .._players import choose_bots, find_side, named_bots, resumed_players
from .._start import PlayOptions, begin
from .._words import use_language
from . import play

_BOT = "best"
_HELP = {
    "humans": "A side for a person. Repeatable. By default as saved, or the first without a --bot.",
    "bots": f"The bot for one side, or for all the others. Repeatable. By default {_BOT}.",
    "orders": "Play an order sheet first. Repeatable.",
    "steps": "Pause the bots after so many steps.",
    "save": "Save the match after every step.",
    "side": "Start your own page with this side's view.",
    "html": "On stopping, write the match as one web page.",
    "svg": "On stopping, draw the last position.",
    "as_json": "Print the addresses as one JSON object.",
}


def _as_for_play(parameter: click.Parameter) -> click.Parameter:
    own = copy.copy(parameter)
    if isinstance(own, click.Option):
        own.help = _HELP.get(own.name or "", own.help)
    return own


@click.command(
    "serve",
    short_help="Play a game in a browser, and change its rules as you play.",
    params=[*map(_as_for_play, play.command.params)],
)
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="The port. By default any free one.")
@gathered("given", PlayOptions)
def command(given: PlayOptions, port: int) -> None:
    """Play a game in a browser on this machine, until Ctrl-C.

    RULESET and SCENARIO are as for play. It prints your own link, from which you can also change the rules,
    and one for each side, which shows only what that side may see. Python files are reloaded when saved.
    """
    need("serve", "serve", "starlette", "uvicorn", "watchfiles")
    from rulewright.server._game.live_game import LiveGame
    from rulewright.server._game.rule_reloader import RuleReloader
    from rulewright.server._server import Server

    match, start = begin(given)
    if given.ruleset is None and match.rules.name not in rw.installed():
        raise click.UsageError("Give the game's file as RULESET, so that it can be reloaded.")
    sides, language = match.state.sides, use_language(match.rules)
    side = given.side and find_side(sides, given.side, "--side")
    for_all, seated = [name for name in given.bots if "=" not in name], saved_players(match)
    people, all_bots = resumed_players(match, given.humans, given.bots)
    players = choose_bots(match.rules, sides, all_bots if for_all else [_BOT, *all_bots])
    named = named_bots(players, given.bots, people, False)
    play_sheets(match, given.orders, given.lenient, named, encoding=given.encoding)
    people = people or [each for each in sides if each not in named and each not in seated][:1]
    players |= dict.fromkeys(people, PERSON)

    # A scenario that is only named is read again for each new game, and so follows its author's edits.
    again = match.scenario if given.resume or given.fields or isinstance(start, rw.Scenario) else start
    reloader = RuleReloader.of(match, given.ruleset or match.rules.name, given.add)
    live = LiveGame(reloader, match, again, players, next(iter(for_all), _BOT))
    server = Server(live, port, side or next(iter(people), None), language.code)
    saver = _Saver(given.save, given.resume) if given.save else None
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt), server.running(saver, given.steps):
        _announce(server.address(), {each: server.address(each) for each in sides}, given.as_json)
        while True:
            time.sleep(3600)
    write_pictures(live.match, side, given.html, given.svg)
    if saver:
        saver.report()


def _announce(own: str, links: Mapping[str, str], as_json: bool) -> None:
    if as_json:
        print_json({"address": own, "sides": links})
    else:
        click.echo(f"Open {own}\n\nOr, to see and play only one side:")
        width = max((len(rw.printable(side)) for side in links), default=0)
        for side, link in links.items():
            click.echo(f"  {rw.printable(side):{width}}  {link}")
        click.echo("\nCtrl-C stops it.")
    sys.stdout.flush()


class _Saver:
    """Keeps the match in a file. What the file held, such as the game before a new one, is kept beside it."""

    def __init__(self, path: str, resumed: str | None) -> None:
        self._path = path
        self._failure: rw.RulewrightError | None = None
        is_resumed = resumed is not None and os.path.realpath(resumed) == os.path.realpath(path)
        self._replaceable = self._read() if is_resumed else None
        """What the file may hold and lose: an earlier position of this game, or a game that never began."""

    def _read(self) -> bytes | None:
        try:
            return Path(self._path).read_bytes()
        except OSError:
            return None

    def __call__(self, match: rw.Match, replaced: bool) -> None:
        try:
            if self._replaceable is not None and self._replaceable == self._read():
                match.save(self._path, overwrite=True)
            else:
                save_keeping_old(match, self._path)
        except rw.RulewrightError as error:
            if self._failure is None:
                warn(error)
            self._failure = error
        else:
            self._replaceable, self._failure = self._read(), None
        if replaced and (match.history or any(map(match.submitted, match.state.sides))):
            self._replaceable = None

    def report(self) -> None:
        if self._failure:
            raise self._failure
        warn(f"Saved to {self._path}. To go on, add --resume {shlex.quote(self._path)}")
