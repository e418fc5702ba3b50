"""The event that says what became of an order."""

from __future__ import annotations

import string
from collections.abc import Callable, Iterable, Mapping
from operator import itemgetter
from typing import Any

import rulewright as rw


def _saying(template: str) -> tuple[str, Callable[[Mapping[str, Any]], tuple[Any, ...]]]:
    """A template as a pattern for ``%``, which is twice as fast as ``format``, and what picks its values."""
    pattern, names = "", []
    for text, name, spec, conversion in string.Formatter().parse(template):
        pattern += text.replace("%", "%%")
        if name is not None:
            if spec or conversion or not name.isidentifier():
                raise rw.AssemblyError(f"A result's template takes plain field names only: {template!r}.")
            pattern += "%s"
            names.append(name)
    # One name more, written as nothing, since with only one `itemgetter` would give no tuple.
    return f"{pattern}%.0s", itemgetter(*names, "result")


def order_event(name: str, doc: str, results: Mapping[str, str], fields: Iterable[str] = ()) -> rw.EventType:
    """A type of event that has an ``order``, whether it ``succeeded``, and a ``result`` that says why.

    :param results: For each result, what follows the order in the sentence, with fields named in braces.
        A field that is a tuple is written with commas.
    :param fields: Its other fields.
    """

    sayings = {result: _saying(f"{{order}}. {template}") for result, template in results.items()}

    def sentence(values: Mapping[str, Any]) -> str:
        if values["result"] not in sayings:  # A house rule may give a result of its own.
            return f"{values['order']}. It fails: {values['result']}."
        pattern, pick = sayings[values["result"]]
        parts = pick(values)
        for part in parts:
            if type(part) is tuple:
                return pattern % tuple([", ".join(map(str, p)) if type(p) is tuple else p for p in parts])
        return pattern % parts

    doc = f"{doc} Its result is one of: {', '.join(results)}."
    return rw.EventType(name, sentence, doc, fields=("order", "succeeded", "result", *fields))
