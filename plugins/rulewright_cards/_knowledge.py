"""What one viewer knows of the cards that it cannot see.

Nothing here reads a face that the viewer does not know, so no guess can depend on one.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import rulewright as rw

from ._deals import Observation, exact_deal
from ._lots import (
    ANY_FACE,
    Lot,
    Lots,
    any_fitting_deal,
    can_fill,
    merged,
    mixed,
    overlap,
    revealed,
    unknown_slots,
)

Faces = Sequence[str] | Mapping[int, str]
"""The face in each slot."""


def _as_shuffle(faces: Iterable[str], slots: Iterable[int]) -> Observation:
    ordered = tuple(sorted(slots))
    return Observation("shuffled", ordered, tuple(zip(ordered, sorted(faces), strict=True)))


class Knowledge(NamedTuple):
    """A viewer's lots and, from the moment that they stop saying everything, what it has seen since."""

    lots: Lots = ()
    history: tuple[Observation, ...] = ()

    def _full_history(self) -> tuple[Observation, ...]:
        if self.history or overlap(self.lots):  # Release 0.2 stored overlapping lots with no history.
            return self.history
        return tuple(
            _as_shuffle([face for lot in self.lots if lot.slots == slots for face in lot.faces], slots)
            for slots in dict.fromkeys(lot.slots for lot in self.lots)
        )

    def _recording(self, lots: Lots, seen: Observation) -> Knowledge:
        history = self._full_history()
        return Knowledge(lots, (*history, seen) if history and lots else ())

    def _known(self, slots: Iterable[int], faces: Faces) -> dict[int, str]:
        unknown = unknown_slots(self.lots)
        return {slot: faces[slot] for slot in slots if slot not in unknown}

    def adding(self, lot: Lot) -> Knowledge:
        """Once new cards have come into the game."""
        lots = merged([*self.lots, lot])
        return self._recording(lots, _as_shuffle(lot.faces, lot.slots)) if self.history else Knowledge(lots)

    def shuffling(self, slots: Sequence[int], faces: Faces) -> Knowledge:
        """Once the cards in some slots have been shuffled."""
        if len(slots) < 2:
            return self
        among, known = frozenset(slots), self._known(slots, faces)
        lots = mixed(self.lots, among, known)
        if unknown_slots(self.lots) <= among:
            return Knowledge(lots)
        splits_a_lot = any(not (lot.slots <= among or among.isdisjoint(lot.slots)) for lot in self.lots)
        if self.history or (splits_a_lot and lots is not self.lots):
            return self._recording(lots, Observation("shuffled", tuple(slots), tuple(known.items())))
        return Knowledge(lots)

    def seeing(self, slot: int, face: str) -> Knowledge:
        """Once a slot's face has been shown."""
        if not any(slot in lot.slots for lot in self.lots):
            return self
        lots = revealed(self.lots, slot, face)
        if self.history:
            return self._recording(lots, Observation("shown", (slot,), card=face))
        return Knowledge(lots)

    def allows(self, slot: int, face: str) -> bool:
        """Whether the slot is unknown, and may hold that face."""
        if not any(slot in lot.slots and {face, ANY_FACE} & {*lot.faces} for lot in self.lots):
            return False
        lots = revealed(self.lots, slot, face)
        return not overlap(lots) or can_fill(lots, [len(lot.faces) for lot in lots], unknown_slots(lots))

    def choosing(self, slots: Sequence[int], faces: Faces, card: str) -> Knowledge:
        """Once a rival has chosen a card, which takes the first slot. Any of them was as likely."""
        return self.shuffling(slots, faces).seeing(slots[0], card)

    def searching(self, slots: Sequence[int], faces: Faces, card: str) -> Knowledge:
        """Once a search has found the first copy of a card, which takes the first slot."""
        chosen, among = self.choosing(slots, faces, card), frozenset(slots)
        known = self._known(slots, faces)
        lots = [lot for lot in self.lots if not among.isdisjoint(lot.slots)]
        copies = sum(lot.faces.count(card) for lot in lots)
        # Finding a card's only copy says nothing of the others' order, as finding the first of several does.
        if copies == 1 and not (self.history or known) and all(among <= lot.slots for lot in lots):
            return chosen
        return self._recording(chosen.lots, Observation("searched", tuple(slots), tuple(known.items()), card))

    def finding(self, slots: Sequence[int], faces: Faces, card: str) -> Knowledge:
        """Once a card has been shown to be among some slots, with no word of which."""
        known = self._known(slots, faces)
        hidden = [slot for slot in slots if slot not in known]
        if card in known.values() or card in self.seen_among(hidden):
            return self
        return self.choosing(hidden, faces, card).shuffling(hidden, {hidden[0]: card})

    def seen_among(self, slots: Iterable[int]) -> list[str]:
        """The cards that the viewer has seen and knows to be in some of these slots, but not in which."""
        among = frozenset(slots)
        return [face for lot in self.lots if lot.seen and lot.slots <= among for face in lot.faces if face]

    def guess(self, rng: rw.Rng, names: Sequence[str]) -> dict[int, str]:
        """A face for each unknown slot. A card that may be anything gets one of the names."""
        if not self.lots:
            return {}
        deal = exact_deal(self._full_history(), rng) if self.history or not overlap(self.lots) else None
        if deal is not None:
            return deal
        # Exact odds cannot follow a draw this large, so they ask for samples rather than give wrong chances.
        rng = rw.SeededRng(rng.below(1 << 64))
        deal = any_fitting_deal(self.lots, rng)
        return {slot: rng.choice(names) if face == ANY_FACE else face for slot, face in deal.items()}
