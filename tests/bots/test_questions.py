"""Bots in games whose rules ask."""

import pytest

import rulewright as rw
from rulewright import bots, hooks
from rulewright_damage import damage_stage

PARRY = rw.Question("parry", "{unit} is about to be hit. Parry?")
CLOSE = {
    "map": "P P P\nP P P\nP P P",
    "units": [{"id": "duck", "kind": "duck", "at": "a1"}, {"id": "robot", "kind": "robot", "at": "a3"}],
    "acting": "robot",
}


@rw.rule(damage_stage, phase="negate", owns=[PARRY])
def parry(turn, hit):
    """The target may parry, and succeeds on a 5 or 6."""
    if turn.ask(hit.target.side, PARRY, ["no", "yes"], unit=hit.target.id) == "yes" and turn.rng.roll(6) >= 5:
        hit.stop(turn, "parried")


RULES = rw.assemble("skirmish", add=[parry], settings={"skirmish.hits_on": 1})


def paused(rules=RULES, seed=1):
    return rules.step(rules.start(CLOSE, seed), "move n; attack").state


@pytest.mark.parametrize("without", [[], ["skirmish.evaluate"]])
@pytest.mark.parametrize("bot", ["greedy", "lookahead", "mcts:100"])
def test_a_parry_that_may_save_the_duck_is_taken(bot, without):
    rules = RULES.changed(without=without)
    for seed in range(3):
        assert [*map(str, bots.choose(rules, paused(rules, seed), "animals", bot))] == ["animals: answer yes"]
    assert bots.choose(rules, paused(rules), "robots", bot) == []


@pytest.mark.parametrize("bot", ["greedy", "lookahead", "mcts:300"])
def test_an_attack_is_worth_making_though_a_question_interrupts_it(bot):
    assert bots.choose(RULES, RULES.start(CLOSE, 1), "robots", bot)[0].type == "attack"


def test_random_gives_either_answer():
    assert len({str(*bots.choose(RULES, paused(seed=seed), "animals")) for seed in range(12)}) == 2


@pytest.mark.parametrize(("answers", "option"), [(True, "no"), (False, "yes")])
def test_only_a_bot_that_says_so_is_asked(answers, option):
    first = rw.bot("first", answers=answers)(
        lambda rules, state, side, rng: rules.legal_orders(state, side)[:1]
    )
    assert str(*bots.choose(RULES, paused(), "animals", first)) == f"animals: answer {option}"


def test_where_no_guess_fits_a_bot_looks_ahead_from_one_that_asks_the_same():
    secret = rw.GameField("secret", 0, seen_by="host")
    shown = rw.Question("shown", "The number is {number}.")

    @rw.rule(hooks.guess_hidden, owns=[secret])
    def guess(turn, side):
        turn[secret] = turn.rng.between(1, 10**9)

    @rw.rule(hooks.resolve, phase="before", owns=[shown])
    def show(turn, orders):
        if turn.ask("animals", shown, ["lose", "live"], number=turn[secret]) == "lose":
            turn.remove("duck")

    rules = rw.assemble("skirmish", add=[guess, show], limits={"guesses": 300})
    state = rules.step(rules.start(CLOSE, 1)).state
    assert str(*bots.choose(rules, state, "animals", "lookahead")) == "animals: answer live"
    last = rw.Bot("last", lambda rules, state, side, rng: rules.legal_orders(state, side)[-1:], answers=True)
    assert str(*bots.choose(rules, state, "animals", last)) == "animals: answer live"
