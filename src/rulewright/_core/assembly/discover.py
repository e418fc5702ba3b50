"""Finding plugins, and reading the rules and declarations out of one."""

from __future__ import annotations

import contextlib
import functools
import inspect
import re
import sys
from collections.abc import Callable, Container, Iterable, Iterator
from types import ModuleType
from typing import TYPE_CHECKING, Any

import attrs

from ..base.declarations import Declaration
from ..base.errors import AssemblyError, MissingPlugin
from ..base.names import Names, quote
from ..model.board import Board
from ..model.order import Order
from ..rules.hook import Hook
from ..rules.plugin import Plugin
from ..rules.rule import PROJECT, Marking, Rule, group_of, marking

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

LOCAL = "local"
Owned = Declaration | type
_OPTIONS = f"{PROJECT}_impl"  # The attribute in which pluggy's marker leaves its options.
EXPAND = f"{PROJECT}_expand"
"""Makes a function or class stand for several rules. It works as ``Declaration.expand_for``."""


@functools.lru_cache(maxsize=1)
def _scan(path: tuple[str, ...]) -> dict[str, list[EntryPoint]]:
    from importlib.metadata import distributions  # Here, since it is slow to import.

    found: dict[str, list[EntryPoint]] = {}
    seen = set()
    for distribution in distributions():
        # One by one, since importlib's own `entry_points` raises if any package's list is damaged.
        with contextlib.suppress(Exception):
            points = distribution.entry_points.select(group=PROJECT)
            if points and (name := getattr(distribution, "name", None) or points) not in seen:
                seen.add(name)
                for point in points:
                    found.setdefault(point.name, []).append(point)
    return found


def entry_points(wanted: str | None = None) -> dict[str, list[EntryPoint]]:
    """What is installed. A scan is slow, so it is repeated only for a new path or a name that it lacks."""
    if wanted is not None and wanted not in _scan(tuple(sys.path)):
        _scan.cache_clear()
    return _scan(tuple(sys.path))


def installed() -> list[str]:
    """The names of all the installed plugins, including games. It imports none of them."""
    return sorted(entry_points())


@attrs.define(eq=False)
class LoadedPlugin:
    """What one plugin, or one loose rule, has to offer."""

    name: str
    manifest: Plugin
    entry_point: EntryPoint | None
    rules: list[Rule]
    # Those that none of its rules owns.
    declarations: list[Owned]
    imported: list[Callable[..., Any]]
    """The rules that it only imports, which are no part of it."""
    source: object
    """The module or object that it was read from."""

    @property
    def version(self) -> str | None:
        point = self.entry_point
        return self.manifest.version or (point.dist.version if point and point.dist else None)

    @property
    def modules(self) -> list[ModuleType]:
        return [part for part in (self.source, *self.manifest.parts) if isinstance(part, ModuleType)]

    def brings(self) -> Iterator[object]:
        """Its manifest, its declarations, its rules' functions, and what those own."""
        yield from (self.manifest, *self.declarations)
        for rule in self.rules:
            yield from (rule.function, *rule._marking.owns)

    def has(self, function: Callable[..., Any]) -> bool:
        """Whether a rule is one of its own, or an order or a check stands for some of its own."""
        if is_rule(function):
            return any(rule.function == function for rule in self.rules)
        ids = {_read_rule(rule, self.name).id for rule in getattr(function, EXPAND)(self.name)}
        return any(rule.id in ids for rule in self.rules)

    def calls(self, imported: Callable[..., Any]) -> bool:
        """Whether a function or method at its top level refers to one that it imports."""
        values = [value for module in self.modules for value in vars(module).values()]
        values += [member for value in values if isinstance(value, type) for member in vars(value).values()]
        own = [value for value in values if inspect.isfunction(value) and value not in self.imported]
        return any(
            it is imported for function in own for it in inspect.getclosurevars(function).globals.values()
        )


def import_installed(name: str) -> object:
    points = entry_points(name).get(name)
    if not points:
        raise MissingPlugin(f"No plugin {quote(name)} is installed. {Names(installed()).hint(name)}")
    if len({point.value for point in points}) > 1:
        rivals = " and ".join(sorted(point.value for point in points))
        raise AssemblyError(f"Two installed plugins are called {name!r}: {rivals}. Uninstall one.")
    try:
        return points[0].load()
    except (Exception, SystemExit) as error:
        raise AssemblyError(f"The plugin {name!r} failed to import: {error!r}") from error


