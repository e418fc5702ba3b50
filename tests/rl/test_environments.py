import importlib.util
import runpy
from pathlib import Path

import numpy as np
import pytest

import rulewright as rw
from bots import kuhn
from rulewright import bots, hooks, rl, simulation

EXAMPLES = Path(__file__).parents[2] / "examples"
DUEL, MANHUNT = rw.assemble(EXAMPLES / "duel.py"), rw.assemble(EXAMPLES / "manhunt.py")
KUHN = rw.assemble(kuhn)
ALLEY = {"map": "G . . . .", "thief": "c1", "guards": ["e1"]}


def allowed(env, side):
    return [env.action_keys[side][index] for index in np.flatnonzero(env.observe(side)["action_mask"])]


def act(env, *keys):
    for key in keys:
        env.step(env.action_keys[env.agent_selection].index(key))


def started(rules, scenario=None, seed=1, **options):
    env = rl.aec_env(rules, scenario, **options)
    env.reset(seed=seed)
    return env


def same(one, other):
    return all(np.array_equal(one[key], other[key]) for key in ("observation", "action_mask"))


def test_the_mask_is_the_legal_orders_and_the_winner_is_rewarded():
    env = started(MANHUNT, ALLEY)
    assert allowed(env, "thieves") == ["thief: go e", "thief: go w", "thief: listen"]
    assert allowed(env, "guards") == ["(no order)"]
    act(env, "thief: go e", "guard-1: go w")
    assert (env.rewards, env.terminations["guards"]) == ({"thieves": -1, "guards": 1}, True)


def test_a_long_episode_is_truncated_with_no_reward():
    env = started(MANHUNT, ALLEY, max_steps=1)
    act(env, "thief: listen")
    assert env.last()[1:4] == (0, False, True)


def test_a_masked_action_takes_the_default_and_one_outside_the_space_is_refused():
    env = started(MANHUNT, ALLEY)
    for action in (-1, 11, 1.5, None, "go"):
        with pytest.raises(rw.RulewrightError, match="a whole number from 0 to 10"):
            env.step(action)
    act(env, "thief: go n")
    assert (env.game_state.units["thief"].at, env.infos["thieves"]["illegal"]) == ("c1", True)


def test_an_observation_shows_what_the_side_sees_and_nothing_else():
    east, west = started(MANHUNT, ALLEY), started(MANHUNT, ALLEY)
    act(east, "thief: go e")
    act(west, "thief: go w")
    assert same(east.observe("guards"), west.observe("guards"))
    assert not same(east.observe("thieves"), west.observe("thieves"))


@pytest.mark.parametrize(
    ("game", "add"), [(EXAMPLES / "duel.py", []), ("skirmish", [EXAMPLES / "fog.py"])], ids=["cards", "fog"]
)
def test_a_policy_sees_the_same_in_every_state_that_its_side_cannot_tell_apart(game, add):
    rules, seen, dice = rw.assemble(game, add=add), [], rw.SeededRng(0)
    bot = rl.policy_bot(rules, lambda it: seen.append(it) or dice.choice(np.flatnonzero(it["action_mask"])))
    state = rules.start(seed=3)
    for step in range(6):
        side = state.side_of(rules.actors(state)[0])
        bot(rules, rules.reseed(state, step, side), side, dice)
        state = rules.step(state, bot(rules, state, side, dice), lenient=True).state
        assert same(*seen[-2:])


def test_an_answer_has_its_listed_key_or_else_its_place():
    env = started(DUEL)
    act(env, "cast wolf")
    assert allowed(env, "blue")[0] == "blue: answer no"
    units = [
        {"id": "bear", "kind": "bear", "at": "a2", "facing": "n"},
        {"id": "duck", "kind": "duck", "at": "b2"},
        {"id": "robot", "kind": "robot", "at": "a1"},
    ]
    env = started(
        rw.assemble("skirmish", add=[EXAMPLES / "parry.py"]), {"map": "P P\nP P", "units": units}, 7
    )
    act(env, "+0,+0 n; attack")
    assert allowed(env, "robots") == ["(parry: option 1)", "(parry: option 2)"]


