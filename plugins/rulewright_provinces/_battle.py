"""A turn's plans, the strengths that they come to, and the hooks that ask a game how two plans meet."""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

import attrs

import rulewright as rw

from ._events import report
from ._map import ProvinceMap, province_map
from ._plan import Plan, Verdict, defence, support_void


@attrs.frozen
class _Idle(rw.Order):
    """Stands in for the order of a unit that has none, so that it still occupies its province."""

    def __str__(self) -> str:
        return f"{self.actor} has no order"


@attrs.define(eq=False)
class Threat:
    """An advance, and the field unit in the province that it advances on."""

    battle: Battle = attrs.field(repr=False)
    """The turn so far."""
    attack: Plan
    """The unit that advances."""
    victim: Plan
    """The unit advanced on."""


@attrs.define(eq=False)
class Refuge:
    """A province that a dislodged unit might retreat to."""

    battle: Battle = attrs.field(repr=False)
    """The turn so far."""
    plan: Plan
    """The dislodged unit."""
    province: str
    """A province that it can enter, and in which no field unit stands after the battles."""


@rw.hook(results="first")
def support_cut(turn: rw.Turn, threat: Threat) -> bool | None:
    """Whether an advance on a supporting unit cuts its support. If no rule answers, it does not.

    If the advance starts in the province aimed at, ``threat.attack.moved`` already says whether it
    dislodges the supporter. The fate of any other advance may still be open.
    """


@rw.hook(results="first")
def convoy_break(turn: rw.Turn, threat: Threat) -> bool | None:
    """Whether an advance on a fleet takes it out of its convoy. If no rule answers, it does not."""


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


