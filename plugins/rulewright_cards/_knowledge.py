"""What one viewer knows of the cards that it cannot see, and a fair guess at them.

Every card lies in a numbered *slot*. Slots move between piles in plain sight, while a shuffle or a secret
choice moves faces between slots. A viewer's knowledge is a set of *lots*, each some faces and the slots in
which they may be. It knows the face of any slot that no lot has. Nothing here is told a face that the viewer
does not know, so no lot or guess can depend on one.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

import attrs

import rulewright as rw


@attrs.frozen
class Lot:
    """Cards that are somewhere among some slots. Other lots may have those slots too."""

    faces: tuple[str, ...]
    slots: frozenset[int]
    seen: bool = False
    """Whether the viewer has seen these very cards, rather than knowing of them from a deck's list."""


Lots = tuple[Lot, ...]


def unknown_slots(lots: Iterable[Lot]) -> frozenset[int]:
    return frozenset[int]().union(*(lot.slots for lot in lots))


def merged(lots: Iterable[Lot]) -> Lots:
    """The same knowledge in its one form, with the lots that have fewest slots first."""
    faces: dict[tuple[frozenset[int], bool], list[str]] = {}
    for lot in lots:
        faces.setdefault((lot.slots, lot.seen), []).extend(lot.faces)
    joined = [Lot(tuple(sorted(own)), slots, seen) for (slots, seen), own in faces.items() if own]
    return tuple(sorted(joined, key=lambda lot: (len(lot.slots), not lot.seen, sorted(lot.slots))))


def mixed(lots: Lots, slots: Iterable[int], faces: Sequence[str]) -> Lots:
    """The knowledge once the cards in some slots may have changed places."""
    among = frozenset(slots)
    if len(among) < 2:
        return lots
    known = among - unknown_slots(lots)
    if not known and all(among <= lot.slots or among.isdisjoint(lot.slots) for lot in lots):
        return lots
    spread = [
        lot if among.isdisjoint(lot.slots) else attrs.evolve(lot, slots=lot.slots | among) for lot in lots
    ]
    return merged([*spread, Lot(tuple(faces[slot] for slot in known), among, seen=True)])


def revealed(lots: Lots, slot: int, face: str) -> Lots:
    """The knowledge once a slot's face has been seen."""
    if not any(slot in lot.slots for lot in lots):
        return lots
    result: list[Lot] = []
    taken: Lot | None = None
    for lot in lots:
        faces = list(lot.faces)
        if slot in lot.slots and face in faces:
            if taken is None:
                taken = lot
                faces.remove(face)
            elif not taken.slots <= lot.slots:
                # The card may be either lot's copy, so the copy that is left may be in either's slots.
                faces.remove(face)
                result.append(Lot((face,), (lot.slots | taken.slots) - {slot}))
        result.append(Lot(tuple(faces), lot.slots - {slot}, lot.seen))
    return merged(result)


def shuffled(faces: Iterable[str], rng: rw.Rng) -> list[str]:
    """The faces in a random order. Unlike with ``rng.shuffled``, odds follow each distinct order once."""
    left, order = sorted(faces), []
    while left:
        low, high = 0, len(left)
        while left[low] != left[high - 1]:
            middle = left[(low + high) // 2]
            cut = (bisect_right if middle == left[low] else bisect_left)(left, middle, low, high)
            low, high = (low, cut) if rng.chance(cut - low, high - low) else (cut, high)
        order.append(left.pop(low))
    return order


def can_fill(lots: Sequence[Lot], needs: Sequence[int], slots: Iterable[int]) -> bool:
    """Whether each slot can go to a lot that has it, with no lot getting more than it needs."""
    given: list[list[int]] = [[] for _ in lots]

    def place(slot: int, tried: set[int]) -> bool:
        for index, lot in enumerate(lots):
            if slot not in lot.slots or index in tried:
                continue
            tried.add(index)
            own = given[index]
            if len(own) < needs[index]:
                own.append(slot)
                return True
            for position, other in enumerate(own):
                if place(other, tried):
                    own[position] = slot
                    return True
        return False

    return all(place(slot, set()) for slot in slots)


def fits(lots: Lots, faces: Sequence[str]) -> bool:
    """Whether the cards may lie as they do, for all that the viewer knows."""
    slots = unknown_slots(lots)
    if sorted(faces[slot] for slot in slots) != sorted(face for lot in lots for face in lot.faces):
        return False
    return all(
        can_fill(
            lots, [lot.faces.count(face) for lot in lots], [slot for slot in slots if faces[slot] == face]
        )
        for face in {faces[slot] for slot in slots}
    )


def guessed(lots: Lots, rng: rw.Rng) -> dict[int, str]:
    """A face for each unknown slot.

    The tightest lot takes its slots first, so where lots are nested or apart, each deal is as likely.
    """
    free, needs = set(unknown_slots(lots)), [len(lot.faces) for lot in lots]
    faces: dict[int, str] = {}
    for index, lot in enumerate(lots):
        candidates, own = sorted(free & lot.slots), []
        crosses = any(other.slots & lot.slots and not lot.slots <= other.slots for other in lots[index + 1 :])
        while 0 < needs[index] < len(candidates):
            slot = candidates.pop(rng.below(len(candidates)))
            needs[index] -= 1
            if crosses and not can_fill(lots, needs, free - {slot}):
                needs[index] += 1
            else:
                own.append(slot)
                free.remove(slot)
        own += candidates[: needs[index]]
        needs[index] = 0
        free.difference_update(own)
        faces.update(zip(sorted(own), shuffled(lot.faces, rng), strict=True))
    return faces
