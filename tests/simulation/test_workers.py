"""The same result wherever the games are played, and no process left over however a run ends."""

import importlib
import io
import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import rulewright as rw
from rulewright.simulation import GameFailed, compare, play_game, simulate
from simulation.table import DICE, POND, RULES, command, house_rule, needs, python

posix = pytest.mark.skipif(os.name != "posix", reason="It signals a group of processes.")
METHODS = multiprocessing.get_all_start_methods()
AFRESH = [method for method in METHODS if method != "fork"]
LUCK = "return {'luck': __import__('fractions').Fraction(1, len(turn.before.seed) + turn.before.turn)}"

SCRIPT = """
import json, multiprocessing, sys, threading
import rulewright as rw
from rulewright import bots
from rulewright.simulation import simulate
from rulewright_damage import PHYSICAL, damage_stage

EXTRA = rw.Setting("local.extra", 1)

@rw.rule(damage_stage, phase="amount", owns=[EXTRA])
def harder(turn, hit):
    if hit.damage_type is PHYSICAL and turn.declared(rw.Setting)["local.extra"] is EXTRA:
        hit.amount += turn[EXTRA]

@rw.bot("first")
def first(rules, state, side, rng):
    return [rules.legal_orders(state, actor)[0] for actor in rules.actors(state, side)]

def run(workers):
    rules = rw.assemble("skirmish", add=[harder], settings={"local.extra": 2})
    players = {"animals": first, "robots": bots.tree_search(5)}
    return simulate(rules, POND, games=4, bots=players, workers=workers)

def damage(rules):
    state = rules.start({**POND, "units": [{**POND["units"][0], "facing": "n"}, *POND["units"][1:]]})
    return [str(event) for branch in rules.odds(state, "bear: attack") for event in branch.events]

multiprocessing.set_start_method(METHOD, force=True)
"""


def everything(rules, **options):
    rows = io.StringIO()
    found = compare(RULES, rules, games=60, seed=5, csv=rows, **options)
    return json.dumps(found.to_json()), str(found), rows.getvalue()


@pytest.fixture
def earlier_processes():
    """The child processes that were running already, such as the live page's idle workers."""
    return {*multiprocessing.active_children()}


@pytest.fixture(params=[pytest.param(m, marks=[pytest.mark.slow] * (m != "fork")) for m in METHODS])
def start_method(request):
    usual = multiprocessing.get_start_method(allow_none=True)
    multiprocessing.set_start_method(request.param, force=True)
    yield
    multiprocessing.set_start_method(usual, force=True)


def test_workers_and_executors_change_no_byte(tmp_path, start_method, earlier_processes):
    (tmp_path / "knobs.py").write_text("BONUS = 1")
    house = house_rule(tmp_path, LUCK, "metrics", "import knobs")
    rules = RULES.changed(add=[house], settings={"dice.bonus": 1})
    for name in ("house.py", "knobs.py"):  # A worker needs no copy of them.
        (tmp_path / name).unlink()
    alone = everything(rules, workers=1)
    assert "luck" in alone[0]
    assert everything(rules, workers=2) == alone
    assert {*multiprocessing.active_children()} <= earlier_processes
    with ThreadPoolExecutor(3) as threads:
        assert everything(rules, executor=threads) == alone


@pytest.mark.slow
def test_a_lasting_worker_follows_a_rule_files_neighbour_and_refuses_a_stale_module(tmp_path, monkeypatch):
    house = house_rule(tmp_path, "return {'bonus': knobs.BONUS}", "metrics", "import knobs")
    (tmp_path / "lib").mkdir()
    house_rule(tmp_path / "lib", "return {'bonus': 1}", "metrics")
    monkeypatch.syspath_prepend(tmp_path / "lib")
    monkeypatch.setitem(sys.modules, "house", None)  # So that it is taken out afterwards.
    del sys.modules["house"]
    module = importlib.import_module("house")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as worker:

        def bonus(plugin):
            return simulate(RULES.changed(add=[plugin]), games=1, executor=worker).metrics["bonus"].mean

        for value in (1, 2):
            (tmp_path / "knobs.py").write_text(f"BONUS = {value}")
            assert bonus(house) == value
        assert bonus(module) == 1
        house_rule(tmp_path / "lib", "return {'bonus': 20}", "metrics")
        assert bonus(module) == 1  # Both still run the old one.
        with pytest.raises(rw.RulewrightError, match="another version of house"):
            bonus(importlib.reload(module))


