"""What the game master's orders do."""

from __future__ import annotations

import attrs

import rulewright as rw
from rulewright import hooks
from rulewright_provinces import province_map, unit_event

from .._alliances import ALLIANCES, Alliances
from .._notation.parser import RETREAT
from .._orders.advance import WRONG_TERRAIN
from .._orders.garrison import ids_in_use, new_id
from .._orders.siege import SIEGE_RESET
from .._setup import LONGEST_NAME, is_name
from .._state import CITIES, CONTROL, GARRISON, NO_SIDE, RESERVES, city_names, field_units, garrisons, unit_id
from .._turn import DESTROYED, loss
from .orders import AddUnit, GiveCity, GrantReserves, RemoveUnit, SetAlliances, write_alliances

BAD_NAME = rw.Reason(
    "bad_name", "{name!r} cannot be a name. It needs 1 to {longest} plain characters, and no '; retirada'."
)
NAME_TAKEN = rw.Reason("name_taken", "There is a {unit} already. Give the new unit another name, or none.")
OCCUPIED = rw.Reason("province_occupied", "{other} is in {province} already.")
NEEDS_A_SIDE = rw.Reason("needs_a_side", "Only a garrison can have no side.")
NOT_ITS_CITY = rw.Reason(
    "not_its_city",
    "A garrison needs a city of its own side, or of nobody if it has none. {province} has no such city.",
)
TOO_FEW_RESERVES = rw.Reason("too_few_reserves", "{side} cannot lose more reserves than its {reserves}.")
OWNED_ALREADY = rw.Reason("owned_already", "{city} has that owner already.")

ADDED = unit_event(
    "unit_added", "{unit} appears in {at}.", "The game master added a unit.", fields={"unit": str, "at": str}
)
REMOVED = unit_event(
    "unit_removed",
    "{unit} is taken out of {at}.",
    "The game master removed a unit.",
    fields={"unit": str, "at": str},
)
GRANTED = rw.EventType(
    "reserves_granted",
    "The reserves of {side} change by {amount:+}, to {reserves}.",
    "The game master changed a side's reserves.",
    fields={"side": str, "amount": int, "reserves": int},
)
GIVEN = rw.EventType(
    "city_given",
    lambda fields: f"{fields['city']} now belongs to {fields['side'] or 'nobody'}.",
    "The game master gave a city to a side or, where that is None, to nobody.",
    fields={"city": str, "side": str | None, "previous": str | None},
)
ALLIED = rw.EventType(
    "alliances_set",
    lambda fields: (
        "Any side may now help any other."
        if fields["alliances"] is None
        else f"The alliances are now: {write_alliances(fields['alliances'])}."
    ),
    "The game master changed the alliances.",
    fields={"alliances": Alliances},
)


def _new_id(turn: rw.Turn, order: AddUnit) -> str:
    return unit_id(order.name, order.side) if order.name else new_id(turn, order.kind, order.side)


@rw.rule(
    hooks.check_order,
    id="campaign.host.add.legality",
    on=AddUnit,
    phase="main",
    in_listing=True,
    owns=[BAD_NAME, NAME_TAKEN, OCCUPIED, NEEDS_A_SIDE, NOT_ITS_CITY],
)
def check_add(turn: rw.Turn, order: AddUnit) -> rw.Refusal | None:
    """A new unit needs a name of its own, and a place where a scenario could have put it."""
    id, at = _new_id(turn, order), order.at
    if order.name and (not is_name(order.name) or RETREAT.search(f"{order.name} ")):
        return turn.refuse(BAD_NAME, name=order.name, longest=LONGEST_NAME)
    if rw.fold(id) in turn.cached(ids_in_use):
        return turn.refuse(NAME_TAKEN, unit=id)
    if order.kind == GARRISON:
        city = turn.cached(city_names).get(at)
        if city is None or turn[CITIES][city].owner != (order.side or None):
            return turn.refuse(NOT_ITS_CITY, province=at)
    elif order.side == NO_SIDE:
        return turn.refuse(NEEDS_A_SIDE)
    elif at not in province_map(turn.board).moves[order.kind]:
        return turn.refuse(
            WRONG_TERRAIN, unit=id, province=at, kind=order.kind, terrain=turn.board.terrain(at)
        )
    other = turn.cached(garrisons if order.kind == GARRISON else field_units).get(at)
    return turn.refuse(OCCUPIED, other=other.id, province=at) if other else None


