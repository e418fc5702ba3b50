"""What a line says, whatever the position."""

from __future__ import annotations

import attrs

import rulewright as rw

from .._map import standard
from .cursor import (
    INCOMPLETE,
    UNKNOWN_POWER,
    UNKNOWN_PROVINCE,
    Cursor,
    Misread,
    WrittenPlace,
    misread,
    suggest,
)
from .vocabulary import AUXILIARIES, KINDS, NATION, NATION_BEGUN, OPENINGS, RESULTS, TOWARDS, VERBS

UNKNOWN_VERB = rw.Reason("unknown_verb", "{text!r} is not an order. {hint}")
UNEXPECTED = rw.Reason(
    "unexpected_text",
    "The order cannot be read from {text!r} on. Reword it so that it says all that you mean.",
)
SEVERAL = rw.Reason(
    "unexpected_text",
    "This line holds several orders. Give each by itself, beginning with {first!r}.",
    "An order sheet splits such a line itself. `split_into` is the first order and the rest of the line.",
    fields=("split_into",),
)
REASONS = (UNKNOWN_PROVINCE, UNKNOWN_VERB, INCOMPLETE, UNEXPECTED, UNKNOWN_POWER, SEVERAL)

_ANY_VERB = frozenset(VERBS.values()) - {"waive"}
_ADJUSTING = frozenset(word for word, verb in VERBS.items() if verb in ("build", "disband", "waive"))
_USUAL_VERBS = rw.Names(("holds", "moves", "supports", "convoys", "retreats", "disband", "build"))
_CHOOSE_A_VERB = f"Choose from {', '.join(_USUAL_VERBS)}."


@attrs.frozen(eq=False)
class Wording:
    verb: str
    power: str | None = None
    actor: str = ""  # The province of the unit that it orders.
    target: str | None = None  # The province of the unit that it helps.
    province: str | None = None  # Where a unit is to go, or to be built.
    place: str | None = None  # The same, with any coast.
    via: bool | None = None  # Whether it goes by convoy, if the line says.
    kind: str | None = None  # What is to be built.


