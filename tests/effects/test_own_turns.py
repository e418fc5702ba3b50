"""Effects that last for a number of their unit's own turns."""

import pytest

import rulewright as rw
from effects import arena
from rulewright import hooks
from rulewright.kit import Kit, tick
from rulewright_effects import Effect, afflict, stacks
from rulewright_skirmish import Plan

DAZE = Effect("daze", own_turns=True)
UNITS = [
    {"id": kind, "kind": kind, "at": at} for kind, at in (("fox", "a1"), ("duck", "a2"), ("robot", "a6"))
]


def skirmish(caster, target, turns):
    """The fox, the duck and the robot act in that order. In round 1, one dazes another."""

    @rw.rule(hooks.carry_out, on=Plan, owns=[DAZE])
    def daze(turn, order):
        """The caster dazes the target."""
        if turn.number == 1 and order.actor == caster:
            afflict(turn, turn.units[target], DAZE, turns)

    rules = rw.assemble("skirmish", add=["effects", daze])
    return rules, rules.start({"map": "P\n" * 6, "units": UNITS}, seed=1)


def dazed_after_each_step(rules, state, id, steps):
    found = ""
    for _ in range(steps):
        state = rules.load(rules.dump(rules.step(state).state))
        found += str(stacks(state.units[id], DAZE))
    return found


@pytest.mark.parametrize(
    ("caster", "target", "turns", "dazed"),
    [
        ("robot", "duck", 1, "001100000"),  # It outlasts the round, until the duck has acted.
        ("fox", "duck", 1, "100000000"),
        ("fox", "robot", 2, "111110000"),
        ("duck", "duck", 1, "011100000"),  # The turn in which it is gained does not count.
        ("robot", "robot", 1, "001110000"),
    ],
)
def test_a_daze_ends_with_its_units_last_turn(caster, target, turns, dazed):
    assert dazed_after_each_step(*skirmish(caster, target, turns), target, 9) == dazed


def test_a_sides_turn_of_several_steps_counts_once():
    @rw.rule(hooks.actors, replaces="arena.actors", owns=[DAZE])
    def two_steps_each(turn):
        """Each side takes two steps."""
        return [turn.phase[:1] or "a"]

    @rw.rule(hooks.resolve, replaces="arena.next_round")
    def go_on(turn, orders):
        """The round never ends."""
        turn.phase = {"": "a2", "a2": "b1", "b1": "b2", "b2": ""}[turn.phase]

    rules = rw.assemble(arena, add=["effects", two_steps_each, go_on])
    state = rules.start(arena.pair(a={"effects": {"daze": [2]}}), seed=1)
    assert dazed_after_each_step(rules, state, "a", 7) == "1111100"


def test_its_event_speaks_of_turns():
    rules, state = skirmish("fox", "robot", 2)
    gained = next(event for event in rules.step(state).events if event.type == "afflicted")
    assert gained.sentence == "robot gains daze for 2 turns."
    assert gained.say("es").endswith("durante 2 turnos.")


def test_in_a_kit_each_tick_is_a_turn():
    @rw.rule(hooks.new_turn, owns=[DAZE])
    def dazed(turn):
        """The effect needs an owner."""

    kit, orc = Kit("effects", dazed, fields={"kind": "name"}, memory="memory"), {"name": "orc", "memory": {}}
    kit.run(afflict, orc, effect=DAZE, rounds=2)
    assert [[event.type for event in kit.run(tick, orc).events] for _ in range(2)] == [[], ["effect_ended"]]
