"""A game of short forms, whose matches each release stores along with a copy of this file."""

import rulewright as rw
import rulewright_turns as turns
from rulewright import hooks

PLUGIN = rw.Plugin("orchard", "Save up, and plant trees.", uses=["turns"], version="1")
PLAYERS = turns.Players(
    "ann", "bob", "cy", min_players=2, phases={"save": turns.together, "plant": turns.seats}
)
BOARD = rw.SquareBoard([["field"] * 2] * 2)
COINS = rw.SideField("coins", 1, "What a side has saved.", minimum=0)
LUCK = rw.SideField("luck", 0, "A secret die.", seen_by="owner", deal=lambda turn, side: turn.rng.roll(6))
TREE = rw.CellField("tree", "", "The side that has planted here.")
WATER = rw.Question("water", "Pay a coin to water {cell}?")


@rw.rule(hooks.setup, phase="board")
def lay_out(turn, scenario):
    """There are four fields."""
    turn.board = BOARD


@rw.order("save {coins}", coins=range(3), during="save", told_to="owner")
def save(turn, side, coins):
    """A side saves up to two coins."""
    turn[COINS][side] += coins


@rw.order("plant {cell}", cell=BOARD.cells, during="plant")
def plant(turn, side, cell):
    """A side plants a tree. When the board is full, each scores its coins."""
    turn[TREE][cell] = side
    if len(turn[TREE]) == len(BOARD.cells):
        turns.end_game(turn, rw.Outcome(scores=turn[COINS], stakes=10))


@plant.refuse_if("{cell} has a tree.")
def planted(turn, side, cell):
    """A field holds one tree."""
    return cell in turn[TREE]


@rw.rule(hooks.carry_out, on=plant, phase="after", owns=[WATER])
def water(turn, order):
    """Whoever plants on b2 may pay a coin to water it."""
    if order.cell == "b2" and turn.ask(order.actor, WATER, ["no", "yes"], cell=order.cell) == "yes":
        turn[COINS][order.actor] -= 1
