"""Events about units, and the one that says what became of an order."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import rulewright as rw

_OPTIONAL = ("unit_kind", "converted", "converted_to")
# The last six are in the sequence in which they stand in for a withheld `who`.
_UNITS = (
    "unit",
    "besieger",
    "occupant",
    "broken",
    "rivals",
    "cut_by",
    "broken_by",
    "opponent",
    "target",
    "by",
)
_CELLS = ("origin", "destination", "aim", "at", "opponent_at", "cut_from", "route", "province")
_REVEALING = ("order", "name", "who", *_OPTIONAL)


def _as_now(sentence: str, values: Mapping[str, Any]) -> str:
    """The sentence with each converted unit's id preceded by what it now is."""
    for id, word in zip(values["converted"], values["converted_to"], strict=True):
        sentence = f"{word} ex {id}".join(re.split(rf"(?<!\w){re.escape(id)}(?!\w)", sentence))
    return sentence


def _vague(event: str, values: Mapping[str, Any]) -> dict[str, Any]:
    """The fields for a sentence, with words in place of what fog has withheld."""
    shown = dict(values)
    for names, word in ((_UNITS, "someone"), (_CELLS, "somewhere")):
        for name in values.keys() & names:
            value = values[name]
            shown[name] = tuple(item or word for item in value) if type(value) is tuple else value or word
    other = next((shown[name] for name in _UNITS[-6:] if shown.get(name)), "someone")
    unit = values.get("unit") or "Someone"
    who = other if isinstance(other, str) else " and ".join(other)
    for name, text in (("order", f"{unit}: {event}"), ("name", unit), ("who", who)):
        if name in values and values[name] is None:
            shown[name] = text
    return shown


def unit_event(
    name: str,
    sentence: str | Callable[[Mapping[str, Any]], str],
    doc: str,
    fields: Iterable[str] = (),
    *,
    revealing: Iterable[str] = (),
) -> rw.EventType:
    """A type of event about units, to report with ``battle.emit``. Its arguments are an ``EventType``'s.

    Fog knows its fields by their names. These hold units: ``unit``, ``target``, ``opponent``, ``by``,
    ``cut_by``, ``broken``, ``broken_by``, ``rivals``, ``besieger`` and ``occupant``. These hold places:
    ``origin``, ``destination``, ``aim``, ``at``, ``opponent_at``, ``cut_from``, ``route`` and ``province``.
    And ``order``, ``name`` and ``who`` are revealing.

    A game may add three fields to it: ``unit_kind``, the kind of its ``unit``; ``converted``, the ids of its
    units whose names say another kind than they are; and ``converted_to``, the word for what each now is.
    The sentence then calls such a unit ``Ejército ex Flota 1``.
    """
    own = (*rw.EventType(name, sentence, fields=fields).fields, *_OPTIONAL)
    say = sentence.format_map if isinstance(sentence, str) else sentence

    def tell(values: Mapping[str, Any]) -> str:
        # An order's text is there just when nothing is withheld.
        text = say(values if values.get("order") else _vague(name, values))
        return _as_now(text, values) if values.get("converted") else text

    return rw.EventType(
        name,
        tell,
        doc,
        fields=own[: -len(_OPTIONAL)],
        optional=_OPTIONAL,
        units=[field for field in own if field in _UNITS],
        cells=[field for field in own if field in _CELLS],
        revealing=[*(field for field in own if field in _REVEALING), *revealing],
    )


def order_event(name: str, doc: str, results: Mapping[str, str], fields: Iterable[str] = ()) -> rw.EventType:
    """A type of event that has an ``order``, whether it ``succeeded``, and a ``result`` that says why.

    It is a :func:`unit_event`, with the same optional fields and the same ways under fog.

    :param results: For each result, what follows the order in the sentence, with fields named in braces.
        A field that is a tuple is written with commas.
    :param fields: Its other fields.
    """

    def sentence(values: Mapping[str, Any]) -> str:
        if values["result"] not in results:  # A house rule may give a result of its own.
            return f"{values['order']}. It fails: {values['result']}."
        lists = {name: ", ".join(map(str, items)) for name, items in values.items() if type(items) is tuple}
        return f"{values['order']}. {results[values['result']].format_map({**values, **lists})}"

    doc = f"{doc} Its result is one of: {', '.join(results)}."
    return unit_event(name, sentence, doc, ("order", "succeeded", "result", *fields))
