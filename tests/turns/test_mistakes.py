"""Mistakes that a game's author makes, each of which is refused with what to do."""

import pytest

import rulewright as rw
import rulewright_turns as turns
from rulewright import hooks
from turns.table import EXAMPLES, game, play, refusal, wait


def dancing(during):
    @rw.order("dance", during=during, actor="unit")
    def dance(turn, unit):
        pass

    return dance


def test_a_phase_is_checked_in_a_game_without_players():
    rules = rw.assemble("skirmish", add=[dancing("robots")])
    assert refusal(rules, rules.start(seed=1), "fox: dance").code == "not_in_phase"
    with pytest.raises(rw.AssemblyError, match="Did you mean 'robots'"):
        rw.assemble("skirmish", add=[dancing("robot")])


def test_a_game_need_not_declare_the_phases_that_it_sets_itself():
    @rw.rule(rw.hooks.setup)
    def spring(turn, scenario):
        turn.phase = "spring"

    rules = rw.assemble("campaign", add=[spring, dancing("spring")])
    state = rules.start(seed=1)
    assert "dance" in {order.type for order in rules.legal_orders(state, next(iter(state.units)))}
    with pytest.raises(rw.AssemblyError, match="Did you mean 'spring'"):
        rw.assemble("campaign", add=[rw.Phases("spring"), dancing("sprnig")])


def counted():
    return {"count": 3}


def by_literal(turn, side):
    return {"count": 3}


def by_keyword(turn, side):
    return dict(count=3)  # noqa: C408


def by_helper(turn, side) -> dict | None:
    return counted()


@pytest.mark.parametrize("function", [by_literal, by_keyword, by_helper])
def test_a_check_adds_fields_to_its_sentence(function):
    rules = game(wait.refuse_if("There are {count}.")(function))
    assert refusal(rules, rules.start(), "wait").message == "There are 3."


def test_a_second_function_of_one_name_does_not_hide_a_check(tmp_path):
    text = (EXAMPLES / "tic_tac_toe.py").read_text()
    centre = '\n@mark.refuse_if("No.")\ndef taken(turn, side, cell):\n    return cell == "b2"\n'
    (tmp_path / "crosses.py").write_text(text + centre)
    with pytest.raises(rw.AssemblyError, match=r"taken would hide the rule of that name on line \d+"):
        rw.assemble(tmp_path / "crosses.py")


def eliminate_a_stranger(turn):
    turn[turns.OUT] |= {"bobb"}


@pytest.mark.parametrize(
    ("hook", "action", "message"),
    [
        (hooks.resolve, eliminate_a_stranger, "Did you mean 'bob'"),
        (hooks.resolve, lambda turn: turn.emit("Hello."), "emit takes an `rw.EventType"),
        (hooks.clean_up, turns.play_again, "The turn has passed on before clean_up"),
    ],
)
def test_a_mistake_in_a_step_raises(hook, action, message):
    function = (lambda turn: action(turn)) if hook is hooks.clean_up else lambda turn, orders: action(turn)
    with pytest.raises(rw.RuleError, match=message):
        play(game(rw.rule(hook, id="toy.slip")(function)), "wait")


def test_an_effect_that_returns_an_outcome_is_told_to_end_the_game():
    @rw.order("win")
    def win(turn, side):
        return rw.Outcome(side)

    with pytest.raises(rw.RuleError, match="end_game"):
        play(game(win), "win")


@pytest.mark.parametrize("phases", [["bid"], {"bid": ["ann"]}, {"bid": lambda turn, side: [side]}])
def test_phases_need_functions_of_the_turn(phases):
    with pytest.raises(rw.AssemblyError, match=r"turns\.seats"):
        turns.Players("ann", phases=phases)


def test_a_missing_field_of_an_event_names_those_that_it_has():
    rules = game()
    with pytest.raises(KeyError, match="has the fields: actor"):
        rules.step(rules.start(), "wait").events[0]["side"]


def test_a_side_is_told_that_it_cannot_order_a_rival():
    rules = game()
    (found,) = rules.check(rules.start(), "ann: wait", side="bob")
    assert (found.code, found.message) == ("not_yours", "bob cannot give orders for ann.")


@pytest.mark.parametrize("name", ["zap", "never"], ids=["order", "check"])
def test_an_order_or_a_check_that_is_only_imported_is_not_left_out(name, tmp_path):
    (tmp_path / f"spells_{name}.py").write_text(
        "import rulewright as rw\n@rw.order('zap')\ndef zap(turn, side): ...\n"
        "@zap.refuse_if('No.')\ndef never(turn, side): return True\n"
    )
    (tmp_path / "wizards.py").write_text(
        f"import rulewright as rw, rulewright_turns as turns\nfrom spells_{name} import {name}\n"
        "PLUGIN, PLAYERS = rw.Plugin('wizards', uses=['turns']), turns.Players('ann', 'bob')\n"
    )
    with pytest.raises(rw.AssemblyError, match=rf"imports the rule {name} .* parts=\[spells_{name}\]"):
        rw.assemble(tmp_path / "wizards.py")
