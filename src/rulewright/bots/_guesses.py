"""A bot's guesses at the dice to come, and at all that its side cannot see."""

from __future__ import annotations

import rulewright as rw
from rulewright import hooks

# Guessing at a paused step means replaying it until it fits, so a bot makes few such guesses, in few tries.
_PAUSED_GUESSES, _REPLAYS = 8, 30


def has_secrets(rules: rw.RuleSet) -> bool:
    """Whether a side may have more to guess than the dice. Ask through ``rules.cached``."""
    hiding = {hooks.guess_hidden.name, hooks.sight.name, hooks.conceal.name}
    return any(rule.hook in hiding for rule in rules.running_order)


def default_answer(question: rw.OpenQuestion) -> str:
    """What a bot expects of a question that it does not look into."""
    return question.options[0]


class Guesses:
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
        """Whether there may be more to guess than the dice to come."""
        return self._paused or self._rules.cached(has_secrets)

    def _guess(self, seed: int) -> rw.State:
        try:
            return self._rules.reseed(self._state, seed, self._side, limit=_REPLAYS)
        except rw.NoGuess:  # The state that a bot is given is one guess already.
            return self._rules.reseed(self._state, seed)
