"""The map, the listings and random games, beside the ``diplomacy`` package as a black box."""

import random

import pytest

from classic.table import RULES, by_power, units
from rulewright_classic import CENTRES, RETREATS, Advance, Convoy, Support

pytest.importorskip("diplomacy")

from classic import peer


def test_the_map_has_the_same_moves_centres_and_opening():
    state = RULES.start()
    board, game = state.board, peer.Game()
    places = sorted(board.province)
    assert {place.lower() for place in game.map.locs} - {"swi"} == set(places)
    for kind, letter in (("army", "A"), ("fleet", "F")):
        stands = [place for place in places if game.map.is_valid_unit(f"{letter} {place.upper()}")]
        assert stands == sorted(board.moves[kind])
        for place in stands:
            ends = [end for end in stands if game.map.abuts(letter, place.upper(), "-", end.upper())]
            assert ends == sorted(board.moves[kind][place]), place
    assert {centre.lower() for centre in game.map.scs} == board.centres.keys()
    assert peer.lower(game.get_units()) == units(state)
    assert peer.lower(game.get_centers()) == peer.lower(game.map.homes) == by_power(state[CENTRES])


def test_the_opening_lists_the_same_orders():
    state = RULES.start()
    ours = [str(order).upper() for actor in RULES.actors(state) for order in RULES.legal_orders(state, actor)]
    assert sorted(ours) == sorted(
        {text for own in peer.Game().get_all_possible_orders().values() for text in own}
    )


def cooperative_orders(state, dice):
    """Random orders in which supports and convoys mostly match an advance, or little would be dislodged."""
    legal = {actor: RULES.legal_orders(state, actor) for actor in RULES.actors(state)}
    chosen = {actor: dice.choice([o for o in own if isinstance(o, Advance)]) for actor, own in legal.items()}
    for actor in dice.sample(list(legal), len(legal) * 3 // 5):
        helpful = [
            order
            for order in legal[actor]
            if isinstance(order, (Support, Convoy))
            and order.destination == getattr(chosen[order.target], "destination", None)
            and isinstance(chosen[order.target], Advance) == (order.destination is not None)
        ]
        chosen[actor] = dice.choice(helpful or legal[actor])
    return list(chosen.values())


def is_disputed(state, order):
    """The peer departs from the DATC on going by sea to a neighbour, and on a coast in a support.

    In some fights it also misjudges a power's support for an attack on its own unit.
    """
    if isinstance(order, Support):
        side, aim = state.side_of(order.actor), order.destination or ""
        own = any(unit.side == side and unit.at[:3] == aim for unit in state.units.values())
        return "/" in aim or (own and state.side_of(order.target) != side)
    army = state.units[order.target if isinstance(order, Convoy) else order.actor]
    by_sea = isinstance(order, Convoy) or getattr(order, "via", False)
    return by_sea and state.board.can_enter(army, order.destination)


def random_orders(state, dice):
    if state.phase.endswith("movement"):
        return [order for order in cooperative_orders(state, dice) if not is_disputed(state, order)]
    orders = []
    for actor in RULES.actors(state):
        legal = [order for order in RULES.legal_orders(state, actor) if order.type != "waive"]
        for order in dice.sample(legal, len(legal)):
            if not RULES.check(state, [*orders, order]):
                orders.append(order)
    return orders


def play_beside_the_peer(seed, last_year):
    dice, state, game, seen = random.Random(seed), RULES.start({"last_year": last_year}), peer.Game(), set()
    while state.outcome is None:
        orders = random_orders(state, dice)
        # The peer removes a unit with no retreat at once, and may then skip the retreat phase.
        if game.get_current_phase() == peer.phase_name(state):
            by_side = {}
            for order in orders:
                if not (
                    order.type == "disband"
                    and order.actor in state.units
                    and not state.units[order.actor][RETREATS]
                ):
                    by_side.setdefault(state.side_of(order.actor), []).append(str(order))
            peer.play(game, peer.shout(by_side))
        else:
            assert not any(unit[RETREATS] for unit in state.units.values())
        result = RULES.step(state, orders)
        state = result.state
        seen |= {(event.type, event.fields.get("result")) for event in result.events}
        assert units(state) == peer.units_of(game), list(map(str, orders))
        if not state.phase.endswith("retreat"):
            assert by_power(state[CENTRES]) == peer.lower(game.get_centers())
    return seen


def test_random_games_agree():
    seen = set().union(*(play_beside_the_peer(seed, 1908) for seed in range(4)))
    assert {("convoy", "carried"), ("support", "cut"), ("retreat", "retreated"), ("build", "built")} <= seen


@pytest.mark.slow
def test_long_random_games_agree(thorough):
    for seed in range(4, 104 if thorough else 24):
        assert ("dislodged", None) in play_beside_the_peer(seed, 1920), seed
