"""A plugin's manifest and its scenarios."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from types import ModuleType
from typing import Any

from ..base.declarations import Declaration


class Plugin(Declaration):
    """A plugin's name, description and needs. Assign one to any name at the top level of its module.

    This *manifest* is optional.

    :param name: The prefix of its rule ids. Without a manifest it is the entry point's name, or ``local``.
    :param uses: Installed plugins or rule ids, or plugin modules, that are assembled along with it.
    :param parts: Further modules that hold its rules and declarations.
    :param default_scenario: The :class:`NamedScenario` that ``start`` takes when given none.
    :param simultaneous: Whether a step takes a whole turn's orders, rather than one order.
    :param counts_rounds: Whether a finished game keeps the ``turn.number`` of its last step, so that a round
        in which nobody acted is not counted.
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
        counts_rounds: bool = False,
        version: str | None = None,
    ) -> None:
        super().__init__(name, doc)
        self.uses = (uses,) if isinstance(uses, str) else tuple(uses)
        self.parts = tuple(parts)
        self.default_scenario = default_scenario
        self.simultaneous = simultaneous
        self.counts_rounds = counts_rounds
        self.version = version


class NamedScenario(Declaration):
    """A scenario that ``start`` finds by name: the path of a TOML or JSON file, or its data.

    :param encoding: The file's, which saves the time of detecting it.
    """

    _needs_whole_plugin = True

    def __init__(
        self,
        name: str,
        source: os.PathLike[str] | Mapping[str, Any],
        doc: str = "",
        *,
        encoding: str | None = None,
    ) -> None:
        super().__init__(name, doc)
        self.encoding = encoding
        self.source = source
