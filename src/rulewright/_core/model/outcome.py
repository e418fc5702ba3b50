"""How a game ended."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

import attrs

from ..base.errors import RuleError
from ..base.names import quote
from ..base.sentences import in_words
from ..base.values import FrozenMap, Number, native, plain
from .translatable import Translatable

_NONE: Mapping[str, Any] = FrozenMap()


@attrs.frozen(init=False, getstate_setstate=False)
class Outcome(Translatable):
    """How a game ended: ``Outcome("x", "Three in a row.")``, or ``Outcome(scores=turn[POINTS])``.

    :param winners: A side, several or none. By default the best scorers win, unless all tie.
    :param reason: By default it tells the scores.
    :param scores: Scores by side. Higher is better, so give penalty points as negative numbers.
    :param stakes: The most that a side can win or lose. With it, bots and learners play for their own score
        rather than for victory. Every side then needs a score, and one past it raises :class:`RuleError`.
    """

    winners: tuple[str, ...]
    """The sides that won: one, several or none."""
    reason: str
    """Why, as a sentence."""
    code: str = attrs.field(default="", eq=False, repr=False)
    """A name for the reason, by which a catalogue translates it."""
    fields: Mapping[str, Any] = attrs.field(factory=dict, eq=False, repr=False)
    """The values that the reason uses, as JSON data."""
    scores: Mapping[str, Number] = attrs.field(default=_NONE, repr=False)
    """Each side's score. It is empty in a game without scores."""
    stakes: Number | None = attrs.field(default=None, repr=False)
    """The most that a side can win or lose, if the sides play for their own scores."""

    def __init__(
        self,
        winners: str | Iterable[str] | None = None,
        reason: str | None = None,
        *,
        code: str = "",
        fields: Mapping[str, Any] = _NONE,
        scores: Mapping[str, Number] = _NONE,
        stakes: Number | None = None,
    ) -> None:
        if hasattr(winners, "keys"):
            raise RuleError("An outcome's winners are sides, not a mapping. Give scores as `scores=`.")
        if scores is not _NONE or stakes is not None:
            scores = _checked(scores, stakes)
        if winners is None:
            best = max(scores.values(), default=0)
            winners = [side for side in scores if scores[side] == best]
            winners = () if len(winners) == len(scores) > 1 else winners
        if reason is None and scores:
            reason = f"Scores: {in_words(scores)}."
            code, fields = code or "scores", {"sides": [*scores], "scores": [*scores.values()], **fields}
        self.__attrs_init__(
            (winners,) if isinstance(winners, str) else tuple(winners),
            reason or "",
            code,
            plain(fields) if fields else {},
            FrozenMap(scores) if scores else _NONE,
            stakes,
        )

    def __copy__(self) -> Outcome:
        twin = object.__new__(type(self))
        twin.__attrs_init__(self.winners, self.reason, self.code, self.fields, self.scores, self.stakes)
        return twin

    @property
    def ranks(self) -> Mapping[str, int]:
        """Each side's place by its score, from 1 and best first. Ties share a place, as in 1, 1, 3."""
        scores = sorted(self.scores.values(), reverse=True)
        places = {side: scores.index(score) + 1 for side, score in self.scores.items()}
        return dict(sorted(places.items(), key=lambda entry: entry[1]))

    def say(self, language: str | None) -> str:
        """The reason in a language, such as ``"es"``. It is in English if it has no translation."""
        return self._say(language, "outcome", self.code, self.fields, self.reason)


def _checked(scores: Mapping[str, Number], stakes: Number | None) -> dict[str, Number]:
    if not isinstance(scores, (dict, Mapping)):
        raise RuleError(f"An outcome's scores are a mapping by side, not {quote(scores)}.")
    if stakes is not None and not (scores and isinstance(stakes, (int, Fraction)) and stakes > 0):
        raise RuleError("An outcome's stakes are an int or a Fraction above 0, and need `scores=`.")
    checked = {}
    for side, given in scores.items():
        score = given if type(given) is int else native(given)
        if not isinstance(score, (int, Fraction)):
            raise RuleError(f"The score of {side} must be an int or a Fraction, not {quote(score)}.")
        if stakes is not None and not -stakes <= score <= stakes:
            raise RuleError(f"The score of {side} is {score}, past the outcome's stakes of {stakes}.")
        checked[side] = int(score) if score.denominator == 1 else score
    return checked
