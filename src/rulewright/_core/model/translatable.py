"""How a value with an English sentence comes to say it in other languages."""

from __future__ import annotations

from typing import Any, Protocol


class Translator(Protocol):
    def translate(self, language: str, kind: str, name: str, fields: object, english: str) -> str:
        """The sentence of the event, refusal, question or outcome that has this name and these fields."""


class Translatable:
    """The base of events, refusals, questions and outcomes.

    The core makes them in English and knows no catalogue. A rule set gives each its translator as it hands it
    to the host.
    """

    __slots__ = ("_translator",)

    def _say(self, language: str | None, kind: str, name: str, fields: object, english: str) -> str:
        translator: Translator | None = getattr(self, "_translator", None)
        if language is None or translator is None:
            return english
        return translator.translate(language, kind, name, fields, english)

    def __setstate__(self, state: tuple[None, dict[str, Any]]) -> None:
        for name, value in state[1].items():  # Frozen subclasses refuse `setattr`.
            object.__setattr__(self, name, value)
