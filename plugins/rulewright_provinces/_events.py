"""Events about units, and the one that says what became of an order."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import rulewright as rw
from rulewright import hooks

from ._map import province_map

_OPTIONAL = {"unit_kind": str, "converted": tuple[str, ...], "converted_to": tuple[str, ...]}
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


def _retitled(sentence: str, titles: Mapping[str, str]) -> str:
    """The sentence with each of those ids replaced by its title."""
    ids = "|".join(map(re.escape, sorted(titles, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{ids})(?!\w)", lambda found: titles[found[0]], sentence)


def _titles(values: Mapping[str, Any]) -> Mapping[str, str]:
    if values.get("converted"):
        words = zip(values["converted"], values["converted_to"], strict=True)
        return {id: f"{word} ex {id}" for id, word in words}
    return values.get("titles") or {}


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
    place = f" in {values['origin']}" if values.get("origin") and unit in _titles(values) else ""
    for name, text in (("order", f"{unit}{place}: {event}"), ("name", unit), ("who", who)):
        if name in values and values[name] is None:
            shown[name] = text
    return shown


def unit_event(
    name: str,
    sentence: str | Callable[[Mapping[str, Any]], str],
    doc: str,
    fields: Iterable[str] | Mapping[str, Any] = (),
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
    The sentence then calls such a unit ``Ejército ex Flota 1``. Under fog it may also have ``titles``: see
    :func:`report`.
    """
    types = rw.EventType(name, sentence, fields=fields).types
    own = (*types, *_OPTIONAL)
    say = sentence.format_map if isinstance(sentence, str) else sentence

    def tell(values: Mapping[str, Any]) -> str:
        # An order's text is there just when nothing is withheld.
        text = say(values if values.get("order") else _vague(name, values))
        return _retitled(text, titles) if (titles := _titles(values)) else text

    return rw.EventType(
        name,
        tell,
        doc,
        fields=types,
        optional={**_OPTIONAL, "titles": Mapping[str, str]},
        units=[*(field for field in own if field in _UNITS), "titles"],
        cells=[field for field in own if field in _CELLS],
        revealing=[*(field for field in own if field in _REVEALING), *revealing],
    )


def report(turn: rw.Turn, event: rw.EventType, /, **fields: Any) -> None:
    """Emit a :func:`unit_event`, as ``battle.emit`` does during a battle.

    Under fog it adds ``titles``, which says what to call each of its units that players do not know by its
    id. Fog takes out the unseen ones, so a side that misses a part of the event can still name the rest.
    """
    if "titles" in event.optional and (turn.implements(hooks.sight) or turn.implements(hooks.conceal)):
        title_of, titles = province_map(turn.board).title_of, dict(fields.get("titles", {}))
        for value in (fields.get(name) for name in event.units):
            for id in value if isinstance(value, tuple) else (value,):
                unit = (turn.units.get(id) or turn.before.units.get(id)) if isinstance(id, str) else None
                if unit and title_of(unit) != id:
                    titles[id] = title_of(unit)
        fields |= {"titles": titles} if titles else {}
    turn.emit(event, **fields)


def order_event(
    name: str, doc: str, results: Mapping[str, str], fields: Iterable[str] | Mapping[str, Any] = ()
) -> rw.EventType:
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
    types = rw.EventType(name, sentence, fields=fields).types
    return unit_event(name, sentence, doc, {"order": str, "succeeded": bool, "result": str, **types})
