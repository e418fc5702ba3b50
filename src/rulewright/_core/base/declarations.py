"""The base of everything that a plugin declares beside its rules."""

from __future__ import annotations

import contextlib
import copy
import importlib
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Self, TypeVar

D = TypeVar("D", bound="Declaration")

_SCRIPTS = ("__main__", "__mp_main__")
_MADE = "__rulewright_declarations__"  # In a module's globals: the declarations made while it was imported.


def _running_globals() -> dict[str, Any]:
    frame = sys._getframe(1)
    while frame.f_code.co_name != "<module>":
        if frame.f_back is None:
            return {}
        frame = frame.f_back
    return frame.f_globals


def running_module() -> str:
    """The name of the module whose top level is running, which is where a new rule or declaration lives."""
    return str(_running_globals().get("__name__", ""))


class Declaration:
    """Something named that a plugin brings to a rule set, such as a setting, a field or a kind of unit.

    One at a plugin's top level belongs to the plugin. One in a rule's ``owns=`` comes and goes with that
    rule. Subclass it to let other plugins add to your game's data, and read them with ``turn.declared``.

    One that a module makes as it is imported unpickles as that module's own object, as a function does. So
    ``==`` and ``is`` hold in a worker process.
    """

    unique: ClassVar[bool] = True
    """Whether two declarations of this class with one name fail the assembly."""

    simultaneous: bool = False
    """Whether it makes its game's sides act at once, as ``simultaneous=True`` in a manifest does."""

    _home: str = ""

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        self, names = super().__new__(cls), _running_globals()
        object.__setattr__(self, "_home", str(names.get("__name__", "")))
        # The top level of a script, or of code given to `exec`, may run as long as its process does.
        if self._home not in _SCRIPTS and getattr(sys.modules.get(self._home), "__dict__", None) is names:
            names.setdefault(_MADE, []).append(self)
        return self

    def __init__(self, name: str, doc: str = "") -> None:
        self.name = name
        self.doc = doc

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"

    def default_settings(self, limits: Mapping[str, int]) -> Mapping[str, Any]:
        """Values for settings, by name, that hold in its rule set unless the host gives others.

        It gives none: a subclass overrides it. Where two declarations give one setting, the later name wins.

        :param limits: The rule set's limits, for reading a file.
        """
        return {}

    def expand_for(self, plugin: str) -> Iterable[object]:
        """Further rules and declarations, which join the plugin of that name. A subclass overrides it."""
        return ()

    def check_assembly(self, declared: Sequence[Declaration]) -> None:
        """Raise ``AssemblyError`` if it does not fit a rule set's declarations. A subclass overrides it."""

    def __reduce__(self) -> tuple[Any, ...]:
        home, name = "__main__" if self._home in _SCRIPTS else self._home, getattr(self, "name", None)
        namesakes = _namesakes(home, type(self), name)
        index = next((index for index, other in enumerate(namesakes) if other is self), None)
        if index is None:
            return _rebuild, (type(self), self.__getstate__())
        return _find_original, (type(self), self.__getstate__(), home, name, index)

    # `copy` would otherwise use __reduce__, and hand back the original.
    def __copy__(self) -> Self:
        return _rebuild(type(self), copy.copy(self.__getstate__()))

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = object.__new__(type(self))
        _set_state(twin, copy.deepcopy(self.__getstate__(), memo))
        return twin


def _namesakes(module: str, cls: type[Declaration], name: object) -> list[Declaration]:
    """A module's declarations of one class and name, in an order that every process agrees on."""
    names = getattr(sys.modules.get(module), "__dict__", {})
    found = (*names.get(_MADE, ()), *names.values())
    return [item for item in found if type(item) is cls and getattr(item, "name", None) == name]


def _find_original(cls: type[Declaration], state: Any, home: str, name: object, index: int) -> Declaration:
    """This process's own declaration or, where it has none, a copy. Pickles name this function."""
    with contextlib.suppress(ImportError):
        importlib.import_module(home)
    for original in _namesakes(home, cls, name)[index : index + 1]:
        # The script here may be another, or its classes may have been sent as copies.
        if home not in _SCRIPTS or _has_state(original, state):
            return original
    return _rebuild(cls, state)


def _has_state(declaration: Declaration, state: object) -> bool:
    states = declaration.__getstate__(), state
    own, given = ({**each, "_home": ""} if isinstance(each, dict) else each for each in states)
    try:
        return own == given
    except ValueError:  # As NumPy's arrays raise.
        return False


def _rebuild(cls: type[D], state: Any) -> D:
    """A copy from what ``__getstate__`` gave. Pickles name this function."""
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
