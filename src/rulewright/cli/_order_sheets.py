"""Playing the order sheets that ``--orders`` gives."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import rulewright as rw
from rulewright import sheets

from ._messages import warn
from ._words import language_code, say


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
