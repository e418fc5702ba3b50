"""Rule files: read as Python reads them, run again when edited, and kept apart from each other."""

import copy
import gc
import pickle
import shutil
import sys
import traceback

import pytest

import rulewright as rw
from core import race

WIND = "import rulewright as rw\n{}\nWIND = rw.Setting('local.wind', GUST)\n"
GAME = """
import attrs, rulewright as rw
PLUGIN = rw.Plugin("flight", uses=[__import__("core.race").race])

@attrs.frozen
class Feather:
    weight: int = 1

FEATHER = rw.GameField("feather", Feather())
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def windy(folder):
    return rw.assemble(race, add=[folder / "wind.py"])


@pytest.mark.parametrize(
    ("line", "edited", "others"),
    [
        ("from gusts import GUST", "gusts.py", {}),
        ("from breeze import GUST", "gusts.py", {"breeze.py": "from gusts import GUST"}),
        ("from sky import gusts; GUST = gusts.GUST", "sky/gusts.py", {"sky/__init__.py": ""}),
        ("from air import gusts; GUST = gusts.GUST", "air/gusts.py", {}),
        ("from cloud import GUST", "cloud/gusts.py", {"cloud/__init__.py": "from .gusts import GUST"}),
    ],
)
def test_an_edited_neighbour_is_run_again_and_travels_with_the_file(tmp_path, line, edited, others):
    write(tmp_path, {"wind.py": WIND.format(line), **others})
    sent = []
    for gust in (1, 2, 3):  # Within a second and of one length, which a bytecode file would miss.
        write(tmp_path, {edited: f"GUST = {gust}"})
        rules = windy(tmp_path)
        assert rules.settings["local.wind"] == gust
        sent.append(pickle.dumps(rules))
    shutil.rmtree(tmp_path)
    assert [pickle.loads(each).settings["local.wind"] for each in sent] == [1, 2, 3]


def test_two_folders_each_have_their_own_neighbour(tmp_path):
    for gust in (1, 2):
        files = {"wind.py": WIND.format("from gusts import GUST"), "gusts.py": f"GUST = {gust}"}
        write(tmp_path / str(gust), files)
    first, second = windy(tmp_path / "1"), windy(tmp_path / "2")
    assert [rules.settings["local.wind"] for rules in (first, second, first.changed())] == [1, 2, 1]


def test_reloading_piles_up_no_modules(tmp_path):
    def modules_after(edits):
        for gust in edits:
            files = {
                "wind.py": WIND.format(f"from gusts import GUST  # {gust}"),
                "gusts.py": f"GUST = {gust}",
            }
            write(tmp_path, files)
            windy(tmp_path)
        gc.collect()
        windy(tmp_path)
        return len(sys.modules)

    assert modules_after(range(2)) == modules_after(range(2, 12))


def test_a_file_that_imports_the_games_file_gets_the_same_module(tmp_path):
    write(tmp_path, {"flight.py": GAME})
    game = rw.assemble(tmp_path / "flight.py")
    for edit in range(2):
        write(tmp_path, {"wind.py": WIND.format(f"from flight import FEATHER; GUST = {edit}")})
        rules = game.changed(add=[tmp_path / "wind.py"])
        assert sys.modules["flight"].FEATHER is rules.declared(rw.GameField)["feather"]


def test_a_files_classes_pickle_while_a_rule_set_uses_them(tmp_path):
    write(tmp_path, {"flight.py": GAME})
    old = rw.assemble(tmp_path / "flight.py")
    write(tmp_path, {"flight.py": GAME + "# Edited."})
    new = rw.assemble(tmp_path / "flight.py")
    for rules in (old, new):
        feather = rules.declared(rw.GameField)["feather"].default
        assert pickle.loads(pickle.dumps(feather)) == feather


def test_a_mended_neighbour_loads(tmp_path):
    write(tmp_path, {"wind.py": WIND.format("from gusts import GUST"), "gusts.py": "GUST = 1 / 0"})
    with pytest.raises(rw.AssemblyError, match=r"wind.py: line 2: ZeroDivisionError") as caught:
        windy(tmp_path)
    assert "GUST = 1 / 0" in "".join(traceback.format_exception(caught.value))
    write(tmp_path, {"gusts.py": "GUST = 4"})
    assert windy(tmp_path).settings["local.wind"] == 4


@pytest.mark.parametrize(
    ("head", "encoding"), [("# coding: iso-8859-2\n", "iso-8859-2"), ("", "utf-8-sig"), ("", "utf-8")]
)
def test_a_file_is_decoded_as_python_does(tmp_path, head, encoding):
    (tmp_path / "wind.py").write_bytes((head + WIND.format("GUST = 'Łódź'")).encode(encoding))
    assert windy(tmp_path).settings["local.wind"] == "Łódź"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_file_that_python_cannot_decode_says_so(tmp_path, encoding):
    (tmp_path / "wind.py").write_bytes(WIND.format("GUST = 'Génova'").encode(encoding))
    with pytest.raises(rw.AssemblyError, match="Save it as UTF-8"):
        windy(tmp_path)


def test_a_declaration_unpickles_as_itself_and_copies_as_another():
    assert pickle.loads(pickle.dumps(race.TIRED)) is race.TIRED
    assert pickle.loads(pickle.dumps(race.stride)) is race.stride
    for twin in (copy.copy(race.TIRED), copy.deepcopy(race.TIRED), copy.copy(copy.copy(race.TIRED))):
        twin.name = "rested"
        assert (race.TIRED.name, twin.default) == ("tired", 0)
        assert pickle.loads(pickle.dumps(twin)).name == "rested"


def test_declarations_that_no_module_holds_pickle_by_value():
    first, second = rw.Declaration("first"), rw.Declaration("second")
    first.other, second.other = second, first
    twin = pickle.loads(pickle.dumps(first))
    assert (twin is first, twin.other.name, twin.other.other is twin) == (False, "second", True)
