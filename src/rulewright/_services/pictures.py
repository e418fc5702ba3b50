"""The subject of the ``draw`` hook: marks that say what to show, and leave the ink to a renderer."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal

from .._core.base.errors import RuleError
from .._core.base.names import quote
from .._core.base.values import Number
from .._core.model.board import DIRECTIONS
from .languages.language import Language

_WORDS = frozenset({"unit", "cell", "name", "side", "kind", "letters", "meaning"})
_TOKEN_KEYS = ("name", "side", "kind", "at", "icon", "letters", "facing", "small")
_STYLES = ("solid", "dashed", "dotted", "strike")
_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")
_PATH_DATA = re.compile(r"([Mm][-+.,\s0-9eEMmLlHhVvCcSsQqTtAaZz]*)?", re.ASCII)


class Picture:
    """A position that is being drawn. The board and the units are there already, and rules add marks.

    A *place* is a cell's name, or an ``(x, y)`` in the board's own coordinates. A *colour* is ``"#rrggbb"``.
    An *icon* is SVG path data in a box of 24 by 24. A mark's ``meaning`` goes in the legend. All text is
    shown as text, and a mark on a unit or cell that the picture lacks is left out. So is one on None, which
    is how an event names a unit or cell that is out of sight.
    """

    def __init__(
        self,
        view: Mapping[str, Any],
        events: Sequence[Mapping[str, Any]] = (),
        language: Language | None = None,
    ) -> None:
        self.view = view
        """The view to draw."""
        self.events = events
        """The events that led to it, as JSON data."""
        self.language = language or Language()
        """The language to write in. A mark's ``meaning`` is translated for you. Use this for other text."""
        self.marks: list[dict[str, Any]] = []
        """The marks so far, for a renderer or a test: each has its method's name as ``type``, and its
        arguments."""
        self.moments: dict[int, Picture] = {}
        """The pictures that :meth:`moment` has made, by the event's index."""

    def heading(self, text: str, *, upcoming: str = "") -> None:
        """Say when this is, in place of the turn's number and phase. The last one stands.

        :param upcoming: What heads the events of the step that is played from here, if not ``text``.
        """
        self._add("heading", text=str(text), **({"upcoming": str(upcoming)} if upcoming else {}))

    def note(self, text: str) -> None:
        """Add a line of text under the heading, such as the score."""
        self._add("note", text=str(text))

    def side(self, name: str, colour: str) -> None:
        """Choose a side's colour. It has a shape of its own as well."""
        self._add("side", name=name, colour=_colour(colour))

    def terrain(self, name: str, colour: str, *, icon: str = "") -> None:
        """Choose a terrain's colour, and an icon for its cells."""
        self._add("terrain", name=name, colour=_colour(colour), icon=_icon(icon))

    def token(
        self,
        unit: str,
        *,
        name: str | None = None,
        side: str | None = None,
        kind: str | None = None,
        at: str | tuple[float, float] | None = None,
        icon: str | None = None,
        letters: str | None = None,
        facing: str | None = None,
        small: bool | None = None,
    ) -> None:
        """Change how a unit is shown, or with a new id show one that the view lacks.

        What is not given stays as it was. A unit that stands nowhere gets a panel under the board. Until
        this is called for it, a unit gets the meters, badges and facing that its fields suggest.

        :param name: What to call it, in place of its id.
        :param letters: What it bears when it has no icon, in place of its kind's first letters.
        :param facing: A direction on a hex or square board, such as ``"ne"``.
        :param small: Draw it small and to one side, as something that shares its cell.
        """
        if facing is not None and facing not in DIRECTIONS["square"]:
            raise RuleError(f"A token faces one of {', '.join(DIRECTIONS['square'])}, not {quote(facing)}.")
        given = name, side, kind, _place(at), icon and _icon(icon), letters, facing, small
        changes = {key: value for key, value in zip(_TOKEN_KEYS, given, strict=True) if value is not None}
        self._add("token", unit=unit, **changes)

    def meter(
        self, unit: str, meaning: str, value: Number, maximum: Number, *, colour: str = "#d23f3f"
    ) -> None:
        """Show how much a unit has left of something, as pips or a bar. It replaces one of that meaning."""
        value, maximum = _number(value), _number(maximum)
        self._add("meter", unit=unit, meaning=meaning, value=value, maximum=maximum, colour=_colour(colour))

    def badge(self, unit: str, text: object, meaning: str = "", *, colour: str = "#ffffff") -> None:
        """Pin a character or two to a unit, such as a counter."""
        self._add("badge", unit=unit, text=str(text), meaning=meaning, colour=_colour(colour))

    def ring(self, unit: str, meaning: str = "", *, colour: str = "#22262e", dashed: bool = False) -> None:
        """Draw a ring round a unit."""
        self._add("ring", unit=unit, meaning=meaning, colour=_colour(colour), dashed=dashed)

    def label(self, cell: str, text: str) -> None:
        """Write something else in place of a cell's name."""
        self._add("label", cell=cell, text=str(text))

    def tint(self, cell: str, side: str) -> None:
        """Shade a cell as a side's, with its colour and its shape."""
        self._add("tint", cell=cell, side=side)

    def site(self, cell: str, meaning: str, *, side: str | None = None, name: str = "") -> None:
        """Mark something in a cell that a side can own, such as a city."""
        self._add("site", cell=cell, meaning=meaning, side=side, name=name)

    def stamp(
        self, at: str | tuple[float, float], text: object, meaning: str = "", *, colour: str = "#22262e"
    ) -> None:
        """Put a word or a number on a place, over the unit that stands there."""
        self._add("stamp", at=_place(at), text=str(text), meaning=meaning, colour=_colour(colour))

    def cross(self, at: str | tuple[float, float], meaning: str = "") -> None:
        """Mark a loss at a place."""
        self._add("cross", at=_place(at), meaning=meaning)

    def arrow(
        self,
        path: Iterable[str | tuple[float, float]],
        meaning: str = "",
        *,
        side: str | None = None,
        style: Literal["solid", "dashed", "dotted", "strike"] = "solid",
        failed: bool = False,
    ) -> None:
        """Draw an arrow through two places or more. One that failed ends in a cross.

        :param style: A ``strike`` is for an attack. It is red, and lies over the units.
        """
        if isinstance(path, str):
            raise RuleError(f"An arrow's path is a list of places, not the text {quote(path)}.")
        if style not in _STYLES:
            raise RuleError(f"An arrow's style is one of {', '.join(_STYLES)}, not {quote(style)}.")
        places = [*map(_place, path)]
        if None not in places:
            self._add("arrow", path=places, meaning=meaning, side=side, style=style, failed=failed)

    def zone(
        self, name: str, cards: Iterable[str | Mapping[str, str] | None], *, side: str | None = None
    ) -> None:
        """Lay out a hand or a pile of cards under the board, as a side's or as shared.

        :param cards: None for each card that is face down. For one that is face up, its name, or a mapping
            with its ``name`` and perhaps the ``text`` on it and the ``id`` by which orders name it.
        """
        if isinstance(cards, (str, Mapping)) or not isinstance(cards, Iterable):
            raise RuleError(f"A zone's cards are a list, not {quote(cards)}.")
        self._add("zone", name=name, cards=[*map(_card, cards)], side=side)

    def explain(self, event: int, working: Iterable[tuple[str, object]]) -> None:
        """Give the working of the event at that index, as names and values, for a replay to show under it."""
        rows = [(str(name), str(value)) for name, value in working]
        self._add("explain", event=self._index(event), working=rows)

    def moment(self, event: int, view: Mapping[str, Any] | None = None) -> Picture:
        """A picture of its own for just after the event at that index, at which a replay stops on its way.

        It is for a step in which much happens, such as a whole fight. Asking again gives the same picture.

        :param view: The position at that moment, where the step's own view would not do.
        """
        if self._index(event) not in self.moments:
            self.moments[event] = Picture(view or self.view, [self.events[event]], self.language)
        return self.moments[event]

    def _index(self, event: int) -> int:
        if not isinstance(event, int) or not 0 <= event < len(self.events):
            raise RuleError(f"Name an event by its index in picture.events, not by {quote(event)}.")
        return event

    def _add(self, type: str, **arguments: Any) -> None:
        """A wrong argument is caught here, where the error can name the rule, and not in a renderer."""
        for key, value in arguments.items():
            if value is None and key in ("unit", "cell", "at"):
                return
            if key in _WORDS and not (isinstance(value, str) or (value is None and key == "side")):
                raise RuleError(f"picture.{type} takes text as its {key}, not {quote(value)}.")
        if arguments.get("meaning"):
            arguments["meaning"] = self.language.name(arguments["meaning"])
        self.marks.append({"type": type, **arguments})


