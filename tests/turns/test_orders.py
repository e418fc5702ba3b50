import enum
import pickle

import pytest

import rulewright as rw
import rulewright_turns as turns
from rulewright import hooks
from turns.table import EXAMPLES, GAMES, game, legal, play, refusal

CROSSES = rw.assemble(EXAMPLES / "tic_tac_toe.py")
mark = CROSSES.order_types["mark"]
AUCTION = rw.assemble(GAMES / "auction.py", settings={"auction.players": 2})


def offering(template="pick {item}", **options):
    @rw.order(template, **options)
    def pick(turn, side, item):
        pass

    return pick


def test_the_function_becomes_the_orders_class():
    order, state = mark("x", "b2"), CROSSES.start()
    assert (str(order), order.cell, pickle.loads(pickle.dumps(order))) == ("x: mark b2", "b2", order)
    assert CROSSES.describe(state, order).items() >= {"type": "mark", "actor": "x", "cell": "b2"}.items()
    assert CROSSES.parse(state, CROSSES.describe(state, order)) == order
    assert CROSSES.declared(rw.OrderForm)["mark"].texts(order) == {"cell": "b2"}


@pytest.mark.parametrize("text", ["mark b2", "x: mark b2", "X MARK B2.", " x,  mark: b2"])
def test_an_order_is_read_as_people_type_it(text):
    assert CROSSES.parse(CROSSES.start(), text) == mark("x", "b2")


@pytest.mark.parametrize(
    ("order", "code", "message"),
    [
        ("mark b2", "taken", "b2 is taken."),
        ("mark b22", "not_an_option", "The cell cannot be 'b22'. Did you mean 'b2'?"),
        ("mark", "wrong_form", "Write it as 'mark <cell>'."),
        ("x: mark a1", "out_of_turn", "x cannot act now: the game waits for o."),
        (mark("o", ["a1"]), "not_an_option", "The cell cannot be 'a1'. Give it as 'a1', not as ['a1']."),
    ],
)
def test_a_refusal_says_why(order, code, message):
    found = refusal(CROSSES, play(CROSSES, "mark b2"), order)
    assert (found.code, found.message) == (code, message)


def test_a_checks_sentence_and_an_orders_event_can_be_translated():
    words = "refusal-taken = { $cell } está ocupada.\nevent-mark = { $actor } marca { $cell }."
    rules = CROSSES.changed(add=[rw.Translations("mine", {"es": words})])
    result = rules.step(rules.start(), "mark b2")
    assert result.events[0].say("es") == "x marca b2."
    assert refusal(rules, result.state, "mark b2").say("es") == "b2 está ocupada."


class Suit(enum.Enum):
    HEARTS = 1


@pytest.mark.parametrize(
    ("value", "texts"),
    [
        (frozenset({10, 4}), ["4 10", "10, 4"]),
        (frozenset(), ["none", ""]),
        (("a1", "b2"), ["a1 b2", "A1, B2"]),
        (None, ["none"]),
        (True, ["yes"]),
        (-3, ["-3"]),
        (Suit.HEARTS, ["hearts"]),
        ("Élan vital", ["Élan vital", "elan VITAL"]),
    ],
)
def test_every_kind_of_option_is_written_and_read_back(value, texts):
    pick = offering(item=[value, "other"])
    rules = game(pick)
    assert str(pick("ann", value)) == f"ann: pick {texts[0]}"
    assert {rules.parse(rules.start(), f"pick {text}") for text in texts} == {pick("ann", value)}


def test_a_tuple_is_read_only_in_its_own_order_and_case_tells_options_apart():
    rules = game(offering(item=[(1, 4), "k", "K"]))
    assert refusal(rules, rules.start(), "pick 4 1").code == "not_an_option"
    assert [rules.parse(rules.start(), f"pick {text}").item for text in "kK"] == ["k", "K"]


def test_options_come_once_each_and_a_set_of_them_is_sorted():
    for options in lambda turn, side: "abab", {"b", "a"}, iter("ab"):
        rules = game(offering(item=options))
        assert legal(rules, rules.start()) == ["pick a", "pick b", "wait"]


