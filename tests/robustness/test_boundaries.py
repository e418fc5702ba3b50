"""What the import contracts cannot see: private attributes, and what an import drags in."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import rulewright as rw

ROOT = Path(__file__).parents[2]
OUTSIDERS = [*(ROOT / "plugins").glob("rulewright_*"), *(ROOT / "examples").rglob("*.py")]
OUTSIDERS += [folder for folder in (ROOT / "src" / "rulewright").glob("[a-z]*") if folder.is_dir()]
STANDARD = {"_asdict", "_exit", "_fields", "_make", "_replace"}  # Public, despite their looks.


def foreign_private_names(sources):
    """Private attributes that the sources use and never define, and private imports from other packages."""
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    used, defined = set(), set(STANDARD)
    for node in nodes:
        if isinstance(node, ast.Attribute):
            on_self = isinstance(node.value, ast.Name) and node.value.id in ("self", "cls")
            (defined if on_self and isinstance(node.ctx, ast.Store) else used).add(node.attr)
        elif isinstance(node, ast.ClassDef):
            for item in node.body:
                targets = getattr(item, "targets", [getattr(item, "target", item)])
                defined.update(getattr(it, "id", None) or getattr(it, "name", "") for it in targets)
        elif isinstance(node, ast.ImportFrom) and (node.level > 1 or "rulewright" in (node.module or "")):
            used.update((node.module or "").split("."), (alias.name for alias in node.names))
    return {name for name in used - defined if name.startswith("_") and not name.endswith("__")}


def test_the_search_finds_a_private_name():
    source = "from rulewright._turn import Draft\nclass A:\n _own = 1\nA._own, turn._engine"
    assert foreign_private_names([source]) == {"_turn", "_engine"}


@pytest.mark.parametrize("path", OUTSIDERS, ids=lambda path: path.name)
def test_plugins_tools_and_examples_use_only_public_names(path):
    files = path.rglob("*.py") if path.is_dir() else [path]
    assert foreign_private_names(file.read_text(encoding="utf-8") for file in files) == set()


def test_assembling_every_game_imports_no_tool_and_no_heavy_library():
    program = "import sys, rulewright as rw; print(*sys.modules); print()\n"
    program += "for game in ('skirmish', 'campaign', 'classic', 'expedition'): rw.assemble(game).start()\n"
    program += "print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    at_import, at_play = (set(part.split()) for part in done.stdout.split("\n\n"))
    tools = {f"rulewright.{path.name}" for path in OUTSIDERS if path.parent.name == "rulewright"}
    heavy = {"click", "rich", "hypothesis", "pytest", "matplotlib", "distributed", "cloudpickle"}
    assert not at_import & {"cattrs", *(f"rulewright_{name}" for name in rw.installed())}
    assert not at_play & (tools | heavy)
