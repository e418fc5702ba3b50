"""Which hooks some code can come to call, found by following all that it refers to."""

from __future__ import annotations

import gc
import sys
from collections.abc import Iterable, Iterator, Mapping
from types import CodeType, FrameType, FunctionType, ModuleType

from ..base.declarations import Declaration
from ..rules.hook import Hook
from ..rules.plugin import Plugin
from ..rules.rule import PROJECT

_MOST_OBJECTS = 200_000


class References:
    """A search that grows with each call of ``follow``. It errs towards finding a hook."""

    def __init__(self) -> None:
        self._names: set[str] = set()
        self._seen: dict[int, object] = {}  # It holds each object, so that no other takes its id.

    def reaches(self, hook: str) -> bool:
        return hook in self._names or len(self._seen) >= _MOST_OBJECTS

    def follow(self, roots: Iterable[object]) -> None:
        waiting = list(roots)
        while waiting and len(self._seen) < _MOST_OBJECTS:
            value = waiting.pop()
            if id(value) not in self._seen:
                self._seen[id(value)] = value
                if issubclass(type(value), Hook):
                    self._names.add(vars(value)["name"])
                else:
                    waiting += _referents(value)


def _is_library(module: object) -> bool:
    """Whether it is Python's or the core, neither of which knows a plugin's hooks."""
    return (package := str(module).partition(".")[0]) == PROJECT or package in sys.stdlib_module_names


def _referents(value: object) -> Iterable[object]:
    kind = type(value)  # Not isinstance, which would wake a proxy.
    if type(value) is FunctionType:
        held = value.__closure__, value.__defaults__, value.__kwdefaults__
        if _is_library(value.__globals__.get("__name__")):  # Such as a decorator's wrapper.
            return held
        return (*held, *_named_by(value.__code__, value.__globals__))
    if issubclass(kind, type):
        return (
            () if _is_library(value.__module__) else (*vars(value).values(), *getattr(value, "__mro__", ()))
        )
    if issubclass(kind, (ModuleType, FrameType, Plugin)):
        return ()
    if kind.__module__.partition(".")[0] == PROJECT and not issubclass(kind, (Declaration, Mapping)):
        return ()  # Such as a rule set, which holds every hook.
    return gc.get_referents(value)


def _names(code: CodeType) -> set[str]:
    """The globals, attributes and imported modules that code names, in the functions that it defines too."""
    return set(code.co_names).union(
        *(_names(inner) for inner in code.co_consts if isinstance(inner, CodeType))
    )


def _named_by(code: CodeType, scope: Mapping[str, object]) -> list[object]:
    """What code can read from its globals and from modules, whether imported at the top or inside it."""
    names, package = _names(code), scope.get("__package__")
    found = [scope[name] for name in names if name in scope]
    found += [sys.modules.get(full) for name in names for full in (name, f"{package}.{name}")]
    modules: list[ModuleType] = []
    for value in found:  # The list grows, with each module's attributes.
        if type(value) is ModuleType and value not in modules:
            modules.append(value)
            found += [vars(value)[name] for name in names if name in vars(value)]
    return found


def queried_in(scope: Mapping[str, object], running: CodeType | None = None) -> Iterator[object]:
    """All that is named by those of a module's functions, and by its running code, that call ``query``."""
    values = list(scope.values())
    values += [member for value in values if type(value) is type for member in vars(value).values()]
    functions = [value for value in values if type(value) is FunctionType]
    for code, names in [
        (running, scope),
        *((function.__code__, function.__globals__) for function in functions),
    ]:
        if code is not None and "query" in _names(code) and not _is_library(names.get("__name__")):
            yield from _named_by(code, names)


def is_named_in(function: object, scopes: Iterable[Mapping[str, object]]) -> bool:
    """Whether any function of these modules refers to this one."""
    search = References()
    search.follow(
        referent
        for scope in scopes
        for value in scope.values()
        if type(value) in (FunctionType, type) and value.__module__ == scope["__name__"]
        for referent in _referents(value)
    )
    return id(function) in search._seen
