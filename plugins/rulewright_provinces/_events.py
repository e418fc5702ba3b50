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

    def sentence(values: Mapping[str, Any]) -> str:
        shown = {key: ", ".join(value) if type(value) is tuple else value for key, value in values.items()}
        # A house rule may give a result of its own, which then has to speak for itself.
        template = results.get(values["result"], "It fails: {result}.")
        return f"{values['order']}. {template.format_map(shown)}"

    doc = f"{doc} Its result is one of: {', '.join(results)}."
    return rw.EventType(name, sentence, doc, fields=("order", "succeeded", "result", *fields))