class _Reader(Cursor):
    """The grammar of an order. Every word must find its place in it, so that none is ever ignored."""

    def verb(self, *allowed: str) -> str | None:
        """Read one of these verbs with what leads up to it: ``to support``, ``- H`` or ``is moving``."""
        start = self.at
        self.take(AUXILIARIES)
        if self.peek(1) == "support":
            self.take(("gives", "give"))
        if self.peek(1) == "its" and self.peek(2) in VERBS:
            self.phrase("in", "its")
        after = self.peek(1)
        if self.peek() in ("-", "to", "in") and VERBS.get(after) in allowed and after not in TOWARDS:
            self.at += 1
        verb = VERBS.get(self.peek())
        if verb not in allowed or (self.peek() == "-" and after in RESULTS):
            self.at = start
            return None
        self.at += 1
        return verb

    def order_follows(self) -> bool:
        """Whether another order begins here. With no comma or the like before it, it must be plain."""
        start, word = self.at, self.peek()
        if self.power_follows():
            return True
        verb = None if word in TOWARDS or self.long_name_follows() else VERBS.get(word)
        if start not in self.breaks and word not in KINDS and verb not in ("build", "disband"):
            return False
        if verb in ("waive", "support", "convoy"):
            return verb == "waive"
        self.at += verb is not None
        after = self.after_unit()
        self.at = start
        if verb in ("advance", "retreat") and word != "r":
            return after in TOWARDS  # In `A mar S A par, moves bur` no order begins.
        return after is not None and (
            verb is not None or after in VERBS or after in (":", "no", *AUXILIARIES)
        )

    def power_follows(self) -> bool:
        word, after = self.peek(), self.peek(1)
        return (word in NATION_BEGUN and after == ":") or (word in NATION and after in _ADJUSTING)

    def broken_off(self) -> bool:
        return self.at in self.breaks and self.order_follows()

    def goal(self) -> WrittenPlace:
        self.take(("-",))
        self.take(("to", "into", "on", "of", "against"))
        spot = self.spot()
        coasts = standard().coasts.get(spot.province)
        if coasts and spot.coast and spot.place not in coasts:
            hint = f"Did you mean {' or '.join(map(repr, coasts))}?"
            misread(UNKNOWN_PROVINCE, name=f"{spot.province}/{spot.coast}", hint=hint)
        return spot

    def destination(self) -> tuple[WrittenPlace, bool | None]:
        """Where a unit is to go, and whether by convoy. Any seas that it names on the way are not binding."""
        by_sea, seas = self.way(), standard().seas
        end = self.goal()
        while end.province in seas and not self.broken_off() and self.verb("advance"):
            end, by_sea = self.goal(), True
        stated = self.way()
        if stated is not None and by_sea is not None and stated != by_sea:
            misread(UNEXPECTED, text=" ".join(self.words[self.at - 2 :]).strip())
        return end, by_sea if stated is None else stated

    def way(self) -> bool | None:
        """Whether the next words say by sea or by land, if they say either."""
        start = self.at
        if not self.take(("via", "by")):
            return None
        if self.take(("land",)):
            return False
        self.take(("convoy", "c", "sea"))
        end, seas = self.at, standard().seas
        while not self.broken_off():
            self.take(("the",))
            if len(provinces := self.name()) != 1 or provinces[0] not in seas:
                break
            end = self.at
            self.take(("-", "and"))
        self.at = end
        if self.words[start:end] == ["by"] and self.peek():
            self.at = start  # As in `the attack on bur by A par`.
            return None
        return True

    def order(self) -> Wording:
        power = self.power()
        self.take(OPENINGS)
        if self.waiver():
            return Wording("waive", power)
        word = self.peek()
        verb = None if word in TOWARDS else self.verb("build", "disband", "advance", "retreat", "hold")
        self.take((":",))
        if verb is None and (kind := self.subject()):
            verb = self.verb("advance", "retreat")
            self.at += 1
            spot = self.spot(kind)
        else:
            spot = self.unit()
        self.take((":",))
        if verb is None:
            unordered = self.phrase("no", "order", "processed")
            verb = "hold" if unordered else self.verb(*_ANY_VERB) or self.unknown_verb()
            self.origin(spot)
        elif (
            verb in ("advance", "retreat") and self.peek() not in TOWARDS and self.peek() not in ("via", "by")
        ):
            if word == "r":
                return Wording("remove", power, spot.province)
            if verb == "advance" or not self.off_the_board():
                misread(INCOMPLETE, wanted="a destination", example="A par - bur")
            verb = "disband"
        return self.action(verb, power, spot)

    def subject(self) -> str | None:
        """The kind of a unit whose province comes after the verb, as in ``The army moves from Paris``."""
        start, kind = self.at, self.kind()
        if kind and VERBS.get(self.peek()) in ("advance", "retreat") and self.peek(1) == "from":
            return kind
        self.at = start
        return None

    def origin(self, unit: WrittenPlace) -> None:
        """Read ``from Paris``, if that is where the unit stands."""
        start = self.at
        if self.take(("from",)) and self.spot().province != unit.province:
            self.at = start
            misread(UNEXPECTED, text=self.rest())

    def waiver(self) -> bool:
        if self.phrase("build", "waived"):
            return True
        if self.long_name_follows() or not self.verb("waive"):
            return False
        if self.peek(1) == "build" and self.at not in self.breaks:
            self.take(("a", "one", "1", "the", "its"))
        if not self.broken_off():
            self.take(("build",))
            start = self.at  # The centre may be named, but all waivers are alike.
            self.take(("in", "at"))
            self.at = self.at if start not in self.breaks and self.name() else start
        return True

    def off_the_board(self) -> bool:
        return self.phrase("otb") or self.phrase("off", "the", "board") or self.phrase("off", "board")

    def action(self, verb: str, power: str | None, spot: WrittenPlace) -> Wording:
        unit = spot.province
        if verb == "build":
            start, kind = self.at, spot.kind
            if kind is None and self.peek(-1) in VERBS and start not in self.breaks:
                kind = self.kind()  # As in `Paris builds an army`.
                self.at = self.at if kind else start
            return Wording(verb, power, province=unit, place=spot.place, kind=kind)
        if verb in ("advance", "retreat") and self.off_the_board():
            return Wording("disband", power, unit)
        if verb == "retreat":
            end = self.goal()
            return Wording(verb, power, unit, None, end.province, end.place)
        if verb == "advance":
            end, by_sea = self.destination()
            return Wording(verb, power, unit, None, end.province, end.place, by_sea)
        if verb == "hold":
            self.staying(unit)
        if verb in ("hold", "disband"):
            return Wording(verb, power, unit)
        target, aim = self.cause()
        if aim is not None:
            return Wording(verb, power, unit, target, aim.province, aim.place)
        if verb == "convoy":
            misread(INCOMPLETE, wanted="the army's destination", example="F nth C A lon - bel")
        return Wording(verb, power, unit, target)

    def staying(self, province: str) -> None:
        """Read what may follow a hold, such as ``in place``."""
        start = self.at
        self.take(("in", "at", "its"))
        if not (
            self.take(("place", "position", "put", "still"))
            or (self.at > start and self.name() == (province,))
        ):
            self.at = start

    def cause(self) -> tuple[str, WrittenPlace | None]:
        """The province of the unit that is supported or convoyed, and where it is to go, if anywhere."""
        start = self.at
        if self.peek(-1).endswith("ed") and (self.peek() in TOWARDS or self.peek() in ("from", "by")):
            misread(UNEXPECTED, text=self.rest())  # In `A par supported from mar` the roles are reversed.
        if self.peek(-2) in ("gives", "give"):
            start += bool(self.take(("to",)))
        self.take(("the", "a", "an"))
        verb = None if self.peek() in TOWARDS else self.verb("advance", "hold")
        if verb == "hold":
            self.take(("to", "of"))
            return self.unit().province, None
        if verb is None:
            self.at = start
            self.kind()
        if self.peek() in TOWARDS or (verb and self.peek() in ("on", "against")):
            aim = self.goal()
            if not self.take(("from", "by") if verb else ("from",)):
                misread(INCOMPLETE, wanted="the unit that moves", example="A mar S A par - bur")
            return self.unit().province, aim
        self.take(("of", "by") if verb else ())
        moves = verb or self.peek() == "from"
        target = self.unit().province
        if not self.broken_off() and (then := self.verb("advance", "hold")):
            if then == "advance":
                return target, self.destination()[0]
            self.staying(target)
        if moves:
            misread(INCOMPLETE, wanted="where that unit moves", example="A mar S A par - bur")
        if self.take(("and",)):
            after, self.at = self.after_unit(), self.at - 1
            if after != "-" and VERBS.get(after or "") == "advance":
                misread(UNEXPECTED, text=self.rest())  # `S A par and A gas into bur` may be one support.
        return target, None

    def unknown_verb(self) -> str:
        word = self.peek()
        if not word or self.broken_off() or self.name():
            misread(INCOMPLETE, wanted="what the unit does", example="A par - bur" if word else "A par H")
        misread(UNKNOWN_VERB, text=word, hint=lambda: suggest(_USUAL_VERBS, word, _CHOOSE_A_VERB))

    def note(self) -> None:
        """Read a note of the order's result, such as ``(*cut, dislodged*)`` or ``- bounced with ank``."""
        while True:
            start = self.at
            self.take(("-", ":"))
            if not (self.take(RESULTS) or self.phrase("no", "convoy")):
                self.at = start
                return
            start = self.at
            if self.take(("with", "by", "from")):
                self.kind()
                self.at = self.at if self.name() else start
            if (
                self.peek().isdigit()
                and self.peek(1) in ("against", "v", "vs", ":")
                and self.peek(2).isdigit()
            ):
                self.at += 3

    def line(self) -> Wording:
        wording = self.order()
        self.note()
        if not self.peek():
            return wording
        rest = self.rest()
        self.take(("and",))
        if self.take(("then",)):
            self.breaks[self.at] = self.breaks.get(self.at - 1, self.starts[self.at - 1])
        end = self.at
        shared = self.shared() if end < len(self.starts) else None
        if shared is None:
            misread(UNEXPECTED, text=rest)
        first = self.text[: self.breaks.get(end, self.starts[end])].rstrip()
        misread(SEVERAL, first=first, split_into=(first, shared + self.text[self.starts[end] :]))

    def shared(self) -> str | None:
        """What the first order says for the next too, or None if no order is next.

        In ``France: build A par, F bre`` that is both the power and the verb.
        """
        if self.power_follows():
            return ""
        end, after, follows = self.at, self.after_unit(), self.order_follows()
        self.at = 0
        self.power()
        if not follows and after is not None and self.verb("build", "disband"):
            self.take((":",))
            self.take(("armies", "fleets"))
            follows = True
        shared, self.at = self.text[: self.starts[self.at]] if self.at else "", end
        return shared if follows else None


def read(text: str) -> Wording | Misread:
    """What an order says, or what is wrong with it."""
    try:
        return _Reader(text).line()
    except Misread as mistake:
        return Misread(mistake.reason, mistake.given)  # A copy, which holds no traceback.


def read_unit(text: str) -> WrittenPlace | Misread:
    """The unit or province that a scenario names, or what is wrong with the name."""
    cursor = Cursor(text)
    try:
        spot = cursor.unit()
    except Misread as mistake:
        return Misread(mistake.reason, mistake.given)
    return Misread(UNEXPECTED, {"text": cursor.rest()}) if cursor.peek() else spot
