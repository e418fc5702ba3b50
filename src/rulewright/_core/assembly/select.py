"""Which rules an assembly names: its game, what that uses, and what is added, removed and replaced."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping

import attrs

from ..base.errors import AssemblyError, MissingPlugin
from ..base.names import Names, quote
from ..rules.rule import Rule, within
from .discover import LoadedPlugin, entry_points, import_installed, read_plugin, refuse_dotted_name
from .recipe import PluginFile, Recipe


class Saved(str):
    """A name read from a save. It may bring in an installed plugin, and never a file."""


class Selection:
    """The plugins that have been loaded so far, and the rules that have been chosen from them."""

    def __init__(self) -> None:
        self.plugins: list[LoadedPlugin] = []
        self.whole: list[LoadedPlugin] = []  # As against those from which only some rules are taken.
        self.chosen: dict[str, Rule] = {}
        self._read: dict[object, LoadedPlugin] = {}
        self._claimed: set[int] = set()  # By `id`, all that the plugins so far bring.

    def _load(self, source: object) -> LoadedPlugin:
        if isinstance(source, PluginFile):
            source = source.module()
        # A bound method is a new object each time, and other plugins may not be hashable.
        key = source if hasattr(source, "__func__") else id(source)
        if key not in self._read:
            plugin = self._read[key] = read_plugin(source, self._claimed)
            self.plugins.append(plugin)
            for used in plugin.manifest.uses:
                refuse_dotted_name(used if isinstance(used, str) else "")
                self._load(import_installed(used.split(".")[0]) if isinstance(used, str) else used)
            if plugin.manifest.uses and not self._claimed.isdisjoint(map(id, plugin.brings())):
                # Only now is it known what it merely imports from the plugins that it uses.
                own = read_plugin(source, self._claimed)
                plugin.rules, plugin.declarations, plugin.imported = own.rules, own.declarations, own.imported
            self._claimed.update(map(id, plugin.brings()))
        return self._read[key]

    def _choose(self, rules: Iterable[Rule]) -> None:
        for rule in rules:
            other = self.chosen.setdefault(rule.id, rule)
            if other.function != rule.function:
                raise AssemblyError(
                    f"Two rules have the id {rule.id}: {_where(other)} and {_where(rule)}. "
                    "Give one another `id=` in @rw.rule, with `replaces=` to take the other's place."
                )

    def take(self, item: object) -> list[str]:
        """Choose a plugin or rule. Gives the names by which a save can ask for it again."""
        if isinstance(item, Saved) and any(within(id, item) for id in self.chosen if "." in item):
            return [item]
        if isinstance(item, str):
            refuse_dotted_name(item)
            name = item.split(".")[0]
            supplied = [plugin for plugin in self.plugins if plugin.name == name and plugin.rules]
            if isinstance(item, Saved) and name not in entry_points(name) and (not supplied or "." in item):
                raise MissingPlugin(
                    f"The match needs {quote(str(item))}, which is not installed. Install its plugin, or "
                    "supply its file: with `--add` in the shell, and in Python a game as `game=` and other "
                    "rules as `add=`."
                )
            plugin = supplied[0] if supplied else self._load(import_installed(name))
            if "." in item:
                self._choose(self._named(item, plugin.rules, "To add"))
                return [item]
        else:
            plugin = self._load(item)
        if plugin not in self.whole:
            self.whole.append(plugin)
            self._choose(plugin.rules)
            for used in plugin.manifest.uses:
                self.take(used)
        return (
            [plugin.name] if plugin.entry_point else list(dict.fromkeys(rule.group for rule in plugin.rules))
        )

    def _named(self, name: str, rules: Iterable[Rule], context: str) -> list[Rule]:
        rules = list(rules)
        found = [rule for rule in rules if isinstance(name, str) and within(rule.id, name)]
        if not found:
            ids = Names(dict.fromkeys(id for rule in rules for id in (rule.group, rule.id)))
            raise AssemblyError(f"{context}: there is no rule {quote(name)}. {ids.hint(str(name))}")
        return found

    def known(self, name: str, context: str) -> list[Rule]:
        """The rules of an id or group, whether chosen, or only loaded or installed."""
        rules = [rule for plugin in self.plugins for rule in plugin.rules]
        prefix = str(name).split(".")[0]
        if not any(within(rule.id, str(name)) for rule in rules) and prefix in entry_points():
            rules += read_plugin(import_installed(prefix)).rules
        return self._named(name, rules, context)

    def apply_removals(self, without: Iterable[str]) -> tuple[list[Rule], dict[str, list[Rule]]]:
        """The rules that stand, and by id the rules that each has replaced."""
        removed = {rule.id for name in without for rule in self.known(name, "To remove")}
        standing = [rule for id, rule in self.chosen.items() if id not in removed]
        replacers: dict[tuple[str, str], Rule] = {}
        for rule in standing:
            for target in self._targets(rule):
                rival = replacers.setdefault((target.id, rule.hook), rule)
                if rival.group != rule.group:
                    raise AssemblyError(
                        f"{rival.id} and {rule.id} both replace {target.id}. Make one replace the other."
                    )
                removed.add(target.id)
        replaced = {rule.id: self._replaced_by(rule, ()) for rule in standing}
        return [
            inherit_from_replaced(rule, replaced[rule.id]) for rule in standing if rule.id not in removed
        ], replaced

    def _targets(self, rule: Rule) -> list[Rule]:
        names = rule._marking.replaces
        found = [target for name in names for target in self.known(name, f"{rule.id} replaces")]
        return [target for target in found if target.id != rule.id]

    def _replaced_by(self, rule: Rule, path: tuple[str, ...]) -> list[Rule]:
        """The rules that this one replaces, and those that they replace in turn."""
        if rule.id in path:
            raise AssemblyError(f"Rules replace one another in a cycle: {' -> '.join((*path, rule.id))}.")
        return [
            older
            for target in self._targets(rule)
            for older in (target, *self._replaced_by(target, (*path, rule.id)))
        ]


def inherit_from_replaced(rule: Rule, replaced: list[Rule]) -> Rule:
    """Copy the phase, ordering and RNG stream of the replaced rule."""
    if not replaced:
        return rule
    same_hook = [other for other in replaced if other.hook == rule.hook]
    # Of a group with several rules on this hook, follow the one named as the group is, or else the first.
    same_hook.sort(key=lambda other: (bool(other._marking.replaces), other.id))
    same_hook = [other for other in same_hook if rule.phase in (None, other.phase)] or same_hook
    marks, place, phase = rule._marking, rule.id, rule.phase
    if same_hook:
        old = same_hook[0]._marking
        place, phase = same_hook[0].id, phase or old.phase
        marks = attrs.evolve(marks, on=marks.on or old.on, rank=marks.rank if any(marks.rank) else old.rank)
        if rule.phase in (None, old.phase) and not (marks.before or marks.after):
            marks = attrs.evolve(marks, before=old.before, after=old.after)
    return attrs.evolve(
        rule,
        phase=phase,
        stream=(same_hook or replaced[::-1])[0].group,
        marking=marks,
        replaced=tuple(replaced),
        stands_for=(rule.id, *(other.id for other in replaced), place),
    )


def _where(rule: Rule) -> str:
    code = getattr(rule.function, "__code__", None)
    return f"{os.path.basename(code.co_filename)} line {code.co_firstlineno}" if code else repr(rule.function)


@attrs.frozen
class Selected:
    """The rules that a recipe names, with where they came from."""

    selection: Selection
    family: tuple[LoadedPlugin, ...]
    """The game, then the plugins that it uses whole."""
    used: tuple[LoadedPlugin, ...]
    """Those, and the plugins of which they use some rules."""
    stock: frozenset[str]
    """The ids of the game's own rules, before anything is added or removed."""
    added: tuple[str, ...]
    """The names by which a save can ask for what was added."""
    rules: list[Rule]
    """The rules that stand."""
    replaced: Mapping[str, list[Rule]]
    """The rules that each has replaced, by its id."""


def is_game(rules: Iterable[Rule]) -> bool:
    return {"setup", "actors"} <= {rule.hook for rule in rules}


def select(recipe: Recipe) -> Selected:
    """Load the game and what is added to it, and take out what is removed or replaced."""
    if isinstance(recipe.game, str) and "." in recipe.game:
        refuse_dotted_name(recipe.game)
        raise AssemblyError(f"{quote(recipe.game)} is not a rule set's name, nor a Python file's.")
    selection = Selection()
    selection.take(recipe.game)
    family, used, stock = tuple(selection.whole), tuple(selection.plugins), dict(selection.chosen)
    if not is_game(stock.values()):
        raise AssemblyError(
            f"{family[0].name!r} is not a game: it needs rules for both `setup` and `actors`. "
            "Add it to a game, or use its rules on objects of your own with a rulewright.kit.Kit. "
            "A game that uses `turns` must declare its `Players`."
        )
    added = tuple(dict.fromkeys(str(name) for item in recipe.add for name in selection.take(item)))
    rules, replaced = selection.apply_removals(recipe.without)
    return Selected(selection, family, used, frozenset(stock), added, rules, replaced)
