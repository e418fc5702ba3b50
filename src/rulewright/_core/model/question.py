"""Questions that a rule asks in the middle of a step, and their answers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar

import attrs

from ..base.declarations import Declaration
from .events import field_names
from .order import Order
from .translatable import Translatable


class Question(Declaration):
    """A decision that rules leave to a player, with ``turn.ask(side, QUESTION, options, field=value, ...)``.

    :param sentence: A ``str.format`` template over the fields, or a function from the fields to a sentence.
    :param units: With ``cells``, the fields to hide from a side that cannot see what they name, as for an
        :class:`EventType`.
    """

    def __init__(
        self,
        name: str,
        sentence: str | Callable[[Mapping[str, Any]], str],
        doc: str = "",
        *,
        units: Iterable[str] | None = None,
        cells: Iterable[str] | None = None,
    ) -> None:
        super().__init__(name, doc)
        self.units, self.cells = field_names(units or ()), field_names(cells or ())
        self._finds_units, self._finds_cells = units is None, cells is None
        self.sentence = sentence


@attrs.frozen(getstate_setstate=False)
class OpenQuestion(Translatable):
    """A question that has been asked, and waits for its answer."""

    side: str
    """The side that must answer."""
    name: str
    """The name of its :class:`Question`."""
    options: tuple[str, ...]
    """The answers that it takes. The first is the default."""
    fields: Mapping[str, Any] = attrs.field(hash=False)
    """The values that the rule gave for its sentence, as JSON data."""
    sentence: str = attrs.field(eq=False)
    """The question, for a person to read."""
    rule: str = attrs.field(eq=False)
    """The id of the rule that asks (the group's, for a member of a group), or ``secret``."""

    def say(self, language: str | None) -> str:
        """The sentence in a language, such as ``"es"``. It is in English if it has no translation."""
        return self._say(language, "question", self.name, self.fields, self.sentence)

    def __str__(self) -> str:
        return self.sentence


@attrs.frozen
class Answer(Order):
    """A side's answer to the open question, written ``animals: answer yes``."""

    type: ClassVar[str] = "answer"

    option: str
    """One of the question's options."""

    def __str__(self) -> str:
        return f"{self.actor}: answer {self.option}"


Answerer = Callable[[OpenQuestion], str]