def test_the_games_are_played_in_other_processes(tmp_path):
    rules = RULES.changed(add=[house_rule(tmp_path, "return {'pid': os.getpid()}", "metrics", "import os")])
    games = []
    simulate(rules, games=8, workers=2, on_game=games.append)
    assert os.getpid() not in {game.metrics["pid"] for game in games}


def script(method, ending):
    return f"POND, METHOD = {POND}, {method!r}\n{SCRIPT}\n{ending}"


@pytest.mark.slow
@pytest.mark.parametrize(("method", "as_file"), [("spawn", False), *((method, True) for method in AFRESH)])
def test_rules_bots_and_declarations_of_main_reach_new_workers(tmp_path, method, as_file):
    """A worker can import a script again, but not what was typed at a prompt or in a notebook."""
    text = script(method, "if __name__ == '__main__':\n    assert run(2) == run(1)")
    if as_file:  # A pool of the script's own uses plain pickle.
        text += """
    rules = rw.assemble("skirmish", add=[harder, EXTRA])
    with multiprocessing.Pool(1) as pool:
        assert pool.apply(damage, [rules]) == damage(rules) != damage(rw.assemble("skirmish"))"""
    (tmp_path / "script.py").write_text(text)
    done = python(*([tmp_path / "script.py"] if as_file else ["-c", text]))
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.slow
@pytest.mark.parametrize("method", AFRESH)
def test_a_script_without_a_guard_is_told_so(tmp_path, method):
    (tmp_path / "script.py").write_text(script(method, "run(2)"))
    errors = [
        line for line in python(tmp_path / "script.py").stderr.splitlines() if "RulewrightError" in line
    ]
    assert 'under `if __name__ == "__main__":`' in errors[-1]


def test_a_rule_that_cannot_be_sent_gets_a_clear_error():
    unsendable = (number for number in range(3))

    @rw.rule(rw.hooks.metrics)
    def house(turn):
        return {"open": int(unsendable is not None)}

    rules = RULES.changed(add=[house])
    with ProcessPoolExecutor(1) as executor, pytest.raises(rw.RulewrightError, match="cannot be sent"):
        simulate(rules, games=3, executor=executor)
    with ThreadPoolExecutor(1) as threads:
        assert simulate(rules, games=3, executor=threads).metrics["open"].mean == 1


@pytest.mark.parametrize("workers", [1, 2])
def test_a_crash_reports_its_seed_and_rule(tmp_path, workers, earlier_processes):
    odd = "class Odd(Exception):\n    def __init__(self, a, b): super().__init__('too odd to unpickle')"
    body = "if turn.before.seed.endswith(('-37', '-38', '-90')): raise Odd(1, 2)"
    rules = RULES.changed(add=[house_rule(tmp_path, body, head=odd)])
    with pytest.raises(
        GameFailed, match=r"Game 37 \(seed '4-game-37'\) .* local\.house: Odd: too odd"
    ) as caught:
        simulate(rules, games=100, seed=4, workers=workers)
    failed = caught.value
    assert (failed.number, failed.seed, failed.rule) == (37, "4-game-37", "local.house")
    assert rw.culprit(failed) == "local.house"
    assert 'house.py", line 6' in failed.traceback
    assert failed.traceback in str(failed.__cause__)
    assert failed.partial == simulate(rules, games=36, seed=4, workers=1)
    assert {*multiprocessing.active_children()} <= earlier_processes
    with pytest.raises(GameFailed) as again:
        play_game(rules, number=37, seed=4)
    assert again.value.partial.seed == failed.seed


