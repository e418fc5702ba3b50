"""Connect Four, on a cell field."""

import rulewright as rw
import rulewright_turns as turns
from rulewright import hooks

PLUGIN = rw.Plugin("connect_four", uses=["turns"])
PLAYERS = turns.Players("red", "yellow")
BOARD, DISC = rw.SquareBoard([["hole"] * 7] * 6), rw.CellField("disc", "")
COLUMNS = "abcdefg"
FOURS = [
    [f"{COLUMNS[x + step * across]}{y + step * down}" for step in range(4)]
    for x in range(7)
    for y in range(1, 7)
    for across, down in ((1, 0), (0, 1), (1, 1), (1, -1))
    if x + 3 * across < 7 and 1 <= y + 3 * down <= 6
]
THROUGH = {cell: [four for four in FOURS if cell in four] for cell in BOARD.cells}


@rw.rule(hooks.setup)
def setup(turn: rw.Turn, scenario: rw.Scenario) -> None:
    turn.board = BOARD


@rw.order("drop {column}", column=COLUMNS)
def drop(turn: rw.Turn, side: str, column: str) -> None:
    discs = turn[DISC]
    cell = max(f"{column}{row}" for row in range(1, 7) if f"{column}{row}" not in discs)
    discs[cell] = side
    if any(discs[a] == discs[b] == discs[c] == discs[d] for a, b, c, d in THROUGH[cell]):
        turns.end_game(turn, rw.Outcome(side, "Four in a line."))
    elif len(discs) == len(BOARD.cells):
        turns.end_game(turn, rw.Outcome([], "No hole is left."))


@drop.refuse_if("There is no room in column {column}.")
def no_room(turn: rw.Turn, side: str, column: str) -> bool:
    return column + "1" in turn[DISC]
