"""The state of all the cards, and a draft of it for one call to change."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import rulewright as rw

from ._deals import Observation
from ._knowledge import Knowledge
from ._lots import Lots, shuffled, unknown_slots
from ._zones import NOBODY, Zone, shows

FACES = rw.GameField[tuple[str, ...]]("card_faces", (), "The card in each slot.", seen_by="host")
PILES = rw.GameField[Mapping[str, Mapping[str, tuple[int, ...]]]](
    "card_piles", {}, "By zone and then by owner, the slots of each pile from the top.", seen_by="host"
)
KNOWLEDGE = rw.GameField[Mapping[str, Lots]](
    "card_knowledge", {}, "By side, where the cards that it cannot see may be.", seen_by="host"
)
HISTORY = rw.GameField[Mapping[str, tuple[Observation, ...]]](
    "card_history", {}, "By side, what it has seen since its knowledge stopped being exact.", seen_by="host"
)
_SAVED: tuple[rw.GameField[Any], ...] = FACES, PILES, KNOWLEDGE, HISTORY
Stacking = tuple[tuple[int, str], ...]
"""Places in a pile, each with the face that a shuffle is to put there."""
STACKINGS = rw.GameField[tuple[Stacking, ...]](
    "card_stackings", (), "In a guess at a paused step, how its shuffles must come out.", seen_by="host"
)


def slots_of(turn: rw.Turn | rw.State, zone: Zone, owner: str) -> tuple[int, ...]:
    piles = turn[PILES].get(zone.name)
    return piles.get(owner, ()) if piles else ()


def knowledge_of(turn: rw.Turn, viewer: str) -> Knowledge:
    return _knowledge(turn[KNOWLEDGE], turn[HISTORY], viewer)


def _knowledge(
    lots: Mapping[str, Lots], history: Mapping[str, tuple[Observation, ...]], viewer: str
) -> Knowledge:
    """A side that has joined since the last call knows what is public."""
    viewer = viewer if viewer in lots else NOBODY
    return Knowledge(lots.get(viewer, ()), history.get(viewer, ()))


class Table:
    """The cards, and what each viewer knows of them, until ``save`` writes them to the turn."""

    def __init__(self, turn: rw.Turn) -> None:
        self._turn = turn
        self._saved = faces, piles, lots, history = turn[FACES], turn[PILES], turn[KNOWLEDGE], turn[HISTORY]
        self.faces, self.piles = list(faces), piles
        self.viewers = (NOBODY, *turn.sides)
        self.knowledge = {viewer: _knowledge(lots, history, viewer) for viewer in self.viewers}

    def watching(self, zone: Zone, owner: str) -> set[str]:
        """The viewers who see a pile."""
        return {viewer for viewer in self.viewers if shows(zone, owner, viewer)}

    def pile(self, zone: Zone, owner: str) -> tuple[int, ...]:
        piles = self.piles.get(zone.name)
        return piles.get(owner, ()) if piles else ()

    def set_pile(self, zone: Zone, owner: str, slots: Iterable[int]) -> None:
        piles = rw.FrozenMap({**self.piles.get(zone.name, {}), owner: tuple(slots)})
        self.piles = {**self.piles, zone.name: piles}

    def add(self, zone: Zone, owner: str, slots: Sequence[int], bottom: bool) -> None:
        pile = self.pile(zone, owner)
        self.set_pile(zone, owner, (*pile, *slots) if bottom else (*slots, *pile))

    def show(self, slots: Iterable[int], viewers: Iterable[str]) -> None:
        for slot in slots:
            for viewer in viewers:
                self.knowledge[viewer] = self.knowledge[viewer].seeing(slot, self.faces[slot])

    def rearrange(self, slots: Sequence[int], faces: Iterable[str]) -> None:
        for slot, face in zip(slots, faces, strict=True):
            self.faces[slot] = face

    def shuffle(self, zone: Zone, owner: str) -> None:
        slots, watching = self.pile(zone, owner), self.watching(zone, owner)
        self.show(slots, watching)
        for viewer in self.viewers:
            if viewer not in watching:
                self.knowledge[viewer] = self.knowledge[viewer].shuffling(slots, self.faces)
        self.rearrange(slots, self._shuffled([self.faces[slot] for slot in slots]))

    def _shuffled(self, faces: list[str]) -> list[str]:
        turn, fixed = self._turn, {}
        if stackings := turn[STACKINGS]:
            turn[STACKINGS] = stackings[1:]
            for place, face in stackings[0]:
                if face in faces:
                    faces.remove(face)
                    fixed[place] = face
        order = shuffled(faces, turn.rng)
        for place, face in fixed.items():
            order.insert(place, face)
        return order

    def bring_to_top(self, slots: Sequence[int], card: str, witnesses: set[str], *, chosen: bool) -> None:
        """Move the first copy of a card into the first slot. Only witnesses learn which card it is.

        :param chosen: A player picked it among cards that it could see, rather than searching for it.
        """
        faces = [self.faces[slot] for slot in slots]
        place = faces.index(card)
        for viewer, knowledge in self.knowledge.items():
            if viewer not in witnesses:
                self.knowledge[viewer] = knowledge.shuffling(slots, self.faces)
                continue
            # A witness follows the search through the cards that it knows, and no further.
            unknown = unknown_slots(knowledge.lots)
            lost = next((index for index in range(place + 1) if slots[index] in unknown), None)
            if lost is not None:
                learn = knowledge.choosing if chosen else knowledge.searching
                self.knowledge[viewer] = learn(slots[lost:], self.faces, card)
        self.rearrange(slots, [faces.pop(place), *faces])

    def save(self, *, everything: bool = False) -> None:
        """Write the fields that have changed, or all of them."""
        lots = {viewer: it.lots for viewer, it in self.knowledge.items()}
        history = {viewer: it.history for viewer, it in self.knowledge.items() if it.history}
        values = tuple(self.faces), self.piles, lots, {} if self._turn.legacy else history
        for field, value, saved in zip(_SAVED, values, self._saved, strict=True):
            if everything or value != saved:
                self._turn[field] = value
