from __future__ import annotations

import enum
import pickle
import re
from fractions import Fraction
from types import SimpleNamespace
from typing import Literal, NewType

import attrs
import pytest

import rulewright as rw
from rulewright import hooks
from rulewright.testing import Position

Cell = NewType("Cell", str)
DONE = rw.EventType("done", "{order}")


@rw.order("{actor}: push {target} {cells}")
class Push(rw.Order):
    target: str
    cells: int


@rw.order("{actor}: go {cell}")
class Go(rw.Order):
    cell: Cell


@rw.order("{actor}: go home")
class GoHome(rw.Order):
    pass


@rw.order("{actor}: give {gift} to {target}", type="present")
class Give(rw.Order):
    gift: str
    target: str


@rw.order("{actor}: say {words}")
class Say(rw.Order):
    host_only = True
    words: str


@rw.rule(hooks.setup, owns=[Push, Go, GoHome, Give, Say, DONE])
def setup(turn, scenario):
    turn.board = rw.SquareBoard([["plain"] * 3])
    turn.add("fox", "red", "fox", "a1")
    turn.add("Big Bear", "blue", "bear", "b1")


@rw.rule(hooks.actors)
def actors(turn):
    return ["fox"]


@rw.rule(hooks.list_orders)
def listing(turn, actor):
    return [
        Push(actor, "Big Bear", 1),
        Go(actor, "c1"),
        GoHome(actor),
        Give(actor, "map to town", "Big Bear"),
    ]


@rw.rule(hooks.carry_out)
def report(turn, order):
    turn.emit(DONE, order=repr(order))


GAME = SimpleNamespace(setup=setup, actors=actors, listing=listing, report=report)
RULES = rw.assemble(GAME)
START = RULES.start(seed=0)


def played(text):
    return str(RULES.step(START, text).events[0])


def applied(cls, text):
    """What a host's order of this class is read as."""
    rule = rw.rule(hooks.carry_out, id="extra", owns=[cls])(lambda turn, order: None)
    rules = rw.assemble(GAME, add=[rule])
    return str(rules.apply(rules.start(seed=0), text).events[0])


def test_a_template_gives_a_frozen_class_with_a_type_and_a_text():
    order = Push("fox", "bear", 2)
    assert (order.type, str(order)) == ("push", "fox: push bear 2")
    assert (GoHome.type, Give.type) == ("go_home", "present")
    assert pickle.loads(pickle.dumps(order)) == order
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        order.cells = 3


@pytest.mark.parametrize(
    "text",
    [
        "fox: push Big Bear 1",
        "FOX PUSH big bear 1",
        " fox :push  Bíg Bear, 1",
        "push big bear 1",
        "Push Big Bear 1.",
    ],
)
def test_a_listed_order_is_read_as_people_type_it(text):
    assert played(text) == repr(Push("fox", "Big Bear", 1))


def test_the_listing_settles_overlaps_and_values_that_hold_the_templates_words():
    assert played("fox: go home") == repr(GoHome("fox"))
    assert played("fox: go C1") == repr(Go("fox", "c1"))
    assert played("fox: give map to town to big bear") == repr(Give("fox", "map to town", "Big Bear"))


@pytest.mark.parametrize(
    "order", ["fox: push big bear 2", "Fox push Big Bear 2.", "push big bear 2", Push("fox", "Big Bear", 2)]
)
def test_an_unlisted_order_is_refused_with_the_nearest_listed_one(order):
    [refusal] = RULES.check(START, order)
    assert refusal.code == "not_listed"
    assert refusal.fields["nearest"][0] == "fox: push Big Bear 1"


def test_a_check_can_refuse_a_listed_order():
    tired = rw.Reason("tired", "Too tired.")
    check = rw.rule(hooks.check_order, on=Push, id="tired", owns=[tired])(
        lambda turn, order: turn.refuse(tired)
    )
    rules = rw.assemble(GAME, add=[check])
    assert [refusal.code for refusal in rules.check(rules.start(seed=0), "push big bear 1")] == ["tired"]


@pytest.mark.parametrize(
    "text", ["fox: push", "fox: push bear far", "fox: push bear 1.5", "fox: push it to me"]
)
def test_a_wrong_form_is_refused_with_the_form_that_was_meant(text):
    [refusal] = RULES.check(START, text)
    assert (refusal.code, refusal.message) == ("wrong_form", "Write it as '<actor>: push <target> <cells>'.")


def test_other_text_is_shown_every_form_but_the_hosts():
    [refusal] = RULES.check(START, "dance")
    assert len(refusal.fields["forms"]) == 4
    assert "say" not in refusal.message


@pytest.mark.parametrize(
    "words", ["hello", "Note: dusk, then say no more.", ": )", "a b c d e f g h i j k l m"]
)
def test_a_hosts_order_needs_no_listing_and_keeps_its_text_whole(words):
    order = Say("red", words)
    assert str(RULES.apply(START, str(order)).events[0]) == repr(order)
    assert RULES.check(START, str(order))[0].code == "host_only"


