"""Orders whose notation comes from a template."""

from __future__ import annotations

import builtins
import dataclasses
import enum
import functools
import re
import string
import sys
import typing
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from types import GenericAlias
from typing import Any, Literal, TypeVar

import attrs

from ..base.errors import AssemblyError
from ..base.names import Names, fold, quote, tidy
from ..base.values import Number
from .order import Order

OrderT = TypeVar("OrderT", bound=Order)
_SCALARS = (str, int, Fraction, Number, bool)
_GAP = r"[\s:,]"
_MOST_ENDS = 8  # The places tried for the end of one field, so that a long line is read quickly.


def loosely(text: str) -> str:
    """The form in which orders are compared: without case, accents, colons, commas or a full stop."""
    return fold(text.replace(":", " ").replace(",", " ").rstrip(". "))


def _write(value: Any) -> str:
    if isinstance(value, tuple):
        return " ".join(map(_write, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, enum.Enum):
        return value.value if isinstance(value.value, str) else value.name.lower()
    return str(value)


def _choices(kind: Any) -> Sequence[Any]:
    if typing.get_origin(kind) is Literal:
        return typing.get_args(kind)
    if isinstance(kind, type) and issubclass(kind, enum.Enum):
        return list(kind)
    return (True, False) if kind is bool else ()


def _item_type(kind: Any) -> Any:
    arguments = typing.get_args(kind)
    return arguments[0] if typing.get_origin(kind) is tuple and arguments[1:] == (...,) else None


def _read(kind: Any, text: str, names: Names) -> Any:
    """A field's value from its text, or ``ValueError``."""
    if item := _item_type(kind):
        return tuple(_read(item, word, names) for word in text.split())
    if choices := _choices(kind):
        return choices[[fold(_write(choice)) for choice in choices].index(fold(text))]
    if kind is str and text:
        return names.find(text) or text
    if not re.fullmatch(r"[-+]?[0-9]{1,30}([./][0-9]{0,29}[1-9][0-9]{0,29})?", text):
        raise ValueError(text)
    return int(text) if kind is int else Fraction(text)


def _plain_type(kind: Any) -> Any:
    """The type behind a ``NewType`` or a ``type`` statement."""
    if item := _item_type(kind):
        return GenericAlias(tuple, (_plain_type(item), ...))
    behind = getattr(kind, "__supertype__", None) or getattr(kind, "__value__", None)
    return kind if behind is None else _plain_type(behind)


def _pattern(literal: str) -> re.Pattern[str]:
    """Matches a template's own text in any case, with or without its accents, colons and commas."""
    if not (words := literal.replace(":", " ").replace(",", " ").split()):
        return re.compile(f"{_GAP}+|^|$" if literal else "^|$")
    body = f"{_GAP}+".join(f"(?:{re.escape(word)}|{re.escape(fold(word))})" for word in map(tidy, words))
    # In "{count}d{sides}" the letter touches its neighbours, but "to" must not be found in "tower".
    before = r"(?<!\w)" if re.match(rf"{_GAP}+\w", literal) else ""
    after = r"(?!\w)" if re.search(rf"\w{_GAP}+$", literal) else ""
    return re.compile(f"{_GAP}*{before}{body}{after}{_GAP}*", re.IGNORECASE)


class Template:
    """How one class of order is written and read.

    :param scope: The names around the class, for annotations that are text.
    """

    def __init__(self, text: str, cls: type[Order], scope: Mapping[str, Any]) -> None:
        self.cls = cls
        self._title = f"The template of {cls.__name__}"
        try:
            self._literals, self._fields = self._parse(text)
            hints = typing.get_type_hints(cls, localns=dict(scope))
        except (ValueError, NameError) as error:
            raise AssemblyError(f"{self._title} cannot be read: {error}.") from None
        self._types = {field.name: _plain_type(hints.get(field.name)) for field in attrs.fields(cls)}
        self._check()
        self._text = text
        self._patterns = [*map(_pattern, self._literals)]
        self._words = re.findall(r"\w+", fold(" ".join(self._literals)))
        self.form = text.format_map({name: f"<{name}>" for name in self._fields})
        """The template as a player is shown it."""

    @staticmethod
    def _parse(text: str) -> tuple[list[str], list[str]]:
        """The template's own text before, between and after its fields; and their names."""
        if not text.isprintable():
            raise ValueError("an order is one line of printable text")
        literals, fields = [""], []
        for literal, name, spec, conversion in string.Formatter().parse(text):
            literals[-1] += literal
            if spec or conversion:
                raise ValueError(f"write {{{name}}} with no format")
            if name is not None:
                fields.append(name)
                literals.append("")
        return literals, fields

    def _check(self) -> None:
        title = self._title
        for name in self._fields:
            if name not in self._types:
                hint = Names(self._types).hint(name)
                raise AssemblyError(f"{title} has the unknown field {name!r}. {hint}")
        for name, kind in self._types.items():
            if self._fields.count(name) != 1:
                raise AssemblyError(f"{title} must have {{{name}}} once, so that its text reads back.")
            item = _item_type(kind) or kind
            if item not in _SCALARS and not _choices(item):
                raise AssemblyError(
                    f"{title} cannot write {name}. A field is a str, int, Fraction, bool, enum or literal, "
                    "or a `tuple[..., ...]` of one of those."
                )
        if self.cls.host_only and not all(self._literals[1:-1]):
            raise AssemblyError(f"{title} needs a space between its fields, so that its text reads back.")

    def write(self, order: Order, *, actor: bool = True) -> str:
        values = {name: _write(getattr(order, name)) for name in self._fields}
        return self._text.format_map(values if actor else values | {"actor": ""}).strip()

    def resembles(self, text: str) -> bool:
        """Whether the text has all of the template's own words, so that it is worth reading as one."""
        folded = fold(text)
        return all(word in folded for word in self._words)

    def is_named_in(self, text: str) -> bool:
        """Whether the text has the template's first word, so that it was probably meant as one."""
        return not {*self._words[:1]}.isdisjoint(re.findall(r"\w+", fold(text)))

    def read(self, text: str, names: Names, actor: str | None = None) -> Order | None:
        """The order that the text writes, if any.

        :param names: The units, cells and sides. They correct case, and settle where a value ends.
        :param actor: Whose order it is if the text names nobody.
        """
        text = tidy(text)
        values = self._values(text, names)
        if values is None and actor is not None and self._fields[0] == "actor":
            values = self._values(f"{self._literals[0]}{actor}: {text}", names)
        try:
            return None if values is None else self.cls(**values)
        except ValueError:  # From a validator of the class.
            return None

    def _values(self, text: str, names: Names) -> dict[str, Any] | None:
        @functools.cache
        def from_field(index: int, start: int) -> dict[str, Any] | None:
            if index == len(self._fields):
                return {} if text[start:] in ("", ".") else None
            name = self._fields[index]
            for end, next_start in self._ends(text, start, index, names):
                if (rest := from_field(index + 1, next_start)) is not None:
                    try:
                        return {name: _read(self._types[name], text[start:end].strip(), names), **rest}
                    except ValueError:
                        continue
            return None

        opening = self._patterns[0].match(text)
        return opening and from_field(0, opening.end())

    def _ends(self, text: str, start: int, index: int, names: Names) -> list[tuple[int, int]]:
        """Where a field's value may end, likeliest first, each with where the next one then starts."""
        literal = self._literals[index + 1]
        exact = re.compile(re.escape(literal)).finditer(text, start) if literal else ()
        loose = self._patterns[index + 1].finditer(text, start)
        spans = [found.span() for matches in (exact, loose) for found in islice(matches, _MOST_ENDS)]
        spans += [(len(text) - 1, len(text))] if not literal and text.endswith(".") else []
        return sorted(spans, key=lambda span: names.find(text[start : span[0]]) is None)


def template_of(cls: type) -> Template | None:
    found: Template | None = vars(cls).get("_template")
    return found


@typing.dataclass_transform(frozen_default=True, field_specifiers=(attrs.field,))
def order(
    template: str, *, type: str | None = None
) -> Callable[[builtins.type[OrderT]], builtins.type[OrderT]]:
    """Make a subclass of :class:`Order` a frozen class that is written and read by a template.

    Such an order is legal exactly when it is listed and no ``check_order`` rule refuses it. A host's order
    needs no listing.

    :param template: Its text, with each field once in braces: ``"{actor}: push {target} {cells}"``.
    :param type: Its ``type``. The default is the class's name in lower case, with underscores between words.
    """
    if not isinstance(template, str):
        raise AssemblyError('rw.order takes a template, as in `@rw.order("{actor}: wait")`.')

    def declare(cls: Any) -> Any:
        if not (isinstance(cls, builtins.type) and issubclass(cls, Order)):
            raise AssemblyError(f"rw.order marks a subclass of rw.Order, not {quote(cls)}.")
        if "__attrs_attrs__" in vars(cls) or dataclasses.is_dataclass(cls) or "__str__" in vars(cls):
            raise AssemblyError(
                f"rw.order makes {cls.__name__} a frozen class and writes its `__str__`. Leave those out."
            )
        made: Any = cls
        words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", cls.__name__).lower().strip("_")
        made.type = type or vars(cls).get("type") or words
        made.__str__ = lambda self: self._template.write(self)
        made = attrs.frozen(made)
        caller = sys._getframe(1)
        made._template = Template(template, made, {**caller.f_globals, **caller.f_locals})
        return made

    return declare
