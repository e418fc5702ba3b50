"""Other ways that a game could have begun, or a step could have gone, which may look the same to a side."""

from __future__ import annotations

import contextlib
import copy
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

import attrs

import rulewright as rw

from ...generation.scenarios import RecordedDice
from ..positions import without_hashes
from ..steps import Step
from .hidden_values import Path, SideState, flattened

Slot = tuple[Path, int]
"""A list in a dump, and a position in it."""


def _alike(one: object, other: object) -> bool:
    return one == other or without_hashes(one) == without_hashes(other)


def _as_json(events: Sequence[rw.Event]) -> list[dict[str, Any]]:
    return [event.to_json() for event in events]


@attrs.frozen
class Pause:
    """A step that waits at a question, with the events that the side has been told of it so far."""

    seen: SideState
    question: rw.OpenQuestion
    events: list[rw.Event]

    def looks_like(self, other: Pause) -> bool:
        return _alike(self.seen.view, other.seen.view) and _alike(
            _as_json(self.events), _as_json(other.events)
        )


@attrs.frozen
class ObservedStep:
    """A whole step, its questions included, as one side followed it."""

    before: SideState
    after: SideState
    events: list[rw.Event]
    pauses: list[Pause]
    draws: list[int]

    def ends_the_same(self, other: ObservedStep) -> bool:
        """Whether the side is left with the same view. The end of a game may show anything."""
        return not self.after.state.outcome and _alike(self.after.view, other.after.view)

    def shows_the_same(self, other: ObservedStep) -> bool:
        """Whether the side's views are the same all along."""
        mine, theirs = ([pause.seen.view for pause in each.pauses] for each in (self, other))
        return self.ends_the_same(other) and _alike(mine, theirs)

    def tells_the_same(self, other: ObservedStep) -> bool:
        return _alike(_as_json(self.events), _as_json(other.events))


def follow(
    step: Step,
    answers: Sequence[str],
    start: SideState,
    dice: RecordedDice | None = None,
    *,
    contrary: bool = False,
) -> ObservedStep:
    """Play the step's orders and answers from another state, or with other dice.

    :param contrary: Have the side's rivals give other answers.
    """
    rules, side, scripted = step.rules, start.side, iter(answers)
    result = step.play(start.state, rng=dice)
    told: list[rw.Event] = []
    pauses: list[Pause] = []
    while True:
        told = [*told, *(version for event in result.events if (version := event.told(side)))]
        seen, question = SideState(rules, result.state, side), rules.question(result.state)
        if question is None:
            return ObservedStep(start, seen, told, pauses, dice.made if dice else [])
        pauses.append(Pause(seen, question, told))
        wanted, options = next(scripted, ""), question.options
        index = (options.index(wanted) if wanted in options else 0) - (contrary and question.side != side)
        result = rules.step(result.state, rw.Answer(question.side, options[index]), rng=dice)


def other_draws(draws: Sequence[int], rng: rw.Rng) -> Iterator[list[int]]:
    """The draws with one of them changed, which may leave all that a side sees as it was."""
    for index in dict.fromkeys([0, len(draws) - 1, rng.below(len(draws))] if draws else ()):
        yield [*draws[:index], 0 if draws[index] else 1, *draws[index + 1 :]]


def _lists(dump: dict[str, Any]) -> dict[Path, list[str]]:
    """The lists in a dump's fields and units, with their items as text."""
    data = {"fields": dump["fields"], "units": dict(enumerate(dump["units"]))}
    return {
        path: [json.dumps(item) for item in value]
        for path, value in flattened(data)
        if isinstance(value, list)
    }


def _list_at(dump: Any, path: Path) -> Any:
    for key in path:
        dump = dump[key]
    return dump


def _loaded_alike(seen: SideState, dump: dict[str, Any]) -> Iterator[SideState]:
    with contextlib.suppress(rw.InvalidData):
        twin = SideState(seen.rules, seen.rules.load(dump), seen.side)
        if twin.state != seen.state and twin.view == seen.view:
            yield twin


