"""Languages: a plugin's translations, a rule set's catalogues, and the sentences that they give."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from ..._core.base.declarations import Declaration
from ..._core.base.errors import RulewrightError
from ..._core.base.names import Names, quote
from ..._core.base.values import plain

if TYPE_CHECKING:
    from .fluent import Messages

ENGLISH = "en"
_CODE = re.compile("[a-z]{2,3}(-[a-z0-9]{2,8}){0,3}")


def _normal(code: str) -> str:
    return code.strip().lower().replace("_", "-")


class Translations(Declaration):
    """Fluent catalogues of a plugin's sentences and names, or of a host's changes to them.

    :param source: A folder of files that are named after their languages (``es.ftl``), one such file, or a
        mapping from a language's code to a catalogue's text.
    """

    unique = False

    def __init__(self, name: str, source: str | os.PathLike[str] | Mapping[str, str], doc: str = "") -> None:
        super().__init__(name, doc)
        self.source = dict(source) if isinstance(source, Mapping) else Path(source).absolute()
        if isinstance(self.source, Path) and not self.source.exists():
            raise RulewrightError(f"The translations {name} are not at {self.source}.")

    def _catalogues(self) -> list[tuple[str, Path | str]]:
        """Each language's code, with its file or its text."""
        found: list[tuple[str, Path | str]]
        if isinstance(self.source, Path):
            files = sorted(self.source.glob("*.ftl")) if self.source.is_dir() else [self.source]
            found = [(file.stem, file) for file in files]
        else:
            found = [(str(code), str(text)) for code, text in self.source.items()]
        for code, _ in found:
            if not _CODE.fullmatch(_normal(code)):
                raise RulewrightError(
                    f"The translations {self.name} have a catalogue named {quote(code)}. "
                    "Name each by its language's code, such as 'es' or 'pt-BR'."
                )
        return [(_normal(code), catalogue) for code, catalogue in found]


_CORE = Translations("core", Path(__file__).parent / "catalogues")


def _languages(translations: Iterable[Translations]) -> tuple[str, ...]:
    codes = {code for each in (_CORE, *translations) for code, _ in each._catalogues()}
    return tuple(sorted({ENGLISH, *codes}))


class Language:
    """The sentences and names of one language. A rule set's comes from :meth:`RuleSet.language`.

    :param code: Such as ``"es"``. One with a region, such as ``"es-MX"``, falls back to its language.
    :param translations: Catalogues beyond the core's. Later ones override earlier ones.
    :raises RulewrightError: With the choices, if none of them has the language.
    """

    def __init__(self, code: str = ENGLISH, translations: Iterable[Translations] = ()) -> None:
        given, parts = tuple(translations), _normal(str(code)).split("-")
        if parts[0] != ENGLISH:  # Every picture has a language, so plain English looks at no folder.
            given = (_CORE, *given)
        self.code = "-".join(parts)
        """Its code, in lower case."""
        wanted = ["-".join(parts[: count + 1]) for count in range(len(parts[:4]))]
        offered = [(own, each.name, catalogue) for each in given for own, catalogue in each._catalogues()]
        found = [(name, catalogue) for one in wanted for own, name, catalogue in offered if own == one]
        if not _CODE.fullmatch(self.code) or not (found or parts[0] == ENGLISH):
            choices = ", ".join(_languages(given))
            raise RulewrightError(f"There is no language {quote(code)}. Choose from {choices}.")
        self._messages: Messages | None = None
        if found:
            from . import fluent

            self._messages = fluent.Messages(wanted[::-1], found)

    def __repr__(self) -> str:
        return f"<Language {self.code}>"

    def say(self, message: str, english: str, /, **fields: Any) -> str:
        """The message of that id with these fields or, if there is none, the English.

        :param english: A ``str.format`` template over the fields.
        """
        said = self._format(message, fields)
        return english.format_map(fields) if said is None else said

    def name(self, name: str) -> str:
        """What a unit, kind, side, terrain or other word of the game is called. An unknown one is kept."""
        return name if self._messages is None else self._messages.name(name)

    def _format(self, message: str, fields: Mapping[str, Any]) -> str | None:
        """None if there is no such message, or it needs a field that is not given."""
        return None if self._messages is None else self._messages.format(message, fields)

    def _sentence(self, kind: str, name: object, fields: object, english: str) -> str:
        """An event, a refusal, a question or an outcome. Its fields may come from a file."""
        if self._messages is None:
            return english
        if not name:  # An outcome with no code.
            return self.name(english)
        values = dict(fields) if isinstance(fields, Mapping) else {}
        if (kind, name) in _QUOTING:
            field, inner, code = _QUOTING[kind, name]
            if isinstance(quoted := values.get(field), str):
                values[field] = self._sentence(inner, values.get(code), values.get("details"), quoted)
        scores = values.get("scores") if name == "game_over" and values.get("code") != "scores" else None
        if isinstance(scores, Mapping):
            told = self._format("outcome-scores", {"sides": [*scores], "scores": plain([*scores.values()])})
            values["reason"] = f"{values.get('reason')} {told}" if told else values.get("reason")
        said = self._format(f"{kind}-{name}", values)
        if said is not None and kind == "event":
            said = self._format("every-event", values | {"sentence": said}) or said
        return english if said is None else said


# Sentences that hold another: the field that has it, its kind, and the field that has its code.
_QUOTING: dict[tuple[str, object], tuple[str, str, str]] = {
    ("event", "order_dropped"): ("message", "refusal", "code"),
    ("event", "game_over"): ("reason", "outcome", "code"),
    ("refusal", "wrong_answer"): ("question", "question", "name"),
}


class Catalogues:
    """A rule set's translations. Each language is read on first use.

    :param sentences: The names of what they can translate, by the first word of their messages' ids.
    """

    def __init__(
        self, translations: Iterable[Translations] = (), sentences: Mapping[str, Names] = {}
    ) -> None:
        self._translations, self._sentences = tuple(translations), sentences
        self._read: dict[tuple[str, tuple[Translations, ...]], Language] = {}

    def codes(self) -> tuple[str, ...]:
        return _languages(self._translations)

    def language(self, code: str | None, beneath: tuple[Translations, ...] = ()) -> Language:
        key = ENGLISH if code is None else str(code), beneath
        language = self._read.get(key)
        if language is None:
            if len(self._read) >= 32:  # A server may pass on whatever region a browser asks for.
                self._read.clear()
            language = Language(key[0], (*beneath, *self._translations))
            if language._messages is not None:
                language._messages.check_ids(self._sentences, {each.name for each in self._translations})
            self._read[key] = language
        return language

    def translate(self, language: str, kind: str, name: str, fields: object, english: str) -> str:
        return self.language(language)._sentence(kind, name, fields, english)

    def __reduce__(self) -> tuple[Any, ...]:
        return Catalogues, (self._translations,)

    def __deepcopy__(self, memo: object) -> Self:
        return self
