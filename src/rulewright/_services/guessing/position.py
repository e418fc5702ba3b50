"""A position with all that one side cannot see guessed afresh."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from ..._core.model.events import Event
from ..._core.model.rng import Rng, SeededRng
from ..._core.model.state import State, replace
from ..._core.play.engine import Engine
from .hidden_fields import guess_fields
from .unseen_units import guess_units
from .view_secrets import check_view_secrets

_UNIT_STREAM = "core.sight"


def guess_position(
    engine: Engine,
    state: State,
    side: str,
    chance: Rng | str,
    exact: bool = False,
    events_since: Sequence[Event] = (),
    units_seen_since: Collection[str] = (),
) -> State:
    """Replace the units that the side cannot see, and then run ``guess_hidden``.

    :param chance: The dice to guess with, or a seed for them, which then becomes the state's.
    :param exact: The dice branch, so draw once from the cells that will do rather than until one does.
    :param events_since: With ``units_seen_since``, what the side has seen of a step that starts here.
    :raises RuleError: If no rule guesses a hidden field, or what a ``view`` rule hides.
    """
    check_view_secrets(engine, state, side)
    if engine.has_fog:
        dice = SeededRng(chance) if isinstance(chance, str) else chance
        state = guess_units(engine, state, side, dice.stream(_UNIT_STREAM), exact, units_seen_since)
    if isinstance(chance, str):
        return guess_fields(engine, replace(state, seed=chance, positions={}), side, None, events_since)
    return guess_fields(engine, state, side, chance, events_since)
