"""From a line of text to an order: by the game's own notation, or by an order's template."""

from __future__ import annotations

import attrs

from .._base.errors import culprit
from .._base.names import Names, quote, tidy
from .._model import refusals as reasons
from .._model.order import Line, Order
from .._model.refusals import Refusal, UnreadableOrder
from .._model.state import pause_of
from .._model.template import loosely, template_of
from .._rules.rule import group_of
from .._rules.turn import Turn
from .actors import acting
from .answers import parse_answer
from .engine import Engine
from .legal_orders import templated_orders
from .sight import as_seen_by


def parse(engine: Engine, turn: Turn, text: str, side: str | None) -> Order | Refusal:
    """The order that the text writes, legal or not, or why it writes none."""
    line = engine.lines[text, side]
    if engine.asks and (pause := pause_of(turn.before)):
        return parse_answer(turn, pause.question, line)
    if not engine.has_fog:
        return _read(engine, turn, turn, line)
    if side is None:  # It is read as the side that it turns out to be for would have it read.
        sides = set(acting(turn).values())
        order = None if len(sides) == 1 else _read(engine, turn, turn, line)
        if isinstance(order, Refusal) or (order is not None and order.host_only):
            return order
        side = sides.pop() if order is None else turn.before.side_of(order.actor)
    return _read(engine, turn, as_seen_by(engine, turn, side), line)


def parse_for_host(engine: Engine, turn: Turn, text: str) -> Order | Refusal:
    """The order that the text writes, with every unit in sight."""
    return _read(engine, turn, turn, engine.lines[text, None])


def _read(engine: Engine, turn: Turn, seen: Turn, line: Line) -> Order | Refusal:
    if engine.templates and (listed := _find_listed(engine, turn, line)):
        return listed
    order: Order | Refusal | None
    try:
        order = engine.chains["parse_order"](seen, line)
    except UnreadableOrder as error:
        order = attrs.evolve(error.refusal, rule=error.refusal.rule or group_of(culprit(error) or "core"))
    if engine.templates and not isinstance(order, Order):
        order = _by_template(engine, seen, line, order)
    if order is None:
        return turn.refuse(reasons.UNREADABLE, problem=f"{quote(line.text)} is not an order of this game.")
    return order


def _find_listed(engine: Engine, turn: Turn, line: Line) -> Order | None:
    """Listed orders come first, which settles values with spaces in them and templates that overlap."""
    if not any(template.resembles(line.text) for template in engine.templates):
        return None
    exact, loose, without_actor = turn.cached(_spellings, engine, line.side)
    key = loosely(line.text)
    found = exact.get(line.text) or loose.get(key) or without_actor.get(key) or ()
    return found[0] if len(found) == 1 else None


def _spellings(turn: Turn, engine: Engine, side: str | None) -> list[dict[str, list[Order]]]:
    """A side's listed orders by their text, by its loose form, and by that without the actor."""
    tables: list[dict[str, list[Order]]] = [{}, {}, {}]
    for actor, owner in acting(turn).items():
        for order in (
            templated_orders(as_seen_by(engine, turn, owner), actor) if side in (None, owner) else ()
        ):
            template = template_of(type(order))
            assert template is not None
            keys = tidy(str(order)), loosely(str(order)), loosely(template.write(order, actor=False))
            for table, key in zip(tables, keys, strict=True):
                table.setdefault(key, []).append(order)
    return tables


def _names(turn: Turn) -> Names:
    return Names((*turn.units, *turn.sides, *turn.board.cells))


def _by_template(engine: Engine, turn: Turn, line: Line, refusal: Refusal | None) -> Order | Refusal | None:
    """An order that is not listed, the form that the text was meant to have, or else the game's refusal."""
    for template in engine.templates:
        if template.resembles(line.text) and (order := template.read(line.text, turn.cached(_names))):
            return order
    meant = [template for template in engine.templates if template.is_named_in(line.text)]
    if not meant and refusal is None:
        meant = [template for template in engine.templates if not template.cls.host_only]
    if not meant:
        return refusal
    forms = tuple(template.form for template in meant)
    return turn.refuse(reasons.WRONG_FORM, choices=" or ".join(map(repr, forms)), forms=forms)
