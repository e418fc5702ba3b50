import datetime
import json
import sys
import zipfile

import pytest

import rulewright as rw
from rulewright_expedition import Catalogue, catalogue_entries, write_catalogue

xlsxwriter = pytest.importorskip("xlsxwriter")
pytestmark = pytest.mark.filterwarnings("error::rulewright.RulewrightWarning")

CLEAN = "name,family,hp,damage,fast,evasion\nAraña,alimaña,1200,7.5,true,25\nOx,beast,90,3,,\n"
MONSTERS = [
    {"name": "Araña", "family": "alimaña", "hp": 1200, "damage": 7.5, "fast": True, "evasion": 25},
    {"name": "Ox", "family": "beast", "hp": 90, "damage": 3},
]
HEADER = ["name", "family", "hp", "damage", "fast", "evasion"]


def assembled(source, **limits):
    return rw.assemble("expedition", add=[Catalogue("host", source)], limits=limits)


def read(source, **limits):
    return catalogue_entries(assembled(source, **limits))


def saved(folder, text, name="monsters.csv", encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


def workbook(path, fill, sheet="Hoja1"):
    with xlsxwriter.Workbook(path) as book:
        fill(book, book.add_worksheet(sheet))
    return path


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        (CLEAN.replace("7.5", '"7,5"').replace("1200", '"1.200"').replace("\n", "\r\n"), "utf-8-sig"),
        (
            "Bichos, versión 2;;;;;;\r\n;;;;;;\r\nNAME;Family; HP ;Damage;Fast;Evasion;\r\n"
            "Araña;alimaña;1.200;7,50;VERDADERO;25%;\r\n;;;;;;\r\n\r\nOx ;beast;90,00;'3\r\n",
            "cp1252",
        ),
    ],
)
def test_a_table_as_a_spreadsheet_saves_it(tmp_path, text, encoding):
    assert read(saved(tmp_path, text, "Juego - Monsters (2).CSV", encoding))["monsters"][-2:] == MONSTERS


def test_a_workbook_with_a_title_text_numbers_a_formula_and_a_percentage(tmp_path):
    def fill(book, sheet):
        sheet.merge_range("B1:E1", "Bichos")
        sheet.write_row("B3", [name.title() for name in HEADER])
        sheet.write_row("B4", ["Araña", "alimaña", "1200", "7,5", True])
        sheet.write("G4", 0.25, book.add_format({"num_format": "0%"}))
        sheet.write_row("B6", ["Ox", "beast", 90])
        sheet.write_formula("E6", "=D6/30", value=3)

    assert read(workbook(tmp_path / "monsters.xlsx", fill))["monsters"][-2:] == MONSTERS
    assert read(workbook(tmp_path / "game.xlsx", fill, "MONSTERS"))["monsters"][-2:] == MONSTERS


def test_a_cell_merged_downwards_belongs_to_each_row(tmp_path):
    def fill(book, sheet):
        sheet.write_column("A1", ["name", "Sling", "Dart"])
        sheet.write("B1", "style")
        sheet.merge_range("B2:B3", "ranged")

    assert read(workbook(tmp_path / "weapons.xlsx", fill))["weapons"][-1] == {
        "name": "Dart",
        "style": "ranged",
    }


def test_a_folder_with_inner_keys_lists_patches_and_settings(tmp_path):
    saved(tmp_path, "Name,Patch,Family bonus undead,data.itemId\nLongbow,x,5,007", "weapons.csv")
    saved(tmp_path, 'name,design minutes,reward gold,monsters\nAttic,5,9,"Wolf, Wisp"', "outings.csv")
    saved(tmp_path, "family,patch,armour\nspirit,yes,5", "families.csv")
    saved(tmp_path, "setting;value\nexpedition.staff;0,25", "settings.csv")
    saved(tmp_path, "locked", "~$weapons.xlsx")
    rules = assembled(tmp_path)
    data = rules.scenario({"hero": {"hp": 9, "weapon": "Longbow"}, "outing": "Attic"}).data
    weapon, outing = data["hero"]["weapon"], data["outing"]
    assert (weapon["family_bonus"], weapon["data"]) == ({"beast": 20, "undead": 5}, {"itemId": "007"})
    assert (outing["reward"], outing["monsters"][1]["armour"]) == ({"gold": 9}, 5)
    assert rules.settings["expedition.staff"] * 4 == 1
    saved(tmp_path, CLEAN, "monstres.csv")
    with pytest.raises(rw.InvalidData, match=r"monstres\.csv.*'monsters'"):
        read(tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "place", "words"),
    [
        ("7.5", '"7,500"', "row 2, column damage", "could be 7.5 or 7500"),
        ("90", "ninety", "row 3, column hp", "whole number"),
        ("beast", "", "row 3, column family", "required"),
        ("7.5", "7,5", "row 2, column 7", "no heading"),
        ("evasion", "evasoin", "row 1, column 'evasoin'", "'evasion'"),
        ("evasion", "HP", "row 1, column 'HP'", "twice"),
        ("Ox", "araña", "row 3, column name", "Another entry"),
        ("name", "nombre", "", "header"),
    ],
)
def test_a_mistake_names_its_row_and_column(tmp_path, old, new, place, words):
    with pytest.raises(rw.InvalidData, match=r"monsters\.csv") as caught:
        read(saved(tmp_path, CLEAN.replace(old, new)))
    assert words in dict(caught.value.problems)[place]


