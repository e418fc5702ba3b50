"""How a kit reads and writes a host's objects, and that an error changes nothing."""

import collections
import copy
import dataclasses
import enum
import gc
import json
import pickle
import weakref
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest

import rulewright as rw
from kit.arena import Entity, entity, kit
from rulewright.kit import Kit, grid_board, tick
from rulewright_damage import ARMOUR, HP, strike

BOARD = grid_board(["..."], {".": "plain"})


def drain(turn, *units):
    for unit in units:
        unit[HP] -= turn.rng.roll(2)


def test_dicts_and_numbers_are_objects_too():
    hero, orc = {"values": {"hp": np.int64(5)}}, {"values": SimpleNamespace(hp=5)}
    Kit("damage", fields={"hp": "values.hp"}).run(strike, hero, orc, amount=np.int8(2))
    lives = {1000: 5, 1001: 5}
    by_number = Kit("damage", fields={"id": lambda number: number, "hp": (lives.get, lives.__setitem__)})
    result = by_number.run(strike, 1000, 1001, others=[int("1001")], amount=2)
    assert (orc["values"].hp, lives, result.after(int("1001"), "hp")) == (3, {1000: 5, 1001: 3}, 3)


def test_ids_are_kinds_numbered_and_a_mapped_one_is_unique():
    orcs = [entity("orc"), entity("orc 2"), entity("orc")]
    assert list(kit().run(tick, *orcs).objects) == ["orc", "orc 2", "orc 3"]
    with pytest.raises(rw.InvalidData, match="Another object has the id 'orc'"):
        kit(more={"id": "name"}).run(tick, *orcs)


@pytest.mark.parametrize(
    ("orc", "said"),
    [
        (Entity("orc", None), r"Entity 'orc': fighter.hp: It is missing"),
        (entity("orc", None), r"Entity 'orc': fighter.hp: Must be a whole number"),
        (entity("orc", 2.5), "fighter.hp: Must be a whole number"),
        (entity("orc", True), "fighter.hp: Must be a whole number"),
        (entity("orc", -1), "fighter.hp: Must be at least 0, not -1. Correct it"),
        (entity("orc", defense=object()), "fighter.defense: "),
        (entity(None), "name: It must be some text"),
        (entity("orc", evasoin=5), "status: .*'evasoin'. Did you mean 'evasion'"),
        (entity("orc", evasion=-5), "status: evasion: Must be at least 0"),
        (entity("orc", armour=5), "status: 'armour' is mapped"),
        (entity("orc", at=(3, 0)), r"at: .* no cell at \(3, 0\)"),
        (entity("orc", at=(0.5, 0)), "at: It must be .x, y."),
        (entity("orc", effects={"burn": [1]}), "Entity 'orc': effects: .* no effect"),
        (entity("orc", lambda: 3), "fighter.hp: .* Map a getter"),
        ([entity("orc")], "spread them"),
        (6, "pass a plain value by keyword"),
    ],
)
def test_bad_input_names_the_object_and_the_place(orc, said):
    with pytest.raises(rw.InvalidData, match=said):
        kit("effects", more={"at": "at"}, board=BOARD).run(tick, orc)


@pytest.mark.parametrize(
    ("fields", "said"), [({"armor": "a"}, "Did you mean 'armour'"), ({"hp": 3}, "The place of hp")]
)
def test_bad_fields(fields, said):
    with pytest.raises(rw.AssemblyError, match=said):
        Kit("damage", fields=fields)


@dataclasses.dataclass(frozen=True)
class Statue:
    hp: int
    defense: int = 0


class Ghost:
    defense = 0
    hp = property(lambda self: 5)


@pytest.mark.parametrize(
    ("fighter", "said"), [(Statue(5), "Statue cannot be changed"), (Ghost(), "no setter")]
)
def test_no_setter_runs_unless_every_write_can_be_made(fighter, said):
    writes = []
    combat = kit(more={"absorb": (lambda thing: 1, lambda thing, value: writes.append(value))})
    orc = entity("orc")

    def both(turn, *units):
        for unit in units:
            strike(turn, unit, unit, amount=3)

    with pytest.raises(rw.RuleError, match=f"the hp of thing to 3.*{said}"):
        combat.run(both, orc, Entity("thing", fighter))
    assert (writes, orc) == ([], entity("orc"))


def crash(turn, unit):
    drain(turn, unit)
    tick(turn, unit)
    raise KeyError


