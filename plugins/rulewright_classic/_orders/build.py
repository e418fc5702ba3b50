"""Winter's builds, and how many adjustments count."""

from __future__ import annotations

from collections.abc import Sequence

import rulewright as rw
from rulewright import hooks
from rulewright_provinces import order_event, report

from .._map import ARMY, FLEET, standard
from .._phases import wrong_phase
from .._state import CENTRES, WINTER, raise_unit, standing
from .._supply import adjustments, sites
from .advance import MISSING_COAST
from .types import Build, Disband, Waive

NONE_DUE = rw.Reason("no_build_due", "{side} has no build due: {why}.")
NOT_A_SITE = rw.Reason("not_a_site", "{side} cannot build in {province}: {why}. It can build in: {choices}.")
CANNOT_STAND = rw.Reason("cannot_stand", "No {kind} can stand in {province}.")
REPEATED = rw.Reason("repeated_adjustment", "There is an order for {province} already.")
SURPLUS = rw.Reason("too_many_orders", "{actor} has {count} orders, and can take {limit}. The first count.")
BUILD = order_event(
    "build",
    "A unit was built.",
    {"built": "It joins the board."},
    {"side": str, "unit": str, "kind": str, "at": str},
)
WAIVE = order_event(
    "waive", "A power gave up a build.", {"waived": "It builds one unit fewer."}, {"side": str}
)


def no_build_due(turn: rw.Turn, side: str) -> rw.Refusal:
    spare = len(turn[CENTRES].get(side, ())) - sum(unit.side == side for unit in turn.units.values())
    why = "it has no vacant centre that it may build in" if spare else "it has as many units as centres"
    why = f"it has more units than centres, and must disband {-spare}" if spare < 0 else why
    return turn.refuse(NONE_DUE, side=side, why=why)


def _vacant_sites(turn: rw.Turn, side: str) -> list[str]:
    return [centre for centre in sites(turn, side) if centre not in turn.cached(standing)]


@rw.rule(
    hooks.check_order,
    id="classic.build.due",
    on=(Build, Waive),
    phase="early",
    in_listing=True,
    owns=[Build, Waive, NONE_DUE],
)
def check_build_is_due(turn: rw.Turn, order: Build | Waive) -> rw.Refusal | None:
    """In winter a power with more centres than units may build, or waive a build."""
    if turn.phase != WINTER:
        return wrong_phase(turn, order.type)
    return None if turn.cached(adjustments).get(order.actor, 0) > 0 else no_build_due(turn, order.actor)


@rw.rule(
    hooks.check_order,
    id="classic.build.legality",
    on=Build,
    phase="main",
    in_listing=True,
    owns=[NOT_A_SITE, CANNOT_STAND],
)
def check_build(turn: rw.Turn, order: Build) -> rw.Refusal | None:
    """A unit is built in a vacant home centre that its power owns. A fleet needs a coast, named if two."""
    board, side = standard(), order.actor
    province, vacant = board.province.get(order.at, order.at), _vacant_sites(turn, side)
    if province not in vacant:
        why = "a unit stands there" if province in sites(turn, side) else "it is not one of its home centres"
        why = why if province in turn[CENTRES][side] else "it owns no centre there"
        return turn.refuse(NOT_A_SITE, side=side, province=province, why=why, choices=", ".join(vacant))
    if order.at in board.moves.get(order.kind, ()):
        return None
    if order.kind == FLEET and province in board.coasts:
        return turn.refuse(MISSING_COAST, province=province, choices=" or ".join(board.coasts[province]))
    return turn.refuse(CANNOT_STAND, kind=order.kind, province=order.at)


@rw.rule(hooks.list_orders, id="classic.build.listing")
def list_builds(turn: rw.Turn, actor: str) -> list[rw.Order] | None:
    """A power that may build lists each unit that could stand in each vacant centre, and then a waiver."""
    if turn.phase != WINTER or turn.cached(adjustments)[actor] < 0:
        return None
    board = standard()
    builds = [
        Build(actor, kind, place)
        for centre in _vacant_sites(turn, actor)
        for kind in (ARMY, FLEET)
        for place in (centre, *board.coasts.get(centre, ()))
        if place in board.moves[kind]
    ]
    return [*builds, Waive(actor)]


@rw.rule(hooks.resolve, id="classic.build", owns=[BUILD, WAIVE])
def build(turn: rw.Turn, orders: Sequence[rw.Order]) -> None:
    """A unit that is built joins the board."""
    for order in orders if turn.phase == WINTER else ():
        common = {"order": str(order), "succeeded": True, "side": order.actor}
        if isinstance(order, Build):
            unit = raise_unit(turn, order.actor, order.kind, order.at)
            report(turn, BUILD, **common, result="built", unit=unit.id, kind=unit.kind, at=unit.at)
        elif isinstance(order, Waive):
            report(turn, WAIVE, **common, result="waived")


@rw.rule(hooks.max_orders, id="classic.adjustments")
def count_adjustments(turn: rw.Turn, actor: str) -> int | None:
    """In winter a power gives an order for each unit that it may build or must disband."""
    return abs(turn.cached(adjustments).get(actor, 1)) if turn.phase == WINTER else None


@rw.rule(hooks.check_batch, id="classic.adjustments.first", owns=[REPEATED, SURPLUS])
def first_adjustments_count(turn: rw.Turn, batch: rw.Batch) -> None:
    """The first legal builds or disbands count, and only one in a province."""
    if turn.phase != WINTER:
        return
    counted: list[str | None] = []
    for index, order in enumerate(batch.orders):
        if index in batch.refusals:
            continue
        place = order.at if isinstance(order, Build) else None
        place = turn.units[order.target].at if isinstance(order, Disband) else place
        province = place and standard().province[place]
        if province and province in counted:
            batch.refusals[index] = turn.refuse(REPEATED, province=province)
        elif len(counted) == batch.limit:
            count = len(batch.orders)
            batch.refusals[index] = turn.refuse(SURPLUS, actor=batch.actor, count=count, limit=batch.limit)
        else:
            counted.append(province)
