import contextlib
import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

import rulewright as rw
from rulewright.simulation import simulate
from simulation.table import DICE, POND, RULES, command, house_rule, needs, python

FEW = ("--games", 8, "--workers", 1)


@pytest.fixture
def pond(tmp_path):
    (tmp_path / "pond.json").write_text(json.dumps(POND))
    return tmp_path / "pond.json"


def data(*words):
    done = command(*words, "--json")
    assert (done.exit_code, done.stderr) == (0, "")
    return json.loads(done.stdout)


def test_simulate_prints_the_librarys_report():
    report = simulate(RULES.changed(settings={"dice.bonus": 2}), games=8, seed=7, workers=1)
    words = ("simulate", DICE, *FEW, "--seed", 7, "--set", "dice.bonus=2")
    assert command(*words).output == f"{report}\n"
    assert data(*words) == report.to_json()
    rows = command(*words, "--csv", "-").stdout.splitlines()
    assert (len(rows), rows[8][:13]) == (9, '8,"7-game-8",')


@pytest.mark.parametrize("game", ["skirmish", "campaign", "classic", "expedition"])
def test_every_bundled_game_can_be_simulated(game):
    report = data("simulate", game, "--games", 1, "--bot", "random")
    assert report["length"]["steps"]["mean"] >= 1
    assert report["metrics"]
    assert sum(rule["mean"] for rule in report["events"].values()) > 1


def test_a_saved_game_is_the_one_that_play_plays(tmp_path, pond):
    saved = data("simulate", "skirmish", pond, "--seed", 7, "--save-game", 42, tmp_path / "m.json")
    assert saved["view"] == data("play", "skirmish", pond, "--seed", "7-game-42")["view"]
    assert command("replay", tmp_path / "m.json").exit_code == 0


def test_a_crash_shows_its_traceback_seed_and_rule(tmp_path):
    house = house_rule(tmp_path, "1 / (not turn.before.seed.endswith('-3'))")
    done = command("simulate", DICE, "--add", house, *FEW)
    assert (done.exit_code, done.stdout) == (1, "")
    assert 'house.py", line 5' in done.stderr
    assert "Game 3 (seed '0-game-3') crashed in the rule local.house: ZeroDivisionError" in done.stderr
    done = command("simulate", DICE, "--add", house, "--save-game", 3, tmp_path / "m.json")
    assert done.exit_code == 1
    assert rw.Match.load(tmp_path / "m.json", add=[house], game=DICE).seed == "0-game-3"


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("dice.bonus=1,3", [1, 3]),
        ("dice.bonus = -2..3:2", [-2, 0, 2]),
        ("faces=2..4", [2, 3, 4]),
        ('sides=["a","b"],["c"]', [["a", "b"], ["c"]]),
        ("sides[0]=north, south", ["north", "south"]),
    ],
)
def test_a_sweeps_values(tmp_path, typed, values):
    (tmp_path / "s.toml").write_text('sides = ["red", "blue"]')
    found = data("simulate", DICE, tmp_path / "s.toml", *FEW, "--sweep", typed)
    assert [point["value"] for point in found["points"]] == values


@pytest.mark.slow
def test_a_sweep_is_drawn_and_a_misspelt_measure_loses_no_games(tmp_path):
    needs("matplotlib")
    words = ("simulate", DICE, *FEW, "--sweep", "faces=2,4", "--plot", tmp_path / "p.pdf", "--measure")
    done = command(*words, "frist_roll")
    assert (done.exit_code, "metrics.first_roll" in done.stdout) == (2, True)
    assert "Did you mean 'metrics.first_roll'" in done.stderr
    assert command(*words, "first_roll").exit_code == 0
    assert (tmp_path / "p.pdf").read_bytes().startswith(b"%PDF")


def test_compare_changes_the_second_and_base_options_change_both():
    found = data("compare", DICE, *FEW, "--base-set", "dice.bonus=1", "--set", "dice.bonus=3")
    assert found["differences"]["metrics"]["first_roll"]["mean"] == 2
    found = data("compare", DICE, *FEW, "--base-set", "dice.bonus=1", "--field", "faces=1")
    assert found["second"]["metrics"]["first_roll"]["mean"] == 2
    assert "variants are the same" in command("compare", DICE, *FEW).stderr


def test_compare_takes_a_second_scenario_and_second_bots(pond):
    words = ("compare", "skirmish", "island", pond, "--games", 1, "--bot", "random")
    found = data(*words, "--second-bot", "Robots=greedy")
    assert (found["first"]["scenario"], found["second"]["scenario"]) == ("island", str(pond))
    assert found["second"]["bots"] == {"animals": "random", "robots": "greedy"}


