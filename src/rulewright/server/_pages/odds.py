"""How an order can turn out, as its side knows."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import rulewright as rw
from rulewright.rendering._odds import has_rivals, stories
from rulewright.rendering._words import called, language_for, say, using_language

from .._game.live_game import with_order

# Someone who is pointing can neither wait for more nor read them.
_MOST_WAYS, _GUESSES, _MOST_SHOWN, _MOST_SENTENCES = 300, 10, 6, 4


def odds(
    rules: rw.RuleSet, dumped: Mapping[str, Any], side: str, language: str, given: Sequence[str], text: str
) -> dict[str, Any]:
    """The chance of each story that the side could be told, and the page's words for what that assumes.

    :param given: The side's orders so far, which are played together with this one.
    """
    state = rules.load(dumped)
    if refusals := rules.check(state, [text], side):
        return {"refusals": [refusal.to_json(language) for refusal in refusals]}
    order, drafts = rules.parse(state, text, side), [rules.parse(state, each, side) for each in given]
    orders = drafts if order in drafts else with_order(rules, state, drafts, order)
    if refusals := rules.check(state, orders, side):
        return {"refusals": [refusal.to_json(language) for refusal in refusals]}
    limit = min(_MOST_WAYS, rules.limits["branches"])
    notes = ["odds_alone"] if has_rivals(rules, state, side) else []
    try:
        try:
            branches = rules.odds(state, {side: orders}, limit, side=side)
        except rw.TooManyOutcomes:
            branches = rules.odds(state, {side: orders}, limit, side=side, samples=_GUESSES)
            notes.append("odds_guessed")
    except rw.LimitExceeded:
        return {"ways": [], "notes": ["odds_too_many"]}
    except rw.IllegalOrder:
        return {"ways": [], "notes": ["odds_unseen"]}
    with using_language(language_for(rules, language)):
        ways = stories(
            rules, branches, side, order.actor, language, lambda it: say("asked", side=called(it.side))
        )
    # What happens in any case, such as the move before an attack, is said once.
    alike = itertools.takewhile(lambda sentences: len(set(sentences)) == 1, zip(*dict(ways), strict=False))
    first = [sentences[0] for sentences in alike] if len(ways) > 1 else []
    return {
        "first": _shortened(first),
        "ways": [
            {"chance": float(chance), "exact": str(chance), "story": _shortened(story[len(first) :])}
            for story, chance in ways[:_MOST_SHOWN]
        ],
        "rest": float(sum(chance for _, chance in ways[_MOST_SHOWN:])),
        "notes": [*notes, "odds_merged"] if len(ways) > 1 else notes,
    }


def _shortened(story: Sequence[str]) -> list[str]:
    return [*story[:_MOST_SENTENCES], *["…"] * (len(story) > _MOST_SENTENCES)]
