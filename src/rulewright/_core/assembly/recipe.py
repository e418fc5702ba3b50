"""What ``assemble`` was given."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from types import ModuleType
from typing import Any

import attrs


class PluginFile(ABC):
    """A plugin that is not yet imported. Assembly imports it when it comes to it."""

    @abstractmethod
    def module(self) -> ModuleType: ...


@attrs.frozen
class Recipe:
    """The arguments of ``assemble``."""

    game: object
    add: tuple[object, ...]
    without: tuple[str, ...]
    settings: Mapping[str, Any]
    limits: Mapping[str, int]
