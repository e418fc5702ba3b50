"""Convert: a unit becomes another kind."""

from __future__ import annotations

import re
from typing import ClassVar, Self, cast

import attrs

import rulewright as rw
from rulewright import hooks
from rulewright_provinces import Battle, Plan, defence, order_event, turn_stage

from .._notation.hints import HINT_FIELDS, suggest
from .._notation.names import UnknownName
from .._notation.phrase import Phrase, required
from .._state import ARMY, FLEET, GARRISON, KINDS, WORDS
from .base import UnitOrder

CONVERT_DEFENDS = rw.Setting(
    "campaign.convert_defends", True, "Whether a converting unit defends with 1, or 0."
)
UNKNOWN_KIND = rw.Reason("unknown_kind", "There is no kind of unit {name!r}. {hint}", fields=HINT_FIELDS)
CANNOT_BECOME = rw.Reason(
    "cannot_become",
    "{unit} cannot become {wanted}. It can only become {only}.",
    fields=("old", "new", "only_kind"),
)
NOT_IN_PORT = rw.Reason("not_in_port", "{unit} can convert only in a port, and {province} is {terrain}.")
CONVERT = order_event(
    "convert",
    "What became of a conversion.",
    {
        "converted": "It is {becomes} from the next turn.",
        "dislodged": "It does not convert, since it was dislodged.",
        "occupied": "It stays a garrison, since a field unit stands in {origin}.",
    },
    {"unit": str, "origin": str, "kind": str, "becomes": str},
)

_WORDS = rw.Names(word for kind, spanish in WORDS.items() for word in (spanish, kind))
_BECOMES = {ARMY: FLEET, FLEET: ARMY, GARRISON: ARMY}
_ONE = {ARMY: "an army", FLEET: "a fleet", GARRISON: "a garrison"}
_ARTICLE = re.compile(r"^(?:an?|una?) ", re.IGNORECASE)


def read_kind(turn: rw.Turn, text: str) -> str:
    name = _ARTICLE.sub("", text)
    if (word := _WORDS.find(name)) is None:
        raise UnknownName(turn, UNKNOWN_KIND, lambda: suggest(_WORDS, name), name=name)
    return KINDS[rw.fold(word)]


@attrs.frozen(slots=False)
class Convert(UnitOrder):
    """``Flota 1: Convertirse a Ejército``"""

    type: ClassVar[str] = "convert"
    verbs = ("Convertirse a", "Convertirse en", "Convertirse", "Convert", "Convert to", "Convert into")

    kind: str
    """What the unit is to become."""

    @classmethod
    def read(cls, phrase: Phrase) -> Self:
        return cls(phrase.actor, read_kind(phrase.turn, required(phrase, "kind")))

    def argument(self) -> str:
        return WORDS.get(self.kind, self.kind)


def _may_convert(turn: rw.Turn, unit: rw.Piece) -> bool:
    return unit.kind == GARRISON or turn.board.terrain(unit.at) == "port"


@rw.rule(
    hooks.check_order,
    id="campaign.convert.legality",
    on=Convert,
    phase="main",
    in_listing=True,
    owns=[Convert, UNKNOWN_KIND, CANNOT_BECOME, NOT_IN_PORT],
)
def check_convert(turn: rw.Turn, order: Convert) -> rw.Refusal | None:
    """An army may become a fleet in a port, or a fleet an army. A garrison may become an army anywhere."""
    unit = turn.units[order.actor]
    if order.kind != _BECOMES[unit.kind]:
        wanted, only = _ONE.get(order.kind, order.kind), _ONE[_BECOMES[unit.kind]]
        return turn.refuse(
            CANNOT_BECOME,
            unit=unit.id,
            old=unit.kind,
            new=order.kind,
            wanted=wanted,
            only=only,
            only_kind=_BECOMES[unit.kind],
        )
    if not _may_convert(turn, unit):
        return turn.refuse(NOT_IN_PORT, unit=unit.id, province=unit.at, terrain=turn.board.terrain(unit.at))
    return None


@rw.rule(hooks.list_orders, id="campaign.convert.listing")
def list_conversion(turn: rw.Turn, actor: str) -> list[rw.Order] | None:
    """A unit in a port, or a garrison, lists the one kind that it can become."""
    unit = turn.units.get(actor)
    return [Convert(actor, _BECOMES[unit.kind])] if unit and _may_convert(turn, unit) else None


@rw.rule(defence, id="campaign.convert.defence", phase="order", owns=[CONVERT_DEFENDS])
def convert_defence(turn: rw.Turn, plan: Plan) -> int | None:
    """A unit that converts defends with 1."""
    return int(turn[CONVERT_DEFENDS]) if isinstance(plan.order, Convert) else None


@rw.rule(turn_stage, id="campaign.convert", phase="conversions", owns=[CONVERT])
def convert(turn: rw.Turn, battle: Battle) -> None:
    """A unit that was not dislodged converts, but no garrison while a field unit stands in its province."""
    refuges = {plan.refuge for plan in battle.dislodged}
    for plan in battle.ordered(Convert):
        kind = cast(Convert, plan.order).kind
        if plan.dislodged_by:
            result = "dislodged"
        elif plan.unit.kind == GARRISON and (battle.holder(plan.origin) or plan.origin in refuges):
            result = "occupied"
        else:
            result = "converted"
            turn.units[plan.unit.id].kind = kind
        battle.emit(
            CONVERT,
            order=str(plan.given),
            succeeded=result == "converted",
            result=result,
            unit=plan.unit.id,
            origin=plan.origin,
            kind=kind,
            becomes=_ONE.get(kind, kind),
        )
