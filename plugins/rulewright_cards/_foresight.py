"""Guessing at the start of a paused step, in the light of the cards that the side has seen since.

The step is played again from the guess, and must show the side the same cards. So its events are followed
here, and each card that came into view is traced back to where it lay.
"""

from __future__ import annotations

from collections.abc import Iterable

import attrs

import rulewright as rw

from . import _events as events
from ._knowledge import Knowledge
from ._lots import unknown_slots
from ._table import FACES, PILES, Stacking
from ._zones import NOBODY


@attrs.define(eq=False)
class _Card:
    """A card since the start of the step or, if it has a ``shuffled_from``, since its last shuffle."""

    face: str | None = None
    shuffled_from: list[_Card] = attrs.field(factory=list)
    """The cards of that shuffle which are not yet accounted for."""

    def see(self, face: str) -> None:
        if self.face is None:
            self.face = face
            if earlier := _likeliest(self.shuffled_from, face):
                self.shuffled_from.remove(earlier)
                earlier.see(face)


def _likeliest(cards: list[_Card], face: str) -> _Card | None:
    """The first of the cards that is known to have the face, or else the first that may have it."""
    return next((card for wanted in (face, None) for card in cards if card.face == wanted), None)


class Foresight:
    """Follows the cards through the events that one side was told."""

    def __init__(self, turn: rw.Turn, knowledge: Knowledge) -> None:
        self._knowledge, self._rng, unknown = knowledge, turn.rng, unknown_slots(knowledge.lots)
        self._start = [_Card(None if slot in unknown else face) for slot, face in enumerate(turn[FACES])]
        self._piles = {
            (zone, owner): [self._start[slot] for slot in slots]
            for zone, piles in turn[PILES].items()
            for owner, slots in piles.items()
        }
        self._shuffles: list[list[_Card]] = []
        told = turn.events_since
        for before, event, after in zip([None, *told], told, [*told[1:], None], strict=False):
            if event.type == events.CARD_MOVED.name:
                private = after["cards"][0] if after and after.type == events.CARDS_SEEN.name else None
                self._move(event, event["card"] or private)
            elif event.type != events.CARDS_SEEN.name or not before or before.type != events.CARD_MOVED.name:
                self._follow(event)

    def _pile(self, zone: str, owner: str | None) -> list[_Card]:
        return self._piles.setdefault((zone, owner or NOBODY), [])

    def _move(self, event: rw.Event, face: str | None) -> None:
        source, target = (
            self._pile(event["source"], event["owner"]),
            self._pile(event["target"], event["receiver"]),
        )
        if not source:
            return
        card = source[0]
        if face and card.face not in (None, face):
            card = _likeliest(source, face) or card
        if face:
            card.see(face)
        source.remove(card)
        target.insert(len(target) if event["bottom"] else 0, card)

    def _follow(self, event: rw.Event) -> None:
        kind = event.type
        if kind == events.CARDS_SWAPPED.name:
            one, other = (self._pile(event["zone"], event[key]) for key in ("side", "other"))
            one[:], other[:] = other[:], one[:]
        elif kind in (events.CARDS_SHUFFLED.name, events.CARDS_GATHERED.name):
            pile = self._pile(event["zone"], event["owner"])
            sources = [pile] if kind == events.CARDS_SHUFFLED.name else [*self._piles.values()]
            cards = [card for source in sources for card in source]
            for source in sources:
                source.clear()
            pile += [_Card(None, cards) for _ in cards]
            self._shuffles.append(pile.copy())
        elif kind in (events.CARDS_SEEN.name, events.CARDS_REVEALED.name):
            self._show(self._pile(event["zone"], event["owner"]), event["cards"], kind)
        elif kind == "asked" and "options" in event.fields:
            self._offer(event["options"])
        elif kind == events.CARDS_ADDED.name:
            self._pile(event["zone"], event["owner"])[:0] = [_Card() for _ in event["cards"]]

    def _offer(self, options: tuple[str, ...]) -> None:
        """A rule may offer a pile's cards without a ``look``. Nothing says which pile, so try any or none."""
        faces = {face for lot in self._knowledge.lots for face in lot.faces}
        piles = [pile for pile in self._piles.values() if any(card.face is None for card in pile)]
        if not faces.isdisjoint(options):
            left = self._rng.choice([[], *piles]).copy()
            for face in options:
                card = _likeliest(left, face)
                if card is not None and (card.face or face in faces):
                    card.see(face)
                    left.remove(card)

    def _show(self, pile: list[_Card], faces: tuple[str, ...], kind: str) -> None:
        cards: Iterable[_Card | None] = pile
        if kind == events.CARDS_REVEALED.name and len(faces) < len(pile):
            cards = [_likeliest(pile, faces[0])]
        for card, face in zip(cards, faces, strict=False):
            if card is not None:
                card.see(face)

    def at_start(self) -> tuple[Knowledge, dict[int, str]]:
        """What the side can now say of the start: its knowledge, and the faces that are no longer unknown."""
        knowledge, faces = self._knowledge, {}
        for slot, card in enumerate(self._start):
            if card.face is not None and knowledge.allows(slot, card.face):
                knowledge, faces[slot] = knowledge.seeing(slot, card.face), card.face
        return knowledge, faces

    def stackings(self) -> tuple[Stacking, ...]:
        """For each shuffle of the step, the faces that it must put in certain places."""
        return tuple(
            tuple((place, card.face) for place, card in enumerate(cards) if card.face)
            for cards in self._shuffles
        )
