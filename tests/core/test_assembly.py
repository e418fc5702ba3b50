"""Putting rules together: ids, order, removal, replacement, and every way that it is refused."""

import itertools
import pickle
import sys
import types

import pytest

import rulewright as rw
from core import race
from core.race import stride
from rulewright import hooks


def stage(id, **marks):
    """A rule that signs the dash with its id."""

    def sign(turn, dash):
        dash.setdefault("by", []).append(id)

    return rw.rule(stride, id=id, **marks)(sign)


def signatures(*added, without=()):
    dash = {}
    rw.assemble(race, add=added, without=["race.die", *without]).query(None, stride, dash)
    return dash.get("by", [])


def test_order_comes_from_phase_then_before_and_after_then_id_however_rules_are_added():
    rules = [
        stage("x.a", after="x.b"),
        stage("x.b"),
        stage("x.c"),
        stage("x.y", before="x.b"),
        stage("x.z", phase="base"),
    ]
    for added in itertools.islice(itertools.permutations(rules), 0, None, 11):
        assert signatures(*added) == ["x.z", "x.y", "x.b", "x.a", "x.c"]


def test_before_and_after_ignore_a_known_rule_that_is_absent():
    assert signatures(stage("x.a", after="x.b"), stage("x.b"), without=["x.b"]) == ["x.a"]


def test_without_takes_a_group_or_a_member():
    group = [stage("x.a"), stage("x.a.more"), stage("x.ab")]
    assert signatures(*group, without=["x.a"]) == ["x.ab"]
    assert signatures(*group, without=["x.a.more"]) == ["x.a", "x.ab"]


def test_a_replacement_takes_the_place_of_what_it_replaces():
    assert signatures(stage("x.a"), stage("x.b"), stage("x.z", replaces="x.a")) == ["x.z", "x.b"]


def test_a_replacement_inherits_the_dice():
    @rw.rule(stride, replaces="race.die")
    def same_die(turn, dash):
        dash["cells"] = turn.rng.roll(3)

    def rolls(rules):
        return [rules.step(rules.start(seed=seed), "hare run").events[0]["cells"] for seed in range(20)]

    assert rolls(rw.assemble(race, add=[same_die])) == rolls(rw.assemble(race))


def test_a_replacement_inherits_the_state_and_a_removal_takes_it_away():
    @rw.rule(hooks.carry_out, replaces="race.fatigue")
    def tire_fast(turn, order):
        turn.units[order.actor][race.TIRED] += 5

    rules = rw.assemble(race, add=[tire_fast])
    assert rules.step(rules.start(seed=1)).state.units["hare"][race.TIRED] == 5
    bare = rw.assemble(race, without="race.fatigue")
    assert "tired" not in bare.view(bare.start(), "red")["units"]["hare"]


def test_a_scenario_that_names_a_removed_rules_field_still_loads():
    scenario = {"units": [{"id": "hare", "kind": "runner", "side": "red", "at": "a1", "tired": 2}]}
    rules = rw.assemble(race, without="race.fatigue")
    assert rules.check(rules.start(scenario), "hare run") == []


def test_default_ids_come_from_the_plugin_and_never_the_module():
    @rw.rule(stride)
    def tailwind(turn, dash):
        """The wind helps.

        And this is no part of the sentence.
        """

    rules = {rule.id: rule for rule in rw.assemble(race, add=[tailwind]).running_order}
    assert rules["local.tailwind"].sentence == "The wind helps."
    assert rules["race.die"].sentence == "A runner goes as far as a d3."


def test_a_rule_that_a_plugin_merely_imports_is_not_registered(tmp_path):
    (tmp_path / "wind.py").write_text(
        "import rulewright as rw\n"
        "from core.race import die, stride\n"
        "@rw.rule(stride)\n"
        "def wind(turn, dash): pass\n"
    )
    ids = [rule.id for rule in rw.assemble(race, add=[tmp_path / "wind.py"]).running_order]
    assert [id for id in ids if id.startswith("local.")] == ["local.wind"]


