"""Who plays, and in what order."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from typing import TypeAlias

import rulewright as rw
from rulewright import hooks

from ._state import FIRST, OUT, has_legal_order, orders_units, to_act

Seating: TypeAlias = Callable[[rw.Turn], Iterable[str | Iterable[str]]]
"""A function of the turn, asked as a phase begins, that lists who acts in it.

An entry is a side, or a group of sides that act at once. It may also name a unit, which then acts alone.
"""


def unknown_side(turn: rw.Turn, where: str, name: object) -> rw.RuleError:
    return rw.RuleError(f"{where} {name!r}, which is no side. {rw.Names(turn.sides).hint(str(name))}")


def seats(turn: rw.Turn) -> list[str]:
    """The seating of the sides that are still in, one after another from :data:`FIRST`."""
    sides, first, out = turn.sides, turn[FIRST], turn[OUT]
    if first not in sides:
        raise unknown_side(turn, "turns.FIRST is", first)
    start = sides.index(first)
    seated = sides[start:] + sides[:start]
    return [side for side in seated if side not in out] if out else [*seated]


def together(turn: rw.Turn) -> list[tuple[str, ...]]:
    """The seating of the sides that are still in, all at once."""
    return [tuple(seats(turn))]


def _takes_the_turn(seating: Seating) -> bool:
    try:
        inspect.signature(seating).bind("turn")
    except TypeError:
        return False
    return True


class Players(rw.Declaration):
    """A game's sides, in the order of their seats. Assign one at the top level of a game that uses ``turns``.

    A round goes through every phase, and ``turn.number`` counts the rounds.

    :param min_players: The fewest that can play. It adds the setting ``<game>.players``, which seats that
        many of the sides, and all of them by default.
    :param phases: Each phase's name, which becomes ``turn.phase``, with its :data:`Seating`. A seating that
        lists nobody skips its phase. Without phases, a round is one turn for each of the :func:`seats`.
    """

    def __init__(
        self, *sides: str, min_players: int | None = None, phases: Mapping[str, Seating] | None = None
    ) -> None:
        super().__init__("players", "The sides, in the order of their seats.")
        if (
            not sides
            or not all(isinstance(side, str) and side for side in sides)
            or len({*sides}) < len(sides)
        ):
            raise rw.AssemblyError('Players takes different names, as in `Players("ann", "bob")`.')
        if min_players is not None and min_players not in range(1, len(sides) + 1):
            raise rw.AssemblyError(f"With these sides, min_players must be from 1 to {len(sides)}.")
        if phases is not None and not isinstance(phases, Mapping):
            raise rw.AssemblyError('Give each phase its seating, as in `phases={"bid": turns.seats}`.')
        for name, seating in (phases or {}).items():
            if not (isinstance(name, str) and name and _takes_the_turn(seating)):
                raise rw.AssemblyError(
                    f"The phase {name!r} needs a name and a function of the turn, such as `turns.seats`."
                )
        self.sides = sides
        self.min_players = min_players
        self.phases = dict(phases or {})
        self.simultaneous = together in self.phases.values()

    def expand_for(self, plugin: str) -> Iterator[object]:
        """The rules that seat the sides and let them act, the setting for their number, and the phases."""
        most, count = len(self.sides), None
        if self.min_players is not None:
            count = rw.Setting(
                f"{plugin}.players", most, "How many play.", minimum=self.min_players, maximum=most
            )
            yield count

        @rw.rule(hooks.setup, id="turns.seat", phase="sides")
        def seat(turn: rw.Turn, scenario: rw.Scenario) -> None:
            """The sides take their seats."""
            turn.sides = self.sides if count is None else self.sides[: turn[count]]
            turn[FIRST] = self.sides[0]

        @rw.rule(hooks.actors, id="turns.actors")
        def actors(turn: rw.Turn) -> Sequence[str]:
            """The sides whose turn it is act. Where orders are for units, so does each unit that has one."""
            group = to_act(turn)
            units = turn.units and [id for id, unit in turn.units.items() if unit.side in group]
            if not (units and orders_units(turn)):
                return group
            return [actor for actor in (*group, *units) if has_legal_order(turn, actor)] or group

        yield from (seat, actors, rw.Phases(*self.phases))

    def check_assembly(self, declared: Sequence[rw.Declaration]) -> None:
        """Refuse a game that does not use the plugin."""
        if FIRST not in declared:
            raise rw.AssemblyError('Players needs its plugin: write `rw.Plugin(name, uses=["turns"])`.')


def groups_of(turn: rw.Turn, seating: Seating) -> tuple[tuple[str, ...], ...]:
    """What a seating lists, with each lone side as a group of one."""
    listed, sides = seating(turn), turn.sides
    if isinstance(listed, (str, Set)) or not isinstance(listed, Iterable):
        raise rw.RuleError(f"The seating of {turn.phase} must return a list of sides, not {listed!r}.")
    groups = []
    for entry in listed:
        group = (entry,) if isinstance(entry, str) or not isinstance(entry, Iterable) else tuple(entry)
        for actor in group:
            if actor not in sides and actor not in turn.units:
                raise unknown_side(turn, f"The seating of {turn.phase} lists", actor)
        groups.append(
            tuple(sorted(group, key=[*sides, *turn.units].index)) if isinstance(entry, Set) else group
        )
    return tuple(groups)
