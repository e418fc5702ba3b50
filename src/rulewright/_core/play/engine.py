"""An assembly with its hooks bound for calling."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, TypeVar

import attrs

from ..assembly.chains import Style
from ..assembly.dispatch import Dispatcher
from ..assembly.stages import Assembly
from ..base.cache import Cache
from ..base.declarations import Declaration
from ..base.errors import RuleError, RulewrightError, blame
from ..base.field_values import FieldCheck
from ..base.fields import GameField, UnitField
from ..base.limits import ORDER_LENGTH, TRIGGERS, enforce
from ..base.names import printable, quote, tidy
from ..model import refusals as reasons
from ..model.order import Line, Order
from ..model.question import Answer, Question
from ..model.refusals import Reason, Refusal
from ..model.state import Branch, State
from ..model.template import template_of
from ..rules import hooks
from ..rules.hook import AnyHook
from ..rules.rule import CORE, Rule
from ..rules.turn import Chain, Observer, Turn

T = TypeVar("T")
D = TypeVar("D", bound=Declaration)
Credited = Callable[[Turn, Any], tuple[Rule, Any] | None]
"""A chain that gives its answer with the rule that gave it."""


@attrs.frozen
class OrderRules:
    """The chains for one class of order."""

    check: Credited
    """Checks it when a player gives it."""
    screen: Chain | None
    """The checks that it has yet to pass once it is listed, if there are any."""
    carry_out: Chain | None
    must_be_listed: bool


class Engine:
    """An assembled rule set, as the functions that play a game need it.

    Everything is fixed once built, apart from caches of pure results, so threads can share it.

    :param ruleset: What rules get as ``turn.ruleset``.
    :param explorer: The search behind ``turn.explore``, which is itself built on an engine.
    """

    def __init__(
        self,
        ruleset: object,
        assembly: Assembly,
        dispatcher: Dispatcher,
        explorer: Callable[..., list[Branch[Any]]],
    ) -> None:
        self._dispatcher = dispatcher
        self._explorer = explorer
        self._cache: dict[Hashable, Any] = {}
        self._typed_chains = Cache(self._bind)
        self._declarations: Mapping[tuple[type, bool], Mapping[str, Any]] = Cache(self._declared)

        self.ruleset: Any = ruleset
        self.assembly = assembly
        self.name = assembly.name
        self.settings = assembly.settings
        self.limits = assembly.limits
        self.max_depth = self.limits[TRIGGERS.name]
        self.unit_fields: Mapping[str, UnitField[Any]] = dict(self.declared(UnitField))
        self.game_fields: Mapping[str, GameField[Any]] = dict(self.declared(GameField))
        self.unit_checks = {name: FieldCheck(field) for name, field in self.unit_fields.items()}
        self.game_checks = {name: FieldCheck(field) for name, field in self.game_fields.items()}
        classes = assembly.declarations.classes
        self.order_types = {cls.type: cls for cls in classes if issubclass(cls, Order)}

        self.chains: Mapping[str, Chain] = Cache(dispatcher.chain)
        """Each hook's chain, by name."""
        self.order_rules: Mapping[type, OrderRules] = Cache(self._order_rules)
        """The chains for each class of order. Asking for any other class raises."""
        self.lines: Mapping[tuple[str, str | None], Line] = Cache(self._line, most=1 << 14)
        """The tidied line for an order's text and side. Players write the same orders again and again."""
        self.parse_order = dispatcher.chain("parse_order")
        self.outcome: Credited = dispatcher.bind("outcome", dispatcher.rules("outcome", object), "credited")
        self.screening = any(
            rule.hook == "check_order" and not rule._marking.in_listing for rule in assembly.rules
        )
        """Whether any listed order has checks still to pass."""

        self.implemented = frozenset(rule.hook for rule in assembly.rules)
        """The names of the hooks that have rules."""
        self.templates = [found for cls in self.order_types.values() if (found := template_of(cls))]
        self.requires_orders = self.implements(hooks.list_orders) and not self.implements(hooks.default_order)
        """Whether every actor must be given an order."""
        self.asks = bool(self.declared(Question))
        self.has_fog = self.implements(hooks.sight) or self.implements(hooks.conceal)
        self.has_private_holdings = self.has_fog or any(
            getattr(it, "seen_by", None) == "owner" for it in assembly.declarations.active
        )
        """Whether a side can hold what its rivals may not see, such as a hand of cards or units under fog."""
        fields = (*self.unit_fields.values(), *self.game_fields.values())
        self.has_secrets = self.has_fog or any(field.seen_by != "everyone" for field in fields)
        """Whether a state can hold anything, besides its dice, that some side may not know."""
        self.secret_hooks = frozenset(rule.hook for rule in assembly.rules if rule.secret)
        """The names of the hooks that have a secret rule."""
        self.triggers: Mapping[str, list[Rule]] = Cache(lambda event: dispatcher.rules("on_event", event))
        """The rules that react to an event, by its name."""
        self.has_triggers = self.implements(hooks.on_event)
        self.tidies_up = (
            self.has_triggers or self.implements(hooks.new_turn) or self.implements(hooks.clean_up)
        )
        """Whether anything can happen once a step's own rules have run."""

    def implements(self, hook: AnyHook) -> bool:
        return hook.name in self.implemented

    def rules_of(self, hook: AnyHook) -> list[Rule]:
        return [rule for rule in self.assembly.rules if rule.hook == hook.name]

    def chain_of(self, hook: AnyHook, rules: Sequence[Rule]) -> Chain:
        """A chain of only some of a hook's rules."""
        return self._dispatcher.bind(hook.name, rules)

    def cached(self, function: Callable[..., T], *args: object) -> T:
        """``function(engine, *args)``, worked out once."""
        key = function, args
        if key not in self._cache:
            self._cache[key] = function(self, *args)
        result: T = self._cache[key]
        return result

    def _line(self, written: tuple[str, str | None]) -> Line:
        text, side = written
        if len(text) > self.limits["order_length"]:
            whose = "An order" if side is None else f"An order from {printable(side)}"
            enforce(ORDER_LENGTH, self.limits, len(text), f"{whose} has {{}} characters")
        return Line(tidy(text), side)

    def _order_rules(self, cls: type) -> OrderRules:
        if not issubclass(cls, Order):
            raise RulewrightError(f"An order is an rw.Order or its text, not a {cls.__name__}.")
        bind, name = self._dispatcher.bind, getattr(cls, "type", cls.__name__)
        checks, effects = (self._dispatcher.rules(hook, cls) for hook in ("check_order", "carry_out"))
        unlisted = [rule for rule in checks if not rule._marking.in_listing]
        if issubclass(cls, Answer):
            check = _always_refuse(reasons.NO_QUESTION, name)
        elif not issubclass(cls, self.order_types.get(name, ())):
            check = _always_refuse(reasons.UNKNOWN_ORDER, name)
        elif cls.host_only:
            check = _always_refuse(reasons.HOST_ONLY, name)
        else:
            check = bind("check_order", checks, "credited")
        return OrderRules(
            check=check,
            screen=bind("check_order", unlisted) if unlisted else None,
            carry_out=bind("carry_out", effects) if effects else None,
            must_be_listed=template_of(cls) is not None and not cls.host_only,
        )

    # The rest is what a turn needs: see `EngineProtocol`.

    def chain_for(self, hook: str, subject: type, style: Style = "plain") -> Callable[..., Any]:
        return self._typed_chains[hook, subject, style]

    def _bind(self, wanted: tuple[str, type, Style]) -> Callable[..., Any]:
        hook, subject, style = wanted
        return self._dispatcher.bind(hook, self._dispatcher.rules(hook, subject), style)

    def observe(self, hook: str, turn: Turn, subject: object, observer: Observer) -> Any:
        return self.chain_for(hook, type(subject), "observed")(turn, subject, observer)

    def check(self, turn: Turn, order: Order) -> Refusal | None:
        refused = self.order_rules[type(order)].check(turn, order)
        return None if refused is None else checked_refusal(*refused)

    def screens(self, order_type: type[Order]) -> bool:
        return self.order_rules[order_type].screen is not None

    def declared(self, kind: type[D], removed: bool = False) -> Mapping[str, D]:
        return self._declarations[kind, removed]

    def _declared(self, wanted: tuple[type[D], bool]) -> Mapping[str, D]:
        (kind, removed), declarations = wanted, self.assembly.declarations
        found = (*declarations.active, *(declarations.removed if removed else ()))
        named = {item.name: item for item in reversed(found) if isinstance(item, kind)}
        return MappingProxyType({name: named[name] for name in sorted(named)})

    def explore(
        self, state: State, action: Callable[[Turn], T], limit: int | None, trace: bool
    ) -> list[Branch[T]]:
        return self._explorer(self, state, action, limit, trace)

    def identity(self) -> list[Any]:
        return [self.name, *self.assembly.overrides]


def _always_refuse(reason: Reason, order_type: str) -> Credited:
    return lambda turn, order: (CORE, turn.refuse(reason, type=order_type))


def checked_refusal(rule: Rule, result: object) -> Refusal:
    """What a check returned, which must be a refusal."""
    if isinstance(result, Refusal):
        return result
    error = RuleError(f"A check returns turn.refuse(REASON, ...) or None, not {quote(result)}.")
    blame(error, rule.id)
    raise error
