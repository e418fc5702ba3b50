import copy
import pickle
from fractions import Fraction

import pytest

import rulewright as rw
import rulewright_turns as turns
from rulewright import hooks, rendering, simulation
from turns.table import GAMES, game, play, refusal

COINS = rw.SideField("coins", 2, minimum=0, maximum=9, scenario=True)
STONE = rw.CellField("stone", "", scenario=True)
TOLD = rw.EventType("told", "The coins are {coins}.")
LIARS = rw.assemble(GAMES / "liars_dice.py")
DICE = LIARS.declared(rw.SideField)["dice"]


@rw.rule(hooks.setup)
def lay_board(turn, scenario):
    turn.board = rw.SquareBoard([["sand"] * 3])


def acting(action):
    @rw.order("act")
    def act(turn, side):
        action(turn)

    return game(COINS, STONE, TOLD, lay_board, act)


def test_a_side_field_has_every_side_in_its_seat_and_a_cell_field_only_what_is_written():
    def action(turn):
        turn[COINS]["bob"] += 3
        turn[STONE].update(a1="ann", b1="bob", c1="cy")
        turn[STONE]["b1"] = ""
        assert turn[STONE].pop("c1") == "cy"

    rules = acting(action)
    state = play(rules, "act")
    assert [*state[COINS].items()] == [("ann", 2), ("bob", 5), ("cy", 2)]
    assert (state[STONE], state[STONE]["b1"], "b1" in state[STONE]) == ({"a1": "ann"}, "", False)
    assert rules.load(rules.dump(state)) == pickle.loads(pickle.dumps(state)) == state
    assert copy.deepcopy(state[STONE])["c1"] == ""
    assert rules.start()[COINS]["bob"] == 2


def test_a_field_that_is_assigned_whole_forgets_its_other_entries_and_leaves_the_old_mapping_alone():
    def action(turn):
        turn[COINS] |= {"ann": 7}
        old, turn[COINS] = turn[COINS], {"bob": 0}
        turn[COINS]["cy"] = old["ann"]

    assert play(acting(action), "act")[COINS] == {"ann": 2, "bob": 0, "cy": 7}


@pytest.mark.parametrize(
    ("field", "entries", "message"),
    [
        (COINS, {"ann": -1}, "at least 0"),
        (COINS, {"ann": 10}, "at most 9"),
        (COINS, {"anne": 1}, "Did you mean 'ann'"),
        (COINS, {"ann": 0.5}, "0.5"),
        (STONE, {"d1": "ann"}, "no cell 'd1'"),
    ],
)
def test_a_wrong_write_raises(field, entries, message):
    for write in lambda turn: turn[field].update(entries), lambda turn: turn.__setitem__(field, entries):
        with pytest.raises(rw.RuleError, match=message):
            play(acting(write), "act")


def test_a_state_cannot_be_changed_even_through_a_mapping_that_a_rule_kept():
    kept = []
    state = play(acting(lambda turn: kept.append(turn[COINS])), "act")
    for mapping in kept[0], state[COINS]:
        with pytest.raises(rw.RuleError, match="read-only"):
            mapping["ann"] = 1


def test_an_event_keeps_a_copy_and_tells_it_in_words():
    def action(turn):
        turn.emit(TOLD, coins=turn[COINS])
        turn[COINS]["ann"] = 9

    rules = acting(action)
    event = rules.step(rules.start(), "act").events[1]
    assert (event["coins"]["ann"], str(event)) == (2, "The coins are ann 2, bob 2, cy 2.")
    goofspiel = rw.assemble(GAMES / "goofspiel.py", settings={"goofspiel.players": 2})
    state = play(goofspiel, ["ann: bid 3", "bob: bid 1"], ["ann: bid 1", "bob: bid 2"])
    assert refusal(goofspiel, state, "ann: bid 3").message == "ann has spent 3, 1."


def test_a_scenario_gives_entries_and_its_mistakes_are_named():
    rules = acting(print)
    state = rules.start({"coins": {"bob": 5}, "stone": {"a1": "cy"}})
    assert (state[COINS], state[STONE]) == ({"ann": 2, "bob": 5, "cy": 2}, {"a1": "cy"})
    for scenario in {"coins": {"zed": 1}}, {"coins": {"ann": 10}}, {"stone": {"z9": "ann"}}:
        with pytest.raises(rw.InvalidData, match=next(iter(scenario))):
            rules.start(scenario)


