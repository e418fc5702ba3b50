"""The base of everything that a plugin declares beside its rules."""

from __future__ import annotations

import sys
from types import FrameType
from typing import Any, ClassVar, Self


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
