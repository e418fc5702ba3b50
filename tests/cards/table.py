"""A game with zones and no rules for them, on which a test makes any calls that it likes."""

from types import SimpleNamespace

import rulewright as rw
from rulewright import hooks
from rulewright_cards import Zone, cards, draw, put, shuffle

DECK, HAND, PILE = Zone("deck", "host"), Zone("hand", "owner"), Zone("pile", "everyone")
STOCK = Zone("stock", "host", shared=True)
SIDES = ("ann", "bob")


@rw.rule(hooks.setup)
def seat(turn, scenario):
    turn.sides = SIDES


@rw.rule(hooks.actors)
def nobody(turn):
    return []


class Table:
    def __init__(self, seed=0, add=()):
        @rw.rule(hooks.resolve)
        def act(turn, orders):
            self.returned = self._action(turn)

        plugin = rw.Plugin("table", uses=["cards"])
        game = SimpleNamespace(p=plugin, seat=seat, nobody=nobody, act=act, d=DECK, h=HAND, o=PILE, s=STOCK)
        self.rules = rw.assemble(game, add=add)
        self.state = self.rules.start(seed=seed)
        self.returned = None

    def do(self, call, *args, **options):
        self._action = lambda turn: call(turn, *args, **options)
        self.result = self.rules.step(self.state)
        self.state = self.result.state
        return self.returned

    def deal(self, side, names, hand=0):
        self.do(put, side, DECK, list(names))
        self.do(shuffle, side, DECK)
        self.do(draw, side, DECK, HAND, hand)
        return self

    def told(self, side):
        return [event["sentence"] for event in self.result.events_for(side)]

    def shown(self, viewer, side, zone):
        piles = self.rules.view(self.state, viewer)["zones"][zone.name]
        return piles if zone.shared else piles[side]

    def guesses(self, viewer, side, zone):
        """Each way that the viewer may guess a pile to be, with its exact chance."""
        self._action, found = lambda turn: None, {}
        for branch in self.rules.odds(self.state, side=viewer):
            pile = "".join(cards(branch.state, side, zone))
            found[pile] = found.get(pile, 0) + branch.probability
        return found
