import base64
import sys
import tracemalloc
from pathlib import Path

import pytest

import rulewright as rw
from maps.tiled import PACKERS, TILESET, block, hexes, layer, properties, thing, things, tiled_map, write
from rulewright import maps
from rulewright.maps._documents import DEFAULT_LIMITS

ROWS = [["plain", "forest", None], [None, "water", "land:7"]]
GROUND = "PF- -Wx"
FIELD = layer("PPP PPP PPP")


def where(name, **options):
    return {unit.id: unit.at for unit in maps.load(name, **options).units}


@pytest.mark.parametrize("packing", [None, *PACKERS])
def test_a_tiles_class_is_its_terrain_however_it_is_packed_or_flipped(name, packing):
    for flips in (0, 0x80000000, 0xF0000000):
        assert maps.load(tiled_map(name, layer(GROUND, packing, flips))).board == rw.SquareBoard(ROWS)


def test_forms_that_older_and_newer_tileds_write():
    Path("old.tmx").write_text(
        '\ufeff<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE map SYSTEM "map.dtd">'
        '<map version="1.0" orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">'
        '<tileset firstgid="1" name="año" tilewidth="8" tileheight="8"><image source="a.png"/>'
        '<tile id="1" class="ciénaga"><properties><property name="c" type="color" value=""/></properties>'
        '</tile></tileset><imagelayer name="Sky"/><layer name="G" width="3" height="1">'
        '<data><tile gid="1"/><tile/><tile gid="2"/></data></layer></map>',
        encoding="utf-8",
    )
    assert maps.load("old.tmx").board == rw.SquareBoard([["año:0", None, "ciénaga"]])
    tileset = {**TILESET, "firstgid": 1, "tiles": {"0": {"type": "moor"}}}
    old = tiled_map(
        "old.json", layer("P", encoding="csv"), tilesets=[tileset], properties={"diagonals": True}
    )
    assert maps.load(old).board == rw.SquareBoard([["moor"]], diagonals=True)


def test_terrains_are_renamed_by_class_or_by_tile(name):
    renamed = maps.load(tiled_map(name, layer(GROUND)), {"Land:7": "wall", "water": None, "land:1": "wood"})
    assert renamed.board == rw.SquareBoard([["plain", "wood"], [None, None, "wall"]])


@pytest.mark.parametrize("tileset", ["art/sea.tsx", "art/sea.tsj"])
def test_an_external_tileset_of_either_format_counts_from_its_own_first_tile(name, tileset):
    write(tileset, "tileset", {**TILESET, "name": "sea", "tiles": [{"id": 0, "class": "reef"}]})
    tiled_map(name, layer("FWx"), tilesets=[{"firstgid": 1, **TILESET}, {"firstgid": 3, "source": tileset}])
    assert maps.load(name).board == rw.SquareBoard([["forest", "reef", "sea:5"]])


def test_the_topmost_visible_tile_with_a_class_wins(name):
    hidden = {"type": "group", "visible": False, "layers": [layer("WWWW")]}
    upper = {"type": "group", "layers": [layer("Fx-x"), layer("WWWW", visible=False)]}
    tiled_map(name, layer("PPP-"), upper, hidden)
    assert maps.load(name).board == rw.SquareBoard([["forest", "plain", "plain", "land:7"]])


@pytest.mark.parametrize(
    ("axis", "index", "centre", "neighbours"),
    [
        ("x", "odd", (40, 56), "b1 c2 c3 b3 a3 a2"),
        ("x", "even", (40, 42), "b1 c1 c2 b3 a2 a1"),
        ("y", "odd", (56, 40), "c1 c2 c3 b3 a2 b1"),
        ("y", "even", (42, 40), "b1 c2 b3 a3 a2 a1"),
    ],
)
def test_each_stagger_has_tileds_neighbours_and_pixels(name, axis, index, centre, neighbours):
    # From the centre of b2: to just within each side, and to just past it.
    sides = [(0, -14), (12, -7), (12, 7), (0, 14), (-12, 7), (-12, -7)]
    sides = sides if axis == "x" else [(7, -12), (14, 0), (7, 12), (-7, 12), (-14, 0), (-7, -12)]
    points = [(centre[0] + x * far, centre[1] + y * far) for far in (0.9, 1.1) for x, y in sides]
    units = things(*(thing("", "fox", x, y) for x, y in points))
    level = maps.load(tiled_map(name, FIELD, units, **hexes(axis, index)))
    assert level.board.neighbours("b2") == tuple(neighbours.split())
    assert [unit.at for unit in level.units] == ["b2"] * 6 + neighbours.split()


