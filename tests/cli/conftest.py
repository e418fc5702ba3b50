import pytest

import rulewright as rw
from cli.shell import FOREST_COVER, WOODS, write


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    """An empty folder but for a small skirmish and a house rule, and no colours forced on."""
    monkeypatch.chdir(tmp_path)
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    write("woods.toml", WOODS)
    write("cover.py", FOREST_COVER)


_assembled = {}


@pytest.fixture(autouse=True)
def _assemble_once(monkeypatch):
    """Assembly is most of a short command's work, and a bundled game with no additions never differs."""

    def assemble(game, add=(), *changes, assemble=rw.assemble, **options):
        if add or game not in ("skirmish", "campaign", "classic", "expedition") or not changes:
            return assemble(game, add, *changes, **options)
        key = repr((game, changes, options))
        if key not in _assembled:
            _assembled[key] = assemble(game, add, *changes, **options)
        return _assembled[key]

    monkeypatch.setattr(rw, "assemble", assemble)
