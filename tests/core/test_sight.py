"""One rule of sight reaches views, events, orders, guesses and odds."""

import json
from fractions import Fraction

import pytest

import rulewright as rw
from core.table import LIFE, SAID, SCORE, game
from rulewright import hooks
from rulewright_damage import Hit, damage_stage, deal

WALKED = rw.EventType(
    "walked",
    "{unit} walks {way} from {start} to {end}.",
    units="unit",
    cells=("start", "end"),
    revealing="way",
)
SHOT = rw.EventType("shot", "{shooter} shoots {target}.", units=("shooter", "target"))
IN_THE_WAY = rw.Reason("in_the_way", "{unit} is there.")


@rw.rule(hooks.sight)
def fog(turn, side):
    return {
        cell for unit in turn.units.values() if unit.side == side for cell in turn.board.reach(unit.at, 1)
    }


@rw.order("{actor}: leap {cell}")
class Leap(rw.Order):
    cell: str


@rw.rule(hooks.list_orders, owns=[Leap, IN_THE_WAY])
def leaps(turn, actor):
    return [Leap(actor, cell) for cell in turn.board.cells]


@rw.rule(hooks.check_order, on=Leap)
def occupied(turn, order):
    return next((turn.refuse(IN_THE_WAY, unit=unit.id) for unit in turn.units_at(order.cell)), None)


@rw.rule(hooks.carry_out, on=Leap)
def leap(turn, order):
    turn.units["ant"].at = order.cell


def foggy(action=lambda turn: None, *more):
    """Red's ant on a1 sees a1 and b1, and blue's bee on g1 sees f1 and g1."""
    rules = game(action, fog, WALKED, SHOT, leaps, occupied, leap, *more)
    return rules, rules.start(seed=1)


def walk(turn, *cells):
    bee = turn.units["bee"]
    for cell in cells:
        start, bee.at = bee.at, cell
        turn.emit(WALKED, unit="bee", start=start, end=cell, way="west")


def told(result, side):
    return [event["sentence"] for event in result.events_for(side)]


def test_a_view_has_what_its_side_sees_and_a_spectator_s_what_all_see():
    rules, start = foggy()
    seen = {side: rules.view(start, side) for side in ("red", "blue", None)}
    assert {side: (list(view["units"]), view["sight"]) for side, view in seen.items()} == {
        "red": (["ant"], ["a1", "b1"]),
        "blue": (["bee"], ["f1", "g1"]),
        None: ([], []),
    }
    assert list(rules.view(start, everything=True)["units"]) == ["ant", "bee"]


def test_an_event_is_told_to_those_who_see_one_of_its_units_without_what_they_miss():
    rules, start = foggy(lambda turn: (turn.emit(SHOT, shooter="bee", target="ant"), walk(turn, "d1", "b1")))
    result = rules.step(start)
    assert told(result, "red") == ["someone shoots ant.", "bee walks something from somewhere to b1."]
    assert result.events_for("red")[1]["fields"] == {"unit": "bee", "start": None, "end": "b1", "way": None}
    assert told(result, "blue")[:2] == ["bee shoots someone.", "bee walks west from g1 to d1."]
    assert {event["audience"] for event in result.events_for("red")} == {None}
    assert str(result.events[0]) == "bee shoots ant."
    assert not result.events[0].seen_by("red")


def test_a_unit_that_came_into_sight_is_still_named_once_it_is_gone():
    def fall(turn):
        walk(turn, "b1")
        turn.remove("bee")
        turn.emit(SHOT, shooter="ant", target="bee")

    rules, start = foggy(fall)
    assert told(rules.step(start), "red")[1] == "ant shoots bee."


def test_a_trigger_does_not_announce_what_was_not_seen():
    @rw.rule(hooks.on_event, on=WALKED)
    def creak(turn, event):
        turn.emit(SAID, word="creak")

    rules, start = foggy(lambda turn: walk(turn, "f1"), creak)
    result = rules.step(start)
    assert (told(result, "red"), told(result, "blue")[1]) == ([], "creak")


def test_a_saved_match_remembers_who_was_told_what():
    rules, _ = foggy(lambda turn: walk(turn, "d1", "b1"))
    match = rw.Match(rules, seed=1)
    result = match.play()
    loaded = rw.Match.load(json.loads(json.dumps(match.dump())), game=rules)
    again = rw.Result(loaded.state, loaded.history[0].events)
    assert [again.events_for(side) for side in ("red", None)] == [
        result.events_for(side) for side in ("red", None)
    ]


