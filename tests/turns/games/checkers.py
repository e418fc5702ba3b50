"""Checkers, with captures that are compulsory and chain."""

import rulewright as rw
import rulewright_turns as turns
from rulewright import hooks

PLUGIN = rw.Plugin("checkers", uses=["turns"])
PLAYERS = turns.Players("white", "black")
BOARD = rw.SquareBoard([["square"] * 8] * 8, diagonals=True)
DARK = [cell for cell in BOARD.cells if (ord(cell[0]) + int(cell[1])) % 2]
PIECE = rw.CellField("piece", "")
JUMPER, QUIET = rw.GameField("jumper", ""), rw.GameField("quiet", 0)
WAYS, CROWN = {"white": ["ne", "nw"], "black": ["se", "sw"]}, {"white": "1", "black": "8"}


def moves(turn: rw.Turn, side: str) -> dict[tuple[str, str], str]:
    """Each source and target, with the cell that is captured on the way."""
    pieces, steps, jumps = turn[PIECE], {}, {}
    for cell in [at for at in pieces if pieces[at].startswith(side) and turn[JUMPER] in ("", at)]:
        for way in WAYS[side] if pieces[cell] == side else WAYS["white"] + WAYS["black"]:
            near = BOARD.exits(cell).get(way)
            beyond = near and BOARD.exits(near).get(way)
            if near and near not in pieces:
                steps[cell, near] = ""
            elif near and beyond and beyond not in pieces and not pieces[near].startswith(side):
                jumps[cell, beyond] = near
    return jumps if turn[JUMPER] or jumps else steps


@rw.rule(hooks.setup)
def setup(turn: rw.Turn, scenario: rw.Scenario) -> None:
    turn.board = BOARD
    turn[PIECE] = {cell: "black" if cell[1] < "4" else "white" for cell in DARK if cell[1] not in "45"}


@rw.order("{source}-{target}", source=DARK, target=DARK)
def move(turn: rw.Turn, side: str, source: str, target: str) -> None:
    captured, piece = moves(turn, side)[source, target], turn[PIECE].pop(source)
    turn[PIECE][target] = f"{side} king" if target[1] == CROWN[side] else piece
    turn[PIECE].pop(captured, "")
    turn[QUIET], turn[JUMPER] = 0 if captured else turn[QUIET] + 1, target
    if captured and turn[PIECE][target] == piece and moves(turn, side):
        turns.play_again(turn)
    else:
        turn[JUMPER] = ""


@move.refuse_if("You have no piece on {source}.")
def not_own(turn: rw.Turn, side: str, source: str) -> bool:
    return not turn[PIECE][source].startswith(side)


@move.refuse_if("{source} cannot go to {target}.")
def no_way(turn: rw.Turn, side: str, source: str, target: str) -> bool:
    return (source, target) not in turn.cached(moves, side)


@rw.rule(turns.begin_turn)
def stuck(turn: rw.Turn, side: str) -> None:
    if turn[QUIET] >= 40:
        turns.end_game(turn, rw.Outcome([], "Nothing has been captured in 40 moves."))
    elif not turns.can_act(turn, side):
        turns.end_game(turn, rw.Outcome([it for it in turn.sides if it != side], f"{side} cannot move."))
