import pytest

import rulewright as rw
from cards.table import DECK, HAND, PILE, STOCK, Table
from rulewright import hooks
from rulewright_cards import (
    CARD_MOVED,
    CARDS_SEEN,
    Card,
    Zone,
    cards,
    draw,
    gather,
    look,
    move,
    put,
    reveal,
    shuffle,
    swap,
)


def stacked(names="abcd", **options):
    table = Table(**options)
    table.do(put, "ann", DECK, list(names))
    return table


def test_cards_come_off_the_top_and_land_on_top_or_underneath():
    table = stacked()
    assert table.do(draw, "ann", DECK, PILE, 2) == ("a", "b")
    table.do(move, "ann", "d", DECK, PILE, bottom=True)
    table.do(draw, "ann", DECK, HAND, to="bob")
    assert (cards(table.state, "ann", PILE), cards(table.state, "bob", HAND)) == (("b", "a", "d"), ("c",))


def test_a_search_leaves_the_other_cards_in_order():
    table = stacked("abcbd")
    table.do(move, "ann", "b", DECK, HAND)
    assert cards(table.state, "ann", DECK) == tuple("acbd")


def test_a_drawn_card_is_counted_in_public_and_named_in_private():
    table = stacked()
    table.do(draw, "ann", DECK, HAND)
    public = ["A card goes from ann's deck to ann's hand."]
    assert table.told("bob") == table.told(None) == public
    assert table.told("ann") == [*public, "Seen in ann's hand: a."]
    assert [table.shown(viewer, "ann", HAND) for viewer in ("ann", "bob", None)] == [["a"], [None], [None]]
    assert table.shown("ann", "ann", DECK) == [None] * 3
    assert table.rules.view(table.state, everything=True)["zones"]["deck"]["ann"] == ["b", "c", "d"]


def test_a_revealed_card_is_named_to_all():
    table = stacked()
    table.do(draw, "ann", DECK, HAND, reveal=True)
    assert table.told("bob") == ["a goes from ann's deck to ann's hand."]


def test_a_look_shows_one_side_as_many_cards_as_there_are():
    table = stacked("ab")
    assert table.do(look, "bob", DECK, 3, of="ann") == ("a", "b")
    assert table.told("ann") == ["bob looks at 2 cards of ann's deck."]
    assert (table.shown("bob", "ann", DECK), table.shown("ann", "ann", DECK)) == (["a", "b"], [None, None])


def test_a_card_that_is_put_in_a_hand_is_named_only_to_its_owner():
    table = Table(add=[Card("king"), Card("spy")])
    table.do(put, "ann", HAND, ["spy"])
    assert table.told("bob") == ["ann's hand gains 1 card."]
    assert [table.shown(viewer, "ann", HAND) for viewer in ("ann", "bob", None)] == [["spy"], [None], [None]]
    guesses = {cards(table.rules.reseed(table.state, seed, "bob"), "ann", HAND) for seed in range(20)}
    assert guesses == {("king",), ("spy",)}
    with pytest.raises(rw.TooManyOutcomes, match="samples="):
        table.guesses("bob", "ann", HAND)


def test_a_card_that_could_be_anything_is_not_guessed():
    table = Table()
    table.do(put, "ann", HAND, ["spy"])
    with pytest.raises(rw.RuleError, match="Declare each `Card`"):
        table.rules.reseed(table.state, 1, "bob")


def test_a_revealed_pile_or_card_stays_where_it_is():
    table = Table().deal("ann", "abcd", hand=2)
    first, second = cards(table.state, "ann", HAND)
    assert table.do(reveal, "ann", HAND, second) == (second,)
    assert (table.told("bob"), table.shown("bob", "ann", HAND)) == (
        [f"Shown in ann's hand: {second}."],
        [second, None],
    )
    assert table.do(reveal, "ann", HAND) == cards(table.state, "ann", HAND) == (first, second)
    assert table.shown(None, "ann", HAND) == sorted([first, second])


def test_sides_that_swap_hands_know_both_and_a_gathering_hides_them_again():
    table = Table().deal("ann", "ab", hand=1).deal("bob", "xy", hand=1)
    (anns,), (bobs,) = cards(table.state, "ann", HAND), cards(table.state, "bob", HAND)
    table.do(swap, "ann", "bob", HAND)
    assert table.told("ann") == ["ann and bob exchange their hand cards.", f"Seen in ann's hand: {bobs}."]
    assert [table.shown(viewer, "bob", HAND) for viewer in ("ann", "bob", None)] == [[anns], [anns], [None]]
    table.do(gather, STOCK)
    assert sorted(cards(table.state, None, STOCK)) == [*"abxy"]
    assert (table.shown("ann", None, STOCK), table.shown("ann", "ann", HAND)) == ([None] * 4, [])


