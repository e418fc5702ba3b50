"""Orders whose notation comes from a template."""

from __future__ import annotations

import builtins
import enum
import re
import string
import typing
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, Literal, TypeVar

import attrs

from .._base.errors import AssemblyError
from .._base.names import Names, fold, quote, tidy
from .._base.values import Number
from .order import Order

OrderT = TypeVar("OrderT", bound=Order)
_SCALARS = (str, int, Fraction, Number, bool)


def loosely(text: str) -> str:
    """The form in which orders are compared: without case, accents, colons or commas."""
    return fold(_without_punctuation(text))


def _without_punctuation(text: str) -> str:
    return text.replace(":", " ").replace(",", " ")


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
    if kind is str:
        return names.find(text) or text
    if not re.fullmatch(r"[-+]?[0-9]{1,30}([./][0-9]{0,29}[1-9][0-9]{0,29})?", text):
        raise ValueError(text)
    return int(text) if kind is int else Fraction(text)


class Template:
    """How one class of order is written and read."""

    def __init__(self, text: str, cls: type[Order]) -> None:
        self.cls = cls
        try:
            self._parts = [(literal, name) for literal, name, _, _ in string.Formatter().parse(text)]
            self._types = {field.name: field.type for field in attrs.fields(attrs.resolve_types(cls))}
        except (ValueError, NameError) as error:
            raise AssemblyError(f"The template of {cls.__name__} cannot be read: {error}.") from None
        self._check([name for _, name in self._parts if name is not None])
        self.form = "".join(literal + (f"<{name}>" if name else "") for literal, name in self._parts)
        """The template as a player is shown it."""
        self._words = {word for literal, _ in self._parts for word in re.findall(r"\w+", fold(literal))}

    def _check(self, named: list[str]) -> None:
        title = f"The template of {self.cls.__name__}"
        for name in named:
            if name not in self._types:
                raise AssemblyError(
                    f"{title} has the unknown field {name!r}. {Names(self._types).hint(name)}"
                )
        for name, kind in self._types.items():
            if named.count(name) != 1:
                raise AssemblyError(f"{title} must have {{{name}}} once, so that its text reads back.")
            item = _item_type(kind) or kind
            if item not in _SCALARS and not _choices(item):
                raise AssemblyError(
                    f"{title} cannot write {name}. A field is a str, int, Fraction, bool, enum or literal, "
                    "or a `tuple[..., ...]` of one of those."
                )

    def write(self, order: Order, *, actor: bool = True) -> str:
        shown = [(text, name if actor or name != "actor" else None) for text, name in self._parts]
        return "".join(text + (_write(getattr(order, name)) if name else "") for text, name in shown).strip()

    def resembles(self, text: str) -> bool:
        """Whether the text has all of the template's own words, so that it is worth reading as one."""
        folded = fold(text)
        return all(word in folded for word in self._words)

    def is_named_in(self, text: str) -> bool:
        """Whether the text has any of the template's own words, so that it was probably meant as one."""
        return not self._words.isdisjoint(re.findall(r"\w+", fold(text)))

    def read(self, text: str, names: Names) -> Order | None:
        """The order that the text writes, if any. ``names`` corrects the case of units, cells and sides."""
        rest, values = tidy(_without_punctuation(text)), dict[str, str]()
        literals = [tidy(_without_punctuation(literal)) for literal, _ in self._parts]
        if not rest.lower().startswith(literals[0].lower()):
            return None
        rest = rest[len(literals[0]) :].lstrip()
        for (_, name), following in zip(self._parts, [*literals[1:], None], strict=True):
            if name is not None:
                values[name], rest = self._split(rest, following, is_last=len(values) + 1 == len(self._types))
        if rest or not all(text or _item_type(self._types[name]) for name, text in values.items()):
            return None
        try:
            return self.cls(**{name: _read(self._types[name], text, names) for name, text in values.items()})
        except ValueError:
            return None

    @staticmethod
    def _split(text: str, following: str | None, is_last: bool) -> tuple[str, str]:
        """A field's text, which ends at the words that follow it or else at a space; and the rest."""
        if not following:
            value, _, rest = (text, "", "") if is_last else text.partition(" ")
            return value, rest
        before, after = (r"\b" if edge.isalnum() else "" for edge in (following[0], following[-1]))
        value, *rest_if_any = re.split(before + re.escape(following) + after, text, maxsplit=1, flags=re.I)
        return (value.strip(), rest_if_any[0].strip()) if rest_if_any else ("", text)


def template_of(cls: type) -> Template | None:
    found: Template | None = getattr(cls, "_template", None)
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
        made: Any = cls
        words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", cls.__name__).lower().strip("_")
        made.type = type or vars(cls).get("type") or words
        made.__str__ = lambda self: self._template.write(self)
        made = attrs.frozen(made)
        made._template = Template(template, made)
        return made

    return declare
