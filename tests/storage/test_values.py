"""What is stored loads as itself, or is refused by name; and no step changes an earlier state."""

import abc
import dataclasses
import enum
import gc
import json
import pickle
import weakref
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Mapping
from datetime import date
from fractions import Fraction
from typing import Any, Literal, NamedTuple, NotRequired, TypedDict

import attrs
import pytest

import rulewright as rw
from core import race
from rulewright import hooks
from storage.holder import game, holding

Weather = enum.StrEnum("Weather", ["clear", "fog"])
Level = enum.IntEnum("Level", ["LOW", "HIGH"])


@attrs.frozen
class Effect:
    turns: int = 1


@attrs.frozen
class Poison(Effect):
    pass


@attrs.frozen
class Stun(Effect):
    pass


@attrs.frozen
class Bag:
    items: list[int] = attrs.field(factory=list)
    counts: Mapping[str, int] = attrs.field(factory=dict)
    weight: float = 0.5


@attrs.frozen
class Tree:
    branches: "tuple[Tree, ...]" = ()


class Shape(abc.ABC):  # noqa: B024
    pass


@dataclasses.dataclass(frozen=True)
class Circle(Shape):
    radius: int


class Point(NamedTuple):
    x: int
    y: int = 0


class Loot(TypedDict):
    gold: Fraction
    note: NotRequired[str]


def after_a_step(cls, default, value):
    rules, field = holding(cls, default, value)
    match = rw.Match(rules, seed=1)
    match.play()
    return match, field


def reloaded(match):
    return rw.Match.load(json.loads(json.dumps(match.dump())), game=match.rules)


@pytest.mark.parametrize(
    ("cls", "value", "written"),
    [
        (Poison | Stun, Stun(2), {"$type": "Stun", "turns": 2}),
        (Effect, Stun(), {"$type": "Stun", "turns": 1}),
        (Effect, Effect(2), {"turns": 2}),
        (Shape, Circle(2), {"$type": "Circle", "radius": 2}),
        (Weather, Weather.fog, "fog"),
        (str | Weather, Weather.fog, {"$type": "Weather", "$value": "fog"}),
        (str | Weather, "hail", "hail"),
        (str | Fraction, Fraction(1, 2), {"$type": "Fraction", "$value": "1/2"}),
        (Mapping[int, int], rw.FrozenMap({10: 1, 2: 3}), {"2": 3, "10": 1}),
        (Mapping[Point, Level], rw.FrozenMap({Point(1, 2): Level.HIGH}), {"[1,2]": 2}),
        (Point, Point(1), [1, 0]),
        (
            Bag,
            Bag([1], {"a": 2}, 2),
            {"items": [1], "counts": {"a": 2}, "weight": {"$type": "int", "$value": 2}},
        ),
        (Tree, Tree((Tree(),)), {"branches": [{"branches": []}]}),
        (Loot, rw.FrozenMap({"gold": Fraction(1, 3)}), {"gold": "1/3"}),
    ],
)
def test_how_a_value_is_written(cls, value, written):
    match, field = after_a_step(cls | None, None, value)
    assert match.dump()["state"]["fields"] == {"held": written}
    loaded = reloaded(match)
    assert (type(loaded.state[field]), loaded.state[field]) == (type(value), value)
    loaded.verify()