def test_an_unknown_column_is_the_entrys_own_data(tmp_path):
    saved(tmp_path, "name,Notes,rarity,armour,data.id\nCap,too good,2,5,7", "gear.csv")
    saved(tmp_path, "family,data.loot\ngiant,club", "families.csv")
    saved(tmp_path, "name,family,hp,damage,Defence\nTroll,giant,9,1,53")
    saved(tmp_path, "name,value,why\nexpedition.rest,30,kinder", "settings.csv")
    found = read(tmp_path)
    assert found["gear"][-1] == {
        "name": "Cap",
        "armour": 5,
        "data": {"id": 7, "notes": "too good", "rarity": 2},
    }
    assert found["monsters"][-1]["data"] == {"loot": "club", "defence": 53}


def test_a_weapons_damage_is_not_taken_for_its_own_data(tmp_path):
    with pytest.raises(rw.InvalidData, match="physical_damage"):
        read(saved(tmp_path, "name,Damage\nClub,5", "weapons.csv"))


def test_a_catalogue_states_its_encoding(tmp_path):
    ours = Catalogue("host", saved(tmp_path, CLEAN, encoding="cp850"), encoding="cp850")
    assert catalogue_entries(rw.assemble("expedition", add=[ours]))["monsters"][-2:] == MONSTERS


def test_a_scenario_states_its_catalogues_encoding(tmp_path):
    file = {"file": saved(tmp_path, CLEAN, encoding="cp850").name, "encoding": "cp850"}
    data = {"catalogue": file, "hero": {"hp": 9}, "outing": {"design_minutes": 1, "monsters": ["Araña"]}}
    (path := tmp_path / "outing.json").write_text(json.dumps(data))
    rules = rw.assemble("expedition")
    assert rules.scenario(path).data["outing"]["monsters"] == MONSTERS[:1]
    with pytest.raises(rw.InvalidData, match="not a file cannot name one"):
        rules.scenario(data)


def test_a_date_or_an_error_in_a_workbook_is_no_value(tmp_path):
    def fill(book, sheet):
        sheet.write_row("A1", ["name", "armour", "block"])
        sheet.write("A2", "Cap")
        sheet.write_datetime("B2", datetime.date(2024, 2, 1), book.add_format({"num_format": "d/m/yy"}))
        sheet.write_formula("C2", "=1/0", value="#DIV/0!")

    with pytest.raises(rw.InvalidData) as caught:
        read(workbook(tmp_path / "gear.xlsx", fill))
    found = dict(caught.value.problems)
    assert "a date" in found["sheet 'Hoja1', row 2, column armour"]
    assert "#DIV/0!" in found["sheet 'Hoja1', row 2, column block"]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("monsters.xlsx", "no workbook"),
        ("monsters.ods", "Save it as .xlsx"),
        ("bichos.csv", "after its table"),
    ],
)
def test_another_kind_of_file_is_told_what_to_change(tmp_path, name, words):
    with pytest.raises(rw.InvalidData, match=words):
        read(saved(tmp_path, CLEAN, name))


def test_the_limit_on_size_holds_however_a_table_is_packed(tmp_path):
    with zipfile.ZipFile(tmp_path / "gear.xlsx", "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/sharedStrings.xml", " " * 1_000_000)
    far = workbook(tmp_path / "far.xlsx", lambda book, sheet: sheet.write("XFD1048576", 1), "gear")
    repeated = workbook(
        tmp_path / "long.xlsx", lambda book, sheet: sheet.write_column("A1", ["x" * 9000] * 9), "gear"
    )
    for path in tmp_path / "gear.xlsx", far, repeated, saved(tmp_path, CLEAN * 300):
        with pytest.raises(rw.LimitExceeded, match="file_bytes"):
            read(path, file_bytes=20_000)


def test_a_missing_extra_is_named(tmp_path, monkeypatch):
    path = workbook(tmp_path / "gear.xlsx", lambda book, sheet: sheet.write("A1", "name"))
    monkeypatch.delitem(sys.modules, "rulewright.tables._workbooks", raising=False)
    monkeypatch.setitem(sys.modules, "xlsxwriter", None)
    with pytest.raises(rw.RulewrightError, match=r'pip install "\.\[tables\]"'):
        read(path)


AWKWARD = {
    "settings": {"expedition.staff": "1/3"},
    "gear": [
        {"name": '=HYPERLINK("x")', "armour": 1.125, "attack_speed": -0.5},
        {"name": "'=1", "data": {"id": "12", "Tags": ["a"], "note": "=1+1", "ok": "true", "price": 2.5}},
        {"name": "007", "armour": "1/3"},
    ],
    "monsters": [{"name": "Lich, old", "family": "undead", "hp": 9, "damage": 1}],
    "outings": [
        {"name": "Tomb", "design_minutes": 5, "monsters": ["Lich, old"], "reward": {"data": {"item": 3}}},
        {"name": "Pen", "design_minutes": 5, "monsters": [MONSTERS[1], "Wolf"]},
    ],
}


@pytest.mark.parametrize("name", ["tables", "tables.xlsx", "monsters.csv"])
def test_a_catalogue_written_out_reads_back_the_same(tmp_path, name):
    rules = assembled(AWKWARD)
    write_catalogue(rules, tmp_path / name)
    again = assembled(tmp_path / name)
    if name == "monsters.csv":
        assert catalogue_entries(again)["monsters"] == catalogue_entries(rules)["monsters"]
    else:
        assert (catalogue_entries(again), again.settings) == (catalogue_entries(rules), rules.settings)


def test_a_cell_that_begins_with_an_equals_sign_stays_text(tmp_path):
    rules = assembled(AWKWARD)
    write_catalogue(rules, tmp_path / "gear.csv")
    write_catalogue(rules, tmp_path / "all.xlsx")
    assert "\n\"'=HYPERLINK" in rw.read_text(tmp_path / "gear.csv")
    with zipfile.ZipFile(tmp_path / "all.xlsx") as book:
        assert not any(b"<f>" in book.read(part) for part in book.namelist())
