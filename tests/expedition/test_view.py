"""What a client sees of an outing, and how it ends one."""

import pytest

import rulewright as rw

RULES = rw.assemble("expedition")


def test_a_reward_is_viewed_as_it_was_written():
    assert RULES.view(RULES.start("crypt"))["outing"]["reward"] == {"gold": 100, "xp": 50}
    reward = {"gold": 1, "xp": 2, "data": {"item": "ring"}}
    state = RULES.start({"hero": {"hp": 9}, "outing": {"name": "Sewers", "patch": True, "reward": reward}})
    assert RULES.view(state)["outing"]["reward"] == reward


@pytest.mark.parametrize("order", ["terminar", "Héroe: Terminar"])
def test_an_outing_is_finished_in_spanish_and_does_not_say_that_no_encounter_was_fought(order):
    view = RULES.view(RULES.step(RULES.start("crypt", seed=2), order).state)
    assert view["result"]["kills"] == 2
    assert "encounters_fought" not in view
