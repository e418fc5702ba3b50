"""Laws on generated maps, and each turn's battles checked against the rulebook's own conditions."""

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.table import RULES
from rulewright.testing import check_rules, scenarios
from rulewright_campaign import CITIES, Advance, Besiege, Convert, Convoy, Hold, Recruit, Support

SCENARIOS, DICE = scenarios(RULES), st.randoms(use_true_random=True)


def turns(scenario, dice):
    """Each state, with orders that lean to advances and carry retreat lists, and their result."""
    state = RULES.start(scenario, seed=1)
    while state.outcome is None:
        orders = []
        for actor in RULES.actors(state):
            legal = list(RULES.legal_orders(state, actor))
            order = dice.choice(legal + [order for order in legal if isinstance(order, Advance)])
            if actor in state.units and state.units[actor].kind != "garrison":
                order = attrs.evolve(order, retreat=tuple(dice.sample(state.board.cells, 3)))
            orders.append(order)
        result = RULES.step(state, orders)
        yield state, orders, result
        state = result.state


@settings(max_examples=40)
@given(SCENARIOS, DICE)
def test_units_are_accounted_for_whatever_the_sequence_of_orders(scenario, dice):
    for state, orders, result in turns(scenario, dice):
        again = RULES.step(state, [str(order) for order in dice.sample(orders, len(orders))])
        assert (again.state, again.events) == (result.state, result.events)
        places = [unit.at for unit in result.state.units.values() if unit.kind != "garrison"]
        assert len(places) == len(set(places))
        destroyed = {event["unit"] for event in result.events if event.type == "destroyed"}
        assert state.units.keys() - result.state.units.keys() == destroyed
        told = {event.fields.get("order") for event in result.events}
        assert {str(order).partition("; retirada")[0] for order in orders} <= told


def renamed(data, names):
    if isinstance(data, str):
        for old, new in names.items():
            data = data.replace(old, new)
        return data
    if isinstance(data, dict):
        return {renamed(key, names): renamed(value, names) for key, value in data.items()}
    return [renamed(item, names) for item in data] if isinstance(data, list) else data


def position(state):
    view = RULES.view(state)
    winners = view["outcome"] and dict.fromkeys(view["outcome"]["winners"])
    return [winners, *(view[key] for key in ("units", "cities", "control", "reserves", "turn"))]


@settings(max_examples=30)
@given(SCENARIOS, DICE)
def test_renaming_and_reordering_sides_and_provinces_changes_nothing_else(scenario, dice):
    old = [entry["name"] for key in ("provinces", "sides") for entry in scenario[key]]
    names = dict(
        zip(old, dice.sample([f"N{letter}x" for letter in "abcdefghijklmnop"], len(old)), strict=True)
    )
    other = renamed(scenario, names)
    for key in ("provinces", "sides", "units"):
        dice.shuffle(other[key])
    twin = RULES.start(other, seed=1)
    for _, orders, result in turns(scenario, dice):
        twin = RULES.step(twin, [renamed(str(order), names) for order in orders]).state
        assert position(twin) == renamed(position(result.state), names)


class Rulebook:
    """Stages 1 to 4 in the rulebook's words, sharing no code with the resolver."""

    def __init__(self, state, orders):
        self.board, self.units = state.board, dict(state.units)
        self.orders = {order.actor: order for order in orders if order.actor in self.units}
        self.field = {unit.at: unit for unit in self.units.values() if unit.kind != "garrison"}
        self.recruits = {state[CITIES][o.city].province: o.actor for o in orders if isinstance(o, Recruit)}
        self.aims = {id: order.destination for id, order in self.orders.items() if isinstance(order, Advance)}
        for id in [id for id in self.aims if not self.overland(id) and not self.convoyed(id)]:
            del self.aims[id]
            self.orders[id] = Hold(id)

    def overland(self, id):
        return self.aims[id] in self.board.neighbours(self.units[id].at)

    def attackers(self, unit):
        return [
            self.units[id]
            for id, aim in self.aims.items()
            if aim == unit.at and self.units[id].side != unit.side
        ]

    def convoyed(self, id):
        seas = {self.units[f].at for f, o in self.orders.items() if isinstance(o, Convoy) and o.target == id}
        chains = [self.board.reach(sea, passable=seas.__contains__) for sea in seas]
        ends = [set(self.board.neighbours(end)) for end in (self.units[id].at, self.aims[id])]
        convoy = {sea for chain in chains if all(end & chain.keys() for end in ends) for sea in chain}
        return convoy and not any(self.attackers(self.field[sea]) for sea in convoy)

    def supports(self, id):
        if not isinstance(self.orders[id], (Advance, Hold, Besiege)):
            return 0
        aim = self.aims.get(id, self.units[id].at)
        barred = {"army": "sea", "fleet": "land"}
        return sum(
            aim in self.board.neighbours(unit.at)
            and self.board.terrain(aim) != barred[unit.kind]
            and all(attacker.at == aim for attacker in self.attackers(unit))
            for unit in self.field.values()
            if isinstance(order := self.orders[unit.id], Support) and order.target == id
        )

    def opponent(self, id):
        unit, other = self.units[id], self.field.get(self.aims[id])
        meets = other and self.aims.get(other.id) == unit.at and self.overland(id)
        return other.id if meets and other.side != unit.side else None

    def defence(self, province, side):
        occupant, here = self.field.get(province), [u for u in self.units.values() if u.at == province]
        counted = [u for u in here if u.side != side and (occupant is None or occupant.side == u.side)]
        total = sum(
            isinstance(self.orders[u.id], (Hold, Besiege, Convert)) + self.supports(u.id)
            for u in counted
            if u.id not in self.aims
        )
        raised = self.recruits.get(province) if all(u.kind != "garrison" for u in here) else None
        return total + (raised not in (None, side) and (occupant is None or occupant.side == raised))

    def succeeds(self, id, moved):
        unit, aim, opponent = self.units[id], self.aims[id], self.opponent(id)
        rivals = [o for o in self.aims if o != id and self.aims[o] == aim and self.opponent(o) not in moved]
        occupant, support = self.field.get(aim), self.supports(id)
        return (
            all(support > self.supports(other) for other in [*rivals, *filter(None, [opponent])])
            and not (occupant and occupant.side == unit.side and occupant.id not in moved)
            and 1 + support > self.defence(aim, unit.side)
        )


@settings(max_examples=100)
@given(SCENARIOS, DICE)
def test_an_advance_succeeds_just_when_the_rulebooks_conditions_hold(scenario, dice):
    for state, orders, result in turns(scenario, dice):
        book = Rulebook(state, orders)
        moved = {event["unit"] for event in result.events if event.type == "advance" and event["succeeded"]}
        assert moved == {id for id in book.aims if book.succeeds(id, moved)}


@pytest.mark.filterwarnings("ignore:.*every law holds")
@pytest.mark.slow
def test_the_laws_of_any_rule_set():
    assert check_rules(RULES, games=5).events["advance"]
