"""Finding a bot, and giving it only what its side may know."""

from __future__ import annotations

import hashlib
import json

import rulewright as rw


@rw.bot("random")
def random(rules: rw.RuleSet, state: rw.State, side: str, rng: rw.Rng) -> list[rw.Order]:
    """Gives each actor one of its legal orders, each as likely."""
    return [rng.choice(rules.legal_orders(state, actor)) for actor in rules.actors(state, side)]


def available(rules: rw.RuleSet) -> dict[str, rw.Bot]:
    """The general bots and those that the rule set's plugins declare, by name."""
    return {random.name: random, **rules.declared(rw.Bot)}


def find(rules: rw.RuleSet, name: str) -> rw.Bot:
    """The bot of that name."""
    bots = available(rules)
    names = rw.Names(bots)
    found = names.find(name)
    if found is None:
        raise rw.RulewrightError(f"There is no bot {name!r} for {rules.name}. {names.hint(name)}")
    return bots[found]


def choose(rules: rw.RuleSet, state: rw.State, side: str, bot: rw.Bot | str = "random") -> list[rw.Order]:
    """A bot's orders for its side. One state always gives the same orders, so a match repeats from its seed.

    The bot gets a reseeded state, in which the real dice and what its side cannot see have been replaced.
    """
    player = find(rules, bot) if isinstance(bot, str) else bot
    seed = hashlib.sha256(json.dumps(["bot", state.seed, state.steps, side]).encode()).hexdigest()
    return list(player(rules, rules.reseed(state, seed[:32], side), side, rw.SeededRng(seed[32:])))