def rotated(seen: SideState) -> Iterator[SideState]:
    """The state with a hidden list in another order, for a game that has no guess of its own."""
    dump = seen.rules.dump(seen.state)
    for path in _lists(dump):
        if len(items := _list_at(dump, path)) > 1 and not (
            path[0] == "fields" and path[1:] not in seen.hidden
        ):
            changed = copy.deepcopy(dump)
            _list_at(changed, path)[:] = [*items[1:], items[0]]
            yield from _loaded_alike(seen, changed)


class Deals:
    """One scenario's first states under several seeds, which show what its dice decide.

    Few deals give a side the same hand twice. So twins are also made by swapping two hidden items, where the
    deals show that the dice could have done so.
    """

    def __init__(self, rules: rw.RuleSet, states: Sequence[rw.State]) -> None:
        self._rules, self._states = rules, states
        self._dump = rules.dump(states[0])
        self._deals = [_lists(rules.dump(state)) for state in states]
        self._paths = [
            path
            for path, items in self._deals[0].items()
            if items and all(len(deal.get(path, ())) == len(items) for deal in self._deals)
            if any(deal[path] != items for deal in self._deals)
        ]

    def twins(self, side: str) -> Iterator[SideState]:
        """First states that look to the side like the first of the deals."""
        real, *others = deals = [SideState(self._rules, state, side) for state in self._states]
        alike = (seen for seen in others if without_hashes(seen.view) == without_hashes(real.view))
        yield from [seen for seen in alike if seen.hidden != real.hidden][:2]
        views = [dict(flattened({**seen.view, "board": None}, lists=True)) for seen in deals]
        for one, other in self._swaps():
            if not (self._is_known(one, views) or self._is_known(other, views)):
                dump = copy.deepcopy(self._dump)
                mine, theirs = _list_at(dump, one[0]), _list_at(dump, other[0])
                mine[one[1]], theirs[other[1]] = theirs[other[1]], mine[one[1]]
                yield from _loaded_alike(real, dump)

    def _is_known(self, slot: Slot, views: list[dict[Path, Any]]) -> bool:
        """Whether the item never varies, or the view always repeats it, as with a trump under the deck."""
        items = [json.loads(deal[slot[0]][slot[1]]) for deal in self._deals]
        shown = ([view.get(path) for view in views] for path in views[0])
        parts = [dict(flattened(item, lists=True)) for item in items]
        columns = [[part.get(path) for part in parts] for path in parts[0]]
        varying = [column for column in columns if column.count(column[0]) < len(column)]
        return not varying or any(column in varying for column in shown)

    def _swaps(self) -> Iterator[tuple[Slot, Slot]]:
        real = self._deals[0]
        for path in filter(self._is_shuffled, self._paths):
            items = real[path]
            joints = [at for at in range(len(items) - 1) if items[at] != items[at + 1]]
            # Either end may be the top, and one list may hold several piles.
            wanted = [*joints[:1], *joints[-1:], *rw.SeededRng(self._states[0].seed).shuffled(joints)[:2]]
            for at in dict.fromkeys(wanted):
                if len({tuple(sorted(deal[path][: at + 1])) for deal in self._deals}) > 1:
                    yield (path, at), (path, at + 1)
        for one, other in combinations(self._paths, 2):
            if self._are_dealt_together(one, other):
                unlike = [index for index, item in enumerate(real[other]) if item != real[one][0]]
                yield from (((one, 0), (other, index)) for index in unlike[:1])

    def _is_shuffled(self, path: Path) -> bool:
        """Whether two items come in either order. A sorted list varies only with its contents."""
        pairs = {pair for deal in self._deals for pair in combinations(deal[path][:60], 2)}
        return any(first != second and (second, first) in pairs for first, second in pairs)

    def _are_dealt_together(self, one: Path, other: Path) -> bool:
        """Whether both lists vary in their contents, and make up one pack, with a third at the most."""

        def is_fixed(*paths: Path) -> bool:
            first, *rest = (Counter(item for path in paths for item in deal[path]) for deal in self._deals)
            return all(contents == first for contents in rest)

        thirds = [(), *((path,) for path in self._paths if path not in (one, other))]
        return not (is_fixed(one) or is_fixed(other)) and any(is_fixed(one, other, *it) for it in thirds)
