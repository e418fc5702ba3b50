"""A game of one order, whose effect each test supplies."""

import sys

import rulewright as rw
from rulewright import hooks

SCORE = rw.GameField("score", 0)
LIFE = rw.UnitField("life", 3)
SAID = rw.EventType("said", "{word}")


@rw.order("{actor}: go")
class Go(rw.Order):
    pass


@rw.order("{actor}: nudge")
class Nudge(rw.Order):
    host_only = True


PLUGIN = rw.Plugin("table")


@rw.rule(hooks.setup)
def setup(turn, scenario):
    turn.board = rw.SquareBoard([["plain"] * 7])
    turn.add("ant", "red", "pawn", "a1")
    turn.add("bee", "blue", "pawn", "g1")


@rw.rule(hooks.actors)
def actors(turn):
    return ["red"]


@rw.rule(hooks.list_orders)
def listing(turn, actor):
    return [Go(actor)]


@rw.rule(hooks.default_order)
def default(turn, actor):
    return Go(actor)


def game(action, *more, **options):
    """The rule set in which every order runs ``action(turn)``, as the rule `local.act`."""

    @rw.rule(hooks.carry_out)
    def act(turn, order):
        action(turn)

    return rw.assemble(sys.modules[__name__], add=[act, *more], **options)


def words(result):
    return [event["word"] for event in result.events if event.type == "said"]
