"""From what a line says to an order for a unit of this position."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable

import rulewright as rw
from rulewright import hooks

from .._map import ARMY, FLEET, standard
from .._orders.build import no_build_due
from .._orders.disband import NONE_DUE
from .._orders.types import Advance, Build, Convoy, Disband, Hold, Retreat, Support, Waive
from .._phases import wrong_phase
from .._state import CENTRES, DISLODGED, MOVEMENT, RETREATING, WINTER, standing, written
from .._supply import adjustments
from .cursor import INCOMPLETE, LONGEST, Misread
from .grammar import REASONS, Wording, read
from .short_form import read_short_form
from .vocabulary import RESULTS

EMPTY_PROVINCE = rw.Reason("empty_province", "There is no unit in {province}. Name one that is on the map.")
NOT_YOURS = rw.Reason("not_yours", "{unit} belongs to {owner}, not to {side}.")
NOT_DISLODGED = rw.Reason("not_dislodged", "{unit} is not dislodged, so it takes no order in {phase}.")
REFUSALS = (*REASONS, EMPTY_PROVINCE, NOT_YOURS, NOT_DISLODGED)

# A judge's starred note, anything in brackets that begins with a result, or a website's `-> Support cut ...`
_JUDGES_NOTE = re.compile(
    r"\(\*(?! ?(?:to|via|by|from)\b)[^()*]*\*\)"
    rf"|[(\[<](?:{'|'.join(sorted(RESULTS))}|no (?:move|order)s? received)\b[^()\[\]<>]*[)\]>]"
    r"|-> support (?:cut|void)\b[\w ]*$",
    re.IGNORECASE,
)


def _reader(rules: rw.RuleSet) -> Callable[[str], Wording | Misread]:
    """A line that is refused is asked for twice, and players repeat their orders."""
    return functools.lru_cache(maxsize=1 << 10)(read)


@rw.rule(hooks.parse_order, id="classic.notation.read", owns=REFUSALS)
def notation(turn: rw.Turn, line: rw.Line) -> rw.Order | None:
    """A line names a unit by its province, and then says what it does. Its wrong kind or coast is ignored."""
    if order := read_short_form(turn, line):
        return order
    wording = turn.ruleset.cached(_reader)(line.text)
    found = None if isinstance(wording, Misread) else _understand(turn, wording, line.side)
    # Another plugin's notation may read what this cannot. If none does, `explain` says what is wrong.
    return None if isinstance(found, rw.Refusal) else found


@rw.rule(hooks.parse_order, id="classic.notation.recall", after="classic.notation.read")
def recall(turn: rw.Turn, line: rw.Line) -> rw.Order | rw.Refusal | None:
    """An order that is copied from a judge's report is read without the note of its result."""
    text, notes = _JUDGES_NOTE.subn("", line.text) if len(line.text) <= LONGEST else ("", 0)
    if not notes or _JUDGES_NOTE.search(text):  # Notes within notes would nest these calls without end.
        return None
    return turn.call(hooks.parse_order, rw.Line(" ".join(text.split()), line.side))


@rw.rule(hooks.parse_order, id="classic.notation.explain", phase="fallback")
def explain(turn: rw.Turn, line: rw.Line) -> rw.Order | rw.Refusal:
    """A line that cannot be read is refused with the nearest names."""
    wording = turn.ruleset.cached(_reader)(line.text)
    if isinstance(wording, Misread):
        return _misread(turn, wording, line.side)
    return _understand(turn, wording, line.side)


def _understand(turn: rw.Turn, wording: Wording, side: str | None) -> rw.Order | rw.Refusal:
    side, units = wording.power or side, turn.cached(standing)
    if wording.verb == "remove" and turn.phase != WINTER:  # A bare `R` removes only in winter.
        return turn.refuse(INCOMPLETE, wanted="a destination", example="A bur R par")
    if not wording.actor:
        return _adjustment(turn, wording, side)
    for province in (wording.actor, wording.target):
        if province and province not in units:
            return turn.refuse(EMPTY_PROVINCE, province=province)
    unit = units[wording.actor]
    if side not in (None, unit.side):
        return turn.refuse(NOT_YOURS, unit=written(unit), owner=unit.side, side=side)
    order = _helping(wording, unit, units[wording.target]) if wording.target else _alone(turn, wording, unit)
    if turn.phase not in MOVEMENT:
        return _not_acting_now(turn, order, unit) or order
    return order


