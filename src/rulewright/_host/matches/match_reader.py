"""A match from its JSON."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import attrs

from ..._core.base.errors import AssemblyError, InvalidData
from ..._core.model.board import Board
from ..._core.model.state import State
from ..._core.play.engine import Engine
from ..._core.rules.scenario import Scenario
from ..._services.data_limits import Limits, bounded_copy, check_depth, invalid
from ..._services.files import FilePath, parse_json
from ..._services.languages.edge import translated
from ..._services.storage import state_reader
from ..._services.storage.board_file import read_board
from ..._services.storage.event_file import load_event
from ..._services.storage.field_upgrades import fields_changed
from ..._services.storage.saved_rules import Changes, refuse_changes
from ..._services.storage.state_format import SavedRules, StoredState, check_size
from ..._services.storage.values.mistakes import placed_under
from ..._services.storage.values.structure import convert
from ..._services.storage.versions import MATCH, migrated
from ..ruleset import RuleSet
from .history import Link, Record, StoredLink, Submitted, chain
from .match_format import HEADROOM, StoredMatch, StoredPart, StoredStep, bounded
from .match_rules import assembled, check_game, has_been_upgraded, setting_differences, with_settings_of
from .now import Now, Setup
from .save_files import SaveFiles
from .upgrades import adapt


class Loaded(NamedTuple):
    setup: Setup
    now: Now
    metadata: dict[str, Any]
    warnings: list[str]


def load(
    given: FilePath | Mapping[str, Any],
    files: SaveFiles,
    add: tuple[object, ...],
    game: object,
    board: Board | None,
    limits: Limits,
    allow_changes: bool,
) -> Loaded:
    """The match in a file or in its data. The arguments are those of ``Match.load``."""
    if isinstance(game, RuleSet):
        if add or not dict(limits or {}).items() <= game.limits.items():
            raise AssemblyError("`game` is a rule set already, so give `add` and `limits` to rw.assemble.")
        limits = game.limits
    source = "match" if isinstance(given, Mapping) else str(given)
    data = given if isinstance(given, Mapping) else _parse(files.read(given, limits), source, limits)
    stored = _read_layout(data, source, limits)
    if not isinstance(game, RuleSet):
        game = assembled(stored, add, game, limits, source)
    elif has_been_upgraded(stored, game) and not allow_changes:
        game = with_settings_of(stored, game, source)
    return _build(stored, game, board, source, allow_changes)


def load_parts(
    head: str,
    read_step: Callable[[int], str],
    rules: RuleSet,
    board: Board | None,
    source: str,
    allow_changes: bool,
) -> Loaded:
    """The match whose steps are stored apart. The arguments are those of ``Match.load_parts``."""
    stored = _read_layout(_parse(head.encode(), source, rules.limits), source, rules.limits)
    return _build(stored, with_settings_of(stored, rules, source), board, source, allow_changes, read_step)


def _parse(document: bytes, source: str, limits: Limits) -> Any:
    check_depth(document, source, limits, HEADROOM)
    return parse_json(document, source, limits)


def _read_layout(data: Any, source: str, limits: Limits) -> StoredMatch:
    # The format and the limits first, since the steps may take seconds to read.
    data = migrated(dict(data) if isinstance(data, Mapping) else data, MATCH, source)
    for part in (data, data.get("state"), data.get("scenario")):
        check_size(part, limits, source)
    by_hand = {
        key: bounded_copy(data.pop(key), source, limits) for key in ("scenario", "settings") if key in data
    }
    state = {"state": data.pop("state")} if "state" in data else {}  # It is bounded as a dump.
    stored = convert(bounded(data, source, limits) | by_hand | state, StoredMatch, source)
    if not stored.seed.isprintable():
        raise invalid(source, "seed", "A seed is printable text.")
    numbers = [0, *(step.step for step in stored.steps)]
    if numbers != sorted(set(numbers)) or max(numbers[-1], stored.current_since) > stored.step:
        raise invalid(source, "step", "The steps' numbers must rise from 1, and none may be past this one.")
    return stored


def _build(
    stored: StoredMatch,
    rules: RuleSet,
    board: Board | None,
    source: str,
    allow_changes: bool,
    read_part: Callable[[int], str] | None = None,
) -> Loaded:
    """The match under these rules, brought up to date if they are not quite those that it was saved under."""
    check_game(stored, rules, source)
    engine = rules._engine
    if stored.board is not None:
        board = read_board(engine, stored.board, board, source)
    elif board is not None:
        raise invalid(source, "board", "This match was not played on a host's board, so give none.")
    scenario = Scenario(f"{source}: scenario", dict(stored.scenario))
    setup = Setup(rules, scenario, stored.seed, board, stored.legacy)
    try:
        dump = _with_rules_of(stored, state_reader.read_layout(engine, stored.state, source))
    except InvalidData as error:
        raise placed_under("state", error) from None
    changes = Changes(engine, dump)
    differences = [*changes.rules, *setting_differences(engine, stored.settings, bool(changes.upgraded))]
    if not allow_changes:
        refuse_changes(source, differences)
    changed = bool(differences or changes.upgraded) or fields_changed(engine, dump)
    try:
        state = translated(
            state_reader.build(engine, dump, changes, setup.board_of(stored.state), source), engine
        )
        if not (changed or allow_changes):
            state_reader.require_asked(engine, state, source)
    except InvalidData as error:
        raise placed_under("state", error) from None
    distinct = {(it.side, it.answer) for it in stored.submitted if it.side in state.sides}
    if len(distinct) < len(stored.submitted):
        raise invalid(source, "submitted", "Each entry must be of another of the game's sides.")
    link = _history(stored, engine, state, source, read_part)
    if stored.upgraded and (stored.upgraded.length > link.length or stored.upgraded.step > stored.step):
        raise invalid(source, "upgraded", "The upgrade is past the end of the match.")
    now = Now(link, state, stored.submitted, stored.step, stored.current_since, stored.upgraded)
    now, warnings = adapt(engine, now, changed) if changed or allow_changes else (now, [])
    return Loaded(setup, now, dict(stored.metadata), [f"{source}: {warning}" for warning in warnings])


def _with_rules_of(stored: StoredMatch, dump: StoredState) -> StoredState:
    """Before format 3, only the match recorded its rules' ids and versions, and not its state."""
    if dump.rules is not None and dump.rules.ids is not None:
        return dump
    rules = SavedRules(add=stored.add, without=stored.without, ids=tuple(rule.id for rule in stored.rules))
    return attrs.evolve(dump, rules=rules, versions=stored.versions)