def test_a_shared_zone_is_the_same_pile_for_every_side():
    table = Table()
    table.do(put, None, STOCK, ["a", "b", "c"])
    assert (table.do(draw, "ann", STOCK, HAND), table.do(draw, "bob", STOCK, HAND)) == (("a",), ("b",))
    assert table.shown("ann", None, STOCK) == [None]


def test_a_shuffle_gives_each_distinct_order_as_often():
    table = stacked("aab")
    table.do(shuffle, "ann", DECK)
    odds = {cards(way.state, "ann", DECK): way.probability * 3 for way in table.rules.odds(table.state)}
    assert odds == {tuple("aab"): 1, tuple("aba"): 1, tuple("baa"): 1}


def test_triggers_hear_of_moves_and_of_hidden_faces():
    heard = []

    @rw.rule(hooks.on_event, on=[CARD_MOVED, CARDS_SEEN])
    def listen(turn, event):
        heard.append(event.fields.get("cards") or (event["source"], event["target"], event["card"]))

    stacked(add=[listen]).do(draw, "ann", DECK, STOCK)
    assert heard == [("deck", "stock", None), ("a",)]


@pytest.mark.parametrize(
    ("call", "arguments", "options", "message"),
    [
        (draw, ("bob", DECK, HAND), {}, "draws 1 card from bob's deck, which has no cards"),
        (draw, ("ann", DECK, HAND, 5), {}, "draws 5 cards from ann's deck, which has 4 cards"),
        (draw, ("ann", DECK, HAND, -1), {}, "counts -1 cards"),
        (move, ("ann", "z", DECK, HAND), {}, "moves 'z' from ann's deck, but no such card is there"),
        (move, ("ann", "c", DECK, HAND), {"within": 2}, "moves 'c' from the top 2 of ann's deck"),
        (draw, ("anne", DECK, HAND), {}, "handles the cards of 'anne', which is not a side.*ann"),
        (draw, (None, STOCK, HAND), {}, "handles the cards of None"),
        (reveal, ("ann", DECK, "z"), {}, "reveals 'z' in ann's deck, but no such card is there"),
        (swap, ("ann", "bob", STOCK), {}, "swaps piles of stock, which is shared"),
        (shuffle, ("ann", "deck"), {}, "gives 'deck' where a Zone belongs"),
        (shuffle, ("ann", Zone("other", "host")), {}, "uses the zone other, which is not declared"),
        (put, ("ann", DECK, "bolt"), {}, "puts a str in a zone"),
        (put, ("ann", DECK, [7]), {}, "puts 7 in a zone"),
    ],
)
def test_a_wrong_call_names_its_rule(call, arguments, options, message):
    with pytest.raises(rw.RuleError, match=f"^table.act {message}"):
        stacked().do(call, *arguments, **options)


def test_a_rule_may_take_what_there_is():
    assert stacked("ab").do(draw, "ann", DECK, HAND, 5, or_fewer=True) == ("a", "b")


def test_a_zone_is_checked_as_it_is_declared():
    with pytest.raises(rw.AssemblyError, match="'everyone', 'owner' or 'host'"):
        Zone("deck", "nobody")
    with pytest.raises(rw.AssemblyError, match="no owner"):
        Zone("deck", "owner", shared=True)


def test_a_picture_has_the_known_cards_face_up_with_their_text():
    table = stacked("ab", add=[Card("a", "Wins.")])
    table.do(look, "ann", DECK, 1)
    picture = rw.Picture(table.rules.view(table.state, "ann"))
    table.rules.query(None, hooks.draw, picture)
    (deck,) = (mark for mark in picture.marks if (mark["name"], mark["side"]) == ("deck", "ann"))
    assert deck["cards"] == [{"name": "a", "text": "Wins.", "id": "a"}, None]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda values: values["card_piles"]["deck"]["ann"].pop(), "exactly one pile"),
        (lambda values: values["card_piles"].update(dek={}), "'dek', which is no zone"),
        (lambda values: values["card_piles"]["deck"].update(eve=[]), "unknown side"),
        (lambda values: values["card_knowledge"]["bob"][0]["faces"].pop(), "What bob knows"),
        (lambda values: values["card_knowledge"]["bob"][0]["slots"].append(99), "What bob knows"),
    ],
)
def test_a_damaged_dump_is_refused(damage, message):
    table = stacked()
    data = table.rules.dump(table.state)
    assert table.rules.load(data) == table.state
    damage(next(part for part in data.values() if isinstance(part, dict) and "card_piles" in part))
    with pytest.raises(rw.InvalidData, match=message):
        table.rules.load(data)
