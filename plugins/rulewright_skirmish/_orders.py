"""The shape of a skirmish order, and its notation."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import ClassVar

import attrs

import rulewright as rw
from rulewright import hooks

from ._kinds import Direction, Kind
from ._rounds import acting_unit

_DIRECTIONS: dict[str, Direction] = {
    **{"n": "n", "ne": "ne", "se": "se", "s": "s", "sw": "sw", "nw": "nw"},
    **{"so": "sw", "no": "nw"},
}

UNKNOWN_UNIT = rw.Reason("unknown_unit", "There is no unit {name!r}. {hint}")
UNKNOWN_DIRECTION = rw.Reason("unknown_direction", "{word!r} is not a direction. Use n, ne, se, s, sw or nw.")
UNKNOWN_ACTION = rw.Reason(
    "unknown_action",
    "{word!r} is not an action. {hint} An order is a move, an action, or both: '{actor}: move n ne; attack'.",
)
BAD_FORM = rw.Reason("bad_form", "{problem} Write it as '{example}'.")


@attrs.frozen
class Plan(rw.Order):
    """The base of every unit's order: a move of zero or more steps, and perhaps an action after it."""

    path: tuple[Direction, ...] = ()
    """The direction of each step."""

    def _write(self, action: str) -> str:
        parts = ["move " + " ".join(self.path)] if self.path else []
        return f"{self.actor}: {'; '.join([*parts, action] if action else parts) or 'wait'}"

    def __str__(self) -> str:
        return self._write("")


@attrs.frozen
class Wait(Plan):
    """Do nothing: ``duck: wait``."""

    type: ClassVar[str] = "wait"


@attrs.frozen
class Move(Plan):
    """Move and no more: ``fox: move n ne``."""

    type: ClassVar[str] = "move"


@attrs.frozen
class Action(Plan):
    """The base of an order that ends in an action. It is written as its ``type``, then its own attributes."""

    def __str__(self) -> str:
        return self._write(" ".join([self.type, *map(str, attrs.astuple(self, recurse=False)[2:])]))


@attrs.frozen
class Phrase:
    """An order read as far as its action."""

    actor: str
    """The unit's id."""
    path: tuple[Direction, ...]
    """The move before the action."""
    verb: str
    """The action's first word, without case or accents."""
    rest: str
    """What follows that word."""


@rw.hook(results="first")
def parse_action(turn: rw.Turn, phrase: Phrase) -> Plan | rw.Refusal | None:
    """Give the order for a phrase whose verb is this rule's, or return None."""


def _ids(turn: rw.Turn) -> rw.Names:
    return rw.Names(turn.units)


def _ids_by_kind(turn: rw.Turn) -> dict[str, list[str]]:
    kinds = turn.declared(Kind)
    found: dict[str, list[str]] = {}
    for unit in turn.units.values():
        names = (unit.kind, *(kinds[unit.kind].aliases if unit.kind in kinds else ()))
        for name in dict.fromkeys(map(rw.fold, names)):
            found.setdefault(name, []).append(unit.id)
    return found


def find_unit(turn: rw.Turn, name: str) -> str:
    """The id of the unit that a player means, by its id or as the only one of its kind.

    :raises rulewright.UnreadableOrder: With the nearest ids, if there is none.
    """
    if name in turn.units:
        return name
    if (found := turn.cached(_ids).find(name)) is not None:
        return found
    alike = turn.cached(_ids_by_kind).get(rw.fold(name), [])
    if len(alike) == 1:
        return alike[0]
    hint = f"Say which: {', '.join(alike[:12])}." if alike else turn.cached(_ids).hint(name)
    raise rw.UnreadableOrder(turn.refuse(UNKNOWN_UNIT, name=name, hint=hint))


@rw.rule(hooks.parse_order, id="skirmish.notation", phase="fallback")
def notation(turn: rw.Turn, line: rw.Line) -> rw.Order | rw.Refusal | None:
    """An order is a unit, a move and at most one action, in English or Spanish: `fox: move n ne; attack`."""
    name, colon, text = line.text.rpartition(":")
    actor = find_unit(turn, name.strip()) if colon else acting_unit(turn)
    parts = [part.strip() for part in text.split(";") if part.strip()]
    if actor is None or not parts:
        return None
    path: list[Direction] = []
    verb, *words = rw.fold(parts[0]).replace(",", " ").split() or [""]
    if verb in ("move", "mover"):
        for word in words:
            if word not in _DIRECTIONS:
                return turn.refuse(UNKNOWN_DIRECTION, word=word)
            path.append(_DIRECTIONS[word])
        del parts[0]
    if len(parts) > 1:
        problem = "An order has one move and then at most one action."
        return turn.refuse(BAD_FORM, problem=problem, example=f"{actor}: move n ne; attack")
    if not parts or rw.fold(parts[0]) in ("wait", "esperar"):
        return Move(actor, tuple(path)) if path else Wait(actor)
    verb, _, rest = parts[0].partition(" ")
    order = turn.call(parse_action, Phrase(actor, tuple(path), rw.fold(verb), rest))
    if order is None:
        verbs = rw.Names(name for name, cls in turn.ruleset.order_types.items() if issubclass(cls, Plan))
        return turn.refuse(UNKNOWN_ACTION, word=verb, hint=verbs.hint(verb), actor=actor)
    return order


_wait = functools.lru_cache(maxsize=1024)(lambda actor: Wait(actor))


@rw.rule(hooks.default_order, id="skirmish.wait", owns=[Wait])
def wait(turn: rw.Turn, actor: str) -> rw.Order | None:
    """A unit with no order waits."""
    return Wait(actor)


@rw.rule(hooks.list_orders, id="skirmish.wait.list")
def list_wait(turn: rw.Turn, actor: str) -> Sequence[rw.Order]:
    """A unit may always wait."""
    return (_wait(actor),)
