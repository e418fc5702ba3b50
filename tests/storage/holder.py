"""The least game that stores a value."""

from types import SimpleNamespace

import rulewright as rw


def game(*parts):
    """A game of one side that never ends, with these rules and declarations."""

    @rw.rule(rw.hooks.setup)
    def seat(turn, scenario):
        turn.sides = ["one"]

    @rw.rule(rw.hooks.actors)
    def nobody(turn):
        return []

    named = {f"part{at}": part for at, part in enumerate((seat, nobody, *parts))}
    return SimpleNamespace(MANIFEST=rw.Plugin("holder"), **named)


def holding(cls, default, value):
    """A rule set whose every step writes the value to a field of that type, and the field."""
    field = rw.GameField[cls]("held", default)

    @rw.rule(rw.hooks.resolve, owns=[field])
    def put(turn, orders):
        turn[field] = value

    return rw.assemble(game(put)), field
