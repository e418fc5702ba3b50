"""Listings hold every legal order and no other."""

import itertools

import pytest

from classic.table import RULES, Table, need, replay
from rulewright_classic import Advance, Build, Convoy, Disband, Hold, Retreat, Support, Waive


def name(unit):
    return f"{unit.kind[0].upper()} {unit.at}"


def candidates(state, actor):
    """Every order that could be written for an actor, bar help so far off that it would only cost time."""
    board, units = state.board, state.units.values()
    if actor not in state.units:
        yield from (Build(actor, kind, place) for kind in ("army", "fleet") for place in board.province)
        yield from (Disband(actor, unit.id, name(unit)) for unit in units)
        yield Waive(actor)
        return
    own, here = name(state.units[actor]), board.province[state.units[actor].at]
    yield from (Hold(actor, own), Disband(actor, actor, own))
    for place in board.province:
        yield from (Retreat(actor, place, own), Advance(actor, place, own), Advance(actor, place, own, True))
    near = [place for place in board.province if board.province[place] in board.reach(here, 1)]
    for unit, place in itertools.product(units, [None, *near]):
        yield Support(actor, unit.id, own, name(unit), place)
    for unit, place in itertools.product(units, board.province if here in board.seas else near):
        if unit.kind == "army":
            yield Convoy(actor, unit.id, own, name(unit), place)


def assert_complete(state):
    for actor in RULES.actors(state):
        listed = list(RULES.legal_orders(state, actor))
        assert len(listed) == len(set(listed))
        assert set(listed) == {order for order in candidates(state, actor) if not RULES.check(state, order)}
        assert [RULES.parse(state, str(order)) for order in listed] == listed


def test_a_position_full_of_convoys_and_coasts():
    fleets = "F nth, F eng, F iri, F mao, F nao, F wes, F por, F gas"
    assert_complete(Table(england=f"A lon, A lvp, {fleets}", france="A spa, A bre, F lyo").state)


@pytest.fixture(scope="module")
def positions():
    return [state for game in list(need("games").values())[::8] for _, state, _ in replay(game)]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["retreat", "adjustment", "movement"])
def test_positions_of_real_games(positions, kind, thorough):
    states = [state for state in positions if state.phase.endswith(kind)]
    for state in states[:: 12 if kind == "movement" and not thorough else 4]:
        assert_complete(state)


def test_a_convoy_is_listed_only_for_fleets_that_a_route_needs():
    listed = Table(england="A lon, F eng, F iri, F mao").listed()
    assert {"A lon - por VIA", "F mao C A lon - por", "F iri C A lon - lvp", "A lon - wal VIA"} <= set(listed)
    assert {"F iri C A lon - bel", "F iri C A lon - por", "F mao S A lon - por"}.isdisjoint(listed)
