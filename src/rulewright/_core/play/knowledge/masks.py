"""Finding the units and cells that an event's or a question's fields name, and hiding the unseen ones."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ...base.values import is_record, plain

_WORD = re.compile(r"\w+")
_LONGEST_NAME = 4  # In words.


class Vague(str):
    """A word that stands for a hidden value, however a template formats or indexes it."""

    def __repr__(self) -> str:
        return str.__str__(self)

    def __format__(self, specification: str) -> str:
        return str.__str__(self)

    def __getitem__(self, key: object) -> Vague:
        return self


SOMEONE, SOMEWHERE, SOMETHING = Vague("someone"), Vague("somewhere"), Vague("something")


def texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, (tuple, list, set, frozenset)):
        for item in value:
            yield from texts_in(item)
    elif isinstance(value, Mapping):
        yield from texts_in([*value.items()])
    elif is_record(type(value)):
        yield from texts_in([*plain(value).values()])


def names_in(text: str, is_name: Callable[[str], bool]) -> Iterator[str]:
    """The names within a longer text, such as ``a8`` in "digs in on A8". The longest at each word counts."""
    words, at = [*_WORD.finditer(text)], 0
    while at < len(words):
        for last in reversed(range(at, min(at + _LONGEST_NAME, len(words)))):
            part = text[words[at].start() : words[last].end()]
            if name := next(filter(is_name, (part, part.lower(), part.upper(), part.title())), None):
                yield name
                at = last
                break
        at += 1


def masked(value: Any, stand_in: Callable[[str], str]) -> Any:
    """The value with each text replaced by its stand-in. A table loses the entries of hidden keys."""
    if isinstance(value, str):
        return stand_in(value)
    if isinstance(value, (set, frozenset)):  # Sorted once hidden, since a place in the order says something.
        return tuple(sorted((masked(item, stand_in) for item in value), key=repr))
    if isinstance(value, (tuple, list)):
        return tuple(masked(item, stand_in) for item in value)
    if isinstance(value, Mapping):
        return {key: masked(item, stand_in) for key, item in value.items() if masked(key, stand_in) == key}
    if is_record(type(value)) and any(stand_in(text) is not text for text in texts_in(value)):
        return {key: masked(item, stand_in) for key, item in plain(value).items()}
    return value


def without_words(value: Any) -> Any:
    """Masked fields as data, which has None where a sentence has "someone"."""
    if isinstance(value, Vague):
        return None
    if type(value) is tuple:
        return tuple(map(without_words, value))
    if type(value) is dict:
        return {key: without_words(item) for key, item in value.items()}
    return value