def _misread(turn: rw.Turn, mistake: Misread, side: str | None) -> rw.Refusal:
    """The refusal, with an example of an order that this phase takes."""
    fields = mistake.fields
    if "example" in fields and turn.phase in RETREATING:
        fields["example"] = "A bur R par"
    elif "example" in fields and turn.phase == WINTER:
        due = turn.cached(adjustments)
        fields["example"] = "A par D" if due.get(side or "", max(due.values(), default=0)) < 0 else "A par B"
    return turn.refuse(mistake.reason, **fields)


def _acting(turn: rw.Turn) -> set[str]:
    return {actor for actors in turn.call(hooks.actors) for actor in actors}


def _not_acting_now(turn: rw.Turn, order: rw.Order, unit: rw.Piece) -> rw.Refusal | None:
    """Why a unit takes no order in this phase. No check could say so, as checks see only those who act."""
    if order.actor in turn.cached(_acting):
        return None
    if turn.phase in RETREATING:
        return None if unit[DISLODGED] else turn.refuse(NOT_DISLODGED, unit=written(unit), phase=turn.phase)
    if not isinstance(order, Disband):
        return wrong_phase(turn, order.type)
    return None if unit.side in turn.cached(adjustments) else turn.refuse(NONE_DUE, side=unit.side)


def _adjustment(turn: rw.Turn, wording: Wording, side: str | None) -> rw.Order | rw.Refusal:
    """A build or a waiver, or why its power can give none now."""
    if wording.place:
        order = _build(turn, wording.kind, wording.place, side)
    else:
        order = Waive(side) if side else turn.refuse(INCOMPLETE, wanted="a power", example="france: waive")
    if isinstance(order, rw.Order) and order.actor in turn.cached(_acting):
        return order
    if turn.phase != WINTER:
        return wrong_phase(turn, wording.verb)
    if isinstance(order, rw.Order) and order.type in turn.ruleset.order_types:
        return no_build_due(turn, order.actor)
    return order


def _build(turn: rw.Turn, kind: str | None, place: str, side: str | None) -> rw.Order | rw.Refusal:
    board, province = standard(), standard().province[place]
    kind = kind or (ARMY if board.terrain(province) == "land" else FLEET if place != province else None)
    if kind is None:
        return turn.refuse(INCOMPLETE, wanted="the kind of unit, A or F", example=f"A {province} B")
    owners = (power for power, centres in turn[CENTRES].items() if province in centres)
    side = side or next(owners, None) or board.centres.get(province)
    if side is None:
        return turn.refuse(INCOMPLETE, wanted=f"a power, and none owns {province}", example="france: A par B")
    return Build(side, kind, place if kind == FLEET else province)


def _alone(turn: rw.Turn, wording: Wording, unit: rw.Piece) -> rw.Order:
    board, name = standard(), written(unit)
    if wording.verb in ("disband", "remove"):
        return Disband(unit.side if turn.phase == WINTER else unit.id, unit.id, name)
    place, ways = wording.place if unit.kind == FLEET else wording.province, board.moves[unit.kind][unit.at]
    if place is None:
        return Hold(unit.id, name)
    if len(possible := [coast for coast in board.coasts.get(place, ()) if coast in ways]) == 1:
        place = possible[0]
    if wording.verb == "retreat" or (turn.phase in RETREATING and not wording.via):
        return Retreat(unit.id, place, name)
    overseas = (
        unit.kind == ARMY and place not in ways and board.is_coastal(unit.at) and board.is_coastal(place)
    )
    return Advance(unit.id, place, name, overseas if wording.via is None else wording.via)


def _helping(wording: Wording, unit: rw.Piece, other: rw.Piece) -> rw.Order:
    if wording.verb == "convoy" and wording.province:
        return Convoy(unit.id, other.id, written(unit), written(other), wording.province)
    place = wording.place if other.kind == FLEET else wording.province
    return Support(unit.id, other.id, written(unit), written(other), place)
