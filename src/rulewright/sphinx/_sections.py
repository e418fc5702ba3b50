"""The tables of a plugin's manual. In a cell, text in backquotes is code."""

from __future__ import annotations

import contextlib
import inspect
import typing
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

import attrs
from sphinx.errors import PycodeError
from sphinx.pycode import ModuleAnalyzer

import rulewright as rw

from ._contents import PluginContents
from ._values import bounded_type_text, code, value_text

Row = dict[str, str]
"""A row's cells, by heading."""

_STANDARD_MEMBERS = [
    "notation",
    "mistakes",
    "listing",
    "allowed",
    "options",
    "event",
    "actions",
    "action_key",
]
_SEEN_BY = {"everyone": "", "owner": "Only its owner sees it.", "host": "No view shows it."}


class Section(NamedTuple):
    title: str
    rows: Sequence[Row] = ()
    summary: str = ""
    parts: Sequence[Section] = ()


def _summary(doc: str | None) -> str:
    return inspect.cleandoc(doc or "").split("\n\n")[0]


def _rule_of(plugin: PluginContents, item: object) -> str:
    """The rule that something comes and goes with, if it does not belong to the whole plugin."""
    owner = plugin.owner(item)
    return code(owner) if "." in owner else ""


def _sorted(plugin: PluginContents, kind: type[Any]) -> list[Any]:
    return sorted(plugin.declarations(kind), key=lambda item: (item.name, plugin.owner(item)))


def _is_standard(plugin: PluginContents, rule: rw.Rule) -> bool:
    """Whether it is one of the rules that ``rw.order`` makes alike for every function."""
    _, _, member = rule.id.partition(f"{rule.group}.")
    return member in _STANDARD_MEMBERS and rule.group in map(plugin.owner, plugin.declarations(rw.OrderForm))


def _rules(plugin: PluginContents, standard: bool = False) -> Iterator[Row]:
    for rule in sorted(plugin.rules, key=lambda rule: rule.id.split(".")):
        if _is_standard(plugin, rule) == standard:
            hook = f":hook:`{rule.hook}`" + (f", {rule.phase}" if rule.phase else "")
            yield {"Id": code(rule.id), "Hook": hook, "Rule": rule.sentence}


def _orders(plugin: PluginContents) -> Iterator[Row]:
    forms = plugin.ruleset.declared(rw.OrderForm)
    for order in plugin.orders():
        form = forms.get(order.type)
        yield {
            "Type": code(order.type),
            "Written": code(form.template) if form else "",
            "Attributes": code(*(field.name for field in attrs.fields(order))) if attrs.has(order) else "",
            "Phases": code(*form.during) if form else "",
            "Rule": _rule_of(plugin, order),
            "Meaning": " ".join(filter(None, [_summary(order.__doc__), *_order_notes(order, form)])),
        }


def _order_notes(order: type[rw.Order], form: rw.OrderForm | None) -> Iterator[str]:
    if order.host_only:
        yield "For the host only."
    if form and form.actor == "unit":
        yield "A unit gives it."
    if form and form.told_to != "everyone":
        yield f"Only the {form.told_to} is told of it."


def _field(plugin: PluginContents, field: Any) -> Row:
    rule = _rule_of(plugin, field)
    notes = [
        _SEEN_BY[getattr(field, "seen_by", "everyone") if getattr(field, "shown", True) else "host"],
        "A scenario may give it." if isinstance(field, rw.GameField) and field.scenario else "",
        "No scenario may give it." if isinstance(field, rw.UnitField) and not field.scenario else "",
        f"It comes with {rule}." if rule else "",
    ]
    kind, default, each = field.type, field.default, ""
    if isinstance(field, (rw.SideField, rw.CellField)):
        kind, default = field.entry_type, field.entry_default
        each = ", for each side" if isinstance(field, rw.SideField) else ", for each cell"
    return {
        "Name": code(field.name),
        "Type": bounded_type_text(kind, field.minimum, field.maximum) + each,
        "Default": value_text(default),
        "Meaning": " ".join(filter(None, [field.doc, *notes])),
    }


def _fields(kind: type[Any], plugin: PluginContents) -> Iterator[Row]:
    return (_field(plugin, field) for field in _sorted(plugin, kind))


def _scenario_keys(plugin: PluginContents) -> Iterator[Row]:
    yield from _fields(rw.ScenarioField, plugin)
    yield from (_field(plugin, field) for field in _sorted(plugin, rw.GameField) if field.scenario)


def _limits(plugin: PluginContents) -> Iterator[Row]:
    for limit in plugin.declarations(rw.Limit):
        yield {"Limit": code(limit.name), "Default": f"{limit.default:,}", "Bounds": limit.doc}


