"""Convoys whose fates hang on one another.

A fleet's fate turns on the supports around it, and a convoyed army may cut one of those. Nothing else in a
turn bears on a fleet that convoys, so the convoys can all be settled before any other advance is.
"""

from __future__ import annotations

from itertools import product

import rulewright as rw
from rulewright_provinces import Battle, Convoy, Plan, turn_stage

BROKEN = "convoy_broken"


def _sails(battle: Battle, army: Plan) -> bool:
    afloat = [fleet.origin for fleet in army.fleets if not battle.breaks(fleet)]
    return bool(battle.map.sea_route(army.origin, army.aim, afloat))


def _bearing_on(battle: Battle, army: Plan, undecided: list[Plan]) -> list[Plan]:
    """The undecided armies that would land on a unit that supports, or supports against, its fleets."""
    fighters = [plan for fleet in army.fleets for plan in (fleet, *battle.attacks.get(fleet.origin, ()))]
    supporters = {backer.origin for plan in fighters for backer in plan.backers}
    return [other for other in undecided if other.destination in supporters]


def _weigh(battle: Battle, army: Plan, undecided: list[Plan]) -> tuple[bool, set[Plan]]:
    """The armies whose fates can change this one's and, if there are none, whether it sails."""
    others = _bearing_on(battle, army, undecided)
    sails = {}
    # The supposition in which all sail comes last, which leaves them as they were.
    for fates in product((BROKEN, None), repeat=len(others)):
        for other, fate in zip(others, fates, strict=True):
            other.stranded = fate
        sails[fates] = _sails(battle, army)
    deciding = {
        other
        for index, other in enumerate(others)
        if any(sails[fates] != sails[*fates[:index], None, *fates[index + 1 :]] for fates in sails)
    }
    return all(sails.values()), deciding


def _core(waits_for: dict[Plan, set[Plan]]) -> list[Plan]:
    """The armies that wait only for armies that wait for them in turn, as against mere onlookers."""
    for middle, further in waits_for.items():
        for others in waits_for.values():
            if middle in others:
                others |= further
    return [army for army, others in waits_for.items() if all(army in waits_for[other] for other in others)]


@rw.rule(
    turn_stage,
    id="provinces.convoy.paradoxes",
    phase="convoys",
    after="provinces.convoy.routes",
    before="provinces.convoy.breaks",
)
def szykman(turn: rw.Turn, battle: Battle) -> None:
    """Where convoys decide one another's fates in a circle, all of those convoys fail: Szykman's rule."""
    undecided: list[Plan] = []
    for fleet in battle.ordered(Convoy):
        army = fleet.helped
        if army and army.route and fleet.origin in battle.attacks and army not in undecided:
            undecided.append(army)
    if not any(_bearing_on(battle, army, undecided) for army in undecided):
        return
    while undecided:
        waits_for = {}
        for army in undecided[:]:
            sails, deciding = _weigh(battle, army, undecided)
            if deciding:
                waits_for[army] = deciding
            else:
                army.stranded = None if sails else BROKEN
                undecided.remove(army)
        if undecided and all(others <= waits_for.keys() for others in waits_for.values()):
            for army in _core(waits_for):
                army.stranded = "paradox"
                undecided.remove(army)
