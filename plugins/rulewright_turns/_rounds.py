"""Passing the turn on, through phases and rounds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import rulewright as rw
from rulewright import hooks

from ._players import Players, groups_of, seats, unknown_side
from ._state import ENDING, FIRST, NEXT, OUT, PLACE, SEATED, to_act

_MOST_EMPTY_ROUNDS = 1000


@rw.hook
def begin_round(turn: rw.Turn) -> None:
    """Do what happens as a round begins, such as dealing, before anyone is seated. It runs in round 1 too."""


@rw.hook
def begin_turn(turn: rw.Turn, side: str) -> None:
    """Do what happens as a side's turn begins, such as drawing a card. It runs for the first turn too.

    In a group it runs for each side. It does not run again after ``play_again``.
    """


def _players(turn: rw.Turn) -> Players:
    players = turn.declared(Players).get("players")
    if players is None:
        raise rw.RuleError('A game that uses turns declares its sides: `turns.Players("ann", "bob")`.')
    return players


def _interrupted(turn: rw.Turn) -> bool:
    return turn[NEXT] in ("round", "end")


def _begin_turns(turn: rw.Turn, place: int) -> None:
    turn[PLACE] = place
    if turn.implements(begin_turn):
        for side in to_act(turn):
            if not _interrupted(turn) and side in to_act(turn):
                turn.call(begin_turn, side)
                turn.run_triggers()


def _begin_phase(turn: rw.Turn, players: Players, name: str | None) -> None:
    if name is not None:
        turn.phase = name
    groups = tuple(zip(seats(turn))) if name is None else groups_of(turn, players.phases[name])
    if groups != turn[SEATED]:
        turn[SEATED] = groups
    _begin_turns(turn, 0)


def _begin_round(turn: rw.Turn, players: Players) -> None:
    opening = next(iter(players.phases), None)
    if turn[NEXT] != "group":
        turn[NEXT] = "group"
    if turn.implements(begin_round):
        turn[PLACE], turn.phase = len(turn[SEATED]), opening or turn.phase
        turn.call(begin_round)
        turn.run_triggers()
        if _interrupted(turn):
            return
    _begin_phase(turn, players, opening)


def _later_phases(turn: rw.Turn, players: Players) -> list[str]:
    names = [*players.phases]
    if turn.phase not in names:
        hint = rw.Names(names).hint(turn.phase)
        raise rw.RuleError(f"turn.phase is {turn.phase!r}, which is no phase. {hint}")
    return names[names.index(turn.phase) + 1 :]


def _move_on(turn: rw.Turn) -> None:
    """Go to the next group, or else the next phase, or else the next round."""
    place, following = turn[PLACE] + 1, turn[NEXT]
    if following == "again":
        turn[NEXT] = "group"
    if following != "round" and place < len(turn[SEATED]):
        _begin_turns(turn, place)
        return
    players = _players(turn)
    if following != "round" and players.phases and (later := _later_phases(turn, players)):
        _begin_phase(turn, players, later[0])
    else:
        turn.number += 1
        _begin_round(turn, players)


def _is_stuck(turn: rw.Turn) -> bool:
    following = turn[NEXT]
    return following == "round" or (following != "end" and not to_act(turn))


def _has_outcome(turn: rw.Turn) -> bool:
    return turn.ruleset.query(turn.snapshot(), hooks.outcome) is not None


def _find_actor(turn: rw.Turn) -> None:
    """Move on until someone can act, or the game is over."""
    first = turn.number
    while _is_stuck(turn):
        if (turn.number > turn.before.turn or not seats(turn)) and _has_outcome(turn):
            return
        if turn.number > first + _MOST_EMPTY_ROUNDS:
            raise rw.RuleError(
                f"Nobody has acted in {_MOST_EMPTY_ROUNDS} rounds. End the game when all sides are out. In "
                "begin_round, say who begins with `turn[turns.FIRST] = side`: `end_round` skips the round."
            )
        _move_on(turn)


@rw.rule(hooks.setup, phase="begin")
def start(turn: rw.Turn, scenario: rw.Scenario) -> None:
    """Once the game is set up, the first round begins."""
    if turn[NEXT] != "end":
        _begin_round(turn, _players(turn))
        _find_actor(turn)


@rw.rule(hooks.resolve, phase="last")
def pass_on(turn: rw.Turn, orders: Sequence[rw.Order]) -> None:
    """After a step the turn passes on, unless the same side is to play again."""
    turn.run_triggers()
    following = turn[NEXT]
    if following == "again":
        turn[NEXT] = "group"
    elif following != "end":
        _move_on(turn)
    if _is_stuck(turn) and seats(turn):  # With all sides out, a clean_up rule may yet end the game.
        _find_actor(turn)


@rw.rule(hooks.clean_up, phase="last")
def skip(turn: rw.Turn) -> None:
    """The turn of an eliminated side is skipped, and so is a phase in which nobody is seated."""
    for side in turn[OUT]:
        if side not in turn.sides:
            raise unknown_side(turn, "turns.OUT has", side)
    if _is_stuck(turn):
        _find_actor(turn)


@rw.rule(hooks.outcome)
def ending(turn: rw.Turn) -> rw.Outcome | None:
    """The game ends when a rule has called `end_game`."""
    return turn[ENDING]


@rw.rule(hooks.check_state)
def check(turn: rw.Turn) -> Iterator[str]:
    """In a loaded state the seats are those of the sides, and someone is to act in one of the phases."""
    phases = _players(turn).phases
    if not {turn[FIRST], *turn[OUT]} <= {*turn.sides}:
        yield "The first side and the eliminated ones must be sides of the game."
    if phases and turn.phase not in phases and turn.before.outcome is None:
        yield f"There is no phase {turn.phase[:60]!r}. {rw.Names(phases).hint(turn.phase)}"
    if turn[NEXT] == "end" and turn[ENDING] is None:
        yield "The game is to end, but has no outcome."
    if not to_act(turn) and turn.before.outcome is None and turn.ruleset.question(turn.before) is None:
        yield "The game has not ended, but nobody is to act."
