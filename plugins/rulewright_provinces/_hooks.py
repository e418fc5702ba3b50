"""The hooks through which a game tells the resolver its rules."""

from __future__ import annotations

from typing import TYPE_CHECKING

import rulewright as rw

from ._plan import Plan, Refuge, Threat

if TYPE_CHECKING:
    from ._battle import Battle

STAGES = ("muster", "orders", "convoys", "battles", "reports", "retreats", "conversions", "sieges", "control")


@rw.hook(phases=STAGES)
def turn_stage(turn: rw.Turn, battle: Battle) -> None:
    """One stage of a turn of simultaneous orders.

    In ``muster`` units join the turn, and in ``orders`` each order type enters its plans in the battle. In
    ``convoys`` armies sail or are stranded, and in ``battles`` advances succeed or fail, with the supports
    that then count. ``reports`` tells what became of those orders. ``retreats``, ``conversions``,
    ``sieges`` and ``control`` are for what follows the fighting.
    """


@rw.hook(results="first", phases=("special", "game", "order"), default_phase="special")
def defence(turn: rw.Turn, plan: Plan) -> int | None:
    """What a unit that stays defends its province with, before supports. The first answer counts.

    Order types answer in the phase ``order``. A game overrides them in ``game``, and a house rule overrides
    both by naming no phase. With no answer it is 0.
    """


@rw.hook(results="first")
def support_void(turn: rw.Turn, plan: Plan) -> str | None:
    """Why a support does not apply to what ``plan.helped`` is doing, as a code such as ``not_as_ordered``.

    With no answer it applies.
    """


@rw.hook(results="first")
def support_cut(turn: rw.Turn, threat: Threat) -> bool | None:
    """Whether an advance on a supporting unit cuts its support. The first answer counts, and none is no.

    If the advance starts in the province aimed at, ``threat.attack.moved`` already says whether it
    dislodges the supporter. The fate of any other advance may still be open.
    """


@rw.hook(results="first")
def convoy_break(turn: rw.Turn, threat: Threat) -> bool | None:
    """Whether an advance on a fleet takes it out of its convoy. The first answer counts, and none is no."""


@rw.hook(results="first")
def head_to_head(turn: rw.Turn, threat: Threat) -> bool | None:
    """Whether two units that advance overland into each other's provinces fight, rather than swap.

    The first answer counts, and none is no. It is asked once for a pair, so answer alike either way round.
    """


@rw.hook(results="first")
def attack_strength(turn: rw.Turn, threat: Threat) -> int | None:
    """The strength of an advance on a unit that stays, where it is less than ``battle.strength`` says.

    The first answer counts. Against rival advances on that province it still resists at full strength.
    """


@rw.hook(results="first")
def retreat_barred(turn: rw.Turn, refuge: Refuge) -> str | None:
    """Why a dislodged unit may not retreat to a vacant province, in words such as "its attacker left it".

    With no answer it may.
    """
