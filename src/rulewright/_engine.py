"""A rule set's insides: what assembly settled, with its hooks bound for calling."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, TypeVar

from ._board import Board
from ._boards import CORE_BOARDS
from ._chains import Chain, Registry, Split, Table
from ._declarations import Declaration
from ._fields import GameField, UnitField
from ._limits import TRIGGERS
from ._order import Line, Order
from ._rule import CORE

if TYPE_CHECKING:
    from ._assembly import Assembly
    from ._rule import Rule
    from ._ruleset import RuleSet

D = TypeVar("D", bound=Declaration)
Wrap = Callable[["Rule", Callable[..., Any]], Callable[..., Any]]


class Engine:
    """Everything is fixed once built, apart from caches of pure results, so threads can share it."""

    ruleset: RuleSet

    def __init__(self, assembly: Assembly, wrap: Wrap | None = None, through_pluggy: bool = False) -> None:
        from ._admission import check_chain, lines_of

        self.assembly = assembly
        self.name = assembly.name
        self.settings = assembly.settings
        self.limits = assembly.limits
        self.max_depth = self.limits[TRIGGERS.name]
        self.cache: dict[object, Any] = {}

        self.registry = Registry(assembly.hooks, assembly.rules, wrap, through_pluggy)
        self.chains = self.registry.chains
        self.unit_fields: Mapping[str, UnitField[Any]] = self.declared(UnitField)
        self.game_fields: Mapping[str, GameField[Any]] = self.declared(GameField)
        self.unit_field_names = frozenset(self.unit_fields)
        self.game_field_names = frozenset(self.game_fields)
        self.order_types = {cls.type: cls for cls in assembly.classes if issubclass(cls, Order)}
        self.board_types = {
            cls.tag: cls for cls in (*CORE_BOARDS, *assembly.classes) if issubclass(cls, Board) and cls.tag
        }
        self.lines: Table[str | None, Table[str, Line]] = Table(lambda side: lines_of(self, side), most=64)
        self.checks: Table[type, Chain] = Table(lambda cls: check_chain(self, cls))
        self.split_checks: Table[type, Split] = Table(self._split_check)
        self.carriers: Table[type, Chain] = Table(lambda cls: self.registry.by_subject["carry_out", cls])
        self.screens: Table[type, Chain | None] = Table(self.registry.screen)
        self.screening = any(
            rule.hook == "check_order" and not rule._marking.in_listing for rule in assembly.rules
        )
        self.carries_out = any(rule.hook == "carry_out" for rule in assembly.rules)

    def _split_check(self, cls: type) -> Split:
        check, own = self.checks[cls], self.registry.by_subject["check_order", cls]
        return self.registry.split["check_order", cls] if check is own else (CORE, check, None)

    def declared(self, cls: type[D], removed: bool = False) -> Mapping[str, D]:
        key = cls, removed
        if key not in self.cache:
            found = (*self.assembly.declarations, *(self.assembly.removed if removed else ()))
            named = {item.name: item for item in reversed(found) if isinstance(item, cls)}
            self.cache[key] = MappingProxyType({name: named[name] for name in sorted(named)})
        result: Mapping[str, D] = self.cache[key]
        return result
