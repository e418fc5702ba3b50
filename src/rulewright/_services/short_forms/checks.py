"""The checks that ``refuse_if`` marks, and listing the orders that pass them."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ..._core.base.errors import AssemblyError, RuleError, blame
from ..._core.base.names import Names
from ..._core.model.events import template_fields
from ..._core.model.order import Order
from ..._core.model.refusals import Reason, Refusal
from ..._core.play.engine import Engine
from ..._core.rules import hooks
from ..._core.rules.hook import signature_of
from ..._core.rules.rule import ranked, rule
from ..._core.rules.turn import Turn
from .form import OrderForm
from .signatures import require_parameters

if TYPE_CHECKING:
    from .decorator import FunctionOrder


class Check:
    """A function that is true of some illegal orders of one type."""

    def __init__(self, cls: type[FunctionOrder], function: Callable[..., Any], reason: Reason) -> None:
        self.cls, self.function, self.reason = cls, function, reason
        self._title = f"The check {function.__name__} of the order {cls.type}"
        self._parameters = tuple(signature_of(function).parameters)
        self.fields = self._parameters[2:]
        known = cls._form.fields
        self.depth = max((known.index(name) + 1 for name in self.fields if name in known), default=0)
        """How many of the order's fields must be chosen before it can run."""
        self._known = Names(("actor", *self._parameters[1:2], *known))
        # Worked out now, since the function's file may have been edited by the time of an assembly.
        added = [name for name in template_fields(reason.message) if name not in self._known]
        self._unknown = [name for name in added if not _may_return_key(function, name)]

    def _validate(self) -> None:
        form = self.cls._form
        require_parameters(self.function, ("turn", form.actor, *self.fields), self._title)
        for name in self.fields:
            if name not in form.fields:
                raise AssemblyError(
                    f"{self._title} takes the unknown field {name!r}. {Names(form.fields).hint(name)}"
                )
        if len(self._parameters) < 2 or not {*self._parameters[:2]}.isdisjoint(form.fields):
            raise AssemblyError(f"{self._title} must take (turn, {form.actor}) before any field.")
        for name in self._unknown:
            raise AssemblyError(
                f"{self._title} has the unknown field {{{name}}} in its sentence. {self._known.hint(name)} "
                f'To add a field, return `{{"{name}": ...}}`. If another function builds that dict, annotate '
                "the check with `-> dict | None`."
            )

    def as_rule(self, plugin: str) -> Callable[..., Any]:
        """The ``check_order`` rule that stands for it in a plugin."""
        self._validate()
        function, reason, form = self.function, self.reason, self.cls._form

        def check(turn: Turn, order: Order) -> Refusal | None:
            found = function(turn, order.actor, *[getattr(order, name) for name in self.fields])
            if not found:
                return None
            fields = {name: getattr(order, name) for name in ("actor", *form.fields)}
            if self._parameters[1] in reason.fields:
                fields[self._parameters[1]] = order.actor
            fields |= found if isinstance(found, Mapping) else {}
            if missing := [name for name in template_fields(reason.message) if name not in fields]:
                raise RuleError(f"{self._title} must return a dict with {missing[0]!r}, for its sentence.")
            return turn.refuse(reason, **fields)

        check.__doc__ = function.__doc__ or reason.message
        vars(check)["short_form"] = self
        id, phase = f"{plugin}.{form.name}.{function.__name__}", "main" if self.depth else "early"
        rule(hooks.check_order, on=self.cls, id=id, phase=phase, owns=[reason], in_listing=True)(check)
        # By the fields that they need, and then as they are written, the order's own module first.
        line = getattr(getattr(inspect.unwrap(function), "__code__", None), "co_firstlineno", 0)
        return ranked(check, self.depth or -2, function.__module__ != self.cls.__module__, line)


def _may_return_key(function: Callable[..., Any], key: str) -> bool:
    """Whether the function's text has ``"key"`` or ``key=``, or it is annotated to return a mapping."""
    try:
        written = re.findall(r"""(?<=["'])\w+(?=["'])|\w+(?==)""", inspect.getsource(function))
    except OSError:  # It was typed at a prompt. A missing key is then found when the check first refuses.
        return True
    returns = str(signature_of(function).return_annotation).lower()
    is_misspelt = bool(Names(written).nearest(key))
    return key in written or (("dict" in returns or "mapping" in returns) and not is_misspelt)


def _standing_checks(engine: Engine, form: OrderForm) -> list[list[tuple[str, Check]]]:
    """The form's checks in a rule set with their ids, by how many fields must be chosen first."""
    levels: list[list[tuple[str, Check]]] = [[] for _ in range(len(form.fields) + 1)]
    for each in engine.rules_of(hooks.check_order):
        check = getattr(each.function, "short_form", None)
        if isinstance(check, Check) and check.cls._form is form:
            levels[check.depth].append((each.id, check))
    return levels


def legal_choices(
    turn: Any, form: OrderForm, actor: str, depth: int | None = None
) -> Sequence[tuple[Any, ...]]:
    """The values of the fields in each order that passes its checks. A refused choice is not built upon.

    :param depth: Choose only so many of the fields.
    """
    if not form._allows(turn, actor):
        return ()
    levels, fields, running = turn._engine.cached(_standing_checks, form), form.fields, None
    rows: list[tuple[Any, ...]] = [()]
    try:
        for running, check in levels[0]:  # noqa: B007
            if check.function(turn, actor):
                return ()
        for index, field in enumerate(fields[:depth]):
            running = None
            values: Sequence[Any] = form._options_of(turn, actor, field).values if rows else ()
            if not index:
                for running, check in levels[1]:  # noqa: B007
                    function = check.function
                    values = [value for value in values if not function(turn, actor, value)]
                rows = [*zip(values)]
                continue
            rows = [(*row, value) for row in rows for value in values]
            for running, check in levels[index + 1]:  # noqa: B007
                function = check.function
                if check.fields == fields[: index + 1]:
                    rows = [row for row in rows if not function(turn, actor, *row)]
                else:
                    places = [fields.index(name) for name in check.fields]
                    rows = [row for row in rows if not function(turn, actor, *[row[at] for at in places])]
    except Exception as error:
        if running is not None:
            blame(error, running)
        raise
    return rows
