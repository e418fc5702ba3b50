"""A paused step, guessed afresh for one side.

The paused rule holds secrets in its local variables. So the step is run again from a guess at its start, with
other orders and answers for the side's rivals and with other dice, until the side sees what it saw before.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import attrs

from ..._core.base.limits import GUESSES
from ..._core.base.values import plain
from ..._core.model.events import Event
from ..._core.model.order import Order
from ..._core.model.question import OpenQuestion
from ..._core.model.rng import Rng, SeededRng
from ..._core.model.state import Pause, State, pause_of, with_dice_of
from ..._core.play.draft import Draft
from ..._core.play.engine import Engine
from ..._core.play.knowledge.views import build_view
from ..._core.play.orders.actors import acting
from ..._core.play.orders.admit import admit_with_defaults
from ..._core.play.orders.listing import legal_orders
from ..._core.play.question_log import Paused, QuestionLog
from ..._core.play.step import cannot_resume, reread, run_opening
from ..._core.play.tape import Diverged
from ..._core.rules.turn import Turn
from .position import guess_position

_TRIES_WITHOUT_SECRETS = 100


def _pick(orders: Sequence[Order], dice: Rng) -> Order:
    """A type, and then an order of that type, so that one attack is not lost among a hundred moves."""
    by_type: dict[type, list[Order]] = {}
    for order in orders:
        by_type.setdefault(type(order), []).append(order)
    return dice.choice(dice.choice([*by_type.values()]))


class PauseGuesser:
    """Makes guesses at a paused state that one side cannot tell from it."""

    def __init__(self, engine: Engine, paused: State, pause: Pause, side: str) -> None:
        self._engine, self._paused, self._pause, self._side = engine, paused, pause, side
        self._opening = attrs.evolve(pause.opening, state=with_dice_of(pause.opening.state, paused))
        self._questions: list[OpenQuestion] = []
        dialogue = QuestionLog(engine.limits, self._answer_as_recorded, draws=pause.draws)
        turn = Draft(engine, self._opening.state, None, True, False, dialogue)
        try:
            real = run_opening(engine, turn, self._opening, dialogue)
        except Diverged:
            raise cannot_resume(paused, pause) from None
        if len(self._questions) <= len(pause.answers):
            raise cannot_resume(paused, pause)
        self._events = self._told(real.events)
        self._view = build_view(engine, paused, side)
        told = [event.told(side) for event in real.events]
        withholds = self._changed_hidden_fields() or any(
            version is None or version.fields != event.fields
            for event, version in zip(real.events, told, strict=True)
        )
        # A die counts as seen once an event has followed it, unless the step has hidden anything.
        seen = 0 if withholds or not told else turn.draws_by_event[len(told) - 1]
        secret = {rule.stream for rule in engine.assembly.rules if rule.secret}
        self._seen_draws = [draw for draw in pause.draws[:seen] if draw[0] not in secret]
        self.has_secrets = (
            withholds
            or engine.has_fog
            or "guess_hidden" in engine.implemented
            or any(stream in secret for stream, _ in pause.draws)
            or (engine.assembly.simultaneous and any(map(self._is_rival, self._acting(self._opening.state))))
        )
        """Whether the game keeps anything from the side here. If not, the real step may stand."""

    def _answer_as_recorded(self, question: OpenQuestion) -> str:
        self._questions.append(question)
        if len(self._questions) > len(self._pause.answers):
            raise Paused
        answer = self._pause.answers[len(self._questions) - 1]
        if answer not in question.options:
            raise Diverged
        return answer

    def _told(self, events: Iterable[Event]) -> list[tuple[str, Any]]:
        return [(told.type, plain(told.fields)) for event in events if (told := event.told(self._side))]

    def _changed_hidden_fields(self) -> bool:
        before, now = self._opening.state, self._paused
        game_fields, unit_fields = self._engine.game_fields.values(), self._engine.unit_fields.values()
        return any(
            before[field] != now[field] for field in game_fields if field.seen_by != "everyone"
        ) or any(
            unit[field] != (before.units[id][field] if id in before.units else field.default)
            for field in unit_fields
            if field.seen_by != "everyone"
            for id, unit in now.units.items()
        )

    def _acting(self, state: State) -> dict[str, str]:
        return acting(Turn(self._engine, state))

    def _is_rival(self, actor: str) -> bool:
        return self._opening.state.side_of(actor) != self._side

    def attempt(self, dice: Rng, exact: bool = False, keep_choices: bool = False) -> State | None:
        """One guess, or None if the side could tell it from the real state.

        :param keep_choices: Leave the rivals' orders and answers as they were.
        """
        engine, asked = self._engine, 0

        def answer(question: OpenQuestion) -> str:
            nonlocal asked
            real, asked = self._questions[asked], asked + 1
            if question.side != real.side or (question.side == self._side and question != real):
                raise Diverged
            if asked == len(self._questions):
                raise Paused
            recorded = self._pause.answers[asked - 1]
            if question.side == self._side or (keep_choices and recorded in question.options):
                return recorded
            return dice.choice(question.options)

        start = guess_position(engine, self._opening.state, self._side, dice, exact)
        dialogue = QuestionLog(engine.limits, answer, draws=self._seen_draws)
        try:
            keep = keep_choices or self._opening.host
            orders = self._opening.orders if keep else self._guess_orders(start, dice)
            turn = Draft(engine, start, dice, True, False, dialogue)
            result = run_opening(
                engine, turn, attrs.evolve(self._opening, state=start, orders=orders), dialogue
            )
        except Diverged:
            return None
        if pause_of(result.state) is None or self._told(result.events) != self._events:
            return None
        guess = with_dice_of(result.state, self._paused)
        return guess if build_view(engine, guess, self._side) == self._view else None

    def _guess_orders(self, start: State, dice: Rng) -> tuple[Order, ...]:
        """The side's own orders, and for each of its rivals' actors a listed one."""
        engine, turn = self._engine, Turn(self._engine, start)
        own = [order for order in reread(engine, self._opening) if not self._is_rival(order.actor)]
        rivals = [_pick(legal_orders(engine, turn, id), dice) for id in acting(turn) if self._is_rival(id)]
        orders, dropped = admit_with_defaults(
            engine, start, [(it, None) for it in (*own, *rivals)], lenient=True
        )
        if dropped and not set(own) <= set(orders):
            raise Diverged
        return orders

    def guess(self, limit: int | None = None) -> State:
        """A guess made with the paused state's seed.

        :raises LimitExceeded: If none is found, and the real state would give a secret away.
        """
        dice = SeededRng(self._paused.seed).stream("core.guess")
        most = self._engine.limits[GUESSES.name] if limit is None else limit
        for keep_choices in (False,) if self.has_secrets else (False, True):
            for _ in range(most if self.has_secrets else min(most, _TRIES_WITHOUT_SECRETS)):
                if found := self.attempt(SeededRng(dice.below(1 << 64)), keep_choices=keep_choices):
                    return found
        if self.has_secrets:
            raise GUESSES.exceeded(most, f"No guess at the paused step fits what {self._side} has seen")
        return self._paused
