"""Bringing units into the game, at set-up or later."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, Literal

import attrs

import rulewright as rw
from rulewright_damage import HP, MAX_HP

from ._kinds import ABILITIES, STEPS, Ability, Kind


@attrs.frozen
class KindEntry:
    """A scenario's own kind, or its changes to a declared one."""

    side: Literal["animals", "robots"] | None = None
    lives: int | None = attrs.field(default=None, metadata={"minimum": 1})
    steps: int | None = attrs.field(
        default=None, metadata={"minimum": STEPS.minimum, "maximum": STEPS.maximum}
    )
    abilities: tuple[str, ...] | None = None


KINDS = rw.GameField[Mapping[str, KindEntry]](
    "kinds",
    {},
    "New kinds by name, or changes to known ones: `side`, `lives`, `steps` and `abilities`.",
    shown=False,
    scenario=True,
)


def all_kinds(turn: rw.Turn) -> dict[str, Kind]:
    """The declared kinds with the scenario's own. A new one that lacks a side or lives is left out."""
    kinds = dict(turn.declared(Kind))
    for name, entry in turn[KINDS].items():
        old = kinds.get(name)
        side, lives = entry.side or (old and old.side), entry.lives or (old and old.lives)
        if side and lives:
            old = old or Kind(name, side, lives)
            kinds[name] = Kind(
                *(name, side, lives),
                steps=old.steps if entry.steps is None else entry.steps,
                abilities=old.abilities if entry.abilities is None else entry.abilities,
                rank=old.rank,
                quarry=old.quarry,
                aliases=old.aliases,
            )
    return kinds


def cell_names(board: rw.Board) -> rw.Names:
    return rw.Names(board.cells)


def ability_names(rules: rw.RuleSet) -> rw.Names:
    """What a scenario may list: declared abilities, those of declared kinds, and the names of house rules."""
    names = [*rules.declared(Ability, removed=True)]
    names += [name for kind in rules.declared(Kind).values() for name in kind.abilities]
    names += [
        rule.group.split(".")[1] for rule in rules.running_order if rule.plugin not in ("skirmish", "damage")
    ]
    return rw.Names(names)


def id_problem(id: str, taken: Mapping[str, object]) -> str | None:
    """Why a new unit cannot have this id, if it cannot."""
    if not rw.fold(id) or len(id) > 200 or re.search(r"[\s:;#]", id):
        return f"{id[:60]!r} cannot be an id. Use up to 200 characters, with no spaces, ':', ';' or '#'."
    # Orders are read with plain quotes and hyphens, so ids that differ only in those cannot be told apart.
    alike = [
        other for other in taken if not (id.isascii() and other.isascii()) and rw.fold(other) == rw.fold(id)
    ]
    return f"Another unit has the id {id!r}. Give each its own." if id in taken or alike else None


def add_unit(turn: rw.Turn, id: str, kind: Kind, side: str, at: str, given: Mapping[str, Any]) -> rw.Piece:
    """Add a unit with what its kind and abilities give it, and then the given values."""
    abilities, declared = given.get(ABILITIES.name, kind.abilities), turn.declared(Ability)
    lives = given.get(MAX_HP.name, kind.lives)
    unit = turn.add(
        id, side, kind.name, at, {MAX_HP: lives, HP: lives, STEPS: kind.steps, ABILITIES: abilities}
    )
    for name in abilities:
        for field, value in declared[name].starts_with.items() if name in declared else ():
            unit[field] = value
    for name, value in given.items():
        unit[turn.declared(rw.UnitField)[name]] = value
    return unit
