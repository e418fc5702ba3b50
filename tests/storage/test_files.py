"""Files as people save them, and files that are something else."""

import json
import os
import stat
import sys

import pytest

import rulewright as rw
from core import race

RULES = rw.assemble(race)
WESTERN = ["Milán", 'id = "ñu"', "EJÉRCITO 1: MÓDENA", "Città Forlì", "# 1º turno, 5 €", "¿Sí?", "• “A Par”"]


@pytest.fixture
def written(tmp_path):
    def write(data, name="file.txt"):
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return tmp_path / name

    return write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_is_read_without_the_detector(written, encoding, monkeypatch):
    monkeypatch.setitem(sys.modules, "chardetng_py", None)
    for line in [*WESTERN, "# filler\n" * 15_000 + "Génova, Nápoles"]:
        assert rw.read_text(written(f"{line}\r\n".encode(encoding))) == f"{line}\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Ejército 1: Avanzar a Módena", "cp1252"),
        ("# filler\n" * 15_000 + "Génova, Nápoles", "cp1252"),
        ("Armia 1: Łódź\nArmia 2: Kraków\n", "cp1250"),
        ("Паук, Бурый медведь", "cp1251"),
        ("Αράχνη, Γίγαντας", "cp1253"),
        ("name\nドラゴン①\nねずみ", "cp932"),
        ("name\n고블린\n해골 기사", "cp949"),
        ("name\nÑu", "utf-16-le"),
    ],
    ids=lambda value: value[-9:],
)
def test_a_code_page_is_detected(written, text, encoding):
    assert rw.read_text(written(text.encode(encoding))) == text


def test_without_the_detector_a_code_page_must_be_stated(written, monkeypatch):
    monkeypatch.setitem(sys.modules, "chardetng_py", None)
    path = written("Ñu".encode("cp1252"))
    assert rw.read_text(path, encoding="cp1252") == "Ñu"
    with pytest.raises(rw.InvalidData, match="state its encoding"):
        rw.read_text(path)


def test_a_picture_is_not_text_but_control_characters_may_be(written):
    with pytest.raises(rw.InvalidData, match="not a text file"):
        rw.read_text(written(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"))
    assert rw.read_text(written("Milán\x1a")) == "Milán\x1a"


@pytest.mark.parametrize("quotes", ['"""', "'''"])
def test_dots_in_a_string_or_comment_are_not_nesting(written, quotes):
    row = "P . " * 40
    assert rw.read_data(written(f"# ,{row}\na = ',{row}'\nmap = {quotes}\n{row}{quotes}"))["map"] == row


@pytest.mark.parametrize("key", ["a" + ".a" * 5000, '"a"' + '."a"' * 5000], ids=["bare", "quoted"])
def test_a_long_dotted_key_is_nesting(written, key):
    with pytest.raises(rw.LimitExceeded, match="'nesting'"):
        rw.read_data(written(f'note = """ " """\n{key} = 1'))


@pytest.mark.parametrize("after", ["\n// note\n", " x", "\n{}"])
def test_text_after_whole_json_is_not_truncation(written, after):
    with pytest.raises(rw.InvalidData, match="not valid JSON: Extra data"):
        rw.read_data(written('{"a": 1}' + after))


@pytest.mark.parametrize("more", [1, 10**15, json.loads("[" * 50 + "]" * 50)], ids=["small", "large", "deep"])
def test_another_programs_json_is_told_that_it_is_not_a_scenario(written, more):
    data = {"id": "g", "units": [], "phases": [{"timestamp": more}], "powers": {}}
    for given in (data, written(json.dumps(data), "game.json")):
        with pytest.raises(rw.InvalidData, match="not a scenario of this game, which has no keys 'id'"):
            RULES.start(given)


def test_a_scenario_with_mistakes_is_still_told_them():
    with pytest.raises(rw.InvalidData, match="Did you mean 'units'"):
        RULES.start({"unit": [], "title": "A race"})
    with pytest.raises(rw.LimitExceeded):
        RULES.start({"units": [{"id": "a", "kind": "b", "tired": 10**15}]})


def test_a_save_or_a_tiled_map_given_as_a_scenario_is_told_what_it_is(written):
    with pytest.raises(rw.InvalidData, match="It is a saved match"):
        RULES.start(rw.Match(RULES).dump())
    for path in (written("<map/>", "level.TMX"), written("{}", "level.tmj")):
        with pytest.raises(rw.InvalidData, match=r"Tiled map.*rulewright\.maps\.load"):
            RULES.start(path)


@pytest.mark.skipif(os.name != "posix", reason="Only POSIX can sync a folder.")
def test_the_folder_is_synced_after_the_rename(tmp_path, monkeypatch):
    path, synced = tmp_path / ("東" * 80 + ".json"), []
    monkeypatch.setattr(
        os, "fsync", lambda fd: synced.append((stat.S_ISDIR(os.fstat(fd).st_mode), path.exists()))
    )
    rw.write_text(path, "x")
    assert synced == [(False, False), (True, True)]
