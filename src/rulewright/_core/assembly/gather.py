"""Collecting the declarations of the core, the plugins and the rules that stand."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import TypeVar

import attrs

from ..base.declarations import Declaration
from ..base.errors import AssemblyError
from ..base.fields import GameField, ScenarioField
from ..base.limits import CORE_LIMITS
from ..base.names import quote
from ..model.board import Board
from ..model.events import CORE_EVENTS
from ..model.order import Order
from ..model.refusals import CORE_REASONS
from ..rules import hooks as core_hooks
from ..rules.hook import AnyHook, Hook, hooks_in
from .discover import Owned
from .select import Selected

D = TypeVar("D", bound=Declaration)


@attrs.frozen
class Declarations:
    """Everything in a rule set that is not a rule."""

    active: tuple[Declaration, ...]
    classes: tuple[type, ...]
    """The types of order and of board."""
    owners: Mapping[int, str]
    """The rule or plugin that brought each of those, by the object's ``id``."""
    removed: tuple[Declaration, ...]
    """Those of removed rules, which scenarios may still name."""
    absent: Mapping[str, str]
    """For each name that only an unassembled rule declares, that rule."""
    ranks: Mapping[int, int]
    """The precedence of those at a plugin's top level, by the object's ``id``."""

    def by_precedence(self, kind: type[D]) -> tuple[D, ...]:
        """The active declarations of a class, such that later ones override earlier ones."""
        found = (item for item in self.active if isinstance(item, kind))
        return tuple(sorted(found, key=lambda item: self.ranks.get(id(item), math.inf)))


class _Collector:
    def __init__(self) -> None:
        self.by_name: dict[tuple[object, str], list[Owned]] = {}
        self.owners: dict[int, str] = {}

    def add(self, item: Owned, owner: str, *, unless_taken: bool = False) -> None:
        rivals = self.by_name.setdefault(_unique_name(item, owner), [])
        if item in rivals or (rivals and unless_taken):
            return
        if rivals and getattr(item, "unique", True):
            first = self.owners[id(rivals[0])]
            raise AssemblyError(f"{first} and {owner} both declare {item!r}. Rename one.")
        rivals.append(item)
        self.owners[id(item)] = owner


def gather(selected: Selected, tool_hooks: Iterable[AnyHook]) -> Declarations:
    """Collect the declarations, and refuse two of one name."""
    selection, found = selected.selection, _Collector()
    for core in (*hooks_in(core_hooks), *tool_hooks, *CORE_EVENTS, *CORE_REASONS, *CORE_LIMITS):
        found.add(core, "core")
    for plugin in selection.plugins:
        for item in plugin.declarations:
            of_a_game = isinstance(item, Declaration) and item._needs_whole_plugin
            if plugin in selection.whole or not of_a_game:
                found.add(item, plugin.name, unless_taken=of_a_game and plugin in selected.family[1:])
    rules = sorted(selected.rules, key=lambda rule: rule.id)
    for rule in rules:
        for item in rule._marking.owns:
            found.add(item, rule.group)
    for rule in rules:
        for item in (item for other in selected.replaced[rule.id] for item in other._marking.owns):
            # An order that is a function is nothing without its own rules.
            if not hasattr(item, "refuse_if"):
                found.add(item, rule.group, unless_taken=True)

    removed: list[Declaration] = []
    absent: dict[str, str] = {}
    for rule in (rule for plugin in selection.plugins for rule in plugin.rules):
        for item in rule._marking.owns:
            if isinstance(item, Hook):  # Others may implement it, whether or not anything calls it.
                found.add(item, rule.group, unless_taken=True)
            elif isinstance(item, Declaration) and _unique_name(item, rule.id) not in found.by_name:
                absent.setdefault(item.name, rule.group)
                if rule.id in selection.chosen:
                    removed.append(item)
    items = [item for rivals in found.by_name.values() for item in rivals]
    return Declarations(
        active=tuple(item for item in items if isinstance(item, Declaration)),
        classes=tuple(item for item in items if isinstance(item, type)),
        owners=found.owners,
        removed=tuple(removed),
        absent=absent,
        ranks=_ranks(selected),
    )


def _ranks(selected: Selected) -> dict[int, int]:
    """Those of the plugins that the game uses, then the game's, then what was added, and then rules' own.

    A plugin that only lends some rules comes first, so that its events' names displace none of the game's.
    """
    selection = selected.selection
    loaded = (*reversed(selected.used), *selection.plugins[len(selected.used) :])
    plugins = sorted(loaded, key=lambda plugin: plugin in selection.whole)
    return {id(item): rank for rank, plugin in enumerate(plugins) for item in plugin.declarations}


def _unique_name(item: Owned, owner: str) -> tuple[object, str]:
    """What no two declarations may share."""
    if isinstance(item, Hook):
        return Hook, item.name
    if isinstance(item, Declaration):
        in_scenarios = isinstance(item, ScenarioField) or (isinstance(item, GameField) and item.scenario)
        kind = GameField if isinstance(item, GameField) else type(item)
        return (ScenarioField if in_scenarios else kind), item.name
    if isinstance(item, type) and issubclass(item, Order) and isinstance(getattr(item, "type", None), str):
        return Order, item.type
    if isinstance(item, type) and issubclass(item, Board) and item.tag:
        return Board, item.tag
    raise AssemblyError(
        f"{owner} cannot own {quote(item)}: it is no declaration, and no order with a `type`."
    )
