"""``rw.order``, which marks a function or a class as an order."""

from __future__ import annotations

import builtins
import inspect
import sys
import typing
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Concatenate, Literal, Protocol, TypeVar, overload

import attrs

from ..._core.assembly.discover import EXPAND
from ..._core.base.errors import AssemblyError
from ..._core.base.fields import Audience
from ..._core.base.names import quote
from ..._core.model.order import Order
from ..._core.model.refusals import Reason
from ..._core.model.template import OrderT, with_template
from ..._core.rules.turn import Turn
from .checks import Check
from .form import OptionsGiven, OrderForm
from .order_rules import OrderRules

CheckT = TypeVar("CheckT", bound=Callable[Concatenate[Turn, str, ...], object])


class FunctionOrder(Order):
    """The base of the class that :func:`order` makes of a function."""

    __slots__ = ()
    _form: ClassVar[OrderForm]
    _is_checked_again = True

    if TYPE_CHECKING:

        def __init__(self, actor: str, *fields: Any, **named: Any) -> None: ...
        def __getattr__(self, field: str) -> Any: ...

    def __str__(self) -> str:
        form = self._form
        return f"{self.actor}: {form.write({name: getattr(self, name) for name in form.fields})}"

    @classmethod
    def refuse_if(cls, reason: str | Reason) -> Callable[[CheckT], CheckT]:
        """Mark a function of ``(turn, actor, *some_fields)`` that is true of illegal orders of this type.

        :param reason: The refusal's sentence, which may name ``{actor}``, the order's fields, and the keys
            of a dict that the function returns. The function's name is then the refusal's code.
        """
        if not isinstance(reason, (str, Reason)):
            raise AssemblyError(f'refuse_if takes a sentence, as in `@{cls.__name__}.refuse_if("No.")`.')

        def mark(function: CheckT) -> CheckT:
            if not inspect.isfunction(function) or not function.__name__.isidentifier():
                raise AssemblyError(f"refuse_if marks a function written with `def`, not {quote(function)}.")
            try:
                own = (
                    Reason(function.__name__, reason, function.__doc__ or "")
                    if isinstance(reason, str)
                    else reason
                )
            except ValueError as error:
                raise AssemblyError(f"The sentence of {function.__name__} cannot be read: {error}.") from None
            check, earlier = Check(cls, function, own), getattr(function, EXPAND, lambda plugin: ())
            setattr(function, EXPAND, lambda plugin: (*earlier(plugin), check.as_rule(plugin)))
            return function

        return mark


class _Marker(Protocol):
    @overload
    def __call__(self, cls: type[OrderT], /) -> type[OrderT]: ...
    @overload
    def __call__(self, effect: Callable[Concatenate[Turn, str, ...], None], /) -> type[FunctionOrder]: ...


def _names(given: str | Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)


@typing.dataclass_transform(frozen_default=True, field_specifiers=(attrs.field,))
def order(
    template: str,
    *,
    type: str | None = None,
    spellings: str | Iterable[str] = (),
    during: str | Iterable[str] = (),
    actor: Literal["side", "unit"] = "side",
    told_to: Audience = "everyone",
    replaces: str | Iterable[str] = (),
    **options: OptionsGiven,
) -> _Marker:
    """Make an order of a function of ``(turn, actor, *fields)``, which is its effect::

        @rw.order("mark {cell}", cell=BOARD.cells)
        def mark(turn, side, cell):
            turn[MARK][cell] = side

        @mark.refuse_if("{cell} is taken.")
        def taken(turn, side, cell):
            return cell in turn[MARK]

    ``mark`` is then the order's class: ``mark("x", "b2")`` is an order, written ``x: mark b2``, and a rule
    may have ``on=mark``. It is legal with any choice of options that no check refuses. Its rules are the
    group ``<plugin>.mark``, in which ``<plugin>.mark.effect`` is the function.

    ``refuse_if`` marks a function of ``(turn, actor, *some_fields)`` that is true of illegal orders. Any
    plugin may add one. Its name is the refusal's code. Its sentence may name ``{actor}``, the order's fields,
    and the keys of a dict that it returns. Fields are chosen in the order of the effect's parameters, and
    checks run as they are written, each as soon as its fields are chosen. Where one side gives all of a
    step's orders, as for its units, they are carried out in turn, and one that the earlier ones have made
    illegal is dropped.

    It also marks a subclass of :class:`Order`, which becomes a frozen class that is written and read by a
    template with the actor in it: ``"{actor}: push {target} {cells}"``. Such an order takes only ``type``,
    and is legal exactly when a ``list_orders`` rule lists it and no ``check_order`` rule refuses it. A
    host's order needs no listing.

    :param template: Its text, with each field once in braces.
    :param type: Its ``type``, and the name of its event. The default is the function's name, or the class's
        in lower case with underscores between words.
    :param spellings: Other templates that are read too.
    :param during: The phases that allow it, of those in ``turns.Players`` or :class:`Phases`. By default all
        do.
    :param actor: Whether a ``"side"`` gives it, or a ``"unit"``, whose id the function then gets.
    :param told_to: Who gets the event that tells its text: ``"everyone"``, its ``"owner"``, or only the
        ``"host"``. Under fog no rival does.
    :param replaces: Rules or groups that it removes, such as another plugin's order.
    :param options: Each field's values: an iterable, or a function of ``(turn, actor)``. Those of the first
        state are a learner's actions, so they may shrink but never grow: list every card, and refuse those
        that are not held. A frozenset is read in any order, and a tuple only in its own.
    """
    if not isinstance(template, str):
        raise AssemblyError('rw.order takes a template, as in `@rw.order("wait")`.')

    def declare(given: Any) -> Any:
        if isinstance(given, builtins.type) and issubclass(given, Order):
            if options or spellings or during or replaces or (actor, told_to) != ("side", "everyone"):
                raise AssemblyError(
                    f"{given.__name__} is a class, so rw.order takes only its template and type."
                )
            caller = sys._getframe(1)  # Only there are the types of a class that a function defines.
            return with_template(given, template, type, {**caller.f_globals, **caller.f_locals})
        if not inspect.isfunction(given):
            raise AssemblyError(f"rw.order marks a function or a subclass of rw.Order, not {quote(given)}.")
        for field in ("type", "spellings", "during", "told_to", "replaces"):
            if f"{{{field}}}" in template:
                raise AssemblyError(f"`{field}=` is rw.order's own, so call {{{field}}} something else.")
        name, templates = type or given.__name__.strip("_"), (template, *_names(spellings))
        form = OrderForm(given, name, templates, options, _names(during), actor, told_to)
        cls = _class_of(given, form)
        setattr(cls, EXPAND, OrderRules(cls, given, _names(replaces)))
        return cls

    return declare


def _class_of(effect: Callable[..., None], form: OrderForm) -> type[FunctionOrder]:
    """A class that takes the function's place and name, so that its orders pickle."""
    namespace = {name: getattr(effect, name) for name in ("__module__", "__qualname__", "__doc__")}
    bare = type(effect.__name__, (FunctionOrder,), {**namespace, "type": form.name, "_form": form})
    return attrs.frozen(bare, these={name: attrs.field(type=Any) for name in form.fields})
