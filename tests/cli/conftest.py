import pytest

from cli.shell import FOREST_COVER, WOODS, write


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    """An empty folder but for a small skirmish and a house rule, and no colours forced on."""
    monkeypatch.chdir(tmp_path)
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    write("woods.toml", WOODS)
    write("cover.py", FOREST_COVER)
