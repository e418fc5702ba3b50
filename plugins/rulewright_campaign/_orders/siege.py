"""Besiege: two turns in a city's province take the city."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar, Self, cast

import attrs

import rulewright as rw
from rulewright import hooks
from rulewright_provinces import Battle, Plan, defence, order_event, turn_stage, unit_event

from .._notation.names import no_city
from .._notation.phrase import Phrase
from .._state import CITIES, GARRISON, City, city_names
from .._turn import DESTROYED, loss
from .base import UnitOrder
from .garrison import Recruit

GARRISON_SIEGE = rw.Reason("garrison_siege", "{unit} is a garrison. Only an army or a fleet can besiege.")
NOT_AT_CITY = rw.Reason(
    "not_at_city", "{city} lies in {province}, and {unit} is in {origin}. Advance there first."
)
OWN_CITY = rw.Reason("own_city", "{side} owns {city} already, and nobody besieges their own city.")
SIEGE = order_event(
    "siege",
    "What became of a siege.",
    {
        "begun": "The siege of {city} stands at {counter}/2.",
        "captured": "The siege of {city} stands at {counter}/2: {side} captures it.",
        "dislodged": "The siege of {city} fails, since the besieger was dislodged.",
    },
    {"unit": str, "origin": str, "side": str, "city": str, "counter": int},
)
_RESETS = {
    "recruit": "its owner recruited there",
    "dislodged": "{besieger} was dislodged",
    "abandoned": "{besieger} did not keep it up",
    "new_besieger": "another unit took it over from {besieger}",
    "host": "the game master stepped in",
}


def _reset_sentence(fields: Mapping[str, Any]) -> str:
    return f"The siege of {fields['city']} returns to 0, since {_RESETS[fields['why']].format_map(fields)}."


SIEGE_RESET = unit_event(
    "siege_reset",
    _reset_sentence,
    f"A siege counter returned to 0 without a capture. Its why is one of: {', '.join(_RESETS)}.",
    fields={"city": str, "besieger": str | None, "why": str},
)


@attrs.frozen(slots=False)
class Besiege(UnitOrder):
    """``Ejército 1: Asediar Florencia``"""

    type: ClassVar[str] = "besiege"
    verbs = ("Asediar", "Asedio", "Besiege")
    takes_support = True

    city: str
    """The city."""

    @classmethod
    def read(cls, phrase: Phrase) -> Self:
        return cls(phrase.actor, phrase.city())

    def argument(self) -> str:
        return self.city


@rw.rule(
    hooks.check_order,
    id="campaign.siege.legality",
    on=Besiege,
    phase="main",
    in_listing=True,
    owns=[Besiege, GARRISON_SIEGE, NOT_AT_CITY, OWN_CITY],
)
def check_siege(turn: rw.Turn, order: Besiege) -> rw.Refusal | None:
    """A field unit may besiege the city in its province, unless its side owns it."""
    unit, city = turn.units[order.actor], turn[CITIES].get(order.city)
    if city is None:
        return no_city(turn, order.city)
    if unit.kind == GARRISON:
        return turn.refuse(GARRISON_SIEGE, unit=unit.id)
    if city.province != unit.at:
        return turn.refuse(NOT_AT_CITY, city=order.city, province=city.province, unit=unit.id, origin=unit.at)
    return turn.refuse(OWN_CITY, side=unit.side, city=order.city) if city.owner == unit.side else None


@rw.rule(hooks.list_orders, id="campaign.siege.listing")
def list_siege(turn: rw.Turn, actor: str) -> list[rw.Order] | None:
    """A field unit lists the city in its province."""
    unit = turn.units.get(actor)
    if unit and unit.kind != GARRISON and (city := turn.cached(city_names).get(unit.at)):
        return None if turn[CITIES][city].owner == unit.side else [Besiege(actor, city)]
    return None


@rw.rule(defence, id="campaign.siege.defence", phase="order")
def siege_defence(turn: rw.Turn, plan: Plan) -> int | None:
    """A unit that besieges defends with 1."""
    return 1 if isinstance(plan.order, Besiege) else None


@rw.rule(hooks.view, id="campaign.siege.view", phase="hide")
def hide_besiegers(turn: rw.Turn, view: rw.View) -> None:
    """In a game with fog, only its own side's view says which unit besieges a city."""
    if turn.implements(hooks.sight) or turn.implements(hooks.conceal):
        for city in view.data.get(CITIES.name, {}).values():
            if city["besieger"] and turn.before.side_of(city["besieger"]) != view.side:
                city["besieger"] = None


def _why_reset(battle: Battle, city: City, besieger: Plan | None, recruited: bool) -> str | None:
    if recruited:
        return "recruit"
    if besieger and not besieger.dislodged_by:
        return None if besieger.unit.id == city.besieger else "new_besieger"
    last = battle.plans.get(city.besieger or "")
    return "dislodged" if last and last.dislodged_by else "abandoned"


@rw.rule(turn_stage, id="campaign.siege", phase="sieges", owns=[SIEGE, SIEGE_RESET])
def besiege(turn: rw.Turn, battle: Battle) -> None:
    """A city falls, with its garrison, to a unit that besieges it two turns running with no recruit there."""
    cities = dict(turn[CITIES])
    sieges = {cast(Besiege, plan.order).city: plan for plan in battle.ordered(Besiege)}
    recruited = {order.city for order in battle.side_orders if isinstance(order, Recruit)}
    for name, city in turn[CITIES].items():
        if city.siege and (why := _why_reset(battle, city, sieges.get(name), name in recruited)):
            cities[name] = attrs.evolve(city, siege=0, besieger=None)
            battle.emit(SIEGE_RESET, city=name, besieger=city.besieger, why=why)
    for name, plan in sieges.items():
        counter = 0 if plan.dislodged_by else cities[name].siege + 1
        battle.emit(
            SIEGE,
            order=str(plan.given),
            succeeded=counter > 0,
            result=("dislodged", "begun", "captured")[counter],
            unit=plan.unit.id,
            origin=plan.origin,
            side=plan.side,
            city=name,
            counter=counter,
        )
        if counter == 1:
            cities[name] = attrs.evolve(cities[name], siege=1, besieger=plan.unit.id)
        elif counter == 2:
            cities[name] = City(plan.origin, plan.side)
            for garrison in battle.others.get(plan.origin, ()):
                turn.remove(garrison.unit.id)
                battle.emit(DESTROYED, unit=garrison.unit.id, at=plan.origin, **loss("city_captured"))
    if cities != turn[CITIES]:
        turn[CITIES] = cities