def test_templates_may_overlap_or_have_no_words():
    @rw.order("play {card}", card=["guard", "maid"])
    def alone(turn, side, card):
        pass

    @rw.order("play {card} on {target}", card=["guard"], target=["bob"])
    def aimed(turn, side, card, target):
        pass

    @rw.order("{target}{number}", target=["ann", "bob"], number=[1, 12])
    def bare(turn, side, target, number):
        pass

    rules = game(alone, aimed, bare)
    state = rules.start()
    assert all(
        rules.parse(state, text) == it
        for it in rules.legal_orders(state, "ann")
        for text in (str(it), str(it)[5:])
    )
    assert refusal(rules, state, "play maid on bob").message.startswith("The card cannot be 'maid'.")


def test_another_spelling_is_read_too():
    rules = rw.assemble(GAMES / "liars_dice.py")
    assert str(rules.parse(rules.start(), "2x5")) == "ann: claim 2 of 5"


def test_an_order_belongs_to_its_phases_and_options_may_depend_on_the_state():
    assert refusal(AUCTION, AUCTION.start(), "ann: keep 1 2").code == "not_in_phase"
    state = play(AUCTION, ["ann: bid 3", "bob: bid 1"], "keep 3 1")
    assert legal(AUCTION, state, "ann") == ["bid 0", "bid 1", "bid 2"]
    assert refusal(AUCTION, state, "ann: bid 3").code == "not_an_option"
    assert refusal(AUCTION, state, "bid 1").message == "Write it as '<actor>: bid <coins>'."


def test_checks_run_as_written_once_their_fields_are_chosen_and_only_for_the_order_at_hand():
    calls = []

    @rw.order("move {source} {target}", source=range(50), target=range(50))
    def move(turn, side, source, target):
        pass

    @move.refuse_if("{target} is {gap} away.")
    def z_far(turn, side, source, target):
        calls.append((source, target))
        return abs(source - target) > 1 and {"gap": abs(source - target)}

    @move.refuse_if("Odd.")
    def a_odd(turn, side, target):
        return target % 2

    @move.refuse_if("Not yours.")
    def not_yours(turn, side, source):
        return source != 7

    rules = game(move, z_far, a_odd, not_yours)
    state = rules.start()
    assert [refusal(rules, state, f"move {it}").message for it in ("1 11", "7 11", "7 7")] == [
        "Not yours.",
        "11 is 4 away.",
        "Odd.",
    ]
    assert {*calls} == {(7, 11), (7, 7)}
    calls.clear()
    assert legal(rules, state) == ["move 7 6", "move 7 8", "wait"]
    assert len(calls) == 50


def test_a_check_from_outside_can_serve_two_orders_and_binds_only_where_it_is_added():
    pick = offering(item="ab")

    @mark.refuse_if("Not in round 1.")
    @pick.refuse_if(rw.Reason("too_soon", "{actor} must wait."))
    def early(turn, side):
        return turn.number == 1

    assert refusal(game(pick, early), game(pick).start(), "pick a").code == "too_soon"
    assert refusal(CROSSES.changed(add=[early]), CROSSES.start(), "mark a1").rule == "local.mark"
    assert len(legal(CROSSES, CROSSES.start())) == 9


def test_the_rules_are_a_group_whose_members_can_be_removed_or_replaced():
    free = CROSSES.changed(without=["tic_tac_toe.mark.taken"])
    assert len(legal(free, play(free, "mark b2"))) == 9

    @rw.rule(hooks.carry_out, replaces="tic_tac_toe.mark.effect")
    def resign(turn, order):
        turns.end_game(turn, rw.Outcome("o", order.cell))

    result = CROSSES.changed(add=[resign]).step(CROSSES.start(), "mark c3")
    assert [*map(str, result.events)] == ["x: mark c3", "Winner: o. c3"]
    rules = CROSSES.changed(add=[offering(item="a", replaces="tic_tac_toe.mark")])
    assert legal(rules, rules.start()) == ["pick a"]
    assert refusal(rules, rules.start(), mark("x", "a1")).code == "unknown_order"


