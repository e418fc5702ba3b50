"""The JSON Schema of the data that is written, or read, for a type."""

from __future__ import annotations

import enum
import itertools
import typing
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Annotated, Any, Literal

from ...._core.base import field_types as types
from ...._core.base.fields import REQUIRED, Field, UnitField, UnitValues
from ...._core.base.values import is_record, plain

Schema = dict[str, Any]
Form = Literal["written", "masked", "read", "abbreviated"]

_SCALARS = {bool: "boolean", int: "integer", float: "number", str: "string", type(None): "null"}
_SUFFIXES = {"written": "", "masked": "Masked", "read": "Input", "abbreviated": "Input"}
_FRACTION = {"type": "string", "pattern": "^-?[0-9]+/[0-9]+$"}


class JsonSchemas:
    """Writes JSON Schema 2020-12 for the types that a :class:`Field` may have. Objects allow unknown keys.

    Data of one type takes several forms. It is ``"written"`` by :func:`plain`; ``"masked"`` if fog may have
    made any text in that null; ``"read"`` by :meth:`RuleSet.convert`, for which defaults may be left out;
    and ``"abbreviated"`` if a name or a part may also stand for any table or list. To give a schema yourself,
    write ``Annotated[kind, {"type": "string"}]``.

    :param unit_fields: The fields that a :class:`UnitValues` attribute may hold.
    :param reserved: Names that no definition may take.
    """

    def __init__(self, unit_fields: Iterable[UnitField[Any]] = (), reserved: Iterable[str] = ()) -> None:
        self.definitions: dict[str, Schema] = {}
        """The classes met so far, by name. They go under the document's ``$defs``."""
        self._unit_fields = [field for field in unit_fields if field.scenario]
        self._reserved = frozenset(reserved)
        self._names: dict[tuple[str, type, Form], str] = {}

    def of(self, kind: Any, form: Form = "written") -> Schema:
        """The schema of a type, in which each class is a reference to one of the :attr:`definitions`."""
        for note in typing.get_args(kind)[1:] if typing.get_origin(kind) is Annotated else ():
            if isinstance(note, Mapping):
                return dict(note)
        cls = types.bare(kind)
        match types.kind_of(cls):
            case "union":
                return self.any_of(self.of(member, form) for member in typing.get_args(cls))
            case "scalar" | "choice":
                return self._single_value(cls, form)
            case "collection":
                schema = self._collection(cls, form)
            case "mapping":
                schema = {"type": "object", "additionalProperties": self.of(types.entry_types(cls)[1], form)}
            case "unit values":
                schema = self.object(self._unit_values(form), ())
            case "record":
                schema = {"$ref": f"#/$defs/{self._defined(cls, form)}"}
            case _:
                return {}
        return self.any_of([schema, {"type": "string"}]) if form == "abbreviated" else schema

    def of_field(self, field: Field[Any], form: Form = "written") -> Schema:
        """The schema of a field's values, with its description and, where it is read, its bounds."""
        schema = _bounded(self.of(field.type, form), field.minimum, field.maximum, form)
        return schema | {"description": field.doc} if field.doc else schema

    def of_class(self, cls: Any, form: Form = "written") -> Schema:
        """The schema of an attrs class, a dataclass or a ``TypedDict`` itself, rather than a reference."""
        properties: dict[str, Schema] = {}
        origin, required = types.origin_of(cls), []
        is_table = typing.is_typeddict(origin)
        for name, attribute in types.attributes(cls).items() if is_table or is_record(origin) else ():
            if attribute.type is UnitValues:
                properties = self._unit_values(form) | properties
                continue
            low, high = attribute.metadata.get("minimum"), attribute.metadata.get("maximum")
            properties[name] = _bounded(self.of(attribute.type, form), low, high, form)
            if form != "abbreviated" and (attribute.required or not (is_table or form == "read")):
                required.append(name)
        return self.object(properties, required)

    def of_table(self, fields: Iterable[Field[Any]], form: Form = "read") -> Schema:
        """The schema of a table that is read into these fields, which it may call by their former names."""
        properties: dict[str, Schema] = {}
        required = []
        for field in fields:
            properties |= dict.fromkeys((field.name, *field.was), self.of_field(field, form))
            if field.default is REQUIRED and form == "read" and not field.was:
                required.append(field.name)
        return self.object(properties, required)

    @staticmethod
    def object(properties: Mapping[str, Schema], required: Iterable[str] | None = None) -> Schema:
        """The schema of an object, whose properties are by default all required."""
        names = [*(properties if required is None else required)]
        return {"type": "object", "properties": dict(properties), **({"required": names} if names else {})}

    @staticmethod
    def any_of(schemas: Iterable[Schema]) -> Schema:
        """The schema of what fits any of these."""
        choices: list[Schema] = []
        for schema in schemas:
            parts = schema["anyOf"] if schema.keys() == {"anyOf"} else [schema]
            choices += [part for part in parts if part not in choices]
        if {} in choices:
            return {}
        return choices[0] if len(choices) == 1 else {"anyOf": choices} if choices else {"not": {}}

    def _single_value(self, cls: Any, form: Form) -> Schema:
        if cls is Fraction:
            return {"anyOf": [{"type": "integer" if form in ("written", "masked") else "number"}, _FRACTION]}
        if isinstance(cls, type) and issubclass(cls, enum.Flag):
            return {"type": "integer"}
        if types.kind_of(cls) == "choice":
            options = [plain(option) for option in typing.get_args(cls) or cls]
            return {"enum": [*options, None] if form == "masked" and None not in options else options}
        schema = {"type": next(name for base, name in _SCALARS.items() if issubclass(cls, base))}
        return (
            self.any_of([schema, {"type": "null"}]) if form == "masked" and issubclass(cls, str) else schema
        )

    def _collection(self, cls: Any, form: Form) -> Schema:
        origin, (items, fixed) = types.origin_of(cls), types.item_types(cls)
        if not fixed:
            return {"type": "array", "items": self.of(items[0], form)}
        if hasattr(origin, "_fields"):  # A NamedTuple may contain itself.
            return {"$ref": f"#/$defs/{self._defined(cls, form)}"}
        return self._row(cls, form)

    def _row(self, cls: Any, form: Form) -> Schema:
        items = [self.of(item, form) for item in types.item_types(cls)[0]]
        fewest = len(items) - len(getattr(types.origin_of(cls), "_field_defaults", ()))
        # `items` says less than `prefixItems`, but more generators of code read it.
        each = {"prefixItems": items, "items": self.any_of(items)} if items else {}
        return {"type": "array", **each, "minItems": fewest, "maxItems": len(items)}

    def _unit_values(self, form: Form) -> dict[str, Schema]:
        properties: dict[str, Schema] = self.of_table(self._unit_fields, form)["properties"]
        return properties

    def _defined(self, cls: Any, form: Form) -> str:
        origin = types.origin_of(cls)
        key = types.name_of(cls), origin, form
        if key not in self._names:
            stem = origin.__name__.lstrip("_") + _SUFFIXES[form]
            names = itertools.chain([stem], (f"{stem}{number}" for number in itertools.count(2)))
            name = next(name for name in names if name not in self.definitions and name not in self._reserved)
            self._names[key], self.definitions[name] = name, {}  # Named first, since it may contain itself.
            is_row = types.kind_of(cls) == "collection"
            self.definitions[name] = self._row(cls, form) if is_row else self.of_class(cls, form)
        return self._names[key]


def _bounded(schema: Schema, minimum: Any, maximum: Any, form: Form) -> Schema:
    """Bounds hold for what people give. In play only ``check_rules`` holds a field to them."""
    given = {"minimum": minimum, "maximum": maximum} if form in ("read", "abbreviated") else {}
    bounds = {key: it if type(it) is int else float(it) for key, it in given.items() if it is not None}
    if "additionalProperties" in schema:
        return schema | {"additionalProperties": schema["additionalProperties"] | bounds}
    return schema | bounds
