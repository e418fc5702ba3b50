import pytest

import rulewright as rw
from effects import arena
from expedition.table import RULES, fight
from rulewright import hooks, rendering
from rulewright_damage import Hit, deal
from rulewright_effects import Effect, afflict, cure, stacks

BURN = Effect("burn", "Each stack costs a life a round.", stacks=True)
STUN = Effect("stun", "It does nothing here.")


@rw.rule(hooks.new_turn, owns=[BURN, STUN])
def burn(turn):
    """Each stack of burn costs a life."""
    for unit in turn.units.values():
        if stacks(unit, BURN):
            deal(turn, Hit(unit, unit, stacks(unit, BURN), "burn"))


def opening_with(action, hook=hooks.resolve, add=("effects", burn), **where):
    @rw.rule(hook, **where or {"phase": "before"})
    def opening(turn, *subject):
        """Something happens to the second unit in the first step."""
        if turn.before.steps == 0:
            action(turn, turn.units["b"])

    if hook is hooks.new_turn:
        opening.__signature__ = hook.signature
    else:
        opening.__signature__ = hooks.resolve.signature
    rules = rw.assemble(arena, add=[*add, opening], without=["arena.opening_blow"])
    return rules, rules.start(arena.pair(), 1)


def giving(effect, *rounds):
    def give(turn, unit):
        for each in rounds:
            afflict(turn, unit, effect, each)

    return give


def story(rules, state, steps):
    told = []
    for _ in range(steps):
        result = rules.step(state)
        state = rules.load(rules.dump(result.state))
        assert state == result.state
        told.append([str(event) for event in result.events if event.type != "hit"])
    return told


def test_each_stack_lasts_its_own_rounds_and_ends_after_the_turns_other_rules():
    rules, state = opening_with(giving(BURN, 1, 3))
    assert arena.lives(rules, state, 4) == [98, 97, 96, 96]
    assert story(rules, state, 3) == [
        [
            "b gains burn for 1 round.",
            "b gains burn for 3 rounds, and has 2 stacks.",
            "b's burn wears down to 1 stack.",
        ],
        [],
        ["b's burn wears off."],
    ]


def test_one_given_during_a_new_turn_is_not_counted_by_it():
    rules, state = opening_with(giving(BURN, 1), hooks.new_turn, after="local.burn")
    assert arena.lives(rules, state, 3) == [100, 99, 99]


@pytest.mark.parametrize(("given", "left"), [((2, 4), [3]), ((4, 2), [3]), ((None, 2), [None])])
def test_one_that_does_not_stack_keeps_the_longer_time(given, left):
    rules, state = opening_with(giving(STUN, *given))
    assert rules.view(rules.step(state).state)["units"]["b"]["effects"] == {"stun": left}


def test_a_cure_ends_every_stack():
    def give_and_cure(turn, unit):
        giving(BURN, None, 5)(turn, unit)
        cure(turn, unit, BURN)
        cure(turn, unit, STUN)

    rules, state = opening_with(give_and_cure)
    result = rules.step(state)
    assert result.state.units == state.units
    assert [str(event) for event in result.events[2:]] == ["b is rid of burn."]


def test_an_effect_is_drawn():
    rules, state = opening_with(giving(BURN, 2, 2))
    drawn = rendering.svg(rules.step(state).state, rules=rules)
    assert "B2" in drawn
    assert "burn" in drawn


@pytest.mark.parametrize(
    ("action", "add", "words"),
    [
        (giving(BURN, 0), ["effects", burn], "from 1"),
        (giving(BURN, 1.5), ["effects", burn], "whole number"),
        (giving(Effect("chill"), 1), ["effects"], "owns"),
        (giving(BURN, 1), [burn], '"effects"'),
    ],
)
def test_a_mistake_names_its_rule(action, add, words):
    rules, state = opening_with(action, add=add)
    with pytest.raises(rw.RuleError, match=words) as caught:
        rules.step(state)
    assert rw.culprit(caught.value) == "local.opening"


def test_a_scenario_may_start_with_declared_effects():
    rules, _ = opening_with(giving(BURN))
    assert arena.lives(rules, rules.start(arena.pair(b={"effects": {"burn": [2]}})), 3) == [99, 98, 98]
    for wrong, words in ({"brun": [2]}, "'burn'"), ({"burn": [0]}, "from 1"), ({"stun": [1, 1]}, "not stack"):
        with pytest.raises(rw.InvalidData, match=words):
            rules.start(arena.pair(b={"effects": wrong}))


def test_in_an_outing_a_round_is_a_turn_of_the_fight():
    @rw.rule(hooks.on_event, on="encounter_began")
    def ignite(turn, event):
        """Every monster arrives burning."""
        afflict(turn, turn.units[event["monster"]], BURN, 2)

    outing = fight(rules=RULES.changed(add=["effects", burn, ignite]))
    on_the_monster = [(hit["source"], hit["hp"]) for hit in outing.hits if hit["target"] != "hero"]
    assert on_the_monster[:6] == [
        *[("attack", 80), ("burn", 79), ("attack", 59), ("burn", 58), ("attack", 38), ("attack", 18)]
    ]
    assert outing.state.turn == 1
