"""Markdown tables of what a plugin brings to a rule set."""

import enum
import inspect
import json
import re
import types
import typing
from collections.abc import Mapping
from fractions import Fraction

import attrs
import inventory

import rulewright as rw

_WORDS = {
    int: "integer",
    str: "text",
    bool: "boolean",
    Fraction: "number",
    float: "number",
    type(None): "null",
}


def code(*values):
    return ", ".join(f"`{value}`" for value in values)


def prose(text):
    """A docstring as one line of Markdown."""
    parts = re.split(r"(`+[^`]*`+)", re.sub(r":\w+:(?=`)", "", " ".join(text.split())))
    return "".join(part if part[:1] == "`" else re.sub(r"([*<\[_])", r"\\\1", part) for part in parts)


def summary(text):
    return prose(inspect.cleandoc(text or "").split("\n\n")[0])


def hook_link(name):
    return f"[`{name}`](#hook-{name})"


def table(rows):
    """A table from a dict for each row. A column with nothing in it is left out."""
    rows = list(rows)
    columns = dict.fromkeys(key for row in rows for key in row)
    columns = [name for name in columns if any(row.get(name) for row in rows)]
    lines = [columns, ["---"] * len(columns), *([row.get(name, "") for name in columns] for row in rows)]
    escaped = ([cell.replace("|", r"\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in escaped) if rows else ""


def type_text(kind):
    """A type in the words of a TOML or JSON file."""
    origin, parts = typing.get_origin(kind) or kind, typing.get_args(kind)
    if origin is typing.Literal:
        return " or ".join(map(code, parts))
    if origin in (typing.Union, types.UnionType):
        words = dict.fromkeys(type_text(part) for part in parts if not (part is int and Fraction in parts))
        return " or ".join(words)
    if origin in (tuple, frozenset):
        return f"list of {', '.join(type_text(part) for part in parts if part is not ...) or 'anything'}"
    if kind is rw.UnitValues:
        return "table of unit fields"
    if isinstance(origin, type) and issubclass(origin, Mapping):
        return f"table of {type_text(parts[-1])}" if parts else "table"
    if isinstance(origin, type) and issubclass(origin, enum.Enum):
        return " or ".join(code(member.value) for member in origin)
    return f"*{kind.__name__.strip('_')}*" if attrs.has(origin) else _WORDS.get(kind, "anything")


def value_text(value):
    if value is rw.REQUIRED:
        return "required"
    return code(value if isinstance(value, Fraction) else json.dumps(rw.plain(value), ensure_ascii=False))


def _bounded(kind, low, high):
    bounds = [f"{word} {bound}" for word, bound in (("from", low), ("to", high)) if bound is not None]
    return " ".join([type_text(kind), *bounds])


def _owned(plugin, kind):
    found = sorted(inventory.declarations(plugin, kind), key=lambda pair: (pair[0].name, pair[1]))
    return [(item, code(owner) if "." in owner else "") for item, owner in found]


def rules(plugin):
    return table(
        {
            "Id": code(rule.id),
            "Hook": hook_link(rule.hook) + (f", {rule.phase}" if rule.phase else ""),
            "Rule": prose(rule.sentence),
        }
        for rule in sorted(inventory.rules_of(plugin), key=lambda rule: rule.id.split("."))
    )


def orders(plugin):
    return table(
        {
            "Type": code(order.type),
            "Attributes": code(*(field.name for field in attrs.fields(order))),
            "Rule": code(owner) if "." in owner else "",
            "Meaning": summary(order.__doc__) + (" For the host only." if order.host_only else ""),
        }
        for order, owner in inventory.order_types(plugin)
    )


def _fields(plugin, kind, also=()):
    def row(field, owner):
        seen_by = getattr(field, "seen_by", "everyone")
        notes = [
            {"everyone": "", "owner": "Only its owner sees it.", "host": "No view shows it."}[seen_by],
            "A scenario may give it." if kind is rw.GameField and field.scenario else "",
            "No scenario may give it." if kind is rw.UnitField and not field.scenario else "",
            f"It comes with {owner}." if owner else "",
        ]
        return {
            "Name": code(field.name),
            "Type": _bounded(field.type, field.minimum, field.maximum),
            "Default": value_text(field.default),
            "Meaning": " ".join(filter(None, [prose(field.doc), *notes])),
        }

    return table(row(field, owner) for field, owner in [*_owned(plugin, kind), *also])


def settings(plugin):
    return _fields(plugin, rw.Setting)


def unit_fields(plugin):
    return _fields(plugin, rw.UnitField)


def game_fields(plugin):
    return _fields(plugin, rw.GameField)


def scenario_keys(plugin):
    return _fields(
        plugin, rw.ScenarioField, [pair for pair in _owned(plugin, rw.GameField) if pair[0].scenario]
    )


def _records(kind, found):
    if isinstance(kind, type) and attrs.has(kind) and kind not in found:
        found.append(kind)
        for field in attrs.fields(attrs.resolve_types(kind)):
            _records(field.type, found)
    for part in typing.get_args(kind):
        _records(part, found)


def _key(record, field):
    homes = (base for base in record.__mro__ if attrs.has(base))
    docs = (inventory.attribute_doc(base.__module__, base.__qualname__, field.name) for base in homes)
    if field.type is rw.UnitValues:
        return {"Key": "any unit field"}
    default = field.default.factory() if isinstance(field.default, attrs.Factory) else field.default
    return {
        "Key": code(field.name.rstrip("_")),
        "Type": _bounded(field.type, field.metadata.get("minimum"), field.metadata.get("maximum")),
        "Default": value_text(default),
        "Meaning": prose(next(filter(None, docs), "")),
    }


def records(plugin):
    """The keys of each table that stands inside a field."""
    found = []
    for field, _ in _owned(plugin, rw.Field):
        _records(field.type, found)
    return "\n\n".join(
        f"### {record.__name__.strip('_')}\n\n{summary(record.__doc__)}\n\n"
        + table(_key(record, field) for field in attrs.fields(record) if field.init)
        for record in found
    )


def limits(*plugins):
    return table(
        {
            "Limit": code(limit.name),
            "Default": f"{limit.default:,}",
            "Bounds": prose(limit.doc),
            "From": plugin if len(plugins) != 1 else "",
        }
        for plugin in plugins or ("core", *inventory.PLUGINS)
        for limit, _ in inventory.declarations(plugin, rw.Limit)
    )


def _says(doc, template):
    """A declaration's own description, and its sentence if that is a template."""
    shown = f"\u201c{prose(template.replace('!r}', '}'))}\u201d" if isinstance(template, str) else ""
    return f"{shown} {prose(doc)}".strip()


def events(plugin):
    return table(
        {
            "Type": code(event.name),
            "Fields": ", ".join([*map(code, event.fields), *(f"({code(name)})" for name in event.optional)]),
            "Rule": owner,
            "Meaning": _says(event.doc, event.sentence),
        }
        for event, owner in _owned(plugin, rw.EventType)
    )


def refusals(plugin):
    return table(
        {
            "Code": code(reason.name),
            "Fields": code(*reason.fields),
            "Rule": owner,
            "Message": _says(reason.doc, reason.message),
        }
        for reason, owner in _owned(plugin, rw.Reason)
    )


def hooks(*plugins):
    return table(
        {
            "Hook": hook_link(hook.name),
            "Subject": code(*hook.parameters[1:]),
            "Its rules": summary(hook.doc),
        }
        for plugin in plugins
        for hook, _ in inventory.declarations(plugin, rw.Hook)
    )


def _detail(value):
    if isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, (str, int, Fraction)):
        return code(value) if value != "" else ""
    return code(*value) if isinstance(value, tuple) and all(isinstance(v, str) for v in value) else ""


def _declared(plugin, kind):
    return table(
        {
            "Name": code(item.name),
            **{
                name.replace("_", " ").capitalize(): _detail(value)
                for name, value in vars(item).items()
                if name not in ("name", "doc") and not name.startswith("_")
            },
            "Rule": owner,
            "Meaning": prose(item.doc),
        }
        for item, owner in _owned(plugin, kind)
    )


def declared(plugin, class_name):
    """The declarations of one of a plugin's own classes, such as its kinds of unit."""
    return _declared(plugin, inventory.public_names(inventory.PLUGINS[plugin])[class_name])


def everything(plugin):
    """A section for each sort of thing that the plugin has."""
    sections = {
        "Rules": rules(plugin),
        "Orders": orders(plugin),
        "Settings": settings(plugin),
        "Events": events(plugin),
        "Refusals": refusals(plugin),
        "Unit fields": unit_fields(plugin),
        "Game fields": game_fields(plugin),
        "Scenario keys": scenario_keys(plugin),
        "Tables within fields": records(plugin),
        "Limits": limits(plugin),
        "Hooks": hooks(plugin),
        "Scenarios": _declared(plugin, rw.NamedScenario),
        "Bots": _declared(plugin, rw.Bot),
    }
    known = (rw.Field, rw.EventType, rw.Reason, rw.Hook, rw.NamedScenario, rw.Bot)
    for item, _ in inventory.declarations(plugin):
        if not isinstance(item, known):
            sections[f"{type(item).__name__} declarations"] = _declared(plugin, type(item))
    return "\n\n".join(f"## {title}\n\n{text}" for title, text in sections.items() if text)
