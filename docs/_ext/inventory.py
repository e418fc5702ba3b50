"""What the reference must cover, read from the code: modules, names, rules and declarations."""

import functools
import importlib
import pkgutil
import sys
import tomllib
import warnings
from pathlib import Path

import rulewright as rw
from rulewright import hooks

_PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))
PLUGINS = dict(_PROJECT["project"]["entry-points"]["rulewright"])
"""Each bundled plugin's module, by the plugin's name."""

# Users are handed these and never make one, so their constructors are not public and may grow.
_HANDED_OUT = {
    "rulewright": "Batch Branch Event Hook Line OpenQuestion Piece Record Result Rule RuleSet Scenario "
    "ScenarioSource State Turn Unit View",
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


class _Blank:
    """A game of nothing, in which to assemble a plugin that is no game itself."""

    manifest = rw.Plugin("blank")

    @rw.rule(hooks.setup)
    def setup(self, turn, scenario):
        """Nothing is set up."""

    @rw.rule(hooks.actors)
    def actors(self, turn):
        """Nobody acts."""


@functools.cache
def ruleset(plugin):
    """A rule set with all of a plugin in it, or with `core` none."""
    if plugin == "core":
        return rw.assemble(_Blank())
    with warnings.catch_warnings(action="ignore", category=rw.RulewrightWarning):  # Nothing calls its hooks.
        rules = rw.assemble(_Blank(), add=[plugin])
    is_game = {"setup", "actors"} <= {rule.hook for rule in rules.running_order if rule.plugin == plugin}
    return rw.assemble(plugin) if is_game else rules


def rules_of(plugin):
    return [rule for rule in ruleset(plugin).running_order if rule.plugin == plugin]


def _own(plugin, items):
    owned = ((item, ruleset(plugin).owner(item)) for item in items)
    return [(item, owner) for item, owner in owned if owner.split(".")[0] == plugin]


def declarations(plugin, kind=rw.Declaration):
    """What a plugin declares, each with the id of the rule or plugin that owns it."""
    # Not `declared`, which keeps one of each name: two rules may declare events or refusals of one name.
    found = [item for item in ruleset(plugin)._engine.assembly.declarations.active if isinstance(item, kind)]
    # A rule may own another plugin's hook, to bring it along. The hook is listed where it is written.
    return [(item, owner) for item, owner in _own(plugin, found) if not _is_borrowed(item, plugin)]


def _is_borrowed(item, plugin):
    return isinstance(item, rw.Hook) and plugin != "core" and not item.__module__.startswith(PLUGINS[plugin])


def order_types(plugin):
    return _own(plugin, ruleset(plugin).order_types.values())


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
    """Every module whose `__all__` is public. The command line and its server have only their commands."""
    tools = [module.name for module in pkgutil.iter_modules(rw.__path__)]
    tools = [f"rulewright.{name}" for name in tools if name[0] != "_" and name not in ("cli", "server")]
    return ["rulewright", *tools, *PLUGINS.values()]


def public_names(module):
    found = importlib.import_module(module)
    return {name: getattr(found, name) for name in found.__all__}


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