def test_an_objects_methods_are_rules():
    class Wind:
        def __init__(self, cells):
            self.cells = cells

        @rw.rule(stride)
        def blow(self, turn, dash):
            dash["cells"] += self.cells

    rules = rw.assemble(race, add=[Wind(4)])
    assert rules.step(rules.start(), "hare run", rng=rw.ScriptedRng([2])).state.units["hare"].at == "g1"


def test_pluggy_wrappers_and_argument_subsets():
    @rw.rule(stride, id="x.double", phase="base", before="race.die")
    @rw.hookimpl(wrapper=True)
    def double(turn, dash):
        yield
        dash["cells"] *= 2

    plugin = types.SimpleNamespace()

    @rw.hookimpl(specname="stride")
    def bonus(dash):
        dash["cells"] += 1

    plugin.bonus = bonus
    rules = rw.assemble(race, add=[double, plugin])
    assert rules.step(rules.start(), "hare run", rng=rw.ScriptedRng([2])).events[0]["cells"] == (2 + 1) * 2


def misspelt_hook():
    @rw.hookimpl
    def strid(turn, dash): ...

    return {"add": [strid]}


def wrong_signature():
    @rw.rule(stride)
    def lame(turn, rush): ...

    return {"add": [lame]}


def eager():
    @rw.hookimpl(specname="stride", tryfirst=True)
    def eager(turn, dash): ...

    return {"add": [eager]}


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        (misspelt_hook(), ["local.strid", "'stride'"]),
        (wrong_signature(), ["local.lame", "(turn, rush)", "(turn, dash)"]),
        (eager(), ["local.eager", "tryfirst"]),
        ({"without": ["race.fatige"]}, ["race.fatige", "'race.fatigue'"]),
        ({"add": ["./night-rules"]}, ["./night-rules", "pip"]),
        ({"add": ["skirmsh"]}, ["skirmsh", "'skirmish'"]),
        ({"add": ["skirmish.dodg"]}, ["skirmish.dodg", "'skirmish.dodge'"]),
        ({"add": [stage("x.a", replaces="race.dei")]}, ["x.a", "'race.die'"]),
        ({"add": [stage("x.a", after="race.dei")]}, ["x.a", "'race.die'"]),
        ({"add": [stage("x.a", phase="bas")]}, ["x.a", "'base'"]),
        ({"add": [stage("x.a"), stage("x.a")]}, ["x.a"]),
        ({"add": [stage("x.a", after="x.b"), stage("x.b", after="x.a")]}, ["cycle", "x.a", "x.b"]),
        ({"add": [stage("x.a", before="race.die")]}, ["x.a", "race.die", "phase"]),
        ({"add": [stage("x.a", replaces="x.b"), stage("x.b", replaces="x.a")]}, ["cycle"]),
        ({"add": [stage(f"x.{n}", replaces="race.die") for n in "ab"]}, ["x.a", "x.b", "race.die"]),
        ({"add": [stage("x.a", requires="race.die")], "without": ["race.die"]}, ["x.a", "race.die"]),
        ({"add": [lambda turn, dash: None]}, ["not a rule"]),
        ({"add": [rw.UnitField("tired", 1)]}, ["both declare", "tired"]),
        ({"add": [rw.UnitField("at", 1)]}, ["the core uses that name"]),
        ({"add": [rw.UnitField("speed", 1.5)]}, ["speed", "float"]),
        ({"add": [rw.GameField[list[int]]("laps", ())]}, ["laps", "list"]),
        ({"settings": {"race.lenght": 3}}, ["race.lenght", "'race.length'"]),
        ({"settings": {"race.length": True}}, ["race.length", "whole number"]),
        ({"settings": {"race.length": 1}}, ["race.length", "at least 2"]),
        ({"limits": {"unit": 1}}, ["unit", "'units'"]),
    ],
)
def test_a_bad_assembly_names_the_culprit_and_the_nearest_valid_name(changes, named):
    with pytest.raises(rw.AssemblyError) as caught:
        rw.assemble(race, **changes)
    assert [words for words in named if words not in str(caught.value)] == []


