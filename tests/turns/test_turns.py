import pytest

import rulewright as rw
import rulewright_turns as turns
from rulewright import hooks
from turns.table import GAMES, game, play, refusal


def doing(action):
    @rw.order("act")
    def act(turn, side):
        action(turn, side)

    return act


def eliminate(turn, *sides):
    turn[turns.OUT] |= {*sides}


def where(rules, state):
    return state.turn, state.phase, *rules.actors(state)


def test_the_sides_act_in_their_seats_and_the_number_counts_rounds():
    rules = game()
    assert [where(rules, play(rules, *["wait"] * steps)) for steps in range(4)] == [
        (1, "", "ann"),
        (1, "", "bob"),
        (1, "", "cy"),
        (2, "", "ann"),
    ]


def test_a_round_goes_through_the_phases_and_skips_an_empty_one():
    phases = {"plan": turns.together, "none": lambda turn: [], "do": lambda turn: ["bob", {"cy", "ann"}]}
    rules = game(players=turns.Players("ann", "bob", "cy", phases=phases))
    state, seen = rules.start(), []
    for _ in range(4):
        seen.append(where(rules, state))
        state = rules.step(state, [f"{side}: wait" for side in rules.actors(state)]).state
    everyone = "ann", "bob", "cy"
    assert seen == [(1, "plan", *everyone), (1, "do", "bob"), (1, "do", "ann", "cy"), (2, "plan", *everyone)]
    assert rules.simultaneous
    assert not game().simultaneous


def test_the_number_of_players_is_a_bounded_setting():
    players = turns.Players("ann", "bob", "cy", min_players=2)
    assert game(players=players).start().sides == ("ann", "bob", "cy")
    assert game(players=players, settings={"toy.players": 2}).start().sides == ("ann", "bob")
    with pytest.raises(rw.AssemblyError, match="at least 2"):
        game(players=players, settings={"toy.players": 1})


def test_the_hooks_run_after_all_set_up_and_not_again_for_the_same_turn():
    log = rw.GameField("log", "")

    @rw.rule(hooks.setup)
    def zz_last_by_its_id(turn, scenario):
        turn[log] += "set-up"

    @rw.rule(turns.begin_round)
    def rounds(turn):
        turn[log] += f" {turn.number}"

    @rw.rule(turns.begin_turn)
    def sides(turn, side):
        turn[log] += f" {side}"

    rules = game(
        log, rounds, sides, doing(lambda turn, side: turns.play_again(turn)), add=[zz_last_by_its_id]
    )
    assert play(rules, "act", "act", "wait", "wait", "wait")[log] == "set-up 1 ann bob cy 2 ann"


def test_end_round_says_who_begins_the_next():
    rules = game(doing(lambda turn, side: turns.end_round(turn, "cy")))
    assert where(rules, play(rules, "act")) == (2, "", "cy")
    assert where(rules, play(rules, "act", "wait", "wait", "wait")) == (3, "", "cy")


def test_end_round_in_set_up_or_in_begin_turn_takes_effect_at_once():
    rules = game(rw.rule(hooks.setup, id="toy.lead")(lambda turn, scenario: turns.end_round(turn, "bob")))
    assert where(rules, rules.start()) == (1, "", "bob")

    @rw.rule(turns.begin_turn)
    def cut_short(turn, side):
        if (turn.number, side) == (1, "bob"):
            turns.end_round(turn, "cy")

    assert where(game(cut_short), play(game(cut_short), "wait")) == (2, "", "cy")


@rw.rule(turns.begin_turn)
def as_its_turn_begins(turn, side):
    if side == "bob":
        eliminate(turn, side)


@rw.rule(hooks.clean_up)
def in_cleaning_up(turn):
    eliminate(turn, "bob")


@pytest.mark.parametrize("rule", [as_its_turn_begins, in_cleaning_up])
def test_a_side_that_is_eliminated_when_it_is_next_is_skipped(rule):
    rules = game(rule)
    assert where(rules, play(rules, "wait")) == (1, "", "cy")
    assert where(rules, play(rules, "wait", "wait", "wait")) == (2, "", "cy")


