"""Reading a line: who it is for, its verb, and any retreat list. Each order type reads the rest."""

from __future__ import annotations

import contextlib
import re
from itertools import islice, pairwise
from typing import Any, NamedTuple, NoReturn

import attrs

import rulewright as rw
from rulewright import hooks

from .._orders.advance import Advance
from .._orders.base import SideOrder, UnitOrder, _WrittenOrder
from .._state import CITIES
from .hints import HINT_FIELDS, hint, suggest
from .names import UnknownName, find_unit, named_province, read_provinces, refuse, refuse_unit, side_index
from .phrase import REASONS, Phrase

UNKNOWN_VERB = rw.Reason("unknown_verb", "{text!r} is not an order. {hint}", fields=HINT_FIELDS)
NO_ACTOR = rw.Reason("no_actor", "Say who the order is for, as in 'Ejército 1: Mantener'.")
NO_COLON = rw.Reason("no_colon", "Put a colon between {name} and its order, as in 'Ejército 1: Mantener'.")
NOT_A_SIDE = rw.Reason(
    "not_a_side", "{verb} is an order for a side, and {name!r} is none. {hint}", fields=HINT_FIELDS
)
NOT_A_UNIT = rw.Reason("not_a_unit", "{verb} is an order for a unit, and {name} is a side. Name a unit.")
NO_RETREAT = rw.Reason("cannot_retreat", "{actor} is never dislodged. Remove the retreat list.")

ARROW = "→"
RETREAT = re.compile(r"; ?(?:retirada|retreat)(?::| |$) ?", re.IGNORECASE)
_ARROWS = r"[→⇒➔➜]|[-=]{1,3}>"
_SEPARATOR = re.compile(f":|{_ARROWS}")
_BULLET = re.compile(r"^(?:[-*+•·‣◦▪] |[•·‣◦▪])")
_ARROW = re.compile(f"(?:{_ARROWS}) ?")
_FULL_STOP = re.compile(r""" ?\.(?=["']?$)""")
_COMMA_RETREAT = re.compile(r"[,.](?= ?(?:retirada|retreat)[: ])", re.IGNORECASE)
_GAP = re.compile(r" (- )?")
_VIA = re.compile(r" ?\(v[ií]a convoy\)$", re.IGNORECASE)
_VIA_LENGTH = len(" (via convoy)")
# A name may itself hold a colon or an arrow, so more than the first is tried.
_MOST_SEPARATORS = 12
_NEXT_ORDER = re.compile(r"[,;.] ?| (?:y|and|/) ", re.IGNORECASE)
# Verbs are few and unlike, so one that is only somewhat like the text is another order.
_VERB_LIKENESS = 0.75


class _Verbs:
    """The verbs of a rule set's order types."""

    def __init__(self, rules: rw.RuleSet) -> None:
        self._types: dict[str, tuple[type[_WrittenOrder], str]] = {}
        for cls in rules.order_types.values():
            if issubclass(cls, _WrittenOrder):
                for verb in cls.verbs:
                    other, _ = self._types.setdefault(rw.fold(verb), (cls, verb))
                    if other is not cls:
                        raise rw.AssemblyError(
                            f"The orders {other.type} and {cls.type} are both written {verb!r}. Change one."
                        )
        self._most_words = max((verb.count(" ") + 1 for verb in self._types), default=0)
        self._names = rw.Names(verb for _, verb in self._types.values() if len(verb) > 1)
        self._usual = rw.Names(cls.verbs[0] for cls, _ in self._types.values())

    def split(self, text: str) -> tuple[type[_WrittenOrder], str, str] | None:
        """The order type whose longest verb begins the text, that verb, and what follows it."""
        words = text.split(" ", self._most_words)
        for count in range(min(self._most_words, len(words)), 0, -1):
            verb = " ".join(words[:count])
            if found := self._types.get(rw.fold(verb)):
                return *found, " ".join(words[count:])
        return None

    def refuse(self, turn: rw.Turn, text: str) -> NoReturn:
        raise UnknownName(turn, UNKNOWN_VERB, lambda: self._hint(text.partition(" ")[0]), text=text)

    def _hint(self, word: str) -> dict[str, Any]:
        """The nearest verb, or else one verb of each order, so that no order is left out of the choices."""
        found = suggest(self._names, word, _VERB_LIKENESS)
        return self._usual.hint_fields("") if found["hint_type"] == "choices" else found


@rw.rule(
    hooks.parse_order, owns=[*REASONS, UNKNOWN_VERB, NO_ACTOR, NO_COLON, NOT_A_SIDE, NOT_A_UNIT, NO_RETREAT]
)
def notation(turn: rw.Turn, line: rw.Line) -> rw.Order | None:
    """A line names a unit or a side, then after a colon or an arrow its order, then any retreat list."""
    try:
        return _read(turn, line.text, line.side)
    except rw.UnreadableOrder:
        return None  # Another plugin's notation may read it. If none does, `explain` says what is wrong.


@rw.rule(hooks.parse_order, id="campaign.notation.explain", phase="fallback")
def explain(turn: rw.Turn, line: rw.Line) -> rw.Order | rw.Refusal | None:
    """A bullet, a full stop or a missing colon is forgiven. Any other mistake gets the nearest names."""
    try:
        return _read_loosely(turn, line)
    except UnknownName as error:
        orders = _two_orders(turn, line)
        return error.with_hint(turn, {"split_into": orders, **hint("several")} if orders else None)
    except rw.UnreadableOrder as error:
        return error.refusal


