"""Tic-tac-toe: the smallest whole game.

rulewright play examples/tic_tac_toe.py --human x
"""

import rulewright as rw
import rulewright_turns as turns
from rulewright import hooks

PLUGIN = rw.Plugin("tic_tac_toe", "Two sides race to mark a line of three.", uses=["turns"])
PLAYERS = turns.Players("x", "o")
BOARD = rw.SquareBoard([["square"] * 3] * 3)
MARK = rw.CellField("mark", "", "The side that has marked the square.")
ROWS = [{f"{column}{row}" for column in "abc"} for row in "123"]
COLUMNS = [{f"{column}{row}" for row in "123"} for column in "abc"]
LINES = [*ROWS, *COLUMNS, {"a1", "b2", "c3"}, {"a3", "b2", "c1"}]


@rw.rule(hooks.setup)
def setup(turn: rw.Turn, scenario: rw.Scenario) -> None:
    """The game is played on nine empty squares."""
    turn.board = BOARD


@rw.order("mark {cell}", cell=BOARD.cells)
def mark(turn: rw.Turn, side: str, cell: str) -> None:
    """A side marks a square, and wins if that completes a line. With no square left it is a draw."""
    turn[MARK][cell] = side
    own = {square for square, owner in turn[MARK].items() if owner == side}
    if any(line <= own for line in LINES):
        turns.end_game(turn, rw.Outcome(side, "Three in a row."))
    elif len(turn[MARK]) == len(BOARD.cells):
        turns.end_game(turn, rw.Outcome([], "No square is left."))


@mark.refuse_if("{cell} is taken.")
def taken(turn: rw.Turn, side: str, cell: str) -> bool:
    """Only an empty square can be marked."""
    return cell in turn[MARK]
