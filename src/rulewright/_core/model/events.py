"""Events: what a step reports."""

from __future__ import annotations

import functools
import re
import string
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ..base.declarations import Declaration
from ..base.errors import RuleError
from ..base.names import Names
from ..base.sentences import fill, in_words
from ..base.values import Number, plain
from .translatable import Translatable


def template_fields(template: str) -> tuple[str, ...]:
    """The names that a ``str.format`` template uses."""
    names = (name for _, name, _, _ in string.Formatter().parse(template) if name)
    return tuple(dict.fromkeys(re.split(r"[.\[]", name)[0] for name in names))


def field_names(given: Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)


def _given_types(given: Iterable[str]) -> dict[str, Any]:
    """The types in a mapping of fields. A list of names gives none."""
    return dict(given) if isinstance(given, Mapping) else {}


class EventType(Declaration):
    """A type of event, which rules report with ``turn.emit(TYPE, field=value, ...)``.

    :param sentence: A ``str.format`` template over the fields, or a function from the fields to a sentence.
    :param fields: The fields that every such event has, beyond those that the template names. A
        mapping such as ``{"unit": str, "path": tuple[str, ...]}`` also gives their types, for the schema.
    :param optional: The fields that it may also have, as names or as such a mapping.
    :param units: The fields that hold a unit's id, or several. Under a ``sight`` rule the event is told only
        to the sides that see one of these units, and those that a side cannot see are None for it.
    :param cells: The fields that hold a cell, or several, which are None for a side that cannot see them.
        Without ``units`` or ``cells``, any field that names a unit or a cell is taken for one. Give ``()``
        to say that the event names none, or that everyone may know them.
    :param revealing: Fields that would give those away, such as a direction. They are None for a side that
        misses any of the event's units or cells.
    :param working: Optional fields that come only with a trace. Players do not get them if a secret rule ran
        in the hook that was traced.
    :param verified: With False, ``verify`` ignores these events, so that a plugin can add the type without
        failing the matches that were saved before.
    """

    unique = False

    def __init__(
        self,
        name: str,
        sentence: str | Callable[[Mapping[str, Any]], str],
        doc: str = "",
        *,
        fields: Iterable[str] | Mapping[str, Any] = (),
        optional: Iterable[str] | Mapping[str, Any] = (),
        units: Iterable[str] | None = None,
        cells: Iterable[str] | None = None,
        revealing: Iterable[str] = (),
        working: Iterable[str] = (),
        verified: bool = True,
    ) -> None:
        super().__init__(name, doc)
        named = template_fields(sentence) if isinstance(sentence, str) else ()
        self.sentence = sentence
        self.verified = verified
        self.units, self.cells = field_names(units or ()), field_names(cells or ())
        self.revealing, self.working = field_names(revealing), field_names(working)
        self._finds_units, self._finds_cells = units is None, cells is None
        self.optional = tuple(dict.fromkeys((*optional, *self.working)))
        hideable = (name for name in (*self.units, *self.cells, *self.revealing) if name not in self.optional)
        self.fields = tuple(dict.fromkeys((*named, *fields, *hideable)))
        given = _given_types(optional) | _given_types(fields)
        self.types: Mapping[str, Any] = {it: given.get(it, Any) for it in (*self.fields, *self.optional)}
        """The type of each field, optional or not. It is ``Any`` where none was given."""
        self._say = functools.partial(fill, sentence) if isinstance(sentence, str) else sentence
        self._accepted: set[tuple[str, ...]] = set()

    def _check(self, given: tuple[str, ...]) -> None:
        """Refuse the wrong fields. Rules give the same few lists again and again, so those are remembered."""
        if not {*self.fields} <= {*given} <= {*self.fields, *self.optional}:
            raise RuleError(
                f"The event {self.name} has the fields {list(self.fields)}, and was given {list(given)}. "
                "Name others in its `fields=` or `optional=`."
            )
        self._accepted.add(given)


SECRET = "secret"
"""What players are shown in place of a secret rule's id."""