def _described(template: object, doc: str) -> str:
    """A declaration's sentence, if that is a template, and its description."""
    return f"\u201c{template.replace('!r}', '}')}\u201d {doc}" if isinstance(template, str) else doc


def _events(plugin: PluginContents) -> Iterator[Row]:
    for event in _sorted(plugin, rw.EventType):
        yield {
            "Type": code(event.name),
            "Fields": ", ".join([*map(code, event.fields), *(f"({code(name)})" for name in event.optional)]),
            "Rule": _rule_of(plugin, event),
            "Meaning": _described(event.sentence, event.doc),
        }


def _refusals(plugin: PluginContents) -> Iterator[Row]:
    for reason in _sorted(plugin, rw.Reason):
        yield {
            "Code": code(reason.name),
            "Fields": code(*reason.fields),
            "Rule": _rule_of(plugin, reason),
            "Message": _described(reason.message, reason.doc),
        }


def _hooks(plugin: PluginContents) -> Iterator[Row]:
    for hook in plugin.declarations(rw.Hook):
        subject = code(*hook.parameters[1:])
        yield {"Hook": f":hook:`{hook.name}`", "Subject": subject, "Its rules": _summary(hook.doc)}


def _detail(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, (str, int, Fraction)):
        return code(value) if value != "" else ""
    return code(*value) if isinstance(value, tuple) and all(isinstance(item, str) for item in value) else ""


def _declarations(kind: type[Any], plugin: PluginContents) -> Iterator[Row]:
    """Declarations of any class, with a column for each plain attribute."""
    for item in _sorted(plugin, kind):
        details = {
            name.replace("_", " ").capitalize(): _detail(value)
            for name, value in vars(item).items()
            if name not in ("name", "doc") and not name.startswith("_")
        }
        yield {"Name": code(item.name), **details, "Rule": _rule_of(plugin, item), "Meaning": item.doc}


TABLES: dict[str, Callable[[PluginContents], Iterable[Row]]] = {
    "rules": _rules,
    "orders": _orders,
    "settings": partial(_fields, rw.Setting),
    "events": _events,
    "refusals": _refusals,
    "unit fields": partial(_fields, rw.UnitField),
    "game fields": partial(_fields, rw.GameField),
    "scenario keys": _scenario_keys,
    "limits": _limits,
    "hooks": _hooks,
    "scenarios": partial(_declarations, rw.NamedScenario),
    "bots": partial(_declarations, rw.Bot),
}
_IN_TABLES = (rw.Field, rw.EventType, rw.Reason, rw.Hook, rw.NamedScenario, rw.Bot, rw.Plugin, rw.OrderForm)


def _collect_records(kind: Any, found: list[type[Any]]) -> None:
    if isinstance(kind, type) and attrs.has(kind) and kind not in found:
        found.append(kind)
        for field in attrs.fields(attrs.resolve_types(kind)):
            _collect_records(field.type, found)
    for part in typing.get_args(kind):
        _collect_records(part, found)


def _attribute_doc(record: type[Any], name: str) -> str:
    for base in filter(attrs.has, record.__mro__):
        with contextlib.suppress(PycodeError, KeyError):
            return " ".join(
                ModuleAnalyzer.for_module(base.__module__).find_attr_docs()[base.__qualname__, name]
            )
    return ""


def _record_key(record: type[Any], field: Any) -> Row:
    if field.type is rw.UnitValues:
        return {"Key": "any unit field"}
    factory = getattr(field.default, "factory", None)
    return {
        "Key": code(field.name.rstrip("_")),
        "Type": bounded_type_text(field.type, field.metadata.get("minimum"), field.metadata.get("maximum")),
        "Default": value_text(factory() if factory else field.default),
        "Meaning": _attribute_doc(record, field.name),
    }


def _records(plugin: PluginContents) -> Iterator[Section]:
    """The keys of each table that stands inside a field."""
    found: list[type[Any]] = []
    for field in _sorted(plugin, rw.Field):
        _collect_records(field.type, found)
    for record in found:
        rows = [_record_key(record, field) for field in attrs.fields(record) if field.init]
        yield Section(record.__name__.strip("_"), rows, _summary(record.__doc__))


def sections(plugin: PluginContents) -> list[Section]:
    """A section for each sort of thing that the plugin has."""
    found = [Section(title.capitalize(), list(rows(plugin))) for title, rows in TABLES.items()]
    others = (item for item in plugin.declarations(rw.Declaration) if not isinstance(item, _IN_TABLES))
    for kind in dict.fromkeys(map(type, others)):
        found.append(Section(f"{kind.__name__} declarations", list(_declarations(kind, plugin))))
    found.append(Section("Standard rules of the orders", list(_rules(plugin, standard=True))))
    found.append(Section("Tables within fields", parts=list(_records(plugin))))
    return [section for section in found if section.rows or section.parts]
