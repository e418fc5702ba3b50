"""The ordinary rules that an order's function expands into."""

from __future__ import annotations

import functools
import itertools
import operator
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from ..._core.base.names import quote
from ..._core.model.events import EventType
from ..._core.model.order import Line, Listing, Order
from ..._core.model.refusals import Reason, Refusal
from ..._core.play.orders.quotas import start_of
from ..._core.rules import hooks
from ..._core.rules.hook import AnyHook
from ..._core.rules.rule import ranked, rule
from ..._core.rules.turn import Turn
from .. import hooks as tool_hooks
from .checks import legal_choices
from .form import OrderForm
from .options import option_text
from .reading import read_legal, read_mistaken

if TYPE_CHECKING:
    from .decorator import FunctionOrder

NOT_IN_PHASE = Reason(
    "not_in_phase", "{actor} cannot give the order {type!r} during {phase}.", fields=["during"]
)
WRONG_ACTOR = Reason("wrong_actor", "The order {type!r} is for a {kind}, and {actor} is not one.")
NOT_AN_OPTION = Reason(
    "not_an_option",
    "The {field} cannot be {value!r}. {hint}",
    "A value is not among its field's options.",
    fields=("hint_type", "suggestions", "more"),
)


def _told(template: str, fields: Mapping[str, Any]) -> str:
    return f"{fields['actor']}: " + template.format_map({it: option_text(fields[it]) for it in fields})


class OrderRules:
    """The rules of one order. Each method is one, and its docstring is the rule's sentence."""

    def __init__(
        self, cls: type[FunctionOrder], effect: Callable[..., None], replaces: tuple[str, ...]
    ) -> None:
        self._cls, self._effect, self._replaces = cls, effect, replaces
        self._form: OrderForm = cls._form
        self._attributes_of = operator.attrgetter("actor", *self._form.fields)
        self._event = EventType(
            cls.type,
            functools.partial(_told, self._form.template),
            f"The order `{self._form._wordings[0].form}` is carried out.",
            fields={"actor": str, **self._form.types},
        )

    def __call__(self, plugin: str) -> Iterator[Callable[..., Any]]:
        """The rules, in the group of that plugin's which is named after the order."""
        cls, form = self._cls, self._form

        def mark(method: Any, hook: AnyHook, rank: int = 0, owns: Any = (), **options: Any) -> Any:
            function = functools.partial(method)
            function.__doc__ = (form.doc if method == self.effect else "") or method.__doc__
            vars(function)["short_form"] = cls
            id = f"{plugin}.{form.name}.{method.__name__}"
            return ranked(rule(hook, id=id, owns=[cls, form, *owns], **options)(function), rank)

        check = {"on": cls, "phase": "early", "in_listing": True}
        yield mark(self.notation, hooks.parse_order, -2)
        yield mark(self.mistakes, hooks.parse_order, -1)
        yield mark(self.listing, hooks.list_orders)
        yield mark(self.allowed, hooks.check_order, -3, [NOT_IN_PHASE, WRONG_ACTOR], **check)
        if form.fields:
            yield mark(self.options, hooks.check_order, -1, [NOT_AN_OPTION], **check)
        yield mark(self.event, hooks.carry_out, 0, [self._event], on=cls, phase="before")
        yield mark(self.effect, hooks.carry_out, on=cls, phase="main", replaces=self._replaces)
        yield mark(self.actions, tool_hooks.actions)
        if form.actor == "side":
            yield mark(self.action_key, tool_hooks.action_key, 1, on=cls)

    def notation(self, turn: Turn, line: Line) -> Order | None:
        """The order is read by its template, in any letter case, with or without its actor's name."""
        return read_legal(turn, self._cls, line)

    def mistakes(self, turn: Turn, line: Line) -> Order | Refusal | None:
        """A line that is nearly this order is told what is wrong with it."""
        return read_mistaken(turn, self._cls, line)

    def listing(self, turn: Turn, actor: str) -> Listing | None:
        """The order is offered with each choice of options that no check refuses."""
        cls, rows = self._cls, legal_choices(turn, self._form, actor)
        return Listing(cls, rows, lambda row: cls(actor, *row)) if rows else None

    def allowed(self, turn: Turn, order: Order) -> Refusal | None:
        """The order is for its own kind of actor, in its own phases."""
        form, actor = self._form, order.actor
        if form._allows(turn, actor):
            return None
        if not form._is_for(turn, actor):
            return turn.refuse(WRONG_ACTOR, type=form.name, kind=form.actor, actor=actor)
        return turn.refuse(NOT_IN_PHASE, actor=actor, type=form.name, phase=turn.phase, during=form.during)

    def options(self, turn: Turn, order: Order) -> Refusal | None:
        """Each of the order's fields is one of its options."""
        for field in self._form.fields:
            options, value = self._form._options_of(turn, order.actor, field), getattr(order, field)
            if value not in options:
                text = start_of(option_text(value))
                hint = options.names.hint_fields(text)
                if text in options.by_text:  # It was built in Python, with a value of another type.
                    hint["hint"] = f"Give it as {quote(options.by_text[text])}, not as {quote(value)}."
                return turn.refuse(NOT_AN_OPTION, field=field, value=text, **hint)
        return None

    def event(self, turn: Turn, order: Order) -> None:
        """The order's text is told as an event. Under fog, no rival is told."""
        if turn.recording:
            told_to, audience = self._form.told_to, None
            if told_to != "everyone" or turn._engine.has_fog:
                audience = [] if told_to == "host" else [turn.before.side_of(order.actor)]
            fields = {name: getattr(order, name) for name in self._event.fields}
            turn.emit(self._event, audience=audience, **fields)

    def effect(self, turn: Turn, order: Order) -> None:
        """The order takes effect."""
        if not self._form.fields:
            return self._effect(turn, order.actor)
        return self._effect(turn, *self._attributes_of(order))

    def actions(self, turn: Turn, side: str) -> Iterator[str]:
        """A learner's actions are all the choices of options that the order has in the first state."""
        form = self._form
        actors = [side] if form.actor == "side" else [id for id, it in turn.units.items() if it.side == side]
        for actor in actors:
            for row in itertools.product(*(form._options_of(turn, actor, it).values for it in form.fields)):
                text = form.write(dict(zip(form.fields, row, strict=True)))
                yield text if form.actor == "side" else f"{actor}: {text}"

    def action_key(self, turn: Turn, order: Order) -> str:
        """An action leaves out its side's name, so that it means the same to every side."""
        return self._form.write({name: getattr(order, name) for name in self._form.fields})
