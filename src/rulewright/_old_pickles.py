"""Pickles name the module of each class and function, and those of 0.1.0 name modules that have moved."""

import sys

from ._base import declarations, fields, values
from ._model import board, boards, events, order, refusals, rng, state, unit

_MOVED = {
    "_board": board,
    "_boards": boards,
    "_declarations": declarations,
    "_entries": fields,
    "_events": events,
    "_fields": fields,
    "_order": order,
    "_refusals": refusals,
    "_rng": rng,
    "_state": state,
    "_unit": unit,
    "_values": values,
}


def register() -> None:
    """Let ``pickle`` find a state and its parts under the old names."""
    vars(state)["make_state"] = state.State
    sys.modules.update({f"{__package__}.{name}": module for name, module in _MOVED.items()})
