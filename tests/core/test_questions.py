"""A rule stops for a decision, and the paused game is a state like any other."""

import copy
import json
import pickle
from collections import Counter
from fractions import Fraction

import pytest

import rulewright as rw
from core.table import LIFE, SAID, SCORE, Nudge, game, words
from rulewright import hooks
from rulewright_damage import HP, damage_stage

PICK = rw.Question("pick", "The pot is {pot}. Take it?")
PARRY = rw.Question("parry", "{unit} is about to be hit. Parry?")


def haggle(turn):
    """Three times: a die goes in the pot, and blue may take the pot."""
    dice, pot = turn.rng, 0
    for round in "abc":
        pot += dice.roll(6)
        turn.emit(SAID, word=f"{round}{pot}")
        if turn.ask("blue", PICK, ["no", "yes"], pot=pot) == "yes":
            turn[SCORE], pot = turn[SCORE] + pot, 0
    turn.emit(SAID, word="end")


RULES = game(haggle, PICK)
START = RULES.start(seed=1)
PAUSED = RULES.step(START, rng=rw.ScriptedRng([4])).state


def test_a_paused_state_lists_the_answers_for_the_side_that_is_asked():
    question = RULES.question(PAUSED)
    assert (question.side, question.name, question.options) == ("blue", "pick", ("no", "yes"))
    assert (question.fields, question.sentence) == ({"pot": 4}, "The pot is 4. Take it?")
    assert RULES.actors(PAUSED) == ("blue",)
    assert [str(order) for order in RULES.legal_orders(PAUSED, "blue")] == [
        "blue: answer no",
        "blue: answer yes",
    ]
    assert RULES.describe(PAUSED, "blue: answer yes")["option"] == "yes"
    assert RULES.question(START) is None


def test_other_sides_see_only_who_is_asked():
    assert RULES.view(PAUSED, "blue")["question"]["sentence"] == "The pot is 4. Take it?"
    assert RULES.view(PAUSED, "red")["question"] == RULES.view(PAUSED)["question"] == {"side": "blue"}
    for text in ("blue: answer yes", "blue: answer maybe", "red: answer yes", "red: go"):
        (refusal,) = RULES.check(PAUSED, text, "red")
        assert refusal.to_json()["message"] == "blue must answer a question first."


def test_each_event_is_delivered_once_and_lent_dice_stand():
    second = RULES.step(PAUSED, "blue: answer yes", rng=rw.ScriptedRng([2]))
    third = RULES.step(second.state, rng=rw.ScriptedRng([5]))
    last = RULES.step(third.state, "blue: answer yes")
    assert [words(result) for result in (second, third, last)] == [["b2"], ["c7"], ["end"]]
    assert [result.state[SCORE] for result in (second, third, last)] == [4, 4, 11]
    assert {event.rule for event in last.events} == {"local.act"}


@pytest.mark.parametrize("text", ["yes", "YES", "answer yes", "Blue:  Answer Yes", "blue answer yes"])
def test_an_answer_is_read_as_people_type_it(text):
    assert RULES.parse(PAUSED, text) == rw.Answer("blue", "yes")


@pytest.mark.parametrize(
    "options", [["answer", "answer me"], ["a: answer b", "b"], ["X", "x"], ["two  spaces", "é"]]
)
def test_every_option_reads_back(options):
    rules = game(lambda turn: turn.ask("blue", PICK, options, pot=0), PICK)
    paused = rules.step(rules.start(seed=1)).state
    assert [rules.parse(paused, str(it)).option for it in rules.legal_orders(paused, "blue")] == options


COPIES = {
    "dump": lambda state: RULES.load(json.loads(json.dumps(RULES.dump(state)))),
    "pickle": lambda state: pickle.loads(pickle.dumps(state)),
    "deepcopy": copy.deepcopy,
}


@pytest.mark.parametrize("copied", COPIES.values(), ids=COPIES)
def test_a_game_stored_at_every_question_ends_as_one_in_a_single_pass(copied):
    whole = RULES.step(START, answer=lambda question: "yes")
    result = RULES.step(START)
    events = list(result.events)
    while RULES.question(result.state):
        assert copied(result.state) == result.state
        result = RULES.step(copied(result.state), "blue: answer yes")
        events += result.events
    assert (result.state, tuple(events)) == (whole.state, whole.events)


def test_a_match_records_answers_undoes_and_verifies():
    match = rw.Match(RULES, seed=3)
    match.play()
    paused = match.state
    match.play("blue: answer yes", answer=lambda question: "no")
    match.apply(Nudge("red"), answer=lambda question: "yes")
    match.play()
    assert [record.answers for record in match.history] == [(), ("no", "no"), ("yes",) * 3, ()]
    loaded = rw.Match.load(json.loads(json.dumps(match.dump())), game=RULES)
    loaded.verify()
    assert [loaded.undo() for _ in range(3)][-1] == paused


