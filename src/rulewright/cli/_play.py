"""``rulewright play``"""

from __future__ import annotations

import shlex
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import click

import rulewright as rw
from rulewright import sheets

from ._human import Stop
from ._matches import draw, open_match, picture_options
from ._narrator import Narrator
from ._options import (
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
from ._outputs import check_outputs
from ._scenarios import open_maps
from ._screen import Screen
from ._session import Session
from ._words import language_code, say, speak

# So that a game which never ends does not fill the memory with its history.
_MOST_STEPS = 10_000


@click.command("play", short_help="Play a game: between bots, at the keyboard, or from order sheets.")
@click.argument("ruleset", required=False)
@scenario_argument
@click.option("--human", "humans", multiple=True, metavar="SIDE", help="Play this side yourself. Repeatable.")
@bot_option
@click.option("--orders", multiple=True, metavar="FILE", help="Play an order sheet, and stop. Repeatable.")
@click.option("--lenient", is_flag=True, help="Drop the sheets' mistakes, report them and play on.")
@click.option("--steps", type=click.IntRange(min=0), metavar="N", help="Stop after so many steps.")
@click.option("--save", metavar="FILE", help="Save the match.")
@click.option("--resume", metavar="FILE", help="Go on with a saved match.")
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
    inputs = [ruleset, scenario, *add, *orders]
    check_outputs({"--save": save, "--html": html, "--svg": svg}, inputs)
    check_outputs({"--html": html, "--svg": svg}, [resume])
    if resume is not None:
        match = open_match(resume, ruleset, add, limits)
        [start] = open_maps(match.rules, terrains, scenario)
        _check_unchanged(match, resume, start, fields, seed, without, settings)
    elif ruleset is None:
        raise click.UsageError(
            "Name a game, as in 'rulewright play skirmish'. 'rulewright rules' lists them."
        )
    else:
        rules = rw.assemble(ruleset, add, without, settings, limits=limits)
        [start] = open_maps(rules, terrains, scenario)
        match = rw.Match(rules, _scenario(rules, start, fields), seed)
    rules, first = match.rules, match.state
    speak(rules)
    humans = list(dict.fromkeys(find_side(first.sides, name, "--human") for name in humans))
    players = choose_bots(rules, first.sides, bots, "best" if humans else None)
    stand_ins = _stand_ins(players, bots, humans, bool(orders))
    if orders and not humans and steps is not None:
        raise click.UsageError("--orders stops where its sheets do. Leave out --steps.")
    if side is not None:
        side = find_side(first.sides, side, "--side")
        if humans and side not in humans:
            raise click.UsageError(f"--side would show the secrets of {side} to the player of {humans[0]}.")
    elif len(humans) == 1:
        side = humans[0]
    most = 0 if orders and not humans else _MOST_STEPS if steps is None else steps
    if first.outcome is None and ((orders and stand_ins) or (most and players.keys() - humans)):
        _warn_of_secrets(match)
    results = _play_sheets(match, orders, lenient, stand_ins, [side] if side else humans)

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
    }
    if changed := " and ".join(option for option, differs in changes.items() if differs):
        raise rw.RulewrightError(f"{path}: the match began with another {changed}. To resume, leave it out.")


def _stand_ins(
    players: Mapping[str, str], given: Sequence[str], humans: Sequence[str], has_sheets: bool
) -> dict[str, str]:
    """The bots that were named for a side, which are the only ones to play beside order sheets."""
    if has_sheets and not humans and any("=" not in item for item in given):
        raise click.UsageError("With --orders, say which side a bot plays: --bot SIDE=NAME.")
    sides = [find_side(players, item.rpartition("=")[0], "--bot") for item in given if "=" in item]
    if both := [side for side in sides if side in humans]:
        raise click.UsageError(f"{both[0]} is given to both --human and --bot. Keep one.")
    return {side: players[side] for side in sides}


def _warn_of_secrets(match: rw.Match) -> None:
    from rulewright.simulation import secret_warning

    if said := secret_warning(match.rules, match.scenario):
        warnings.warn(said, rw.RulewrightWarning, stacklevel=1)


def _play_sheets(
    match: rw.Match,
    paths: Sequence[str],
    lenient: bool,
    stand_ins: Mapping[str, str],
    readers: Sequence[str] = (),
) -> list[rw.Result]:
    """:param readers: The sides that see the terminal, if it is not the host's."""
    read, problems = [], []
    for path in paths:
        try:
            read.append(sheets.read(match.rules, match.state, path))
        except (rw.FileError, rw.InvalidData) as error:
            problems.append(str(error))
    try:
        results, dropped = sheets.play(match, read, lenient, bots=stand_ins)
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
