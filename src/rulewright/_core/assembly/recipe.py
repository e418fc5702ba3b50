"""What ``assemble`` was given."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Mapping
from types import ModuleType
from typing import Any

import attrs

from ..._services.rule_files import SourceFile


@attrs.frozen
class Recipe:
    """The arguments of ``assemble``. A rule set pickles as these, and is assembled again from them."""

    game: object
    add: tuple[object, ...]
    without: tuple[str, ...]
    settings: Mapping[str, Any]
    limits: Mapping[str, int]
    unpickled: bool = False
    """If so, its warnings were given where it was first assembled."""

    def __reduce__(self) -> tuple[Any, ...]:
        add = tuple(map(_portable, self.add))
        return Recipe, (_portable(self.game), add, self.without, self.settings, self.limits, True)

    def __deepcopy__(self, memo: object) -> Recipe:
        """Its rules refer to its declarations, and would not know copies of them."""
        return self


class _ByImport:
    def __init__(self, name: str) -> None:
        self.name = name

    def __reduce__(self) -> tuple[Any, ...]:
        return importlib.import_module, (self.name,)


def _portable(item: object) -> object:
    if not isinstance(item, ModuleType):
        return item
    if sys.modules.get(item.__name__) is not item and getattr(item, "__file__", None):
        return SourceFile.read(str(item.__file__))
    return _ByImport(item.__name__)
