"""The hooks that the core calls to play a game."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..model.events import Event
from ..model.order import Batch, Line, Order
from ..model.refusals import Refusal
from ..model.state import Outcome
from .hook import hook
from .scenario import Scenario, ScenarioSource
from .turn import Turn
from .view import View


@hook
def expand_scenario(turn: Turn, source: ScenarioSource) -> None:
    """Rewrite a scenario's raw data before it is checked, such as to copy in what it names from elsewhere.

    A match stores the result and never expands it again, so it must stand on its own. The data is as the
    user wrote it, and may have any shape. The turn is empty.
    """


@hook(phases=("sides", "board", "units", "deal", "finish", "begin"), default_phase="finish")
def setup(turn: Turn, scenario: Scenario) -> None:
    """Build the first state from the scenario: the sides, the board, the units, then anything else.

    Side fields are dealt in the phase ``deal``, and play starts in ``begin``.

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
    """Give the order of an actor that was given none. It is not checked.

    With None the actor does nothing. In a game with no such rule, a step that lacks an actor's order is
    refused, and a lenient step plays its first legal order.
    """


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


@hook(phases=("before", "main", "after", "last"), default_phase="main")
def resolve(turn: Turn, orders: Sequence[Order]) -> None:
    """Finish a step, once ``carry_out`` has run: settle simultaneous orders, and pass the turn on.

    It does not run for a host's order, which takes nobody's turn.
    """


@hook(phases=("first", "main", "last"), default_phase="main")
def on_event(turn: Turn, event: Event) -> None:
    """React to an event. The rule's ``on=`` gives the event types, or their names.

    Triggers run in the order of their events, once the order or the ``resolve`` that caused them has
    finished, so an event's units may be gone. What a trigger emits has the event's audience by default.
    """


@hook(phases=("first", "main", "last"), default_phase="main")
def new_turn(turn: Turn) -> None:
    """Do what happens as time passes. It runs when a step has raised ``turn.number``, after the triggers."""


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


@hook(results="all")
def sight(turn: Turn, side: str) -> Iterable[str] | None:
    """Give cells that the side sees. With no such rule, it sees them all.

    A side sees its own units, and those on the cells that any rule gives. The rest leave its views, events,
    orders and odds, and are moved in the states that its bots get.
    """


@hook(results="all")
def conceal(turn: Turn, side: str) -> Iterable[str] | None:
    """Give the ids of units that the side does not see even on a cell in sight. It always sees its own."""


@hook(results="all")
def check_state(turn: Turn) -> Iterable[str] | None:
    """Give a sentence for each thing in a loaded state that the rules could not go on from.

    The core has checked the types, and that each unit's side and cell exist.
    """


@hook(results="all")
def advise(turn: Turn, batch: Batch) -> Iterable[tuple[Order, Refusal]] | None:
    """Give notes on orders that are legal but futile: pairs of an order and ``turn.refuse(REASON, ...)``.

    The batch's ``actor`` is a side, and its ``orders`` are all of that side's, defaults included. The turn
    lacks the units that the side cannot see.
    """