def test_a_side_that_is_out_does_not_play_again():
    rules = game(doing(lambda turn, side: (turns.play_again(turn), eliminate(turn, side))))
    assert where(rules, play(rules, "act")) == (1, "", "bob")


def test_a_game_that_goes_on_with_nobody_in_it_is_a_mistake():
    everyone_out = doing(lambda turn, side: eliminate(turn, *turn.sides))
    with pytest.raises(rw.RuleError, match="End the game when all sides are out"):
        play(game(everyone_out), "act")
    draw = rw.rule(hooks.outcome, id="toy.draw")(
        lambda turn: None if turns.seats(turn) else rw.Outcome([], "Out.")
    )
    assert play(game(everyone_out, draw), "act").outcome.reason == "Out."


def test_the_first_outcome_of_a_step_stands():
    rules = game(
        doing(lambda turn, side: [turns.end_game(turn, rw.Outcome(it, "Won.")) for it in turn.sides])
    )
    assert play(rules, "act").outcome.winners == ("ann",)


@rw.rule(turns.begin_round)
def by_end_game(turn):
    if turn.number > 4:
        turns.end_game(turn, rw.Outcome([], "Time."))


@rw.rule(hooks.outcome)
def by_an_outcome_rule(turn):
    return rw.Outcome([], "Time.") if turn.number > 4 else None


@pytest.mark.parametrize("rule", [by_end_game, by_an_outcome_rule])
def test_a_game_of_four_rounds_reports_four(rule):
    rules = game(rule)
    end = play(rules, *["wait"] * 12)
    assert (end.outcome.reason, end.turn, rules.load(rules.dump(end))) == ("Time.", 4, end)


def test_the_plugins_fields_are_in_no_view_and_take_no_name_from_a_game():
    rules = game(rw.GameField("first", 0), rw.SideField("out", False))
    own = rules.view(rules.start(), "ann").keys() - game().view(game().start(), "ann").keys()
    assert own == {"first", "out"}
    assert not [key for key in rules.view(rules.start(), everything=True) if key.startswith("turns")]


def test_a_missing_order_is_refused_or_in_a_lenient_step_supplied():
    rules = rw.assemble(GAMES / "goofspiel.py", settings={"goofspiel.players": 2})
    with pytest.raises(rw.IllegalOrder, match="bob"):
        rules.step(rules.start(), ["ann: bid 3"])
    result = rules.step(rules.start(), ["ann: bid 3"], lenient=True)
    assert rules.view(result.state)["spent"] == {"ann": [3], "bob": [1]}


def test_the_units_of_a_side_act_together_where_orders_are_for_units():
    @rw.rule(hooks.setup)
    def muster(turn, scenario):
        for id, side in ("ant", "ann"), ("asp", "ann"), ("bee", "bob"):
            turn.add(id, side, "beast")

    @rw.order("dig", actor="unit")
    def dig(turn, unit):
        pass

    rules = game(muster, dig, players=turns.Players("ann", "bob"), without=["toy.wait"])
    assert rules.actors(rules.start()) == ("ant", "asp")
    assert rules.actors(play(rules, ["ant: dig", "asp: dig"])) == ("bee",)
    assert refusal(game(muster, dig), rules.start(), "ann: dig").code == "wrong_actor"


@pytest.mark.parametrize(
    ("seating", "message"),
    [(lambda turn: "ann", "a list of sides"), (lambda turn: ["anne"], "Did you mean 'ann'")],
)
def test_a_wrong_seating_is_explained(seating, message):
    with pytest.raises(rw.RuleError, match=message):
        game(players=turns.Players("ann", phases={"do": seating})).start()


def test_a_dump_in_which_nobody_is_to_act_is_refused():
    rules = game()
    dump = rules.dump(rules.start())
    del dump["fields"]["turns.seated"]
    with pytest.raises(rw.InvalidData, match="nobody is to act"):
        rules.load(dump)


def test_can_act_sees_the_step_so_far_even_through_a_checks_cache():
    rules = rw.assemble(GAMES / "checkers.py")
    assert rules.actors(play(rules, "a6-b5", "b3-a4")) == ("white",)
