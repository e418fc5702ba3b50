import pytest

import rulewright as rw
from rulewright_damage import HP


def with_lives(turn, *lives):
    for unit, left in zip(turn.units.values(), lives, strict=False):
        unit[HP] = left


@pytest.fixture(scope="module")
def game():
    rules = rw.assemble("skirmish")
    return rules, rules.start("island", seed=1)


def test_it_sees_the_steps_own_writes_and_gives_units_that_can_be_changed(game):
    rules, state = game
    first, second, *_ = state.units

    def mend(turn):
        with_lives(turn, 70, 80)
        for unit in turn.units_where(HP, lambda lives: lives >= 70):
            unit[HP] += 1

    after = rules.act(state, mend).state
    assert [after.units[id][HP] for id in (first, second)] == [71, 81]
    found = rules.query(after, lambda turn, _: turn.units_where(HP, lambda lives: lives > 75))
    assert [unit.id for unit in found] == [second]


def test_with_no_test_it_leaves_out_the_units_whose_value_is_false(game):
    rules, state = game

    def living(turn):
        with_lives(turn, 0)
        return [unit.id for unit in turn.units_where(HP)]

    assert rules.act(state, living).value == [*state.units][1:]


def test_it_takes_only_a_unit_field(game):
    rules, state = game
    with pytest.raises(rw.RuleError, match="UnitField"):
        rules.act(state, lambda turn: turn.units_where("hp"))
