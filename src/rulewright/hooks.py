"""The core's hooks. A game implements ``setup`` and ``actors``, and those of the rest that it needs.

Rules may write and draw in ``setup``, ``carry_out``, ``resolve``, ``on_event``, ``new_turn``, ``clean_up``
and ``guess_hidden``. The others are read-only.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ._core.base.values import Number
from ._core.model.events import Event
from ._core.model.order import Batch, Line, Order
from ._core.model.refusals import Refusal
from ._core.model.state import Outcome
from ._core.rules.hook import hook, yields_to_plugins
from ._core.rules.scenario import Scenario, ScenarioSource
from ._core.rules.turn import Turn
from ._core.rules.view import View
from ._services.pictures import Picture
from ._services.sketches import Sketch

__all__ = [
    "action_key",
    "actions",
    "actors",
    "advise",
    "carry_out",
    "check_batch",
    "check_order",
    "check_state",
    "clean_up",
    "conceal",
    "default_order",
    "describe_order",
    "draw",
    "evaluate",
    "expand_scenario",
    "guess_hidden",
    "list_orders",
    "max_orders",
    "metrics",
    "new_turn",
    "observe",
    "on_event",
    "outcome",
    "parse_order",
    "resolve",
    "setup",
    "sight",
    "sketch_scenario",
    "view",
]


@hook
def expand_scenario(turn: Turn, source: ScenarioSource) -> None:
    """Rewrite a scenario's raw data before it is checked, such as to copy in what it names from elsewhere.

    A match stores the result and never expands it again, so it must stand on its own. The data is as the
    user wrote it, and may have any shape. The turn is empty.
    """


@hook(phases=("board", "units", "finish"), default_phase="finish")
def setup(turn: Turn, scenario: Scenario) -> None:
    """Build the first state from the scenario: the board, then the units, then anything else.

    Report each mistake with ``scenario.report`` and go on, so that the user hears of them all at once.
    Events emitted here are not kept.
    """


@hook(results="all")
def actors(turn: Turn) -> Iterable[str] | None:
    """Give the ids that may give an order now: units, or a side for orders that belong to no unit.

    A step's orders reach the rules in this sequence, whichever way they arrived.
    """


@hook(results="first")
def max_orders(turn: Turn, actor: str) -> int | None:
    """Give how many orders an actor may give in this step, where that is more than one."""


@hook(results="first", phases=("notation", "fallback"), default_phase="notation")
def parse_order(turn: Turn, line: Line) -> Order | Refusal | None:
    """Read a line as an order, or return None to leave it to other notations.

    For a line that is in this notation but wrong, return a refusal or raise ``UnreadableOrder``. A rule in
    the ``fallback`` phase can explain a line that nothing else read. Legality is ``check_order``'s job.
    """


@hook(results="all")
def list_orders(turn: Turn, actor: str) -> Iterable[Order] | None:
    """Give orders that the actor might give, in a stable sequence.

    ``legal_orders`` joins every rule's, and leaves out those that ``check_order`` refuses.
    """


@hook(results="first")
def default_order(turn: Turn, actor: str) -> Order | None:
    """Give the order of an actor that was given none. It is not checked."""


@hook(results="first", phases=("early", "main", "late"), default_phase="late")
def check_order(turn: Turn, order: Order) -> Refusal | None:
    """Refuse an order with ``turn.refuse``, or return None.

    What it refuses also leaves ``legal_orders``. The core has checked that the actor may act. A game's own
    checks run ``early`` or in ``main``, so a rule in the default phase sees only orders that make sense.
    """


@hook
def check_batch(turn: Turn, batch: Batch) -> None:
    """Refuse some of one actor's orders because of its others. It runs for an actor that has several.

    If more than ``batch.limit`` are left afterwards, the core refuses all but the last ones.
    """


@hook(results="all")
def describe_order(turn: Turn, order: Order) -> Mapping[str, Any] | None:
    """Give more fields for ``describe``, which starts from the order's type and attributes."""


