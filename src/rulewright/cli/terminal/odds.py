"""An order's odds, as its side may know them."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

import rulewright as rw
from rulewright.rendering._odds import has_rivals, stories

from .._words import language_code, say
from .narrator import asked
from .screen import Screen, text

# A person at a prompt can neither wait for more nor read them.
_MOST_WAYS = 500
_MOST_SHOWN = 12
_MOST_TRIED = 500
_GUESSES = 40
_FEWEST_GUESSES = 3


class _Odds(NamedTuple):
    ways: list[tuple[tuple[str, ...], Fraction]]
    """Each story that the side could be told, with its chance. It is empty if there are too many."""
    estimated: bool = False


def show_odds(
    screen: Screen, rules: rw.RuleSet, state: rw.State, side: str, orders: Sequence[rw.Order]
) -> None:
    _show(screen, orders[-1], _odds(rules, state, side, orders))
    _caveat(screen, rules, state, side)


def show_all_odds(screen: Screen, rules: rw.RuleSet, state: rw.State, side: str) -> None:
    """The odds of each legal order that can end in more than one way, or of each answer."""
    legal = (order for actor in rules.actors(state, side) for order in rules.legal_orders(state, actor))
    orders = list(islice(legal, _MOST_TRIED))
    # Every guess for every order would take too long, so a few guesses pick out the orders to work on.
    guesses = min(_GUESSES, max(_FEWEST_GUESSES, _MOST_TRIED // len(orders)))
    uncertain = (
        order
        for order in orders
        if isinstance(order, rw.Answer) or len(_odds(rules, state, side, [order], guesses).ways) != 1
    )
    shown = list(islice(uncertain, _MOST_SHOWN))
    for order in shown:
        _show(screen, order, _odds(rules, state, side, [order]))
    if next(legal, None) is not None or next(uncertain, None) is not None:
        screen.say(say("more-orders"))
    elif not shown:
        screen.say(say("no-chance"))
    _caveat(screen, rules, state, side)


def _odds(
    rules: rw.RuleSet, state: rw.State, side: str, orders: Sequence[rw.Order], guesses: int | None = None
) -> _Odds:
    limit = min(_MOST_WAYS, rules.limits["branches"])
    try:
        branches = rules.odds(state, {side: orders}, limit, side=side, samples=guesses)
    except rw.LimitExceeded:
        return _Odds([]) if guesses else _odds(rules, state, side, orders, _GUESSES)
    except rw.IllegalOrder:
        return _Odds([((say("depends-on-unseen"),), Fraction(1))])
    ways = stories(
        rules, branches, side, orders[-1].actor, language_code(), lambda it: asked(it, it.side == side)
    )
    return _Odds(ways, estimated=guesses is not None)


def _percent(chance: Fraction) -> str:
    return f"{float(chance):.1%}".replace(".0%", "%")


def _show(screen: Screen, order: rw.Order, odds: _Odds) -> None:
    screen.say(str(order), "bold")
    if not odds.ways:
        screen.say(say("too-many-ways"), indent=2)
        return
    rows = []
    for story, chance in odds.ways[:_MOST_SHOWN]:
        first, *rest = story or [say("nothing-seen")]
        figures = (f"~{_percent(chance)}", "") if odds.estimated else (_percent(chance), chance)
        rows.append([text(figures[0], "bold"), text(figures[1]), text(first)])
        rows += [[text(""), text(""), text(sentence)] for sentence in rest]
    screen.table(rows)
    if others := [chance for _, chance in odds.ways[_MOST_SHOWN:]]:
        screen.say(say("more-ways", count=len(others), chance=_percent(sum(others, Fraction()))), indent=2)
    if odds.estimated:
        screen.say(say("estimated", count=_GUESSES), "dim", indent=2)


def _caveat(screen: Screen, rules: rw.RuleSet, state: rw.State, side: str) -> None:
    if has_rivals(rules, state, side):
        screen.say(say("no-rival-orders"), "dim")
