"""The greedy bot."""

from __future__ import annotations

import rulewright as rw
from rulewright import hooks

from ._map import ARMY, FLEET, standard
from ._orders.types import Advance, Build, Convoy, Disband, Hold, Retreat, Support
from ._state import CENTRES, FALL, MOVEMENT, written

_FAR = 99


class _Planner:
    """One power's orders as they are chosen, always from among the legal ones."""

    def __init__(self, rules: rw.RuleSet, state: rw.State, side: str, rng: rw.Rng) -> None:
        self.rules, self.state, self.side, self.rng = rules, state, side, rng
        self.map = board = standard()
        self.legal = {actor: rules.legal_orders(state, actor) for actor in rules.actors(state, side)}
        self.units = rng.shuffled(unit for unit in state.units.values() if unit.side == side)
        self.foes = {board.province[u.at]: u for u in state.units.values() if u.side != side}
        self.own = state[CENTRES].get(side, ())
        self.goals = [centre for centre in board.centres if centre not in self.own or centre in self.foes]
        self.distances = {kind: board.distances(kind, self.goals) for kind in (ARMY, FLEET)}
        self.orders: dict[str, rw.Order] = {}
        self.claimed: dict[str, rw.Piece] = {}

    def distance(self, kind: str, place: str) -> int:
        return self.distances[kind].get(place, _FAR)

    def idle(self) -> list[rw.Piece]:
        return [unit for unit in self.units if unit.id not in self.orders]

    def menaced(self, province: str) -> bool:
        return any(self.map.can_enter(foe, province) for foe in self.foes.values())

    def give(self, order: rw.Order) -> bool:
        if order.actor in self.orders or order not in self.legal.get(order.actor, ()):
            return False
        self.orders[order.actor] = order
        return True

    def advance(self, unit: rw.Piece, place: str, via: bool = False) -> bool:
        province = self.map.province[place]
        if province in self.claimed or not self.give(Advance(unit.id, place, written(unit), via)):
            return False
        self.claimed[province] = unit
        return True

    def support(self, unit: rw.Piece, province: str) -> bool:
        other = self.claimed[province]
        destination = None if self.map.province[other.at] == province else province
        return self.give(Support(unit.id, other.id, written(unit), written(other), destination))

    def stand(self) -> None:
        """Stay in a centre that is about to be taken, and in fall in one that a foe could take."""
        for unit in self.units:
            here = self.map.province[unit.at]
            guard = here in self.own and self.state.phase == FALL and self.menaced(here)
            if here in self.goals or guard:
                self.claimed[here] = unit

    def attack(self) -> None:
        """Go for each centre within reach, the empty ones first, and an occupied one only with support."""
        for goal in sorted(self.rng.shuffled(self.goals), key=self.foes.__contains__):
            near = [unit for unit in self.idle() if self.map.can_enter(unit, goal)]
            leader = next((unit for unit in near if unit not in self.claimed.values()), None)
            if leader is None or (goal in self.foes and len(near) < 2):
                continue
            if self.advance(leader, self.map.entries[leader.kind][leader.at][goal]) and goal in self.foes:
                for unit in [unit for unit in near if unit is not leader][:2]:
                    self.support(unit, goal)

    def embark(self) -> None:
        for fleet in self.idle():
            for order in self.legal.get(fleet.id, ()):
                if isinstance(order, Convoy) and order.destination not in self.foes:
                    army, shores = self.state.units[order.target], self.map.shores[fleet.at]
                    free = army.side == self.side and army not in self.claimed.values()
                    nearer = self.distance(ARMY, order.destination) < self.distance(ARMY, army.at) - 1
                    direct = army.at in shores and order.destination in shores
                    if free and nearer and direct and self.advance(army, order.destination, via=True):
                        self.give(order)
                        break

    def march(self) -> None:
        """Head for the nearest centre to take, unless the unit is at the front already."""
        friends = {self.map.province[unit.at] for unit in self.units}
        for unit in self.idle():
            if unit in self.claimed.values():
                continue
            ways = self.rng.shuffled(self.map.moves[unit.kind][unit.at])
            for place in sorted(ways, key=lambda place: self.distance(unit.kind, place)):
                province = self.map.province[place]
                worthwhile = self.distance(unit.kind, place) <= self.distance(unit.kind, unit.at)
                if worthwhile and province not in friends and self.advance(unit, place):
                    friends.discard(self.map.province[unit.at])
                    break

    def help_out(self) -> None:
        for unit in self.idle():
            near = [p for p in self.claimed if self.map.can_enter(unit, p) and self.menaced(p)]
            if not any(self.support(unit, province) for province in near):
                self.give(Hold(unit.id, written(unit)))

    def worth(self, order: rw.Order) -> int:
        """Ranks a retreat or an adjustment, the best lowest."""
        if isinstance(order, Retreat):
            return self.distance(self.state.units[order.actor].kind, order.destination)
        if isinstance(order, Build):
            return self.distance(order.kind, order.at) + sum(u.kind == order.kind for u in self.units) // 3
        if isinstance(order, Disband) and order.actor == self.side:
            unit = self.state.units[order.target]
            return -self.distance(unit.kind, unit.at)
        return 2 * _FAR

    def adjust(self) -> list[rw.Order]:
        chosen: list[rw.Order] = []
        for options in self.legal.values():
            for order in sorted(self.rng.shuffled(options), key=self.worth):
                if not self.rules.check(self.state, [*chosen, order]):
                    chosen.append(order)
        return chosen


@rw.bot("greedy")
def greedy(rules: rw.RuleSet, state: rw.State, side: str, rng: rw.Rng) -> list[rw.Order]:
    """Takes empty centres, attacks held ones with support, marches on the rest, and builds all it can."""
    planner = _Planner(rules, state, side, rng)
    if state.phase not in MOVEMENT:
        return planner.adjust()
    for decide in (planner.stand, planner.attack, planner.embark, planner.march, planner.help_out):
        decide()
    if not any(rule.hook == hooks.default_order.name for rule in rules.running_order):  # Nobody may be idle.
        planner.orders = {
            actor: rules.legal_orders(state, actor)[0] for actor in planner.legal
        } | planner.orders
    return [planner.orders[actor] for actor in planner.legal if actor in planner.orders]
