"""Who may help whom."""

from __future__ import annotations

import rulewright as rw
import rulewright_provinces as provinces
from rulewright import hooks

Alliances = tuple[tuple[str, ...], ...] | None

_DOC = "Lists of sides that may support and convoy one another. Without it, any side may help any other."
GIVEN_ALLIANCES = rw.ScenarioField[Alliances]("alliances", None, _DOC)
ALLIANCES = rw.GameField[Alliances]("alliances", None, _DOC)
NOT_ALLIED = rw.Reason("not_allied", "{side} is not allied with {other}, so it cannot help {target}.")


def allies(turn: rw.Turn, side: str) -> frozenset[str] | None:
    """The sides that a side may help, itself included, or None if it may help any."""
    alliances = turn[ALLIANCES]
    if alliances is None:
        return None
    return frozenset([side, *(other for alliance in alliances if side in alliance for other in alliance)])


def may_help(turn: rw.Turn, side: str, other: str) -> bool:
    return turn[ALLIANCES] is None or other in (turn.cached(allies, side) or ())


@rw.rule(
    hooks.check_order,
    id="campaign.alliances",
    on=(provinces.Support, provinces.Convoy),
    in_listing=True,
    owns=[GIVEN_ALLIANCES, ALLIANCES, NOT_ALLIED],
)
def only_allies(turn: rw.Turn, order: provinces.Support | provinces.Convoy) -> rw.Refusal | None:
    """If the scenario has alliances, a side may help only itself and sides that share a list with it."""
    side, other = turn.units[order.actor].side, turn.units[order.target].side
    if may_help(turn, side, other):
        return None
    return turn.refuse(NOT_ALLIED, side=side, other=other or "neutral", target=order.target)


@rw.rule(hooks.setup, id="campaign.alliances.setup")
def read_alliances(turn: rw.Turn, scenario: rw.Scenario) -> None:
    """A scenario's alliances name its sides."""
    if (given := scenario[GIVEN_ALLIANCES]) is None:
        return
    sides = rw.Names(turn.sides)
    for number, alliance in enumerate(given):
        for index, name in enumerate(alliance):
            if not sides.find(name):
                scenario.report(
                    f"alliances[{number}][{index}]", f"There is no side {name!r}. {sides.hint(name)}"
                )
    turn[ALLIANCES] = tuple(tuple(sides.find(name) or name for name in alliance) for alliance in given)
