"""Reading a line: who it is for, its verb, and any retreat list. Each order type reads the rest."""

from __future__ import annotations

import contextlib
import functools
import re
from itertools import islice
from typing import NoReturn

import attrs

import rulewright as rw
from rulewright import hooks

from ._orders import SideOrder, UnitOrder, WrittenOrder
from ._phrase import (
    REASONS,
    Phrase,
    find_unit,
    named_province,
    read_provinces,
    refuse,
    refuse_unit,
    side_index,
)

UNKNOWN_VERB = rw.Reason("unknown_verb", "{text!r} is not an order. {hint}")
NO_ACTOR = rw.Reason("no_actor", "Say who the order is for, as in 'Ejército 1: Mantener'.")
NO_COLON = rw.Reason("no_colon", "Put a colon between {name} and its order, as in 'Ejército 1: Mantener'.")
NOT_A_SIDE = rw.Reason("not_a_side", "{verb} is an order for a side, and {name!r} is none. {hint}")
NOT_A_UNIT = rw.Reason("not_a_unit", "{verb} is an order for a unit, and {name} is a side. Name a unit.")
NO_RETREAT = rw.Reason("cannot_retreat", "{actor} is never dislodged. Remove the retreat list.")

ARROW = "→"
RETREAT = re.compile(r" ?; ?(?:retirada|retreat)(?::| |$) ?", re.IGNORECASE)
_ARROWS = r"[→⇒➔➜]|[-=]{1,3}>"
_SEPARATOR = re.compile(f":|{_ARROWS}")
_BULLET = re.compile(r"^(?:[-*+•·‣◦▪] |[•·‣◦▪])")
_ARROW = re.compile(f"^(?:{_ARROWS}) ?")
_FULL_STOP = re.compile(r""" ?\.(?=["']?$)""")
_COMMA_RETREAT = re.compile(r"[,.](?= ?(?:retirada|retreat)[: ])", re.IGNORECASE)
_GAP = re.compile(r" (- )?")
_VIA = re.compile(r" ?\(v[ií]a convoy\)$", re.IGNORECASE)
# A name may itself hold a colon or an arrow, so more than the first is tried.
_MOST_SEPARATORS = 12


class _Verbs:
    """The verbs of a rule set's order types."""

    def __init__(self, rules: rw.RuleSet) -> None:
        self._types: dict[str, tuple[type[WrittenOrder], str]] = {}
        for cls in rules.order_types.values():
            if issubclass(cls, WrittenOrder):
                for verb in cls.verbs:
                    other, _ = self._types.setdefault(rw.fold(verb), (cls, verb))
                    if other is not cls:
                        raise rw.AssemblyError(
                            f"The orders {other.type} and {cls.type} are both written {verb!r}. Change one."
                        )
        self._most_words = max((verb.count(" ") + 1 for verb in self._types), default=0)
        self._names = rw.Names(verb for _, verb in self._types.values() if len(verb) > 1)

    def split(self, text: str) -> tuple[type[WrittenOrder], str, str] | None:
        """The order type whose longest verb begins the text, that verb, and what follows it."""
        words = text.split(" ", self._most_words)
        for count in range(min(self._most_words, len(words)), 0, -1):
            if found := self._types.get(rw.fold(" ".join(words[:count]))):
                return *found, " ".join(words[count:])
        return None

    def refuse(self, turn: rw.Turn, text: str) -> NoReturn:
        refuse(turn, UNKNOWN_VERB, text=text, hint=self._names.hint(text.split(" ")[0]))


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
def explain(turn: rw.Turn, line: rw.Line) -> rw.Order | None:
    """A bullet, a full stop or a missing colon is forgiven. Any other mistake gets the nearest names."""
    text = _BULLET.sub("", line.text)
    mended = _COMMA_RETREAT.sub(";", _FULL_STOP.sub("", text), count=1)
    if mended != text:
        with contextlib.suppress(rw.UnreadableOrder):  # A name may end in a full stop.
            return _read(turn, text, line.side)
    try:
        return _read(turn, mended, line.side)
    except rw.UnreadableOrder:
        if order := _read_unmarked(turn, mended, line.side):
            return order
        raise


