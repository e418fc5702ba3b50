"""A stranger's game in one file: two sides hunt each other's hidden scout, on any shape of board."""

from typing import ClassVar

import attrs

import rulewright as rw
from rulewright import hooks

PLUGIN = rw.Plugin("hunt", "Find the other side's scout.")
SHAPE = rw.ScenarioField("shape", "square")
NAMES = rw.ScenarioField[tuple[str, ...]]("names", ("red", "blue"))
LAIR = rw.UnitField("lair", 1, seen_by="owner")
FOUND = rw.GameField("found_by", "")
TRIES = rw.Setting("hunt.tries", 6, "Steps before the hunt is called off.")
SEARCHED = rw.EventType("searched", "{side} searches lair {lair}: {result}.")
WHISPER = rw.EventType("whisper", "A spy tells {side} the password {word}.")


@attrs.frozen
class Search(rw.Order):
    type: ClassVar[str] = "search"
    lair: int

    def __str__(self):
        return f"list {self.lair}"  # The word is also one of the prompt's commands.


@rw.rule(hooks.setup)
def setup(turn, scenario):
    """Each side hides a scout, the first in lair 1 and the second in lair 3."""
    boards = {
        "square": rw.SquareBoard([["plain", "swamp", "sand"], ["wall", None, "plain"]]),
        "pointy": rw.HexBoard([["plain"] * 3] * 3, pointy=True),
        "graph": rw.GraphBoard({"a1": ["c2"], "c2": ["Far Hill"], "Far Hill": []}),
    }
    if board := boards.get(scenario[SHAPE]):
        turn.board = board
    turn.sides = scenario[NAMES]
    for side, cell, lair in zip(turn.sides, ("a1", "c2"), (1, 3), strict=True):
        turn.add(f"{side} scout", side, "scout", cell if board else "")[LAIR] = lair


@rw.rule(hooks.actors)
def actors(turn):
    """The sides take turns."""
    return [turn.sides[(turn.number - 1) % 2]]


@rw.rule(hooks.parse_order)
def notation(turn, line):
    """An order is `list N`."""
    word, _, number = line.text.partition(" ")
    return Search(actors(turn)[0], int(number)) if word == "list" and number in ("1", "2", "3") else None


@rw.rule(hooks.list_orders)
def listing(turn, actor):
    """Any lair may be searched."""
    return [Search(actor, lair) for lair in (1, 2, 3)]


@rw.rule(hooks.carry_out)
def search(turn, order):
    """A search of the right lair finds the scout."""
    (prey,) = (unit for unit in turn.units.values() if unit.side != order.actor)
    if found := prey[LAIR] == order.lair:
        turn[FOUND] = order.actor
    turn.emit(SEARCHED, side=order.actor, lair=order.lair, result="found" if found else "empty")
    turn.emit(
        WHISPER, audience=[order.actor], side=order.actor, word=f"secret-{turn.sides.index(order.actor)}"
    )


@rw.rule(hooks.resolve)
def pass_on(turn, orders):
    """A step is a turn."""
    turn.number += 1


@rw.rule(hooks.outcome)
def ending(turn):
    """The finder wins, and nobody does once the tries run out."""
    if turn[FOUND]:
        return rw.Outcome(turn[FOUND], "The scout is found.")
    return rw.Outcome((), "The hunt is called off.") if turn.number > turn[TRIES] else None


@rw.rule(hooks.guess_hidden)
def guess(turn, side):
    """A side guesses lair 2."""
    for unit in turn.units.values():
        if unit.side != side:
            unit[LAIR] = 2


@rw.bot("greedy")
def second_lair(rules, state, side, rng):
    """Always searches lair 2, which is empty."""
    return [Search(side, 2)]
