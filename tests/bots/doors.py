"""A guesser opens one of four doors. The prize is hidden, and each door is more or less likely to stick."""

from typing import ClassVar

import attrs

import rulewright as rw
from rulewright import hooks

PLUGIN = rw.Plugin("doors")
# With no prize at -1, any door that opens wins.
PRIZE = rw.GameField("prize", -1, seen_by="host", scenario=True)
WON = rw.GameField[bool | None]("won", None)
OPENS = rw.Setting[tuple[int, ...]]("doors.opens", (100, 100, 100, 100), "Each door's chance, in percent.")


@attrs.frozen
class Open(rw.Order):
    type: ClassVar[str] = "open"
    door: int

    def __str__(self):
        return f"open {self.door}"


@rw.rule(hooks.setup)
def setup(turn, scenario):
    turn.sides = "guesser", "house"


@rw.rule(hooks.actors)
def guesser(turn):
    return ["guesser"]


@rw.rule(hooks.list_orders)
def doors(turn, actor):
    return [Open(actor, door) for door in range(4)]


@rw.rule(hooks.carry_out)
def open_door(turn, order):
    turn[WON] = turn.rng.chance(turn[OPENS][order.door], 100) and turn[PRIZE] in (-1, order.door)


@rw.rule(hooks.guess_hidden)
def hide(turn, side):
    if turn[PRIZE] != -1:
        turn[PRIZE] = turn.rng.below(4)


@rw.rule(hooks.outcome)
def ending(turn):
    return None if turn[WON] is None else rw.Outcome("guesser" if turn[WON] else "house", "A door is tried.")