def test_odds_end_at_a_question_or_go_through_with_an_answer():
    stopped = RULES.odds(START)
    assert sorted(RULES.question(branch.state).fields["pot"] for branch in stopped) == [1, 2, 3, 4, 5, 6]
    through = RULES.odds(PAUSED, "blue: answer yes", answer=lambda question: "yes")
    chances = Counter()
    for branch in through:
        chances[branch.state[SCORE]] += branch.probability
    assert (chances[4 + 2], chances[4 + 7], len(chances)) == (Fraction(1, 36), Fraction(1, 6), 11)


def test_a_lone_option_is_taken_unless_the_question_is_always_asked():
    for always, asked in ((False, False), (True, True)):
        rules = game(lambda turn, always=always: turn.ask("blue", PICK, ["no"], always=always, pot=0), PICK)
        assert (rules.question(rules.step(rules.start()).state) is not None) == asked


def test_explore_takes_the_default():
    branches = RULES.query(
        START, lambda turn, _: turn.explore(lambda t: t.ask("red", PICK, ["b", "a"], pot=1))
    )
    assert [branch.value for branch in branches] == ["b"]


def test_a_rule_that_catches_everything_or_tidies_up_does_not_change_the_paused_position():
    def grasping(turn):
        try:
            turn.ask("blue", PICK, ["no", "yes"], pot=0)
        except BaseException:
            turn[SCORE] = 99
        finally:
            turn.units["ant"][LIFE] = 1

    rules = game(grasping, PICK)
    paused = rules.step(rules.start()).state
    assert (paused[SCORE], paused.units["ant"][LIFE], rules.actors(paused)) == (0, 3, ("blue",))
    done = rules.step(paused).state
    assert (done[SCORE], done.units["ant"][LIFE]) == (0, 1)


def test_the_outcome_waits_for_the_end_of_the_step():
    def brink(turn):
        turn[SCORE] = 1
        turn[SCORE] = int(turn.ask("blue", PICK, ["0", "1"], pot=0))

    @rw.rule(hooks.outcome)
    def scored(turn):
        return rw.Outcome("red", "Scored.") if turn[SCORE] else None

    rules = game(brink, PICK, scored)
    paused = rules.step(rules.start()).state
    assert paused.outcome is None
    assert [rules.step(paused, answer).state.outcome is None for answer in "01"] == [True, False]


def test_a_wrong_answer_names_the_rule_and_the_options():
    wanted = "The rule local.act asks: The pot is 4. Take it\\? Answer 'no' or 'yes'."
    for wrong in ("blue: answer maybe", rw.Answer("blue", "maybe")):
        with pytest.raises(rw.IllegalOrder, match=wanted):
            RULES.step(PAUSED, wrong)
    with pytest.raises(rw.IllegalOrder, match=r"The rule local\.act asks"):
        RULES.step(START, answer=lambda question: None)
    assert [event.type for event in RULES.step(PAUSED, "maybe", lenient=True).events] == [
        "order_dropped",
        "said",
    ]


def test_an_answer_needs_a_question_and_a_host_must_wait_for_it():
    assert [refusal.code for refusal in RULES.check(START, rw.Answer("red", "yes"))] == ["no_question"]
    with pytest.raises(rw.IllegalOrder, match="blue must answer"):
        RULES.apply(PAUSED, "red: nudge")


MISUSES = {
    "not a declared rw.Question": lambda turn: turn.ask("blue", PARRY, ["a", "b"], unit=""),
    "not a side": lambda turn: turn.ask("bee", PICK, ["a", "b"], pot=0),
    "two are the same": lambda turn: turn.ask("blue", PICK, ["a", "a"], pot=0),
    "one string or more": lambda turn: turn.ask("blue", PICK, [1, 2], pot=0),
    "a set as its options": lambda turn: turn.ask("blue", PICK, {"a", "b"}, pot=0),
    "without its field 'pot'": lambda turn: turn.ask("blue", PICK, ["a", "b"]),
}


@pytest.mark.parametrize("message", MISUSES)
def test_a_badly_asked_question_names_the_rule(message):
    rules = game(MISUSES[message], PICK)
    with pytest.raises(rw.RuleError, match=rf"local\.act asks .*{message}"):
        rules.step(rules.start())


def test_nobody_can_be_asked_in_set_up():
    @rw.rule(hooks.setup)
    def early(turn, scenario):
        turn.ask("blue", PICK, ["a", "b"], pot=0)

    with pytest.raises(rw.RuleError, match=r"local\.early asks a question outside a step"):
        RULES.changed(add=[early]).start()


def test_a_limit_bounds_the_questions_of_a_step():
    rules = game(haggle, PICK, limits={"questions": 2})
    with pytest.raises(rw.LimitExceeded, match=r"local\.act asks question 3"):
        rules.step(rules.start(), answer=lambda question: "no")


@pytest.mark.parametrize(
    "changed",
    [
        lambda turn: None,
        lambda turn: (turn.rng.roll(3), haggle(turn)),
        lambda turn: (turn.__setitem__(SCORE, 1), haggle(turn)),
        lambda turn: (turn.rng.roll(6), turn.ask("blue", PICK, ["no", "yes", "half"], pot=4)),
    ],
)
def test_answering_fails_clearly_once_the_rule_has_changed(changed):
    with pytest.raises(rw.Mismatch, match=r"pick of local\.act cannot be answered"):
        game(changed, PICK).step(PAUSED, "yes")


