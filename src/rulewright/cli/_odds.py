"""An order's odds, as its side may know them."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice

import rulewright as rw

from ._screen import Screen, text

Ways = dict[tuple[str, ...], Fraction]

# A person at a prompt can neither wait for more nor read them.
_MOST_WAYS = 500
_MOST_SHOWN = 12
_MOST_TRIED = 500


def show_odds(
    screen: Screen, rules: rw.RuleSet, state: rw.State, side: str, orders: Sequence[rw.Order]
) -> None:
    ways = _ways(rules, _as_known(rules, state, side), side, orders)
    _show(screen, orders[-1], ways)
    _caveats(screen, rules, state, side)


def show_chancy(screen: Screen, rules: rw.RuleSet, state: rw.State, side: str) -> None:
    """The odds of each legal order that can end in more than one way."""
    known, shown = _as_known(rules, state, side), 0
    legal = (order for actor in rules.actors(state, side) for order in rules.legal_orders(state, actor))
    for order in islice(legal, _MOST_TRIED):
        ways = _ways(rules, known, side, [order])
        if ways is None or len(ways) > 1:
            _show(screen, order, ways)
            shown += 1
            if shown == _MOST_SHOWN:
                break
    if next(legal, None) is not None:
        screen.say("There are more orders. Ask for one with 'odds ORDER'.")
    elif not shown:
        screen.say("None of your orders depends on the dice now.")
    _caveats(screen, rules, state, side)


def _as_known(rules: rw.RuleSet, state: rw.State, side: str) -> rw.State:
    """The real state would give away what the side cannot see."""
    return rules.reseed(state, "odds", side)


def _ways(rules: rw.RuleSet, state: rw.State, side: str, orders: Sequence[rw.Order]) -> Ways | None:
    """The chance of each story that the side could be told, or None if there are too many."""
    try:
        branches = rules.odds(state, {side: orders}, min(_MOST_WAYS, rules.limits["branches"]))
    except rw.TooManyOutcomes:
        return None
    except rw.IllegalOrder:
        return {("That depends on what you cannot see.",): Fraction(1)}
    ways: Ways = {}
    for branch in branches:
        story = tuple(event["sentence"] for event in branch.events_for(side))
        ways[story] = ways.get(story, Fraction(0)) + branch.probability
    return ways


def _show(screen: Screen, order: rw.Order, ways: Ways | None) -> None:
    screen.say(str(order), "bold")
    if ways is None:
        screen.say("It can go too many ways to list. 'rulewright simulate' measures them.", indent=2)
        return
    likeliest = sorted(ways.items(), key=lambda way: -way[1])
    rows = []
    for story, chance in likeliest[:_MOST_SHOWN]:
        first, *rest = story or ["Nothing that you can see happens."]
        rows.append([text(f"{float(chance):.1%}".replace(".0%", "%"), "bold"), text(chance), text(first)])
        rows += [[text(""), text(""), text(sentence)] for sentence in rest]
    screen.table(rows)
    if others := likeliest[_MOST_SHOWN:]:
        screen.say(f"And {len(others)} more ways, {float(sum(c for _, c in others)):.1%} in all.", indent=2)


def _caveats(screen: Screen, rules: rw.RuleSet, state: rw.State, side: str) -> None:
    if any(state.side_of(actor) != side for actor in rules.actors(state)):
        screen.say("This supposes that the other sides give no orders.", "dim")
    if any(rule.hook == "guess_hidden" for rule in rules.running_order):
        screen.say("What you cannot see was guessed at.", "dim")
