"""Who plays each side, as ``play`` and ``serve`` keep it in a saved match."""

from __future__ import annotations

from collections.abc import Mapping

import rulewright as rw

PERSON = ""
"""In place of a bot's name."""

_KEY = "rulewright.players"


def saved_players(match: rw.Match) -> dict[str, str]:
    """Each side's bot, or ``PERSON``. It is empty for a match that does not say."""
    players = match.rules.convert(match.metadata.get(_KEY, {}), dict[str, str], f"metadata.{_KEY}")
    return {side: players[side] for side in match.state.sides if side in players}


def record_players(match: rw.Match, players: Mapping[str, str]) -> None:
    match.metadata[_KEY] = {side: players[side] for side in match.state.sides if side in players}
