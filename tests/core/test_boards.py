import copy
import math
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rulewright as rw

HEXES = rw.HexBoard([["plain"] * 7] * 7)
ROWS = st.lists(st.lists(st.sampled_from(["plain", "wood", None]), max_size=5), max_size=5)


def test_hex_neighbours_depend_on_the_column():
    assert HEXES.exits("c3") == {"n": "c2", "ne": "d2", "se": "d3", "s": "c4", "sw": "b3", "nw": "b2"}
    assert HEXES.exits("d3") == {"n": "d2", "ne": "e3", "se": "e4", "s": "d4", "sw": "c4", "nw": "c3"}
    assert HEXES.exits("a1") == {"se": "b1", "s": "a2"}


def test_hex_rings_have_six_cells_more_each():
    distances = list(HEXES.reach("d4", 3).values())
    assert distances == [0] + [1] * 6 + [2] * 12 + [3] * 18


@pytest.mark.parametrize(
    ("diagonals", "ways", "distance"), [(False, "n e s w", 4), (True, "n ne e se s sw w nw", 2)]
)
def test_squares(diagonals, ways, distance):
    board = rw.SquareBoard([["plain"] * 3] * 3, diagonals=diagonals)
    assert list(board.exits("b2")) == list(board.directions) == ways.split()
    assert rw.GraphBoard.from_data(rw.Board.to_data(board)).directions == board.directions
    assert (board.exits("b2")["n"], board.exits("b2")["e"]) == ("b1", "c2")
    assert board.distance("a1", "c3") == distance


def test_columns_go_on_as_in_a_spreadsheet():
    assert rw.SquareBoard([["plain"] * 28]).cells[25:] == ("z1", "aa1", "ab1")


def test_a_path_goes_round_what_is_impassable_or_is_none():
    board = rw.SquareBoard([["plain", "wall", "plain"], ["plain", "plain", "plain"], [None] * 4 + ["plain"]])
    assert board.path("a1", "c1") == ("b1", "c1")
    assert board.path("a1", "c1", lambda cell: board.terrain(cell) != "wall") == ("a2", "b2", "c2", "c1")
    assert (board.path("a1", "a1"), board.path("a1", "e3"), board.distance("a1", "e3")) == ((), None, None)


def test_a_graphs_borders_go_both_ways_and_it_can_be_drawn():
    board = rw.GraphBoard({"port": ["sea", "hill"], "sea": [], "hill": []}, {"sea": "water"})
    assert (board.neighbours("sea"), board.terrain("sea"), board.terrain("hill")) == (
        ("port",),
        "water",
        "plain",
    )
    assert board.distance("sea", "hill") == 2
    assert len({board.position(cell) for cell in board.cells}) == 3


def test_a_border_to_nowhere_and_an_unknown_cell_name_the_nearest():
    with pytest.raises(rw.InvalidData, match=r"port: There is no cell 'hil'\. Did you mean 'hill'"):
        rw.GraphBoard({"port": ["hil"], "hill": []})
    for ask in (HEXES.terrain, HEXES.neighbours, HEXES.position, HEXES.exits, HEXES.reach):
        with pytest.raises(rw.RulewrightError, match=r"no cell 'C3'\. Did you mean 'c3'"):
            ask("C3")


def test_changing_terrain_gives_another_board():
    burnt = HEXES.with_terrain({"a1": "ash"})
    assert (burnt.terrain("a1"), HEXES.terrain("a1")) == ("ash", "plain")
    assert burnt != HEXES
    assert burnt.with_terrain({"a1": "plain"}) == HEXES


@given(ROWS, st.sampled_from([rw.HexBoard, rw.SquareBoard]), st.booleans(), st.sampled_from(["odd", "even"]))
def test_neighbours_are_the_cells_drawn_one_unit_apart_and_a_board_survives_storage(
    rows, grid, pointy, stagger
):
    board = grid(rows, pointy=pointy, stagger=stagger) if grid is rw.HexBoard else grid(rows)
    for cell in board.cells:
        near = {c for c in board.cells if math.isclose(math.dist(board.position(cell), board.position(c)), 1)}
        assert set(board.neighbours(cell)) == set(board.exits(cell).values()) == near
    for twin in (grid.from_data(board.to_data()), pickle.loads(pickle.dumps(board)), copy.deepcopy(board)):
        assert (twin, twin.view()) == (board, board.view())


@pytest.mark.parametrize(
    ("pointy", "stagger", "exits"),
    [
        (False, "even", {"n": "c2", "ne": "d3", "se": "d4", "s": "c4", "sw": "b4", "nw": "b3"}),
        (True, "odd", {"ne": "c2", "e": "d3", "se": "c4", "sw": "b4", "w": "b3", "nw": "b2"}),
        (True, "even", {"ne": "d2", "e": "d3", "se": "d4", "sw": "c4", "w": "b3", "nw": "c2"}),
    ],
)
def test_the_other_staggers_on_the_cores_board_and_on_a_hosts(pointy, stagger, exits):
    board = rw.HexBoard([["plain"] * 7] * 7, pointy=pointy, stagger=stagger)
    hosts = rw.GraphBoard.from_data(rw.Board.to_data(board))
    for each in (board, hosts):
        assert list(each.exits("c3").items()) == list(exits.items())
        assert each.neighbours("c3") == tuple(exits.values())
        assert (each.directions, each.pointy, each.view().get("pointy", False)) == (
            tuple(exits),
            pointy,
            pointy,
        )
    assert board != HEXES


def test_the_usual_hexes_store_and_show_nothing_of_their_stagger():
    board = rw.HexBoard([["plain"]], pointy=False, stagger="odd")
    assert board.to_data() == {"rows": [["plain"]]}
    assert board.view() == {
        "shape": "hex",
        "cells": {"a1": {"terrain": "plain", "x": 0, "y": 0, "neighbours": []}},
    }
    with pytest.raises(rw.RulewrightError, match="'odd' or 'even', not 'x'"):
        rw.HexBoard([["plain"]], stagger="x")


def test_a_view_is_the_callers_to_change():
    HEXES.view()["cells"]["a1"]["neighbours"].clear()
    assert HEXES.view()["cells"]["a1"]["neighbours"] == ["b1", "a2"]
