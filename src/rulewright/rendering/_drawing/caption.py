"""The words of a picture: its heading, notes, question and outcome."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .._words import called, say
from .markup import shorten

_COMMON_KEYS = ("ruleset", "turn", "phase", "sides", "outcome", "board", "units", "sight", "question")
_SHORT, _LONGEST = 24, 400  # Facts share a line up to the one length, and are cut at the other.


def heading(view: Mapping[str, Any]) -> str:
    return " · ".join(
        filter(None, (say("turn", number=view.get("turn", 1)), called(view.get("phase") or "")))
    )


def facts(view: Mapping[str, Any], drawn: set[str]) -> list[str]:
    """The view's own keys as notes, but for those that are drawn."""
    short: list[str] = []
    long: list[str] = []
    for key, value in view.items():
        shown = key in drawn or (isinstance(value, Mapping) and value.keys() <= drawn)
        if key not in _COMMON_KEYS and not shown and value not in (None, "", []):
            line = f"{called(key).replace('_', ' ')}: {shorten(fact(value), _LONGEST)}"
            (long if isinstance(value, (list, Mapping)) or len(str(value)) > _SHORT else short).append(line)
    return [*([" · ".join(short)] if short else []), *long]


def fact(value: object, inner: bool = False) -> str:
    """JSON data in words, with brackets round a list or a table that is inside another."""
    if isinstance(value, Mapping):
        parts = [f"{called(key)} {fact(item, True)}" for key, item in value.items()]
    elif isinstance(value, list):
        parts = [fact(item, True) for item in value]
    elif isinstance(value, bool):
        return say("yes" if value else "no")
    else:
        return say("none") if value is None else called(str(value))
    listed = ", ".join(parts) or say("none")
    return f"({listed})" if inner else listed


def question(view: Mapping[str, Any]) -> str:
    match view.get("question"):
        case {"side": side, "sentence": sentence, "options": options}:
            return say(
                "question", side=called(side), sentence=sentence, options=" / ".join(map(called, options))
            )
        case {"side": side}:
            return say("asked", side=called(side))
    return ""


def outcome(view: Mapping[str, Any]) -> str:
    if not (ended := view.get("outcome")):
        return ""
    word = {0: "no_winner", 1: "winner"}.get(len(ended["winners"]), "winners")
    told = say(word, sides=", ".join(map(called, ended["winners"])), reason=ended["reason"])
    scores = say("scores", scores=fact(ended["scores"])) if ended.get("scores") else ""
    return told if scores in told else f"{told} {scores}"
