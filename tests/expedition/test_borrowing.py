"""The combat styles in another game."""

import pytest

import rulewright as rw
from effects import arena
from rulewright import hooks
from rulewright_expedition import fight_round


@rw.rule(hooks.resolve, phase="before", replaces="arena.opening_blow")
def duel(turn, orders):
    """The two units fight a round."""
    fight_round(turn, *turn.units.values(), turn.number)


RULES = rw.assemble(arena, add=[duel, "expedition.ranged", "expedition.magic"])
SWORD = {"physical_damage": 10}
BOW = SWORD | {"style": "ranged"}


def rounds(a, b, count):
    state, found = RULES.start(arena.pair(a, b)), []
    for _ in range(count):
        result = RULES.step(state)
        state = result.state
        found.append(" ".join(f"{hit['attacker']}{hit['amount']}" for hit in result.events))
    return found


def test_an_archer_has_a_free_turn_and_carries_half_a_shot():
    assert rounds(BOW, SWORD, 3) == ["a7", "a7 a7 b10", "a7 b10"]
    assert rounds(SWORD, BOW, 2) == ["b7", "a10 b7 b7"]
    assert rounds(BOW, BOW, 1) == ["a7 b7"]


def test_a_mage_pays_until_dry():
    mage = {"style": "magic", "magic_damage": 16, "mana": 5}
    assert rounds(mage, SWORD, 3) == ["a20 b10", "a20 b10", "a10 b10"]


def test_the_dead_do_not_swing():
    assert rounds(SWORD | {"attack_speed": 3}, SWORD | {"hp": 20}, 1) == ["a10 a10"]


def test_a_style_that_no_rule_plays_is_refused():
    with pytest.raises(rw.RuleError, match="Did you mean 'ranged'"):
        rounds({"style": "rnged"}, SWORD, 1)