def overkill(turn, unit):
    drain(turn, unit)
    unit[HP] = -1


def rename(turn, unit):
    drain(turn, unit)
    unit.side = ""


def harden(turn, unit):
    drain(turn, unit)
    unit[ARMOUR] = 5


@pytest.mark.parametrize(
    ("verb", "error", "said"),
    [
        (crash, KeyError, None),
        (overkill, rw.RuleError, "hp of orc to -1. Must be at least 0"),
        (rename, rw.RuleError, "nowhere to go. Map 'side'"),
        (harden, ZeroDivisionError, None),
    ],
)
def test_an_error_changes_neither_the_objects_nor_the_kit(verb, error, said):
    combat, orc = kit(more={"armour": (lambda thing: 0, lambda thing, value: 1 / 0)}), entity("orc")
    before = combat.dump()
    with pytest.raises(error, match=said):
        combat.run(verb, orc)
    assert (orc, combat.dump()) == (entity("orc"), before)


def test_a_nested_run_is_refused_but_an_answer_may_ask_for_odds():
    combat, orc = kit(), entity("orc")
    with pytest.raises(rw.RuleError, match="from within"):
        combat.run(lambda turn, unit: combat.fork().run(drain, orc), orc)
    assert combat.run(lambda turn: combat.odds(strike, orc, orc, amount=1)).value == {1: 1}


def test_only_what_changed_is_written_and_the_memory_is_replaced():
    combat, hero, orc = kit(), entity("hero", defense=0.5), entity("orc", absorb=5, block="0/2")
    heros, orcs = hero.status, orc.status
    combat.run(strike, hero, orc, amount=2)
    assert (hero.status is heros, type(hero.fighter.defense)) == (True, float)
    assert (orcs, orc.status) == ({"absorb": 5, "block": "0/2"}, {"absorb": 3, "block": "0/2"})


def test_a_value_goes_back_in_the_hosts_own_form():
    Kind = enum.Enum("Kind", {"ORC": "orc", "FROG": "frog"})

    def hex(turn, *units):
        for unit in units:
            unit.kind, unit.at, unit[ARMOUR] = "frog", "c1", Fraction(1, 2)

    orcs = [entity(Kind.ORC, at=at) for at in ((0, 0), [0, 0], "a1", None)]
    kit(more={"at": "at"}, board=BOARD).run(hex, *orcs)
    assert orcs == [entity(Kind.FROG, 10, Fraction(1, 2), at) for at in ((2, 0), [2, 0], "c1", (2, 0))]


def rolls(combat):
    return [combat.run(lambda turn: turn.rng.roll(1000)).value for _ in range(3)]


def test_a_dump_a_pickle_and_a_copy_go_on_alike_and_a_fork_starts_again():
    count = rw.GameField("count", 0, maximum=1)
    combat, other = kit(count), kit(count, seed=2)

    def step(turn):
        turn[count] += 1
        tick(turn)

    first = rolls(combat)
    combat.run(step)
    other.load(json.loads(json.dumps(combat.dump())))
    twins = other, pickle.loads(pickle.dumps(combat)), copy.deepcopy(combat)
    assert [rolls(twin) for twin in twins] == [rolls(combat)] * 3
    assert other.run(lambda turn: (turn.number, turn[count])).value == (2, 1)
    with pytest.raises(rw.RuleError, match=r"count. Must be at most 1"):
        other.run(step)
    fork = combat.fork(1)
    assert (rolls(fork), fork.dump()["turn"], fork.dump()["fields"]) == (first, 1, {})


def test_a_dump_loads_under_other_rules_only_when_that_is_meant():
    old, new = kit(), kit("effects", seed=2)
    with pytest.raises(rw.InvalidData, match="allow_changes"):
        new.load(old.dump())
    new.load(old.dump(), allow_changes=True)
    assert rolls(new) == rolls(old)


def test_it_remembers_no_object():
    combat, orc = kit("effects"), entity("orc")
    combat.run(drain, orc)
    gone = weakref.ref(orc)
    del orc
    gc.collect()
    assert gone() is None


def test_threads_take_turns():
    combat, orc = kit(), entity("orc", 1000)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: combat.run(strike, orc, orc, amount=1), range(400)))
    assert orc.fighter.hp == 600


