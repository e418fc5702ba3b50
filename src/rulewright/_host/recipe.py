"""Assembling with the services: rule files, the tools' hooks, and settings that are read as data."""

from __future__ import annotations

import copy
import importlib
import os
import sys
from collections.abc import Iterable, Mapping
from types import ModuleType
from typing import Any, Self, TypeVar, cast

from .._core.assembly.recipe import Recipe
from .._core.assembly.stages import Assembly, run_stages
from .._core.base.errors import AssemblyError
from .._core.base.names import quote
from .._core.rules.hook import hooks_in
from .._services import hooks as tool_hooks
from .._services import settings as settings_codec
from .._services.rule_files import SourceFile

T = TypeVar("T")


class PortableRecipe(Recipe):
    """A recipe that another process can assemble again. A rule set pickles as one."""

    @classmethod
    def of(
        cls,
        game: object,
        add: Iterable[object],
        without: Iterable[str],
        settings: Mapping[str, Any] | None,
        limits: Mapping[str, int] | None,
    ) -> Self:
        if not all(isinstance(given, Mapping) for given in (settings or {}, limits or {})):
            raise AssemblyError("`settings` and `limits` are mappings from names to values.")
        added = tuple(map(_read_if_file, several(add)))
        copied = copy.deepcopy(dict(settings or {}))
        return cls(_read_if_file(game), added, several(without), copied, dict(limits or {}))

    def assemble(self) -> Assembly:
        return run_stages(self, hooks_in(tool_hooks), settings_codec)

    def __reduce__(self) -> tuple[Any, ...]:
        add = tuple(map(_portable, self.add))
        return PortableRecipe, (_portable(self.game), add, self.without, self.settings, self.limits)

    def __deepcopy__(self, memo: object) -> Self:
        """Its rules refer to its declarations, and would not know copies of them."""
        return self


def several(given: Iterable[T]) -> tuple[T, ...]:
    """One item where several are expected counts as a list of one, rather than as its letters."""
    if isinstance(given, (str, os.PathLike)) or not isinstance(given, Iterable):
        return (cast(T, given),)
    return tuple(given)


def _read_if_file(item: object) -> object:
    if isinstance(item, os.PathLike) or (type(item) is str and item.endswith(".py")):
        return SourceFile.read(item)
    if type(item) is str and (item[:1] == "." or "/" in item or os.sep in item):
        raise AssemblyError(
            f"{quote(item)} is not a Python file. Give one that ends in .py, or install a plugin's folder "
            "with pip and give its name."
        )
    return item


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