def refuse_dotted_name(name: str) -> None:
    if "." in name and name in entry_points():
        raise AssemblyError(
            f"A plugin is installed as {quote(name)}, but a dot divides a plugin's name from a rule's. "
            f"Call its entry point {quote(name.replace('.', '_'))}."
        )


def _entry_point(plugin: object) -> EntryPoint | None:
    for point, *_ in entry_points().values():
        with contextlib.suppress(Exception):  # Another plugin's entry may be damaged.
            attributes = point.attr.split(".") if point.attr else ()
            if functools.reduce(getattr, attributes, sys.modules[point.module]) is plugin:
                return point
    return None


def _exports(module: ModuleType) -> set[int]:
    """The ids of a module's public objects."""
    return {id(vars(module).get(name)) for name in vars(module).get("__all__", ())}


def _foreign(plugin: object, claimed: Iterable[int]) -> set[int]:
    """The ids of what a plugin can only have imported: all that others bring or export, and it does not."""
    names = (PROJECT, *(point.value.partition(":")[0].strip() for point, *_ in entry_points().values()))
    others = set(claimed).union(*(_exports(sys.modules[name]) for name in names if sys.modules.get(name)))
    return others - _exports(plugin) if isinstance(plugin, ModuleType) else others


def is_rule(value: object) -> bool:
    if inspect.isfunction(value) or inspect.ismethod(value):
        return hasattr(value, _OPTIONS)
    # Such as a partial or a cached function. Its own dict, so that no proxy is woken.
    return callable(value) and not isinstance(value, type) and _OPTIONS in _own_attributes(value)


def _own_attributes(value: object) -> dict[str, Any]:
    try:
        return object.__getattribute__(value, "__dict__")  # type: ignore[no-any-return]
    except AttributeError:
        return {}


def _is_declared(value: object) -> bool:
    if inspect.isfunction(value):
        return EXPAND in vars(value)
    if isinstance(value, type):
        tagged_order = issubclass(value, Order) and isinstance(vars(value).get("type"), str)
        return tagged_order or (issubclass(value, Board) and bool(vars(value).get("tag")))
    return isinstance(value, Declaration)


def _is_imported(value: Any, plugin: ModuleType, module: ModuleType, foreign: Container[int]) -> bool:
    """Whether the value is in this module only because it was imported from outside the plugin.

    A function, a class or a hook says where it was defined. Other declarations do not, and count as imported
    only if they are ``foreign``: another plugin is known to have them.
    """
    if is_rule(value) and marking(value) is None:  # pluggy takes every implementation that a module holds.
        return False
    if isinstance(value, Declaration) and not isinstance(value, Hook):
        return id(value) in foreign
    home = getattr(value, "__module__", None)
    if home == module.__name__ or f"{home}.".startswith(f"{plugin.__name__}."):
        return False
    held = list(vars(sys.modules[home]).values()) if home in sys.modules else ()
    return id(value) in foreign or any(other is value for other in held)


def _members(
    plugin: object, part: object, foreign: Container[int], imported: list[Callable[..., Any]]
) -> Iterator[Any]:
    """The rules and declarations in a module or an object. Rules that it only imports go in ``imported``."""
    if isinstance(part, ModuleType):
        package = plugin if isinstance(plugin, ModuleType) else part
        for value in [value for value in vars(part).values() if is_rule(value) or _is_declared(value)]:
            if not _is_imported(value, package, part, foreign):
                yield value
            elif is_rule(value) or hasattr(value, EXPAND):
                imported.append(value)
        return
    for name in dir(part):
        value = inspect.getattr_static(part, name, None)  # So that no property runs.
        if isinstance(value, (staticmethod, classmethod)) and _OPTIONS in vars(value):
            # The marker stood above the decorator, where looking the method up would lose it.
            vars(value.__func__).update({key: mark for key, mark in vars(value).items() if PROJECT in key})
        value = getattr(value, "__func__", value)
        if not name.startswith("__") and (is_rule(value) or _is_declared(value)):
            yield getattr(part, name)