def test_ordinary_checks_and_triggers_take_the_order():
    corner = rw.Reason("corner", "No corners.")

    @rw.rule(hooks.check_order, on=mark, owns=[corner])
    def no_corners(turn, order):
        return turn.refuse(corner) if order.cell in ("a1", "a3", "c1", "c3") else None

    @rw.rule(hooks.on_event, on=mark)
    def centre(turn, event):
        if event["cell"] == "b2":
            turns.play_again(turn)

    rules = CROSSES.changed(add=[no_corners, centre])
    assert legal(rules, play(rules, "mark b2"), "x") == ["mark b1", "mark a2", "mark c2", "mark b3"]


@pytest.mark.parametrize(
    ("told_to", "fog", "told"),
    [
        ("everyone", False, ["ann", "bob"]),
        ("everyone", True, ["ann"]),
        ("owner", False, ["ann"]),
        ("host", False, []),
    ],
)
def test_an_orders_text_is_told_to_its_audience(told_to, fog, told):
    dark = rw.rule(hooks.sight, id="toy.dark")(lambda turn, side: [])
    rules = game(offering(item="a", told_to=told_to), *[dark] * fog)
    result = rules.step(rules.start(), "pick a")
    assert [side for side in ("ann", "bob") if result.events_for(side)] == told


def test_the_first_options_are_every_sides_actions():
    state = CROSSES.start()
    keys = [[key for keys in CROSSES.query(state, hooks.actions, side) for key in keys] for side in "xo"]
    assert keys[0] == keys[1] == legal(CROSSES, state)


def checked(sentence, function):
    pick = offering(item="a")
    return pick, pick.refuse_if(sentence)(function)


def of_the_item(turn, side, item):
    return {"count": 1}


def of_no_colour(turn, side, item):
    return item == "a"


def of_a_stranger(turn, side, itme):
    return True


def of_no_side(turn, item):
    return True


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        (lambda: [offering(item="a", during="biding")], "no phase. Did you mean 'bidding'"),
        (lambda: [offering("pick {type}", type="ab")], "call {type} something else"),
        (lambda: [offering(item=lambda turn, side, other: "a")], "rule some out with `refuse_if`"),
        (lambda: [offering(item=lambda turn: "a")], r"must be a function of \(turn, side\)"),
        (lambda: [offering(item=[1, "1"])], "written alike"),
        (lambda: [offering(item=[])], "There are none"),
        (lambda: [offering(item=3)], "an iterable"),
        (lambda: [offering()], "needs the options of item"),
        (lambda: [offering(item="a", durnig="bidding")], "no parameter 'durnig'"),
        (lambda: [offering("pick", item="a")], "must have {item} once"),
        (lambda: [offering("{actor}: pick {item}", item="a")], "leaves out the actor"),
        (lambda: checked("{cuont} of {item}.", of_the_item), "unknown field {cuont}"),
        (lambda: checked("It is {colour}.", of_no_colour), "unknown field {colour}"),
        (lambda: checked("No.", of_a_stranger), "Did you mean 'item'"),
        (lambda: checked("No.", of_no_side), r"must take \(turn, side\)"),
    ],
)
def test_a_mistake_does_not_assemble(parts, message):
    with pytest.raises(rw.AssemblyError, match=message):
        game(*parts(), players=turns.Players("ann", phases={"bidding": turns.seats}))


def test_an_order_joins_a_game_that_has_its_own_notation():
    @rw.order("dance {steps}", steps=[1, 2], actor="unit")
    def dance(turn, unit, steps):
        pass

    @dance.refuse_if("{unit} is too tired.")
    def tired(turn, unit, steps):
        return steps == 2

    rules = rw.assemble("skirmish", add=[dance, tired])
    state = rules.start(seed=1)
    (unit,) = rules.actors(state)
    assert str(rules.step(state, "dance 1").events[0]) == f"{unit}: dance 1"
    assert refusal(rules, state, "dance 2").message == f"{unit} is too tired."


def test_a_set_in_an_orders_data_is_read_in_any_order():
    pick = offering(item=[frozenset({1, 4}), frozenset({2})])
    rules = game(pick)
    data = {"type": "pick", "actor": "ann", "item": [4, 1]}
    assert rules.parse(rules.start(), data) == pick("ann", frozenset({1, 4}))
