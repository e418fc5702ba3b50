"""A match as JSON data, and back."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import attrs

from ..._core.assembly.select import Saved
from ..._core.base.errors import AssemblyError, InvalidData, Problem, RuleError, RulewrightError
from ..._core.base.fields import Setting
from ..._core.base.limits import NESTING, SAVE_BYTES, allowed
from ..._core.base.names import quote
from ..._core.base.values import plain
from ..._core.model.board import Board
from ..._core.model.events import Event
from ..._core.model.state import State
from ..._core.play.engine import Engine
from ..._core.rules.scenario import Scenario
from ..._services.files import FilePath, Limits, bounded_copy, check_depth, invalid, parse_json, read_bytes
from ..._services.languages.edge import translated
from ..._services.storage import state_file
from ..._services.storage.board_file import load_board
from ..._services.storage.converters import writer_of
from ..._services.storage.event_file import StoredEvent, dump_event, load_event
from ..._services.storage.structure import Key, Mistakes, convert
from ..._services.storage.versions import MATCH, header, upgrade
from ..recipe import several
from ..ruleset import RuleSet, assemble
from .history import Link, Record, Submitted, chain
from .pending import Envelope, Pending

# The match's own tables must not count against the nesting that a scenario or an event may have.
_HEADROOM = 8
_UNSET = object()


class Now(NamedTuple):
    """All that play changes. It is replaced whole, so no thread or Ctrl-C finds a match half changed."""

    link: Link
    state: State
    submitted: Pending = ()
    step: int = 0
    current_since: int = 0
    """The earliest step number for which orders are still accepted."""


class Parts(NamedTuple):
    rules: RuleSet
    scenario: Scenario
    seed: str
    board: Board | None
    metadata: dict[str, Any]
    now: Now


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
    step: int
    orders: tuple[_Order, ...]
    lenient: bool
    events: tuple[StoredEvent, ...]
    digest: str
    host: bool = False
    answers: tuple[str, ...] = ()
    omitted: int = attrs.field(default=0, metadata={"minimum": 0})
    keep_dropped: bool = False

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
    step: int
    current_since: int = attrs.field(metadata={"minimum": 0})
    board: object = None
    metadata: Mapping[str, object] = attrs.field(factory=dict)
    submitted: tuple[Envelope, ...] = ()


def write(parts: Parts) -> str:
    """The match as JSON text, each part of which has passed the checks that loading makes."""
    engine, now = parts.rules._engine, parts.now
    head = {
        **header(MATCH),
        **engine.cached(_recipe),
        "scenario": parts.scenario.data,
        "seed": parts.seed,
        **({} if parts.board is None else {"board": state_file.write_board(engine, parts.board)}),
    }
    tail = {
        "step": now.step,
        "current_since": now.current_since,
        "state": state_file.dump(engine, now.state),
        **({"submitted": plain(now.submitted, defaults=False)} if now.submitted else {}),
        **({"metadata": _checked_metadata(parts.metadata, engine.limits)} if parts.metadata else {}),
    }
    steps = ",".join(link.text or _write_step(engine, link) for link in now.link.steps())
    return f'{_json(head)[:-1]},"steps":[{steps}],{_json(tail)[1:]}'


def _json(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"))


def _checked_metadata(metadata: object, limits: Limits) -> Any:
    data = bounded_copy(metadata, "metadata", limits, written_by_hand=False)
    try:
        json.dumps(convert(data, Mapping[str, object], "metadata"), allow_nan=False)
    except (TypeError, ValueError) as error:
        raise invalid("metadata", "", f"Must be JSON data. {error}.") from None
    return data


def _recipe(engine: Engine) -> dict[str, Any]:
    assembly = engine.assembly
    versions = {plugin.name: plugin.version for plugin in assembly.plugins}
    return {
        "ruleset": engine.name,
        "add": list(assembly.added),
        "without": list(assembly.recipe.without),
        "rules": [
            {
                "id": rule.id,
                "plugin": rule.plugin,
                "version": versions[rule.plugin] and str(versions[rule.plugin]),
            }
            for rule in assembly.rules
        ],
        "settings": {name: _write_setting(engine, name) for name in engine.settings},
    }


def _write_setting(engine: Engine, name: str) -> Any:
    """A default has not been checked as a given value has, and loading gives every setting."""
    field, writer = engine.declared(Setting)[name], writer_of(engine)
    try:
        data = writer.stored(engine.settings[name], field.type)
        writer.converter.table({name: Key.of(field)})(bounded_copy({name: data}, "settings", engine.limits))
    except Mistakes as mistakes:
        raise RuleError(f"The setting {name} cannot be saved: {mistakes.found[0][1]}") from None
    return data


def _write_step(engine: Engine, link: Link) -> str:
    record = link.record
    assert record is not None
    optional = {
        "host": record.host,
        "answers": list(record.answers),
        "omitted": record.omitted,
        "keep_dropped": record._keep_dropped,
    }
    events = [
        dump_event(event) if link.sound else _checked_event(engine, event, link) for event in record.events
    ]
    link.text = _json(
        {
            "step": record.step,
            "orders": [order._asdict() for order in record.orders],
            "lenient": record.lenient,
            **{key: value for key, value in optional.items() if value},
            "events": events,
            "digest": record.digest,
        }
    )
    return link.text


def _checked_event(engine: Engine, event: Event, link: Link) -> Any:
    try:
        # In the place that it has in the file, for the limit on nesting.
        placed = {"steps": [{"events": [json.loads(_json(dump_event(event)))]}]}
        data = _bounded(placed, "event", engine.limits)["steps"][0]["events"][0]
        convert(data, StoredEvent, "event")
    except (RulewrightError, ValueError) as error:
        detail = str(error).replace("steps[0].events[0].", "").removeprefix("event: ")
        which = f"The event {event.type} of the rule {event.rule}, in step {link.length},"
        raise RuleError(f"{which} cannot be saved: {detail}") from None
    return data


def _bounded(data: Any, source: str, limits: Limits) -> Any:
    return bounded_copy(
        data, source, {NESTING.name: allowed(NESTING, limits) + _HEADROOM}, written_by_hand=False
    )


def read(
    path: FilePath | Mapping[str, Any],
    add: Iterable[object],
    game: object,
    board: Board | None,
    limits: Limits,
) -> Parts:
    source, add = "match" if isinstance(path, Mapping) else str(path), several(add)
    if isinstance(game, RuleSet):
        if add or not dict(limits or {}).items() <= game.limits.items():
            raise AssemblyError("`game` is a rule set already, so give `add` and `limits` to rw.assemble.")
        limits = game.limits
    data: Any = path
    if not isinstance(path, Mapping):
        document = read_bytes(path, SAVE_BYTES, limits)
        check_depth(document, source, limits, _HEADROOM)
        data = parse_json(document, source, limits)
    if isinstance(data, Mapping):
        data = dict(data)
    # The format and the limits first, since the steps may take seconds to read.
    data = upgrade(data, MATCH, source)
    for part in (data, data.get("state"), data.get("scenario")):
        state_file.check_size(part, limits, source)
    by_hand = {
        key: bounded_copy(data.pop(key), source, limits) for key in ("scenario", "settings") if key in data
    }
    state_data = {"state": data.pop("state")} if "state" in data else {}  # `state_file` bounds it.
    stored = convert(_bounded(data, source, limits) | by_hand | state_data, _Match, source)
    rules = (
        _checked(game, stored, source)
        if isinstance(game, RuleSet)
        else _assembled(stored, add, game, limits, source)
    )
    engine = rules._engine
    if stored.board is not None:
        board = load_board(engine, stored.board, board, source)
    elif board is not None:
        raise invalid(source, "board", "This match was not played on a host's board, so give none.")
    # Rules may have changed the terrain since the start, and then the state has a board of its own.
    unchanged = isinstance(stored.state, dict) and stored.state.get("board") == stored.board
    try:
        state = state_file.load(engine, stored.state, board if unchanged else None, source, in_match=True)
    except InvalidData as error:
        problems = [Problem(f"state.{place}".rstrip("."), message) for place, message in error.problems]
        raise type(error)(source, problems) from None
    if not stored.seed.isprintable():
        raise invalid(source, "seed", "A seed is printable text.")
    if len({(each.side, each.answer) for each in stored.submitted if each.side in state.sides}) < len(
        stored.submitted
    ):
        raise invalid(source, "submitted", "Each entry must be of another of the game's sides.")
    numbers = [0, *(step.step for step in stored.steps)]
    if numbers != sorted(set(numbers)) or max(numbers[-1], stored.current_since) > stored.step:
        raise invalid(source, "step", "The steps' numbers must rise from 1, and none may be past this one.")
    translated(state, engine)
    link = chain(tuple(_read_step(step, engine, state.sides) for step in stored.steps), [state])
    link.sound = True
    scenario = Scenario(f"{source}: scenario", by_hand["scenario"])
    now = Now(link, state, stored.submitted, stored.step, stored.current_since)
    return Parts(rules, scenario, stored.seed, board, dict(stored.metadata), now)


def _read_step(step: _Step, engine: Engine, sides: tuple[str, ...]) -> Record:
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
    )


def _assembled(stored: _Match, add: Iterable[object], game: object, limits: Limits, source: str) -> RuleSet:
    try:
        rules = assemble(
            Saved(stored.ruleset) if game is None else game,
            (*add, *map(Saved, stored.add)),
            stored.without,
            stored.settings,
            limits=limits,
        )
    except AssemblyError as error:
        raise type(error)(f"{source}: {error}") from error.__cause__
    _check_name(rules, stored, source)
    return rules


def _check_name(rules: RuleSet, stored: _Match, source: str) -> None:
    if rules.name != stored.ruleset:
        raise invalid(
            source, "ruleset", f"This is a match of {quote(stored.ruleset)}, not of {rules.name!r}."
        )


def _checked(rules: RuleSet, stored: _Match, source: str) -> RuleSet:
    """The host's rule set, if it is what the match's would assemble to. Upgrades may add rules."""
    _check_name(rules, stored, source)
    own, problems = rules._engine.cached(_recipe), []
    ids, own_ids = {rule.id for rule in stored.rules}, {rule["id"] for rule in own["rules"]}
    if ids != own_ids and ({*stored.add}, {*stored.without}) != ({*own["add"]}, {*own["without"]}):
        for having, lacking, extra in (
            ("The match", "the rule set given", ids - own_ids),
            ("The rule set given", "the match", own_ids - ids),
        ):
            if extra:
                listed = ", ".join(map(quote, sorted(extra)[:5]))
                problems.append(Problem("rules", f"{having} has {listed}, and {lacking} does not."))
    changed = rules._engine.assembly.overrides.settings
    for name in sorted({*stored.settings, *changed}):
        saved, given = stored.settings.get(name, _UNSET), own["settings"].get(name, _UNSET)
        if saved != given:
            shown = ["none" if value is _UNSET else quote(value) for value in (saved, given)]
            problems.append(
                Problem(
                    f"settings.{name[:60]}", "The match has {}, and the rule set given has {}.".format(*shown)
                )
            )
    if problems:
        advice = Problem("", "Give the match's own rule set as `game`, or none to have it assembled.")
        raise InvalidData(source, [*problems[:20], advice])
    return rules
