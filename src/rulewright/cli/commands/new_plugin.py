"""``rulewright new-plugin``: a folder that installs, with house rules or a game, and their tests."""

from __future__ import annotations

import os
import re
import shlex
import tempfile
from pathlib import Path
from string import Template

import click

import rulewright as rw

from .._messages import echo
from .._scaffolds import DOCS_CONF, DOCS_INDEX, GAME, HOUSE_RULES, PYPROJECT, README, Scaffold
from .._words import language_option, say, use_language

_RESERVED = ("core", "local", "rulewright")


def _check_name(name: str) -> None:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*([-_][A-Za-z0-9]+)*", name) or len(name) > 60:
        raise rw.RulewrightError(
            f"{name!r} cannot be a plugin's name. Use up to 60 ASCII letters and digits, starting with a "
            "letter, with - or _ between words: such as house-rules."
        )
    taken = [*_RESERVED, *rw.installed()]
    if _module(name) in map(_module, taken):
        raise rw.RulewrightError(f"The name {name!r} is taken. Choose one other than {', '.join(taken)}.")


def _module(name: str) -> str:
    return "rulewright_" + name.lower().replace("-", "_").removeprefix("rulewright_")


def _files(name: str, scaffold: Scaffold) -> dict[str, str]:
    module = _module(name)
    templates = {
        "pyproject.toml": PYPROJECT,
        "README.md": README,
        "docs/conf.py": DOCS_CONF,
        "docs/index.rst": DOCS_INDEX,
        f"src/{module}/__init__.py": scaffold.source,
        f"src/{module}/languages/es.ftl": scaffold.spanish,
        f"tests/test_{module.removeprefix('rulewright_')}.py": scaffold.tests,
    }
    values = {
        "name": name,
        "module": module,
        "distribution": module.replace("_", "-"),
        "version": rw.__version__,
        "description": scaffold.description,
        "commands": Template(scaffold.commands).substitute(name=name),
        "underline": "=" * max(len(name), 4),
    }
    return {path: Template(text).substitute(values) for path, text in templates.items()}


def _write(folder: Path, files: dict[str, str]) -> None:
    """All of the files or none."""
    try:
        if os.path.lexists(folder) and (not folder.is_dir() or any(folder.iterdir())):
            raise rw.FileError(f"{folder} exists already. Choose another name, or move it away.")
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".new-plugin-") as scratch:
            draft = Path(scratch, folder.name)
            for path, text in files.items():
                (draft / path).parent.mkdir(parents=True, exist_ok=True)
                rw.write_text(draft / path, text)
            if folder.is_dir():
                folder.rmdir()
            draft.rename(folder)
    except OSError as error:
        raise rw.FileError(f"{folder}: cannot be written: {error.strerror or error}.") from error


@click.command("new-plugin")
@click.argument("name")
@click.option("--game", is_flag=True, help="Write a whole small game, rather than house rules.")
@language_option
def command(name: str, game: bool) -> None:
    """Write a folder NAME with a plugin to start from: its rules, their tests, its manual and its packaging.

    NAME may be a path, whose last part names the plugin.
    """
    use_language(None)
    folder = Path(name)
    _check_name(folder.name or name)
    files = _files(folder.name, GAME if game else HOUSE_RULES)
    _write(folder, files)
    steps = [f"cd {shlex.quote(str(folder))}", 'pip install -e ".[test]"', "pytest"]
    echo("\n  ".join([say("written"), *(str(folder / path) for path in files)]))
    echo("\n  ".join([say("next"), *steps]))
