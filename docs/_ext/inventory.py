"""What the reference must cover, read from the code: modules, names, rules and declarations."""

import functools
import importlib
import itertools
import pkgutil
import sys
import tomllib
from pathlib import Path

import rulewright as rw
from rulewright.sphinx._contents import PluginContents

_PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))
PLUGINS = dict(_PROJECT["project"]["entry-points"]["rulewright"])
"""Each bundled plugin's module, by the plugin's name."""

# Users are handed these and never make one, so their constructors are not public and may grow.
_HANDED_OUT = {
    "rulewright": "Batch Branch Event Hook Line OpenQuestion OrderForm Piece Record Result Rule RuleSet "
    "Scenario ScenarioSource State Turn Unit View",
    "rulewright.kit": "Resolution Unanswered",
    "rulewright.sheets": "Entry Mistake Sheet SheetError",
    "rulewright.simulation": "Comparison Difference Estimate Game GameFailed Interrupted Report Sweep",
    "rulewright.testing": "CheckFailed Report",
    "rulewright_campaign": "Phrase",
    "rulewright_damage": "Stage",
    "rulewright_expedition": "Casting Encounter Meeting Sheet Tally",
    "rulewright_provinces": "Battle Plan Refuge Threat",
    "rulewright_skirmish": "Movement Phrase Route",
}


def is_constructed(cls):
    """Whether users may call the class."""
    return not any(
        public_names(module)[name] is cls for module, names in _HANDED_OUT.items() for name in names.split()
    )


contents = functools.cache(PluginContents)


def ruleset(plugin):
    """A rule set with all of a plugin in it, or with `core` none."""
    return contents(plugin).ruleset


def rules_of(plugin):
    return contents(plugin).rules


def declarations(plugin, kind=rw.Declaration):
    """What a plugin declares, each with the id of the rule or plugin that owns it."""
    return [(item, contents(plugin).owner(item)) for item in contents(plugin).declarations(kind)]


def order_types(plugin):
    return [(order, contents(plugin).owner(order)) for order in contents(plugin).orders()]


def all_hooks():
    """Every hook by name, with the plugin that declares it."""
    return {
        hook.name: (hook, plugin)
        for plugin in ("core", *PLUGINS)
        for hook, _ in declarations(plugin, rw.Hook)
    }


def hook_module(plugin):
    return "rulewright.hooks" if plugin == "core" else PLUGINS[plugin]


def public_modules():
    """Every module whose `__all__` is public. The others have only their commands or their directive."""
    tools = [module.name for module in pkgutil.iter_modules(rw.__path__)]
    tools = [
        f"rulewright.{name}" for name in tools if name[0] != "_" and name not in ("cli", "server", "sphinx")
    ]
    return ["rulewright", *tools, *PLUGINS.values()]


def public_names(module):
    found = importlib.import_module(module)
    return {name: getattr(found, name) for name in found.__all__}


@functools.cache
def is_hidden(cls):
    """Whether it is one of our classes that no public module exports."""
    exported = (value for module in public_modules() for value in public_names(module).values())
    return cls.__module__.startswith("rulewright") and not any(value is cls for value in exported)


def own_classes(cls):
    """A class and the hidden bases just above it, whose members are its own as far as a user can tell."""
    return [cls, *itertools.takewhile(is_hidden, cls.__mro__[1:])]


def public_base(cls):
    return cls.__mro__[len(own_classes(cls))]


def exception_attributes(cls):
    """The docstrings of an exception's attributes. Autodoc misses them, as its `__module__` is changed."""
    from sphinx.pycode import ModuleAnalyzer

    homes = [home for home in sorted(sys.modules) if home.startswith("rulewright")]
    return {
        name: "\n".join(lines).strip()
        for home in homes
        if home != cls.__module__ and vars(sys.modules[home]).get(cls.__name__) is cls
        for (owner, name), lines in ModuleAnalyzer.for_module(home).find_attr_docs().items()
        if owner == cls.__name__ and not name.startswith("_")
    }


def attribute_doc(module, owner, name):
    """The docstring that follows an assignment in a module, or in its class `owner`."""
    from sphinx.pycode import ModuleAnalyzer

    return "\n".join(ModuleAnalyzer.for_module(module).find_attr_docs().get((owner, name), ())).strip()


def constant_doc(module, name):
    """The docstring of a constant that a package exports from one of its private modules."""
    value = public_names(module)[name]
    homes = [home for home in sorted(sys.modules) if f"{home}.".startswith(f"{module}.")]
    docs = (attribute_doc(home, "", name) for home in homes if vars(sys.modules[home]).get(name) is value)
    return next(filter(None, docs), value.doc if isinstance(value, rw.Declaration) else "")
