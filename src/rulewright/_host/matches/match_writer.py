"""A match as JSON text, each part of which has passed the checks that loading makes."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any

import attrs

from ..._core.base.errors import RuleError, RulewrightError
from ..._core.base.fields import Setting
from ..._core.base.values import plain
from ..._core.model.events import Event
from ..._core.model.state import State
from ..._core.play.engine import Engine
from ..._services.data_limits import Limits, bounded_copy, invalid
from ..._services.storage import state_writer
from ..._services.storage.board_file import write_board
from ..._services.storage.event_file import dump_event
from ..._services.storage.saved_rules import versions_of
from ..._services.storage.simple_values import are_simple, simple_depth
from ..._services.storage.values.converters import writer_of
from ..._services.storage.values.mistakes import Mistakes
from ..._services.storage.values.structure import Key, convert
from ..._services.storage.versions import MATCH, header
from .history import Link
from .match_format import bounded
from .now import Now, Setup

CHECKPOINT_EVERY = 25


def write(setup: Setup, now: Now, metadata: object) -> str:
    steps = ",".join(map(_write_step, now.link.steps()))
    return f'{_json(_head(setup, now, metadata))[:-1]},"steps":[{steps}]}}'


def write_parts(setup: Setup, now: Now, metadata: object, since: int) -> tuple[str, dict[int, str]]:
    """All but the history, and by their numbers the steps after ``since``."""
    last, parts = {"step": now.link.step, "length": now.link.length}, {}
    for link in now.link.steps(since):
        assert link.previous is not None
        part: dict[str, Any] = {"previous": link.previous.step}
        # A match that came from a file has no earlier states, so its first known one is kept too.
        if link.state is not None and (link.length % CHECKPOINT_EVERY == 0 or link.previous.state is None):
            part |= {"checkpoint": state_writer.dump(setup.rules._engine, link.state)}
        parts[link.step] = f'{_json(part)[:-1]},"record":{_write_step(link)}}}'
    return _json({**_head(setup, now, metadata), "steps": [], "last_part": last}), parts


def _head(setup: Setup, now: Now, metadata: object) -> dict[str, Any]:
    engine = setup.rules._engine
    optional = {
        "board": setup.board is not None and write_board(setup.board),
        "submitted": plain(now.submitted, defaults=False),
        "upgraded": now.upgrade and attrs.asdict(now.upgrade, recurse=False),
        "legacy": setup.legacy,
        "metadata": _checked_metadata(metadata, engine.limits),
    }
    return {
        **header(MATCH),
        **engine.cached(_recipe),
        "scenario": setup.scenario.data,
        "seed": setup.seed,
        "step": now.step,
        "current_since": now.current_since,
        "state": state_writer.dump(engine, now.state),
        **{key: value for key, value in optional.items() if value},
    }


def _json(data: Any) -> str:
    return json.dumps(data, separators=(",", ":"))


def _checked_metadata(metadata: object, limits: Limits) -> Any:
    data = bounded_copy(metadata, "metadata", limits, written_by_hand=False)
    try:
        json.dumps(convert(data, dict[str, object], "metadata"), allow_nan=False)
    except (TypeError, ValueError) as error:
        raise invalid("metadata", "", f"Must be JSON data. {error}.") from None
    return data


def _recipe(engine: Engine) -> dict[str, Any]:
    assembly, versions = engine.assembly, engine.cached(versions_of)
    return {
        "ruleset": engine.name,
        "add": list(assembly.added),
        "without": list(assembly.recipe.without),
        "rules": [
            {"id": it.id, "plugin": it.plugin, "version": versions.get(it.plugin)} for it in assembly.rules
        ],
        "versions": versions,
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


def _write_step(link: Link) -> str:
    if link.text is None and (record := link.record):
        optional = {
            "host": record.host,
            "answers": list(record.answers),
            "omitted": record.omitted,
            "keep_dropped": record._keep_dropped,
            "legacy": record._legacy,
        }
        link.text = _json(
            {
                "step": record.step,
                "orders": [order._asdict() for order in record.orders],
                "lenient": record.lenient,
                **{key: value for key, value in optional.items() if value},
                "events": [dump_event(event) for event in record.events],
                "digest": record.digest,
            }
        )
    return str(link.text)


def check_step(engine: Engine, before: State, after: State, events: Iterable[Event]) -> None:
    """Raise ``RuleError`` unless a step that was just played can be saved, with the state that it led to."""
    state_writer.check_changes(engine, after, before)
    depth = simple_depth(engine)
    for event in events:
        try:
            if not _is_simple(event, depth):
                data = json.loads(_json(dump_event(event)))  # Keys become text, as they do in the file.
                bounded({"steps": [{"events": [data]}]}, "event", engine.limits)
                convert(data["sentence"], str, "sentence")
        except (RulewrightError, ValueError) as error:
            detail = str(error).replace("steps[0].events[0].", "").removeprefix("event: ")
            which = f"The event {event.type} of the rule {event.rule}"
            raise RuleError(f"{which} cannot be saved: {detail}") from None


def _is_simple(event: Event, depth: int) -> bool:
    """Whether the event is sure to be saved, as is each version of it that a side was told."""
    for version in (event, *filter(None, (event._versions or {}).values())):
        if not are_simple(version.fields.values(), depth):
            return False
        sentence = version.sentence
        if not (isinstance(sentence, str) and are_simple((sentence,), 0)):
            return False
    return True
