"""A session: one caller's messages, and what that caller is allowed."""

from __future__ import annotations

import reprlib
from collections.abc import Mapping
from typing import Any

import rulewright as rw

from ._errors import BAD_INPUT, FORBIDDEN, INVALID_REQUEST, METHOD_NOT_FOUND, CallError, for_caller, refused
from ._limits import BATCH_CALLS, MESSAGE_BYTES, ODDS_WAYS, with_defaults
from ._messages import check_size, id_of, is_request, read_message, response
from ._methods import METHODS, Call, Role
from ._params import read_params

_HEADROOM = 16  # The levels that a batch, a request and a save add to the data within them.


class Session:
    """Answers one caller's JSON-RPC 2.0 messages. It is cheap, so a server can make one for each request.

    A side's session tells nothing that the side may not know, and changes only that side's orders.

    :param game: A rule set, for a host that will ``start`` or ``load`` its own match. Or a match, such as
        one from a store, which the session changes in place.
    :param side: With a match, the side that is calling. With neither this nor ``host``, it is a spectator.
    :param host: With a match, allow every method but ``start`` and ``load``, for any side.
    :param limits: Values for some of the :data:`LIMITS`, by name.
    """

    def __init__(
        self,
        game: rw.RuleSet | rw.Match,
        side: str | None = None,
        *,
        host: bool = False,
        limits: Mapping[str, int] | None = None,
    ) -> None:
        self._limits = with_defaults(limits or {})
        self._match: rw.Match | None
        if isinstance(game, rw.Match):
            self._rules, self._match = game.rules, game
            self._role = Role.HOST if host else Role.SPECTATOR if side is None else Role.SIDE
        elif not isinstance(game, rw.RuleSet):
            raise rw.RulewrightError(f"A session takes a rule set or a match, not {reprlib.repr(game)}.")
        elif side is not None:
            raise rw.RulewrightError("A rule set gives the host's session. For a side's, give a match.")
        else:
            self._rules, self._match, self._role = game, None, Role.OWNER
        self._side = None if side is None else self._find_side(side)

    @property
    def match(self) -> rw.Match | None:
        """The match. It is None until a session that was given a rule set starts or loads one."""
        return self._match

    @property
    def most_bytes(self) -> int:
        """The length of the longest message that it takes, beyond which a transport need not read."""
        for_a_save = self._rules.limits["save_bytes"] if self._role is Role.OWNER else 0
        return self._limits[MESSAGE_BYTES.name] + for_a_save

    def handle(self, text: str | bytes) -> str:
        """The response to a request or a batch, as one line of JSON. For a notification it is ``""``.

        Whatever the text, it does not raise, and a call that gets an error has changed nothing.
        """
        try:
            check_size(text, self.most_bytes)
            message = read_message(text, self._rules.limits["nesting"] + _HEADROOM)
            if not (is_request(message) and message["method"] in ("start", "load")):
                check_size(text, self._limits[MESSAGE_BYTES.name])
            if isinstance(message, list) and message:
                return self._answer_batch(message)
            return self._answer(message, self._limits)
        except CallError as error:
            return response(None, error=error.json)

    def _answer_batch(self, requests: list[Any]) -> str:
        if len(requests) > (most := self._limits[BATCH_CALLS.name]):
            problem = BATCH_CALLS.exceeded(most, f"The batch has {len(requests):,} calls")
            raise CallError(INVALID_REQUEST, str(problem))
        odds_calls = sum(is_request(request) and request["method"] == "odds" for request in requests)
        limits = self._limits | {ODDS_WAYS.name: self._limits[ODDS_WAYS.name] // max(1, odds_calls)}
        answers = [answer for request in requests if (answer := self._answer(request, limits))]
        return f"[{','.join(answers)}]" if answers else ""

    def _answer(self, request: Any, limits: Mapping[str, int]) -> str:
        id = id_of(request)
        if not is_request(request):
            form = '{"jsonrpc": "2.0", "id": 1, "method": "view", "params": {}}'
            return response(id, error=CallError(INVALID_REQUEST, f"A request has the form {form}.").json)
        try:
            answer = response(id, result=self._call(request["method"], request.get("params"), limits))
        except Exception as error:
            answer = response(id, error=for_caller(error, self._role >= Role.HOST).json)
        return answer if "id" in request else ""

    def _call(self, name: str, sent: Any, limits: Mapping[str, int]) -> Any:
        if name not in METHODS:
            allowed = ", ".join(each for each, method in METHODS.items() if method.role <= self._role)
            raise CallError(METHOD_NOT_FOUND, f"There is no method {reprlib.repr(name)}. Try: {allowed}.")
        if METHODS[name].role > self._role:
            raise CallError(FORBIDDEN, f"This session may not call {name}.")
        params = read_params(self._rules, name, sent)
        language = params.pop("language", None)
        try:
            self._rules.language(language)
            side = self._side_for(params.pop("side", None))
        except rw.RulewrightError as error:
            raise CallError(BAD_INPUT, str(error)) from None
        call = Call(self._rules, self._match, self._role, side, language, limits)
        try:
            result = METHODS[name].function(call, **params)
        except rw.IllegalOrder as error:
            if self._role < Role.HOST:  # A side's refusals come from its own checks, and this is not one.
                raise
            raise refused(error.refusals, language) from None
        if METHODS[name].role is Role.OWNER:
            self._match = call.current
        return result

    def _side_for(self, named: str | None) -> str | None:
        if named is None:
            return self._side
        if self._role >= Role.HOST:
            return self._find_side(named)
        if self._side is None or self._sides().find(named) != self._side:
            raise CallError(FORBIDDEN, "This session cannot speak for that side. Leave out 'side'.")
        return self._side

    def _sides(self) -> rw.Names:
        if self._match is None:
            raise rw.RulewrightError("There is no match yet. Call start or load first.")
        return rw.Names(self._match.state.sides)

    def _find_side(self, name: str) -> str:
        found = self._sides().find(str(name))
        if found is None:
            raise rw.RulewrightError(
                f"There is no side {reprlib.repr(name)}. {self._sides().hint(str(name))}"
            )
        return found