def test_a_worker_that_dies_ends_the_run(tmp_path, start_method, earlier_processes):
    body = "turn.before.seed.endswith('-30') and os._exit(1)"
    with pytest.raises(rw.RulewrightError, match="A worker died"):
        simulate(RULES.changed(add=[house_rule(tmp_path, body, head="import os")]), games=99, workers=2)
    assert {*multiprocessing.active_children()} <= earlier_processes


def test_an_executor_that_fails_is_reported():
    with ThreadPoolExecutor(1) as threads:
        pass
    with pytest.raises(rw.RulewrightError, match="The workers failed after 0 games: RuntimeError"):
        simulate(RULES, executor=threads)


def stuck_run(folder):
    """A run whose two workers have played 40 games, and are now both in games that never end."""
    body = (
        "if int(turn.before.seed.split('-')[-1]) > 40:\n"
        f"        open(os.path.join({str(folder)!r}, f'{{os.getpid()}}.pid'), 'w').close()\n"
        "        while True: time.sleep(0.01)"
    )
    words = ["simulate", DICE, "--add", house_rule(folder, body, head="import os, time"), "--games", "100000"]
    process = subprocess.Popen(
        [
            sys.executable,
            "-m",
            "rulewright",
            *words,
            "--workers",
            "2",
            "--json",
            "--csv",
            folder / "games.csv",
        ],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job ignores it.
    )
    deadline = time.monotonic() + 60
    while len(list(folder.glob("*.pid"))) < 2 and time.monotonic() < deadline:
        time.sleep(0.05)
    return process, [int(path.stem) for path in folder.glob("*.pid")]


@posix
def test_ctrl_c_prints_what_has_finished_and_leaves_no_worker(tmp_path):
    process, workers = stuck_run(tmp_path)
    os.killpg(process.pid, signal.SIGINT)
    out, err = process.communicate(timeout=30)
    report = json.loads(out)
    assert (process.returncode, err) == (130, f"Interrupted after {report['games']} of 100,000 games.\n")
    assert report["wins"] == simulate(RULES, games=report["games"], workers=1).to_json()["wins"]
    assert (tmp_path / "games.csv").read_text().count("\n") == report["games"] + 1
    assert len(workers) == 2
    for worker in workers:
        with pytest.raises(ProcessLookupError):
            os.kill(worker, 0)


@posix
def test_workers_do_not_outlive_a_killed_parent(tmp_path):
    process, workers = stuck_run(tmp_path)
    process.kill()
    # The workers share its output, which ends only once they have all gone.
    assert (len(workers), process.communicate(timeout=30)[0]) == (2, "")


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_result(tmp_path):
    distributed = needs("distributed")
    house = house_rule(tmp_path, LUCK, "metrics")
    words = ["simulate", "skirmish", "--add", house, "--games", 12, "--bot", "random", "--json"]

    @rw.rule(rw.hooks.metrics)
    def closure(turn):
        return {"words": len(words)}

    rules = RULES.changed(add=[house, closure])
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            local_directory=str(tmp_path),
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        assert everything(rules, executor=client.get_executor()) == everything(rules, workers=1)
        remote = command(*words, "--scheduler", cluster.scheduler_address)
        crash = house_rule(tmp_path, "1 / 0")
        crashed = command("simulate", DICE, "--add", crash, "--scheduler", cluster.scheduler_address)
    house_rule(tmp_path, LUCK, "metrics")
    assert "luck" in remote.stdout
    assert remote.stdout == command(*words, "--workers", 1).stdout
    assert "(seed '0-game-1') crashed in the rule local.house" in crashed.stderr


@pytest.mark.slow
def test_a_platform_with_no_processes_plays_in_this_one():
    """As in Pyodide."""
    program = (
        "import sys, time, rulewright as rw\n"
        "rules = rw.assemble(sys.argv[1])\n"
        "sys.modules['_multiprocessing'] = None\n"
        "vars(time).pop('thread_time', None)\n"
        "from rulewright.simulation import simulate\n"
        "sys.platform = 'emscripten'\n"
        "print(simulate(rules, games=3).games, simulate(rules, games=4, workers=2).games)"
    )
    done = python("-c", program, DICE)
    assert done.stdout == "3 4\n", done.stderr
