"""A dump of a card game with ten times the cards, over one with a single deck."""

from types import SimpleNamespace

from timing import contest, spread

import rulewright as rw
from rulewright_cards import Zone, draw, put, shuffle

DECK, HAND = Zone("deck", "host", shared=True), Zone("hand", "owner")


def dumps(cards):
    @rw.rule(rw.hooks.setup, owns=[DECK, HAND])
    def deal(turn, scenario):
        turn.sides = ["north", "east", "south", "west"]
        put(turn, None, DECK, [f"card {number}" for number in range(cards)])
        shuffle(turn, None, DECK)
        for side in turn.sides:
            draw(turn, side, DECK, HAND, cards // 8)

    @rw.rule(rw.hooks.actors)
    def nobody(turn):
        return []

    rules = rw.assemble(SimpleNamespace(PLUGIN=rw.Plugin("deal", uses=["cards"]), deal=deal, nobody=nobody))
    states = iter([rules.start(seed=seed) for seed in range(50)])
    return lambda: len([rules.dump(next(states)) for _ in range(5)])


if __name__ == "__main__":
    print(f"520 cards over 52: {spread(contest(dumps(520), dumps(52))[2])}")
