"""The state of all the cards, and a draft of it for one call to change."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

import rulewright as rw

from ._knowledge import Lots, mixed, revealed, unknown_slots
from ._zones import NOBODY, Zone, shows

FACES = rw.GameField[tuple[str, ...]]("card_faces", (), "The card in each slot.", seen_by="host")
PILES = rw.GameField[Mapping[str, Mapping[str, tuple[int, ...]]]](
    "card_piles", {}, "By zone and then by owner, the slots of each pile from the top.", seen_by="host"
)
KNOWLEDGE = rw.GameField[Mapping[str, Lots]](
    "card_knowledge", {}, "By side, where the cards that it cannot see may be.", seen_by="host"
)


def slots_of(turn: rw.Turn | rw.State, zone: Zone, owner: str) -> tuple[int, ...]:
    piles = turn[PILES].get(zone.name)
    return piles.get(owner, ()) if piles else ()


def lots_of(turn: rw.Turn, viewer: str) -> Lots:
    """A side that has joined since the last call knows what is public."""
    knowledge = turn[KNOWLEDGE]
    return knowledge.get(viewer, knowledge.get(NOBODY, ()))


class Table:
    """The cards, and what each viewer knows of them, until ``save`` writes them to the turn."""

    def __init__(self, turn: rw.Turn) -> None:
        self._turn = turn
        self.faces = list(turn[FACES])
        self.viewers = (NOBODY, *turn.sides)
        self.lots = {viewer: lots_of(turn, viewer) for viewer in self.viewers}

    def watching(self, zone: Zone, owner: str) -> set[str]:
        """The viewers who see a pile."""
        return {viewer for viewer in self.viewers if shows(zone, owner, viewer)}

    def set_pile(self, zone: Zone, owner: str, slots: Iterable[int]) -> None:
        piles = self._turn[PILES]
        self._turn[PILES] = {**piles, zone.name: {**piles.get(zone.name, {}), owner: tuple(slots)}}

    def add(self, zone: Zone, owner: str, slots: Sequence[int], bottom: bool) -> None:
        pile = slots_of(self._turn, zone, owner)
        self.set_pile(zone, owner, (*pile, *slots) if bottom else (*slots, *pile))

    def show(self, slots: Iterable[int], viewers: Iterable[str]) -> None:
        for slot in slots:
            for viewer in viewers:
                self.lots[viewer] = revealed(self.lots[viewer], slot, self.faces[slot])

    def rearrange(self, slots: Sequence[int], faces: Iterable[str]) -> None:
        for slot, face in zip(slots, faces, strict=True):
            self.faces[slot] = face

    def bring_to_top(self, slots: Sequence[int], card: str, witnesses: set[str]) -> None:
        """Move the first copy of a card into the first slot. Only witnesses learn which card it is."""
        faces = [self.faces[slot] for slot in slots]
        place = faces.index(card)
        for viewer, lots in self.lots.items():
            if viewer not in witnesses:
                self.lots[viewer] = mixed(lots, slots, self.faces)
                continue
            # A witness follows the search through the cards that it knows, and no further.
            unknown = unknown_slots(lots)
            lost = next((index for index in range(place + 1) if slots[index] in unknown), None)
            if lost is not None:
                self.lots[viewer] = revealed(mixed(lots, slots[lost:], self.faces), slots[lost], card)
        self.rearrange(slots, [faces.pop(place), *faces])

    def save(self) -> None:
        self._turn[FACES] = tuple(self.faces)
        if self.lots != self._turn[KNOWLEDGE]:
            self._turn[KNOWLEDGE] = self.lots
