"""The subjects of the resolver's hooks: what a unit means to do, and what stands in its way."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

import attrs

import rulewright as rw

if TYPE_CHECKING:
    from ._battle import Battle

Setback = Literal["standoff", "head_to_head", "blocked", "repelled"]


@attrs.define(eq=False, repr=False, init=False, weakref_slot=False)
class Plan:
    """One unit's part in a turn: its order, and what has become of it so far. :class:`Battle` makes it."""

    unit: rw.Piece
    """The unit as the turn began. To change it, take ``turn.units[plan.unit.id]``."""
    side: str
    """The unit's side."""
    origin: str
    """The province in which it began."""
    given: rw.Order
    """The order that it was given."""
    order: rw.Order
    """The order that it acts on: the one given, unless a stage changes it."""
    force: int
    """What it adds to its own advance, or to the unit that it supports: 1, unless a stage changes it."""
    destination: str | None
    """The province that it advances on, if it does."""
    arrival: str
    """The place at which it would arrive: the destination, or a coast of it."""
    by_sea: bool
    """Whether it advances by convoy."""
    fleets: Sequence[Plan]
    """The fleets of its convoy."""
    route: tuple[str, ...]
    """The seas that it crosses or, if it is stranded, would have crossed."""
    breaks: Sequence[Threat]
    """The advances that broke fleets of its convoy."""
    stranded: str | None
    """Why its convoy failed, if it did: ``no_route``, ``convoy_broken`` or ``paradox``."""
    opponent: Plan | None
    """The advance that it meets head to head."""
    helped: Plan | None
    """The unit that it supports or convoys."""
    backers: Sequence[Plan]
    """The units ordered to support it, whether or not their support counts."""
    moved: bool
    """Whether its advance succeeded."""
    _verdict: Verdict | None
    """Why, if anything stood in its way. It is kept only while events are."""
    dislodged_by: Plan | None
    """The advance that dislodged it."""
    refuge: str | None
    """Where it retreated, in a game whose retreats are part of the turn."""

    @property
    def aim(self) -> str:
        """The province at which its supporters aim: its destination, or else its own."""
        return self.destination or self.origin

    def __repr__(self) -> str:
        return f"<Plan {self.order}>"


@attrs.define(eq=False)
class Threat:
    """An advance, and the field unit in the province that it advances on."""

    battle: Battle = attrs.field(repr=False)
    """The turn so far."""
    attack: Plan
    """The unit that advances."""
    victim: Plan
    """The unit advanced on."""


@attrs.define(eq=False)
class Refuge:
    """A province that a dislodged unit might retreat to."""

    battle: Battle = attrs.field(repr=False)
    """The turn so far."""
    plan: Plan
    """The dislodged unit."""
    province: str
    """A province that it can enter, and in which no field unit stands after the battles."""


@attrs.define(eq=False)
class Verdict:
    """How an advance fares, and the strengths that decide it."""

    setback: Setback | None
    """Why it fails, or None if it succeeds."""
    strength: int
    """Its own strength."""
    against: int = 0
    """The strength that stops it or, if it succeeds, the greatest that it overcomes."""
    opponent: Plan | None = None
    """Whose strength that is."""