def _history(
    stored: StoredMatch, engine: Engine, state: State, source: str, read_part: Callable[[int], str] | None
) -> Link:
    record = functools.partial(_record, engine, state.sides)
    if stored.last_part is None:
        return chain(tuple(map(record, stored.steps)), [state])
    if read_part is None:
        raise invalid(source, "last_part", "This is only the head of a match. Open it with Match.load_parts.")

    def read(step: int) -> tuple[Record, int, Any]:
        name = f"{source}, step {step}"
        data = _parse(read_part(step).encode(), name, engine.limits)
        part = convert(bounded(data, name, engine.limits), StoredPart, name)
        if part.record.step != step:
            raise invalid(name, "record.step", "This is the part of another step.")
        return record(part.record), part.previous, part.checkpoint

    return StoredLink(stored.last_part.step, stored.last_part.length, read).with_state(state)


def _record(engine: Engine, sides: tuple[str, ...], step: StoredStep) -> Record:
    return Record(
        orders=tuple(Submitted(order.text, order.side) for order in step.orders),
        lenient=step.lenient,
        host=step.host,
        events=translated(tuple(load_event(event, sides) for event in step.events), engine),
        digest=step.digest,
        answers=step.answers,
        omitted=step.omitted,
        keep_dropped=step.keep_dropped,
        step=step.step,
        legacy=step.legacy,
    )