def test_a_side_acts_once_for_each_unit_and_rivals_see_nothing_of_it():
    env = started(rw.assemble("classic"))
    first, second = env.agents[:2]
    before, own = env.observe(second), env.observe(first)["observation"]
    act(env, "H")
    assert not np.array_equal(own, env.observe(first)["observation"])
    act(env, "H", "H")
    assert (env.agent_selection, env.game_state.steps) == (second, 0)
    assert same(before, env.observe(second))


def test_an_actor_with_several_orders_acts_for_each_and_may_stop():
    twice = rw.rule(hooks.max_orders, id="local.twice")(lambda turn, actor: 2)
    env = started(MANHUNT.changed(add=[twice]), ALLEY)
    act(env, "thief: go w")
    assert env.game_state.steps == 0
    act(env, "(no order)")
    assert env.game_state.units["thief"].at == "b1"


def test_a_parallel_step_with_a_bad_action_changes_nothing():
    env = rl.parallel_env(MANHUNT, ALLEY)
    env.reset(seed=1)
    with pytest.raises(rw.RulewrightError, match="no agent 'cops'"):
        env.step({"thieves": 3, "cops": 0})
    with pytest.raises(rw.RulewrightError, match="thieves has an order to give"):
        env.step({"guards": 0})
    env.step({"thieves": env.action_keys["thieves"].index("thief: go w")})
    assert env.game_state.units["thief"].at == "b1"


def test_in_gymnasium_the_opponent_plays_between_decisions():
    rush = rw.Bot("rush", lambda rules, state, side, rng: [rules.parse(state, "thief: go w")])
    env = rl.gym_env(MANHUNT, "Guards", opponent=rush, scenario=ALLEY)
    assert env.reset(seed=1)[1]["actor"] == "guard-1"
    assert env.step(env.action_keys.index("guard-1: listen"))[1:4] == (-1, True, False)


def test_unseeded_episodes_differ_and_follow_from_the_last_seed():
    def seeds(env):
        return [env.reset() or env.game_state.seed for _ in range(2)]

    first = seeds(started(DUEL))
    assert first == seeds(started(DUEL))
    assert first[0] != first[1]


def test_a_policy_plays_as_a_bot_and_sees_what_it_saw_in_training():
    seen = []
    bot = rl.policy_bot(DUEL, lambda it: seen.append(it) or np.flatnonzero(it["action_mask"])[-1])
    env = started(DUEL)
    assert [*map(str, bots.choose(DUEL, env.game_state, "red", bot))] == ["red: " + allowed(env, "red")[-1]]
    assert same(seen[0], env.observe("red"))


@pytest.mark.parametrize("rules", [DUEL, MANHUNT, KUHN], ids=lambda rules: rules.name)
def test_every_side_has_the_same_spaces(rules):
    env = rl.parallel_env(rules)
    first, second = env.possible_agents
    assert env.observation_space(first) == env.observation_space(second)
    assert env.action_space(first) == env.action_space(second)


def test_an_action_means_the_same_to_every_side():
    keys = rl.aec_env(DUEL).action_keys
    assert keys["red"].index("red: answer yes") == keys["blue"].index("blue: answer yes")


def test_kuhn_poker_has_a_small_observation_for_each_of_its_twelve_situations_and_pays_its_stakes():
    env, seen = rl.aec_env(KUHN), set()
    for seed in range(12):
        for calls in (["pass", "bet", "bet"], ["bet", "pass"]):
            env.reset(seed=seed)
            for call in calls:
                seen.add(tuple(env.last()[0]["observation"]))
                act(env, call)
    assert len(seen) == 12
    assert len(seen.pop()) < 40
    assert env.rewards == {"first": 0.5, "second": -0.5}


