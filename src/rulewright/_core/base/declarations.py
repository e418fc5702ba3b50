"""The base of everything that a plugin declares beside its rules."""

from __future__ import annotations

import contextlib
import copy
import functools
import importlib
import sys
from collections.abc import Iterable, Mapping, Sequence
from types import ModuleType
from typing import Any, ClassVar, Self, TypeVar

D = TypeVar("D", bound="Declaration")

_SCRIPTS = ("__main__", "__mp_main__")
_Global = tuple[str, str]
"""A module's name, and the name of one of its globals."""


class Declaration:
    """Something named that a plugin brings to a rule set, such as a setting, a field or a kind of unit.

    A declaration at a plugin's top level belongs to the plugin. If a rule lists it in ``owns=``, removing
    that rule removes it too. Subclass it to let other plugins add to your game's data, and read them with
    ``turn.declared``.

    A declaration that a module holds under a name unpickles as that module's own object, as a function does.
    So ``==`` and ``is`` hold in a worker process.
    """

    unique: ClassVar[bool] = True
    """Whether two declarations of this class with one name fail the assembly."""

    simultaneous: bool = False
    """Whether it makes its game's sides act at once, as ``simultaneous=True`` in a manifest does."""

    _needs_whole_plugin: ClassVar[bool] = False  # If so, borrowing some of its plugin's rules leaves it out.

    def __init__(self, name: str, doc: str = "") -> None:
        self.name = name
        self.doc = doc

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"

    def default_settings(self, limits: Mapping[str, int]) -> Mapping[str, Any]:
        """Values for settings, by name, that hold in its rule set unless the host gives others.

        By default there are none, and a subclass may override this. Where two declarations give one setting,
        the later name wins.

        :param limits: The rule set's limits, for reading a file.
        """
        return {}

    def expand_for(self, plugin: str) -> Iterable[object]:
        """Further rules and declarations, which join the plugin of that name. A subclass overrides it."""
        return ()

    def check_assembly(self, declared: Sequence[Declaration]) -> None:
        """Raise ``AssemblyError`` if it does not fit a rule set's declarations. A subclass overrides it."""

    @functools.cached_property
    def _globals(self) -> list[_Global]:
        """The globals that hold it, found as pickle finds an object that does not know its module."""
        modules = [(name, it) for name, it in list(sys.modules.items()) if type(it) is ModuleType]
        return [
            (module_name, name)
            for module_name, module in sorted(modules, key=lambda pair: pair[0] in _SCRIPTS)
            for name, value in list(vars(module).items())
            if value is self
        ]

    def __reduce__(self) -> tuple[Any, ...]:
        holders = [it for it in self._globals if getattr(sys.modules.get(it[0]), it[1], None) is self]
        return _unpickle, (type(self), self.__getstate__(), getattr(self, "name", None), holders)

    # `copy` would otherwise use __reduce__, and hand back the original.
    def __copy__(self) -> Self:
        return _rebuild(type(self), copy.copy(self.__getstate__()))

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = object.__new__(type(self))
        _set_state(twin, copy.deepcopy(self.__getstate__(), memo))
        return twin


def _unpickle(cls: type[Declaration], state: Any, name: str | None, holders: list[_Global]) -> Declaration:
    """This process's own declaration or, where it has none, a copy."""
    for module, attribute in holders:
        with contextlib.suppress(ImportError):
            own = getattr(importlib.import_module(module), attribute, None)
            # The script that runs here may be another one, with other values under the same names.
            if type(own) is cls and own.name == name and (module not in _SCRIPTS or _has_state(own, state)):
                return own
    return _rebuild(cls, state)


def _has_state(declaration: Declaration, state: object) -> bool:
    states = declaration.__getstate__(), state
    own, given = ({**each, "_globals": ()} if isinstance(each, dict) else each for each in states)
    try:
        return own == given
    except ValueError:  # As NumPy's arrays raise.
        return False


def _rebuild(cls: type[D], state: Any) -> D:
    """A copy from what ``__getstate__`` gave."""
    twin = object.__new__(cls)
    _set_state(twin, state)
    return twin


def _set_state(twin: Declaration, state: Any) -> None:
    if hasattr(twin, "__setstate__"):
        twin.__setstate__(state)
        return
    attributes, slots = state if isinstance(state, tuple) else (state, {})
    # The dict itself, which pickle has yet to fill if two declarations refer to each other.
    for name, value in {"__dict__": attributes, **slots}.items():
        object.__setattr__(twin, name, value)