def test_an_order_is_judged_without_the_unseen_and_becomes_the_default_if_they_stop_it():
    rules, start = foggy()
    assert Leap("red", "g1") in rules.legal_orders(start, "red")
    assert rules.check(start, "red: leap g1") == []
    result = rules.step(start, "red: leap g1")
    assert result.state.units["ant"].at == "a1"
    assert told(result, "red") == [
        "The order 'red: leap g1' is dropped. Something that red could not see prevents it."
    ]
    assert told(result, "blue") == []


def test_a_cloak_hides_a_unit_in_plain_sight():
    @rw.rule(hooks.conceal)
    def cloak(turn, side):
        return ["ant", "bee"]

    rules = game(lambda turn: None, cloak)
    start = rules.start()
    assert list(rules.view(start, "red")["units"]) == ["ant"]
    assert len({rules.reseed(start, seed, "red").units["bee"].at for seed in range(60)}) == 6


@rw.rule(hooks.check_state)
def dry_land(turn):
    return [f"{unit.id} is in the pond." for unit in turn.units.values() if unit.at == "e1"]


def test_reseeding_puts_unseen_units_where_they_could_be_wherever_they_really_are():
    rules, start = foggy(lambda turn: walk(turn, "d1"), dry_land)
    elsewhere = rules.step(start).state
    guesses = [[rules.reseed(state, seed, "red").units for seed in range(40)] for state in (start, elsewhere)]
    assert guesses[0] == guesses[1]
    assert {(units["ant"].at, units["bee"].at) for units in guesses[0]} == {("a1", f"{c}1") for c in "cdfg"}


def test_a_side_s_odds_cover_all_that_it_may_guess():
    def snipe(turn):
        turn[SCORE] = int(turn.units["bee"].at == "g1")

    def chance(branches):
        return sum(branch.probability for branch in branches if branch.state[SCORE])

    rules, start = foggy(snipe)
    assert chance(rules.odds(start)) == 1
    assert chance(rules.odds(start, side="red")) == Fraction(1, 5)
    assert chance(rules.odds(start, side="blue")) == 1
    assert 0.1 < chance(rules.odds(start, side="red", samples=200)) < 0.3
    with pytest.raises(rw.TooManyOutcomes, match="Pass `samples=`"):
        rules.odds(start, side="red", limit=3)


def test_a_paused_rule_s_knowledge_of_an_unseen_unit_is_guessed_again():
    where = rw.Question("where", "Where is it?")

    def riddle(turn):
        at = turn.units["bee"].at
        turn[SCORE] = int(turn.ask("red", where, turn.board.cells) == at)

    rules, start = foggy(riddle, where)
    paused = rules.step(start).state
    assert {rules.step(rules.reseed(paused, seed, "red"), "g1").state[SCORE] for seed in range(25)} == {0, 1}


@pytest.mark.parametrize(
    "how", [{"secret": True}, {"owns": [rw.UnitField("champion", False, seen_by="owner")]}]
)
def test_players_get_neither_a_secret_rule_s_id_nor_the_working_that_it_is_part_of(how):
    @rw.rule(damage_stage, phase="amount", **how)
    def hidden_blow(turn, hit):
        hit.amount += 2
        turn.emit(SAID, word="ouch")

    def strike(turn):
        deal(turn, Hit(turn.units["ant"], turn.units["bee"]))

    rules = game(strike, "damage.life", hidden_blow, LIFE)
    result = rules.step(rules.start(), trace=True)
    assert "hidden_blow" in json.dumps(result.events[1].to_json())
    for side in ("red", "blue", None):
        assert [(it["rule"], "stages" in it["fields"]) for it in result.events_for(side)] == [
            ("secret", False),
            ("damage.life", False),
        ]


def test_a_secret_rule_s_refusal_keeps_its_id_for_the_host():
    @rw.rule(hooks.check_order, secret=True)
    def curse(turn, order):
        return turn.refuse(IN_THE_WAY, unit="Something")

    rules = game(lambda turn: None, curse)
    (refusal,) = rules.check(rules.start(), "red: go")
    assert (refusal.rule, refusal.to_json()["rule"]) == ("local.curse", "secret")
    assert (
        rules.step(rules.start(), {"red": "red: go"}, lenient=True).events_for("red")[0]["rule"] == "secret"
    )


def test_a_query_for_a_side_lacks_what_it_cannot_see():
    rules, start = foggy()
    assert rules.query(start, lambda turn, _: list(turn.units), side="red") == ["ant"]


def dig(turn):
    walk(turn, "f1")