def cast(**more):
    return [
        SimpleNamespace(id="duck", side="animals", kind="duck", at="a1"),
        SimpleNamespace(id="robot", side="robots", kind="robot", at="a2", **more),
    ]


@pytest.mark.parametrize("fighter", [SimpleNamespace(hp=2), {"hp": 2}])
def test_start_refuses_a_value_that_it_would_not_read(fighter):
    rules = rw.assemble("skirmish")
    with pytest.raises(rw.InvalidData, match=r"robot.fighter.hp: It would not be read.*property `hp`"):
        rules.start({"map": "P\nP"}, units=cast(fighter=fighter))
    assert rules.start({"map": "P\nP"}, units=cast(fighter=fighter, hp=2)).units["robot"][HP] == 2


def test_start_refuses_a_unit_left_with_no_life_and_reads_an_entrys_values():
    from skirmish import test_portable as alley  # Its set-up gives 9 lives, and this takes them away.

    @rw.rule(rw.hooks.setup, phase="finish")
    def mortal(turn, scenario):
        for entry in scenario[alley.UNITS]:
            turn.units[entry.id][HP] = entry.values.of(HP)

    rules = rw.assemble(alley, add=[mortal])
    for start in (rules.start, lambda **given: rw.Match(rules, **given)):
        with pytest.raises(rw.InvalidData, match=r"duck.hp: It is missing"):
            start(units=cast(health=2))
    entry = rw.UnitEntry("duck", "duck", "a1", values=rw.UnitValues({"hp": 4}))
    assert rules.start(units=[entry]).units["duck"][HP] == 4


Team = enum.IntEnum("Team", ["GOOD", "EVIL"], start=0)


@pytest.mark.parametrize(("good", "evil", "name"), [(Team.GOOD, Team.EVIL, "GOOD"), (0, 1, "0")])
def test_a_side_may_be_a_number_or_any_enum(good, evil, name):
    def charm(turn, caster, target):
        target.side = caster.side
        return caster.side

    hero, orc = {"team": good}, {"team": evil}
    assert Kit("damage", fields={"side": "team"}).run(charm, hero, orc).value == name
    assert orc["team"] is good


def test_points_arrays_and_floats_keep_their_types():
    point = collections.namedtuple("point", "x y")

    def shove(turn, *units):
        for unit in units:
            unit.at, unit[ARMOUR] = "c1", Fraction(1, 2)

    imp, orc = entity("imp", defense=1.5, at=point(0, 0)), entity("orc", at=np.array([0, 0]))
    kit(more={"at": "at"}, board=BOARD).run(shove, imp, orc)
    assert (imp.at.x, json.dumps(imp.fighter.defense), orc.at.tolist()) == (2, "0.5", [2, 0])


def test_two_changes_to_a_shared_component_are_refused_rather_than_one_lost():
    imp = entity("imp")
    with pytest.raises(rw.RuleError, match=r"fighter.hp .* share that Fighter's 'hp'. Give each its own"):
        kit().run(drain, imp, Entity("twin", imp.fighter))
    assert imp == entity("imp")


def test_a_setter_that_stores_and_then_raises_is_taken_back_too():
    def set_life(thing, life):
        thing.fighter.hp = life
        if thing.name == "orc":
            raise OSError

    imp, orc = entity("imp"), entity("orc")
    with pytest.raises(OSError, match="to the place of hp of Entity"):
        kit(more={"hp": (lambda thing: thing.fighter.hp, set_life)}).run(drain, imp, orc)
    assert (imp, orc) == (entity("imp"), entity("orc"))


def test_a_verb_that_is_called_wrongly_says_how_to_call_it():
    hero, orc = entity("hero"), entity("orc")
    with pytest.raises(TypeError, match=r"has 1 object\..*objects by position"):
        kit().run(strike, hero, amount=1)
    with pytest.raises(TypeError, match="`target=` was given by keyword"):
        kit().run(strike, hero, target=orc, amount=1)


def test_a_verb_that_would_run_later_is_refused():
    def volley(turn, unit):
        yield strike(turn, unit, unit, amount=1)

    with pytest.raises(rw.RuleError, match="volley would run only after the call"):
        kit().run(volley, entity("orc"))


def test_arranged_units_are_checked_as_a_rules_writes_are():
    rules = kit().rules
    with pytest.raises(rw.RuleError, match="hp"):
        rules.arrange(rules.start({}), [rw.UnitEntry("orc", "orc", values=rw.UnitValues({"hp": "3"}))])
