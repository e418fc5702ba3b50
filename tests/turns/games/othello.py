"""Othello, in which a side with no move is skipped."""

import rulewright as rw
import rulewright_turns as turns
from rulewright import hooks

PLUGIN = rw.Plugin("othello", uses=["turns"])
PLAYERS = turns.Players("black", "white")
BOARD, DISC = rw.SquareBoard([["felt"] * 8] * 8, diagonals=True), rw.CellField("disc", "")


def flanked(turn: rw.Turn, side: str, cell: str) -> list[str]:
    discs, found = turn[DISC], []
    for way, first in BOARD.exits(cell).items():
        line = [first]
        while discs[line[-1]] not in ("", side):
            line.append(BOARD.exits(line[-1]).get(way, ""))
        found += line[:-1] if discs[line[-1]] == side else []
    return found


@rw.rule(hooks.setup)
def setup(turn: rw.Turn, scenario: rw.Scenario) -> None:
    turn.board, turn[DISC] = BOARD, {"d4": "white", "e4": "black", "d5": "black", "e5": "white"}


@rw.order("{cell}", cell=BOARD.cells)
def place(turn: rw.Turn, side: str, cell: str) -> None:
    turn[DISC].update(dict.fromkeys([cell, *flanked(turn, side, cell)], side))
    able = [it for it in turn.sides if turns.can_act(turn, it)]
    if able == [side]:
        turns.play_again(turn)
    elif not able:
        turns.end_game(turn, rw.Outcome(scores={it: [*turn[DISC].values()].count(it) for it in turn.sides}))


@place.refuse_if("A disc on {cell} would flank nothing.")
def no_flank(turn: rw.Turn, side: str, cell: str) -> bool:
    return cell in turn[DISC] or not flanked(turn, side, cell)
