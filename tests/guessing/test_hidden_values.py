"""A guess holds nothing real that its side cannot see."""

from types import SimpleNamespace

import pytest

import rulewright as rw
from rulewright import hooks
from rulewright_damage import HP

COIN, SPARE = rw.GameField("coin", 0, seen_by="host"), rw.GameField("spare", 0, seen_by="host")
LUCK, BID = rw.UnitField("luck", 0, seen_by="owner"), rw.SideField("bid", 0, seen_by="owner")
CLOAK = rw.UnitField("cloak", False)


def road(**robot):
    units = [
        {"id": "duck", "kind": "duck", "at": "a1"},
        {"id": "robot", "kind": "robot", "at": "a5", **robot},
    ]
    return {"map": "P\n" * 8, "units": units}


def guess(*add, **robot):
    rules = rw.assemble("skirmish", add=add)
    return rules.reseed(rules.start(road(**robot), seed=1), 2, "animals")


@pytest.mark.parametrize(
    ("field", "line"),
    [(COIN, r"turn\[COIN\] ="), (LUCK, r"unit\[LUCK\] ="), (BID, r"turn\[BID\]\[other\] =")],
)
def test_a_hidden_field_that_no_rule_guesses_is_refused_with_the_rule_to_write(field, line):
    with pytest.raises(rw.RuleError, match=rf"(?s){field.name} is hidden from animals.*guess_hidden.*{line}"):
        guess(field)


def test_a_rule_that_guesses_one_field_lets_no_other_through():
    @rw.rule(hooks.guess_hidden, owns=[COIN])
    def toss(turn, side):
        turn[COIN] = turn.rng.below(2)

    assert guess(toss)[COIN] in (0, 1)
    with pytest.raises(rw.RuleError, match="spare is hidden"):
        guess(toss, SPARE)
    with pytest.raises(rw.RuleError, match="luck is hidden"):
        guess(toss, LUCK, luck=3)


def test_a_deal_is_the_guess_until_a_rule_writes_the_value():
    die = rw.SideField("die", 0, seen_by="owner", deal=lambda turn, side: turn.rng.roll(6))

    @rw.rule(hooks.resolve, owns=[die])
    def turn_over(turn, orders):
        turn[die]["robots"] = 7 - turn[die]["robots"]

    rules = rw.assemble("skirmish", add=[turn_over])
    state = rules.start(road(), seed=1)
    assert {rules.reseed(state, seed, "animals")[die]["robots"] for seed in range(60)} == {1, 2, 3, 4, 5, 6}
    later = rules.step(state).state
    assert rules.reseed(later, 1, "robots")[die]["robots"] == later[die]["robots"]
    with pytest.raises(rw.RuleError, match="die is hidden from animals"):
        rules.reseed(later, 1, "animals")


def test_an_unseen_unit_has_the_fields_of_a_fresh_one():
    @rw.rule(hooks.sight)
    def darkness(turn, side):
        return [unit.at for unit in turn.units.values() if unit.side == side]

    wounded = guess(darkness, hp=1, facing="s")
    assert wounded == guess(darkness, hp=2, facing="ne")
    assert wounded.units["robot"][HP] == 3


def test_a_unit_that_only_its_own_field_can_hide_keeps_that_field():
    @rw.rule(hooks.conceal, owns=[CLOAK])
    def cloaked(turn, side):
        return [unit.id for unit in turn.units.values() if unit[CLOAK]]

    robot = guess(cloaked, cloak=True, hp=1).units["robot"]
    assert (robot[CLOAK], robot[HP]) == (True, 3)


def test_what_set_up_rolled_for_unseen_units_is_rolled_again():
    ball = rw.UnitField("ball", False)

    @rw.rule(hooks.setup, owns=[ball])
    def hide(turn, scenario):
        turn.sides, full = ("ann", "bob"), turn.rng.below(3)
        for number in range(3):
            turn.add(f"cup {number}", "ann", "cup")[ball] = number == full

    @rw.rule(hooks.conceal)
    def cups(turn, side):
        return turn.units

    @rw.rule(hooks.actors)
    def seeker(turn):
        return ["bob"]

    rules = rw.assemble(SimpleNamespace(PLUGIN=rw.Plugin("cups"), hide=hide, cups=cups, seeker=seeker))
    guesses = [rules.reseed(rules.start(seed=0), seed, "bob") for seed in range(20)]
    found = {tuple(id for id, cup in guess.units.items() if cup[ball]) for guess in guesses}
    assert found == {("cup 0",), ("cup 1",), ("cup 2",)}


def test_a_single_value_cannot_be_seen_by_its_owner():
    with pytest.raises(rw.AssemblyError, match="Use a SideField"):
        rw.assemble("skirmish", add=[rw.GameField("pot", 0, seen_by="owner")])