class Event(Translatable):
    """Something that happened in a step. ``event["amount"]`` reads a field, and ``str`` the sentence."""

    __slots__ = ("_sentence", "_sides", "_versions", "audience", "fields", "rule", "type")

    def __init__(
        self,
        type: str,
        rule: str,
        fields: Mapping[str, Any],
        audience: tuple[str, ...] | None,
        sentence: str | Callable[[Mapping[str, Any]], str],
        versions: Mapping[str | None, Event | None] | None = None,
        sides: tuple[str, ...] = (),
    ) -> None:
        self.type = type
        """The name of its :class:`EventType`."""
        self.rule = rule
        """The id of the rule that caused it: the group's, for a member of a group."""
        self.fields = fields
        """Its values, by name."""
        self.audience = audience
        """The sides that may see it, or None for everyone. When empty it is for the host alone."""
        self._sentence = sentence
        # For each side (None for spectators) that may not have all of it: what it is told, if anything.
        self._versions = versions
        self._sides = sides  # The game's, by which a side's name is looked up.

    @property
    def sentence(self) -> str:
        """What happened, for a person to read."""
        sentence = self._sentence
        return sentence if isinstance(sentence, str) else sentence(self.fields)

    def say(self, language: str | None) -> str:
        """The sentence in a language, such as ``"es"``. It is in English if it has no translation."""
        return self._say(language, "event", self.type, self.fields, self.sentence)

    def seen_by(self, side: str | None) -> bool:
        """Whether that side, or with None a spectator, may see all of it. See :meth:`told` for the rest."""
        return self.told(side) is self

    def told(self, side: str | None) -> Event | None:
        """The event as that side, or with None a spectator, may know it; or None if it is told nothing.

        The side's name may be in any letter case and lack its accents. An unknown name is told nothing.
        """
        if side is not None and side not in self._sides:
            known = self._sides or self.audience or ()
            if (known or self._versions) and (side := Names(known).find(str(side))) is None:
                return None
        if self.audience is not None and side not in self.audience:
            return None
        return self if self._versions is None else self._versions.get(side, self)

    def to_json(self, language: str | None = None) -> dict[str, Any]:
        """Its ``type``, ``rule``, ``fields``, ``audience`` and ``sentence`` as JSON data."""
        return {
            "type": self.type,
            "rule": self.rule,
            "fields": plain(self.fields),
            "audience": plain(self.audience),
            "sentence": self.say(language),
        }

    def __getitem__(self, field: str) -> Any:
        try:
            return self.fields[field]
        except KeyError as error:
            error.add_note(f"The event {self.type} has the fields: {', '.join(self.fields) or 'none'}.")
            raise

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Event) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash((self.type, self.rule))

    def __reduce__(self) -> tuple[Any, ...]:
        shown = self.type, self.rule, self.fields, self.audience, self.sentence
        return (
            Event,
            (*shown, self._versions, self._sides),
            (None, {"_translator": getattr(self, "_translator", None)}),
        )

    def __str__(self) -> str:
        return self.sentence

    def __repr__(self) -> str:
        return f"<Event {self.type} by {self.rule}: {self.sentence}>"


def _ending(fields: Mapping[str, Any]) -> str:
    winners = ", ".join(fields["winners"])
    label = {0: "No winner", 1: f"Winner: {winners}"}.get(len(fields["winners"]), f"Winners: {winners}")
    untold = fields.get("code") != "scores" and fields.get("scores")
    scores = f"Scores: {in_words(untold)}." if untold else ""
    return " ".join(filter(None, (f"{label}.", fields["reason"], scores)))


GAME_OVER = EventType(
    "game_over",
    _ending,
    "The game has ended. `code` and `details` are the outcome's code and fields, if it has a code.",
    fields={"winners": tuple[str, ...], "reason": str},
    optional={"code": str, "details": Mapping[str, Any], "scores": Mapping[str, Number]},
)
ORDER_DROPPED = EventType(
    "order_dropped",
    "The order {order!r} is dropped. {message}",
    "A lenient step refused an order, or it became illegal during the step. Only its side is told. "
    "`details` has the refusal's fields.",
    fields={"order": str, "message": str, "code": str, "side": str | None},
    optional={"details": Mapping[str, Any]},
)
ORDER_SUPPLIED = EventType(
    "order_supplied",
    "{actor} had no order, so it plays {order!r}.",
    "An actor with no order and no default played its first legal order. Only its side is told.",
    fields={"actor": str, "order": str, "side": str | None},
)
CORE_EVENTS = (GAME_OVER, ORDER_DROPPED, ORDER_SUPPLIED)
