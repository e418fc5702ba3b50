"""Rulewright in Pyodide: the same games as on CPython, and the example page in a browser."""

import contextlib
import functools
import http.server
import importlib.util
import json
import shutil
import subprocess
import sys
import threading

import pytest

from prerequisites import lacking
from rendering import chromium
from rpc_games import EXAMPLES

pytestmark = pytest.mark.slow
browser = chromium.browser
SOURCE = EXAMPLES / "pyodide"
FOR_ENGLISH = "attrs", "cattrs", "pluggy", "typing-extensions"

RUNNER = """
import { loadPyodide } from "pyodide";
const [packages, program] = process.argv.slice(1);
const python = await loadPyodide();
python.mountNodeFS("/packages", packages);
python.runPython("import sys; sys.path.append('/packages')");
python.runPython(program);
"""

GAMES = """
import json
import rulewright as rw
from rulewright import bots
from rulewright.rpc import Session, schema
from rulewright.simulation import simulate

found = {}
for name in ("skirmish", "expedition", "campaign", "classic"):
    match = rw.Match(rules := rw.assemble(name), seed=1)
    while match.step < 12 and not match.state.outcome:
        sides = {match.state.side_of(actor) for actor in rules.actors(match.state)}
        match.play({side: bots.choose(rules, match.state, side, "random") for side in sorted(sides)})
    match.verify()
    found[name] = [record.digest for record in match.history]
    found[f"{name} events"] = Session(match).handle('{"jsonrpc": "2.0", "id": 1, "method": "events"}')
    found[f"{name} schema"] = sorted(schema(rules)["$defs"])
found["simulated"] = simulate(rw.assemble("skirmish"), games=3, bots="random").to_json()
found["deep"] = json.loads(Session(match).handle("[" * 90_000))["error"]["code"]
print(json.dumps(found))
"""

SPANISH = """
import rulewright as rw, rulewright.cli
print(rw.Match(rw.assemble("skirmish")).play("fox: wait").events[0].say("es"))
"""


def output(*words, **options):
    done = subprocess.run(words, capture_output=True, text=True, timeout=600, **options)
    assert done.returncode == 0, done.stderr[-3_000:]
    return done.stdout


def install(folder, *requirements):
    """Install only wheels that Pyodide can take, choosing the dependencies as it would."""
    platform = "--python-platform", "wasm32-pyodide2024", "--only-binary", ":all:"
    output(sys.executable, "-m", "uv", "pip", "install", "--target", folder, *platform, *requirements)
    return folder


def in_pyodide(packages, program):
    return output("node", "--input-type=module", "--eval", RUNNER, packages, program, cwd=SOURCE)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    if not (shutil.which("node") and (SOURCE / "node_modules").is_dir()):
        lacking("node, or what `npm install` brings to examples/pyodide,")
    if not importlib.util.find_spec("uv"):
        lacking("uv")
    folder = tmp_path_factory.mktemp("wheel")
    output(sys.executable, "-m", "uv", "build", "--wheel", "--out-dir", folder, EXAMPLES.parent)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def english(wheel, tmp_path_factory):
    return install(tmp_path_factory.mktemp("english") / "packages", "--no-deps", wheel, *FOR_ENGLISH)


def test_games_and_simulations_are_those_of_cpython(english):
    expected = json.loads(output(sys.executable, "-c", GAMES))
    assert len(set(expected["classic"])) == 12
    assert json.loads(in_pyodide(english, GAMES)) == expected


def test_the_declared_dependencies_install_and_bring_spanish(wheel, tmp_path):
    packages = install(tmp_path, wheel)
    assert not [*packages.rglob("*.so")]
    assert "espera" in in_pyodide(packages, SPANISH)


@contextlib.contextmanager
def static_site(folder):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def test_the_page_plays_against_a_bot(english, browser, tmp_path):
    assert " ".join(FOR_ENGLISH) in (SOURCE / "package.json").read_text()
    shutil.copy(SOURCE / "index.html", tmp_path)
    (tmp_path / "node_modules").symlink_to(SOURCE / "node_modules")
    shutil.make_archive(tmp_path / "build" / "packages", "zip", english.parent)
    with static_site(tmp_path) as address, browser.new_page() as page:
        page.goto(address)
        page.set_default_timeout(120_000)
        page.wait_for_selector("fieldset:enabled")
        page.context.set_offline(True)
        while "Round 2 begins." not in page.inner_text("#events"):
            page.click("button")
            page.wait_for_selector("fieldset:enabled")
        assert "robot-1" in page.inner_text("#events")
        assert page.evaluate("board.decode().then(() => board.naturalWidth)") > 0
        page.screenshot(path=tmp_path / "page.png")
