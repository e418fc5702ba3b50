"""A question in the middle of an attack: at the prompt, in the odds and in a replay."""

import pytest

import rulewright as rw
from cli.shell import BEAR, PARRY, SURE, answer, run, saved_orders, write

BOTH = (*BEAR, *SURE, "--add", PARRY, "--human", "robots", "--save", "m.json")
ASKED = "robots is asked: robot is about to be hit. Parry?"


@pytest.mark.parametrize(
    ("typed", "option"), [("YES", "yes"), ("2", "yes"), ("robots: answer yes", "yes"), ("maybe\nno", "no")]
)
def test_a_person_answers_by_word_or_by_number(typed, option):
    printed = run(*BOTH, typed=f"attack\n{typed}\n").stdout
    assert "robot is about to be hit. Parry?\n  1  no\n  2  yes\n" in printed
    assert saved_orders("m.json") == [["bear: attack"], [f"robots: answer {option}"]]


def test_a_bot_answers_and_only_its_own_side_and_the_host_are_told_what():
    printed = run(*BEAR, *SURE, "--add", PARRY, "--save", "m.json", typed="attack\n").stdout
    assert "robots is asked a question." in printed
    assert "Parry?" not in printed
    replay = ("replay", "m.json", "--add", PARRY)
    told = f"{ASKED} Answer: {saved_orders('m.json')[1][0].split()[-1]}. [local.parry]"
    assert told in run(*replay).stdout
    assert told in run(*replay, "--side", "robots").stdout
    assert "Parry?" not in run(*replay, "--side", "animals").stdout


def test_a_game_stops_at_a_question_and_goes_on_from_it():
    sheet = ("--orders", write("o.txt", "bear: attack"), "--save", "m.json")
    assert ASKED in run("play", "skirmish", "woods.toml", *SURE, "--add", PARRY, *sheet).stdout
    printed = run("play", "--resume", "m.json", "--add", PARRY, "--human", "robots", typed="done\n").stdout
    assert f"{ASKED} Answer: no.\n  bear hits robot for 2" in printed


def test_a_replay_tells_the_answers_that_a_host_gave_in_one_pass():
    match = rw.Match(rw.assemble("skirmish", [PARRY], settings={"skirmish.hits_on": 1}), "woods.toml")
    match.play("bear: attack", answer=lambda question: "yes")
    match.save("m.json")
    assert "The answers in this step: yes." in run("replay", "m.json", "--add", PARRY).stdout
    assert "yes" not in run("replay", "m.json", "--add", PARRY, "--side", "animals").stdout


def test_the_ways_that_end_at_one_question_are_one():
    assert answer("odds attack", *BEAR, "--add", PARRY, "--set", "skirmish.hits_on=3") == [
        "bear: attack",
        "66.7%  2/3  robots is asked a question.",
        "33.3%  1/3  bear misses robot.",
    ]


def test_the_odds_of_each_answer():
    reply = answer("attack\nodds", *BOTH)
    assert [line.split("  ")[0] for line in reply] == [
        *("robots: answer no", "100%"),
        *("robots: answer yes", "66.7%", "33.3%"),
    ]
