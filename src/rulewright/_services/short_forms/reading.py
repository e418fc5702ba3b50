"""From a line of text to an order that is a function. No other order is built on the way."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from ..._core.base.names import Names
from ..._core.model.order import Line, Order
from ..._core.model.refusals import WRONG_FORM, Refusal
from ..._core.model.template import Wording
from ..._core.play.engine import Engine
from ..._core.play.orders.actors import acting
from ..._core.rules import hooks
from ..._core.rules.turn import Turn
from .checks import legal_choices
from .form import OrderForm
from .options import Options

if TYPE_CHECKING:
    from .decorator import FunctionOrder

_LONGEST_NAME = 8  # In words.


class Reading(NamedTuple):
    """One way to read a line."""

    order: Order
    is_exact: bool
    """Whether every value is one of its field's options. Any other is kept as text, for a check to refuse."""
    is_timely: bool
    """Whether the writer may give this type of order now."""
    wording: Wording


def _actor_names(turn: Turn) -> Names:
    return Names((*turn.sides, *turn.units))


def _addressed(turn: Turn, form: OrderForm, line: Line) -> Iterator[tuple[str, str]]:
    """Whose order the line may be, each with the rest of the text."""
    text, names = line.text, turn.cached(_actor_names)
    for gap in islice(re.finditer(" ?[:,] ?| ", text), _LONGEST_NAME):
        if actor := names.find(text[: gap.start()]):
            yield actor, text[gap.end() :]
    own = [id for id, side in acting(turn).items() if line.side in (None, side) and form._is_for(turn, id)]
    if len(own) == 1:
        yield own[0], text
    elif line.side is not None and form.actor == "side":
        yield line.side, text
    stranger, colon, rest = text.partition(":")
    if colon and stranger and not names.find(stranger):
        yield stranger.strip(), rest.strip()


def _readings(turn: Turn, cls: type[FunctionOrder], line: Line) -> Iterator[Reading]:
    form = cls._form
    wordings = [wording for wording in form._wordings if wording.resembles(line.text)]
    for actor, text in _addressed(turn, form, line) if wordings else ():
        side = acting(turn).get(actor)
        is_timely = side is not None and line.side in (None, side) and form._allows(turn, actor)
        # A function of options may count on the checks before it, and may read its actor's secrets.
        is_open = is_timely and legal_choices(turn, form, actor, depth=0)
        options = {
            field: form._options_of(turn, actor, field)
            if is_open or isinstance(given, Options)
            else Options(())
            for field, given in form._options.items()
        }
        for wording in wordings:
            for is_exact in (True, False):
                if (values := _values(wording, text, options, is_exact)) is not None:
                    yield Reading(cls(actor, **values), is_exact, is_timely, wording)
                    break


def _values(wording: Wording, text: str, options: dict[str, Options], exact: bool) -> dict[str, Any] | None:
    def read(field: str, value: str) -> Any:
        return options[field].read(value) if exact or not value or is_known(field, value) else value

    def is_known(field: str, value: str) -> bool:
        return options[field].has_text(value)

    return wording.match(text, read, is_known)


def read_legal(turn: Turn, cls: type[FunctionOrder], line: Line) -> Order | None:
    """The legal order of this type that the line writes, if any."""
    found = (it.order for it in _readings(turn, cls, line) if it.is_exact and it.is_timely)
    return next((order for order in found if turn.check(order) is None), None)


def _notations(engine: Engine) -> tuple[list[Any], bool]:
    """The rule set's orders that are functions, and whether it has other ``parse_order`` rules."""
    found = [getattr(rule.function, "short_form", None) for rule in engine.rules_of(hooks.parse_order)]
    return [*dict.fromkeys(filter(None, found))], None in found


def read_mistaken(turn: Any, own: type[FunctionOrder], line: Line) -> Order | Refusal | None:
    """The illegal order that the line most likely means, for a check to refuse; or else how to write one."""
    classes, has_own_notation = turn._engine.cached(_notations)
    if own is not classes[-1]:  # The last order's rule weighs the line against them all.
        return None
    readings = [reading for cls in classes for reading in _readings(turn, cls, line)]
    if has_own_notation:  # It may read the line otherwise, and explains its own mistakes.
        return next((it.order for it in readings if it.is_exact), None)
    alone = not turn._engine.templates
    wordings = [wording for cls in classes for wording in cls._form._wordings]
    meant = [wording for wording in wordings if wording.is_named_in(line.text)]
    # A template with no words of its own fits any text.
    if readings := [it for it in readings if it.is_exact or it.wording.words or (alone and not meant)]:
        return max(readings, key=lambda it: (it.is_exact, len(it.wording.words), it.is_timely)).order
    if not meant and not alone:
        return None
    timely = [cls._form for cls in classes if not cls._form.during or turn.phase in cls._form.during]
    actors = [actor for actor, side in acting(turn).items() if line.side in (None, side)]
    prefix = "<actor>: " if len(actors) > 1 else ""
    shown = meant or [form._wordings[0] for form in timely] or wordings
    forms = tuple(prefix + wording.form for wording in shown)
    refusal: Refusal = turn.refuse(WRONG_FORM, choices=" or ".join(map(repr, forms)), forms=forms)
    return refusal