def test_a_second_bot_for_a_translated_side_leaves_the_other_sides_bots(pond):
    words = ("compare", "skirmish", pond, "--games", 1, "--bot", "random", "--language", "es")
    found = data(*words, "--second-bot", "animales=greedy")
    assert found["second"]["bots"] == {"animals": "greedy", "robots": "random"}


def test_compare_reads_a_scenario_that_uses_the_added_rule(tmp_path):
    head = "CROWD = rw.GameField('crowd', 0, scenario=True)"
    house = house_rule(tmp_path, "return {'crowd': turn[CROWD]}", "metrics", head)
    (tmp_path / "s.toml").write_text("crowd = 5")
    found = data("compare", DICE, tmp_path / "s.toml", *FEW, "--add", house)
    assert ("crowd" in found["first"]["metrics"], found["second"]["metrics"]["crowd"]["mean"]) == (False, 5)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["--games", "0"], "--games"),
        (["--workers", "many"], "--workers"),
        (["--bot", "green=random"], "no side 'green'"),
        (["--bot", "mcts:0"], "budget"),
        (["--plot", "p.png"], "--sweep"),
        (["--sweep", "faces=1,2", "--plot", "p.gif"], "must end in"),
        (["--sweep", "faces"], "KEY=A,B,C"),
        (["--sweep", "faces=1,,2"], "KEY=A,B,C"),
        (["--sweep", "faces=5..1"], "upwards"),
        (["--sweep", "faces=1..999999999999"], "200 values"),
        (["--sweep", "faces=1", "--sweep", "faces=2"], "one thing at a time"),
        (["--sweep", "face=1,2"], "Did you mean 'faces'"),
        (["--csv", "-", "--json"], "both print"),
        (["--csv", DICE], "this command reads"),
        (["--csv", "no/games.csv"], "cannot be written"),
        (["--save-game", "1", "m.json", "--csv", "games.csv"], "one game"),
    ],
)
def test_bad_input(tmp_path, monkeypatch, words, complaint):
    monkeypatch.chdir(tmp_path)
    done = command("simulate", DICE, *words)
    assert (done.exit_code, done.stdout, os.listdir()) == (2, "", [])
    assert complaint in done.stderr


def test_a_missing_dask_or_cluster_is_explained(monkeypatch):
    def refuse(address, **options):
        raise OSError("nobody answers")

    for module, address, complaint in [
        (None, "mock", 'pip install ".[dask]"'),
        (SimpleNamespace(Client=refuse), "mock", "cannot connect: nobody answers"),
        (SimpleNamespace(Client=refuse), "", "address is empty"),
    ]:
        monkeypatch.setitem(sys.modules, "distributed", module)
        done = command("simulate", DICE, "--scheduler", address)
        assert (done.exit_code, complaint in done.stderr) == (2, True)


def test_a_terminal_gets_a_progress_bar():
    reader, terminal = pytest.importorskip("pty").openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "rulewright", "simulate", DICE, "--games", "30", "--workers", "2", "--json"],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env={**os.environ, "TERM": "xterm", "COLUMNS": "80"},
    ) as process:
        os.close(terminal)
        shown = b""
        with contextlib.suppress(OSError), open(reader, "rb", buffering=0) as screen:
            while more := screen.read(4096):
                shown += more
        assert json.load(process.stdout)["games"] == 30
    assert b"30/30" in shown


@pytest.mark.slow
def test_the_bytes_do_not_depend_on_the_hash_seed():
    words = ["-m", "rulewright", "compare", "campaign", "--without", "campaign.recruit", "--games", "4"]
    one, other = (
        python(*words, "--json", "--workers", n, env={**os.environ, "PYTHONHASHSEED": n}).stdout for n in "12"
    )
    assert json.loads(one)["games"] == 4
    assert one == other


def test_a_field_changes_the_scenario_of_a_run_a_sweep_and_a_saved_game(tmp_path):
    words = ("simulate", DICE, *FEW, "--field", "faces=1")
    assert data(*words)["metrics"]["first_roll"]["mean"] == 1
    swept = data(*words, "--sweep", "dice.bonus=0,2")["points"]
    assert [point["report"]["metrics"]["first_roll"]["mean"] for point in swept] == [1, 3]
    assert data(*words, "--save-game", 3, tmp_path / "m.json")["view"]["rolls"] == [1, 1]
    assert command(*words, "--field", "fases=2").exit_code == 2