def test_a_plugin_that_is_no_game_says_so():
    with pytest.raises(rw.AssemblyError, match="not a game"):
        rw.assemble("damage")


def test_a_broken_file_is_named_with_its_line(tmp_path):
    (tmp_path / "house.py").write_text("import rulewright\n\nnonsense\n")
    with pytest.raises(rw.AssemblyError, match=r"house.py: line 3: NameError"):
        rw.assemble(race, add=[tmp_path / "house.py"])


def test_installing_a_plugin_changes_no_game_until_it_is_named(tmp_path, monkeypatch):
    (tmp_path / "gale.py").write_text(
        "import rulewright as rw\nfrom core.race import stride\n@rw.rule(stride)\ndef blow(turn, dash): pass"
    )
    info = tmp_path / "gale-2.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: gale\nVersion: 2.0\n")
    (info / "entry_points.txt").write_text("[rulewright]\ngale = gale\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert "gale" in rw.installed()
    assert all(rule.plugin == "race" for rule in rw.assemble(race).running_order)
    saved = rw.Match(rw.assemble(race, add=["gale"])).dump()
    assert {"id": "gale.blow", "plugin": "gale", "version": "2.0"} in saved["rules"]
    assert "gale.blow" in [rule.id for rule in rw.Match.load(saved, game=race).rules.running_order]


def test_a_rule_set_is_immutable_and_pickles_as_its_recipe():
    settings = {"race.length": 4}
    rules = rw.assemble(race, without=["race.fatigue"], settings=settings)
    settings["race.length"] = 99
    with pytest.raises(TypeError):
        rules.settings["race.length"] = 99
    twin = pickle.loads(pickle.dumps(rules))
    assert twin.settings == {"race.length": 4}
    assert [rule.id for rule in twin.running_order] == [rule.id for rule in rules.running_order]


def test_a_file_can_import_its_neighbour_and_leaves_the_path_alone(tmp_path):
    (tmp_path / "race_weather.py").write_text("GUST = 2")
    (tmp_path / "wind.py").write_text(
        "import rulewright as rw\nfrom race_weather import GUST\nWIND = rw.Setting('local.wind', GUST)"
    )
    path = list(sys.path)
    assert rw.assemble(race, add=[tmp_path / "wind.py"]).settings["local.wind"] == 2
    assert sys.path == path


class Track(rw.Declaration):
    def __init__(self, name, settings):
        super().__init__(name)
        self.settings = settings

    def default_settings(self, limits):
        return self.settings


def test_a_declarations_settings_hold_under_the_hosts_own():
    short, long = Track("a", {"race.length": 3}), Track("b", {"race.length": 9})
    stock = rw.assemble(race).settings["race.length"]
    assert rw.assemble(race, add=[long, short]).settings["race.length"] == 9
    assert rw.assemble(race, add=[short]).changed(add=[long]).settings["race.length"] == 9
    reset = rw.assemble(race, add=[short], settings={"race.length": stock})
    assert reset.settings["race.length"] == reset.changed().settings["race.length"] == stock
    with pytest.raises(rw.AssemblyError, match=r"Track 'c': .*'race.length'"):
        rw.assemble(race, add=[Track("c", {"race.lenght": 3})])


def test_saves_and_commitments_carry_a_declarations_settings():
    declared = rw.assemble(race, add=[Track("a", {"race.length": 3})])
    given, stock = rw.assemble(race, settings={"race.length": 3}), rw.assemble(race)
    first, second, third = (
        rules.query(rules.start(seed=1), lambda turn, _: turn.commitment())
        for rules in (declared, given, stock)
    )
    assert first == second != third
    assert rw.Match.load(rw.Match(declared).dump(), game=race).rules.settings["race.length"] == 3
