"""Where the cards that one viewer cannot see may be.

Every card lies in a numbered *slot*. Slots move between piles in plain sight, while a shuffle or a secret
choice moves faces between slots. A *lot* is some faces and the slots in which they may be, and a viewer knows
the face of any slot that none of its lots has. While lots do not overlap they say all that the viewer knows.
Otherwise they are only a bound, and ``_deals`` works out the chances.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import attrs

import rulewright as rw

ANY_FACE = ""
"""In a lot, a card that came into the game unseen and so may be anything."""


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
    """The same lots in canonical form, with those that have fewest slots first."""
    faces: dict[tuple[frozenset[int], bool], list[str]] = {}
    for lot in lots:
        faces.setdefault((lot.slots, lot.seen), []).extend(lot.faces)
    joined = [Lot(tuple(sorted(own)), slots, seen) for (slots, seen), own in faces.items() if own]
    return tuple(sorted(joined, key=lambda lot: (len(lot.slots), not lot.seen, sorted(lot.slots))))


def overlap(lots: Lots) -> bool:
    """Whether two lots share some of their slots and not all."""
    return sum(map(len, {lot.slots for lot in lots})) > len(unknown_slots(lots))


def mixed(lots: Lots, among: frozenset[int], known: Mapping[int, str]) -> Lots:
    """The lots once the cards in some slots, of which a few are ``known``, may have changed places."""
    if not known and all(among <= lot.slots or among.isdisjoint(lot.slots) for lot in lots):
        return lots
    spread = [
        lot if among.isdisjoint(lot.slots) else Lot(lot.faces, lot.slots | among, lot.seen) for lot in lots
    ]
    return merged([*spread, Lot(tuple(known.values()), among, seen=True)])


def _blanked(lot: Lot, face: str) -> Lot:
    faces = list(lot.faces)
    faces[faces.index(face)] = ANY_FACE
    return Lot(tuple(faces), lot.slots, lot.seen)


def revealed(lots: Lots, slot: int, face: str) -> Lots:
    """The lots once an unknown slot's face has been seen."""
    if len(lots) == 1 and face in (only := lots[0]).faces and ANY_FACE not in only.faces:  # The usual case.
        place = only.faces.index(face)
        left = only.faces[:place] + only.faces[place + 1 :]
        return (Lot(left, only.slots - {slot}, only.seen),) if left else ()
    if any(slot in lot.slots and ANY_FACE in lot.faces for lot in lots):
        # It may be the card that could be anything, so a copy that seems to be left may be anything too.
        lots = tuple(_blanked(lot, face) if slot in lot.slots and face in lot.faces else lot for lot in lots)
        face = ANY_FACE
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
    lots_with: dict[int, list[int]] = {}
    for index, lot in enumerate(lots):
        for slot in lot.slots:
            lots_with.setdefault(slot, []).append(index)

    def place(slot: int, tried: set[int]) -> bool:
        for index in lots_with.get(slot, ()):
            if index in tried:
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
    holding: dict[str, set[int]] = {ANY_FACE: set(slots)}
    for slot in slots:
        holding.setdefault(faces[slot], set()).add(slot)
    copies = [
        Lot((face,) * count, frozenset(holding.get(face, set()) & lot.slots))
        for lot in lots
        for face, count in Counter(lot.faces).items()
    ]
    needs = [len(lot.faces) for lot in copies]
    return sum(needs) == len(slots) and can_fill(copies, needs, slots)


def any_fitting_deal(lots: Lots, rng: rw.Rng) -> dict[int, str]:
    """A face for each unknown slot. The tightest lot takes its slots first, so chances are approximate."""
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
