import json
import re
from pathlib import Path

import pytest
from rich.cells import cell_len
from rich.text import Text

from cli.shell import HUNT, answer, run, write

TERMINAL = {"FORCE_COLOR": "1", "TERM": "xterm-256color", "COLUMNS": "60"}


def position(*words, **options):
    return run("play", *words, "--steps", "0", **options).stdout.splitlines()[2:-2]


def test_a_hex_board_has_every_second_column_half_a_cell_lower():
    lines = position("skirmish", "woods.toml")
    assert lines[:10] == [
        "      a    b    c",
        "  1   .         .",
        "          ro↓",
        "  2   .         .",
        "          BE↑",
        "  3   .         .",
        "           w",
        "  4   .        DU↑",
        "           .",
        "    f forest   . plain   w water",
    ]
    assert re.match(r"  BE  bear  b2  hp 2/2, facing n", lines[11])
    assert lines[14].startswith("  ro  robot  b1 forest  hp 3/3")


def test_a_stranger_s_square_board_needs_no_drawing_code():
    assert position(HUNT, "--side", "red") == [
        "     a   b   c",
        "  1  RE  w   s",
        "  2  a       bl",
        "    . plain   s sand   w swamp   a wall",
        "red",
        "  RE  red scout  a1  lair 1",
        "blue",
        "  bl  blue scout  c2",
    ]


def test_pointy_hexes_have_every_second_row_half_a_cell_to_the_right():
    assert position(HUNT, write("s.toml", 'shape = "pointy"'))[:4] == [
        "     a   b   c",
        "  1  RE  .   .",
        "  2    .   .   bl",
        "  3  .   .   .",
    ]


def test_the_grey_border_is_drawn_and_the_game_s_own_lists_are_left_to_board_all():
    write("woods.toml", Path("woods.toml").read_text() + 'zones = { robots = ["a1", "b1", "c1"] }')
    lines = position("skirmish", "woods.toml")
    assert lines[1] == "  1  [.]       [.]"
    assert lines[9].endswith("[ ] robots")
    assert not re.search(
        "quarry|queue|zones", run("play", "skirmish", "woods.toml", "--bot", "random").stdout
    )
    assert "queue: bear, duck, robot" in answer("board all")


def test_a_small_graph_lists_its_borders():
    assert position(HUNT, write("s.toml", 'shape = "graph"'))[:3] == [
        "  a1        borders c2",
        "  c2        borders Far Hill, a1",
        "  Far Hill  borders c2",
    ]


def test_a_game_without_a_board_lists_its_units():
    assert position(HUNT, write("s.toml", 'shape = "none"')) == ["red", "  red scout", "blue", "  blue scout"]


def test_holdings_are_listed_under_their_side():
    milan = "\n".join(position("campaign")).partition("\nMilán\n")[2].partition("\nVenecia\n")[0]
    assert re.search(r"Flota 1 \(Milán\) +fleet +Liguria", milan)
    assert re.search("cities: Génova.*Milán.*Parma", milan)
    assert "reserves: 2" in milan


def test_a_house_rule_s_own_state_is_shown():
    write("mood.py", 'import rulewright as rw\nM = rw.UnitField("mood", "calm")\nW = rw.GameField("wind", 3)')
    lines = position("skirmish", "woods.toml", "--add", "mood.py")
    assert "mood calm" in lines[11]
    assert "wind: 3" in lines


def test_a_board_too_wide_to_draw_still_lists_its_units():
    units = [{"id": "duck", "kind": "duck", "at": "a1"}, {"id": "robot", "kind": "robot", "at": "cv1"}]
    lines = position("skirmish", write("s.json", json.dumps({"map": "P " * 100, "units": units})))
    assert "--svg" in lines[0]
    assert "robot  cv1" in lines[4]


@pytest.mark.parametrize("game", ["skirmish", "campaign", "classic", "expedition"])
def test_a_narrow_terminal_is_not_overrun_and_loses_no_word(game):
    words = ("play", game, "--seed", "7", "--bot", "random", "--steps", "1")
    printed = run(*words, env=TERMINAL).stdout
    shown = Text.from_ansi(printed).plain
    assert shown != printed
    assert max(map(cell_len, shown.splitlines())) <= 60
    assert set(re.findall(r"\b\w{1,30}\b", run(*words).stdout)) <= set(re.findall(r"\w+", shown))


@pytest.mark.parametrize("env", [None, TERMINAL], ids=["pipe", "terminal"])
def test_names_stay_text(env):
    names = ["[bold red]x[/] :smile: [/z]", "\x1b]0;title\x07\x1b[2J\u202e\x9b"]
    write("s.json", json.dumps({"names": names}))
    typed = "list 2\n\x1b[2J\n/list\nodds list 1\nlist 3\n"
    results = [
        run("play", HUNT, "s.json", "--human", names[0], "--save", "m.json", typed=typed, env=env),
        run("replay", "m.json", HUNT, env=env),
        run(
            "play", HUNT, "s.json", "--orders", write("o.txt", f"{names[0]}\x1b[2J:\nlist 1"), code=2, env=env
        ),
    ]
    for result in results:
        shown = re.sub(r"\x1b\[[0-9;]*m", "", result.output)
        assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", shown)
        assert names[0] in shown
        assert r"\x1b[2J" in shown


def test_cell_fields_differ_without_colour_and_side_fields_are_a_table():
    games = Path(__file__).parents[1] / "turns" / "games"
    lines = position(str(games / "othello.py"))
    assert lines[4:6] == ["  4  .   .   .   W   B   .   .   .", "  5  .   .   .   B   W   .   .   ."]
    assert lines[9:] == ["    . felt   B black   W white"]
    table = [line.split() for line in position(str(games / "auction.py"), "--players", "2", "--side", "bob")]
    assert (table[0], table[1]) == (["bid", "coins", "goods", "worth"], ["ann", "0", "5", "none", "?"])
