"""Each function against brute force, on every kind of grid, as the core draws it and as a host might."""

import itertools
import math
from fractions import Fraction
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulewright as rw
from rulewright.geometry import Lattice, cell_at, direction, distances, line, path, reach, visible

GRIDS = {
    "squares": rw.SquareBoard,
    "diagonals": partial(rw.SquareBoard, diagonals=True),
    "flat-odd": rw.HexBoard,
    "flat-even": partial(rw.HexBoard, stagger="even"),
    "pointy-odd": partial(rw.HexBoard, pointy=True),
    "pointy-even": partial(rw.HexBoard, pointy=True, stagger="even"),
}
every_grid = pytest.mark.parametrize("grid", GRIDS.values(), ids=GRIDS)
few = settings(max_examples=12)
SIZE = 7
TERRAINS = {".": "plain", "#": "wall", "-": None}
ROWS = st.text("....#-", min_size=SIZE * SIZE, max_size=SIZE * SIZE).map(
    lambda text: [[TERRAINS[mark] for mark in text[at : at + SIZE]] for at in range(0, SIZE * SIZE, SIZE)]
)


def drawn(grid, text):
    return grid([[TERRAINS[mark] for mark in row] for row in text.split()])


def walls(board):
    return lambda cell: board.terrain(cell) == "wall"


def is_clear(board, cells):
    """Whether nothing blocks a line between its ends, and it slips through no diagonal wall."""

    def shut(cell):
        return cell not in board or walls(board)(cell)

    diagonal = [(a, b) for a, b in itertools.pairwise(cells) if a[0] != b[0] and a[1:] != b[1:]]
    slips = board.shape == "square" and any(shut(a[0] + b[1:]) and shut(b[0] + a[1:]) for a, b in diagonal)
    return not (slips or any(map(shut, cells[1:-1])))


def floor(board, cells):
    return {cell for cell in cells if not walls(board)(cell)}


class Hosted(rw.Board):
    """A board as a host might draw it: in whole pixels, stretched, away from the origin, in its own order."""

    def __init__(self, board):
        self.board, self.shape = board, board.shape

    @property
    def cells(self):
        return self.board.cells[::-1]

    def neighbours(self, cell):
        return self.board.neighbours(cell)

    def terrain(self, cell):
        return self.board.terrain(cell)

    def position(self, cell):
        return tuple(map(round, self.pixels(*self.board.position(cell))))

    @staticmethod
    def pixels(x, y):
        return x * 37 - 100, y * 31 + 9


class Ruler:
    """Draws lines with floats, over a whole board that has a margin all round the one under test."""

    def __init__(self, grid):
        self.board = grid([["plain"] * (SIZE + 4)] * (SIZE + 4))
        self.at = {cell: self.board.position(cell) for cell in self.board.cells}
        self.steps = {cell: self.board.reach(cell) for cell in self.board.cells}
        self.lines = {}

    @staticmethod
    def inset(rows):
        return [[], [], *([None, None, *row] for row in rows)]

    def choices(self, a, b):
        """For each step, the cells that far along a shortest way that lie nearest to the straight line."""
        if (a, b) not in self.lines:
            length, (ax, ay), (bx, by) = self.steps[a][b], self.at[a], self.at[b]
            self.lines[a, b] = found = []
            for step in range(length + 1):
                point = ax + (bx - ax) * step / (length or 1), ay + (by - ay) * step / (length or 1)
                ring = [cell for cell, steps in self.steps[a].items() if steps == step]
                gaps = {cell: round(math.dist(self.at[cell], point), 6) for cell in ring}
                found.append([cell for cell in ring if gaps[cell] == min(gaps.values())])
        return self.lines[a, b]

    def line(self, board, a, b):
        """With the missing cells that it crosses."""
        return [min(tied, key=lambda c: (c not in board, self.at[c][::-1])) for tied in self.choices(a, b)]


@pytest.fixture(scope="module", params=GRIDS)
def ruled(request):
    return GRIDS[request.param], Ruler(GRIDS[request.param])


