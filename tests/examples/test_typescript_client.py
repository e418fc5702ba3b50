"""The TypeScript client compiles against the schema's types, and plays a game."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from prerequisites import lacking
from rpc_games import EXAMPLES

pytestmark = pytest.mark.slow
SOURCE = EXAMPLES / "typescript"


@pytest.fixture
def project(tmp_path):
    if not (shutil.which("npm") and (SOURCE / "node_modules").is_dir()):
        lacking("npm, or what `npm install` brings to examples/typescript,")
    for name in ("package.json", "tsconfig.json", "client.ts"):
        shutil.copy(SOURCE / name, tmp_path)
    (tmp_path / "node_modules").symlink_to(SOURCE / "node_modules")
    return tmp_path


def run(project, command):
    folders = Path(sys.executable).parent, project / "node_modules" / ".bin", os.environ["PATH"]
    env = os.environ | {"PATH": os.pathsep.join(map(str, folders))}
    return subprocess.run(
        command, shell=True, cwd=project, env=env, capture_output=True, text=True, timeout=300
    )


def test_it_compiles_and_plays_to_the_end(project):
    done = run(project, "npm run build && npm start")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "[#" in done.stdout
    assert done.stdout.splitlines()[-1] in ("Winners: animals", "Winners: robots")


def test_the_types_catch_mistakes(project):
    with (project / "client.ts").open("a") as client:
        client.write('await call("submit", { orders: [], step: "1" });\n')
        client.write('await call("fly", {});\n')
        client.write('(await call("view", {})).view.units.fox.hp.toUpperCase();\n')
    assert run(project, "npm run build").stdout.count("error TS") == 3


def test_the_types_of_every_bundled_game_compile(project):
    games = "expedition", "campaign", "classic"
    commands = [f"rulewright schema {game} | json2ts > {game}.ts" for game in games]
    (project / "tsconfig.json").unlink()
    done = run(project, " && ".join([*commands, f"tsc --strict --noEmit {'.ts '.join(games)}.ts"]))
    assert done.returncode == 0, done.stdout + done.stderr