def test_a_cell_field_is_seen_as_ones_own_or_the_rivals():
    env = started(rw.assemble(EXAMPLES / "tic_tac_toe.py"))
    act(env, "mark a1", "mark b1")
    x, o = (env.observe(side)["observation"] for side in env.agents)
    width = 4  # The terrain, each side's mark, and a spare channel.
    assert x[:width].tolist() == o[width : 2 * width].tolist() != o[:width].tolist()


def test_a_learner_sees_which_unit_it_has_told_what():
    env, seen = rl.aec_env(rw.assemble("classic")), set()
    for keys in (["- gal", "H"], ["H", "H"], ["- tri", "H"]):
        env.reset(seed=1)
        act(env, *keys)
        seen.add(tuple(env.observe("austria")["observation"]))
    assert len(seen) == 3


def test_the_state_has_the_secrets_and_a_rendering_does_not():
    env, states, texts = rl.aec_env(KUHN, render_mode="ansi"), set(), set()
    for seed in range(30):
        env.reset(seed=seed)
        assert env.state_space.contains(env.state())
        states.add(tuple(env.state()))
        texts.add(env.render())
    assert (len(states), len(texts)) == (6, 1)


def test_each_render_mode_gives_its_own_form(capsys):
    def rendered(mode):
        env = rl.gym_env(MANHUNT, "thieves", scenario=ALLEY, render_mode=mode)
        env.reset(seed=1)
        return env.render()

    assert rendered("svg").startswith("<svg")
    assert rendered("rgb_array").shape == (600, 800, 3)
    assert rendered("human") is None
    assert rendered("ansi") in capsys.readouterr().out
    with pytest.raises(rw.RulewrightError, match="one of ansi, human, rgb_array, svg, not 'png'"):
        rendered("png")


def observing(numbers):
    return MANHUNT.changed(
        add=[rw.rule(hooks.observe, id="local.own")(lambda turn, view: numbers(turn, view))]
    )


def test_observe_rules_get_a_view_and_an_empty_turn():
    env = started(observing(lambda turn, view: [len(turn.units), len(view.units)]), ALLEY)
    # Then the marks for the unit that acts, and for its cell.
    assert env.observe("thieves")["observation"].tolist() == [0, 2, 1, 0, 0, 1, 0, 0]
    assert env.observe("guards")["observation"].tolist() == [0, 1, 0, 0, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("numbers", "message"),
    [
        (lambda turn, view: [0] * len(view.data["trail"]), "as many for every view"),
        (lambda turn, view: [float("nan")], "finite numbers"),
        (lambda turn, view: [[1, 2]], "flat list of numbers"),
    ],
)
def test_a_wrong_observation_is_explained(numbers, message):
    def observe_after_a_step():
        env = started(observing(numbers), ALLEY)
        act(env, "thief: listen")
        env.observe("guards")

    with pytest.raises(rw.RuleError, match=message):
        observe_after_a_step()


def test_missing_actions_are_answered_with_the_rule_to_write():
    rule = r"@rw.rule\(hooks.actions\)\ndef actions\(turn, side\):\n    return \['thief: go e', ...\]"
    actions = ["manhunt.go.actions", "manhunt.listen.actions"]
    with pytest.raises(rw.RulewrightError, match=f"(?s)no `actions` rule.*{rule}"):
        rl.aec_env(MANHUNT.changed(without=actions), ALLEY)
    few = rw.rule(hooks.actions, id="local.few", replaces=actions)(lambda turn, side: [])
    with pytest.raises(rw.RuleError, match=f"(?s)'thief: go e' is legal.*{rule}"):
        started(MANHUNT.changed(add=[few]), ALLEY).last()


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(rw.RulewrightError, match=r'^[^\n]*pip install "\.\[rl\]"$'):
        rl.gym_env(DUEL, "red")


@pytest.mark.slow
def test_the_example_learns_to_beat_random():
    example = runpy.run_path(str(EXAMPLES / "train_duel.py"))
    rules, learner = example["RULES"], example["as_bot"](example["train"](40))
    report = simulation.simulate(rules, games=20, bots={"red": learner, "blue": "random"}, workers=1)
    assert report.wins["red"].mean >= 0.7
