"""Reading a host's objects as units, and working out what to write back."""

from __future__ import annotations

import contextlib
import reprlib
import uuid
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import rulewright as rw

from ._grids import cell_at, hosts_at
from ._places import Place, Write, place_of
from ._set_up import SetUp
from ._values import FieldCodec, as_text, like

UNIT_KEYS = ("id", "kind", "side", "at")


class Reading(NamedTuple):
    """One object, as it was read."""

    thing: Any
    id: str
    memory: Mapping[str, Any]
    started: tuple[str, ...]
    """The fields whose values came from set-up, since the object has none yet."""


def identity(thing: Any) -> Hashable:
    """What tells objects apart. An ECS's entities are numbers, which are equal without being identical."""
    return (thing,) if isinstance(thing, (str, uuid.UUID)) or hasattr(type(thing), "__index__") else id(thing)


class Mapper:
    """A kit's ``fields`` and ``memory``."""

    def __init__(self, rules: rw.RuleSet, fields: Mapping[str, object], memory: object) -> None:
        if not isinstance(fields, Mapping):
            raise rw.AssemblyError("`fields` maps the names of fields to places, as in {'hp': 'fighter.hp'}.")
        self._rules = rules
        self.codecs = {name: FieldCodec(rules, field) for name, field in rules.declared(rw.UnitField).items()}
        for name in fields:
            if name not in self.codecs and name not in UNIT_KEYS:
                raise rw.AssemblyError(
                    f"fields: {self.no_such_field(name)} If it is another plugin's field, add a rule that "
                    "reads it, such as a combat style for its stats."
                )
        self.places = {name: place_of(name, given) for name, given in fields.items()}
        self._mapped = [
            (name, it, self.codecs[name].read) for name, it in self.places.items() if name in self.codecs
        ]
        self._memory = None if memory is None else place_of("memory", memory)
        self._removed = rules.declared(rw.UnitField, removed=True).keys() - self.codecs.keys()
        self._game_codecs = [FieldCodec(rules, field) for field in rules.declared(rw.GameField).values()]
        self._set_up = SetUp(rules)

    def no_such_field(self, name: object) -> str:
        if isinstance(name, rw.UnitField):
            return f"Give the field by its name, {name.name!r}."
        hint = rw.Names([*UNIT_KEYS, *self.codecs]).hint(str(name))
        return f"None of the kit's rules has a unit field {name!r}. {hint}"

    # Reading

    def read(
        self, things: Iterable[Any], state: rw.State, board: rw.Board | None
    ) -> tuple[rw.State, dict[Hashable, Reading]]:
        """The state with the objects as its units, and their readings by identity. Each is read once."""
        readings: dict[Hashable, Reading] = {}
        ids: dict[str, int] = {}  # How many objects have asked for each.

        def entries() -> Iterator[rw.UnitEntry]:  # One at a time, since there may be thousands.
            for thing in things:
                if (key := identity(thing)) not in readings:
                    readings[key], entry = self._read(thing, ids, board, state.seed)
                    yield entry

        return self._rules.arrange(state, entries(), board), readings

    def _read(
        self, thing: Any, ids: dict[str, int], board: rw.Board | None, seed: str
    ) -> tuple[Reading, rw.UnitEntry]:
        places = self.places
        kind = self._get(thing, places["kind"], as_text) if "kind" in places else "unit"
        id = self._id(thing, kind, ids)
        side = self._get(thing, places["side"], as_text) if "side" in places else id
        at = self._get(thing, places["at"], lambda at: cell_at(board, at)) if "at" in places else ""
        values = {name: self._get(thing, place, read) for name, place, read in self._mapped}
        memory: Mapping[str, Any] = {}
        if self._memory is not None:
            memory, remembered = self._get(thing, self._memory, self._read_memory)
            values |= remembered
        started = {}
        if self._set_up.has_rules:
            try:
                given = self._set_up.gives(seed, id, kind, side, values)
            except rw.InvalidData as error:
                raise rw.InvalidData(self._name(thing), error.problems) from None
            started = {name: value for name, value in given.items() if name not in values}
        entry = rw.UnitEntry(id, kind, at, side, rw.UnitValues(values | started))
        return Reading(thing, id, memory, tuple(started)), entry

    def _id(self, thing: Any, kind: str, ids: dict[str, int]) -> str:
        if (place := self.places.get("id")) is None:
            id = kind
            while id in ids:
                ids[kind] += 1
                id = f"{kind} {ids[kind]}"
        elif (id := self._get(thing, place, as_text)) in ids:
            raise self._invalid(
                thing, place, f"Another object has the id {id!r}. Map `id` to a unique value."
            )
        ids[id] = 1
        return id

    def _get(self, thing: Any, place: Place, read: Callable[[Any], Any]) -> Any:
        try:
            value = place.get(thing)
        except (AttributeError, LookupError, TypeError) as error:
            fix = "Give the object that value, or map another place."
            if thing is None or isinstance(thing, (int, str, rw.Declaration)):
                fix += " Positional arguments are objects, so pass a plain value by keyword, as in amount=6."
            elif type(thing) in (list, tuple, set):
                fix += " If these are several objects, spread them, as in kit.run(tick, *objects)."
            raise self._invalid(thing, place, f"It is missing ({error!r}). {fix}") from error
        try:
            return read(value)
        except ValueError as error:
            raise self._invalid(thing, place, str(error)) from None

    def _read_memory(self, memory: Any) -> tuple[Mapping[str, Any], dict[str, Any]]:
        if memory is None:
            return {}, {}
        if not isinstance(memory, Mapping):
            raise ValueError(f"The memory must be a dict, such as {{}}, not {reprlib.repr(memory)}.")
        values = {}
        for name, data in memory.items():
            if name in self.places:
                raise ValueError(f"{name!r} is mapped to a place of its own. Take it out of the memory.")
            if name in self.codecs:
                try:
                    values[name] = self.codecs[name].read(data)
                except ValueError as error:
                    raise ValueError(f"{name}: {error}") from None
            elif name not in self._removed:
                raise ValueError(self.no_such_field(name))
        return memory, values

    def _name(self, thing: Any) -> str:
        """The object for a message: its class, with its id or kind if that can be read."""
        for key in ("id", "kind"):
            with contextlib.suppress(Exception):
                return f"{type(thing).__name__} {as_text(self.places[key].get(thing))!r}"
        return reprlib.repr(thing)

    def _invalid(self, thing: Any, place: Place, message: str) -> rw.InvalidData:
        return rw.InvalidData(self._name(thing), [rw.Problem(place.label, message)])

    # Writing

    def check_game_fields(self, state: rw.State) -> None:
        """Refuse a value that is out of bounds, since the kit's dump would not load again."""
        for codec in self._game_codecs:
            try:
                codec.within_bounds(state[codec.field])
            except ValueError as error:
                raise rw.RuleError(f"The rules change the game's {codec.field.name}. {error}") from None

    def writes(
        self, reading: Reading, before: rw.Piece, after: rw.Piece, board: rw.Board | None, seed: str
    ) -> Iterator[Write]:
        """What must be written to an object whose unit has changed. Nothing is written yet.

        :raises RuleError: If a value has nowhere to go, or is not one that its field can hold.
        """
        changes = {key: now for key in UNIT_KEYS if (now := getattr(after, key)) != getattr(before, key)}
        changes |= {
            name: after[it.field] for name, it in self.codecs.items() if after[it.field] != before[it.field]
        }
        remembered = {}
        for name, value in changes.items():
            try:
                data = (
                    self.codecs[name].write(value) if name in self.codecs else _unit_key(name, value, board)
                )
                if (place := self.places.get(name)) is not None:
                    old = place.get(reading.thing)
                    new = like(old, hosts_at(board, value, old) if name == "at" else value)
                    yield _checked(Write(reading.thing, place, old, new))
                elif name in UNIT_KEYS or self._memory is None:
                    memory = "" if name in UNIT_KEYS else ", or give the kit a `memory`"
                    raise ValueError(f"It has nowhere to go. Map {name!r} in `fields`{memory}.")
                else:
                    remembered[name] = data
            except ValueError as error:
                change = f"The rules change the {name} of {before.id} to {reprlib.repr(value)}."
                raise rw.RuleError(f"{change} {error}") from None
        if self._memory is not None and (remembered or reading.started):
            memory_now = self._new_memory(reading, after, remembered, seed)
            old = self._memory.get(reading.thing)
            try:
                yield _checked(Write(reading.thing, self._memory, old, memory_now))
            except ValueError as error:
                raise rw.RuleError(f"The rules change the memory of {before.id}. {error}") from None

    def _new_memory(
        self, reading: Reading, unit: rw.Piece, changed: dict[str, Any], seed: str
    ) -> dict[str, Any]:
        """A default is left out, unless set-up would then give the field another value again."""
        values = {name: unit[codec.field] for name, codec in self.codecs.items()}
        started = {name: self.codecs[name].write(values[name]) for name in reading.started}
        again = (
            self._set_up.gives(seed, unit.id, unit.kind, unit.side, values) if self._set_up.has_rules else {}
        )
        return {
            name: data
            for name, data in {**reading.memory, **started, **changed}.items()
            if name not in changed or name in again or values[name] != self.codecs[name].field.default
        }


def _checked(write: Write) -> Write:
    if reason := write.place.why_read_only(write.thing):
        raise ValueError(f"It cannot be written, since {reason}. Map it to a (getter, setter) pair.")
    return write


def _unit_key(name: str, value: Any, board: rw.Board | None) -> str:
    if name == "id" or not isinstance(value, str):
        raise ValueError("A unit's id never changes, and its kind, side and cell are text.")
    return cell_at(board, value or None) if name == "at" else value
