"""Liar's Dice with two dice each, and sixes wild."""

import rulewright as rw
import rulewright_turns as turns


def roll(turn: rw.Turn, side: str) -> tuple[int, ...]:
    return tuple(sorted(turn.rng.roll(6) for _ in range(2)))


PLUGIN = rw.Plugin("liars_dice", uses=["turns"])
PLAYERS = turns.Players("ann", "bob")
DICE = rw.SideField[tuple[int, ...]]("dice", (), seen_by="owner", deal=roll, scenario=True)
CLAIM = rw.GameField[tuple[int, int]]("claim", (0, 0))
SHOWN = rw.EventType("shown", "The dice are {dice}.")


@rw.order("claim {count} of {face}", spellings=["{count}x{face}"], count=range(1, 5), face=range(1, 7))
def claim(turn: rw.Turn, side: str, count: int, face: int) -> None:
    turn[CLAIM] = count, face


@claim.refuse_if("A claim must be higher than the last.")
def too_low(turn: rw.Turn, side: str, count: int, face: int) -> bool:
    return (count, face) <= turn[CLAIM]


@rw.order("liar")
def liar(turn: rw.Turn, side: str) -> None:
    count, face = turn[CLAIM]
    turn.emit(SHOWN, dice=turn[DICE])
    is_true = sum(die in (face, 6) for dice in turn[DICE].values() for die in dice) >= count
    scores = {it: -1 if (it == side) == is_true else 1 for it in turn.sides}
    turns.end_game(turn, rw.Outcome(scores=scores, stakes=1))


@liar.refuse_if("Nothing has been claimed.")
def no_claim(turn: rw.Turn, side: str) -> bool:
    return not turn[CLAIM][0]
