from collections import Counter
from fractions import Fraction

import pytest

import rulewright as rw
from examples.breach_positions import EXAMPLES, breach_with, field, next_round, told
from rulewright.testing import Position

SKIRMISH = rw.assemble("skirmish", add=[EXAMPLES / "parry.py"])
BREACH = breach_with("parry.py")


def in_the_skirmish():
    position = Position(SKIRMISH, map="P\nP\nP").place("robot", "a1", facing="s", hp=3)
    return position.place("fox", "a2", facing="n").place("duck", "a3"), "fox: attack", "robot"


def in_breach():
    position = field(BREACH, "...", [("sling archer a1", {"range": 4})], ["guard knight c1"])
    return position, "attack guard with sling", "guard"


both_games = pytest.mark.parametrize("game", [in_the_skirmish, in_breach])


@both_games
@pytest.mark.parametrize(
    ("answer", "dice", "outcome"), [("yes", [5], "parried"), ("yes", [4], "hit"), ("no", [], "hit")]
)
def test_a_parry_succeeds_on_a_5_or_6(game, answer, dice, outcome):
    position, attack, target = game()
    question = position.rules.question(position.play(attack, dice=[4]).state)
    assert (question.side, str(question)) == (
        position[target]["side"],
        f"{target} is about to be hit. Parry?",
    )
    assert position.play(f"answer {answer}", dice=dice).events[0]["outcome"] == outcome


@both_games
def test_a_miss_asks_nothing(game):
    position, attack, _ = game()
    assert position.rules.question(position.play(attack, dice=[1]).state) is None


@pytest.mark.parametrize(("game", "lands"), [(in_the_skirmish, Fraction(1, 2)), (in_breach, Fraction(2, 3))])
def test_the_odds_are_exact_up_to_the_question_and_through_it(game, lands):
    position, attack, _ = game()
    rules, state = position.rules, position.state
    assert (
        sum(branch.probability for branch in rules.odds(state, attack) if rules.question(branch.state))
        == lands
    )
    chances = Counter()
    for branch in rules.odds(state, attack, answer=lambda question: "yes"):
        chances[next(it["outcome"] for it in branch.events if it.type == "hit")] += branch.probability
    assert chances == {"missed": 1 - lands, "parried": lands / 3, "hit": lands * 2 / 3}


@both_games
def test_a_match_is_saved_and_undone_at_the_question(game, tmp_path):
    position, attack, _ = game()
    rules = position.rules
    matches = (rw.Match(rules, position._data, seed=seed) for seed in range(20))
    match = next(match for match in matches if rules.question(match.play(attack).state))
    asked = match.state
    match.save(tmp_path / "match.json")
    loaded = rw.Match.load(tmp_path / "match.json", game=rules)
    assert loaded.play("answer yes") == match.play("answer yes")
    loaded.verify()
    loaded.undo()
    assert loaded.state == asked
    assert loaded.play("answer yes").state == match.state


def test_a_counter_can_be_parried_in_turn():
    position = field(BREACH, "..", ["ram knight a1"], ["guard knight b1"])
    position.play("attack guard with ram", dice=[3]).play("wardens: answer no")
    position.play("wardens: answer yes", dice=[3])
    assert told(position.play("raiders: answer yes", dice=[6]))[0] == "guard's attack on ram is parried."


def test_a_burn_cannot_be_parried():
    position = field(BREACH, "....", [("torch mage a1", {"range": 3})], ["guard knight d1"])
    assert next_round(position.play("blast d1 with torch"))["guard"]["hp"] == 6