@pytest.mark.parametrize("packing", [None, "zlib"])
def test_an_infinite_map_starts_at_the_corner_of_what_is_painted(name, packing):
    ground = layer(
        "P", packing, chunks=[block("-- -P", packing, x=-2, y=-2), block("FW --", packing, x=0, y=0)]
    )
    del ground["data"]
    empty = {"type": "tilelayer", "name": "Empty", "width": 9, "height": 9, "chunks": []}
    tiled_map(name, ground, empty, things(thing("fox", "fox", -8, 0)), infinite=True, **hexes("x", "odd"))
    assert maps.load(name).board == rw.HexBoard([["plain"], [None, "forest", "water"]], stagger="even")
    assert where(name) == {"fox": "a1"}


@pytest.mark.parametrize("axis", "xy")
@pytest.mark.parametrize(("version", "pitch"), [("1.11.2", 25), ("1.10.1", 25), ("1.9.2", 24)])
def test_hexes_of_odd_length_and_side_are_spaced_as_that_version_of_tiled_did(name, axis, version, pitch):
    along, across = 20 * pitch + 16, 14
    size = {"tilewidth": 33} if axis == "x" else {"tileheight": 33}
    fox = thing("fox", "fox", *((along, across) if axis == "x" else (across, along)))
    ground = layer("P" * 24 if axis == "x" else "P " * 24)
    tiled_map(
        name, ground, things(fox), **hexes(axis, "odd") | size | {"hexsidelength": 17}, tiledversion=version
    )
    assert where(name) == {"fox": "u1" if axis == "x" else "a21"}


def test_objects_that_share_a_name_get_their_numbers(name):
    names = ["guard", "Guard", "guard-1", "boss"]
    tiled_map(name, layer("PPPP"), things(*(thing(id, "fox", 32 * at, 0) for at, id in enumerate(names))))
    assert where(name) == {"guard-1-1": "a1", "Guard-2": "b1", "guard-1": "c1", "boss": "d1"}


NESTED_XML = """<map orientation="orthogonal" width="1" height="1" tilewidth="32" tileheight="32">
<tileset firstgid="1" tilewidth="32" tileheight="32"><tile id="0" type="fox"><properties>
 <property name="pack" type="class">
  <properties><property name="size" type="int" value="2"/></properties>
 </property>
</properties></tile></tileset>
<layer width="1" height="1"><data encoding="csv">1</data></layer>
<objectgroup><object id="1" gid="1" x="0" y="32"><properties>
 <property name="pack" type="class" propertytype="Pack">
  <properties>
   <property name="tags" type="list"><item value="old"/><item type="bool" value="true"/></property>
  </properties>
 </property>
 <property name="route" type="list">
  <item type="list"><item type="float" value="1.5"/></item>
  <item type="class"><properties><property name="to" type="object" value="7"/></properties></item>
 </property>
</properties></object></objectgroup></map>"""


