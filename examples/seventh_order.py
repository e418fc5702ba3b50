"""A seventh order for the campaign: ``Ejército 1: Fortificar``.

rulewright play campaign --add examples/seventh_order.py
"""

import attrs

import rulewright as rw
from rulewright import hooks
from rulewright_campaign import UnitOrder
from rulewright_provinces import defence, order_event, turn_stage

PLUGIN = rw.Plugin("fortify", "An army can dig in.")
STRENGTH = rw.Setting("fortify.strength", 2, "What an army that fortifies defends with.", minimum=0)
NOT_AN_ARMY = rw.Reason("cannot_fortify", "Only an army can fortify, and {unit} is a {kind}.")
FORTIFIED = order_event(
    "fortify",
    "What became of an army that dug in.",
    {"held": "It digs in at {origin}.", "dislodged": "Its works at {origin} are overrun."},
    {"unit": str, "origin": str},
)


@attrs.frozen
class Fortify(UnitOrder):
    """Defend harder than by holding, but take no support."""

    type = "fortify"
    verbs = ("Fortificar", "Fortify")


@rw.rule(hooks.check_order, id="fortify.order.legality", on=Fortify, owns=[Fortify, NOT_AN_ARMY])
def only_armies(turn, order):
    """Only an army can fortify."""
    unit = turn.units[order.actor]
    return None if unit.kind == "army" else turn.refuse(NOT_AN_ARMY, unit=unit.id, kind=unit.kind)


@rw.rule(hooks.list_orders, id="fortify.order.listing")
def offer(turn, actor):
    """Every unit is offered the order, and the checks take out those that cannot give it."""
    return [Fortify(actor)] if actor in turn.units else None


@rw.rule(defence, id="fortify.order.defence", phase="order", owns=[STRENGTH])
def dug_in(turn, plan):
    """An army that fortifies defends with 2."""
    return turn[STRENGTH] if isinstance(plan.order, Fortify) else None


@rw.rule(turn_stage, id="fortify.order.report", phase="reports", owns=[FORTIFIED])
def report(turn, battle):
    """Each army that fortified is reported as having held or not."""
    for plan in battle.ordered(Fortify):
        held = plan.dislodged_by is None
        result = "held" if held else "dislodged"
        battle.emit(
            FORTIFIED,
            order=str(plan.given),
            succeeded=held,
            result=result,
            unit=plan.unit.id,
            origin=plan.origin,
        )
