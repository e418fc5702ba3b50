"""Decks, hands and other piles of cards, with what each side knows of them, for any game."""

from pathlib import Path

import rulewright as rw

from . import _events, _rules, _table, _zones
from ._calls import cards, draw, gather, look, move, put, reveal, shuffle, swap
from ._events import CARD_MOVED, CARDS_SEEN
from ._zones import Card, Zone

_PLUGIN = rw.Plugin(
    "cards", "Decks, hands and other piles of cards.", parts=[_zones, _table, _events, _rules]
)
_TRANSLATIONS = rw.Translations("cards", Path(__file__).parent / "languages")

__all__ = [
    "CARDS_SEEN",
    "CARD_MOVED",
    "Card",
    "Zone",
    "cards",
    "draw",
    "gather",
    "look",
    "move",
    "put",
    "reveal",
    "shuffle",
    "swap",
]
