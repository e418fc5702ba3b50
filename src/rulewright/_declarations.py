"""What a plugin declares beside its rules: its manifest, scenarios and bots, and the base of the rest."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import FrameType, ModuleType
from typing import TYPE_CHECKING, Any, ClassVar, Self

if TYPE_CHECKING:
    from ._order import Order
    from ._rng import Rng
    from ._ruleset import RuleSet
    from ._state import State


def running_module() -> str:
    """The name of the module whose top level is running, which is where a new rule or declaration lives."""
    frame: FrameType | None = sys._getframe(1)
    while frame is not None and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return str(frame.f_globals.get("__name__", "")) if frame else ""


class Declaration:
    """Something named that a plugin brings to a rule set, such as a setting, a field or a kind of unit.

    One at a plugin's top level belongs to the plugin. One in a rule's ``owns=`` comes and goes with that
    rule. Subclass it to let other plugins add to your game's data, and read them with ``turn.declared``.
    """

    unique: ClassVar[bool] = True
    """Whether two declarations of this class with one name fail the assembly."""

    _home: str

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        self = super().__new__(cls)
        object.__setattr__(self, "_home", running_module())
        return self

    def __init__(self, name: str, doc: str = "") -> None:
        self.name = name
        self.doc = doc

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"


class Plugin(Declaration):
    """A plugin's optional manifest, assigned to any name at its top level.

    :param name: The prefix of its rule ids. Without a manifest it is the entry point's name, or ``local``.
    :param uses: Installed plugins or rule ids, or plugin modules, that are assembled along with it.
    :param parts: Further modules that hold its rules and declarations.
    :param default_scenario: The :class:`NamedScenario` that ``start`` takes when given none.
    :param simultaneous: Whether a step takes a whole turn's orders, rather than one order.
    :param version: Recorded in saves. An installed plugin's defaults to its distribution's.
    """

    def __init__(
        self,
        name: str,
        doc: str = "",
        *,
        uses: Iterable[object] = (),
        parts: Iterable[ModuleType] = (),
        default_scenario: str | None = None,
        simultaneous: bool = False,
        version: str | None = None,
    ) -> None:
        super().__init__(name, doc)
        self.uses = (uses,) if isinstance(uses, str) else tuple(uses)
        self.parts = tuple(parts)
        self.default_scenario = default_scenario
        self.simultaneous = simultaneous
        self.version = version


class NamedScenario(Declaration):
    """A scenario that ``start`` finds by name: the path of a TOML or JSON file, or its data."""

    def __init__(self, name: str, source: os.PathLike[str] | Mapping[str, Any], doc: str = "") -> None:
        super().__init__(name, doc)
        self.source = source


class Bot(Declaration):
    """A named player. Make one with :func:`bot`."""

    def __init__(self, name: str, choose: Callable[[RuleSet, State, str, Rng], Sequence[Order]]) -> None:
        super().__init__(name, " ".join((choose.__doc__ or "").split()))
        self.choose = choose

    def __call__(self, rules: RuleSet, state: State, side: str, rng: Rng) -> Sequence[Order]:
        """The side's orders for this step."""
        return self.choose(rules, state, side, rng)


def bot(name: str) -> Callable[[Callable[[RuleSet, State, str, Rng], Sequence[Order]]], Bot]:
    """Declare a function of ``(rules, state, side, rng)``, which returns the side's orders, as a bot."""
    return lambda choose: Bot(name, choose)
