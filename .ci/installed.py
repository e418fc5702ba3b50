"""Use the Rulewright that this Python has installed, from an empty folder, as its user would."""

import argparse
import contextlib
import itertools
import json
import re
import subprocess
import sys
import tempfile
import urllib.request
from importlib import metadata
from pathlib import Path

HOSTS = Path(__file__).resolve().parents[1] / "examples" / "hosts"
RULEWRIGHT = Path(sys.executable).with_name("rulewright")
FOR_DEVELOPERS = {"dev", "docs", "suite"}
FEW_GAMES = ["simulate", "skirmish", "--games", "2", "--bot", "random"]

LEVEL = """<map orientation="hexagonal" staggeraxis="x" staggerindex="odd" hexsidelength="16"
     width="3" height="2" tilewidth="32" tileheight="28">
  <tileset firstgid="1" name="land" tilewidth="32" tileheight="28"><tile id="0" type="plain"/></tileset>
  <layer name="Ground" width="3" height="2"><data encoding="csv">1,1,1,1,1,1</data></layer>
  <objectgroup name="Units">
    <object id="1" name="donald" type="duck" x="16" y="14"/>
    <object id="2" name="tin" type="robot" x="64" y="42"/>
  </objectgroup>
</map>"""

STORE = """
import rulewright as rw
from rulewright.store import Store

rules = rw.assemble("skirmish")
store = Store("matches.db", rules)
store.create("first", rw.Match(rules))
with store.open("first") as match:
    match.resolve()
print(store.load("first").step)
"""

CLUSTER = """
import subprocess, sys, distributed
scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
with distributed.LocalCluster(
    n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None,
    scheduler_kwargs=scheduler,
) as cluster:
    subprocess.run([*sys.argv[1:], "--scheduler", cluster.scheduler_address], check=True)
"""

TABLES = """
import rulewright as rw, rulewright_expedition as expedition
rules = rw.assemble("expedition", add=[expedition.Catalogue("ours", "monsters.csv")])
expedition.write_catalogue(rules, "all.xlsx")
rules = rw.assemble("expedition", add=[expedition.Catalogue("ours", "all.xlsx")])
print(*(monster["name"] for monster in expedition.catalogue_entries(rules)["monsters"]))
"""

LEARNING = """
import rulewright as rw
from rulewright import rl
rules = rw.assemble("skirmish")
rl.aec_env(rules).reset(seed=1)
env = rl.gym_env(rules, "animals")
observation, _ = env.reset(seed=1)
print(env.observation_space.contains(observation))
"""


def run(*words):
    return subprocess.run(words, capture_output=True, text=True, timeout=600)


def output(*words):
    done = run(*words)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test():
    assert json.loads(output(RULEWRIGHT, "check", "expedition", "--games", "1", "--json"))
    assert "pytest" in output(sys.executable, "-m", "pytest", "--version")


def plot():
    output(*NEEDING["plot"])
    assert Path("sweep.png").read_bytes().startswith(b"\x89PNG")


def dask():
    words = [RULEWRIGHT, *FEW_GAMES, "--json"]
    assert output(sys.executable, "-c", CLUSTER, *words) == output(*words, "--workers", "1")


def examples():
    for host in ("campaign_server.py", "expedition_server.py", "skirmish_window.py"):
        assert "usage:" in output(sys.executable, HOSTS / host, "--help")


def maps():
    assert "donald" in output(*NEEDING["maps"])


def tables():
    assert "Troll" in output(*NEEDING["tables"])


def serve():
    with subprocess.Popen(NEEDING["serve"], stdout=subprocess.PIPE, text=True) as server:
        try:
            printed = "".join(itertools.takewhile(lambda line: line != "}\n", server.stdout)) + "}"
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(json.loads(printed)["address"], timeout=600) as page:
                assert b"<script" in page.read()
        finally:
            server.terminate()


def store():
    assert output(*NEEDING["store"]) == "1\n"


def rl():
    assert output(*NEEDING["rl"]) == "True\n"


JOBS = {job.__name__: job for job in (test, plot, dask, examples, maps, tables, serve, store, rl)}

# What a user might run without the extra. The example hosts are no part of the package.
NEEDING = {
    "test": [RULEWRIGHT, "check", "skirmish"],
    "plot": [RULEWRIGHT, *FEW_GAMES, "--workers=1", "--sweep=skirmish.rounds=1,2", "--plot=sweep.png"],
    "dask": [RULEWRIGHT, *FEW_GAMES, "--scheduler", ""],
    "maps": [RULEWRIGHT, "play", "skirmish", "level.tmx", "--steps", "2"],
    "tables": [sys.executable, "-c", TABLES],
    "serve": [RULEWRIGHT, "serve", "skirmish", "--json"],
    "store": [sys.executable, "-c", STORE],
    "rl": [sys.executable, "-c", LEARNING],
}


def bare():
    for game in ("skirmish", "campaign", "classic", "expedition"):
        played = json.loads(output(RULEWRIGHT, "play", game, "--seed", "7", "--json"))
        print(f"{game}: {played['view']['outcome']['reason']}")
    for extra, words in NEEDING.items():
        done = run(*words)
        lines = done.stderr.splitlines()
        # A command says it in one line. A program gets an exception, whose message ends the traceback.
        assert done.returncode != 0, f"{extra} is not missed."
        assert len(lines) == 1 or words[0] != RULEWRIGHT, done.stderr
        assert re.search(rf"pip install .*\[{extra}\]", lines[-1]), done.stderr
        print(f"without {extra}: {lines[-1]}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("extras", nargs="*", default=JOBS, help="the extras to put to work; by default all")
    parser.add_argument("--bare", action="store_true", help="play each game, and miss each extra")
    parser.add_argument("--list", action="store_true", help="print the extras that users install")
    arguments = parser.parse_args()
    if arguments.list:
        print(*sorted({*metadata.metadata("rulewright").get_all("Provides-Extra")} - FOR_DEVELOPERS))
        return
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("level.tmx").write_text(LEVEL)
        Path("monsters.csv").write_text("Name;Family;HP;Damage\nTroll;giant;1200;7,5\n")
        if arguments.bare:
            bare()
            return
        for extra in arguments.extras:
            JOBS[extra]()
            print(f"with {extra}: works")


if __name__ == "__main__":
    main()
