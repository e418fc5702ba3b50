"""What the manual shows of the interface, as a set of one-line facts that no harmless addition changes.

Run this file to add new facts to `surface.txt`. It never takes one out. For a release whose changelog
lists its breaks under "Upgrading", delete the file first.
"""

import dataclasses
import inspect
import json
import re
import sys
import typing
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "docs" / "_ext"))

import attrs
import click
import inventory

import rulewright as rw
from rulewright.cli import main

SNAPSHOT = Path(__file__).with_name("surface.txt")


def shown(value):
    try:
        return json.dumps(rw.plain(value))
    except rw.RuleError:
        return getattr(value, "name", None) or "given"


def signature(name, function):
    parameters = [
        it for it in inspect.signature(function).parameters.values() if it.name not in ("self", "cls", "_cls")
    ]
    needed = [
        it
        for it in parameters
        if it.default is it.empty and it.kind not in (it.VAR_POSITIONAL, it.VAR_KEYWORD)
    ]
    yield f"{name} requires ({', '.join(it.name for it in needed)})"
    for place, it in enumerate(parameters):
        if it.kind <= it.POSITIONAL_OR_KEYWORD:
            if it not in needed:
                yield f"{name} takes {it.name}={shown(it.default)} at {place}"
        elif it.kind == it.KEYWORD_ONLY:
            yield f"{name} takes {it.name}" + ("" if it in needed else f"={shown(it.default)}")
        else:
            yield f"{name} takes {'*' if it.kind == it.VAR_POSITIONAL else '**'}"


def own_attributes(cls):
    """With those of its hidden bases, and those that only its constructor assigns."""
    for base in inventory.own_classes(cls):
        yield from (*vars(base), *inspect.get_annotations(base))
        if "__init__" in vars(base) and not attrs.has(base) and not dataclasses.is_dataclass(base):
            yield from (
                code.split(".")[1] for code in re.findall(r"self\.\w+(?=(?::[^=\n]+)? = )", _source(base))
            )


def _source(cls):
    try:
        return inspect.getsource(cls.__init__)
    except (OSError, TypeError):
        return ""


def is_shown(cls, attribute):
    """Whether the reference has it: with a docstring, in the class's text, or as a field of a data class."""
    text = cls.__doc__ or ""
    if attribute.startswith("_"):
        return attribute == "__getitem__" and re.search(r"``\w+\[", text) is not None
    if f"``{attribute}``" in text:
        return True
    if issubclass(cls, BaseException) and attribute in inventory.exception_attributes(cls):
        return True
    value = getattr(cls, attribute, None)
    if inspect.isroutine(value) or isinstance(value, property):
        return bool(inspect.getdoc(value))
    is_data = attrs.has(cls) or dataclasses.is_dataclass(cls) or issubclass(cls, tuple)
    if is_data and inventory.is_constructed(cls) and attribute in inspect.signature(cls).parameters:
        return True
    bases = [base for base in inventory.own_classes(cls) if base.__module__.startswith("rulewright")]
    return any(inventory.attribute_doc(base.__module__, base.__name__, attribute) for base in bases)


def class_facts(name, cls):
    bases = [base for base in cls.__mro__[1:] if base.__module__.startswith("rulewright")]
    yield from (f"{name} is a {base.__name__}" for base in bases if not inventory.is_hidden(base))
    if issubclass(cls, AssertionError):
        yield f"{name} is an AssertionError"
    constructor = cls.__new__ if issubclass(cls, tuple) else cls.__init__
    if inspect.isabstract(cls):
        yield f"{name} leaves to subclasses ({', '.join(sorted(cls.__abstractmethods__))})"
    elif inspect.isfunction(constructor) and inventory.is_constructed(cls):
        yield from signature(name, constructor)
    for attribute in dict.fromkeys(own_attributes(cls)):
        if is_shown(cls, attribute):
            value = getattr(cls, attribute, None)
            is_method = inspect.isfunction(value) or inspect.ismethod(value)
            yield from signature(f"{name}.{attribute}", value) if is_method else [f"{name}.{attribute}"]


def python_facts():
    for module in inventory.public_modules():
        for short, value in inventory.public_names(module).items():
            name = f"{module}.{short}"
            if isinstance(value, type):
                yield name
                yield from class_facts(name, value)
            elif inspect.isroutine(value):
                yield from signature(name, value)
            else:
                yield f"{name} is {value!r}" if isinstance(value, rw.Declaration) else name


def keys_within(name, kind, seen=()):
    """The keys of the tables that stand inside a field."""
    if isinstance(kind, type) and attrs.has(kind) and kind not in seen:
        for field in attrs.fields(attrs.resolve_types(kind)):
            if field.init and field.type is not rw.UnitValues:
                yield (key := f"{name}.{field.name.rstrip('_')}")
                yield from keys_within(key, field.type, (*seen, kind))
    for part in typing.get_args(kind):
        yield from keys_within(name, part, seen)


def plugin_facts(plugin):
    for rule in inventory.rules_of(plugin):
        yield f"rule {rule.id} on {rule.hook}" + (f" in {rule.phase}" if rule.phase else "")
    for order, _ in inventory.order_types(plugin):
        yield from (f"order {order.type}.{field.name}" for field in attrs.fields(order))
    for item, _ in inventory.declarations(plugin):
        name = f"{type(item).__name__} {item.name}"
        if isinstance(item, rw.Hook):
            yield f"{name}({', '.join(item.parameters)}) gives {item.results}"
            yield f"{name} has the default phase {item.default_phase}"
            yield from (
                f"{name} has {a} before {b}"
                for at, a in enumerate(item.phases)
                for b in item.phases[at + 1 :]
            )
        elif isinstance(item, rw.Field) and not isinstance(item, rw.Limit):
            yield f"{name} = {'required' if item.default is rw.REQUIRED else shown(item.default)}"
            yield from keys_within(name, item.type)
        elif not isinstance(item, rw.Translations):
            yield name
            yield from (
                f"{name}.{field}" for field in (*getattr(item, "fields", ()), *getattr(item, "optional", ()))
            )


def command_facts():
    context = click.Context(main)
    for name in main.list_commands(context):
        parameters = main.get_command(context, name).params
        arguments = [it for it in parameters if isinstance(it, click.Argument)]
        yield f"command {name} requires ({', '.join(it.name for it in parameters if it.required)})"
        yield from (f"command {name} takes {it.name} at {place}" for place, it in enumerate(arguments))
        for option in (it for it in parameters if isinstance(it, click.Option)):
            values = "" if option.is_flag else " VALUE" * option.nargs + " ..." * option.multiple
            yield from (f"command {name} {flag}{values}" for flag in (*option.opts, *option.secondary_opts))


def facts():
    plugins = (f"{name}: {fact}" for name in ("core", *inventory.PLUGINS) for fact in plugin_facts(name))
    return {*python_facts(), *plugins, *command_facts()}


def recorded():
    return set(SNAPSHOT.read_text(encoding="utf-8").splitlines()) if SNAPSHOT.exists() else set()


if __name__ == "__main__":
    rw.write_text(SNAPSHOT, (f"{fact}\n" for fact in sorted(recorded() | facts())))