def test_lists_and_classes_read_alike_from_xml_and_json():
    Path("level.tmx").write_text(NESTED_XML)
    tags = [{"type": "string", "value": "old"}, {"type": "bool", "value": True}]
    route = [
        {"type": "list", "value": [{"type": "float", "value": 1.5}]},
        {"type": "class", "value": {"to": 7}},
    ]
    own = [
        {"name": "pack", "type": "class", "value": {"size": 2, "tags": tags}},
        {"name": "route", "type": "list", "value": route},
    ]
    tiled_map("level.tmj", layer("P"), things(thing("", "fox", 0, 0) | {"properties": own}))
    for name in "level.tmx", "level.tmj":
        (fox,) = maps.load(name).units
        assert (fox.pack, fox.route) == ({"size": 2, "tags": ["old", True]}, [[1.5], {"to": 7}])


def test_objects_with_a_class_are_units_and_the_rest_is_scenery(name):
    units = things(
        thing("Ana", "fox", 32, 64, {"Side": "animals", "Max HP": 3, "brave": True, "note": ""}),
        {"class": "bear", "x": 32, "y": 0, "width": 32, "height": 32},
        thing("a note", "", 5, 5),
        thing("route", "patrol", 5, 5, polyline=[{"x": 0, "y": 0}]),
        thing("spare", "fox", 5, 5, visible=False),
    )
    assert [vars(unit) for unit in maps.load(tiled_map(name, FIELD, units)).units] == [
        {"id": "Ana", "side": "animals", "kind": "fox", "at": "b3", "max_hp": 3, "brave": True},
        {"id": "bear-2", "side": "", "kind": "bear", "at": "b1"},
    ]


def test_a_tile_object_stands_where_tiled_draws_it(name):
    robot = {"gid": 4, "width": 32, "height": 32}
    units = things(
        thing("plain", "", 32, 64, **robot),
        thing("flipped", "", 32, 64, gid=4 | 0x80000000),
        thing("tall", "", 32, 64, **robot | {"height": 80}),
        thing("turned", "", 32, 64, **robot, rotation=90),
    )
    shifted = {
        "type": "group",
        "offsetx": 32,
        "layers": [things(thing("moved", "", 32, 64, **robot), offsety=-32)],
    }
    tiled_map(name, FIELD, units, shifted)
    assert where(name) == {"plain": "b2", "flipped": "b2", "tall": "b2", "turned": "b3", "moved": "c1"}
    assert {unit.kind for unit in maps.load(name).units} == {"robot"}
    for alignment, cell in {"topleft": "b3", "bottomright": "a2", "center": "b3"}.items():
        tileset = {**TILESET, "firstgid": 1, "objectalignment": alignment}
        tiled_map(name, FIELD, things(thing("r", "", 33, 65, **robot)), tilesets=[tileset])
        assert where(name) == {"r": cell}


@pytest.mark.parametrize("template", ["cast/guard.tx", "cast/guard.tj"])
def test_an_object_overrides_its_template_which_overrides_its_tile(name, template, capsys):
    tile = {"id": 0, "type": "robot", "properties": properties(side="robots", hp=1, armour=1)}
    write("cast/art.tsx", "tileset", {**TILESET, "tiles": [tile]})
    guard = {"name": "guard", "gid": 1, "width": 32, "height": 32, "properties": properties(hp=2, armour=2)}
    write(template, "template", {"tileset": {"firstgid": 1, "source": "art.tsx"}, "object": guard})
    units = things(
        {"template": template, "x": 0, "y": 32},
        thing("chief", "tank", 32, 64, {"hp": 3}, template=template),
    )
    tiled_map(name, FIELD, {"type": "group", "layers": [units]})
    assert [vars(unit) for unit in maps.load(name).units] == [
        {"id": "guard-1", "side": "robots", "kind": "robot", "at": "a1", "hp": 2, "armour": 2},
        {"id": "chief", "side": "robots", "kind": "tank", "at": "b2", "hp": 3, "armour": 2},
    ]
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("layers", "header", "message"),
    [
        ([FIELD], {"orientation": "isometric"}, "isometric.*set Orientation to Orthogonal or Hexagonal"),
        ([FIELD], {"orientation": "staggered"}, r"isometric \(staggered\)"),
        ([layer("--")], {}, "no tiles.*paint a tile layer"),
        ([things()], {}, "no tiles"),
        ([FIELD], {"tilesets": [{"firstgid": 1, "source": "gone.tsx"}]}, "no file 'gone.tsx'.*embed"),
        ([FIELD], {"tilesets": []}, "tile 1 is in no tileset"),
        ([FIELD, things({"template": "gone.tx"})], {}, "no file 'gone.tx'.*detach"),
        ([FIELD, things(thing("fox", "fox", -1, 0))], {}, r"object 1 \(fox\): It stands on no tile"),
        ([FIELD, things(thing("a", "", 0, 0, {"side": "red"}))], {}, "set its Class"),
        ([layer("PP", height=2)], {}, "layer 'Ground'.*should hold 4 tiles"),
        ([layer("PP", "", compression="zlib")], {}, "layer 'Ground'.*damaged"),
        ([layer("PP", "", compression="gzip")], {}, "damaged"),
        ([layer("PP", "", compression="zstd")], {}, "damaged"),
        ([layer("PP", "", compression="lzma")], {}, "no compression 'lzma'"),
        ([FIELD, things(thing("a", "fox", 0, 0))], {"tilewidth": 0}, "damaged"),
    ],
)
def test_what_cannot_be_played_says_what_to_change(name, layers, header, message):
    with pytest.raises(rw.InvalidData, match=message):
        maps.load(tiled_map(name, *layers, **header))