def test_every_kind_of_draw_comes_back_the_same():
    def gamble(turn):
        dice = turn.rng
        drawn = (
            dice.shuffled("abcd"),
            dice.choice("xyz"),
            dice.chance(1, 3),
            dice.roll_sum(3, 6),
            dice.below(9),
        )
        turn.emit(SAID, word=repr((drawn, dice.stream("other").between(5, 50))))

    def asking(turn):
        gamble(turn)
        turn.ask("blue", PICK, ["no", "yes"], pot=0)
        gamble(turn)

    rules, plain = game(asking, PICK), game(lambda turn: (gamble(turn), gamble(turn)))
    first = rules.step(rules.start(seed=5))
    assert words(first) + words(rules.step(first.state)) == words(plain.step(plain.start(seed=5)))


def test_reseeding_keeps_the_dice_that_were_seen_and_changes_those_to_come():
    results = [RULES.step(RULES.reseed(PAUSED, seed, "blue"), "yes") for seed in range(30)]
    assert {result.state[SCORE] for result in results} == {4}
    assert len({words(result)[0] for result in results}) == 6


def test_reseeding_redraws_a_die_that_the_rule_has_shown_to_nobody():
    def riddle(turn):
        turn.emit(SAID, word=str(turn.rng.roll(1000)))
        hidden = turn.rng.roll(4)
        turn[SCORE] = int(turn.ask("blue", PICK, list("1234"), pot=0) == str(hidden))

    rules = game(riddle, PICK)
    paused = rules.step(rules.start(), rng=rw.ScriptedRng([500, 2])).state
    assert {rules.step(rules.reseed(paused, seed, "blue"), "2").state[SCORE] for seed in range(20)} == {0, 1}
    known = {branch.state[SCORE]: branch.probability for branch in rules.odds(paused, "2", side="blue")}
    assert known == {0: Fraction(3, 4), 1: Fraction(1, 4)}


def test_reseeding_redraws_a_rival_s_sealed_answer_and_keeps_one_s_own():
    def auction(turn):
        bids = [int(turn.ask(side, PICK, list("123"), pot=0)) for side in ("blue", "red", "blue")]
        turn[SCORE] = 10 * bids[0] + bids[1]

    rules = game(auction, PICK)
    paused = rules.step(rules.step(rules.step(rules.start()).state, "2").state, "3").state
    assert {rules.step(rules.reseed(paused, seed, "blue")).state[SCORE] for seed in range(20)} == {21, 22, 23}


def test_reseeding_raises_rather_than_give_a_secret_away():
    def tell(turn):
        turn.emit(SAID, word="psst", audience=["red"])
        turn.ask("blue", PICK, ["no", "yes"], pot=turn.rng.roll(10**9) * 7)

    rules = game(tell, PICK, limits={"guesses": 5})
    with pytest.raises(rw.LimitExceeded, match="No guess at the paused step fits what blue has seen"):
        rules.reseed(rules.step(rules.start(seed=1)).state, 2, "blue")


@rw.rule(damage_stage, phase="negate", owns=[PARRY])
def parry(turn, hit):
    if turn.ask(hit.target.side, PARRY, ["no", "yes"], unit=hit.target.id) == "yes" and turn.rng.roll(6) >= 5:
        hit.stop(turn, "parried")


def test_a_parry_takes_a_third_of_the_skirmish_s_hits():
    rules = rw.assemble("skirmish", add=[parry])
    units = [
        {"id": "bear", "kind": "bear", "at": "a2", "facing": "n"},
        {"id": "duck", "kind": "duck", "at": "b2"},
        {"id": "robot", "kind": "robot", "at": "a1"},
    ]
    start = rules.start({"map": "P P\nP P", "units": units}, seed=1)
    branches = rules.odds(start, "bear: attack", answer=lambda question: "yes")
    assert sum(b.probability for b in branches if b.state.units["robot"][HP] < 3) == Fraction(
        1, 2
    ) * Fraction(2, 3)
    paused = rules.step(start, "bear: attack", rng=rw.ScriptedRng([6])).state
    assert rules.view(rules.reseed(paused, 1, "robots"), "robots") == rules.view(paused, "robots")


def test_an_answer_in_place_of_a_function_is_the_hosts_mistake():
    question = rw.Question("go_on", "Go on?")
    asking = rw.rule(hooks.resolve, id="asking", owns=[question])(
        lambda turn, orders: turn.ask("red", question, ["no", "yes"])
    )
    rules = game(lambda turn: None, asking)
    for play in (rw.Match(rules).play, lambda answer: rules.step(rules.start(), answer=answer)):
        with pytest.raises(rw.RulewrightError, match="`answer=` takes a function") as caught:
            play(answer="yes")
        assert rw.culprit(caught.value) is None
