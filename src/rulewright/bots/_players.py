"""Finding a bot, and giving it only what its side may know."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterable

import rulewright as rw

from ._lookahead import lookahead
from ._mcts import mcts, sized_search, tree_search
from ._random import random
from ._scores import evaluates

_ANSWERER = tree_search(200)
_SEARCH, _HURRIED_SEARCH = sized_search(), sized_search(seconds=1.5)
_HASTE = 4  # Somebody may be waiting for an answer, so a guess gets only this part of the replays allowed.


def available(rules: rw.RuleSet) -> dict[str, rw.Bot]:
    """The general bots and those that the rule set's plugins declare, by name."""
    return {**{bot.name: bot for bot in (random, lookahead, mcts)}, **rules.declared(rw.Bot)}


def find(rules: rw.RuleSet, name: str) -> rw.Bot:
    """The bot of that name. ``mcts:BUDGET`` and ``mcts:BUDGET:DEPTH`` give a :func:`tree_search`.

    ``best`` is the default opponent for a person, which is the strongest bot that should answer within a
    second.
    """
    if not isinstance(name, str):
        raise rw.RulewrightError(f"A bot is a name, or a function marked with @rw.bot, not {name!r}.")
    bots = available(rules)
    names = rw.Names(bots)
    found = names.find(name)
    if found is not None:
        return bots[found]
    if rw.fold(name) == "best":
        return _best(rules)
    if numbers := re.fullmatch(r"mcts((?::[0-9]{1,12}){1,2})", rw.fold(name)):
        return tree_search(*map(int, numbers[1].split(":")[1:]))
    hint = "Write a budget in steps, as in mcts:2000." if rw.fold(name)[:5] == "mcts:" else names.hint(name)
    raise rw.RulewrightError(f"There is no bot {name!r} for {rules.name}. {hint}")


def _best(rules: rw.RuleSet) -> rw.Bot:
    """A game that knows better declares a bot named ``best``."""
    own, informed = rules.declared(rw.Bot).get("greedy"), rules.cached(evaluates)
    if rules.simultaneous:  # Steps are dear, and a general bot can only guess at its rivals' orders.
        return own or (lookahead if informed else _SEARCH)
    if informed:  # With units and their many orders, a search has proved no stronger than one look ahead.
        return lookahead if rules.declared(rw.UnitField) else _SEARCH
    return own or _SEARCH


def choose(
    rules: rw.RuleSet, state: rw.State, side: str, bot: rw.Bot | str = "random", *, hurry: bool = False
) -> list[rw.Order]:
    """A bot's orders for its side. One state always gives the same orders, so a match repeats from its seed.

    The bot gets a reseeded state, in which the real dice and what its side cannot see have been replaced,
    unless it is marked ``view_only``.
    A question is answered here for a bot that is not marked ``answers=True``.

    :param hurry: A person is waiting, so the search of ``best`` stops after 1.5 s of CPU time. Only a very
        slow game takes that long, and there the orders then depend on the machine.
    """
    player = bot if isinstance(bot, rw.Bot) else find(rules, bot)
    if hurry and player is _SEARCH:
        player = _HURRIED_SEARCH
    if side not in state.sides:
        side = rw.Names(state.sides).find(str(side)) or side
    seed = hashlib.sha256(json.dumps(["bot", state.seed, state.steps, side]).encode()).hexdigest()
    question = rules.question(state)
    if question is not None:
        if not rules.actors(state, side):
            return []
        if not player.answers:
            player = lookahead if rules.cached(evaluates) else _ANSWERER
    rng, replays = rw.SeededRng(seed[32:]), rules.limits["guesses"] // _HASTE + 1
    try:
        guess = state if player.view_only else rules.reseed(state, seed[:32], side, limit=replays)
    except rw.NoGuess as error:
        try:
            return _ask(player, rules, error.state, side, rng)
        except rw.Mismatch:  # The bot looks ahead, so it needs a step that can go on.
            if error.nearest is None:
                return [rules.legal_orders(state, side)[0]]
            return _ask(player, rules, error.nearest, side, rng)
    return _ask(player, rules, guess, side, rng)


def _ask(player: rw.Bot, rules: rw.RuleSet, state: rw.State, side: str, rng: rw.Rng) -> list[rw.Order]:
    try:
        orders = player(rules, state, side, rng)
        if not isinstance(orders, Iterable) or isinstance(orders, str):
            raise rw.RuleError(f"A bot returns a list of orders, not {orders!r}.")
        return list(orders)
    except Exception as error:
        error.add_note(f"while the bot {player.name} chose for {side}")
        raise