def _number(value: Any) -> Any:
    if not (isinstance(value, (int, float, Fraction)) and -1e300 < value < 1e300):
        raise RuleError(f"A picture needs a number here, not {quote(value)}.")
    return value


def _card(card: object) -> dict[str, str] | None:
    match card:
        case None:
            return None
        case str():
            return {"id": card, "name": card, "text": ""}
        case {"name": str(name), **more} if more.keys() <= {"id", "text"}:
            return {"id": str(more.get("id", name)), "name": name, "text": str(more.get("text") or "")}
    raise RuleError(f"A card is None, a name, or a mapping of its name, text and id, not {quote(card)}.")


def _place(place: object) -> str | tuple[float, float] | None:
    if place is None or isinstance(place, str):
        return place
    if not (isinstance(place, (tuple, list)) and len(place) == 2):
        raise RuleError(f"A place is a cell's name or an (x, y), not {quote(place)}.")
    return float(_number(place[0])), float(_number(place[1]))


def _colour(colour: str) -> str:
    if not (isinstance(colour, str) and _COLOUR.fullmatch(colour)):
        raise RuleError(f"A colour is written as '#rrggbb', not as {quote(colour)}.")
    return colour


def _icon(icon: str) -> str:
    if not (isinstance(icon, str) and _PATH_DATA.fullmatch(icon)):
        raise RuleError(f"An icon is SVG path data, such as 'M4 4h16v16h-16z', not {quote(icon)}.")
    return icon
