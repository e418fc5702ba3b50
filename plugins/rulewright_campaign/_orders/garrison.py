"""Garrisons: how they defend, and how a side recruits one."""

from __future__ import annotations

from itertools import count
from typing import ClassVar, Self

import attrs

import rulewright as rw
from rulewright import hooks
from rulewright_provinces import Battle, order_event, turn_stage, unit_event

from .._notation.names import no_city
from .._notation.phrase import Phrase
from .._state import CITIES, GARRISON, NO_SIDE, RESERVES, WORDS, cities_by_owner, garrisons, unit_id
from .base import SideOrder
from .hold import Hold

GARRISONS_DEFEND = rw.Setting("campaign.garrisons_defend", True, "Whether a garrison defends its province.")
NOT_OWNED = rw.Reason("city_not_owned", "{side} does not own {city}. It owns: {choices}.", fields=("cities",))
NO_RESERVES = rw.Reason("no_reserves", "{side} has no reserves left.")
RECRUIT = order_event(
    "recruit",
    "A side spent a reserve on a city.",
    {
        "raised": "{unit} appears there. Reserves left: {reserves}.",
        "reinforced": "{unit} is reinforced. Reserves left: {reserves}.",
    },
    {"side": str, "city": str, "at": str, "unit": str, "reserves": int},
)
GARRISON_IDLE = unit_event(
    "garrison_idle",
    lambda fields: (
        f"{fields['unit']} does not defend {fields['at']}, and no support for it counts: "
        f"{fields['why'] or 'someone shuts it in'}."
    ),
    "A garrison that was supported, or whose province was attacked, took no part. Its `occupant` is the unit "
    "that shuts it in, or None if garrisons do not defend.",
    {"unit": str, "at": str, "why": str, "occupant": str | None},
    revealing=("why",),
)


@attrs.frozen(slots=False)
class Recruit(SideOrder):
    """``Florencia: Reclutar Florencia``"""

    type: ClassVar[str] = "recruit"
    verbs = ("Reclutar", "Recruit")

    city: str
    """The city."""

    @classmethod
    def read(cls, phrase: Phrase) -> Self:
        return cls(phrase.actor, phrase.city())

    def argument(self) -> str:
        return self.city


@rw.rule(turn_stage, id="campaign.garrisons.neutral", phase="muster")
def neutrals_hold(turn: rw.Turn, battle: Battle) -> None:
    """A garrison of no side takes no orders, and holds."""
    for plans in battle.others.values():
        for plan in plans:
            if plan.side == NO_SIDE:
                plan.order = plan.given = Hold(plan.unit.id)


@rw.rule(turn_stage, id="campaign.garrisons", phase="orders", owns=[GARRISONS_DEFEND])
def guard_provinces(turn: rw.Turn, battle: Battle) -> None:
    """A garrison defends its province, unless the turn began with another side's field unit in it."""
    if turn[GARRISONS_DEFEND]:
        for province, plans in battle.others.items():
            occupant = battle.occupants.get(province)
            if guards := [plan for plan in plans if occupant is None or occupant.side == plan.side]:
                battle.guards[province] = guards


@rw.rule(turn_stage, id="campaign.garrisons.report", phase="reports", owns=[GARRISON_IDLE])
def report_idle_garrisons(turn: rw.Turn, battle: Battle) -> None:
    """A garrison that does not defend is reported, if it is supported or another side advances on it."""
    for at, plans in battle.others.items() if turn.recording else ():
        for plan in plans:
            if plan in battle.guards.get(at, ()):
                continue
            if plan.backers or any(attack.side != plan.side for attack in battle.contenders(at)):
                why, by = "garrisons do not defend in this game", None
                if turn[GARRISONS_DEFEND] and (occupant := battle.occupants.get(at)):
                    by = occupant.unit.id
                    why = f"{by} began the turn there, and shuts it in"
                battle.emit(GARRISON_IDLE, unit=plan.unit.id, at=at, why=why, occupant=by)


@rw.rule(
    hooks.check_order,
    id="campaign.recruit.legality",
    on=Recruit,
    phase="main",
    in_listing=True,
    owns=[Recruit, NOT_OWNED, NO_RESERVES],
)
def check_recruit(turn: rw.Turn, order: Recruit) -> rw.Refusal | None:
    """A side may recruit in one city a turn that it owns, while it has a reserve left."""
    side, city = order.actor, turn[CITIES].get(order.city)
    if city is None:
        return no_city(turn, order.city)
    if city.owner != side:
        cities = tuple(turn.cached(cities_by_owner)[side][:12])
        choices = ", ".join(cities) or "no city"
        return turn.refuse(NOT_OWNED, side=side, city=order.city, choices=choices, cities=cities)
    return None if turn[RESERVES].get(side, 0) > 0 else turn.refuse(NO_RESERVES, side=side)


@rw.rule(hooks.list_orders, id="campaign.recruit.listing")
def list_recruits(turn: rw.Turn, actor: str) -> list[rw.Order] | None:
    """A side with a reserve lists each of its cities."""
    if turn[RESERVES].get(actor, 0) <= 0:
        return None
    return [Recruit(actor, city) for city in turn.cached(cities_by_owner)[actor]]


def ids_in_use(turn: rw.Turn) -> set[str]:
    return {rw.fold(id) for id in (*turn.units, *turn.sides)}


def new_id(turn: rw.Turn, kind: str, side: str) -> str:
    """The id of a side's new unit: its kind's word, with the lowest number that is free."""
    ids = (unit_id(f"{WORDS[kind]} {number}", side) for number in count(1))
    return next(id for id in ids if rw.fold(id) not in turn.cached(ids_in_use))


@rw.rule(turn_stage, id="campaign.recruit", phase="muster", owns=[RECRUIT])
def recruit(turn: rw.Turn, battle: Battle) -> None:
    """Recruiting costs a reserve. A city that has no garrison gets one, which holds."""
    reserves = {}
    for order in battle.side_orders:
        if isinstance(order, Recruit):
            side, at = order.actor, turn[CITIES][order.city].province
            reserves[side] = turn[RESERVES][side] - 1
            unit = old = turn.cached(garrisons).get(at)
            if unit is None:
                id = new_id(turn, GARRISON, side)
                unit = turn.add(id, side, GARRISON, at)
                battle.join([(unit, Hold(id))])
            battle.emit(
                RECRUIT,
                order=str(order),
                succeeded=True,
                result="reinforced" if old else "raised",
                side=side,
                city=order.city,
                at=at,
                unit=unit.id,
                reserves=reserves[side],
            )
    if reserves:
        turn[RESERVES] = {**turn[RESERVES], **reserves}
