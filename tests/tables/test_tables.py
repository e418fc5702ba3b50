import datetime

import pytest

import rulewright as rw
from rulewright import tables

xlsxwriter = pytest.importorskip("xlsxwriter")
openpyxl = pytest.importorskip("openpyxl")

COLUMNS = {"crew": "whole", "speed": "number", "ports": "names", "agility": "number", "hp": "whole"}
SHIPS = tables.Layout("ships", COLUMNS | {"magic_resistance": "percentage"}, groups={"cargo": "whole"})


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "ships.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        return tables.read(tmp_path, [SHIPS], **options).rows["ships"]

    return read


@pytest.mark.parametrize("separator", ",;\t|")
def test_the_separator_is_the_headers(read, separator):
    ports = '"Palos, Cádiz, Vigo"' if separator == "," else "Palos, Cádiz, Vigo"
    (row,) = read(f"Our fleet, by name, 1492\nName~Ports\nPinta~{ports}\n".replace("~", separator))
    assert row.values == {"name": "Pinta", "ports": ["Palos", "Cádiz", "Vigo"]}


def test_an_unclosed_quote_does_not_swallow_rows(read):
    with pytest.raises(rw.InvalidData, match="row 2: A cell opens a quote"):
        read('name,notes\nPinta,"fast\nNiña,small\n')


def test_other_columns_are_kept_whatever_they_hold(read):
    assert read("name,Ability\nPinta,tack")[0].other == {"ability": "tack"}
    (row,) = read('name,Rarity,mp,Notes,notes,ice resistance,cargo.Wine\nPinta,3,4,[old,"1,250",5,6')
    assert row.values == {"name": "Pinta", "cargo": {"Wine": 6}}
    assert row.other == {"rarity": 3, "mp": 4, "notes": "[old", "notes 5": "1,250", "ice resistance": 5}


@pytest.mark.parametrize(
    ("heading", "meant"),
    [
        ("agilty", "agility"),
        ("Sped", "speed"),
        ("crwe", "crew"),
        ("HPs", "hp"),
        ("magik resistence", "magic_resistance"),
        ("magic res", "magic_resistance"),
    ],
)
def test_a_slip_of_a_column_is_refused(read, heading, meant):
    with pytest.raises(rw.InvalidData, match=f"Did you mean '{meant}'"):
        read(f"name,{heading}\nPinta,1")


@pytest.mark.parametrize(("name", "text"), [("ship", "name,colour"), ("barcos", "name,crew,speed,colour")])
def test_a_misnamed_table_is_refused_and_notes_are_skipped(read, tmp_path, name, text):
    (tmp_path / "notes.csv").write_text("name,task\nAna,paint")
    (tmp_path / f"_{name}.csv").write_text(text)
    read("name\nPinta")
    assert tables.read(tmp_path, [SHIPS]).skipped == ["notes.csv"]
    (tmp_path / f"{name}.csv").write_text(text)
    with pytest.raises(rw.InvalidData, match=f"{name}.csv: It looks like a table of ships"):
        read("name\nPinta")


def test_full_width_digits_are_a_number(read):
    assert read("name,speed\nPinta,\uff17\uff0e\uff15")[0].values["speed"] == 7.5


def test_a_stated_encoding_is_used(read):
    assert read("name\nÑu".encode("cp850"), encoding="cp850")[0].values == {"name": "Ñu"}


@pytest.mark.filterwarnings("error")
def test_a_workbook_with_formats_far_from_its_values(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "fleet.xlsx") as book:
        book.add_worksheet("Sheet1")
        sheet = book.add_worksheet("Ships")
        sheet.write_row("A1", ["name", "crew", "launched", "notes"])
        sheet.write_column("A2", ["Pinta", "Niña"])
        sheet.merge_range("B2:B3", 26)
        sheet.write_datetime("C2", datetime.date(1992, 8, 3), book.add_format({"num_format": "d/m/yy"}))
        sheet.write("D3", "a\rb")
        sheet.write_blank("XFD1048576", None, book.add_format({"bold": True}))
        sheet.conditional_format("B2:B3", {"type": "data_bar", "data_bar_2010": True})
    contents = tables.read(tmp_path / "fleet.xlsx", [SHIPS])
    assert [(row.values["crew"], row.other) for row in contents.rows["ships"]] == [
        (26, {"launched": "1992-08-03"}),
        (26, {"notes": "a\rb"}),
    ]
    assert contents.skipped == []


def test_a_formula_without_a_saved_value_is_refused(tmp_path):
    book = openpyxl.Workbook()
    for row in ["name", "crew"], ["Pinta", "=20+6"]:
        book.active.append(row)
    book.save(tmp_path / "ships.xlsx")
    with pytest.raises(rw.InvalidData, match=r"row 2, column crew: .* never worked out"):
        tables.read(tmp_path / "ships.xlsx", [SHIPS])


@pytest.mark.parametrize("name", ["fleet", "fleet.xlsx", "ships.csv"])
def test_what_is_written_reads_back(tmp_path, name):
    ship = {"name": "=Pinta", "speed": 1.125, "ports": ["Palos", "Vigo"], "cargo": {"wine": 3}}
    tables.write(tmp_path / name, [SHIPS], {"ships": [ship | {"motto": "12"}]})
    (row,) = tables.read(tmp_path / name, [SHIPS]).rows["ships"]
    assert (row.values, row.other) == (ship, {"motto": "12"})
