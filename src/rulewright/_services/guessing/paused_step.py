"""A paused step, guessed afresh for one side.

The paused rule holds secrets in its local variables, so the step is run again. It starts from a position that
is guessed in the light of what the side has seen since, with other dice and with other choices for the side's
rivals. Those are then mended one at a time, until the side sees all that it saw. The real dice and choices
play no part, so a guess cannot give them away.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence

import attrs

from ..._core.base.errors import LimitExceeded
from ..._core.base.limits import GUESSES
from ..._core.model.events import Event
from ..._core.model.order import Order
from ..._core.model.rng import Rng, SeededRng
from ..._core.model.state import Pause, State, StepStart, pause_of, replace, with_dice_of
from ..._core.play.engine import Engine
from ..._core.play.knowledge.sight import sight_of
from ..._core.play.orders.actors import acting
from ..._core.play.orders.admit import admit_with_defaults
from ..._core.play.orders.listing import legal_orders
from ..._core.play.step import cannot_resume, reread
from ..._core.play.tape import Diverged
from ..._core.rules.turn import Turn
from .position import guess_position
from .replay import Replay
from .step_dice import DiceFor, StepDice

_INDEPENDENT_TRIES = 12  # These give each guess its exact chance, which mending only approaches.


class NoGuess(LimitExceeded):
    """No guess at a paused step fits what a side has seen of it.

    ``state`` is a guess at the position alone. It has the side's view and answers, but cannot be played on.
    ``nearest`` is a guess that asks the same question and can be played on, though the side would have seen
    other things on the way. It is None if not even that was found.
    """

    def __init__(self, message: str, state: State, nearest: State | None = None) -> None:
        super().__init__(message, GUESSES.name)
        self.state, self.nearest = state, nearest


def _pick(orders: Sequence[Order], dice: Rng) -> Order:
    """A type, and then an order of that type, so that one attack is not lost among a hundred moves."""
    by_type: dict[type, list[Order]] = {}
    for order in orders:
        by_type.setdefault(type(order), []).append(order)
    return dice.choice(dice.choice([*by_type.values()]))


class _Seeds:
    """A seed for each part of a guess, so that one part can be drawn again while the others stay."""

    def __init__(self, source: Rng, seeds: dict[Hashable, int]) -> None:
        self._source, self._seeds = source, seeds
        self.used: dict[Hashable, Rng] = {}

    def dice(self, part: Hashable) -> Rng:
        if part not in self.used:
            self.used[part] = SeededRng(self._seeds.setdefault(part, self._source.below(1 << 64)))
        return self.used[part]

    def without(self, part: Hashable) -> _Seeds:
        return _Seeds(self._source, {other: seed for other, seed in self._seeds.items() if other != part})


class _Mending:
    """A search that draws one part of its best guess again, and keeps the change unless it fits worse.

    :param measure: Which of a replay's measures of nearness it goes by, if any.
    """

    def __init__(self, source: Rng, measure: int | None) -> None:
        self._source, self._measure = source, measure
        self._best, self._fit = _Seeds(source, {}), (-1, 0)
        self._changed: Hashable = None
        self._setbacks = Counter[Hashable]()

    def next_seeds(self, afresh: bool) -> _Seeds:
        if afresh or not self._best.used:
            return _Seeds(self._source, {})
        parts, setbacks = [*self._best.used], self._setbacks
        if self._source.chance(9, 10):  # A part whose changes keep making things worse is probably right.
            fewest = min(setbacks[part] for part in parts)
            parts = [part for part in parts if setbacks[part] == fewest]
        self._changed = self._source.choice(parts)
        return self._best.without(self._changed)

    def learn(self, seeds: _Seeds, replay: Replay) -> None:
        fit = len(replay.observations), 0 if self._measure is None else replay.nearness[self._measure]
        if fit >= self._fit:
            self._best, self._fit = seeds, fit
        else:
            self._setbacks[self._changed] += 1


class PauseGuesser:
    """Makes guesses at a paused state that one side cannot tell from it."""

    def __init__(self, engine: Engine, paused: State, pause: Pause, side: str) -> None:
        self._engine, self._paused, self._pause, self._side = engine, paused, pause, side
        self._start = attrs.evolve(pause.opening, state=with_dice_of(pause.opening.state, paused))
        self._seen = Replay(engine, side, pause.answers)
        if self._seen.run(self._start, None, pause.draws) is None:
            raise cannot_resume(paused, pause)

    def _replay(self) -> Replay:
        return Replay(self._engine, self._side, self._pause.answers, self._seen.observations)

    def exact_attempt(self, dice: Rng) -> State | None:
        """One guess with dice that branch, or None if the side could tell it from the real state."""
        return self._attempt(self._replay(), lambda part: dice, dice, exact=True)

    def guess(self, limit: int | None = None) -> State:
        """A guess made with the paused state's seed.

        :raises NoGuess: If none is found in so many replays.
        """
        source = SeededRng(self._paused.seed).stream("core.guess")
        most = self._engine.limits[GUESSES.name] if limit is None else limit
        # Dice that are shown as they fell are best mended by one measure, and sorted ones by the other. The
        # third search copies long shuffles and questions' options from what the side was shown.
        searches, missed = [_Mending(source, measure) for measure in (0, 1, None)], 0
        for tries in range(most):
            search, replay, afresh = searches[tries % 3], self._replay(), tries < _INDEPENDENT_TRIES
            seeds, copying = search.next_seeds(afresh), search is searches[2] and not afresh
            dice = StepDice(replay, seeds.dice, missed if copying else 0)
            if found := self._attempt(replay, seeds.dice, dice, copying=copying):
                return found
            search.learn(seeds, replay)
            missed = max(missed, len(replay.observations) + 1)
        error = GUESSES.exceeded(most, f"No guess at the paused step fits what {self._side} has seen")
        raise self.failure(str(error), self._nearest(searches))

    def _nearest(self, searches: Sequence[_Mending]) -> State | None:
        """A guess in which the side has the same question to answer, whatever it has seen before that."""
        asked = self._pause.question
        for tries in range(_INDEPENDENT_TRIES if asked.side == self._side else 0):
            seeds = searches[tries % 3].next_seeds(afresh=tries >= _INDEPENDENT_TRIES // 2)
            replay = Replay(self._engine, self._side, self._pause.answers)
            found = self._attempt(replay, seeds.dice, StepDice(replay, seeds.dice, 0))
            pause = found and pause_of(found)
            if pause and attrs.evolve(pause.question, fields=asked.fields) == asked:
                return found
        return None

    def _attempt(
        self, replay: Replay, dice_for: DiceFor, dice: Rng, exact: bool = False, copying: bool = False
    ) -> State | None:
        engine, start = self._engine, self._start
        in_sight = sight_of(Turn(engine, self._paused), self._side).units if engine.has_fog else ()
        chance = dice_for("position") if engine.has_secrets else dice
        told = self._seen.events_and_options if copying else self._seen.events
        state = guess_position(engine, start.state, self._side, chance, exact, told, in_sight)
        try:
            orders = start.orders if start.host else self._guess_orders(state, dice_for)
        except Diverged:
            return None
        found = replay.run(
            attrs.evolve(start, state=state, orders=orders, dropped=self._own_dropped()),
            dice,
            rival_answer=lambda question: dice.choice(question.options),
        )
        return found and with_dice_of(found, self._paused)

    def _own_dropped(self) -> tuple[Event, ...]:
        return tuple(event for event in self._start.dropped if event.told(self._side))

    def _guess_orders(self, state: State, dice_for: DiceFor) -> tuple[Order, ...]:
        """The side's own orders, and for each of its rivals' actors a listed one."""
        engine, turn, side = self._engine, Turn(self._engine, state), self._side
        own = [order for order in reread(engine, self._start) if state.side_of(order.actor) == side]
        rivals = [
            _pick(legal_orders(engine, turn, actor), dice_for(("order", actor)))
            for actor, owner in acting(turn).items()
            if owner != side
        ]
        orders, dropped = admit_with_defaults(
            engine, state, [(it, None) for it in (*own, *rivals)], lenient=True
        )
        if dropped and not set(own) <= set(orders):
            raise Diverged
        return orders

    def failure(self, message: str, nearest: State | None = None) -> NoGuess:
        """The error to raise, with a guess at the position that has no step behind it to go on with."""
        paused, question = self._paused, self._pause.question
        position = guess_position(self._engine, replace(paused, pause=None), self._side, paused.seed)
        if question.side != self._side:
            question = attrs.evolve(question, name="", options=("",), fields={}, sentence="", rule="")
        pause = Pause(StepStart(position, (), host=True), (), (), question)
        return NoGuess(message, replace(position, pause=pause), nearest)
