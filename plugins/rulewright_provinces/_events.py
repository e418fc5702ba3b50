"""The event that says what became of an order."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import rulewright as rw


def order_event(name: str, doc: str, results: Mapping[str, str], fields: Iterable[str] = ()) -> rw.EventType:
    """A type of event that has an ``order``, whether it ``succeeded``, and a ``result`` that says why.

    :param results: For each result, a ``str.format`` template for what follows the order in the sentence.
        A field that is a tuple is written with commas.
    :param fields: Its other fields.
    """

    templates = {result: "{order}. " + template for result, template in results.items()}
    named = {result: rw.EventType(name, template).fields for result, template in templates.items()}

    def sentence(values: Mapping[str, Any]) -> str:
        result = values["result"]
        if result not in templates:  # A house rule may give a result of its own, which speaks for itself.
            return f"{values['order']}. It fails: {result}."
        for field in named[result]:
            if type(values[field]) is tuple:
                values = {**values, field: ", ".join(map(str, values[field]))}
        return templates[result].format_map(values)

    doc = f"{doc} Its result is one of: {', '.join(results)}."
    return rw.EventType(name, sentence, doc, fields=("order", "succeeded", "result", *fields))
