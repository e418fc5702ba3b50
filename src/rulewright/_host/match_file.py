"""A match as JSON data, and back."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import attrs

from .._assembly.select import Saved
from .._base.errors import AssemblyError, InvalidData, Problem
from .._base.limits import NESTING, SAVE_BYTES, allowed
from .._base.values import plain
from .._data.files import FilePath, bounded_copy, decode, invalid, parse_json, read_bytes
from .._data.structure import convert
from .._data.versions import MATCH, header, upgrade
from .._model.board import Board, dump_board
from .._model.events import Event
from .._model.state import State
from .._play.load_board import load_board
from .._rules.scenario import Scenario
from . import state_file
from .event_file import StoredEvent, dump_event, load_event
from .ruleset import RuleSet, assemble, several

# The match's own tables must not count against the nesting that a scenario or an event may have.
_HEADROOM = 5


class Submitted(NamedTuple):
    """An order as it was given."""

    text: str
    """Its text."""
    side: str | None
    """The side that gave it, if it came in a mapping by side."""


@attrs.frozen
class Record:
    """One step of a match."""

    orders: tuple[Submitted, ...]
    """The orders as they were given, dropped ones included."""
    lenient: bool
    """Whether illegal orders were dropped."""
    host: bool
    """Whether it was a host's order, given through ``apply``."""
    events: tuple[Event, ...]
    """What happened."""
    digest: str
    """A hash of the state that it led to."""
    answers: tuple[str, ...] = ()
    """The answers that were given through ``answer=``, without stopping."""


class Parts(NamedTuple):
    rules: RuleSet
    scenario: Scenario
    seed: str
    board: Board | None
    records: list[Record]
    state: State


@attrs.frozen
class _Rule:
    id: str
    plugin: str
    version: str | None


@attrs.frozen
class _Order:
    text: str
    side: str | None


@attrs.frozen
class _Step:
    orders: tuple[_Order, ...]
    lenient: bool
    events: tuple[StoredEvent, ...]
    digest: str
    host: bool = False
    answers: tuple[str, ...] = ()

    def __attrs_post_init__(self) -> None:
        if self.host and len(self.orders) != 1:
            raise ValueError("A host's step has exactly one order.")


@attrs.frozen
class _Match:
    ruleset: str
    add: tuple[str, ...]
    without: tuple[str, ...]
    rules: tuple[_Rule, ...]
    settings: Mapping[str, object]
    scenario: Mapping[str, object]
    seed: str
    steps: tuple[_Step, ...]
    state: object
    board: object = None


def write(parts: Parts) -> dict[str, Any]:
    engine = parts.rules._engine
    assembly = engine.assembly
    versions = {plugin.name: plugin.version for plugin in assembly.plugins}
    return {
        **header(MATCH),
        "ruleset": engine.name,
        "add": list(assembly.added),
        "without": list(assembly.recipe.without),
        "rules": [{"id": r.id, "plugin": r.plugin, "version": versions[r.plugin]} for r in assembly.rules],
        "settings": plain(engine.settings),
        "scenario": parts.scenario.data,
        "seed": parts.seed,
        **({} if parts.board is None else {"board": plain(dump_board(parts.board))}),
        "steps": [
            {
                "orders": [order._asdict() for order in record.orders],
                "lenient": record.lenient,
                **({"host": True} if record.host else {}),
                **({"answers": list(record.answers)} if record.answers else {}),
                "events": [dump_event(event) for event in record.events],
                "digest": record.digest,
            }
            for record in parts.records
        ],
        "state": state_file.dump(engine, parts.state),
    }


def read(
    path: FilePath | Mapping[str, Any],
    add: Iterable[object],
    game: object,
    board: Board | None,
    limits: Mapping[str, int] | None,
) -> Parts:
    source = "match" if isinstance(path, Mapping) else str(path)
    data: Any = path
    if not isinstance(path, Mapping):
        data = parse_json(decode(read_bytes(path, SAVE_BYTES, limits), source), source, limits)
    if isinstance(data, Mapping):  # The limits first, since the steps may take seconds to read.
        for part in (data, data.get("state"), data.get("scenario")):
            state_file.check_size(part, limits, source)
        for key in ("scenario", "settings"):
            bounded_copy(data.get(key), source, limits)
    roomier = {NESTING.name: allowed(NESTING, limits) + _HEADROOM}
    stored = convert(
        upgrade(bounded_copy(data, source, roomier, written_by_hand=False), MATCH, source), _Match, source
    )
    try:
        rules = assemble(
            Saved(stored.ruleset) if game is None else game,
            (*several(add), *map(Saved, stored.add)),
            stored.without,
            stored.settings,
            limits=limits,
        )
    except AssemblyError as error:
        raise type(error)(f"{source}: {error}") from error.__cause__
    if rules.name != stored.ruleset:
        raise invalid(source, "ruleset", f"This is a match of {stored.ruleset!r}, not of {rules.name!r}.")
    engine = rules._engine
    if stored.board is not None:
        board = load_board(engine, stored.board, board, source)
    elif board is not None:
        raise invalid(source, "board", "This match was not played on a host's board, so give none.")
    # Rules may have changed the terrain since the start, and then the state has a board of its own.
    unchanged = isinstance(stored.state, dict) and stored.state.get("board") == stored.board
    try:
        state = state_file.load(engine, stored.state, board if unchanged else None, source)
    except InvalidData as error:
        problems = [Problem(f"state.{place}".rstrip("."), message) for place, message in error.problems]
        raise type(error)(source, problems) from None
    if not stored.seed.isprintable():
        raise invalid(source, "seed", "A seed is printable text.")
    records = [
        Record(
            tuple(Submitted(order.text, order.side) for order in step.orders),
            step.lenient,
            step.host,
            tuple(map(load_event, step.events)),
            step.digest,
            step.answers,
        )
        for step in stored.steps
    ]
    scenario = Scenario(f"{source}: scenario", bounded_copy(stored.scenario, source, limits))
    return Parts(rules, scenario, stored.seed, board, records, state)
