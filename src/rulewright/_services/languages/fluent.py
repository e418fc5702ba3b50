"""Fluent's side of a language: fields as variables, and the functions that catalogues call."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

from babel import Locale
from babel.lists import format_list
from fluent.runtime import FluentBundle, FluentResource
from fluent.runtime.types import FluentNone, FluentType, fluent_date, fluent_number
from fluent.runtime.utils import reference_to_id
from fluent.syntax import ast
from fluent.syntax.visitor import Visitor

from ..._core.base.errors import InvalidData, Problem, RuleError, RulewrightWarning
from ..._core.base.names import Names, fold, printable
from ..._core.base.values import plain
from ..data_limits import FRACTION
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


def _number(value: Any, **options: Any) -> Any:
    """Fluent's own ``NUMBER``, which also takes a fraction as a save or a view writes it."""
    is_fraction = isinstance(value, str) and FRACTION.fullmatch(value)
    return fluent_number(float(Fraction(value)) if is_fraction else value, **options)


def _plain(value: Any) -> Any:
    """As ``plain`` gives it, except that a fraction is a number. Fluent has plural forms only for floats."""
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if type(value) in (list, tuple):
        return [*map(_plain, value)]
    try:
        return plain(value)
    except RuleError:
        return str(value)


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
            "COUNT": lambda value: fluent_number(len(_items(value))),
            "NUMBER": _number,
            "DATETIME": fluent_date,
            "SAME": lambda one, other: "yes" if isinstance(one, (str, int, float)) and one == other else "no",
            "EACH": self._for_each,
            "REPLACE": self._replaced,
        }
        # Babel refuses a code with parts that it does not expect, and has no plural rules for some languages.
        known = [code for code in locales if re.fullmatch("[a-z]+(-[a-z]{2})?", code)]
        self._bundle = FluentBundle([*known, "en"], functions, use_isolating=False)
        self._absent: dict[str, str] = {}
        self._sources: dict[str, str] = {}  # By a message's id, the catalogue that it is from.
        self._read: list[tuple[str, str, str, ast.Resource]] = []
        for name, catalogue in catalogues:
            text = read_text(catalogue, encoding="utf-8") if isinstance(catalogue, Path) else catalogue
            source = str(catalogue) if isinstance(catalogue, Path) else f"The translations {name}"
            resource = _parsed(text, source)
            self._read.append((name, source, text, resource))
            self._bundle.add_resource(resource, allow_overrides=True)
            self._sources |= {
                entry.id.name: source for entry in resource.body if isinstance(entry, ast.Message)
            }
            self._absent |= dict.fromkeys(_PRESENCE_TEST.findall(text), "no")
        defined = Names(
            [*_definitions(resource for *_, resource in self._read), *(f"{name}()" for name in functions)]
        )
        for _, source, text, resource in self._read:
            _check_references(resource, defined, text, source)

    def check_ids(self, sentences: Mapping[str, Names], catalogues: Container[str]) -> None:
        """Refuse a message whose id is a slip for that of a sentence, since it would never be used.

        :param sentences: The names of the sentences, by the first word of their ids.
        :param catalogues: The names of those to check.
        """
        for name, source, text, resource in self._read:
            messages = {entry.id.name: entry for entry in resource.body if isinstance(entry, ast.Message)}
            if name in catalogues and (
                problems := [
                    Problem(_line(text, entry), f"Nothing has the id {id}. Did you mean '{meant}'?")
                    for id, entry in messages.items()
                    if (meant := _id_meant(id, sentences)) and meant not in messages
                ]
            ):
                raise InvalidData(source, problems[:20])

    def format(self, id: str, fields: Mapping[str, Any], attribute: str | None = None) -> str | None:
        """None if there is no such message. Also None, with a warning, if it fails with these fields."""
        if not self._bundle.has_message(id):
            return None
        message = self._bundle.get_message(id)
        pattern = message.value if attribute is None else message.attributes.get(attribute)
        if pattern is None:
            return None
        text, errors = self._bundle.format_pattern(pattern, self._absent | dict(self._variables(fields)))
        if errors:
            cause = str(errors[0]).replace("Unknown external: ", "There is no field $")
            problem = f"{self._sources[id]}: the message {id} is not used. {cause}"
            warnings.warn(printable(problem), RulewrightWarning, stacklevel=2)
            return None
        return self._text(text)

    def _variables(self, fields: Mapping[Any, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
        for key, given in fields.items():
            value = _plain(given)
            if value:
                yield f"has-{prefix}{key}", "yes"
            if isinstance(value, dict):
                yield f"{prefix}{key}-values", self._value(key, [*value.values()])
                yield from self._variables(value, f"{prefix}{key}-")
            yield f"{prefix}{key}", self._value(key, value)

    def _value(self, field: str, value: Any) -> Any:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, (list, dict)):
            return _List(self._value(field, item) for item in value)
        if value is None:
            return _Unseen(lambda: self.format(f"unseen-{field}", {}) or self.format("unseen", {}) or "?")
        return fluent_number(value) if isinstance(value, float) else value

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


def _line(text: str, node: ast.SyntaxNode) -> str:
    return f"line {text.count(chr(10), 0, node.span.start if node.span else 0) + 1}"


def _id_meant(id: str, sentences: Mapping[str, Names]) -> str | None:
    """The id of the sentence that this one is, or is a slip for."""
    prefix, _, name = id.replace("-", "_").partition("_")
    prefixes = Names(sentences)
    if kind := prefixes.find(prefix) or prefixes.misspelt(prefix):
        names = sentences[kind]
        if found := names.find(id[len(prefix) + 1 :]) or names.find(name) or names.misspelt(name):
            return f"{kind}-{found}"
    return None


def _parsed(text: str, source: str) -> ast.Resource:
    resource = FluentResource(text)
    junk = [entry for entry in resource.body if isinstance(entry, ast.Junk)]
    problems = [Problem(_line(text, note), f"{note.message}.") for it in junk for note in it.annotations]
    first: dict[str, ast.Message] = {}
    for entry in resource.body:
        if isinstance(entry, ast.Message) and first.setdefault(entry.id.name, entry) is not entry:
            problems.append(Problem(_line(text, entry), f"{entry.id.name} is given twice. Keep one."))
    if problems:
        raise InvalidData(source, problems[:20])
    return resource


def _definitions(resources: Iterable[ast.Resource]) -> Iterator[str]:
    """Each message, term and attribute, written as a reference to it is."""
    for entry in (entry for resource in resources for entry in resource.body):
        if isinstance(entry, (ast.Message, ast.Term)):
            id = "-" * isinstance(entry, ast.Term) + entry.id.name
            yield id
            yield from (f"{id}.{attribute.id.name}" for attribute in entry.attributes)


class _References(Visitor):
    """Collects each use of a message, a term or a function."""

    def __init__(self) -> None:
        self.found: list[tuple[str, ast.SyntaxNode]] = []

    def generic_visit(self, node: ast.BaseNode) -> None:
        if isinstance(node, ast.FunctionReference):
            self.found.append((f"{node.id.name}()", node))
        elif isinstance(node, (ast.MessageReference, ast.TermReference)):
            self.found.append((reference_to_id(node), node))
        super().generic_visit(node)


def _check_references(resource: ast.Resource, defined: Names, text: str, source: str) -> None:
    references = _References()
    references.visit(resource)
    if unknown := [(id, node) for id, node in references.found if defined.find(id) != id][:20]:
        problems = [
            Problem(_line(text, node), f"There is no {id}. {defined.hint(id)}") for id, node in unknown
        ]
        raise InvalidData(source, problems)
