"""Finding plugins, and reading the rules and declarations out of one."""

from __future__ import annotations

import functools
import hashlib
import inspect
import os
import re
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import TYPE_CHECKING, Any

import attrs

from .._base.declarations import Declaration
from .._base.errors import AssemblyError, MissingPlugin
from .._base.names import Names, quote
from .._data.files import read_text
from .._model.board import Board
from .._model.order import Order
from .._rules.plugin import Plugin
from .._rules.rule import PROJECT, Marking, Rule, group_of, marking

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

LOCAL = "local"
Owned = Declaration | type


@functools.cache
def _scan(path: tuple[str, ...]) -> dict[str, list[EntryPoint]]:
    from importlib.metadata import entry_points  # Here, since it is slow to import.

    found: dict[str, list[EntryPoint]] = {}
    for point in entry_points(group=PROJECT):
        found.setdefault(point.name, []).append(point)
    return found


def entry_points(wanted: str | None = None) -> dict[str, list[EntryPoint]]:
    """What is installed. A scan is slow, so it is repeated only for a new path or a name that it lacks."""
    if wanted is not None and wanted not in _scan(tuple(sys.path)):
        _scan.cache_clear()
    return _scan(tuple(sys.path))


def installed() -> list[str]:
    """The names of the installed plugins, games and others alike. It imports none of them."""
    return sorted(entry_points())


@attrs.frozen
class SourceFile:
    """A plugin in one Python file. It pickles with its text, so that a worker needs no copy of the file."""

    path: str
    text: str = attrs.field(repr=False)

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> SourceFile:
        return cls(os.path.abspath(path), read_text(path))

    def module(self) -> ModuleType:
        # Named by its text, so that its classes pickle under the same name in every process.
        name = f"_rulewright_file_{hashlib.sha256(self.text.encode()).hexdigest()[:16]}"
        with _IMPORTING:
            if name not in sys.modules:
                module = sys.modules[name] = ModuleType(name)
                module.__file__ = self.path
                # So that it can import its neighbours. Last, so that none of them hides a library.
                sys.path.append(folder := os.path.dirname(self.path))
                try:
                    exec(compile(self.text, self.path, "exec", dont_inherit=True), vars(module))
                except Exception as error:
                    del sys.modules[name]
                    frames = traceback.extract_tb(error.__traceback__)
                    lines = [frame.lineno for frame in frames if frame.filename == self.path]
                    line = lines[-1] if lines else getattr(error, "lineno", 1)
                    raise AssemblyError(
                        f"{self.path}: line {line}: {type(error).__name__}: {error}"
                    ) from error
                finally:
                    del sys.path[len(sys.path) - 1 - sys.path[::-1].index(folder)]
            return sys.modules[name]


_IMPORTING = threading.RLock()


@attrs.define(eq=False)
class LoadedPlugin:
    """What one plugin, or one loose rule, has to offer."""

    name: str
    manifest: Plugin
    entry_point: EntryPoint | None
    rules: list[Rule]
    # Those that none of its rules owns.
    declarations: list[Owned]

    @property
    def version(self) -> str | None:
        point = self.entry_point
        return self.manifest.version or (point.dist.version if point and point.dist else None)


def import_installed(name: str) -> object:
    points = entry_points(name).get(name)
    if not points:
        raise MissingPlugin(f"No plugin {quote(name)} is installed. {Names(installed()).hint(name)}")
    if len({point.value for point in points}) > 1:
        rivals = " and ".join(sorted(point.value for point in points))
        raise AssemblyError(f"Two installed plugins are called {name!r}: {rivals}. Uninstall one.")
    try:
        return points[0].load()
    except Exception as error:
        raise AssemblyError(f"The plugin {name!r} failed to import: {error!r}") from error


def _entry_point(plugin: object) -> EntryPoint | None:
    for point, *_ in entry_points().values():
        found: object = sys.modules.get(point.module)
        for attribute in point.attr.split(".") if point.attr else ():
            found = getattr(found, attribute, None)
        if found is plugin:
            return point
    return None


def is_rule(value: object) -> bool:
    return inspect.isroutine(value) and hasattr(value, f"{PROJECT}_impl")


def _is_declared(value: object) -> bool:
    if isinstance(value, type):
        tagged_order = issubclass(value, Order) and isinstance(vars(value).get("type"), str)
        return tagged_order or (issubclass(value, Board) and bool(vars(value).get("tag")))
    return isinstance(value, Declaration)


def _imported(value: Any, plugin: ModuleType, module: ModuleType) -> bool:
    """Whether the value is in this module only because it was imported from outside the plugin."""
    found = marking(value)
    home = found.home if found else value._home if isinstance(value, Declaration) else value.__module__
    if home == module.__name__ or f"{home}.".startswith(f"{plugin.__name__}."):
        return False
    return home in sys.modules and any(other is value for other in list(vars(sys.modules[home]).values()))


def _members(plugin: object, part: object) -> Iterator[Any]:
    if isinstance(part, ModuleType):
        package = plugin if isinstance(plugin, ModuleType) else part
        values = [value for value in vars(part).values() if is_rule(value) or _is_declared(value)]
        yield from (value for value in values if not _imported(value, package, part))
        return
    for name in dir(part):
        value = inspect.getattr_static(part, name, None)  # So that no property runs.
        value = getattr(value, "__func__", value)
        if not name.startswith("__") and (is_rule(value) or _is_declared(value)):
            yield getattr(part, name)


def read_plugin(plugin: object) -> LoadedPlugin:
    loose = is_rule(plugin) or _is_declared(plugin)
    members: list[Any] = [plugin] if loose else list(_members(plugin, plugin))
    if not members:
        name = getattr(plugin, "__file__", None) or getattr(plugin, "__name__", None) or quote(plugin)
        raise AssemblyError(f"{name} is not a rule and holds none. Mark a function with @rw.rule(hook).")
    point = None if loose else _entry_point(plugin)
    manifests = list(dict.fromkeys(member for member in members if isinstance(member, Plugin)))
    if len(manifests) > 1:
        raise AssemblyError(f"One plugin has two manifests: {manifests[0].name} and {manifests[1].name}.")
    manifest = manifests[0] if manifests else Plugin(point.name if point else LOCAL)
    if point and point.name != manifest.name:
        raise AssemblyError(f"The plugin {manifest.name!r} is installed as {point.name!r}. Use one name.")
    for part in manifest.parts:
        members += _members(plugin, part)
    members = list(dict.fromkeys(members))
    rules = [_read_rule(member, manifest.name) for member in members if is_rule(member)]
    owned = {id(item) for rule in rules for item in rule._marking.owns}
    others = [m for m in members if not is_rule(m) and id(m) not in owned and not isinstance(m, Plugin)]
    return LoadedPlugin(manifest.name, manifest, point, rules, others)


def _read_rule(function: Callable[..., Any], plugin: str) -> Rule:
    options = getattr(function, f"{PROJECT}_impl")
    marks = marking(function) or Marking(options["specname"] or function.__name__, "")
    id = marks.id or function.__name__
    id = id if "." in id else f"{plugin}.{id}"
    if not re.fullmatch(r"[\w-]+(\.[\w-]+)+", id):
        raise AssemblyError(f"{id!r} cannot be a rule's id. Give it an `id=` of words joined by dots.")
    sentence = " ".join(inspect.cleandoc(function.__doc__ or "").split("\n\n")[0].split())
    return Rule(
        id, group_of(id), plugin, marks.hook, marks.phase, sentence, group_of(id), function, marks, (id,)
    )
