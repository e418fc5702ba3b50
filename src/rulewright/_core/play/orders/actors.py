"""Who may give an order now, and why anyone else may not."""

from __future__ import annotations

from attrs import evolve

from ...base.errors import RuleError
from ...base.names import Names
from ...model import refusals as reasons
from ...model.refusals import Refusal
from ...model.state import pause_of
from ...rules import hooks
from ...rules.turn import Turn


def acting(turn: Turn) -> dict[str, str]:
    """Each actor that may give an order now, with its side."""
    return turn.cached(find_actors)


def find_actors(turn: Turn) -> dict[str, str]:
    """What ``acting`` gives, without keeping it on the state."""
    state = turn._state
    if (pause := state._pause) is not None:
        return {pause.question.side: pause.question.side}
    found: dict[str, str] = {}
    if state._outcome is None:
        units = state._units
        for actors in turn._engine.chains["actors"](turn, None):
            if isinstance(actors, str):
                raise RuleError(f"An actors rule returns a list of ids, not the text {actors!r}.")
            if actors is units:
                found |= {id: unit.side for id, unit in units.items()}
                continue
            for actor in actors:
                found[actor] = units[actor].side if actor in units else actor
    return found


def max_orders(turn: Turn, actor: str) -> int:
    answer = None if pause_of(turn.before) else turn.call(hooks.max_orders, actor)
    return 1 if answer is None else answer


def find_side(turn: Turn, side: str) -> str | Refusal:
    sides = Names(turn.sides)
    side = str(side)
    return sides.find(side) or turn.refuse(reasons.UNKNOWN_SIDE, side=side, **sides.hint_fields(side))


def _names_of(turn: Turn, side: str | None) -> Names:
    return Names(id for id, unit in turn.units.items() if side in (None, unit.side))


def not_acting(turn: Turn, actor: str, side: str | None) -> Refusal:
    """Why that side, or anyone, cannot order this actor now."""
    state, actors = turn.before, acting(turn)
    if state.outcome is not None:
        return turn.refuse(reasons.GAME_ENDED)
    known = actor in state.units or actor in state.sides
    if side is not None and not (known and state.side_of(actor) == side):
        hint = turn.cached(_names_of, side).hint_fields(actor)
        refusal = turn.refuse(reasons.NOT_YOURS, actor=actor, side=side, **hint)
        if actor in state.sides:
            return evolve(refusal, message=f"{side} cannot give orders for {actor}.")
        return refusal
    if not known:
        return turn.refuse(
            reasons.UNKNOWN_ACTOR, actor=actor, **turn.cached(_names_of, None).hint_fields(actor)
        )
    # Another side's actors go by the side's name, since the units may be hidden.
    waiting = list(dict.fromkeys(id if side in (None, owner) else owner for id, owner in actors.items()))
    shown = ", ".join(waiting[:5]) + (" and others" if len(waiting) > 5 else "")
    return turn.refuse(
        reasons.OUT_OF_TURN,
        actor=actor,
        waiting=shown or "nobody",
        awaited=tuple(waiting[:5]),
        more=len(waiting) > 5,
    )