@hook(phases=("before", "main", "after"), default_phase="main")
def carry_out(turn: Turn, order: Order) -> None:
    """Make one order take effect. It runs for each order of a step in turn, and for a host's order."""


@hook(phases=("before", "main", "after"), default_phase="main")
def resolve(turn: Turn, orders: Sequence[Order]) -> None:
    """Finish a step, once ``carry_out`` has run: settle simultaneous orders, and pass the turn on.

    It does not run for a host's order, which takes nobody's turn.
    """


@yields_to_plugins
@hook(phases=("first", "main", "last"), default_phase="main")
def on_event(turn: Turn, event: Event) -> None:
    """React to an event. The rule's ``on=`` gives the event types, or their names.

    Triggers run in the order of their events, once the order or the ``resolve`` that caused them has
    finished, so an event's units may be gone. What a trigger emits has the event's audience by default.
    """


@yields_to_plugins
@hook(phases=("first", "main", "last"), default_phase="main")
def new_turn(turn: Turn) -> None:
    """Do what happens as time passes. It runs when a step has raised ``turn.number``, after the triggers."""


@yields_to_plugins
@hook(phases=("first", "main", "last"), default_phase="main")
def clean_up(turn: Turn) -> None:
    """Put the position in order, such as by removing the dead, before the outcome is asked.

    It runs after a step's triggers and ``new_turn``, and again with them until nothing more changes.
    """


@hook(results="first")
def outcome(turn: Turn) -> Outcome | None:
    """Say how the game has ended, or return None. It is asked of every new state."""


@hook(phases=("show", "hide"), default_phase="show")
def view(turn: Turn, view: View) -> None:
    """Add to what a side is shown, or in the ``hide`` phase take out what it may not see.

    The view holds the board, the units and the visible fields already.
    """


@yields_to_plugins
@hook(results="all")
def sight(turn: Turn, side: str) -> Iterable[str] | None:
    """Give cells that the side sees. With no such rule, it sees them all.

    A side sees its own units, and those on the cells that any rule gives. The rest leave its views, events,
    orders and odds, and are moved in the states that its bots get.
    """


@yields_to_plugins
@hook(results="all")
def conceal(turn: Turn, side: str) -> Iterable[str] | None:
    """Give the ids of units that the side does not see even on a cell in sight. It always sees its own."""


@hook
def guess_hidden(turn: Turn, side: str) -> None:
    """Replace all that the side cannot see with a fresh guess from ``turn.rng``, for ``reseed``.

    The units that it cannot see have been put on guessed cells already.
    """


@hook(results="all")
def check_state(turn: Turn) -> Iterable[str] | None:
    """Give a sentence for each thing in a loaded state that the rules could not go on from.

    The core has checked the types, and that each unit's side and cell exist.
    """


@hook(results="all")
def metrics(turn: Turn) -> Mapping[str, Number] | None:
    """Give numbers about a finished game, such as the gold won, for simulations to average and compare."""


@yields_to_plugins
@hook(results="all")
def advise(turn: Turn, batch: Batch) -> Iterable[tuple[Order, Refusal]] | None:
    """Give notes on orders that are legal but futile: pairs of an order and ``turn.refuse(REASON, ...)``.

    The batch's ``actor`` is a side, and its ``orders`` are all of that side's, defaults included. The turn
    lacks the units that the side cannot see.
    """


@yields_to_plugins
@hook(results="first")
def evaluate(turn: Turn, side: str) -> float | Number | None:
    """Give how good an unfinished position is for the side, from 0 for lost to 1 for won, for bots."""


@yields_to_plugins
@hook(results="all")
def actions(turn: Turn, side: str) -> Iterable[str] | None:
    """Give the key of every order that the side may ever have in this game, for a learner's action space.

    It is asked of the first state, so that an index means one thing throughout a scenario.
    """


@yields_to_plugins
@hook(results="first")
def action_key(turn: Turn, order: Order) -> str | None:
    """Give the key among ``actions`` that stands for a listed order. The default is the order's text."""


@yields_to_plugins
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
