"""PettingZoo's and Gymnasium's own tests, on every game that has choices."""

import functools
from pathlib import Path

import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test

import rulewright as rw
from rulewright import rl

EXAMPLES = Path(__file__).parents[2] / "examples"
GAMES = {
    "duel": (EXAMPLES / "duel.py", []),
    "manhunt": (EXAMPLES / "manhunt.py", []),
    "breach in fog": (EXAMPLES / "breach.py", [EXAMPLES / "fog.py"]),
    "skirmish in fog, with parries": ("skirmish", [EXAMPLES / "fog.py", EXAMPLES / "parry.py"]),
    "campaign in fog, with a seventh order": (
        "campaign",
        [EXAMPLES / "fog.py", EXAMPLES / "seventh_order.py"],
    ),
    "classic": ("classic", []),
}

# Their advice on style, such as to name agents like player_0.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:(pettingzoo|gymnasium).*")


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_the_libraries_accept_the_environments(name):
    game, add = GAMES[name]
    rules = rw.assemble(game, add=add)
    steps = 1 if rules.simultaneous else 8
    aec, parallel = (
        functools.partial(make, rules, max_steps=steps) for make in (rl.aec_env, rl.parallel_env)
    )
    api_test(aec(), num_cycles=8)
    seed_test(aec, num_cycles=6)
    parallel_api_test(parallel(), num_cycles=8)
    parallel_seed_test(parallel, num_cycles=6)
    check_env(rl.gym_env(rules, aec().possible_agents[-1]), skip_render_check=True)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["duel", "manhunt", "classic"])
def test_supersuit_makes_a_vector_environment_with_one_policy_for_all_sides(name):
    import supersuit

    env = rl.parallel_env(rw.assemble(GAMES[name][0]), max_steps=3)
    vector = supersuit.concat_vec_envs_v1(supersuit.pettingzoo_env_to_vec_env_v1(env), 2)
    seen, _ = vector.reset(seed=1)
    ended = 0
    for _ in range(20):
        seen, _, terminated, truncated, _ = vector.step(seen["action_mask"].argmax(axis=1))
        ended += (terminated | truncated).all()
    assert len(seen["observation"]) == 2 * len(env.possible_agents)
    assert ended
