import pytest

import rulewright as rw
from skirmish.table import RULES, plains, unit

EXAMPLE = '''
ruleset = "skirmish"
map = """
P P F -
P W W M
P P P P
"""
zones = { robots = ["a1", "b1"] }
units = [
  { id = "robot-1", kind = "robot", at = "a1" },
  { id = "duck", kind = "duck", at = "b2", facing = "nw" },
  { id = "bear", kind = "bear", at = "d3", hp = 1 },
]
'''


def view_of(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "map.toml"
    path.write_bytes(text.encode(encoding))
    return RULES.view(RULES.start(path))


def test_the_rulebooks_scenario(tmp_path):
    view = view_of(tmp_path, EXAMPLE)
    assert {id: (u["at"], u["facing"], u["hp"]) for id, u in view["units"].items()} == {
        "robot-1": ("a1", "se", 3),
        "duck": ("b2", "nw", 1),
        "bear": ("d3", "nw", 1),
    }
    assert "d1" not in view["board"]["cells"]
    assert view["board"]["cells"]["d2"]["terrain"] == "mountain"


def test_the_island():
    state = RULES.start()
    places = {unit.id: unit.at for unit in state.units.values() if unit.side == "animals"}
    assert places == {
        "duck": "e6",
        "fox": "i12",
        "ally": "j12",
        "bear": "i13",
        "opossum": "j13",
        "moose": "k13",
    }
    robots = [unit.at for unit in state.units.values() if unit.side == "robots"]
    assert robots == ["a1", "a2", "a3", "a4", "b1", "c1"]
    assert state.board.terrain("e6") == "water"
    assert len(state.board.cells) == 11 * 14 - 18


@pytest.mark.parametrize(
    ("robots", "facing"),
    [(["c1"], "n"), (["e4"], "ne"), (["a4"], "sw"), (["a4", "e4"], "n"), (["e2", "a7"], "s")],
)
def test_a_unit_faces_the_mean_of_its_enemies_and_a_tie_goes_to_the_first(robots, facing):
    units = [{"id": at, "kind": "robot", "at": at} for at in robots] + [
        {"id": "duck", "kind": "duck", "at": "c4"}
    ]
    assert RULES.view(RULES.start({"map": plains(), "units": units}))["units"]["duck"]["facing"] == facing


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    text = EXAMPLE.replace('id = "bear"', 'id = "osezno-ñ"')
    assert view_of(tmp_path, text.replace("\n", newline), encoding) == view_of(tmp_path, text)


def test_case_indentation_and_decomposed_accents_do_not_matter(tmp_path):
    clean = EXAMPLE.replace('id = "bear"', 'id = "ñu"')
    messy = clean.replace("ñ", "n\u0303").replace("P W W M", "\n\t  p w\u00a0w m  ")
    for word in ["ruleset", "skirmish", "units", "robots", '"robot"', "b2", "a1", "facing", "nw", "hp"]:
        messy = messy.replace(word, word.upper())
    assert view_of(tmp_path, messy) == view_of(tmp_path, clean)


@pytest.mark.parametrize(
    ("old", "new", "place", "fix"),
    [
        ("hp = 1", "hp = true", "units[2].hp", "Did you mean 1?"),
        ("hp = 1", "hp = 1.5", "units[2].hp", "Did you mean 1 or 2?"),
        ("hp = 1", "hp = nan", "units[2].hp", "whole number"),
        ("hp = 1", "hp = 0", "units[2].hp", "from 1 to 2"),
        ("hp = 1", "hp = 3", "units[2].hp", "from 1 to 2"),
        ("hp = 1", "hpp = 1", "units[2].hpp", "Did you mean 'hp'?"),
        ("hp = 1", "hp = 1, HP = 2", "units[2].HP", "twice"),
        ("hp = 1", "hp = 1, hp = 2", "line 12", "twice"),
        ("hp = 1", 'abilities = ["mual"]', "units[2].abilities[0]", "Did you mean 'maul'?"),
        ("hp = 1", 'abilities = "maul"', "units[2].abilities", "['maul']"),
        ('id = "bear"', 'id = "duck"', "units[2].id", "Another unit"),
        ('id = "bear"', 'id = "big bear"', "units[2].id", "no spaces"),
        ('kind = "bear"', 'kind = "baer"', "units[2].kind", "Did you mean 'bear'?"),
        ('kind = "duck"', 'kind = "fox"', "units", "one duck"),
        ('kind = "robot"', 'kind = "fox"', "units", "at least one robot"),
        ('"d3"', '"b2"', "units[2].at", "The nearest free cell is b1"),
        ('"d3"', '"d1"', "units[2].at", "no cell 'd1'"),
        ('at = "a1"', 'at = "c1"', "units[0].at", "a1, b1"),
        ('"nw"', '"north"', "units[1].facing", "n, ne, se, s, sw, nw"),
        ("P W W M", "P W X M", "map", "F (forest)"),
        ("P P P P", "P P P P P", "map", "Row 3 has 5 cells"),
        ('"skirmish"', '"campaign"', "ruleset", "not for 'skirmish'"),
        ("zones", "zone", "zone", "Did you mean 'zones'?"),
    ],
)
def test_a_mistake_is_refused_with_its_file_place_and_fix(tmp_path, old, new, place, fix):
    with pytest.raises(rw.InvalidData) as caught:
        view_of(tmp_path, EXAMPLE.replace(old, new))
    assert str(caught.value).startswith(f"{tmp_path / 'map.toml'}: {place}: ")
    assert fix in caught.value.problems[0].message
    assert len(caught.value.problems) == 1


def test_mistakes_of_type_and_of_meaning_are_reported_together():
    units = [unit("duck", "a1", hp=True), unit("robot", "a1", colour="red"), unit("baer", "a3")]
    with pytest.raises(rw.InvalidData) as caught:
        RULES.start({"map": plains(), "units": units})
    places = [problem.place for problem in caught.value.problems]
    assert places == ["units[0].hp", "units[1].colour", "units[1].at", "units[2].kind"]
