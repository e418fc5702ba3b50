"""The hooks that only tools call: for bots, learners, simulations, pictures, tests and upgrades."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from .._core.base.values import Number
from .._core.model.order import Order
from .._core.rules.hook import hook
from .._core.rules.turn import Turn
from .._core.rules.view import View
from .pictures import Picture
from .sketches import Sketch
from .storage.saved_state import SavedState


@hook
def guess_hidden(turn: Turn, side: str) -> None:
    """Replace all that the side cannot see with a fresh guess from ``turn.rng``, for ``reseed``.

    The units that it cannot see have been put on guessed cells already.
    """


@hook(results="all")
def metrics(turn: Turn) -> Mapping[str, Number] | None:
    """Give numbers about a finished game, such as the gold won, for simulations to average and compare."""


@hook(results="first")
def evaluate(turn: Turn, side: str) -> float | Number | None:
    """Give how good an unfinished position is for the side, from 0 for lost to 1 for won, for bots."""


@hook(results="all")
def actions(turn: Turn, side: str) -> Iterable[str] | None:
    """Give the key of every order that the side may ever have in this game, for a learner's action space.

    It is asked of the first state, so that an index means one thing throughout a scenario.
    """


@hook(results="first")
def action_key(turn: Turn, order: Order) -> str | None:
    """Give the key among ``actions`` that stands for a listed order. The default is the order's text."""


@hook(results="all")
def observe(turn: Turn, view: View) -> Iterable[float | Number] | None:
    """Give numbers that describe a side's view to a learner, as many for every view of one scenario.

    The turn is empty, so that an observation shows no more than its view.
    """


@hook(phases=("game", "extend"), default_phase="extend")
def draw(turn: Turn, picture: Picture) -> None:
    """Add marks to a picture of a view: a game's own in the ``game`` phase, and a plugin's over them.

    The turn is empty, so that a picture shows no more than its view.
    """


@hook(phases=("game", "extend"), default_phase="extend")
def sketch_scenario(turn: Turn, sketch: Sketch) -> None:
    """Make up a small scenario for property tests in the ``game`` phase, or add a plugin's own part to it.

    It should bring the sides into contact within a few steps. The turn is empty.
    """


@hook
def upgrade(turn: Turn, saved: SavedState) -> None:
    """Change the JSON data of a position that was saved under another version of this rule's plugin.

    It runs after fields are renamed, and also on a paused step's start. A rule of no versioned plugin runs
    at every upgrade. The turn is empty.
    """
