"""Reading a line: who it is for, its verb, and any retreat list. Each order type reads the rest."""

from __future__ import annotations

import functools
import re
from itertools import islice
from typing import NoReturn

import attrs

import rulewright as rw
from rulewright import hooks

from ._orders import SideOrder, UnitOrder, WrittenOrder
from ._phrase import REASONS, Phrase, find_unit, province_index, read_province, refuse, refuse_unit

UNKNOWN_VERB = rw.Reason("unknown_verb", "{text!r} is not an order. {hint}")
NO_ACTOR = rw.Reason("no_actor", "Say who the order is for, as in 'Ejército 1: Mantener'.")
NOT_A_SIDE = rw.Reason("not_a_side", "{verb} is an order for a side, and {name!r} is none. {hint}")
NOT_A_UNIT = rw.Reason("not_a_unit", "{verb} is an order for a unit, and {name} is a side. Name a unit.")
NO_RETREAT = rw.Reason("cannot_retreat", "{actor} is never dislodged. Remove the retreat list.")

ARROW = "→"
RETREAT = re.compile(r" ?; ?(?:retirada|retreat)(?::| |$) ?", re.IGNORECASE)
_SEPARATOR = re.compile(r":|→|->")
_BULLET = re.compile(r"^(?:[-*+•·‣◦▪] |[•·‣◦▪])")
_ARROW = re.compile(r"^(?:→|->) ?")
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


@rw.rule(hooks.parse_order, owns=[*REASONS, UNKNOWN_VERB, NO_ACTOR, NOT_A_SIDE, NOT_A_UNIT, NO_RETREAT])
def notation(turn: rw.Turn, line: rw.Line) -> rw.Order | None:
    """A line names a unit or a side, then after a colon or an arrow its order, then any retreat list."""
    try:
        return _read(turn, line.text, line.side)
    except rw.UnreadableOrder:
        return None  # Another plugin's notation may read it. If none does, `explain` says what is wrong.


@rw.rule(hooks.parse_order, id="campaign.notation.explain", phase="fallback")
def explain(turn: rw.Turn, line: rw.Line) -> rw.Order | None:
    """A line that cannot be read is refused with the nearest names."""
    return _read(turn, _BULLET.sub("", line.text), line.side)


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


def _sides(turn: rw.Turn) -> rw.Names:
    return rw.Names(turn.sides)


def _read_parts(turn: rw.Turn, head: str, body: str, side: str | None, after_arrow: bool) -> rw.Order:
    verbs, sides = turn.ruleset.cached(_Verbs), turn.cached(_sides)
    body, retreat = _strip(body)
    if not head:
        refuse(turn, NO_ACTOR)
    found = verbs.split(body)
    if found is None and after_arrow and turn.board.cached(province_index).find(body):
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
    return attrs.evolve(order, retreat=tuple(read_province(turn, name) for name in retreat))
