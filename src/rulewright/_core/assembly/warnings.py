"""Warnings about an assembly that runs, but is unlikely to do what was meant."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Iterator, Sequence
from types import FrameType, ModuleType

from ..base.errors import RulewrightWarning
from ..base.field_types import unfrozen_class, why_unstorable
from ..base.fields import GameField, Setting, UnitField
from ..base.names import Names
from ..model.events import EventType
from ..rules import hooks as core_hooks
from ..rules.hook import Hook
from ..rules.rule import PROJECT, Rule, marking
from .discover import LoadedPlugin, how_to_adopt, is_installed_module
from .gather import Declarations
from .references import References, is_named_in, queried_in
from .select import Selected, is_game


def give_warnings(selected: Selected, rules: Sequence[Rule], declarations: Declarations) -> None:
    messages = (
        *_unknown_events(rules, declarations),
        *_unstorable_fields(declarations),
        *_rules_left_behind(selected),
        *_rules_never_called(selected, rules),
    )
    for message in messages:
        inside = [str(frame.f_globals.get("__name__")).startswith(f"{PROJECT}._") for frame in _stack()]
        warnings.warn(message, RulewrightWarning, stacklevel=[*inside, False].index(False) + 1)


def _stack() -> list[FrameType]:
    """The caller's frame, and those outside it."""
    frames = [sys._getframe(1)]
    while (outer := frames[-1].f_back) is not None:
        frames.append(outer)
    return frames


def _unknown_events(rules: Sequence[Rule], declarations: Declarations) -> Iterator[str]:
    """A trigger may be written for another game's events, so a name that nothing declares is no error."""
    declared = (*declarations.active, *declarations.removed)
    known = Names(item.name for item in declared if isinstance(item, EventType))
    for rule in rules:
        for name in rule._marking.on:
            if isinstance(name, str) and name not in known:
                hint = known.hint(name)
                yield f"{rule.id} is a trigger on {name!r}, which no assembled plugin declares. {hint}"


def _unstorable_fields(declarations: Declarations) -> Iterator[str]:
    for item in declarations.active:
        if isinstance(item, (UnitField, GameField, Setting)) and (reason := why_unstorable(item.type)):
            yield f"{declarations.owners[id(item)]} declares {item!r}, which cannot be saved. {reason}"
        elif isinstance(item, (UnitField, GameField)) and (cls := unfrozen_class(item.type)):
            yield (
                f"{declarations.owners[id(item)]} declares {item!r}, whose class {cls.__name__} is not "
                "frozen. A rule that assigns to one would change earlier states and other games. "
                "Use `@dataclass(frozen=True)` or `@attrs.frozen`."
            )


def _rules_left_behind(selected: Selected) -> Iterator[str]:
    """Rules that a plugin imports for no purpose, unless it was to make them its own."""
    plugins = selected.selection.plugins
    for plugin in selected.selection.whole:
        for function in plugin.imported:
            marks = marking(function)
            if marks is None or any(rule.function is function for each in plugins for rule in each.rules):
                continue
            if not is_installed_module(marks.home) and not is_named_in(function, _scopes(plugin)):
                yield f"The plugin {plugin.name!r} leaves a rule out. {how_to_adopt(function)}"


def _scopes(plugin: LoadedPlugin) -> list[dict[str, object]]:
    return [vars(part) for part in (plugin.source, *plugin.manifest.parts) if isinstance(part, ModuleType)]


def _rules_never_called(selected: Selected, rules: Sequence[Rule]) -> Iterator[str]:
    """Rules of a hook from outside the game, to which none of the rules that run can be seen to refer."""
    homes = _foreign_hooks(selected)
    idle = [rule for rule in rules if rule.hook in homes]
    if not idle:
        return
    references = References()
    for frame in _stack():
        references.follow(queried_in(frame.f_globals, frame.f_code))
    for plugin in selected.selection.whole:
        references.follow(item for item in plugin.declarations if not isinstance(item, Hook))
        references.follow(item for scope in _scopes(plugin) for item in queried_in(scope))
    running = [rule for rule in rules if rule.hook not in homes]
    while running:
        references.follow(rule.function for rule in running)
        references.follow(
            item for rule in running for item in rule._marking.owns if not isinstance(item, Hook)
        )
        running = [rule for rule in idle if references.reaches(rule.hook)]
        idle = [rule for rule in idle if rule not in running]
    working = {rule.id for rule in rules if rule not in idle}
    # A borrowed group may bring members that only matter at home, while its main rule works.
    idle = [rule for rule in idle if rule.group not in working or rule.plugin != homes[rule.hook]]
    for hook in dict.fromkeys(rule.hook for rule in idle):
        ids = ", ".join(rule.id for rule in idle if rule.hook == hook)
        yield (
            f"{ids} will never run in {selected.family[0].name}: no assembled rule calls the hook {hook}, "
            f"of the plugin {homes[hook]}."
        )


def _foreign_hooks(selected: Selected) -> dict[str, str]:
    """The plugin of each hook that is not the game's, one of its libraries' or the host's own."""
    foreign: dict[str, str] = {}
    own = {name for name, value in vars(core_hooks).items() if isinstance(value, Hook)}
    for plugin in selected.selection.plugins:
        declared = (*plugin.declarations, *(item for rule in plugin.rules for item in rule._marking.owns))
        names = [item.name for item in declared if isinstance(item, Hook)]
        is_library = plugin in selected.used and not is_game(plugin.rules)
        is_hosts = plugin in selected.selection.whole and plugin.entry_point is None
        if plugin in selected.family or is_library or is_hosts:
            own.update(names)
        else:
            foreign |= dict.fromkeys(names, plugin.name)
    return {hook: plugin for hook, plugin in foreign.items() if hook not in own}