def read_plugin(plugin: object, claimed: Iterable[int] = ()) -> LoadedPlugin:
    """:param claimed: The ids of what other plugins bring, which this one's modules may have imported."""
    foreign = _foreign(plugin, claimed)
    loose = is_rule(plugin) or _is_declared(plugin)
    imported: list[Callable[..., Any]] = []
    members: list[Any] = [plugin] if loose else list(_members(plugin, plugin, foreign, imported))
    if not members:
        name = getattr(plugin, "__file__", None) or getattr(plugin, "__name__", None) or quote(plugin)
        raise AssemblyError(f"{name} is not a rule and holds none. {_advice(plugin, imported)}")
    point = None if loose else _entry_point(plugin)
    refuse_dotted_name(point.name if point else "")
    manifest = _manifest(members) or Plugin(point.name if point else LOCAL)
    if point and point.name != manifest.name:
        raise AssemblyError(f"The plugin {manifest.name!r} is installed as {point.name!r}. Use one name.")
    for part in manifest.parts:
        members += _members(plugin, part, foreign, imported)
    members = _expanded(list(dict.fromkeys(members)), manifest.name)
    rules = [_read_rule(member, manifest.name) for member in members if is_rule(member)]
    owned = {id(item) for rule in rules for item in rule._marking.owns}
    others = [m for m in members if not is_rule(m) and id(m) not in owned and not isinstance(m, Plugin)]
    return LoadedPlugin(manifest.name, manifest, point, rules, others, imported, plugin)


def _expanded(members: list[Any], plugin: str) -> list[Any]:
    """The members, with the rules and declarations that they, and what their rules own, stand for."""
    owned = [item for member in members if (marks := marking(member)) for item in marks.owns]
    found = [member for member in members if is_rule(member) or not inspect.isroutine(member)]
    for item in dict.fromkeys(members + owned):
        if expand := item.expand_for if isinstance(item, Declaration) else getattr(item, EXPAND, None):
            found += expand(plugin)
    return found


def _manifest(members: Iterable[object]) -> Plugin | None:
    """The plugin's own manifest. It may also have imported that of a module which it uses."""
    found = list(dict.fromkeys(member for member in members if isinstance(member, Plugin)))
    used = [module for manifest in found for module in manifest.uses if isinstance(module, ModuleType)]
    found = [it for it in found if not any(it is value for module in used for value in vars(module).values())]
    if len(found) > 1:
        raise AssemblyError(f"One plugin has two manifests: {found[0].name} and {found[1].name}.")
    return found[0] if found else None


def how_to_adopt(function: Callable[..., Any]) -> str:
    """What to tell the author of a plugin that only imports a rule."""
    name, home = getattr(function, "__name__", quote(function)), function.__module__
    return (
        f"It imports the rule {name} from {home}, which does not make that its own. To make it so, declare "
        f"`rw.Plugin(name, parts=[{home}])`. Only to call it, write `import {home}` and `{home}.{name}(...)`."
    )


def _advice(plugin: object, imported: list[Callable[..., Any]]) -> str:
    if imported:
        return how_to_adopt(imported[0])
    for value in vars(plugin).values() if isinstance(plugin, ModuleType) else ():
        if isinstance(value, type) and any(map(is_rule, vars(value).values())):
            return f"Its class {value.__name__} does: add an instance, or name one in `rw.Plugin(uses=...)`."
    return "Mark a function with @rw.rule(hook)."


def _read_rule(function: Callable[..., Any], plugin: str) -> Rule:
    name = getattr(function, "__name__", None) or getattr(function, _OPTIONS)["specname"] or quote(function)
    marks = marking(function) or Marking(getattr(function, _OPTIONS)["specname"] or name)
    id = marks.id or name
    id = id if "." in id else f"{plugin}.{id}"
    if not re.fullmatch(r"[\w-]+(\.[\w-]+)+", id):
        raise AssemblyError(f"{id!r} cannot be a rule's id. Give it an `id=` of words joined by dots.")
    sentence = " ".join(inspect.cleandoc(function.__doc__ or "").split("\n\n")[0].split())
    return Rule(
        id, group_of(id), plugin, marks.hook, marks.phase, sentence, group_of(id), function, marks, (id,)
    )
