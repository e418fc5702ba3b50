"""``rulewright play``"""

from __future__ import annotations

import shlex
from collections.abc import Mapping, Sequence
from typing import Any

import click

import rulewright as rw
from rulewright.server._players import PERSON, record_players, saved_players

from .._matches import allow_changes_option, draw, picture_options
from .._options import (
    INTERRUPTED,
    assembly_options,
    bot_option,
    choose_bots,
    field_option,
    find_side,
    print_json,
    scenario_argument,
    terrain_option,
    warn,
)
from .._outputs import check_outputs
from .._start import begin, named_bots, play_sheets, resumed_players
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
def command(
    *,
    ruleset: str | None,
    scenario: str | None,
    humans: Sequence[str],
    bots: Sequence[str],
    orders: Sequence[str],
    lenient: bool,
    encoding: str | None,
    steps: int | None,
    save: str | None,
    resume: str | None,
    fields: Mapping[str, Any],
    terrains: Mapping[str, str | None],
    side: str | None,
    html: str | None,
    svg: str | None,
    seed: str | None,
    add: Sequence[str],
    without: Sequence[str],
    settings: Mapping[str, Any],
    limits: Mapping[str, int],
    as_json: bool,
) -> None:
    """Play a game, and show the board, the events and the winner.

    RULESET is an installed game, such as skirmish, or a Python file. SCENARIO is a bundled scenario's name,
    a TOML or JSON file, or a Tiled map. Bots play every side that no --human takes. With --orders the sheets
    are played instead, and a side without orders takes the game's defaults, or the bot that --bot SIDE=NAME
    gives it.
    """
    check_outputs({"--save": save, "--html": html, "--svg": svg}, [ruleset, scenario, *add, *orders])
    check_outputs({"--html": html, "--svg": svg}, [resume])
    match, _ = begin(ruleset, scenario, resume, fields, terrains, seed, add, without, settings, limits)
    rules, first = match.rules, match.state
    use_language(rules)
    # Order sheets alone are played without asking anybody, whoever played before.
    humans, all_bots = resumed_players(match, humans, bots) if humans or not orders else ([], bots)
    players = choose_bots(rules, first.sides, all_bots, "best" if humans else None)
    sheet_bots = named_bots(players, bots, humans, bool(orders))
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
    results = play_sheets(match, orders, lenient, sheet_bots, [side] if side else humans, encoding)

    # With --json, standard output holds the one object, so people are spoken to on the other stream.
    screen = Screen(stderr=as_json)
    narrator = Narrator(rules, screen if humans or not as_json else None, side, host=not (side or humans))
    session = Session(match, first, narrator, humans, save, resume)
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
            _say_saved(session.keep(), match, ruleset, add, humans, bots)
        if isinstance(error, rw.Mismatch) and (side or humans):
            raise rw.Mismatch(error.public, error.step) from None
        raise

    saved = session.keep()
    if not (humans and match.state.outcome is None and steps is None):
        narrator.finish(match.state)
    screen.flush()
    _say_saved(saved, match, ruleset, add, humans, bots)
    for path, picture in draw(match, side, html, svg).items():
        rw.write_text(path, picture)
    if as_json:
        print_json(narrator.data(match.state))
    elif seed is None and resume is None and match.state.outcome is not None:
        warn(say("same-dice", seed=match.seed))
    if interrupted:
        warn(say("interrupted"))
        click.get_current_context().exit(INTERRUPTED)


def _say_saved(
    path: str | None,
    match: rw.Match,
    ruleset: str | None,
    add: Sequence[str],
    humans: Sequence[str],
    bots: Sequence[str],
) -> None:
    if path is None:
        return
    message = say("saved", path=path)
    if humans and match.state.outcome is None:
        words = ["rulewright", "play", ruleset or match.rules.name, "--resume", path, "--save", path]
        for option, values in {"--add": add, "--human": humans, "--bot": bots}.items():
            words += [word for value in values for word in (option, value)]
        if code := language_code():
            words += ["--language", code]
        message += " " + say("go-on", command=shlex.join(words))
    warn(message)
