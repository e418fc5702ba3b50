"""Fog and cards: a side's terminal shows what that side may know."""

import json
import re
from pathlib import Path

import pytest

import rulewright as rw
from cli.shell import BREACH, DUEL, FOG, HUNT, SURE, answer, data, run, write

# The duck sees a1 to a4, so for all that it knows the robot is on any of a5 to a8.
ROAD = {
    "map": "P\n" * 8,
    "units": [{"id": "duck", "kind": "duck", "at": "a1"}, {"id": "robot", "kind": "robot", "at": "a7"}],
}
SPOTTER = '''
import rulewright as rw
SPOTTED = rw.EventType("spotted", "A robot is near.")

@rw.rule(rw.hooks.resolve, owns=[SPOTTED], secret=True)
def sixth_sense(turn, orders):
    """A robot on a5 is felt."""
    if turn.units_at("a5"):
        turn.emit(SPOTTED)
'''


def road(cell="a7"):
    path = write("road.json", json.dumps(ROAD).replace("a7", cell))
    return "play", "skirmish", path, "--add", FOG, "--seed", "7"


def test_fog_is_drawn_and_what_is_in_it_is_not_told():
    sheet = ("--orders", write("o.txt", "duck: wait\nrobot: move s"))
    printed = run(*road(), *sheet, "--side", "animals").stdout
    assert re.findall(r"(\d)  \(\.\)", printed) == ["5", "6", "7", "8"]
    assert "( ) out of sight" in printed
    assert not re.search("robot |a7|a8|sight:", printed)
    host = run(*road(), *sheet).stdout
    assert "robot moves from a7 to a8" in host
    assert re.search("robot +a8", host)


def test_a_move_out_of_the_fog_is_told_without_its_start():
    run(*road("a6"), "--orders", write("o.txt", "duck: wait\nrobot: move n n"), "--save", "m.json")
    replay = ("replay", "m.json", "--add", FOG, "--side", "animals")
    for shown in (run(*replay).stdout, json.dumps(data(*replay)["events"])):
        assert re.search("robot .* a4", shown)
        assert "a6" not in shown


@pytest.mark.parametrize("cell", ["a5", "a7"])
def test_the_odds_are_over_all_that_the_side_may_guess(cell):
    words = (*road(cell), "--add", write("spot.py", SPOTTER), "--human", "animals")
    assert [line.split() for line in answer("odds wait", *words)[1:]] == [
        ["75%", "3/4", "duck", "waits."],
        ["25%", "1/4", "duck", "waits."],
        ["A", "robot", "is", "near."],
    ]


def test_too_many_guesses_are_sampled():
    words = (*road(), "--add", write("spot.py", SPOTTER), "--human", "animals", "--limit", "branches=2")
    _, likely, unlikely, _, note = answer("odds wait", *words)
    assert (likely[0], unlikely[0]) == ("~", "~")
    assert note == "Estimated from 40 guesses at what you cannot see."


def test_a_secret_rule_is_not_named_to_a_side():
    added = ("--add", write("spot.py", SPOTTER))
    run(*road("a5"), *added, "--orders", write("o.txt", "duck: wait"), "--save", "m.json")
    replay = ("replay", "m.json", "--add", FOG, *added)
    assert "A robot is near. [local.sixth_sense]" in run(*replay).stdout
    assert "A robot is near. [secret]" in run(*replay, "--side", "animals").stdout
    assert "sixth_sense" not in run(*replay, "--side", "animals", "--json").stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "side"), [("campaign", "Nápoles"), ("classic", "turkey"), (BREACH, "raiders")]
)
def test_fog_needs_no_other_edit(game, side):
    words = ("play", game, "--add", FOG, "--human", side, "--bot", "random", "--seed", "7", "--steps", "1")
    printed = run(*words, "--save", "m.json", typed="list\n1\ndone\n").stdout
    match = rw.Match.load("m.json", [FOG], game)
    seen = {
        id for state in (match.first_state(), match.state) for id in match.rules.view(state, side)["units"]
    }
    unseen = match.state.units.keys() - seen
    assert unseen
    assert all(id in printed for id in seen)
    assert not [id for id in unseen if re.search(rf"(?<!\w){re.escape(id)}(?!\w)", printed)]


def test_a_player_sees_their_own_cards_and_the_backs_of_the_others():
    rules = rw.assemble(DUEL)
    hand = rules.view(rules.start(seed=3), "red")["zones"]["hand"]["red"]
    printed = run("play", DUEL, "--human", "red", "--seed", "3", typed="").stdout
    assert re.findall("hand: (.*)", printed) == ["4 face down", ", ".join(hand)]
    assert re.findall("deck: (.*)", printed) == ["16 face down"] * 2
    assert "zones" not in printed


def test_a_match_that_does_not_verify_shows_a_side_no_rival_s_event():
    run("play", HUNT, "--steps", "1", "--save", "m.json")
    write("m.json", Path("m.json").read_text().replace("secret-0", "secret-9"))
    assert "secret-9" in run("replay", "m.json", HUNT, code=1).stderr
    result = run("replay", "m.json", HUNT, "--side", "blue", code=1)
    assert "Step 1 differs" in result.stderr
    assert not re.search("whisper|secret-", result.output)


def test_a_rival_s_mistake_is_not_quoted_when_nothing_is_played():
    sheet = write("o.txt", "Milán:\nEjército 1: Avanzar a Modna\nVenecia:\nEjército 1: Avanzar a Friuul")
    result = run("play", "campaign", "--orders", sheet, "--side", "Venecia", code=2)
    assert "o.txt: line 2" in result.stderr
    assert "Friuul" in result.stderr
    assert not re.search("Modna|Módena", result.output)


def test_a_rival_s_dropped_order_is_not_quoted():
    sheet = ("--orders", write("o.txt", "Milán:\nEjército 1: Avanzar a Modna"), "--lenient")
    result = run("play", "campaign", *sheet, "--side", "Venecia")
    assert "o.txt: line 2" in result.stderr
    assert "Modna" not in result.output


def test_play_refuses_to_give_a_bot_a_secret():
    write(
        "card.py",
        'import rulewright as rw\nCARD = rw.GameField("card", 0, seen_by="host")\n'
        "@rw.rule(rw.hooks.setup)\ndef deal(turn, scenario):\n    turn[CARD] = turn.rng.roll(1000)",
    )
    words = ("play", "skirmish", "woods.toml", *SURE, "--add", "card.py", "--steps", "4")
    assert "The field card is hidden" in run(*words, code=2).stderr
    assert "hidden" not in run(*words, "--human", "animals", "--human", "robots", typed="").stderr