def test_a_hidden_value_is_dealt_shown_to_its_owner_and_dealt_again_as_a_guess():
    state = LIARS.start({"dice": {"ann": [1, 2]}}, seed=1)
    assert (LIARS.view(state, "ann")["dice"], len(state[DICE]["bob"])) == ({"ann": [1, 2]}, 2)
    guesses = [LIARS.reseed(state, seed, "ann")[DICE] for seed in range(10)]
    assert {dice["ann"] for dice in guesses} == {(1, 2)}
    assert len({dice["bob"] for dice in guesses}) > 1


def test_a_deal_is_no_guess_once_a_rule_has_written_the_value():
    @rw.rule(hooks.resolve)
    def lose_a_die(turn, orders):
        turn[DICE]["ann"] = turn[DICE]["ann"][:1]

    rules = LIARS.changed(add=[lose_a_die])
    with pytest.raises(rw.RulewrightError, match="guess_hidden"):
        rules.odds(play(rules, "claim 1 of 1"), "liar", side="bob")


def test_a_game_that_names_its_sides_late_is_dealt_to_all_the_same():
    class Late:
        luck = rw.SideField("luck", 0, deal=lambda turn, side: len(side))

        @rw.rule(hooks.setup)
        def setup(self, turn, scenario):
            turn.sides = "al", "bea"

        @rw.rule(hooks.actors)
        def actors(self, turn):
            return []

    assert rw.assemble(Late()).start()[Late.luck] == {"al": 2, "bea": 3}


def test_a_picture_draws_a_cell_field_and_tabulates_a_side_field():
    rules = acting(print)
    state = rules.start({"coins": {"bob": 7}, "stone": {"a1": "ann", "b1": "bob king", "c1": "wall"}})
    picture = rendering.svg(state, rules=rules)
    assert all(f"<title>{title}" in picture for title in ("stone: ann", "king: bob", "wall"))
    assert all(f">{text}<" in picture for text in ("coins", "7"))


@pytest.mark.parametrize(
    ("scores", "winners", "ranks"),
    [
        ({"a": 1, "b": 5, "c": 5}, ("b", "c"), {"a": 3, "b": 1, "c": 1}),
        ({"a": 2, "b": 2}, (), {"a": 1, "b": 1}),
        ({"a": -1}, ("a",), {"a": 1}),
    ],
)
def test_the_best_scorers_win_unless_all_tie(scores, winners, ranks):
    assert (rw.Outcome(scores=scores).winners, rw.Outcome(scores=scores).ranks) == (winners, ranks)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"scores": {"a": -3}, "stakes": 2}, "past the outcome's stakes"),
        ({"scores": {"a": 0.5}}, "an int or a Fraction"),
        ({"winners": {"a": 1}}, "scores="),
        ({"stakes": 1}, "need `scores=`"),
    ],
)
def test_wrong_scores_raise(arguments, message):
    with pytest.raises(rw.RuleError, match=message):
        rw.Outcome(**arguments)


@pytest.mark.parametrize(("reason", "told"), [(None, ""), ("Time.", "Time. ")])
def test_scores_are_told_viewed_and_saved(reason, told):
    outcome = rw.Outcome(reason=reason, scores={"ann": Fraction(1, 2), "bob": 0, "cy": -1}, stakes=1)
    rules = acting(lambda turn: turns.end_game(turn, outcome))
    result = rules.step(rules.start(), "act")
    assert str(result.events[-1]) == f"Winner: ann. {told}Scores: ann 1/2, bob 0, cy -1."
    assert result.events[-1].say("es").endswith(f"{told}Puntuación: ann 1/2, bob 0, cy -1.")
    assert rules.view(result.state)["outcome"]["scores"] == {"ann": "1/2", "bob": 0, "cy": -1}
    assert rules.load(rules.dump(result.state)).outcome == outcome


def test_scores_are_metrics():
    report = simulation.simulate(LIARS, games=3, workers=1, seed=1)
    assert report.metrics["score_ann"].mean == -report.metrics["score_bob"].mean != 0


def test_a_default_that_does_not_give_a_type_allows_any_plain_value():
    held, bid = rw.SideField("held", ()), rw.SideField("bid", None)

    @rw.rule(hooks.setup)
    def fill(turn, scenario):
        turn[held]["ann"], turn[bid]["bob"] = ((1, "a"), 2), 3

    rules = game(held, bid, fill)
    assert rules.load(rules.dump(rules.start(seed=1))) == rules.start(seed=1)
    assert rules.start()[bid] == {"ann": None, "bob": 3, "cy": None}
