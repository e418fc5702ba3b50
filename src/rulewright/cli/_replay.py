"""``rulewright replay``"""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, repeat

import click

import rulewright as rw

from ._matches import draw, open_match, picture_options
from ._narrator import Narrator
from ._options import add_option, check_outputs, find_side, json_option, limit_option, print_json, warn
from ._screen import Screen


@click.command("replay", short_help="Verify a saved match and narrate it.")
@click.argument("file")
@click.argument("ruleset", required=False)
@click.option("--commitment", metavar="HASH", help="Also check the commitment that the first view showed.")
@picture_options
@add_option
@limit_option
@json_option
def command(
    *,
    file: str,
    ruleset: str | None,
    commitment: str | None,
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
    match = open_match(file, ruleset, add, limits)
    if side is not None:
        side = find_side(match.state.sides, side, "--side")
    mismatch = None
    try:
        match.verify(commitment)
    except rw.Mismatch as error:
        mismatch = rw.Mismatch(f"{file}: {error}", error.step)
    for path, picture in draw(match, side, html, svg).items():
        rw.write_text(path, picture)
        warn(f"Wrote {path}.")

    screen = Screen()
    quiet = as_json or html is not None
    narrator = Narrator(match.rules, None if quiet else screen, side, host=side is None, causes=True)
    history = match.history
    states = repeat(None) if quiet else chain(_states(match), repeat(None))
    for number, (record, before) in enumerate(zip(history, states, strict=False), 1):
        if number == 1 and before is not None and before.board.cells:
            narrator.position(before)
        narrator.step(before, record.events, number)
    narrator.finish(match.state)
    if as_json:
        print_json({**narrator.data(match.state), "verified": mismatch is None})
    elif mismatch is None:
        steps = "Its 1 step replays" if len(history) == 1 else f"Its {len(history):,} steps replay"
        also = "" if commitment is None else ", and the commitment holds"
        screen.say(f"Verified: {file}. {steps} as recorded{also}.", "green")
    if mismatch is not None:
        raise mismatch


def _states(match: rw.Match) -> Iterator[rw.State]:
    """The state before each step, for as long as today's rules lead where the record does."""
    with contextlib.suppress(rw.Mismatch, rw.InvalidData):
        yield match.first_state()
        for result in match.replay():
            yield result.state
