"""What the import contracts cannot see: private attributes, and what an import drags in."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

import rulewright as rw

ROOT = Path(__file__).parents[2]
OUTSIDERS = [*(ROOT / "plugins").glob("rulewright_*"), *(ROOT / "examples").rglob("*.py")]
TOOLS = {path.name: path for path in (ROOT / "src" / "rulewright").glob("[a-z]*") if path.is_dir()}
# Public in Python or PettingZoo, despite their looks.
STANDARD = {"_asdict", "_exit", "_fields", "_make", "_replace", "_was_dead_step"}


def sources_in(*paths):
    """The text of each Python file at or under the paths, with the name of its package."""
    files = [file for path in paths for file in (path.rglob("*.py") if path.is_dir() else [path])]
    return [
        (file.read_text(encoding="utf-8"), ".".join(file.relative_to(ROOT).parts[1:-1])) for file in files
    ]


def foreign_private_names(sources, own_packages=()):
    """Private attributes that the sources use and never define, and private imports from other packages."""
    nodes = [(node, package) for source, package in sources for node in ast.walk(ast.parse(source))]
    used, imported, defined = set(), set(), set(STANDARD)
    for node, package in nodes:
        if isinstance(node, ast.Module):
            defined.update(item.name for item in node.body if isinstance(item, ast.FunctionDef))
        elif isinstance(node, ast.Attribute):
            on_self = isinstance(node.value, ast.Name) and node.value.id in ("self", "cls")
            (defined if on_self and isinstance(node.ctx, ast.Store) else used).add(node.attr)
        elif isinstance(node, ast.ClassDef):
            for item in node.body:
                targets = getattr(item, "targets", [getattr(item, "target", item)])
                defined.update(getattr(it, "id", None) or getattr(it, "name", "") for it in targets)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            parts = module.removeprefix("rulewright.").split(".")
            if module.startswith("rulewright") and parts[0] not in own_packages:
                imported.update(parts, (alias.name for alias in node.names))
    return {name for name in (used - defined) | imported if name.startswith("_") and not name.endswith("__")}


def test_the_search_finds_a_private_name():
    source = "from rulewright._turn import Draft\nclass A:\n _own = 1\nA._own, turn._engine"
    assert foreign_private_names([(source, "")]) == {"_turn", "_engine"}
    source = "from rulewright.cli._a import b\nfrom ..cli import _c\nfrom .._host import d"
    assert foreign_private_names([(source, "rulewright.cli")], ["cli"]) == {"_host"}
    source = "from .._host import d\nclass A:\n _host = 1"
    assert foreign_private_names([(source, "rulewright.cli")], ["cli"]) == {"_host"}


@pytest.mark.parametrize("path", OUTSIDERS, ids=lambda path: path.name)
def test_plugins_and_examples_use_only_public_names(path):
    assert foreign_private_names(sources_in(path), [path.name]) == set()


def test_the_tools_share_private_names_only_with_each_other():
    assert foreign_private_names(sources_in(*TOOLS.values()), TOOLS) == set()


def test_assembling_every_game_imports_no_tool_and_no_heavy_library():
    program = "import sys, rulewright as rw; print(*sys.modules); print()\n"
    program += "for game in ('skirmish', 'campaign', 'classic', 'expedition'): rw.assemble(game).start()\n"
    program += "print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    at_import, at_play = (set(part.split()) for part in done.stdout.split("\n\n"))
    tools = {f"rulewright.{name}" for name in TOOLS.keys() - {"geometry", "tables"}}  # Games build on these.
    heavy = {"openpyxl", "click", "rich", "hypothesis", "pytest", "matplotlib", "distributed", "cloudpickle"}
    assert not at_import & {"cattrs", *(f"rulewright_{name}" for name in rw.installed())}
    assert not at_import & {"rulewright._host.matches.match", "rulewright._services.storage.state_format"}
    assert not at_play & (tools | heavy)
