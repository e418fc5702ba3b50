"""Fluent's side of a language: fields as variables, and the functions that catalogues call."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from babel import Locale
from babel.lists import format_list
from fluent.runtime import FluentBundle, FluentResource
from fluent.runtime.types import FluentNone, FluentType
from fluent.syntax import ast

from ..._core.base.errors import InvalidData, Problem, RuleError
from ..._core.base.names import fold, printable
from ..._core.base.values import plain
from ..files import read_text

_PRESENCE_TEST = re.compile(r"\$(has-[\w-]+)")
_NUMBERED = re.compile(r"(.*?\D)([ #_-]?\d+)?", re.DOTALL)
_LONGEST_NAME = 200
_SEPARATORS = {"commas": ", ", "semicolons": "; "}


class _Unseen(FluentType):
    """A field that is None, as fog makes it. It selects the variant ``[none]``."""

    def __init__(self, word: Callable[[], str]) -> None:
        self._word = word

    def format(self, locale: Locale) -> str:
        return self._word()

    def __eq__(self, other: object) -> bool:
        return other == "none"

    __hash__ = None  # type: ignore[assignment]


class _List(FluentType):
    def __init__(self, items: Iterable[Any], type: str = "and") -> None:
        self.items, self._type = tuple(items), type

    def format(self, locale: Locale) -> str:
        texts = [item.format(locale) if isinstance(item, FluentType) else str(item) for item in self.items]
        if self._type in _SEPARATORS:
            return _SEPARATORS[self._type].join(texts)
        return format_list(texts, "or" if self._type == "or" else "standard", locale)


def _items(value: Any) -> tuple[Any, ...]:
    return value.items if isinstance(value, _List) else () if isinstance(value, _Unseen) else (value,)


def _each(value: Any, change: Callable[[Any], Any]) -> Any:
    return _List(_each(item, change) for item in value.items) if isinstance(value, _List) else change(value)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


class Messages:
    """One language's catalogues, merged.

    :param locales: The language's codes, the most particular first.
    :param catalogues: Each one's name, with its file or text. Later ones override earlier ones.
    """

    def __init__(self, locales: Sequence[str], catalogues: Iterable[tuple[str, Path | str]]) -> None:
        functions: dict[str, Any] = {
            "NAME": lambda value, form=None: _each(value, lambda item: self.name(self._text(item), form)),
            "GENDER": lambda value: self._gender(self._entry(self._text(value))[0]),
            "CAPITAL": lambda value: _capital(self._text(value)),
            "QUOTE": lambda value: _each(value, self._quoted),
            "LIST": lambda value, type="and": _List(_items(value), type),
            "COUNT": lambda value: len(_items(value)),
            "SAME": lambda one, other: "yes" if isinstance(one, (str, int)) and one == other else "no",
            "EACH": self._for_each,
            "REPLACE": self._replaced,
        }
        # Babel refuses a code with parts that it does not expect, and has no plural rules for some languages.
        known = [code for code in locales if re.fullmatch("[a-z]+(-[a-z]{2})?", code)]
        self._bundle = FluentBundle([*known, "en"], functions, use_isolating=False)
        self._absent: dict[str, str] = {}
        for name, catalogue in catalogues:
            text = read_text(catalogue, encoding="utf-8") if isinstance(catalogue, Path) else catalogue
            source = str(catalogue) if isinstance(catalogue, Path) else f"The translations {name}"
            self._bundle.add_resource(_parsed(text, source), allow_overrides=True)
            self._absent |= dict.fromkeys(_PRESENCE_TEST.findall(text), "no")

    def format(self, id: str, fields: Mapping[str, Any], attribute: str | None = None) -> str | None:
        """None if there is no such message, or it needs a field that is not given."""
        if not self._bundle.has_message(id):
            return None
        message = self._bundle.get_message(id)
        pattern = message.value if attribute is None else message.attributes.get(attribute)
        if pattern is None:
            return None
        try:
            text, errors = self._bundle.format_pattern(pattern, self._absent | dict(self._variables(fields)))
        except TypeError:  # Fluent's way with a function's number where it expects text.
            return None
        return None if errors else self._text(text)

    def _variables(self, fields: Mapping[Any, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
        for key, given in fields.items():
            try:
                value = plain(given)
            except RuleError:
                value = str(given)
            if value:
                yield f"has-{prefix}{key}", "yes"
            if isinstance(value, dict):
                yield from self._variables(value, f"{prefix}{key}-")
            yield f"{prefix}{key}", self._value(key, value)

    def _value(self, field: str, value: Any) -> Any:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, (list, dict)):
            return _List(self._value(field, item) for item in value)
        if value is None:
            return _Unseen(lambda: self.format(f"unseen-{field}", {}) or self.format("unseen", {}) or "?")
        return value

    def _text(self, value: Any) -> str:
        if isinstance(value, FluentNone):
            raise ValueError("The field is missing.")
        return value.format(self._bundle._babel_locale) if isinstance(value, FluentType) else str(value)

    def _entry(self, name: str) -> tuple[str | None, str]:
        """The id of a name's message, if it has one, and the number that follows it, as in "robot 3"."""
        parts = _NUMBERED.fullmatch(name) if len(name) <= _LONGEST_NAME else None
        for stem, number in ((name, ""), parts.groups("")) if parts else ():
            id = "name-" + "-".join(re.findall(r"[^\W_]+", fold(stem)))
            if self._bundle.has_message(id):
                return id, name[len(stem.rstrip(" #_-")) :] if number else ""
        return None, ""

    def _gender(self, id: str | None) -> str:
        return (id and self.format(id, {}, "gender")) or "none"

    def name(self, name: str, form: str | None = None) -> str:
        id, number = self._entry(name)
        if id and form and (inflected := self.format(id, {}, form)):
            return inflected + number
        if id and (word := self.format(id, {})):
            name = (_capital(word) if name[0].isupper() else word) + number
        return (form and self.format(f"form-{form}", {"name": name, "gender": self._gender(id)})) or name

    def _for_each(self, id: str, *lists: Any) -> _List:
        """A message for each item of a list, as ``$first``, or of two lists side by side."""
        rows = zip(*(map(self._text, _items(each)) for each in lists), strict=False)
        said = [self.format(id, dict(zip(("first", "second"), row, strict=False))) for row in rows]
        if None in said:
            raise LookupError(id)
        return _List(said)

    def _replaced(self, text: Any, old: Any, new: Any) -> str:
        """The text with each of some whole words or phrases changed for another."""
        changes = dict(zip(map(self._text, _items(old)), map(self._text, _items(new)), strict=True))
        either = "|".join(map(re.escape, sorted(changes, key=len, reverse=True)))
        return re.sub(rf"(?<!\w)(?:{either})(?!\w)", lambda found: changes[found[0]], self._text(text))

    def _quoted(self, value: Any) -> str:
        text = printable(self._text(value))  # It is often a player's, and may be shown in a terminal.
        return self.format("quoted", {"text": text}) or f'"{text}"'


def _parsed(text: str, source: str) -> ast.Resource:
    resource = FluentResource(text)
    problems = [
        Problem(f"line {text.count(chr(10), 0, note.span.start if note.span else 0) + 1}", f"{note.message}.")
        for entry in resource.body
        if isinstance(entry, ast.Junk)
        for note in entry.annotations
    ]
    if problems:
        raise InvalidData(source, problems[:20])
    return resource