def test_files_that_are_not_maps(name):
    whole = Path(tiled_map(name, FIELD)).read_text()
    tileset = Path(write(name, "tileset", TILESET)).read_text()
    for text in ("", "map = 3", "[]", whole[:-20], tileset, '<!DOCTYPE map [<!ENTITY a "b">]><map/>'):
        Path(name).write_text(text)
        with pytest.raises(rw.InvalidData, match=name):
            maps.load(name)
    with pytest.raises(rw.FileError, match="cannot be read"):
        maps.load("absent.tmx")


@pytest.mark.parametrize("packing", ["zlib", "gzip", "zstd"])
def test_a_layer_is_unpacked_no_further_than_its_size(name, packing):
    tiled_map(name, layer("P", packing, data=base64.b64encode(PACKERS[packing](bytes(4_000_000))).decode()))
    maps.load(tiled_map("first.tmx", FIELD))  # So that imports are not counted.
    tracemalloc.start()
    try:
        with pytest.raises(rw.InvalidData, match="should hold 1 tiles"):
            maps.load(name)
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()


def test_the_limits_apply_before_anything_is_unpacked(name):
    unread = layer("P", "zlib", data="not base 64", width=100, height=100)
    far_apart = layer("P", chunks=[block("P", x=0, y=0), block("P", x=10**8, y=10**8)])
    del far_apart["data"]
    nested = FIELD
    for _ in range(33):
        nested = {"type": "group", "layers": [nested]}
    cases = [
        ("cells", [unread], {"width": 10**6, "height": 10**6}, {}),
        ("cells", [far_apart], {"infinite": True}, {}),
        ("file_bytes", [unread] * 101, {}, {}),
        ("file_bytes", [FIELD], {}, {"file_bytes": 50}),
        ("nesting", [nested], {}, {}),
        ("units", [FIELD, things(thing("", "fox", 0, 0), thing("", "fox", 0, 0))], {}, {"units": 1}),
    ]
    for limit, layers, header, limits in cases:
        with pytest.raises(rw.LimitExceeded) as refused:
            maps.load(tiled_map(name, *layers, **header), limits=limits)
        assert refused.value.limit == limit


def test_without_a_rule_set_the_limits_are_the_cores():
    assert DEFAULT_LIMITS.items() <= rw.assemble("skirmish").limits.items()


@pytest.mark.parametrize("library", ["pytiled_parser", "zstandard"])
def test_a_missing_extra_is_named_in_one_line(monkeypatch, library):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(rw.RulewrightError, match=r'^.*pip install "\.\[maps\]"$'):
        maps.load("level.tmx")
