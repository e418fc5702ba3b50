"""Passing the turn on, through phases and rounds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import rulewright as rw
from rulewright import hooks

from ._players import Players, groups_of, seats
from ._state import ENDING, FIRST, NEXT, OUT, QUEUE, to_act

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
    return turn[ENDING] is not None or turn[NEXT] == "round"


def _begin_turns(turn: rw.Turn) -> None:
    if turn.implements(begin_turn):
        for side in to_act(turn):
            if not _interrupted(turn) and side in to_act(turn):
                turn.call(begin_turn, side)
                turn.run_triggers()


def _begin_phase(turn: rw.Turn, players: Players, name: str | None) -> None:
    if name is None:
        turn[QUEUE] = tuple(zip(seats(turn)))
    else:
        turn.phase = name
        turn[QUEUE] = groups_of(turn, players.phases[name])
    _begin_turns(turn)


def _begin_round(turn: rw.Turn, players: Players) -> None:
    opening = next(iter(players.phases), None)
    turn[NEXT] = "group"
    if turn.implements(begin_round):
        turn[QUEUE], turn.phase = (), opening or turn.phase
        turn.call(begin_round)
        turn.run_triggers()
    if not _interrupted(turn):
        _begin_phase(turn, players, opening)


def _later_phases(turn: rw.Turn, players: Players) -> list[str]:
    names = [*players.phases]
    if names and turn.phase not in names:
        raise rw.RuleError(
            f"turn.phase is {turn.phase!r}, which is no phase. {rw.Names(names).hint(turn.phase)}"
        )
    return names[names.index(turn.phase) + 1 :] if names else []


def _move_on(turn: rw.Turn) -> None:
    """Go to the next group, or else the next phase, or else the next round."""
    queue, following = turn[QUEUE], turn[NEXT]
    if following == "again":
        turn[NEXT] = "group"
    if following != "round" and len(queue) > 1:
        turn[QUEUE] = queue[1:]
        _begin_turns(turn)
        return
    players = _players(turn)
    if following != "round" and (later := _later_phases(turn, players)):
        _begin_phase(turn, players, later[0])
    else:
        turn.number += 1
        _begin_round(turn, players)


def _is_stuck(turn: rw.Turn) -> bool:
    return turn[ENDING] is None and (turn[NEXT] == "round" or not to_act(turn))


def _find_actor(turn: rw.Turn) -> None:
    """Move on until someone can act, or the game is over."""
    first = turn.number
    while _is_stuck(turn):
        if (turn.number > turn.before.turn or not seats(turn)) and turn.call(hooks.outcome) is not None:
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
    if turn[ENDING] is None:
        _begin_round(turn, _players(turn))
        _find_actor(turn)


@rw.rule(hooks.resolve, phase="last")
def pass_on(turn: rw.Turn, orders: Sequence[rw.Order]) -> None:
    """After a step the turn passes on, unless the same side is to play again."""
    turn.run_triggers()
    if turn[ENDING] is None:
        if turn[NEXT] == "again":
            turn[NEXT] = "group"
        else:
            _move_on(turn)
        if _is_stuck(turn) and seats(turn):  # With all sides out, a clean_up rule may yet end the game.
            _find_actor(turn)


@rw.rule(hooks.clean_up, phase="last")
def skip(turn: rw.Turn) -> None:
    """The turn of an eliminated side is skipped, and so is a phase in which nobody is seated."""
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
    if not to_act(turn) and turn.before.outcome is None and turn.ruleset.question(turn.before) is None:
        yield "The game has not ended, but nobody is to act."