def test_every_type_of_field_is_read_in_a_class_that_a_function_defines():
    class Pace(enum.Enum):
        WALK = 1
        RUN = "at a run"

    @rw.order("{actor}: roll {count}d{sides} {pace} {hand} {odds} {loud} vía {cells}")
    class Odd(rw.Order):
        host_only = True
        count: int
        sides: int
        pace: Pace
        hand: Literal["left", "right"]
        odds: Fraction
        loud: bool
        cells: tuple[Cell, ...]

    order = Odd("red", 2, 6, Pace.RUN, "left", Fraction(3, 2), True, ("a1", "b1"))
    assert str(order) == "red: roll 2d6 at a run left 3/2 yes vía a1 b1"
    for text in str(order), "RED roll 2D6 At a Run LEFT 1.5 Yes via A1 B1":
        assert applied(Odd, text) == repr(order)
    nowhere = attrs.evolve(order, pace=Pace.WALK, cells=())
    assert applied(Odd, str(nowhere)) == repr(nowhere)


def test_a_known_name_settles_where_a_value_ends():
    @rw.order("{actor}: swap {first} {second} {{now}}")
    class Swap(rw.Order):
        host_only = True
        first: str
        second: str

    assert applied(Swap, "red: swap big bear fox {now}") == repr(Swap("red", "Big Bear", "fox"))


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("{actor}: hit {taget}", "has the unknown field 'taget'. Did you mean 'target'?"),
        ("{actor}: hit", "must have {target} once"),
        ("hit {target}", "must have {actor} once"),
        ("{actor}: hit {target} {target}", "must have {target} once"),
        ("{actor}: hit {target", "cannot be read"),
        ("{actor}: hit {target:>5}", "cannot be read: write {target} with no format"),
        ("{actor}:\nhit {target}", "cannot be read: an order is one line"),
        ("{actor}{target}", "needs a space between its fields"),
    ],
)
def test_a_wrong_template_is_refused_in_the_name_of_its_class(template, message):
    with pytest.raises(rw.AssemblyError, match=re.escape(f"The template of Strike {message}")):

        @rw.order(template)
        class Strike(rw.Order):
            host_only = True
            target: str


def test_a_wrong_class_is_refused():
    class Aim(rw.Order):
        angle: float

    @attrs.frozen
    class Frozen(rw.Order):
        angle: int

    for cls, message in (
        (Aim, "cannot write angle"),
        (Frozen, "Leave those out"),
        (int, "subclass of rw.Order"),
    ):
        with pytest.raises(rw.AssemblyError, match=message):
            rw.order("{actor}: aim {angle}")(cls)
    with pytest.raises(rw.AssemblyError, match="takes a template"):
        rw.order(Aim)


def test_a_template_adds_an_order_to_the_skirmish():
    @rw.order("{actor}: taunt {target}")
    class Taunt(rw.Order):
        target: str

    @rw.rule(hooks.list_orders, owns=[Taunt, DONE])
    def taunts(turn, actor):
        return [Taunt(actor, id) for id, unit in turn.units.items() if unit.side != turn.units[actor].side]

    @rw.rule(hooks.carry_out, on=Taunt)
    def taunt(turn, order):
        turn.emit(DONE, order=f"{order.actor} taunts {order.target}.")

    position = Position(rw.assemble("skirmish", add=[taunts, taunt]), map="P\nP\nP")
    position.place("robot", "a1").place("fox", "a2", facing="n").place("duck", "a3")
    assert {"fox: taunt robot", "fox: attack"} <= {*position.legal("fox")}
    assert position.refusal("fox: taunt duck").code == "not_listed"
    assert position.refusal("fox: taunt").code == "wrong_form"
    assert str(position.play("Fox taunt Robot").events[0]) == "fox taunts robot."
    assert "fox" not in position.rules.actors(position.state)


@rw.order("{actor}: hand {gift} {friend}")
class Hand(rw.Order):
    gift: str
    friend: str


def test_a_text_that_two_listed_orders_share_is_never_played_as_either():
    twins = [Hand("fox", "red", "gem keeper"), Hand("fox", "red gem", "keeper")]
    more = rw.rule(hooks.list_orders, id="more", owns=[Hand])(lambda turn, actor: twins)
    match = rw.Match(rw.assemble(GAME, add=[more]), seed=0)
    with pytest.raises(rw.IllegalOrder, match=r"both Hand.*'red'.* and Hand.*'red gem'"):
        match.play("fox: hand red gem keeper")
    for order in twins:
        with pytest.raises(rw.RuleError, match="Give Hand a template that sets its fields apart"):
            match.play([order])
    match.play([Go("fox", "c1")])
    match.verify()
    assert len(match.history) == 1


def test_a_match_records_a_hosts_order_only_if_its_text_reads_back():
    @rw.order("{actor}: rename {old} {new}")
    class Rename(rw.Order):
        host_only = True
        old: str
        new: str

    rule = rw.rule(hooks.carry_out, id="extra", owns=[Rename])(lambda turn, order: None)
    match = rw.Match(rw.assemble(GAME, add=[rule]), seed=0)
    with pytest.raises(rw.RuleError, match="Its text is read as"):
        match.apply(Rename("host", "old inn", "tavern"))
    match.apply(Rename("host", "inn", "new tavern"))
    match.verify()
