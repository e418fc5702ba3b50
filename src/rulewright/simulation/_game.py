"""One game between bots, and what is measured of it."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import attrs

import rulewright as rw
from rulewright import bots

from ._errors import Endless

BotChoice = str | rw.Bot | Mapping[str, str | rw.Bot] | None
_LARGEST = 10**100  # So that a variance is still a float.


@attrs.frozen
class Game:
    """What came of one game."""

    number: int
    """Its number in the run, from 1."""
    seed: str
    """Its own seed: the run's, then ``-game-`` and its number."""
    variant: str
    """Which variant of a comparison or a sweep it was played in. In a simulation, this is empty."""
    sides: tuple[str, ...]
    """Who played."""
    outcome: rw.Outcome
    """Who won, and why."""
    turns: int
    """How many of the game's own turns or rounds were played."""
    steps: int
    """How many steps were played."""
    metrics: Mapping[str, rw.Number]
    """What the rules of the ``metrics`` hook gave."""
    events: Mapping[str, int]
    """How many events each rule caused, for those that caused any."""


def game_seed(seed: str, number: int) -> str:
    return f"{seed}-game-{number}"


def turns_played(before: rw.State, end: rw.State) -> int:
    """The turns of a game whose last step led from ``before`` to ``end``.

    Many games end by moving their count on to a turn that is never played.
    """
    return max(before.turn, end.turn - 1)


@attrs.define
class Variant:
    """Rules, a scenario and players. Unpickling it assembles and checks them again."""

    name: str
    rules: rw.RuleSet
    scenario: rw.Scenario
    # By name where the name is enough to find it again. The key None stands for any other side.
    players: dict[str | None, str | rw.Bot]
    sides: tuple[str, ...]
    _bots: dict[str | None, rw.Bot] = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        self.scenario = self.rules.scenario(self.scenario)
        self._bots = {
            side: bot if isinstance(bot, rw.Bot) else bots.find(self.rules, bot)
            for side, bot in self.players.items()
        }

    def __reduce__(self) -> tuple[object, ...]:
        return Variant, (self.name, self.rules, self.scenario, self.players, self.sides)

    @classmethod
    def of(cls, name: str, rules: rw.RuleSet, scenario: rw.Scenario, given: BotChoice, seed: str) -> Variant:
        """Raises for a scenario that cannot start or an unknown side or bot, before any game is played."""
        sides = rules.start(scenario, game_seed(seed, 1)).sides
        known = bots.available(rules)
        players: dict[str | None, str | rw.Bot] = {None: "greedy" if "greedy" in known else "random"}
        if isinstance(given, Mapping):
            names = rw.Names(sides)
            for typed, bot in given.items():
                side = names.find(str(typed))
                if side is None:
                    raise rw.RulewrightError(f"bots: there is no side {typed!r}. {names.hint(str(typed))}")
                if side in players:
                    raise rw.RulewrightError(f"bots: two bots are given for {side}. Keep one.")
                players[side] = bot
        elif given is not None:
            players[None] = given
        for side, bot in players.items():
            if isinstance(bot, rw.Bot) and known.get(bot.name) is bot:
                players[side] = bot.name
        return cls(name, rules, scenario, players, sides)

    def bot(self, side: str) -> rw.Bot:
        return self._bots.get(side) or self._bots[None]

    def orders(self, state: rw.State, max_steps: int) -> dict[str, list[rw.Order]]:
        """The next step's orders, by side."""
        if state.steps >= max_steps:
            raise Endless(
                f"has not ended after {max_steps:,} steps. If games should last so long, "
                "raise max_steps (--max-steps in the shell)."
            )
        rules = self.rules
        sides = dict.fromkeys(map(state.side_of, rules.actors(state)))
        return {side: bots.choose(rules, state, side, self.bot(side)) for side in sides}

    def play(self, number: int, seed: str, max_steps: int, record: list[rw.Event] | None = None) -> Game:
        """:param record: A list that is given every event."""
        rules = self.rules
        state = rules.start(self.scenario, seed)
        events: dict[str, int] = {}
        before = state
        while state.outcome is None:
            result = rules.step(state, self.orders(state, max_steps))
            before, state = state, result.state
            if record is not None:
                record += result.events
            for event in result.events:
                events[event.rule] = events.get(event.rule, 0) + 1
        ending = state.outcome, turns_played(before, state), state.steps
        return Game(number, seed, self.name, state.sides, *ending, _metrics(rules, state), events)


def _metrics(rules: rw.RuleSet, state: rw.State) -> dict[str, rw.Number]:
    found: dict[str, rw.Number] = {}
    for given in rules.query(state, rw.hooks.metrics):
        if not isinstance(given, Mapping):
            raise rw.RuleError(f"A metrics rule returns a mapping from names to numbers, not {given!r}.")
        for name, value in given.items():
            if name in found:
                raise rw.RuleError(f"Two rules give the metric {name!r}. Rename one.")
            if type(name) is not str:
                raise rw.RuleError(f"A metric's name is text, not {name!r}.")
            found[name] = _number(name, value)
    scores = state.outcome.scores if state.outcome else {}
    return {f"score_{side}": score for side, score in scores.items()} | found


def python_number(value: Any) -> Any:
    """One of NumPy's numbers or truth values as Python's own. Anything else is given back as it is."""
    return value.item() if type(value).__module__ == "numpy" and value.shape == () else value


def _number(name: str, value: object) -> rw.Number:
    value = python_number(value)
    if isinstance(value, int) and abs(value) < _LARGEST:
        return int(value)
    if isinstance(value, (float, Fraction)) and -_LARGEST < value < _LARGEST:
        return Fraction(value)
    shown = "so large" if isinstance(value, (int, Fraction)) else repr(value)
    raise rw.RuleError(f"The metric {name!r} must be a number under 1e100, and not {shown}.")