class Battle:
    """A turn of simultaneous orders while it is resolved: the subject of :func:`turn_stage`.

    Strengths are worked out from the plans whenever they are asked for. So a rule may suppose something,
    such as that an army is stranded, and ask what would follow.
    """

    map: ProvinceMap
    """The board."""
    plans: dict[str, Plan]
    """Every unit's plan, by the unit's id."""
    side_orders: Sequence[rw.Order]
    """The orders that belong to a side and not to a unit."""
    occupants: dict[str, Plan]
    """The field unit that began the turn in each province."""
    others: dict[str, list[Plan]]
    """The units in each province that are of no kind that moves, such as garrisons."""
    guards: dict[str, list[Plan]]
    """Those of the others that defend their province. A stage in ``orders`` enters them."""
    attacks: dict[str, list[Plan]]
    """The advances on each province, stranded ones included. A stage in ``orders`` enters them."""
    dislodged: list[Plan]
    """The units that were dislodged, once the battles are decided."""
    emit: Callable[..., None]
    """:func:`report`, for the events about units. In ``muster`` a game may wrap it, to add the optional
    fields of :func:`unit_event` to them all."""

    def __init__(self, turn: rw.Turn, orders: Sequence[rw.Order]) -> None:
        self._turn, self.emit = turn, functools.partial(report, turn)
        self.map = province_map(turn.board)
        self.plans = {}
        self.occupants = {}
        self.others = {}
        self.guards = {}
        self.attacks = {}
        self.dislodged = []
        self._ordered: dict[type, list[Plan]] = {}
        units, given = turn.before.units, {order.actor: order for order in orders}
        sides = given.keys() - units.keys()
        self.side_orders = [order for order in orders if order.actor in sides] if sides else []
        given |= {id: _Idle(id) for id in units.keys() - given.keys()}
        self.join(zip(units.values(), map(given.__getitem__, units), strict=True))

    def join(self, orders: Iterable[tuple[rw.Piece, rw.Order]]) -> None:
        """Make a plan for each unit and its order. After ``muster`` it is too late."""
        by_type: dict[type, list[Plan]] = defaultdict(list)
        province, moves = self.map.province, self.map.moves
        for unit, order in orders:
            if not unit.at:
                continue
            origin = province[unit.at]
            self.plans[unit.id] = plan = Plan(unit, unit.side, origin, order, order)
            by_type[type(order)].append(plan)
            if unit.kind in moves:
                self.occupants[origin] = plan
            else:
                self.others.setdefault(origin, []).append(plan)
        ordered = self._ordered
        for cls, own in by_type.items():
            for base in cls.__mro__[:-2]:  # All but ABC and object.
                ordered[base] = ordered[base] + own if base in ordered else own

    def ordered(self, order_type: type) -> Sequence[Plan]:
        """The plans of the units that were given an order of this type."""
        return self._ordered.get(order_type, ())

    def cutters(self, support: Plan) -> list[Plan]:
        """The advances that cut a support."""
        found = []
        for attack in self.attacks.get(support.origin, ()):
            if not attack.stranded and self._turn.call(support_cut, Threat(self, attack, support)):
                found.append(attack)
        return found

    def breaks(self, fleet: Plan) -> list[Threat]:
        """The advances that take a fleet out of its convoy."""
        attacks = self.attacks.get(fleet.origin, ())
        threats = [Threat(self, attack, fleet) for attack in attacks if not attack.stranded]
        return [threat for threat in threats if self._turn.call(convoy_break, threat)]

    def supports(self, plan: Plan) -> list[Plan]:
        """The units whose support for this one is neither void nor cut."""
        found = []
        for backer in plan.backers:
            if not (
                self._turn.call(support_void, backer)
                or (backer.origin in self.attacks and self.cutters(backer))
            ):
                found.append(backer)
        return found

    def strength(self, plan: Plan) -> int:
        """The strength of an advance: the unit's own and that of its supports."""
        strength = plan.force
        if plan.backers:
            for backer in self.supports(plan):
                strength += backer.force
        return strength

    def defence(self, plan: Plan) -> int:
        """What a unit that stays defends its province with, counting the supports that aim there."""
        strength = self._turn.call(defence, plan) or 0
        if plan.backers and plan.destination is None:
            for backer in self.supports(plan):
                strength += backer.force
        return strength

    def contenders(self, province: str) -> list[Plan]:
        """The advances that bear on a province: all but the stranded and those dislodged head to head."""
        found = []
        for attack in self.attacks.get(province, ()):
            if not (attack.stranded or (attack.opponent and attack.opponent.moved)):
                found.append(attack)
        return found

    def _leaders(self, province: str) -> tuple[Plan | None, int, Plan | None, int]:
        """The strongest contender and the next, each with its strength."""
        first, second, most, next_most = None, None, 0, 0
        for attack in self.attacks.get(province, ()):
            if attack.stranded or (attack.opponent and attack.opponent.moved):
                continue
            strength = self.strength(attack) if attack.backers else attack.force
            if first is None or strength > most:
                first, most, second, next_most = attack, strength, first, most
            elif second is None or strength > next_most:
                second, next_most = attack, strength
        return first, most, second, next_most

    def winner(self, province: str) -> Plan | None:
        """The advance that enters a province, given whether its occupant has ``moved``."""
        best, strength, rival, resistance = self._leaders(province)
        if best is None or (rival and resistance == strength):
            return None
        if province not in self.occupants and province not in self.guards:
            return best
        return None if self._judge(best, province, strength, rival, resistance).setback else best

    def _verdicts(self, province: str) -> dict[Plan, Verdict]:
        """Why each advance on a province that is not stranded succeeds or fails."""
        first, most, second, next_most = self._leaders(province)
        found = {}
        for attack in self.attacks.get(province, ()):
            if attack is first:
                found[attack] = self._judge(attack, province, most, second, next_most)
            elif not attack.stranded:
                found[attack] = self._judge(attack, province, self.strength(attack), first, most)
        return found

    def _judge(
        self, attack: Plan, province: str, strength: int, rival: Plan | None, resistance: int
    ) -> Verdict:
        """An advance against each thing in its way, and against its strongest rival."""
        opponent, against = attack.opponent, 0
        if opponent:
            against = self.strength(opponent)
            if opponent.moved:
                return Verdict("head_to_head", strength, against, opponent)
        defender, defended = None, 0
        occupant = self.occupants.get(province)
        if occupant and not occupant.moved:
            if occupant.side == attack.side:
                return Verdict("blocked", strength, 0, occupant)
            defender, defended = occupant, self.defence(occupant)
            weakened = self._turn.call(attack_strength, Threat(self, attack, occupant))
            strength = strength if weakened is None else min(strength, weakened)
        for guard in self.guards.get(province, ()):
            if guard.side != attack.side:
                defender, defended = defender or guard, defended + self.defence(guard)

        if opponent and strength <= against:
            return Verdict("head_to_head", strength, against, opponent)
        if defender and strength <= defended:
            return Verdict("repelled", strength, defended, defender)
        if rival and strength <= resistance:
            return Verdict("standoff", strength, resistance, rival)
        if defender and defended >= against:
            against, opponent = defended, defender
        if rival and resistance > against:
            against, opponent = resistance, rival
        return Verdict(None, strength, against, opponent)

    def holder(self, province: str) -> Plan | None:
        """The field unit that stands in a province after the battles."""
        occupant = self.occupants.get(province)
        if occupant and not occupant.moved:
            return occupant.dislodged_by or occupant
        for attack in self.attacks.get(province, ()):
            if attack.moved:
                return attack
        return None

    def retreat_bar(self, plan: Plan, province: str) -> str | None:
        """Why a dislodged unit cannot retreat to a province, in words, or None if it can."""
        if self.holder(province):
            return "a unit stands there"
        if not self.map.can_enter(plan.unit, province):
            return "it cannot enter it"
        return self._turn.call(retreat_barred, Refuge(self, plan, province))
