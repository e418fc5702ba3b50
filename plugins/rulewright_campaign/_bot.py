"""The greedy bot."""

from __future__ import annotations

import attrs

import rulewright as rw
from rulewright import hooks
from rulewright_provinces import province_map

from ._orders.advance import Advance
from ._orders.base import UnitOrder
from ._orders.convert import Convert
from ._orders.convoy import Convoy
from ._orders.garrison import Recruit
from ._orders.hold import Hold
from ._orders.siege import Besiege
from ._orders.support import Support
from ._state import ARMY, CITIES, FLEET, GARRISON

_FAR = 1_000_000


class _Planner:
    """One side's orders as they are chosen, always from among the legal ones."""

    def __init__(self, rules: rw.RuleSet, state: rw.State, side: str, rng: rw.Rng) -> None:
        self.rules, self.state, self.side, self.rng = rules, state, side, rng
        self.map = province_map(state.board)
        self.legal = {actor: rules.legal_orders(state, actor) for actor in rules.actors(state, side)}
        self.units = rng.shuffled(state.units[actor] for actor in self.legal if actor in state.units)
        self.field = {unit.at: unit for unit in state.units.values() if unit.kind != GARRISON}
        self.garrisons = {unit.at: unit for unit in state.units.values() if unit.kind == GARRISON}
        self.threatened = {
            c.province for c in state[CITIES].values() if c.owner == side and self.foe(c.province)
        }
        self.goals = [
            c.province for c in state[CITIES].values() if c.owner != side or c.province in self.threatened
        ]
        self.orders: dict[str, rw.Order] = {}

    def foe(self, province: str) -> bool:
        return province in self.field and self.field[province].side != self.side

    def resistance(self, province: str) -> int:
        guard = self.garrisons.get(province)
        return self.foe(province) + (guard is not None and guard.side != self.side)

    def idle(self) -> list[rw.Piece]:
        return [unit for unit in self.units if unit.id not in self.orders]

    def give(self, order: rw.Order) -> bool:
        if order.actor in self.orders or self.rules.check(self.state, order):
            return False
        self.orders[order.actor] = order
        return True

    def besiege(self) -> None:
        for unit in self.units:
            for order in self.legal[unit.id]:
                if isinstance(order, Besiege) and self.give(order):
                    self.goals.remove(unit.at)

    def attack(self) -> None:
        """Go for each city within reach, the least defended first, with enough support to get in."""
        for goal in sorted(self.rng.shuffled(self.goals), key=self.resistance):
            near = [unit for unit in self.idle() if self.map.can_enter(unit, goal)]
            needed = self.resistance(goal)
            if len(near) > needed and self.give(Advance(near[0].id, goal)):
                self.goals.remove(goal)
                # Against a field unit one more, in case it is supported too.
                for unit in near[1 : 1 + needed + self.foe(goal)]:
                    self.give(Support(unit.id, near[0].id))

    def embark(self) -> None:
        for fleet in self.idle():
            shores = self.map.shores.get(fleet.at, ())
            goal = next((p for p in shores if p in self.goals and not self.resistance(p)), None)
            army = next((u for u in self.idle() if u.kind == ARMY and u.at in shores), None)
            if goal and army and not self.rules.check(self.state, Convoy(fleet.id, army.id)):  # noqa: SIM102
                if self.give(Advance(army.id, goal)):
                    self.give(Convoy(fleet.id, army.id))
                    self.goals.remove(goal)

    def march(self) -> None:
        """Head for the nearest city that is still to take, by a province that no other unit of ours needs."""
        open_goals = [goal for goal in self.goals if not self.resistance(goal)] or self.goals
        distances = {kind: self.map.distances(kind, open_goals) for kind in (ARMY, FLEET)}
        taken = {order.destination for order in self.orders.values() if isinstance(order, Advance)}
        for unit in self.idle():
            if unit.kind == GARRISON:
                if not any(map(self.foe, (unit.at, *self.map.neighbours(unit.at)))):
                    self.give(Convert(unit.id, ARMY))
                continue
            distance = distances[unit.kind]
            if unit.at not in distance and self.give(Convert(unit.id, ARMY if unit.kind == FLEET else FLEET)):
                continue
            steps = [p for p in self.map.moves[unit.kind][unit.at] if p not in taken and p not in self.field]
            step = min(self.rng.shuffled(steps), key=lambda p: distance.get(p, _FAR), default=None)
            if (
                step
                and distance.get(step, _FAR) <= distance.get(unit.at, -1)
                and self.give(Advance(unit.id, step))
            ):
                taken.add(step)

    def help_out(self) -> None:
        busy = {o.actor for o in self.orders.values() if isinstance(o, (Advance, Besiege))}
        for unit in self.idle():
            for order in self.legal[unit.id]:
                if isinstance(order, Support) and order.target in busy:
                    other = self.orders[order.target]
                    aim = (
                        other.destination if isinstance(other, Advance) else self.state.units[other.actor].at
                    )
                    if self.map.can_enter(unit, aim) and self.give(order):
                        break
            self.give(Hold(unit.id))

    def recruit(self) -> None:
        """Break a siege that is about to succeed, or else raise a garrison in an empty city."""
        cities = self.state[CITIES]
        options = [order for order in self.legal.get(self.side, ()) if isinstance(order, Recruit)]
        bare = [o for o in options if cities[o.city].province not in (*self.garrisons, *self.field)]
        if wanted := [order for order in options if cities[order.city].siege] or bare:
            self.give(self.rng.choice(wanted))

    def with_retreat(self, order: rw.Order) -> rw.Order:
        unit = self.state.units.get(order.actor)
        if unit is None or unit.kind == GARRISON or not isinstance(order, UnitOrder):
            return order
        ways = self.map.moves[unit.kind][unit.at]
        if not any(map(self.foe, self.map.neighbours(unit.at))):
            return order
        careful = attrs.evolve(order, retreat=tuple(sorted(ways, key=self.field.__contains__)[:4]))
        return order if self.rules.check(self.state, careful) else careful


@rw.bot("greedy")
def greedy(rules: rw.RuleSet, state: rw.State, side: str, rng: rw.Rng) -> list[rw.Order]:
    """Besieges where it stands, attacks cities with support, marches on the rest, and recruits."""
    planner = _Planner(rules, state, side, rng)
    for decide in (
        planner.besiege,
        planner.attack,
        planner.embark,
        planner.march,
        planner.help_out,
        planner.recruit,
    ):
        decide()
    if not any(rule.hook == hooks.default_order.name for rule in rules.running_order):  # Nobody may be idle.
        planner.orders = {actor: legal[0] for actor, legal in planner.legal.items()} | planner.orders
    return [planner.with_retreat(planner.orders[actor]) for actor in planner.legal if actor in planner.orders]
