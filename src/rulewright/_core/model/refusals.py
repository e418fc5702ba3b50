"""Refusals: why an order is not accepted."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from ..base.declarations import Declaration
from ..base.errors import RulewrightError
from ..base.names import printable
from ..base.values import plain
from .events import SECRET, template_fields
from .translatable import Translatable


class Reason(Declaration):
    """A reason to refuse orders, which a rule gives as ``return turn.refuse(REASON, field=value, ...)``.

    :param name: The refusal's stable ``code``.
    :param message: A ``str.format`` template for a sentence that a player can act on.
    :param fields: Its fields beyond those that the template names.
    """

    unique = False

    def __init__(self, name: str, message: str, doc: str = "", *, fields: Iterable[str] = ()) -> None:
        super().__init__(name, doc)
        self.message = message
        self.fields = tuple(dict.fromkeys((*template_fields(message), *fields)))


def _without_escapes(message: str) -> str:
    """A message may quote a player, and may be shown in somebody else's terminal."""
    message = message.rstrip(" ")  # A template may end in an empty hint.
    return message if message.isprintable() else "\n".join(map(printable, message.split("\n")))


@attrs.frozen(getstate_setstate=False)
class Refusal(Translatable):
    """Why one order was refused."""

    code: str
    """The name of its :class:`Reason`, which never changes."""
    rule: str
    """The id of the rule that refused (the group's, for a member of a group), or ``core``."""
    message: str = attrs.field(converter=_without_escapes)
    """A sentence that the player can act on."""
    fields: Mapping[str, Any] = attrs.field(hash=False)
    """The values that the message uses, for translation."""
    index: int = 0
    """The order's place among those given, from 0. A mapping's lists are counted one after another."""
    order: str = ""
    """The order's text."""
    side: str | None = None
    """The side that gave the order, where that is known."""
    secret: bool = False
    """Whether its rule is secret, so that a player must not be shown ``rule``."""

    def say(self, language: str | None) -> str:
        """The message in a language, such as ``"es"``. It is in English if it has no translation."""
        return _without_escapes(self._say(language, "refusal", self.code, self.fields, self.message))

    def to_json(self, language: str | None = None) -> dict[str, Any]:
        """The refusal as JSON data that is safe to send to its side."""
        data: dict[str, Any] = plain(self) | {"message": self.say(language)}
        if data.pop("secret"):
            data["rule"] = SECRET
        return data

    def __str__(self) -> str:
        return f"{printable(self.order)}: {self.message}" if self.order else self.message


_HINT = ("hint_type", "suggestions", "more")
UNREADABLE = Reason("unreadable", "{problem}", "No notation reads the text.")
UNKNOWN_SIDE = Reason("unknown_side", "There is no side {side!r}. {hint}", fields=_HINT)
UNKNOWN_ACTOR = Reason("unknown_actor", "There is no unit {actor!r}. {hint}", fields=_HINT)
NOT_YOURS = Reason(
    "not_yours",
    "{actor!r} is not a unit of {side}. {hint}",
    "It reads the same whether or not such a unit exists, so that it gives no hidden unit away.",
    fields=_HINT,
)
OUT_OF_TURN = Reason(
    "out_of_turn", "{actor} cannot act now: the game waits for {waiting}.", fields=("awaited", "more")
)
UNKNOWN_ORDER = Reason("unknown_order", "This rule set has no {type} order.")
HOST_ONLY = Reason("host_only", "Only the host can give the {type} order, through apply.")
NOT_FOR_HOST = Reason("not_for_host", "The {type} order is a player's: give it through step.")
TOO_MANY_ORDERS = Reason("too_many_orders", "{actor} has {count} orders, and can take {limit}.")
GAME_ENDED = Reason("game_over", "The game is over.")
ORDER_TOO_LONG = Reason("order_too_long", "The order has {length:,} characters, and may have {limit:,}.")
ORDER_UNREAD = Reason("order_unread", "Only the first {limit:,} orders from one side are read in this step.")
WRONG_FORM = Reason("wrong_form", "Write it as {choices}.", "The text fits no template.", fields=("forms",))
NOT_LISTED = Reason(
    "not_listed",
    "{actor} cannot do that now. {hint}",
    "An order that has a template is legal only when it is listed. `nearest` has listed ones like it.",
    fields=("nearest",),
)
UNSEEN_OBSTACLE = Reason(
    "unseen_obstacle",
    "Something that {side} could not see prevents it.",
    "The order was legal as far as its side could see. It is dropped, in a strict step too.",
)
WRONG_ANSWER = Reason(
    "wrong_answer",
    "The rule {rule} asks: {question} Answer {choices}.",
    "A question is open, and this is none of its options.",
    fields=("name", "options", "details"),
)
MISSING_ORDER = Reason(
    "missing_order",
    "{actor} must give an order.",
    "An actor has no order, in a game with no `default_order` rule.",
)
QUESTION_OPEN = Reason("question_open", "{side} must answer a question first.")
NO_QUESTION = Reason("no_question", "There is no question to answer.")
STALE_STEP = Reason(
    "stale_step",
    "These orders are for step {step}, and the match is at step {current}.",
    "The match has moved on since the side looked at it, so nothing was submitted.",
)

CORE_REASONS = (
    UNREADABLE,
    UNKNOWN_SIDE,
    UNKNOWN_ACTOR,
    NOT_YOURS,
    OUT_OF_TURN,
    UNKNOWN_ORDER,
    HOST_ONLY,
    NOT_FOR_HOST,
    TOO_MANY_ORDERS,
    GAME_ENDED,
    ORDER_TOO_LONG,
    ORDER_UNREAD,
    WRONG_FORM,
    NOT_LISTED,
    UNSEEN_OBSTACLE,
    WRONG_ANSWER,
    MISSING_ORDER,
    QUESTION_OPEN,
    NO_QUESTION,
    STALE_STEP,
)


class IllegalOrder(RulewrightError):
    """Orders were refused, and nothing was played. ``refusals`` says which and why."""

    def __init__(self, refusals: Iterable[Refusal]) -> None:
        self.refusals = tuple(refusals)
        super().__init__("\n".join(map(str, self.refusals)))


class UnreadableOrder(RulewrightError):
    """Some text cannot be read as an order.

    A notation rule raises it with a :class:`Refusal` or a plain message.
    """

    def __init__(self, refusal: Refusal | str) -> None:
        if isinstance(refusal, str):
            refusal = Refusal(UNREADABLE.name, "", refusal, {"problem": refusal})
        self.refusal = refusal
        super().__init__(refusal.message)