def _read_unmarked(turn: rw.Turn, text: str, side: str | None) -> rw.Order | None:
    """A line with no colon after its actor, if there is just one way to read it."""
    verbs, marked = turn.ruleset.cached(_Verbs), _SEPARATOR.search(RETREAT.split(text)[0])
    orders: list[rw.Order] = []
    name, mistake = None, None
    for gap in islice(_GAP.finditer(text, 0, marked.start() if marked else len(text)), _MOST_SEPARATORS):
        head, body = text[: gap.start()], text[gap.end() :]
        has_verb = gap[1] is not None or verbs.split(_strip(body)[0]) is not None
        try:
            if turn.cached(side_index).find(head) or find_unit(turn, head, side):
                name = head
                if has_verb:
                    orders.append(_read_parts(turn, head, body, side, gap[1] is not None))
        except rw.UnreadableOrder as error:
            mistake = mistake or (error if has_verb else None)
    if len(set(orders)) == 1:
        return orders[0]
    if marked:
        return None
    if mistake and not orders:
        raise mistake
    return refuse(turn, NO_COLON, name=name) if name else None


def _read(turn: rw.Turn, text: str, side: str | None) -> rw.Order:
    mistake = None
    for found in islice(_SEPARATOR.finditer(text), _MOST_SEPARATORS):
        head, body = text[: found.start()].strip(), text[found.end() :].strip()
        try:
            return _read_parts(turn, head, body, side, found[0] != ":")
        except rw.UnreadableOrder as error:
            mistake = mistake or error
    if mistake:
        raise mistake
    verb = turn.ruleset.cached(_Verbs).split(_strip(text)[0])
    if side is None or verb is None or not issubclass(verb[0], SideOrder):
        refuse(turn, NO_ACTOR)
    return _read_parts(turn, side, text, side, False)


@functools.lru_cache(maxsize=1 << 14)
def _strip(body: str) -> tuple[str, tuple[str, ...]]:
    """An order's verb and argument without quotes or remarks, and the names in its retreat list."""
    if body[:1] in ('"', "'") and (end := body.rfind(body[0])):
        body = (body[1:end] + body[end + 1 :]).strip()
    body, *rest = RETREAT.split(_VIA.sub("", body), maxsplit=1)
    retreat = tuple(filter(None, map(str.strip, rest[0].split(",")))) if rest else ()
    return _ARROW.sub(f"{ARROW} ", _VIA.sub("", body) if rest else body), retreat


def _read_parts(turn: rw.Turn, head: str, body: str, side: str | None, after_arrow: bool) -> rw.Order:
    verbs, sides = turn.ruleset.cached(_Verbs), turn.cached(side_index)
    body, retreat = _strip(body)
    if not head:
        refuse(turn, NO_ACTOR)
    found = verbs.split(body)
    if found is None and after_arrow and named_province(turn, body):
        found = verbs.split(f"{ARROW} {body}")
    if found is None:
        verbs.refuse(turn, body)
    cls, verb, argument = found
    if issubclass(cls, SideOrder):
        actor = sides.find(head) or refuse(turn, NOT_A_SIDE, verb=verb, name=head, hint=sides.hint(head))
    elif unit := find_unit(turn, head, side):
        actor = unit.id
    elif name := sides.find(head):
        refuse(turn, NOT_A_UNIT, verb=verb, name=name)
    else:
        refuse_unit(turn, head)
    order = cls.read(Phrase(turn, actor, verb, argument))
    if not retreat:
        return order
    if not isinstance(order, UnitOrder):
        refuse(turn, NO_RETREAT, actor=actor)
    return attrs.evolve(order, retreat=tuple(name for text in retreat for name in read_provinces(turn, text)))
