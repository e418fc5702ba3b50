"""Warning of a borrowed rule whose hook nothing in the game can call."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from types import FunctionType, ModuleType

from ..rules.hook import Hook
from ..rules.rule import Rule
from .discover import LoadedPlugin
from .select import Selected, is_game


def idle_rule_warnings(selected: Selected, rules: Sequence[Rule]) -> Iterator[str]:
    """A sentence for each hook from outside the game, unless a rule that runs may call it."""
    homes = _foreign_hooks(selected)
    if not any(rule.hook in homes for rule in rules):
        return
    plugins = {id(rule.function): plugin for plugin in selected.selection.plugins for rule in plugin.rules}
    running = [rule for rule in rules if rule.hook not in homes]
    for hook, home in homes.items():
        idle = [rule for rule in rules if rule.hook == hook]
        # A borrowed group may bring members that only matter at home, while its main rule works.
        idle = [
            rule for rule in idle if rule.plugin != home.name or all(it.id != rule.group for it in running)
        ]
        groups = {rule.group for rule in idle if rule.plugin == home.name}
        callers = {plugins[id(rule.function)] for rule in running if rule.group not in groups}
        if idle and not any(_may_call(caller, home) for caller in callers):
            yield (
                f"{', '.join(rule.id for rule in idle)} will never run in {selected.family[0].name}: no "
                f"assembled rule calls the hook {hook}, of the plugin {home.name}."
            )


def _foreign_hooks(selected: Selected) -> dict[str, LoadedPlugin]:
    """The plugin of each hook that is not the game's, one of its libraries' or the host's own."""
    foreign: dict[str, LoadedPlugin] = {}
    own: set[str] = set()
    for plugin in selected.selection.plugins:
        names = [item.name for item in plugin.brings() if isinstance(item, Hook)]
        is_library = plugin in selected.used and not is_game(plugin.rules)
        if plugin in selected.family or is_library or plugin.entry_point is None:
            own.update(names)
        else:
            foreign |= dict.fromkeys(names, plugin)
    return {hook: plugin for hook, plugin in foreign.items() if hook not in own}


def _may_call(plugin: LoadedPlugin, home: LoadedPlugin) -> bool:
    """Whether a plugin imports any code from a hook's home. Of a rule with no module, nothing is known."""
    packages = tuple(f"{module.__name__}." for module in home.modules)
    held = (value for module in plugin.modules for value in vars(module).values())
    code = (value for value in held if isinstance(value, (ModuleType, FunctionType, type, Hook)))
    origins = (it.__name__ if isinstance(it, ModuleType) else it.__module__ for it in code)
    return not plugin.modules or any(f"{origin}.".startswith(packages) for origin in origins)