def _two_orders(turn: rw.Turn, line: rw.Line) -> tuple[str, str] | None:
    """The line as a first order and the rest, if the rest begins with whom another order is for."""
    for before, mark in pairwise(islice(_SEPARATOR.finditer(line.text), 4)):
        for gap in reversed([*_NEXT_ORDER.finditer(line.text, before.end(), mark.start())][-2:]):
            with contextlib.suppress(rw.UnreadableOrder):
                if _is_actor(turn, line.text[gap.end() : mark.start()].strip(), line.side):
                    return line.text[: gap.start()], line.text[gap.end() :]
    return None


def _is_actor(turn: rw.Turn, text: str, side: str | None) -> bool:
    return bool(turn.cached(side_index).find(text) or find_unit(turn, text, side))


def _read_loosely(turn: rw.Turn, line: rw.Line) -> rw.Order:
    text, side = _BULLET.sub("", line.text), line.side
    mended = _COMMA_RETREAT.sub(";", text[:-3] + _FULL_STOP.sub("", text[-3:]), count=1)
    if text not in (mended, line.text):
        with contextlib.suppress(rw.UnreadableOrder):  # A name may end in a full stop.
            return _read(turn, text, side)
    try:
        return _read(turn, mended, side)
    except rw.UnreadableOrder:
        if order := _read_unmarked(turn, mended, side):
            return order
        raise


def _read_unmarked(turn: rw.Turn, text: str, side: str | None) -> rw.Order | None:
    """A line with no colon after its actor, if there is just one way to read it."""
    verbs, marked = turn.ruleset.cached(_Verbs), _SEPARATOR.search(_split_retreat(text)[0])
    orders: list[rw.Order] = []
    name, mistake = None, None

    def has_verb(body: str) -> bool:
        return verbs.split(_strip(body).text) is not None

    for gap in islice(_GAP.finditer(text, 0, marked.start() if marked else len(text)), _MOST_SEPARATORS):
        head, body = text[: gap.start()], text[gap.end() :]
        dashed = gap[1] is not None
        try:
            if _is_actor(turn, head, side):
                name = head
                if dashed or has_verb(body):
                    orders.append(_read_parts(turn, head, body, side, dashed))
        except rw.UnreadableOrder as error:
            mistake = mistake or (error if dashed or has_verb(body) else None)
    if len(set(orders)) == 1:
        return orders[0]
    if marked:
        return None
    if mistake and not orders:
        raise mistake
    return refuse(turn, NO_COLON, name=name) if name else None


def _separators_to_try(turn: rw.Turn) -> int:
    names = " ".join((*turn.units, *turn.sides, *turn.board.cells, *turn[CITIES]))
    return _MOST_SEPARATORS if _SEPARATOR.search(names) else 1


def _read(turn: rw.Turn, text: str, side: str | None) -> rw.Order:
    mistake = None
    for tried, found in enumerate(_SEPARATOR.finditer(text), 1):
        head, body = text[: found.start()].strip(), text[found.end() :].strip()
        try:
            return _read_parts(turn, head, body, side, found[0] != ":")
        except rw.UnreadableOrder as error:
            mistake = mistake or error
        if tried == turn.cached(_separators_to_try):
            break
    if mistake:
        raise mistake
    verb = turn.ruleset.cached(_Verbs).split(_strip(text).text)
    if side is None or verb is None or not issubclass(verb[0], SideOrder):
        refuse(turn, NO_ACTOR)
    return _read_parts(turn, side, text, side, False)


class _Body(NamedTuple):
    text: str
    """The verb and its argument, without quotes or remarks."""
    retreat: str
    via_convoy: bool


def _without_via(text: str) -> str:
    return text[:-_VIA_LENGTH] + _VIA.sub("", text[-_VIA_LENGTH:]) if text.endswith(")") else text


def _split_retreat(text: str) -> tuple[str, str]:
    found = RETREAT.search(text)
    return (text[: found.start()].rstrip(), text[found.end() :]) if found else (text, "")


def _strip(body: str) -> _Body:
    if body[:1] in ('"', "'") and (end := body.rfind(body[0])):
        body = (body[1:end] + body[end + 1 :]).strip()
    text, retreat = _without_via(body), ""
    via_convoy = text != body
    if ";" in text:
        order, retreat = _split_retreat(text)
        text = _without_via(order)
        via_convoy |= text != order
    if arrow := _ARROW.match(text):
        text = f"{ARROW} {text[arrow.end() :]}"
    return _Body(text, retreat, via_convoy)


def _read_parts(turn: rw.Turn, head: str, rest: str, side: str | None, after_arrow: bool) -> rw.Order:
    verbs = turn.ruleset.cached(_Verbs)
    body, retreat, via_convoy = _strip(rest)
    if not head:
        refuse(turn, NO_ACTOR)
    found = verbs.split(body)
    if found is None and after_arrow and named_province(turn, body):
        found = verbs.split(f"{ARROW} {body}")
    if found is None:
        verbs.refuse(turn, body)
    cls, verb, argument = found
    if issubclass(cls, SideOrder):
        sides = turn.cached(side_index)
        if not (actor := sides.find(head)):
            raise UnknownName(turn, NOT_A_SIDE, lambda: suggest(sides, head), verb=verb, name=head)
    elif unit := find_unit(turn, head, side):
        actor = unit.id
    elif name := turn.cached(side_index).find(head):
        refuse(turn, NOT_A_UNIT, verb=verb, name=name)
    else:
        refuse_unit(turn, head)
    order: rw.Order = cls.read(Phrase(turn, actor, verb, argument))
    if via_convoy and isinstance(order, Advance):
        order = attrs.evolve(order, via_convoy=True)
    if not retreat.strip(", "):
        return order
    if not isinstance(order, UnitOrder):
        refuse(turn, NO_RETREAT, actor=actor)
    return attrs.evolve(order, retreat=read_provinces(turn, retreat))
