"""Games that are smaller than a given one, and may show the same fault.

They differ in the scenario's entries and the orders' text, since those keep their meaning when something
before them is taken out, as the choices that made them would not.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import attrs

import rulewright as rw
from rulewright import hooks

from .._fault import Game

_LONGEST_WAIT = 40


def without_orders(game: Game) -> Iterator[Game]:
    """Default orders throughout."""
    yield attrs.evolve(game, steps=[[] for _ in game.steps])


def _cuts(items: Sequence[Any]) -> Iterator[list[Any]]:
    """The items without a run of them, the longest runs first."""
    length = len(items)
    while length:
        for start in range(0, len(items), length):
            yield [*items[:start], *items[start + length :]]
        length = length // 2 if length > 8 else length - 1


def fewer_steps(game: Game) -> Iterator[Game]:
    return (attrs.evolve(game, steps=steps) for steps in _cuts(game.steps))


def fewer_orders(game: Game) -> Iterator[Game]:
    steps = game.steps
    for index, step in enumerate(steps):
        for orders in _cuts(step):
            yield attrs.evolve(game, steps=[*steps[:index], orders, *steps[index + 1 :]])


def smaller_scenarios(game: Game) -> Iterator[Game]:
    return (attrs.evolve(game, scenario=data) for data in _smaller(game.scenario))


def _smaller(data: Any) -> Iterator[Any]:
    """The data with one entry gone, the outermost first."""
    if isinstance(data, Mapping):
        for key in data:
            yield {name: value for name, value in data.items() if name != key}
        for key, value in data.items():
            yield from ({**data, key: less} for less in _smaller(value))
    elif isinstance(data, (list, tuple)):
        for index in reversed(range(len(data))):
            yield [*data[:index], *data[index + 1 :]]
        for index, value in enumerate(data):
            yield from ([*data[:index], less, *data[index + 1 :]] for less in _smaller(value))
    elif isinstance(data, str) and len(rows := data.splitlines()) > 1:  # A map, perhaps.
        yield "\n".join(rows[:-1])
        yield "\n".join(row[:-1].rstrip() for row in rows)


def later_starts(rules: rw.RuleSet, game: Game, state: rw.State) -> Iterator[Game]:
    """The game's steps in a scenario whose units stand as they do in the state.

    A long fight cannot lose a step without going another way, but it can be joined late. Another key, such as
    a starting zone, may forbid the position, and the dice that were due come only with some seeds.
    """
    whole = game.scenario
    for base in [whole, *({key: whole[key] for key in whole if key != gone} for gone in whole)]:
        with contextlib.suppress(Exception):
            match = rw.Match(rules, base, game.seed, units=state.units.values())
            steps = [*_waiting(rules, match.state, rules.actors(state)), *game.steps]
            seeds = [game.seed, *(game.seed + n for n in range(1, 6) if isinstance(game.seed, int))]
            return (Game(match.scenario, seed, steps) for seed in seeds)
    return iter(())


def _waiting(rules: rw.RuleSet, state: rw.State, actors: Sequence[str]) -> list[list[str]]:
    """The default orders until these actors may act, written out so that a removed unit's are passed over."""
    steps: list[list[str]] = []
    while len(steps) < _LONGEST_WAIT and not {*actors} & {*rules.actors(state)}:
        defaults = [rules.query(state, hooks.default_order, actor) for actor in rules.actors(state)]
        steps.append([str(order) for order in defaults if order is not None])
        state = rules.step(state, events=False).state
    return steps
