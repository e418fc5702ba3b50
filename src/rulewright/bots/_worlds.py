"""The worlds that a bot imagines: guesses at the dice to come, and at all that its side cannot see."""

from __future__ import annotations

import rulewright as rw

# Guessing at a paused step means replaying it until it fits, so a bot makes few such guesses, in few tries.
_PAUSED_GUESSES, _REPLAYS = 8, 10


def default_answer(question: rw.OpenQuestion) -> str:
    """What a bot expects of a question that it does not look into."""
    return question.options[0]


class Worlds:
    def __init__(self, rules: rw.RuleSet, state: rw.State, side: str, rng: rw.Rng) -> None:
        self._rules, self._state, self._side, self._rng = rules, state, side, rng
        self._paused = rules.question(state) is not None
        self._guesses: list[rw.State] = []

    def draw(self) -> rw.State:
        seed = self._rng.below(1 << 64)
        if not self._paused:
            return self._guess(seed)
        if len(self._guesses) < _PAUSED_GUESSES:
            self._guesses.append(self._guess(seed))
            return self._guesses[-1]
        return self._rules.reseed(self._rng.choice(self._guesses), seed)

    def differ(self) -> bool:
        """Whether there is more to guess than the dice."""
        return self._guess(0) != self._rules.reseed(self._state, 0)

    def _guess(self, seed: int) -> rw.State:
        try:
            return self._rules.reseed(self._state, seed, self._side, limit=_REPLAYS)
        except rw.LimitExceeded:  # The state that a bot is given is one guess already.
            return self._rules.reseed(self._state, seed)
