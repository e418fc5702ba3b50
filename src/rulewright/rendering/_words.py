"""Every word that pictures and pages add to a game's own. Braces hold values, in Python and in scripts."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator, Mapping
from contextvars import ContextVar
from pathlib import Path

import rulewright as rw

TRANSLATIONS = rw.Translations("rendering", Path(__file__).parent / "languages")

WORDS = {
    # Pictures.
    "turn": "Turn {number}",
    "no_winner": "No winner. {reason}",
    "winner": "Winner: {sides}. {reason}",
    "scores": "Scores: {scores}.",
    "winners": "Winners: {sides}. {reason}",
    "asked": "{side} is asked a question.",
    "question": "{side} is asked: {sentence} ({options})",
    "yes": "yes",
    "no": "no",
    "none": "none",
    "move": "move",
    "facing": "facing",
    "failed": "failed",
    "succeeded": "succeeded",
    "no_owner": "no owner",
    "unseen": "out of sight",
    "face_down": "face down",
    "empty": "empty",
    # The list of events.
    "events": "Events",
    "start": "The start.",
    "no_events": "Nothing is seen to happen.",
    "results": "Other events",
    "step": "Step {number}",
    "recorded": "Step {number}, as recorded",
    "lost": (
        "The rules have changed since this match was played, and no longer lead to this position. The events "
        "are as recorded. The faded units stand where they were {when}."
    ),
    "at_the_start": "at the start",
    "after_step": "after step {number}",
    "at_the_end": "at the end",
    # The page and its controls.
    "replay_of": "Replay: {title}",
    "seen_by": "{game}, as seen by {side}",
    "seen_by_host": "{game}, with every secret",
    "needs_script": "This page needs JavaScript.",
    "board": "Board",
    "legend": "Legend",
    "playback": "Playback",
    "position": "Position in the match",
    "first": "First",
    "back": "Back",
    "next": "Next",
    "last": "Last",
    "play": "Play",
    "pause": "Pause",
    "speed": "Speed",
    "zoom": "Zoom",
    "key_home": "Home",
    "key_end": "End",
    "key_space": "Space",
}


# Nearly every part of a picture has some word in it, so the language is not passed from hand to hand.
_language = ContextVar[rw.Language]("language")


def language_for(rules: rw.RuleSet | None, code: str | None) -> rw.Language:
    return rules.language(code, TRANSLATIONS) if rules else rw.Language(code or "en", [TRANSLATIONS])


@contextlib.contextmanager
def using_language(language: rw.Language) -> Iterator[None]:
    """Within this, ``say`` and ``called`` use the language."""
    before = _language.set(language)
    try:
        yield
    finally:
        _language.reset(before)


def say(word: str, /, **values: object) -> str:
    return _language.get().say(_message("page", word), WORDS[word], **values)


def called(name: str) -> str:
    """What a game's unit, kind, side, terrain, field or card is called."""
    return _language.get().name(name)


def for_scripts(language: rw.Language, prefix: str, words: Mapping[str, str]) -> dict[str, str]:
    """A table of words in the language, with their braces still to be filled."""
    return {
        word: language.say(
            _message(prefix, word), text, **{n: f"{{{n}}}" for n in re.findall(r"{(\w+)}", text)}
        )
        for word, text in words.items()
    }


def _message(prefix: str, word: str) -> str:
    return f"{prefix}-{word.replace('_', '-')}"