@pytest.mark.parametrize(("name", "told"), [("blue", 1), ("BLUE", 1), ("Red", 0), ("bleu", 0), (None, 0)])
def test_a_side_s_name_is_looked_up_in_a_live_event_and_in_a_stored_one(name, told):
    rules, _ = foggy(dig)
    match = rw.Match(rules)
    match.play()
    for each in (match, rw.Match.load(match.dump(), game=rules)):
        assert sum(event.told(name) is not None for event in each.history[0].events) == told


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"who": "bee", "where": "g1"}, []),
        ({"who": "nobody", "where": "behind g1."}, []),
        ({"who": "ant", "where": "g1"}, [("ant hears somewhere", None)]),
        ({"who": "ant", "where": ["b1", "g1"]}, [("ant hears b1, somewhere", ["b1", None])]),
        ({"who": "ant", "where": {"g1": 1}}, [("ant hears none", {})]),
        ({"who": "ant", "where": "a bee on g1"}, [("ant hears something", None)]),
        ({"who": "ant", "where": "G1"}, [("ant hears something", None)]),
        ({"who": "ant", "where": "b1-g1"}, [("ant hears something", None)]),
        ({"who": "ant", "where": "Bee/b1"}, [("ant hears something", None)]),
        ({"who": "ant", "where": "A1-B1"}, [("ant hears A1-B1", "A1-B1")]),
        ({"who": "blue", "where": "rain"}, [("blue hears rain", "rain")]),
    ],
)
def test_an_event_that_declares_no_units_or_cells_hides_those_that_it_names(fields, told):
    heard = rw.EventType("heard", "{who} hears {where}")
    rules, start = foggy(lambda turn: turn.emit(heard, **fields), heard)
    assert [(it["sentence"], it["fields"]["where"]) for it in rules.step(start).events_for("red")] == told


def test_an_event_can_say_that_its_cells_are_public():
    flare = rw.EventType("flare", "A flare over {cell}.", cells=())
    rules, start = foggy(lambda turn: turn.emit(flare, cell="g1"), flare)
    assert rules.step(start).events_for("red")[0]["sentence"] == "A flare over g1."


@pytest.mark.parametrize("events", [True, False])
def test_a_question_hides_what_its_side_cannot_see(events):
    hide = rw.Question("hide", "{unit} aims from {cell} at {target}.")
    rules, start = foggy(
        lambda turn: turn.ask("red", hide, ["no", "yes"], unit="bee", cell="g1", target="ant"), hide
    )
    paused = rules.step(start, events=events).state
    question = rules.view(paused, "red")["question"]
    assert question["sentence"] == "someone aims from somewhere at ant."
    assert question["fields"] == {"unit": None, "cell": None, "target": "ant"}
    assert rules.question(rules.step(rules.load(rules.dump(paused)), "yes").state) is None


def test_sight_follows_a_field_that_its_rule_reads_in_the_middle_of_a_step():
    @rw.rule(hooks.sight)
    def lamp(turn, side):
        return turn.board.cells if turn[SCORE] == 2 else ()

    def light(turn):
        for level in (1, 2, 3):
            turn[SCORE] = level
            turn.emit(SAID, word=f"bee {level}")

    rules, start = foggy(light, lamp)
    assert [it["sentence"] for it in rules.step(start).events_for("red")] == ["bee 2"]


def test_odds_are_told_only_to_the_side_whose_knowledge_they_rest_on():
    rules, start = foggy()
    with pytest.raises(rw.RulewrightError, match="side="):
        rules.odds(start, "red: leap g1")[0].events_for("red")
    own = rules.odds(start, {"red": "red: leap g1"})
    # The bee is on one of the five cells that red cannot see.
    assert [(it.probability, len(it.events_for("Red"))) for it in own].count((Fraction(1, 5), 1)) == 1
    with pytest.raises(rw.RulewrightError, match="side="):
        own[0].events_for("blue")


@pytest.mark.parametrize(
    ("seen_by", "always", "asked"),
    [("owner", None, True), ("owner", False, False), ("everyone", None, False)],
)
def test_a_side_with_hidden_holdings_is_asked_even_with_one_option(seen_by, always, asked):
    counter = rw.Question("counter", "Counter it?")
    rules = game(
        lambda turn: turn.ask("blue", counter, ["no"], always),
        counter,
        rw.UnitField("ready", False, seen_by=seen_by),
    )
    assert (rules.question(rules.step(rules.start()).state) is not None) == asked


def test_a_side_with_one_option_is_asked_since_silence_would_show_where_it_hides():
    flee = rw.Question("flee", "Where to?")
    rules, start = foggy(lambda turn: turn.ask("blue", flee, ["f1"]), flee)
    assert rules.view(rules.step(start).state, "red")["question"] == {"side": "blue"}
