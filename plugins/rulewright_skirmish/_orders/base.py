"""The shape of a skirmish order, and what the rules that read one share."""

from __future__ import annotations

import functools
import re
from collections.abc import Sequence
from typing import ClassVar

import attrs

import rulewright as rw
from rulewright import hooks

from .._kinds import Direction, Kind

_MOST_NAMED = 12
_ARTICLE = re.compile(r"(?:a la|al|a|el|la|the) +(.+)", re.IGNORECASE)
HINT_FIELDS = ("hint_type", "suggestions", "more")
UNKNOWN_UNIT = rw.Reason(
    "unknown_unit", "There is no unit {name!r}. {hint}", fields=("ambiguous", *HINT_FIELDS)
)
BAD_FORM = rw.Reason("bad_form", "{problem} Write it as '{example}'.", fields=["form"])
_FORMS = {
    "one_action": "An order has one move and then at most one action.",
    "attack": "An attack names no target: it hits the cell ahead.",
    "shield": "A shield names the unit to cover.",
    "spawn": "A spawn names an id, a kind and a cell.",
    "heal": "A heal names a unit and a number from 1.",
}


def bad_form(turn: rw.Turn, form: str, example: str) -> rw.Refusal:
    return turn.refuse(BAD_FORM, form=form, problem=_FORMS[form], example=example)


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


def _unit_names(turn: rw.Turn) -> rw.Names:
    """A unit is called by its id, by its kind, or by one of its kind's aliases."""
    aliases = {name: kind.aliases for name, kind in turn.declared(Kind).items()}
    units = turn.units.values()
    return rw.Names(turn.units, [(it, u.id) for u in units for it in (u.kind, *aliases.get(u.kind, ()))])


def find_unit(turn: rw.Turn, name: str) -> str:
    """The id of the unit that a player means, by its id or as the only one of its kind.

    :raises rulewright.UnreadableOrder: With the nearest ids, if there is none.
    """
    if name in turn.units:
        return name
    alike = turn.cached(_unit_names).matches(name)
    if not alike and (noun := _ARTICLE.fullmatch(name)):
        alike = turn.cached(_unit_names).matches(noun[1])
    if len(alike) == 1:
        return alike[0]
    raise rw.UnreadableOrder(unknown_unit(turn, name, alike))


def unknown_unit(turn: rw.Turn, name: str, alike: Sequence[str] = ()) -> rw.Refusal:
    """:param alike: The units that the name could mean, if it is that of a kind."""
    if alike:
        shown, more = tuple(alike[:_MOST_NAMED]), len(alike) > _MOST_NAMED
        hint = f"Say which: {', '.join(shown)}."
        fields = {"hint": hint, "hint_type": "choices", "suggestions": shown, "more": more}
    else:
        fields = turn.cached(_unit_names).hint_fields(name)
    return turn.refuse(UNKNOWN_UNIT, name=name, ambiguous=bool(alike), **fields)


@rw.rule(hooks.default_order, id="skirmish.wait", owns=[Wait])
def wait(turn: rw.Turn, actor: str) -> rw.Order | None:
    """A unit with no order waits."""
    return Wait(actor)


@rw.rule(hooks.list_orders, id="skirmish.wait.list")
def list_wait(turn: rw.Turn, actor: str) -> Sequence[rw.Order]:
    """A unit may always wait."""
    return _only_wait(actor)


@functools.lru_cache(maxsize=1 << 12)
def _only_wait(actor: str) -> tuple[Wait]:
    return (Wait(actor),)


WAITED = rw.EventType("waited", "{unit} waits.", fields={"unit": str}, units=["unit"], verified=False)


@rw.rule(hooks.carry_out, on=Wait, id="skirmish.wait.tell", owns=[WAITED])
def tell_wait(turn: rw.Turn, order: Wait) -> None:
    """The story tells a wait too."""
    turn.emit(WAITED, unit=order.actor)
