"""The JSON Schema of one rule set's views, events, orders, refusals and scenarios, and of the protocol."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Mapping
from typing import Any, Literal, NotRequired, TypedDict

import rulewright as rw
from rulewright import hooks

from ._methods import METHODS
from ._params import params_of
from ._types import reference

Schema = dict[str, Any]
_NULL = {"type": "null"}
_CLOSED = {"additionalProperties": False}  # Unlike a game's data, methods and params have no unknown keys.


class Cell(TypedDict):
    terrain: str
    x: float
    y: float
    neighbours: list[str]


class Board(TypedDict):
    shape: str
    pointy: NotRequired[bool]
    cells: dict[str, Cell]


class Outcome(TypedDict):
    winners: list[str]
    reason: str
    scores: NotRequired[dict[str, rw.Number]]


class Question(TypedDict):
    """All but its side is shown only to that side."""

    side: str
    name: NotRequired[str]
    options: NotRequired[list[str]]
    fields: NotRequired[dict[str, Any]]
    sentence: NotRequired[str]
    rule: NotRequired[str]


def schema(rules: rw.RuleSet) -> dict[str, Any]:
    """JSON Schema 2020-12 for a rule set, as ``rulewright schema`` prints it.

    Its ``$defs`` include ``View``, ``Event``, ``Order``, ``Refusal`` and ``Scenario``, and ``Methods`` has
    the ``params`` and ``result`` of each method. The document itself describes an object with one of each.
    """
    writer = _Writer(rules)
    named = {name: write(writer) for name, write in _PARTS.items()}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"{_class_name(rules.name)}Schema",
        # Generators of code write only the definitions that the document refers to.
        **writer.types.object({name: dict(reference(name)) for name in named}, ()),
        "$defs": named | dict(sorted(writer.types.definitions.items())),
    }


def _class_name(name: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in re.findall(r"[A-Za-z0-9]+", name))


def _described(schema: Schema, doc: str | None) -> Schema:
    return schema | {"description": " ".join(doc.split())} if doc else schema


class _Writer:
    def __init__(self, rules: rw.RuleSet) -> None:
        self.rules = rules
        self.types = rw.JsonSchemas(rules.declared(rw.UnitField).values(), reserved=_PARTS)

    def _rules_of(self, *wanted: rw.Hook[..., Any, Any]) -> list[rw.Rule]:
        return [rule for rule in self.rules.running_order if rule.hook in {hook.name for hook in wanted}]

    def _object(self, required: Mapping[str, Any], optional: Mapping[str, Any] | None = None) -> Schema:
        """An object from the type, or else the ready schema, of each property."""
        properties = {
            name: kind if isinstance(kind, dict) else self.types.of(kind)
            for name, kind in {**required, **(optional or {})}.items()
        }
        return self.types.object(properties, required)

    def _defined(self, name: str, schema: Schema) -> Schema:
        """A reference to a schema, so that generated code has a name for it."""
        while name in self.types.definitions or name in _PARTS:
            name += "_"
        self.types.definitions[name] = schema
        return dict(reference(name))

    def view(self) -> Schema:
        common = {"side": str, "kind": str, "at": str | None}
        own = {name: self._changeable(self.types.of(kind)) for name, kind in common.items()}
        always, sometimes = self._shown(self.rules.declared(rw.UnitField), ("everyone",))
        if self._rules_of(hooks.view):
            unit = self._object({}, own | sometimes)
        else:
            unit = self._object(own | always, sometimes)
        shown = {name: field for name, field in self.rules.declared(rw.GameField).items() if field.shown}
        always, sometimes = self._shown(shown, ("everyone", "owner"))
        core = {
            "ruleset": {"const": self.rules.name},
            "turn": int,
            "phase": str,
            "sides": list[str],
            "outcome": Outcome | None,
            "board": Board,
            "units": {"type": "object", "additionalProperties": self._defined("Unit", unit)},
        }
        return self._object(core | always, {"sight": list[str], "question": Question} | sometimes)

    def _shown(self, fields: Mapping[str, Any], audiences: tuple[str, ...]) -> tuple[Schema, Schema]:
        """The fields that every view has, and the rest. A ``view`` rule may delete any field."""
        always: Schema = {}
        sometimes: Schema = {}
        for name, field in fields.items():
            is_certain = field.seen_by in audiences and not self._rules_of(hooks.view)
            value = self.types.of(field.type, "masked" if self._hides_values() else "written")
            (always if is_certain else sometimes)[name] = _described(self._changeable(value), field.doc)
        return always, sometimes

    def _hides_values(self) -> bool:
        return any(rule.phase == "hide" for rule in self._rules_of(hooks.view))

    def _changeable(self, schema: Schema) -> Schema:
        return self.types.any_of([schema, _NULL]) if self._hides_values() else schema

    def event(self) -> Schema:
        kinds = [each for each in self.rules.declarations if isinstance(each, rw.EventType)]
        return self.types.any_of(map(self._event, sorted(kinds, key=lambda kind: kind.name)))

    def _event(self, kind: rw.EventType) -> Schema:
        has_fog = bool(self._rules_of(hooks.sight, hooks.conceal))
        fields = {
            name: self.types.of(it, "masked" if has_fog else "written") for name, it in kind.types.items()
        }
        for name in kind.revealing if has_fog else ():
            fields[name] = self.types.any_of([fields[name], _NULL])
        parts = {
            "type": {"const": kind.name},
            "rule": str,
            "fields": self.types.object(fields, kind.fields),
            "audience": list[str] | None,
            "sentence": str,
        }
        event = _described(self._object(parts, {"step": int}), kind.doc)
        return self._defined(f"{_class_name(kind.name)}Event", event)

    def order(self) -> Schema:
        classes: dict[str, type[rw.Order]] = {rw.Answer.type: rw.Answer, **self.rules.order_types}
        return self.types.any_of(self._order(name, classes[name]) for name in sorted(classes))

    def _order(self, name: str, cls: type[rw.Order]) -> Schema:
        """It serves both ways, so it requires only what a client must send."""
        order, form = self.types.of_class(cls, "read"), self.rules.declared(rw.OrderForm).get(name)
        own = order["properties"] | {
            it: self.types.of(kind) for it, kind in (form.types if form else {}).items()
        }
        properties = {"type": {"const": name}, "actor": {"type": "string"}, **own, "text": {"type": "string"}}
        order = self.types.object(properties, dict.fromkeys(["type", "actor", *order.get("required", ())]))
        return self._defined(
            f"{_class_name(name)}Order", _described(order, (cls.__doc__ or "").split("\n\n")[0])
        )

    def refusal(self) -> Schema:
        # The codes are only examples, since a rule may refuse with a reason that nothing declares.
        code = {"type": "string", "examples": sorted(self.rules.declared(rw.Reason))}
        texts = dict.fromkeys(("rule", "message", "order"), str)
        return self._object(
            {"code": code, **texts, "fields": dict[str, Any], "index": int, "side": str | None}
        )

    def scenario(self) -> Schema:
        form: Literal["abbreviated", "read"] = (
            "abbreviated" if self._rules_of(hooks.expand_scenario) else "read"
        )
        given = [field for field in self.rules.declared(rw.GameField).values() if field.scenario]
        table = self.types.of_table([*given, *self.rules.declared(rw.ScenarioField).values()], form)
        common = {"ruleset": {"type": "string"}, "board": {"type": "object"}}
        return table | {"properties": common | table["properties"]}

    def methods(self) -> Schema:
        return self._object({name: self._method(name) for name in METHODS}) | _CLOSED

    def _method(self, name: str) -> Schema:
        function, params = METHODS[name].function, params_of(name)
        sent = self._object(
            {key: param.type for key, param in params.items() if param.required},
            {key: param.type for key, param in params.items() if not param.required},
        )
        result = inspect.signature(function, eval_str=True).return_annotation
        method = self._object({"params": sent | _CLOSED, "result": result})
        return _described(method, function.__doc__)


_PARTS: Mapping[str, Callable[[_Writer], Schema]] = {
    "View": _Writer.view,
    "Event": _Writer.event,
    "Order": _Writer.order,
    "Refusal": _Writer.refusal,
    "Scenario": _Writer.scenario,
    "Methods": _Writer.methods,
}
