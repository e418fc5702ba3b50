"""Values that Python finds equal, or that have the same attributes, stay apart in play, odds and views."""

import dataclasses
import enum
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

import attrs
import pytest

import rulewright as rw
from storage.holder import game, holding


class Poison(NamedTuple):
    turns: int


class Stun(NamedTuple):
    turns: int


Suit = enum.IntEnum("Suit", ["CLUBS"])
Rank = enum.IntEnum("Rank", ["ACE"])


@attrs.frozen
class Gem:
    worth: int = 1


@attrs.frozen
class Fake:
    worth: int = 1


@attrs.frozen
class Ruby(Gem):
    pass


@attrs.frozen
class Case:
    inside: Gem | Fake | Poison | Stun


LOOKALIKES = [
    (Poison | Stun, Poison(2), Stun(2)),
    (Suit | Rank, Suit.CLUBS, Rank.ACE),
    (int | Suit, 1, Suit.CLUBS),
    (tuple[Poison | Stun, ...], (Poison(2),), (Stun(2),)),
    (Case, Case(Poison(2)), Case(Stun(2))),
]


@pytest.mark.parametrize(("cls", "one", "other"), LOOKALIKES)
@pytest.mark.parametrize("kind", [rw.GameField, rw.UnitField])
def test_odds_keep_equal_members_of_a_union_apart(kind, cls, one, other):
    field = kind[cls | None]("held", None)

    @rw.rule(rw.hooks.resolve, owns=[field])
    def draw(turn, orders):
        holder = turn.add("pawn", "one", "pawn") if kind is rw.UnitField else turn
        holder[field] = turn.rng.choice([one, other, one])

    rules = rw.assemble(game(draw))
    found = [
        (branch.probability, repr(branch.state.units.get("pawn", branch.state)[field]))
        for branch in rules.odds(rules.start())
    ]
    assert found == [(Fraction(2, 3), repr(one)), (Fraction(1, 3), repr(other))]


GEM, FAKE = {"$type": "Gem", "worth": 1}, {"$type": "Fake", "worth": 1}


@pytest.mark.parametrize(
    ("cls", "value", "shown"),
    [
        (Gem, Gem(), {"worth": 1}),
        (Gem, Ruby(), {"$type": "Ruby", "worth": 1}),
        (tuple[Gem | Fake, ...], (Gem(), Fake()), [GEM, FAKE]),
        (frozenset[Gem | Fake], {Gem(), Fake()}, [FAKE, GEM]),
        (Mapping[str, Case], {"hall": Case(Fake())}, {"hall": {"inside": FAKE}}),
    ],
)
def test_a_view_names_a_class_that_the_fields_type_leaves_open(cls, value, shown):
    rules, _ = holding(cls | None, None, value)
    assert rules.view(rules.step(rules.start()).state)["held"] == shown


@dataclasses.dataclass
class Purse:
    coins: int = 0


@attrs.define
class Pocket:
    coins: int = 0


@attrs.frozen
class Coat:
    pockets: tuple[Pocket, ...] = ()


@pytest.mark.parametrize(("default", "name"), [(Purse(), "Purse"), (Coat(), "Pocket")])
def test_a_class_that_is_not_frozen_is_refused(default, name):
    with pytest.raises(rw.AssemblyError, match=f"held>, whose class {name} is not frozen"):
        holding(type(default), default, default)


@pytest.mark.parametrize(("cls", "default", "given"), [*LOOKALIKES, (Gem | Fake, Gem(2), Fake(2))])
def test_a_setting_keeps_its_member_of_a_union(cls, default, given):
    parts = game(rw.Setting[cls]("holder.odd", default), rw.Setting("holder.other", 1))
    rules = rw.assemble(parts, settings={"holder.odd": given})
    loaded = rw.Match.load(rw.Match(rules).dump(), game=parts).rules
    for each in (rules, rules.changed(settings={"holder.other": 2}), loaded):
        assert repr(each.settings["holder.odd"]) == repr(given)
    dump = rules.dump(rules.start())
    loaded.load(dump)
    with pytest.raises(rw.InvalidData, match=r"holder\.odd"):
        rw.assemble(parts).load(dump)


@pytest.mark.parametrize(("cls", "default", "value"), LOOKALIKES)
@pytest.mark.parametrize("kind", [rw.GameField, rw.UnitField])
def test_another_member_that_equals_the_default_is_kept_and_saved(kind, cls, default, value):
    field = kind[cls]("held", default)

    @rw.rule(rw.hooks.resolve, owns=[field])
    def put(turn, orders):
        holder = turn.add("pawn", "one", "pawn") if kind is rw.UnitField else turn
        holder[field] = value

    match = rw.Match(rw.assemble(game(put)))
    match.play()
    loaded = rw.Match.load(match.dump(), game=match.rules)
    loaded.verify()
    for state in (match.state, loaded.state):
        assert repr(state.units.get("pawn", state)[field]) == repr(value)
