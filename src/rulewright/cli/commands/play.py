"""``rulewright play``"""

from __future__ import annotations

import shlex
from collections.abc import Sequence

import click

import rulewright as rw
from rulewright.server._players import PERSON, record_players, saved_players

from .._matches import picture_options, write_pictures
from .._messages import INTERRUPTED, print_json, warn
from .._options import (
    allow_changes_option,
    assembly_options,
    bot_option,
    field_option,
    gathered,
    scenario_argument,
    terrain_option,
)
from .._order_sheets import play_sheets
from .._players import choose_bots, find_side, named_bots, resumed_players
from .._start import PlayOptions, begin
from .._words import language_code, say, use_language
from ..terminal.narrator import Narrator
from ..terminal.prompt import Stop
from ..terminal.screen import Screen
from ..terminal.session import Session

# So that a game which never ends does not fill the memory with its history.
_MOST_STEPS = 10_000


@click.command("play", short_help="Play a game: between bots, at the keyboard, or from order sheets.")
@click.argument("ruleset", required=False)
@scenario_argument
@click.option("--human", "humans", multiple=True, metavar="SIDE", help="Play this side yourself. Repeatable.")
@bot_option
@click.option("--orders", multiple=True, metavar="FILE", help="Play an order sheet, and stop. Repeatable.")
@click.option("--lenient", is_flag=True, help="Drop the sheets' mistakes, report them and play on.")
@click.option("--encoding", metavar="NAME", help="The sheets' encoding, such as cp1251. Else it is detected.")
@click.option("--steps", type=click.IntRange(min=0), metavar="N", help="Stop after so many steps.")
@click.option("--save", metavar="FILE", help="Save the match.")
@click.option("--resume", metavar="FILE", help="Go on with a saved match.")
@allow_changes_option
@field_option
@terrain_option
@picture_options
@assembly_options
@gathered("given", PlayOptions)
def command(given: PlayOptions) -> None:
    """Play a game, and show the board, the events and the winner.

    RULESET is an installed game, such as skirmish, or a Python file. SCENARIO is a bundled scenario's name,
    a TOML or JSON file, or a Tiled map. Bots play every side that no --human takes. With --orders the sheets
    are played instead, and a side without orders takes the game's defaults, or the bot that --bot SIDE=NAME
    gives it.
    """
    match, _ = begin(given)
    humans, side, orders, steps = given.humans, given.side, given.orders, given.steps
    rules, first = match.rules, match.state
    use_language(rules)
    all_bots = given.bots
    if humans or not orders:  # Order sheets alone are played without asking anybody, whoever played before.
        humans, all_bots = resumed_players(match, humans, given.bots)
    players = choose_bots(rules, first.sides, all_bots, "best" if humans else None)
    sheet_bots = named_bots(players, given.bots, humans, bool(orders))
    if humans or (saved_players(match) and not orders):
        record_players(match, players | dict.fromkeys(humans, PERSON))
    if orders and not humans and steps is not None:
        raise click.UsageError("--orders stops where its sheets do. Leave out --steps.")
    if side is not None:
        side = find_side(first.sides, side, "--side")
        if humans and side not in humans:
            raise click.UsageError(f"--side would show the secrets of {side} to the player of {humans[0]}.")
    elif len(humans) == 1:
        side = humans[0]
    most = 0 if orders and not humans else _MOST_STEPS if steps is None else steps
    readers = [side] if side else humans
    results = play_sheets(match, orders, given.lenient, sheet_bots, readers, given.encoding)

    # With --json, standard output holds the one object, so people are spoken to on the other stream.
    screen = Screen(stderr=given.as_json)
    quiet = given.as_json and not humans
    narrator = Narrator(rules, None if quiet else screen, side, host=not readers)
    session = Session(match, first, narrator, humans, given.save, given.resume)
    interrupted = False
    try:
        if most and not humans and first.outcome is None and first.board.cells:
            narrator.position(first)
        session.tell(results)
        session.run(screen, players, most)
        if match.state.outcome is None and most == _MOST_STEPS and steps is None:
            warn(say("endless", count=most))
    except Stop:
        pass
    except KeyboardInterrupt:
        interrupted = True
    except Exception as error:
        if session.typed:
            _say_saved(session.keep(), match, given, humans)
        if isinstance(error, rw.Mismatch) and (side or humans):
            raise rw.Mismatch(error.public, error.step) from None
        raise

    saved = session.keep()
    if not (humans and match.state.outcome is None and steps is None):
        narrator.finish(match.state)
    screen.flush()
    _say_saved(saved, match, given, humans)
    write_pictures(match, side, given.html, given.svg)
    if given.as_json:
        print_json(narrator.data(match.state))
    elif given.seed is None and given.resume is None and match.state.outcome is not None:
        warn(say("same-dice", seed=match.seed))
    if interrupted:
        warn(say("interrupted"))
        click.get_current_context().exit(INTERRUPTED)


def _say_saved(path: str | None, match: rw.Match, given: PlayOptions, humans: Sequence[str]) -> None:
    if path is None:
        return
    message = say("saved", path=path)
    if humans and match.state.outcome is None:
        words = ["rulewright", "play", given.ruleset or match.rules.name, "--resume", path, "--save", path]
        for option, values in {"--add": given.add, "--human": humans, "--bot": given.bots}.items():
            words += [word for value in values for word in (option, value)]
        if code := language_code():
            words += ["--language", code]
        message += " " + say("go-on", command=shlex.join(words))
    warn(message)