@few
@given(ROWS, st.integers(0, 48), st.none() | st.integers(0, 8))
def test_lines_and_sight_agree_with_a_ruler(ruled, rows, index, radius):
    grid, ruler = ruled
    rows[index // SIZE][index % SIZE] = "plain"
    board, eye = grid(ruler.inset(rows)), f"{'cdefghi'[index % SIZE]}{index // SIZE + 3}"
    expected = set()
    for cell in board.cells:
        cells = ruler.line(board, eye, cell)
        assert (
            line(board, eye, cell) == line(board, cell, eye)[::-1] == tuple(filter(board.__contains__, cells))
        )
        if is_clear(board, cells) and (radius is None or len(cells) - 1 <= radius):
            expected.add(cell)
    seen = visible(board, eye, radius, walls(board))
    assert seen >= expected
    assert floor(board, seen) == floor(board, expected)
    assert [ruler.steps[eye][cell] for cell in seen] == sorted(ruler.steps[eye][cell] for cell in seen)


@every_grid
def test_far_sight_through_a_thin_wood_is_mutual_and_follows_the_lines(grid):
    dice = rw.SeededRng("wood")
    board = grid([["wall" if dice.roll(25) == 1 else "plain" for _ in range(24)] for _ in range(24)])
    seen = visible(board, "e7", None, walls(board))
    clear = {cell for cell in board.cells if is_clear(board, line(board, "e7", cell))}
    assert floor(board, seen) == floor(board, clear)
    for cell in floor(board, board.cells[::41]):
        assert ("e7" in visible(board, cell, None, walls(board))) == (cell in seen)


@every_grid
def test_over_open_ground_sight_is_the_cells_within_so_many_steps_even_along_the_edge(grid):
    board = grid([["plain"] * 6] * 5)
    for cell, radius in itertools.product(board.cells, (0, 2, 10**9)):
        assert visible(board, cell, radius, walls(board)) == set(board.reach(cell, radius))


def test_a_wall_is_seen_and_hides_what_is_beyond_as_a_hole_does():
    board = drawn(rw.SquareBoard, ".#..-.")
    assert list(visible(board, "c1", 9, walls(board))) == ["c1", "d1", "b1"]
    assert list(visible(board, "b1", 9, walls(board))) == ["b1", "c1", "a1", "d1"]
    assert line(board, "d1", "f1") == ("d1", "f1")


@every_grid
def test_from_anywhere_in_an_empty_room_every_wall_round_it_is_seen(grid):
    board = grid([["plain"] * 11] * 11)
    rectangle = {f"{column}{row}" for column in "bcdefghij" for row in range(2, 7)}
    room = rectangle if board.shape == "square" else set(board.reach("f6", 3))
    with_walls = {near for cell in room for near in board.neighbours(cell)}
    for cell in room:
        assert visible(board, cell, None, lambda other: other not in room) == with_walls


def test_sight_does_not_pass_through_a_diagonal_wall():
    board = drawn(GRIDS["diagonals"], "...#. ..#.. .#... #.... .....")
    near = {"a1", "b1", "c1", "a2", "b2", "a3"}
    for cell in floor(board, board.cells):
        seen = floor(board, visible(board, cell, None, walls(board)))
        assert seen <= near if cell in near else not seen & near


def test_a_view_follows_what_blocks_now_and_not_what_blocked_before():
    board, doors = drawn(rw.SquareBoard, "...."), set()
    assert list(visible(board, "a1", 3, doors.__contains__)) == ["a1", "b1", "c1", "d1"]
    doors.add("b1")
    assert list(visible(board, "a1", 3, doors.__contains__)) == ["a1", "b1"]
    doors.clear()
    assert list(visible(board, "a1", 3, doors.__contains__)) == ["a1", "b1", "c1", "d1"]


def test_distances_go_round_holes_and_a_lattice_counts_half_rows():
    assert distances(drawn(rw.SquareBoard, ".-. ..."), "a1") == {"a1": 0, "a2": 1, "b2": 2, "c2": 3, "c1": 4}
    lattice = drawn(rw.HexBoard, ".. ..").cached(Lattice)
    assert lattice.places == {"a1": (0, 0), "b1": (1, 1), "a2": (0, 2), "b2": (1, 3)}
    assert lattice.offset("a2", "b1") == lattice.steps["ne"]


@every_grid
def test_the_work_of_sight_grows_with_what_is_seen_and_not_with_the_board(grid):
    board, asked = grid([["plain"] * 41] * 41), []
    room = board.reach("u21", 6)

    def blocks(cell):
        asked.append(cell)
        return room.get(cell) == 6

    assert visible(board, "u21", None, blocks) == set(room)
    assert len(asked) < 2 * len(room)


def test_on_a_graph_sight_goes_along_shortest_ways():
    ring = rw.GraphBoard({"a": "be", "b": "c", "c": "d", "d": "e", "e": ""}, {"b": "wall"})
    assert list(visible(ring, "a", 9, walls(ring))) == ["a", "b", "e", "d"]
    assert list(visible(ring, "a", 1, walls(ring))) == ["a", "b", "e"]
    assert (direction(ring, "a", "c"), direction(ring, "a", "d")) == ("b", "e")
    with pytest.raises(rw.RulewrightError, match="needs a hex or square board"):
        line(ring, "a", "c")


@every_grid
@few
@given(ROWS, st.lists(st.sampled_from([None, 0, 1, 2, Fraction(1, 3), 5]), min_size=11, max_size=11))
def test_reach_and_path_agree_with_relaxing_every_border_until_nothing_changes(grid, rows, prices):
    rows[1][1] = "plain"
    board = grid(row[:5] for row in rows[:5])

    def cost(a, b):
        return prices[(3 * board.cells.index(a) + board.cells.index(b)) % 11]

    least, before = {"b2": (0, 0)}, None
    while least != before:
        before = dict(least)
        for a, (spent, steps) in before.items():
            for b in board.neighbours(a):
                if cost(a, b) is not None:
                    least[b] = min(least.get(b, (math.inf,)), (spent + cost(a, b), steps + 1))
    assert reach(board, "b2", None, cost) == {cell: spent for cell, (spent, _) in least.items()}
    within = reach(board, "b2", 2, cost)
    assert within == {cell: spent for cell, (spent, _) in least.items() if spent <= 2}
    assert list(within.values()) == sorted(within.values())
    for end in board.cells:
        way = path(board, "b2", end, cost)
        assert (way is not None) == (end in least)
        if way is not None:
            borders = list(itertools.pairwise(("b2", *way)))
            assert all(b in board.neighbours(a) for a, b in borders)
            assert (sum(cost(a, b) for a, b in borders), len(way), ("b2", *way)[-1]) == (*least[end], end)


@every_grid
def test_the_direction_is_the_nearest_by_angle_and_a_tie_goes_clockwise(grid):
    board = grid([["plain"] * 9] * 9)

    def angle(cell):
        (x, y), (to_x, to_y) = board.position("e5"), board.position(cell)
        return math.degrees(math.atan2(to_x - x, y - to_y))

    compass = {name: angle(cell) for name, cell in board.exits("e5").items()}
    for cell in set(board.cells) - {"e5"}:
        turns = {name: abs((compass[name] - angle(cell) - 1e-6 + 180) % 360 - 180) for name in compass}
        assert direction(board, "e5", cell) == min(turns, key=turns.get)
    assert direction(board, "e5", "e5") is None


@few
@given(ROWS, st.lists(st.tuples(st.floats(1, SIZE + 1), st.floats(1, SIZE + 1)), min_size=8, max_size=8))
def test_the_cell_under_a_point_has_the_nearest_centre(ruled, rows, points):
    grid, ruler = ruled
    board = grid(ruler.inset(rows))
    for point in points:
        gaps = {cell: math.dist(centre, point) for cell, centre in ruler.at.items()}
        nearest = [cell for cell in gaps if gaps[cell] < min(gaps.values()) + 1e-9]
        assert cell_at(board, *point) in [cell if cell in board else None for cell in nearest]


def test_points_on_the_edge_far_away_and_on_a_graph():
    board = drawn(rw.SquareBoard, "..")
    points = [(-0.5, -0.5), (1.5, 0.5), (1.51, 0), (1e308, 0), (math.nan, 0)]
    assert [cell_at(board, *point) for point in points] == ["a1", "b1", None, None, None]
    towns = rw.GraphBoard({"a": "b", "b": ""}, positions={"a": (0, 0), "b": (10, 0)})
    assert [cell_at(towns, *point) for point in [(1, 4), (6, 0), (0, 6)]] == ["a", "b", None]


@every_grid
def test_a_hosts_board_and_its_stored_copy_give_what_the_cores_board_does(grid):
    board = drawn(grid, "...#.-.. .-...-.. ..#..--- ........ #...-..#")
    for other in (Hosted(board), rw.GraphBoard.from_data(Hosted(board).to_data())):
        for cell in board.cells:
            assert list(visible(other, cell, 6, walls(other))) == list(visible(board, cell, 6, walls(board)))
            assert line(other, "b4", cell) == line(board, "b4", cell)
            assert direction(other, "b4", cell) == direction(board, "b4", cell)
            x, y = board.position(cell)
            assert cell_at(other, *Hosted.pixels(x + 0.3, y - 0.3)) == cell


def test_a_grid_with_two_cells_in_one_place_is_refused():
    board = rw.GraphBoard({"a": "b", "b": "", "c": ""}, positions={"a": (0, 0), "b": (1, 0), "c": (1.1, 0)})
    board.shape = "square"
    with pytest.raises(rw.RulewrightError, match="'c' is not on the grid"):
        line(board, "a", "b")


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda board: reach(board, "a1", 3, lambda a, b: 1.5), "from a1 to b1 is 1.5. Give an int"),
        (lambda board: reach(board, "a1", 3, lambda a, b: -1), "is -1"),
        (lambda board: path(board, "a1", "b1", lambda a, b: False), "is False"),
        (lambda board: reach(board, "a1", "3", lambda a, b: 1), "A budget is a number"),
        (lambda board: visible(board, "a1", -1, bool), "A radius is a whole number"),
        (lambda board: visible(board, "a1", 1.5, bool), "A radius is a whole number"),
        (lambda board: reach(board, "A1", 3, min), "Did you mean 'a1'"),
        (lambda board: path(board, "a1", "B1", min), "Did you mean 'b1'"),
        (lambda board: line(board, "a1", "B1"), "Did you mean 'b1'"),
        (lambda board: visible(board, "", 1, bool), "no cell ''"),
        (lambda board: direction(board, "z9", "z9"), "no cell 'z9'"),
    ],
)
def test_bad_arguments_are_explained(ask, message):
    with pytest.raises(rw.RulewrightError, match=message):
        ask(drawn(rw.SquareBoard, ".."))
