"""What a state keeps from a side, and whether that side's guesses give it away."""

from __future__ import annotations

import functools
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

import attrs

import rulewright as rw
from rulewright import bots, hooks

from ..._rule_sets import guess_refusal, has_fog, implements
from ..positions import without_hashes

Path = tuple[Any, ...]
"""Where a value is, as a view would have it: ``("hands", "red")``, or ``("units", "thief", "at")``."""

# Fair guesses from two states that look alike come apart so many times running once in 4 ** 20.
_GUESSES = 20
_MOST_WAYS = 24  # Of a side's odds, its guesses included.


def flattened(data: Any, path: Path = (), *, lists: bool = False) -> Iterator[tuple[Path, Any]]:
    """The values in JSON data that are not tables, and with ``lists`` not lists either."""
    if isinstance(data, dict) or (lists and isinstance(data, list)):
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            yield from flattened(item, (*path, key), lists=lists)
    else:
        yield path, data


def places(rules: rw.RuleSet, state: rw.State) -> dict[Path, Any]:
    """Every value of the game's fields and of its units, apart from plugins' public bookkeeping."""
    data = {name: state[field] for name, field in rules.declared(rw.GameField).items() if field.shown}
    fields = rules.declared(rw.UnitField).items()
    data["units"] = {
        id: {"kind": unit.kind, "at": unit.at or None, **{name: unit[field] for name, field in fields}}
        for id, unit in state.units.items()
    }
    return dict(flattened(rw.plain(data)))


def field_at(rules: rw.RuleSet, path: Path) -> rw.GameField[Any] | rw.UnitField[Any] | None:
    """None for a unit's cell or kind."""
    if path[0] == "units":
        return rules.declared(rw.UnitField).get(path[2])
    return rules.declared(rw.GameField)[path[0]]


def is_declared_hidden(rules: rw.RuleSet, path: Path) -> bool:
    field = field_at(rules, path)
    return field is not None and field.seen_by != "everyone"


def place_name(path: Path) -> str:
    if path[0] == "units":
        return f"the {'cell' if path[2] == 'at' else path[2]} of {path[1]}"
    return ".".join(map(str, path))


def differing(one: dict[Path, Any], other: dict[Path, Any]) -> list[Path]:
    return [path for path in one | other if one.get(path, ...) != other.get(path, ...)]


@attrs.define(slots=False)
class SideState:
    """A state as one side has it."""

    rules: rw.RuleSet
    state: rw.State
    side: str

    @functools.cached_property
    def view(self) -> dict[str, Any]:
        return self.rules.view(self.state, self.side)

    @functools.cached_property
    def hidden(self) -> dict[Path, Any]:
        """The values that the view lacks, or shows as something else."""
        shown = dict(flattened({**self.view, "board": None}))
        values = places(self.rules, self.state).items()
        return {path: value for path, value in values if shown.get(path) != value}

    @functools.cached_property
    def out_of_sight(self) -> set[str]:
        """The units that ``sight`` and ``conceal`` rules hide, as opposed to ``view`` rules."""
        if not has_fog(self.rules):
            return set()
        state, cells = self.state, set(self.view.get("sight", self.state.board.cells))
        concealed = {id for ids in self.rules.query(state, hooks.conceal, self.side) for id in ids}
        return {
            id
            for id, unit in state.units.items()
            if unit.side != self.side and (id in concealed or state.board.cell_of(unit.at) not in cells)
        }

    @functools.cached_property
    def unseen_kinds(self) -> dict[str, str]:
        """Fog hides a unit's cell and fields, but neither that it exists nor its kind."""
        return {id: self.state.units[id].kind for id in self.out_of_sight}

    @functools.cached_property
    def is_guessed(self) -> bool:
        """Whether the game makes guesses at what the side cannot see."""
        guesses = has_fog(self.rules) or implements(self.rules, hooks.guess_hidden)
        return guesses and guess_refusal(self.rules, self.state, self.side) is None

    @functools.cached_property
    def last_order(self) -> rw.Order | None:
        """The last that is listed for the side, since a pass usually comes first."""
        actors = self.rules.actors(self.state, self.side)
        return self.rules.legal_orders(self.state, actors[-1])[-1] if actors else None

    @functools.cached_property
    def odds(self) -> defaultdict[str, Fraction] | None:
        """The chance of each view and story that the order can bring, or None if there are no exact odds."""
        if self.last_order is None:
            return None
        try:
            branches = self.rules.odds(self.state, self.last_order, _MOST_WAYS, side=self.side)
        except rw.RulewrightError:
            return None
        chances: defaultdict[str, Fraction] = defaultdict(Fraction)
        for branch in branches:
            story = [event["type"] for event in branch.events_for(self.side)]
            chances[without_hashes([self.rules.view(branch.state, self.side), story])] += branch.probability
        return chances

    def guess(self, seed: int | str) -> SideState:
        """The state that the side's bot is given, in a game with that seed."""
        given: list[rw.State] = []

        def record(rules: rw.RuleSet, state: rw.State, side: str, rng: rw.Rng) -> list[rw.Order]:
            given.append(state)
            return []

        recorder = rw.Bot("recorder", record, answers=True)
        bots.choose(self.rules, self.rules.reseed(self.state, seed), self.side, recorder)
        # A bot may not be called where it has nothing to decide.
        state = given[0] if given else self.rules.reseed(self.state, seed, self.side)
        return SideState(self.rules, state, self.side)


def _facts(path: Path, value: Any) -> Iterator[tuple[Path, str, object]]:
    """What a bot could read from a value. A guess may keep only a list's top card, or only its contents."""
    yield path, "", json.dumps(value)
    if isinstance(value, list):
        items = [json.dumps(item) for item in value]
        yield from ((path, "at", (index, item)) for index, item in enumerate(items))
        yield from (
            (path, "holds", (item, n)) for item, count in Counter(items).items() for n in range(count)
        )


def revealed_by_guesses(one: SideState, other: SideState) -> list[Path]:
    """The hidden places by which a bot could tell the side's guesses at one state from those at the other.

    Guesses need not be equal to be fair, so a fact counts if it is in all of one's and none of the other's.
    """
    if not (one.is_guessed and other.is_guessed):
        return []
    paths = (one.hidden | other.hidden).keys()

    def facts(seen: SideState, seed: int) -> set[tuple[Path, str, object]]:
        values = places(seen.rules, seen.guess(seed).state)
        return {fact for path in paths & values.keys() for fact in _facts(path, values[path])}

    only_one = only_other = None
    for seed in range(_GUESSES):
        mine, theirs = facts(one, seed), facts(other, seed)
        only_one = (mine if only_one is None else only_one & mine) - theirs
        only_other = (theirs if only_other is None else only_other & theirs) - mine
        if not (only_one or only_other):
            return []
    return sorted({fact[0] for fact in (*(only_one or ()), *(only_other or ()))}, key=repr)