@rw.rule(hooks.carry_out, id="campaign.host.add", on=AddUnit, owns=[AddUnit, ADDED])
def add_unit(turn: rw.Turn, order: AddUnit) -> None:
    """The game master may add a unit, which takes orders at once. A field unit controls its province."""
    unit = turn.add(_new_id(turn, order), order.side, order.kind, order.at)
    if unit.kind != GARRISON and unit.at not in province_map(turn.board).seas:
        turn[CONTROL] = {**turn[CONTROL], unit.at: unit.side}
    turn.emit(ADDED, unit=unit.id, at=unit.at, unit_kind=unit.kind)


def _lift_siege(turn: rw.Turn, name: str) -> None:
    if (city := turn[CITIES][name]).siege:
        turn[CITIES] = {**turn[CITIES], name: attrs.evolve(city, siege=0, besieger=None)}
        turn.emit(SIEGE_RESET, city=name, besieger=city.besieger, why="host")


@rw.rule(hooks.carry_out, id="campaign.host.remove", on=RemoveUnit, owns=[RemoveUnit, REMOVED])
def remove_unit(turn: rw.Turn, order: RemoveUnit) -> None:
    """The game master may remove a unit. Its siege ends."""
    unit = turn.units[order.actor]
    turn.remove(unit.id)
    turn.emit(REMOVED, unit=unit.id, at=unit.at, unit_kind=unit.kind)
    for name, city in turn[CITIES].items():
        if city.besieger == unit.id:
            _lift_siege(turn, name)


@rw.rule(
    hooks.check_order,
    id="campaign.host.reserves.legality",
    on=GrantReserves,
    phase="main",
    in_listing=True,
    owns=[TOO_FEW_RESERVES],
)
def check_reserves(turn: rw.Turn, order: GrantReserves) -> rw.Refusal | None:
    """Reserves never fall below 0."""
    reserves = turn[RESERVES].get(order.side, 0)
    return (
        turn.refuse(TOO_FEW_RESERVES, side=order.side, reserves=reserves)
        if reserves < -order.amount
        else None
    )


@rw.rule(hooks.carry_out, id="campaign.host.reserves", on=GrantReserves, owns=[GrantReserves, GRANTED])
def grant_reserves(turn: rw.Turn, order: GrantReserves) -> None:
    """The game master may grant a side reserves, or take some away."""
    reserves = turn[RESERVES].get(order.side, 0) + order.amount
    turn[RESERVES] = {**turn[RESERVES], order.side: reserves}
    turn.emit(GRANTED, side=order.side, amount=order.amount, reserves=reserves)


@rw.rule(
    hooks.check_order,
    id="campaign.host.give.legality",
    on=GiveCity,
    phase="main",
    in_listing=True,
    owns=[OWNED_ALREADY],
)
def check_gift(turn: rw.Turn, order: GiveCity) -> rw.Refusal | None:
    """A city is not given to its owner."""
    owned = turn[CITIES][order.city].owner == (order.side or None)
    return turn.refuse(OWNED_ALREADY, city=order.city) if owned else None


@rw.rule(hooks.carry_out, id="campaign.host.give", on=GiveCity, owns=[GiveCity, GIVEN])
def give_city(turn: rw.Turn, order: GiveCity) -> None:
    """The game master may give a city away. As in a capture, its siege ends and its garrison is destroyed."""
    _lift_siege(turn, order.city)
    city, owner = turn[CITIES][order.city], order.side or None
    turn[CITIES] = {**turn[CITIES], order.city: attrs.evolve(city, owner=owner)}
    turn.emit(GIVEN, city=order.city, side=owner, previous=city.owner)
    if garrison := turn.cached(garrisons).get(city.province):
        turn.remove(garrison.id)
        turn.emit(DESTROYED, unit=garrison.id, at=garrison.at, unit_kind=GARRISON, **loss("city_given"))


@rw.rule(hooks.carry_out, id="campaign.alliances.host", on=SetAlliances, owns=[SetAlliances, ALLIED])
def set_alliances(turn: rw.Turn, order: SetAlliances) -> None:
    """The game master may replace the alliances."""
    turn[ALLIANCES] = order.alliances
    turn.emit(ALLIED, alliances=order.alliances)