@pytest.mark.parametrize(
    ("cls", "default", "value", "said"),
    [
        (int, 0, Fraction(3, 2), "cannot take"),
        (int, 0, None, "cannot take"),
        (int, 0, True, "cannot take"),
        (int, 0, 10**2000, "too large"),
        (str, "", "hold \ud83d", "half of a character"),
        (Literal["a", "b"], "a", "c", "cannot take"),
        (Literal["a", "b"], "a", "B", "cannot take"),
        (tuple[int, ...], (), (1, 2.5), "cannot take"),
        (Poison | None, None, Stun(), "cannot take"),
        (Bag | None, None, Bag(weight=float("nan")), "weight: Must be a number"),
        (Any, None, Stun(), "would load as"),
        (tuple[str, ...], (), ("hold", "\ud83d"), "half of a character"),
        (Mapping[str, int], {}, {"\ud83d": 1}, "half of a character"),
        (Mapping[str, tuple[int, ...]], {}, {"a": (-(10**2000),)}, "too large"),
        (Fraction, 0, Fraction(1, 10**300), "not a value of its type"),
        (Literal[0, 1], 0, True, "not a value of its type"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_wrong_value_is_refused_by_name_and_the_old_file_stays(tmp_path, cls, default, value, said):
    match = rw.Match(holding(cls, default, value)[0], seed=1)
    match.save(path := tmp_path / "match.json")
    before = path.read_bytes()
    with pytest.raises(rw.RulewrightError, match=said) as caught:
        match.play()
    assert "held" in str(caught.value)
    assert match.history == ()
    match.save(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(("name", "value"), [("at", "z9"), ("at", None), ("side", "green"), ("kind", 3)])
def test_a_unit_that_would_not_load_is_refused_by_name(name, value):
    @rw.rule(hooks.resolve)
    def spoil(turn, orders):
        setattr(turn.units["toad"], name, value)

    match = rw.Match(rw.assemble(race, add=[spoil]), seed=1)
    with pytest.raises(rw.RuleError, match=repr(value)) as caught:
        match.play(["hare rest", "toad rest"])
    assert (rw.culprit(caught.value), match.history) == ("local.spoil", ())


@pytest.mark.parametrize(
    "spoil",
    [
        lambda turn: setattr(turn, "phase", "\ud83d"),
        lambda turn: setattr(turn, "sides", ["one", "\ud83d"]),
        lambda turn: setattr(turn, "number", 10**2000),
        lambda turn: turn.add("\ud83d", "one", "cat"),
        lambda turn: turn.add("cat", "one", "\ud83d"),
    ],
    ids=["phase", "side", "turn", "id", "kind"],
)
def test_a_step_that_spoils_no_field_is_still_refused(spoil):
    @rw.rule(hooks.resolve)
    def play(turn, orders):
        spoil(turn)

    match = rw.Match(rw.assemble(game(play)))
    with pytest.raises(rw.RulewrightError, match=r"half of a character|too large"):
        match.play()
    assert match.history == ()


def test_a_position_that_check_state_refuses_is_not_saved():
    @rw.rule(hooks.check_state)
    def young(turn):
        return ["The game is too old."] if turn.before.steps else []

    rules = rw.assemble(game(young))
    with pytest.raises(rw.RuleError, match="too old"):
        rules.dump(rules.step(rules.start()).state)
    with pytest.raises(rw.RuleError, match="too old"):
        rw.Match(rules).play()


def test_a_unit_may_be_nobodys():
    @rw.rule(hooks.resolve)
    def stray(turn, orders):
        turn.add("cat", "", "cat")

    match = rw.Match(rw.assemble(game(stray)))
    match.play()
    assert reloaded(match).state.units["cat"].side == ""


@pytest.mark.parametrize(("value", "saves"), [({10: 1, 2: 3}, True), ("\ud83d", False), (date.min, False)])
def test_an_event_verifies_after_loading_or_is_refused_by_name(value, saves):
    told = rw.EventType("told", "It is told.", fields=["news"])

    @rw.rule(hooks.resolve, owns=[told])
    def tell(turn, orders):
        turn.emit(told, news=value)

    match = rw.Match(rw.assemble(game(tell)))
    if saves:
        match.play()
        rw.Match.load(match.dump(), game=match.rules).verify()
    else:
        with pytest.raises(rw.RuleError, match=r"event told of the rule holder\.tell"):
            match.play()


@pytest.mark.parametrize(
    ("value", "written"),
    [
        (Stun(2), {"turns": 2}),
        (Tree([]), {"branches": []}),
        (Bag([], {}), {}),
        ({10: 1, 2: Level.LOW}, {2: 1, 10: 1}),
    ],
)
def test_digests_are_made_from_what_version_1_wrote(value, written):
    match, field = after_a_step(Poison | Stun | Tree | Bag | Mapping[int, int] | None, None, value)
    assert rw.plain(match.state[field], defaults=False) == written
    reloaded(match).verify()


def test_settings_are_checked_and_restored():
    level, effect = rw.Setting("holder.level", Level.LOW), rw.Setting[Poison | Stun]("holder.effect", Stun(2))
    parts = game(level, effect)
    match = rw.Match(rw.assemble(parts, settings={"holder.level": Level.HIGH}))
    settings = rw.Match.load(match.dump(), game=parts).rules.settings
    assert settings["holder.level"] is Level.HIGH
    assert settings["holder.effect"] == Stun(2)
    with pytest.raises(rw.AssemblyError, match="one of 1, 2"):
        rw.assemble(parts, settings={"holder.level": 99})
    with pytest.raises(rw.RuleError, match=r"setting holder\.odd cannot be saved"):
        rw.Match(rw.assemble(game(rw.Setting[int]("holder.odd", None)))).dump()


@pytest.mark.parametrize(
    "make",
    [
        lambda: (own := Counter(a=1), own),
        lambda: (own := defaultdict(int, a=1), own),
        lambda: (own := OrderedDict(a=1), own),
        lambda: (own := deque([1]), own),
        lambda: (own := {"a": 1}, (0, (own,))),
        lambda: (own := [1], rw.FrozenMap({"a": own})),
        lambda: (own := {1}, Point(own)),
        lambda: (own := [1], Bag(own)),
        lambda: (own := Counter(a=1), {"bag": Bag(counts=own)}),
        lambda: (own := [1], Circle(own)),
    ],
)
def test_a_mutable_value_cannot_change_a_state_that_holds_it(make):
    own, value = make()
    rules, field = holding(Any, None, value)
    state = rules.step(rules.start()).state
    before = repr(state[field])
    own.clear()
    assert repr(state[field]) == before
    assert {pickle.loads(pickle.dumps(state))} == {state}


def test_a_counter_and_a_list_still_work_but_do_not_change():
    match, field = after_a_step(tuple[Counter[str], Bag] | None, None, (Counter("aab"), Bag([1])))
    for counter, bag in (match.state[field], reloaded(match).state[field]):
        assert (counter["z"], counter.most_common(1), bag.items + [2]) == (0, [("a", 2)], [1, 2])  # noqa: RUF005
        assert counter + Counter("b") == Counter("aabb")
        counter.copy().update("z")
        for change in (counter.update, counter.subtract, bag.items.extend):
            with pytest.raises(rw.RuleError, match="immutable"):
                change("z")


def test_numpys_numbers_are_numbers():
    np = pytest.importorskip("numpy")
    match, field = after_a_step(
        tuple[int, bool, Mapping[int, int]] | None, None, (np.int64(3), np.True_, {np.int8(1): np.uint8(2)})
    )
    assert repr(match.state[field]) == repr(reloaded(match).state[field]) == "(3, True, {1: 2})"
    assert json.dumps(rw.plain({"a": np.arange(2), "b": np.float32(0.5)})) == '{"a": [0, 1], "b": 0.5}'
    rules = rw.assemble(race, settings={"race.length": np.int32(9)})
    state = rules.start({"units": [{"id": "a", "kind": "b", "side": "c", "at": "a1", "tired": np.int64(1)}]})
    assert repr((rules.settings["race.length"], state.units["a"][race.TIRED])) == "(9, 1)"
    with pytest.raises(rw.RuleError, match="float"):
        after_a_step(int, 0, np.float32(0.5))


def test_namesakes_in_two_rule_sets_each_load_as_their_own():
    def with_own_curse():
        @attrs.frozen
        class Curse(Effect):
            pass

        field = rw.GameField("effect", Effect())

        @rw.rule(hooks.resolve, owns=[field])
        def curse(turn, orders):
            turn[field] = Curse()

        return rw.assemble(game(curse))

    for rules in [with_own_curse(), with_own_curse()]:
        state = rules.step(rules.start()).state
        assert rules.load(rules.dump(state)) == state


def test_reading_a_setting_does_not_keep_its_class_alive():
    mood = enum.Enum("Mood", ["CALM", "WILD"])
    rw.Match(rw.assemble(game(rw.Setting("holder.mood", mood.CALM)), settings={"holder.mood": 2})).dump()
    alive = weakref.ref(mood)
    del mood
    gc.collect()
    assert alive() is None


def test_code_that_is_no_module_does_not_collect_its_declarations():
    names = {"__name__": "console", "rw": rw, "weakref": weakref}
    exec("alive = weakref.ref(rw.Setting('console.level', 1))", names)
    assert names["alive"]() is None
