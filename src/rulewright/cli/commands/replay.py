"""``rulewright replay``"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import click

import rulewright as rw
from rulewright.rendering._replay.steps import walk

from .._matches import open_match, picture_options, write_pictures
from .._messages import print_json, warn
from .._options import add_option, allow_changes_option, json_option, limit_option
from .._outputs import check_outputs
from .._players import find_side
from .._words import language_option, say, use_language
from ..terminal.narrator import Narrator
from ..terminal.screen import Screen


@click.command("replay", short_help="Verify a saved match and narrate it.")
@click.argument("file")
@click.argument("ruleset", required=False)
@click.option("--commitment", metavar="HASH", help="Also check the commitment that the first view showed.")
@allow_changes_option
@picture_options
@add_option
@limit_option
@json_option
@language_option
def command(
    *,
    file: str,
    ruleset: str | None,
    commitment: str | None,
    allow_changes: bool,
    side: str | None,
    html: str | None,
    svg: str | None,
    add: Sequence[str],
    limits: Mapping[str, int],
    as_json: bool,
) -> None:
    """Verify that a saved match replays as it was recorded, and narrate it.

    RULESET is needed only for a game that is not installed, and is then its Python file. A match that no
    longer verifies is still shown, and the command exits with 1. With --html, the page is the narration.
    """
    if ruleset is not None and (file.endswith(".py") or file in rw.installed()):
        file, ruleset = ruleset, file  # As the other commands have it, with the game first.
    check_outputs({"--html": html, "--svg": svg}, [file, ruleset, *add])
    match = open_match(file, ruleset, add, limits, allow_changes)
    use_language(match.rules)
    if side is not None:
        side = find_side(match.state.sides, side, "--side")
    mismatch = None
    try:
        match.verify(commitment)
    except rw.Mismatch as error:
        mismatch = rw.Mismatch(f"{file}: {error if side is None else error.public}", error.step)
    for path in write_pictures(match, side, html, svg):
        warn(say("wrote", path=path))

    screen = Screen()
    quiet = as_json or html is not None
    narrator = Narrator(match.rules, None if quiet else screen, side, host=side is None, causes=True)
    history = match.history
    before = None
    for number, (state, events) in enumerate(walk(match)):
        if number:
            narrator.step(before, events, history[number - 1], number)
        elif history and state is not None and state.board.cells:
            narrator.position(state)
        before = state
    narrator.finish(match.state)
    if as_json:
        print_json({**narrator.data(match.state), "verified": mismatch is None})
    elif mismatch is None:
        also = "" if commitment is None else say("commitment-holds")
        verified = "verified-step" if len(history) == 1 else "verified"
        screen.say(say(verified, path=file, count=len(history), also=also), "green")
    if mismatch is not None:
        raise mismatch
