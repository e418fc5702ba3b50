"""Orders whose notation comes from a template."""

from __future__ import annotations

import contextlib
import dataclasses
import enum
import functools
import re
import string
import typing
from collections.abc import Callable, Collection, Mapping, Sequence, Set
from fractions import Fraction
from itertools import islice
from types import GenericAlias
from typing import Any, Literal, TypeVar

import attrs

from ..base.errors import AssemblyError
from ..base.names import Names, fold, tidy
from ..base.values import Number, in_order
from .order import Order

OrderT = TypeVar("OrderT", bound=Order)
_SCALARS = (str, int, Fraction, Number, bool)
_GAP = r"[\s:,]"


def loosely(text: str) -> str:
    """The form in which orders are compared: without case, accents, colons, commas or a full stop."""
    return fold(text.replace(":", " ").replace(",", " ").rstrip(". "))


def written(value: Any) -> str:
    """A field's value as an order writes it."""
    if isinstance(value, (tuple, list, Set)):
        return " ".join(map(written, in_order(value) if isinstance(value, Set) else value))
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
        return choices[[fold(written(choice)) for choice in choices].index(fold(text))]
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


class Wording:
    """A template's own text and its fields, to be filled in or matched against a line.

    :param title: What messages call it.
    :param most_ends: The places tried for the end of one field, so that a long line is read quickly.
    """

    def __init__(self, text: str, title: str, most_ends: int = 8) -> None:
        try:
            self.literals, self.fields = _parse(text)
        except ValueError as error:
            raise AssemblyError(f"{title} cannot be read: {error}.") from None
        self.text, self.title, self._most_ends = text, title, most_ends
        self._patterns = [*map(_pattern, self.literals)]
        self.words = re.findall(r"\w+", fold(" ".join(self.literals)))
        shown = [*(f"<{name}>" for name in self.fields), ""]
        self.form = "".join(literal + name for literal, name in zip(self.literals, shown, strict=True))
        """The template as a player is shown it."""

    def require_fields(self, names: Collection[str]) -> None:
        """Raise ``AssemblyError`` unless it has each of these fields once, and no other."""
        for name in self.fields:
            if name not in names:
                raise AssemblyError(f"{self.title} has the unknown field {name!r}. {Names(names).hint(name)}")
        for name in names:
            if self.fields.count(name) != 1:
                raise AssemblyError(f"{self.title} must have {{{name}}} once, so that its text reads back.")

    def resembles(self, text: str) -> bool:
        """Whether the text has all of the template's own words, so that it is worth reading as one."""
        folded = fold(text)
        return all(word in folded for word in self.words)

    def is_named_in(self, text: str) -> bool:
        """Whether the text has the template's first word, so that it was probably meant as one."""
        return not {*self.words[:1]}.isdisjoint(re.findall(r"\w+", fold(text)))

    def match(
        self, text: str, read: Callable[[str, str], Any], is_known: Callable[[str, str], bool]
    ) -> dict[str, Any] | None:
        """The fields' values, if the text fits.

        :param read: Gives a field's value from its name and its text, or raises ``ValueError``.
        :param is_known: Whether a text is a likely value of a field, which settles where the value ends.
        """

        @functools.cache
        def from_field(index: int, start: int) -> dict[str, Any] | None:
            if index == len(self.fields):
                return {} if text[start:] in ("", ".") else None
            name, ends = self.fields[index], self._ends(text, start, index)
            for end, next_start in sorted(ends, key=lambda span: not is_known(name, text[start : span[0]])):
                if (rest := from_field(index + 1, next_start)) is not None:
                    with contextlib.suppress(ValueError):
                        return {name: read(name, text[start:end].strip()), **rest}
            return None

        opening = self._patterns[0].match(text)
        return opening and from_field(0, opening.end())

    def _ends(self, text: str, start: int, index: int) -> list[tuple[int, int]]:
        """Where a field's value may end, each with where the next one then starts."""
        literal, is_last = self.literals[index + 1], index + 1 == len(self.fields)
        exact = re.compile(re.escape(literal)).finditer(text, start) if literal or not is_last else ()
        loose = self._patterns[index + 1].finditer(text, start)
        spans = [found.span() for matches in (exact, loose) for found in islice(matches, self._most_ends)]
        return spans + ([(len(text) - 1, len(text))] if not literal and text.endswith(".") else [])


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


class Template(Wording):
    """How one class of order is written and read.

    :param scope: The names around the class, for annotations that are text.
    """

    def __init__(self, text: str, cls: type[Order], scope: Mapping[str, Any]) -> None:
        super().__init__(text, f"The template of {cls.__name__}")
        self.cls = cls
        try:
            hints = typing.get_type_hints(cls, localns=dict(scope))
        except NameError as error:
            raise AssemblyError(f"{self.title} cannot be read: {error}.") from None
        self._types = {field.name: _plain_type(hints.get(field.name)) for field in attrs.fields(cls)}
        self.require_fields(self._types)
        for name, kind in self._types.items():
            item = _item_type(kind) or kind
            if item not in _SCALARS and not _choices(item):
                raise AssemblyError(
                    f"{self.title} cannot write {name}. A field is a str, int, Fraction, bool, enum or "
                    "literal, or a `tuple[..., ...]` of one of those."
                )
        if cls.host_only and not all(self.literals[1:-1]):
            raise AssemblyError(
                f"{self.title} needs a space between its fields, so that its text reads back."
            )

    def write(self, order: Order, *, actor: bool = True) -> str:
        values = {name: written(getattr(order, name)) for name in self.fields}
        return self.text.format_map(values if actor else values | {"actor": ""}).strip()

    def read(self, text: str, names: Names, actor: str | None = None) -> Order | None:
        """The order that the text writes, if any.

        :param names: The units, cells and sides. They correct case, and settle where a value ends.
        :param actor: Whose order it is if the text names nobody.
        """

        def values_in(line: str) -> dict[str, Any] | None:
            return self.match(
                line,
                lambda name, value: _read(self._types[name], value, names),
                lambda name, value: names.find(value) is not None,
            )

        text = tidy(text)
        values = values_in(text)
        if values is None and actor is not None and self.fields[0] == "actor":
            values = values_in(f"{self.literals[0]}{actor}: {text}")
        try:
            return None if values is None else self.cls(**values)
        except ValueError:  # From a validator of the class.
            return None


def template_of(cls: type) -> Template | None:
    found: Template | None = vars(cls).get("_template")
    return found


def with_template(
    cls: type[OrderT], template: str, type_name: str | None, scope: Mapping[str, Any]
) -> type[OrderT]:
    """The class, frozen, and written and read by the template."""
    if "__attrs_attrs__" in vars(cls) or dataclasses.is_dataclass(cls) or "__str__" in vars(cls):
        raise AssemblyError(
            f"rw.order makes {cls.__name__} a frozen class and writes its `__str__`. Leave those out."
        )
    made: Any = cls
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", cls.__name__).lower().strip("_")
    made.type = type_name or vars(cls).get("type") or words
    made.__str__ = lambda self: self._template.write(self)
    made = attrs.frozen(made)
    made._template = Template(template, made, scope)
    return typing.cast(type[OrderT], made)
