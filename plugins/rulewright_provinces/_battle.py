"""A turn's plans, and the strengths that they come to as things stand."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import rulewright as rw

from . import _hooks as hooks
from ._map import ProvinceMap, province_map
from ._plan import Plan, Refuge, Threat, Verdict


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
    """The advances on each province, stranded ones included."""
    dislodged: list[Plan]
    """The units that were dislodged, once the battles are decided."""

    def __init__(
        self, turn: rw.Turn, orders: Iterable[tuple[rw.Piece, rw.Order]], side_orders: Sequence[rw.Order] = ()
    ) -> None:
        self._turn = turn
        self.map = province_map(turn.board)
        self.plans = {}
        self.side_orders = side_orders
        self.occupants = {}
        self.others = {}
        self.guards = {}
        self.attacks = {}
        self.dislodged = []
        self._by_type: dict[type, list[Plan]] = {}
        self.join(orders)

    def join(self, orders: Iterable[tuple[rw.Piece, rw.Order]]) -> None:
        """Make a plan for each unit and its order. After ``muster`` it is too late."""
        plans, occupants, by_type = self.plans, self.occupants, self._by_type
        province, field_kinds = self.map.province, self.map.moves
        for unit, order in orders:
            origin = province[unit.at]
            plans[unit.id] = plan = Plan(unit, origin, order)
            if unit.kind in field_kinds:
                occupants[origin] = plan
            else:
                self.others.setdefault(origin, []).append(plan)
            if type(order) in by_type:
                by_type[type(order)].append(plan)
            else:
                by_type[type(order)] = [plan]

    def ordered(self, order_type: type) -> list[Plan]:
        """The plans of the units that were given an order of this type."""
        found: list[Plan] = []
        for given, plans in self._by_type.items():
            if order_type in given.__mro__:  # Many times faster than issubclass on an abstract class.
                found += plans
        return found

    def advance(self, plan: Plan, place: str) -> None:
        """Enter a plan as an advance on a place, overland unless a stage sets ``plan.by_sea``."""
        plan.arrival = place
        plan.destination = province = self.map.province[place]
        if province in self.attacks:
            self.attacks[province].append(plan)
        else:
            self.attacks[province] = [plan]

    def cutters(self, support: Plan) -> list[Plan]:
        """The advances that cut a support."""
        return [
            attack
            for attack in self.attacks.get(support.origin, ())
            if not attack.stranded and self._turn.call(hooks.support_cut, Threat(self, attack, support))
        ]

    def breaks(self, fleet: Plan) -> list[Threat]:
        """The advances that take a fleet out of its convoy."""
        threats = (Threat(self, attack, fleet) for attack in self.attacks.get(fleet.origin, ()))
        return [threat for threat in threats if self._turn.call(hooks.convoy_break, threat)]

    def supports(self, plan: Plan) -> list[Plan]:
        """The units whose support for this one is neither void nor cut."""
        call, attacks = self._turn.call, self.attacks
        return [
            backer
            for backer in plan.backers
            if not call(hooks.support_void, backer)
            and not (backer.origin in attacks and self.cutters(backer))
        ]

    def strength(self, plan: Plan) -> int:
        """The strength of an advance: the unit's own and that of its supports."""
        strength = plan.force
        if plan.backers:
            for backer in self.supports(plan):
                strength += backer.force
        return strength

    def defence(self, plan: Plan) -> int:
        """What a unit that stays defends its province with, counting the supports that aim there."""
        strength = self._turn.call(hooks.defence, plan) or 0
        if plan.backers and plan.destination is None:
            for backer in self.supports(plan):
                strength += backer.force
        return strength

    def contenders(self, province: str) -> list[Plan]:
        """The advances that bear on a province: all but the stranded and those dislodged head to head."""
        return [
            attack
            for attack in self.attacks.get(province, ())
            if not attack.stranded and not (attack.opponent and attack.opponent.moved)
        ]

    def winner(self, province: str) -> Plan | None:
        """The advance that enters a province, given whether its occupant has ``moved``."""
        attacks = self.contenders(province)
        if len(attacks) == 1:
            best, rival = attacks[0], None
            occupant = self.occupants.get(province)
            if (occupant is None or occupant.moved) and province not in self.guards:
                return best
        elif attacks:
            best, rival = sorted(attacks, key=self.strength, reverse=True)[:2]
        else:
            return None
        return None if self._judge(best, rival).setback else best

    def verdicts(self, province: str) -> dict[Plan, Verdict]:
        """Why each advance on a province that is not stranded succeeds or fails."""
        first, second, *_ = *sorted(self.contenders(province), key=self.strength, reverse=True), None, None
        return {
            attack: self._judge(attack, second if attack is first else first)
            for attack in self.attacks.get(province, ())
            if not attack.stranded
        }

    def _judge(self, attack: Plan, rival: Plan | None) -> Verdict:
        """Hold an advance against each thing in its way, given the strongest other advance there."""
        strength = self.strength(attack)
        opponent = attack.opponent
        if opponent and opponent.moved:
            return Verdict("head_to_head", strength, self.strength(opponent), opponent)
        defenders = self.guards.get(attack.aim, [])
        occupant = self.occupants.get(attack.aim)
        if occupant and not occupant.moved:
            if occupant.side == attack.side:
                return Verdict("blocked", strength, 0, occupant)
            defenders = [occupant, *defenders]
            weakened = self._turn.call(hooks.attack_strength, Threat(self, attack, occupant))
            strength = strength if weakened is None else weakened

        verdict = Verdict(None, strength)
        if opponent:
            verdict.against, verdict.opponent = self.strength(opponent), opponent
            if strength <= verdict.against:
                return Verdict("head_to_head", strength, verdict.against, opponent)
        if defenders and (defenders := [plan for plan in defenders if plan.side != attack.side]):
            defence = sum(map(self.defence, defenders))
            if strength <= defence:
                return Verdict("repelled", strength, defence, defenders[0])
            if defence >= verdict.against:
                verdict.against, verdict.opponent = defence, defenders[0]
        if rival:
            resistance = self.strength(rival)
            if strength <= resistance:
                return Verdict("standoff", strength, resistance, rival)
            if resistance > verdict.against:
                verdict.against, verdict.opponent = resistance, rival
        return verdict

    def holder(self, province: str) -> Plan | None:
        """The field unit that stands in a province after the battles."""
        occupant = self.occupants.get(province)
        if occupant and not occupant.moved:
            return occupant.dislodged_by or occupant
        return next((attack for attack in self.attacks.get(province, ()) if attack.moved), None)

    def retreat_bar(self, plan: Plan, province: str) -> str | None:
        """Why a dislodged unit cannot retreat to a province, in words, or None if it can."""
        if not self.map.can_enter(plan.unit, province):
            return "it cannot enter it"
        if self.holder(province):
            return "a unit stands there"
        return self._turn.call(hooks.retreat_barred, Refuge(self, plan, province))
