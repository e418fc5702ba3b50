"""The exact chance of each way that hidden cards may lie, worked out from what one viewer has seen.

A shuffle makes a *pool*, whose cards are known faces and unseen cards of earlier pools. When a card is turned
up, it may have come by several routes, and each leaves other counts in the pools. So the result is a weighted
set of *layouts*, in each of which every pool is dealt uniformly.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Literal

import attrs

import rulewright as rw

from ._lots import ANY_FACE, shuffled

_MOST_LAYOUTS = 2_000

Origin = str | int
"""A card's face, or the index of the pool that it is an unseen card of."""


@attrs.frozen
class Observation:
    """Something that a viewer saw happen to some slots.

    They were ``shuffled``, or ``searched`` for the first copy of the ``card``, which took the first slot. Or
    the one slot was ``shown`` to hold the ``card``.
    """

    kind: Literal["shuffled", "searched", "shown"]
    slots: tuple[int, ...]
    known: tuple[tuple[int, str], ...] = ()
    """The slots whose faces the viewer knew until then."""
    card: str = ""


@attrs.frozen
class _Layout:
    slots: frozenset[tuple[int, Origin]]
    pools: tuple[tuple[Origin, ...], ...]


_Pools = tuple[tuple[Origin, ...], ...]
_Weighted = Iterator[tuple[_Layout, Fraction]]


def _draws(pools: _Pools, origin: Origin, only: str | None) -> Iterator[tuple[str, _Pools, Fraction]]:
    """Each face that a card may turn out to have, or ``only`` one, with the pools that are left."""
    if isinstance(origin, str):
        if only in (None, origin):
            yield origin, pools, Fraction(1)
        return
    pool = pools[origin]
    for inner, count in Counter(pool).items():
        if isinstance(inner, int) or only in (None, inner):
            place = pool.index(inner)
            left = (*pools[:origin], pool[:place] + pool[place + 1 :], *pools[origin + 1 :])
            for face, rest, chance in _draws(left, inner, only):
                yield face, rest, chance * Fraction(count, len(pool))


def _shuffle(slots: dict[int, Origin], pools: _Pools, seen: Observation) -> _Weighted:
    cards, left = Counter(slots[slot] for slot in seen.slots), list(pools)
    for index in reversed(range(len(pools))):
        # Taking over a pool's cards, where it is certain which they are, keeps the routes few.
        if (count := cards[index]) and (count == len(left[index]) or len({*left[index]}) == 1):
            del cards[index]
            cards.update(left[index][:count])
            left[index] = left[index][count:]
    slots |= dict.fromkeys(seen.slots, len(pools))
    yield _Layout(frozenset(slots.items()), (*left, tuple(sorted(cards.elements(), key=repr)))), Fraction(1)


def _show(slots: dict[int, Origin], pools: _Pools, seen: Observation) -> _Weighted:
    origin = slots.pop(seen.slots[0])
    for _, left, chance in _draws(pools, origin, seen.card):
        yield _Layout(frozenset(slots.items()), left), chance


def _search(slots: dict[int, Origin], pools: _Pools, seen: Observation) -> _Weighted:
    pending: list[tuple[tuple[str, ...], _Pools, Fraction]] = [((), pools, Fraction(1))]
    while pending:
        passed, pools, weight = pending.pop()
        for face, left, chance in _draws(pools, slots[seen.slots[len(passed)]], None):
            if face == seen.card:
                moved = slots | dict(zip(seen.slots[1:], passed, strict=False))
                del moved[seen.slots[0]]
                yield _Layout(frozenset(moved.items()), left), weight * chance
            elif len(passed) + 1 < len(seen.slots):
                pending.append(((*passed, face), left, weight * chance))
            else:
                yield _Layout(frozenset(), ()), Fraction(0)  # A dead end, which counts towards the limit.


_FOLLOW = {"shuffled": _shuffle, "searched": _search, "shown": _show}


@lru_cache(maxsize=32)
def _layouts(history: tuple[Observation, ...]) -> tuple[tuple[_Layout, Fraction], ...]:
    """Every layout with its weight, or none if there are too many or a card may be anything."""
    layouts = {_Layout(frozenset(), ()): Fraction(1)}
    for seen in history:
        if any(face == ANY_FACE for _, face in seen.known):
            return ()
        following: dict[_Layout, Fraction] = defaultdict(Fraction)
        ways = (
            (after, weight * chance)
            for layout, weight in layouts.items()
            for after, chance in _FOLLOW[seen.kind](dict((*layout.slots, *seen.known)), layout.pools, seen)
        )
        for count, (after, weight) in enumerate(ways):
            if count == _MOST_LAYOUTS:
                return ()
            if weight:
                following[after] += weight
        layouts = following
    return tuple(layouts.items())


def exact_deal(history: tuple[Observation, ...], rng: rw.Rng) -> dict[int, str] | None:
    """A face for each unknown slot, with each deal's true chance. None if that cannot be worked out."""
    layouts = _layouts(history)
    left = sum(weight for _, weight in layouts)
    for layout, weight in layouts:
        if rng.chance(weight / left):
            return _deal(layout, rng)
        left -= weight
    return None


def _deal(layout: _Layout, rng: rw.Rng) -> dict[int, str]:
    dealt: list[Iterator[str]] = []

    def face(origin: Origin) -> str:
        return origin if isinstance(origin, str) else next(dealt[origin])

    for pool in layout.pools:
        dealt.append(iter(shuffled(map(face, pool), rng)))
    return {slot: face(origin) for slot, origin in sorted(layout.slots)}


def leaves_unknown(history: tuple[Observation, ...], slots: frozenset[int]) -> bool:
    """Whether a loaded history is well formed, and ends with just these slots unknown."""
    unknown: set[int] = set()
    for seen in history:
        unknown.update(slot for slot, _ in seen.known)
        if not seen.slots or len(unknown.intersection(seen.slots)) < len(seen.slots):
            return False
        if seen.kind != "shuffled":
            unknown.remove(seen.slots[0])
    return not history or unknown == slots
