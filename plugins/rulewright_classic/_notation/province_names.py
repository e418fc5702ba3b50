"""What players call the provinces: codes, names, aliases, and the beginnings of those."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from .._map import StandardMap
from .vocabulary import KEYWORDS

OTHER_NAMES = {
    "bot": ["gob", "bothnia"],
    "eas": ["eastern mediterranean sea", "eastmed", "emed", "eme", "ems"],
    "eng": ["ech", "channel"],
    "hel": ["helgoland bight", "hgb"],
    "iri": ["irs"],
    "lvn": ["lvo", "lva"],
    "lvp": ["lpl", "livp", "lvpl"],
    "lyo": ["gulf of lyons", "gol", "lyons"],
    "mao": ["midatlantic", "mat"],
    "nao": ["nat"],
    "nth": ["nts", "nth sea", "northsea"],
    "nwg": ["nrg", "nws"],
    "nwy": ["nry"],
    "rum": ["romania"],
    "sev": ["sebastopol"],
    "ska": ["skagerrack"],
    "stp": ["saint petersburg", "petersburg", "stpetersburg"],
    "tyr": ["trl", "tyl"],
    "tys": ["tyn", "tyh"],
    "wes": ["western mediterranean sea", "westmed", "wmed", "wme", "wms"],
}
# Short forms that players use for more than one province, and that are therefore never guessed at.
AMBIGUOUS = {
    "liv": ("lvp", "lvn"),
    "nor": ("nth", "nwy", "nwg", "nao", "naf"),
    "norw": ("nwy", "nwg"),
    "roma": ("rom", "rum"),
}

Words = tuple[str, ...]


def _beginnings(word: str) -> list[str]:
    """The word, and its first three letters or more. Fewer could be an order, as in ``Black S``."""
    return [word, *(word[:end] for end in range(3, len(word)) if word[:end] not in KEYWORDS)]


def _short_forms(words: Words) -> Iterator[Words]:
    forms = [_beginnings(word) for word in words]
    yield from ((form,) for form in forms[0] if len(form) > 2)
    if words[0] in ("north", "eastern", "western"):
        forms[0].append(words[0][0])
    for count in range(2, len(words) + 1):
        for form in product(*forms[:count]):
            yield form
            yield form[0], "-", *form[1:]


def provinces_by_name(board: StandardMap) -> dict[Words, tuple[str, ...]]:
    """Every way to write a province, with the provinces that it could be. A whole name beats a beginning."""
    whole = {
        tuple(name.lower().replace("-", " ").split()): code
        for code, full in board.names.items()
        for name in (code, full, *OTHER_NAMES.get(code, ()))
    }
    begun: dict[Words, dict[str, None]] = {}
    for words, code in whole.items():
        for form in _short_forms(words):
            begun.setdefault(form, {})[code] = None
    return (
        {form: tuple(codes) for form, codes in begun.items()}
        | {words: (code,) for words, code in whole.items()}
        | {(name,): codes for name, codes in AMBIGUOUS.items()}
    )
