"""Finding secrets that a bot would be given, because ``reseed`` leaves them as they are.

Hidden state need not be secret: it may repeat the scenario, or count what everyone saw. So each step is
played another way too, with other dice or with another side's order changed. A value is a secret from a side
if it is hidden by its field and the dice decide it, if it is another side's own and play changes it, or if it
differs between two ways that look the same to that side.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import rulewright as rw

from ._fault import Game
from ._position_laws import OTHER_SEED, unhashed
from ._step_laws import Step
from ._watch import Watch

_MOST_STEPS, _STEPS_A_GAME = 120, 40
_GUESSES = 12  # A fair guess is not right so many times running.


class _Place(NamedTuple):
    name: str
    """What a warning calls it."""
    key: str = ""
    """The unit or the side whose value it is."""


class _Value(NamedTuple):
    value: object
    seen_by: str = "everyone"
    owner: str | None = None

    def hidden_from(self, side: str) -> bool:
        return self.seen_by == "host" or (self.seen_by == "owner" and self.owner != side)


def _values(rules: rw.RuleSet, state: rw.State) -> dict[_Place, _Value]:
    found: dict[_Place, _Value] = {}
    for name, field in rules.declared(rw.GameField).items():
        if field.seen_by == "owner":
            found |= {_Place(name, side): _Value(own, "owner", side) for side, own in state[field].items()}
        else:
            value = state[field]  # A commitment differs with the dice, and is no secret.
            found[_Place(name)] = _Value(unhashed(value) if isinstance(value, str) else value, field.seen_by)
    for id, unit in state.units.items():
        found[_Place("a unit's cell", id)] = _Value(unit.at)
        found[_Place("a unit's kind", id)] = _Value(unit.kind)
        for name, own in rules.declared(rw.UnitField).items():
            found[_Place(f"a unit's {name}", id)] = _Value(unit[own], own.seen_by, unit.side)
    return found


def _differing(one: dict[_Place, _Value], other: dict[_Place, _Value]) -> set[_Place]:
    return {place for place in one.keys() | other.keys() if one.get(place) != other.get(place)}


class _Survey:
    def __init__(self, rules: rw.RuleSet) -> None:
        self._rules, self._watch, self._rng = rules, Watch(rules), rw.SeededRng(0)
        guesses = any(rule.hook == rw.hooks.guess_hidden.name for rule in rules.running_order)
        self._guesses = _GUESSES if guesses else 0
        self._hides = any(rule.hook == rw.hooks.view.name for rule in rules.running_order) or any(
            field.seen_by != "everyone"
            for field in (*rules.declared(rw.GameField).values(), *rules.declared(rw.UnitField).values())
        )
        self._proven: set[str] = set()
        # A side may rightly work one of these out now and then, so they count only if never guessed at.
        self._suspected: set[str] = set()
        self._guessed: set[str] = set()

    def run(self, games: Iterable[Game]) -> list[str]:
        left = _MOST_STEPS if self._hides else 0
        for game in games:
            if left <= 0:
                break
            left -= 1 + len(game.steps[:_STEPS_A_GAME])
            # The other ways are off the path of the games that were checked, and the rules may refuse them.
            with contextlib.suppress(Exception):
                self._follow(game)
        return sorted(self._proven | (self._suspected - self._guessed))

    def _follow(self, game: Game) -> None:
        rules = self._rules
        state = rules.start(game.scenario, game.seed)
        with contextlib.suppress(rw.InvalidData):
            self._compare(None, rw.Result(state, ()), rw.Result(rules.start(game.scenario, OTHER_SEED), ()))
        for orders in game.steps[:_STEPS_A_GAME]:
            step = Step(self._watch, state, orders)
            result = step.play()
            self._compare(state, result, step.play(rules.reseed(state, OTHER_SEED)))
            for side, changed in () if step.for_host else self._other_orders(state, orders):
                self._compare(state, result, rules.step(state, changed, lenient=True), side)
            state = result.state

    def _other_orders(self, state: rw.State, orders: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
        """A side, and the step's orders with another choice for one of its actors."""
        rules = self._rules
        if actors := rules.actors(state):
            actor = self._rng.choice(actors)
            refused = {refusal.index for refusal in rules.check(state, orders)}
            accepted = [text for index, text in enumerate(orders) if index not in refused]
            kept = [text for text in accepted if rules.parse(state, text).actor != actor]
            yield state.side_of(actor), [*kept, str(self._rng.choice(rules.legal_orders(state, actor)))]

    def _compare(
        self, before: rw.State | None, real: rw.Result, other: rw.Result, chooser: str | None = None
    ) -> None:
        """:param chooser: The side whose order differs between the two, or None if it is the dice."""
        rules, state = self._rules, real.state
        viewers = [side for side in state.sides if side != chooser and side in other.state.sides]
        if state.outcome or other.state.outcome or not viewers:
            return
        side, values = self._rng.choice(viewers), _values(rules, state)
        differing = _differing(values, _values(rules, other.state))
        if chooser is None:
            played = _differing(values, _values(rules, before)) if before else set()
            secret = {place for place in values.keys() & differing if values[place].hidden_from(side)}
            secret |= {
                place
                for place in values.keys() & played
                if values[place].seen_by == "owner" and values[place].hidden_from(side)
            }
            kept = self._surviving(secret, side, state)
            self._suspected |= {place.name for place in kept}
            self._guessed |= {place.name for place in secret - kept}
        if differing and self._sent(real, side) == self._sent(other, side):
            kept = self._surviving(self._surviving(differing, side, state), side, other.state)
            self._proven |= {place.name for place in kept}

    def _sent(self, result: rw.Result, side: str) -> str:
        return unhashed([self._rules.view(result.state, side), result.events_for(side)])

    def _surviving(self, places: set[_Place], side: str, state: rw.State) -> set[_Place]:
        rules = self._rules
        for seed in range(self._guesses):
            if places:
                guess = rules.reseed(state, seed, side)
                places = places - _differing(_values(rules, state), _values(rules, guess))
        return places


def secret_warnings(rules: rw.RuleSet, games: Iterable[Game]) -> list[str]:
    """A sentence, if a sample of the games shows any secret to survive."""
    if not (names := _Survey(rules).run(games)):
        return []
    return [
        f"Bots are given secrets that play or the dice have set: {', '.join(names)}. They survive "
        "`reseed(state, seed, side)`. Replace them with a fair guess in a `guess_hidden` rule."
    ]
