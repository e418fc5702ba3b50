"""What one unit means to do and how it fares, and the hooks that ask a game about that."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, Protocol

import attrs

import rulewright as rw

Setback = Literal["standoff", "head_to_head", "blocked", "repelled"]


@attrs.define(eq=False, repr=False)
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
    force: int = 1
    """What it adds to its own advance, or to the unit that it supports: 1, unless a stage changes it."""
    destination: str | None = None
    """The province that it advances on, if it does."""
    arrival: str = ""
    """The place at which it would arrive: the destination, or a coast of it. A support that finds no unit
    to help has the province that it named here, and itself as ``helped``."""
    by_sea: bool = False
    """Whether it advances by convoy."""
    fleets: Sequence[Plan] = ()
    """The fleets of its convoy."""
    route: tuple[str, ...] = ()
    """The seas that it crosses or, if it is stranded, would have crossed."""
    breaks: Sequence[Clash] = ()
    """The advances that broke fleets of its convoy, each a :class:`Threat`."""
    stranded: str | None = None
    """Why its convoy failed, if it did: ``no_route``, ``convoy_broken`` or ``paradox``."""
    opponent: Plan | None = None
    """The advance that it meets head to head."""
    helped: Plan | None = None
    """The unit that it supports or convoys."""
    backers: Sequence[Plan] = ()
    """The units ordered to support it, whether or not their support counts."""
    moved: bool = False
    """Whether its advance succeeded."""
    _verdict: Verdict | None = None
    """Why, if anything stood in its way. It is kept only while events are."""
    dislodged_by: Plan | None = None
    """The advance that dislodged it."""
    refuge: str | None = None
    """Where it retreated, in a game whose retreats are part of the turn."""

    @property
    def aim(self) -> str:
        """The province at which its supporters aim: its destination, or else its own."""
        return self.destination or self.origin

    def __repr__(self) -> str:
        return f"<Plan {self.order}>"


class Clash(Protocol):
    """What a plan needs of a :class:`Threat`, which also holds the whole battle."""

    attack: Plan
    victim: Plan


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


@rw.hook(results="first", phases=("special", "game", "order"), default_phase="special")
def defence(turn: rw.Turn, plan: Plan) -> int | None:
    """What a unit that stays defends its province with, before supports. The first answer counts.

    Order types answer in the phase ``order``. A game overrides them in ``game``, and a house rule overrides
    both by naming no phase. With no answer it is 0.
    """


@rw.hook(results="first")
def support_void(turn: rw.Turn, plan: Plan) -> str | None:
    """Why a support does not apply to what ``plan.helped`` is doing, as a code such as ``not_as_ordered``.

    With no answer it applies.
    """
