"""Refusing what a rule writes to a draft, where the game could not hold or save it."""

from __future__ import annotations

from collections.abc import Iterable
from numbers import Integral

from ..base.errors import RuleError, blame
from ..base.names import Names, quote
from ..model.board import NO_BOARD, Board
from ..model.state import Outcome, State
from ..model.unit import Piece
from ..rules.rule import Rule


def not_text(what: str, given: object) -> RuleError:
    return RuleError(f"{what} is text, not {quote(given)}.")


def unknown_side(where: str, side: object, sides: Iterable[str]) -> RuleError:
    return RuleError(f"{where} {quote(side)}, which is not a side. {Names(sides).hint(str(side))}")


def checked_board(board: object) -> Board:
    if not isinstance(board, Board):
        raise RuleError(f"turn.board is an rw.Board, not {quote(board)}.")
    return board


def checked_number(number: object) -> int:
    if type(number) is int:
        return number
    if not isinstance(number, Integral) or isinstance(number, bool):
        raise RuleError(f"turn.number is a whole number, not {quote(number)}.")
    return int(number)


def checked_phase(phase: object) -> str:
    if not isinstance(phase, str):
        raise not_text("turn.phase", phase)
    return phase


def checked_sides(sides: Iterable[str]) -> tuple[str, ...]:
    names = tuple(sides)
    if isinstance(sides, str) or len({name for name in names if isinstance(name, str)}) < len(names):
        raise RuleError(f"turn.sides is a list of different names, not {quote(sides)}.")
    return names


def checked_audience(audience: Iterable[str], sides: tuple[str, ...]) -> tuple[str, ...]:
    named = (audience,) if isinstance(audience, str) else tuple(audience)
    for side in named:
        if sides and side not in sides:  # Set-up may not have named the sides yet.
            raise unknown_side("The event's audience has", side, sides)
    return named


def check_strays(state: State, strays: Iterable[tuple[Piece, Rule]]) -> None:
    """Refuse the units that are still on a side or a cell that the game lacks, now that the step is over.

    Until then a rule may go on to add the side, change the board or remove the unit.
    """
    for unit, rule in strays:
        if state.units.get(unit.id) is not unit:
            continue
        if unit.side and unit.side not in state.sides:
            error = unknown_side(f"The unit {quote(unit.id)} belongs to", unit.side, state.sides)
        elif unit.at and unit.at not in state.board and state.board != NO_BOARD:
            hint = Names(state.board.cells).hint(unit.at)
            error = RuleError(
                f"The unit {quote(unit.id)} is on {quote(unit.at)}, which is not a cell. {hint}"
            )
        else:
            continue
        blame(error, rule.id)
        raise error


def checked_outcome(rule: Rule, outcome: object, sides: tuple[str, ...]) -> Outcome:
    if not isinstance(outcome, Outcome):
        error = RuleError(f"An outcome rule returns rw.Outcome(winners, reason) or None, not {outcome!r}.")
    elif unknown := [side for side in (*outcome.winners, *outcome.scores) if sides and side not in sides]:
        error = unknown_side("The outcome names", unknown[0], sides)
    elif outcome.stakes and outcome.scores.keys() != {*sides}:
        error = RuleError(
            f"With stakes, scores are for {', '.join(sides)}, not for {', '.join(outcome.scores)}."
        )
    else:
        return outcome
    blame(error, rule.id)
    raise error
