"""From a line of text to an order: by the game's own notation, or by an order's template."""

from __future__ import annotations

from collections.abc import Callable

import attrs

from ...base.errors import culprit
from ...base.names import Names, quote, tidy
from ...base.values import plain
from ...model import refusals as reasons
from ...model.order import Line, Order
from ...model.refusals import Refusal, UnreadableOrder
from ...model.state import pause_of
from ...model.template import loosely, template_of
from ...rules.rule import group_of
from ...rules.turn import Turn
from ..engine import Engine
from ..knowledge.sight import as_seen_by, has_unseen_units
from .actors import acting
from .answers import parse_answer
from .listing import templated_orders
from .quotas import start_of


class TextFromData(str):
    """The text of an order that came as data. It may leave out a field, so it must be read as that order."""

    meant: Order | str
    """The order, or why the data makes none."""

    @classmethod
    def of(cls, text: str, meant: Order | str) -> TextFromData:
        made = cls(text)
        made.meant = meant
        return made

    def read(self, engine: Engine, turn: Turn, side: str | None, host: bool) -> Order | Refusal:
        problem = self.meant
        if isinstance(problem, Order):
            read = parse(engine, turn, str(self), side, host)
            if isinstance(read, Refusal) or _agree(read, problem):
                return read
            # A value that is none of a field's options is read as text. The game says better what is wrong.
            owner = None if pause_of(turn.before) else acting(turn).get(read.actor)
            if owner and side in (None, owner) and (refusal := engine.check(as_seen_by(turn, owner), read)):
                return refusal
            problem = f"The order's fields disagree with its text, {quote(str(self))}."
        return turn.refuse(reasons.UNREADABLE, problem=problem, text=start_of(str(self)))


def _agree(read: Order, meant: Order) -> bool:
    """Whether two orders are the same as data, in which a set is a list in any order."""
    found, wanted = plain(read), plain(meant)
    for name in found.keys() & wanted.keys():
        if isinstance(getattr(read, name, None), frozenset) and isinstance(wanted[name], list):
            found[name], wanted[name] = sorted(found[name], key=repr), sorted(wanted[name], key=repr)
    return (read.type, found) == (meant.type, wanted)


def parse(engine: Engine, turn: Turn, text: str, side: str | None, host: bool = False) -> Order | Refusal:
    """The order that the text writes, legal or not, or why it writes none.

    :param host: Read it with every unit in sight, rather than as its side would have it read.
    """
    if type(text) is TextFromData:
        return text.read(engine, turn, side, host)
    line, seen = engine.lines[text, side], turn
    if engine.asks and (pause := pause_of(turn.before)):
        return parse_answer(turn, pause.question, line)
    if not host and has_unseen_units(turn):
        seen = as_seen_by(turn, side or _writer(engine, turn, text))
    if engine.templates and (listed := _find_listed(engine, turn, line)):
        return listed
    order: Order | Refusal | None
    try:
        order = engine.parse_order(seen, line)
    except UnreadableOrder as error:
        order = attrs.evolve(error.refusal, rule=error.refusal.rule or group_of(culprit(error) or "core"))
    if engine.templates and not isinstance(order, Order):
        order = _by_template(engine, turn, seen, line, order)
    if order is None:
        problem = f"{quote(line.text)} is not an order of this game."
        return turn.refuse(reasons.UNREADABLE, problem=problem, text=start_of(line.text))
    return order


def _writer(engine: Engine, turn: Turn, text: str) -> str | None:
    """The side that a text must be from, when nobody has said."""
    sides = set(acting(turn).values())
    order = parse(engine, turn, text, None, host=True)
    if isinstance(order, Order):
        return None if order.host_only else turn.before.side_of(order.actor)
    return sides.pop() if len(sides) == 1 else None


def _find_listed(engine: Engine, turn: Turn, line: Line) -> Order | Refusal | None:
    """Listed orders come first, which settles values with spaces in them and templates that overlap."""
    if not any(template.resembles(line.text) for template in engine.templates):
        return None
    for spell in (_exactly, _loosely, _without_actor):
        key = line.text if spell is _exactly else loosely(line.text)
        if found := turn.cached(_by_spelling, spell, line.side).get(key):
            if len(found) > 1 and spell is _exactly:
                problem = f"{quote(line.text)} is how the rules write both {found[0]!r} and {found[1]!r}."
                return turn.refuse(reasons.UNREADABLE, problem=problem, text=start_of(line.text))
            return found[0] if len(found) == 1 else None
    return None


def _exactly(order: Order) -> str:
    return tidy(str(order))


def _loosely(order: Order) -> str:
    return loosely(str(order))


def _without_actor(order: Order) -> str:
    template = template_of(type(order))
    assert template is not None
    return loosely(template.write(order, actor=False))


def _by_spelling(turn: Turn, spell: Callable[[Order], str], side: str | None) -> dict[str, list[Order]]:
    """The listed orders of a side, or of all, by one way of writing them."""
    table: dict[str, list[Order]] = {}
    for actor, owner in acting(turn).items():
        if side in (None, owner):
            for order in templated_orders(as_seen_by(turn, owner), actor):
                table.setdefault(spell(order), []).append(order)
    return table


def _names(turn: Turn) -> Names:
    return Names((*turn.units, *turn.sides, *turn.board.cells))


def _by_template(
    engine: Engine, turn: Turn, seen: Turn, line: Line, refusal: Refusal | None
) -> Order | Refusal | None:
    """An order that is not listed, the form that the text was meant to have, or else the game's refusal."""
    actors = [actor for actor, owner in acting(turn).items() if line.side in (None, owner)]
    sole = actors[0] if len(actors) == 1 else None
    for template in engine.templates:
        if template.resembles(line.text) and (order := template.read(line.text, seen.cached(_names), sole)):
            return order
    meant = [template for template in engine.templates if template.is_named_in(line.text)]
    if not meant and refusal is None:
        meant = [template for template in engine.templates if not template.cls.host_only]
    if not meant:
        return refusal
    forms = tuple(template.form for template in meant)
    return turn.refuse(reasons.WRONG_FORM, choices=" or ".join(map(repr, forms)), forms=forms)
