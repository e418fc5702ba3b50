"""Any one order or ruling can be taken out of either game, which then still plays."""

import pytest

import rulewright as rw
from rulewright import bots

ORDERS = ("provinces.hold", "provinces.advance", "provinces.support", "provinces.convoy")
GROUPS = {
    "campaign": "alliances convert garrisons head_to_head recruit retreat siege support_cuts",
    "classic": "build centres civil_disorder defence disband head_to_head "
    "no_self_dislodgement retreat support_cuts",
}
SHORT = {"campaign": {"turn_limit": 4}, "classic": {"last_year": 1904}}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "id"),
    [
        (game, id)
        for game, own in GROUPS.items()
        for id in (*ORDERS, *(f"{game}.{name}" for name in own.split()))
    ],
)
def test_bots_play_to_the_end_without(game, id):
    rules = rw.assemble(game, without=[id])
    state = rules.start(rules.scenario().data | SHORT[game], seed=1)
    while state.outcome is None:
        sides = dict.fromkeys(map(state.side_of, rules.actors(state)))
        players = {side: "greedy" if index % 3 else "random" for index, side in enumerate(sides)}
        result = rules.step(
            state, {side: bots.choose(rules, state, side, bot) for side, bot in players.items()}
        )
        state = rules.load(rules.dump(result.state))
        assert id not in {event.rule for event in result.events}
