"""The skirmish under an added rule of sight."""

import pytest

import rulewright as rw
from rulewright import bots, hooks
from rulewright.rendering import replay_html
from rulewright_damage import Hit, deal
from skirmish.table import Table, unit


@rw.rule(hooks.sight)
def fog(turn, side):
    """A side sees three cells around each of its units."""
    return {
        cell for unit in turn.units.values() if unit.side == side for cell in turn.board.reach(unit.at, 3)
    }


FOGGY = rw.assemble("skirmish", add=[fog])


def test_a_move_into_the_fog_does_not_show_where_it_ends():
    state = Table(unit("robot", "a4"), unit("duck", "a1"), rules=FOGGY).state
    moved = FOGGY.step(state, "move a6").events_for("animals")[0]
    hidden = dict.fromkeys(["destination", "facing", "path"])
    assert moved["fields"] == {"unit": "robot", "origin": "a4", **hidden}
    assert moved["sentence"] == "robot moves from a4 to somewhere."


def test_a_move_out_of_the_fog_does_not_show_where_it_began():
    state = Table(unit("robot", "a6"), unit("duck", "a1"), rules=FOGGY).state
    result = FOGGY.step(state, "move a4")
    assert [result.events_for("animals", language)[0]["sentence"] for language in ("en", "es")] == [
        "robot moves from somewhere to a4.",
        "El robot se mueve de algún lugar a a4.",
    ]


def test_a_hit_on_a_concealed_unit_does_not_tell_its_life():
    @rw.rule(hooks.conceal)
    def invisible(turn, side):
        """Nobody sees the robot."""
        return ["robot"]

    @rw.rule(hooks.resolve, phase="before")
    def blow(turn, orders):
        """The duck hurts it all the same."""
        deal(turn, Hit(turn.units["duck"], turn.units["robot"], source="peck"))

    rules = rw.assemble("skirmish", add=[invisible, blow])
    result = rules.step(Table(unit("duck", "a1"), unit("robot", "a4"), rules=rules).state, "wait")
    english, spanish = (result.events_for("animals", language)[1] for language in ("en", "es"))
    assert (english["fields"]["hp"], english["sentence"]) == (None, "Someone loses 1 to peck.")
    assert spanish["sentence"] == "Alguien pierde 1 de vida por peck."


@pytest.mark.parametrize("bot", ["greedy", "lookahead", "mcts:60"])
def test_a_bot_chooses_alike_wherever_the_unseen_duck_is(bot):
    near, far = (Table(unit("robot", "a1"), unit("duck", at), rules=FOGGY).state for at in ("a6", "g7"))
    assert bots.choose(FOGGY, near, "robots", bot) == bots.choose(FOGGY, far, "robots", bot)


def test_a_match_is_played_and_drawn_for_each_side():
    match = rw.Match(FOGGY, "lagoon", seed=1)
    while match.state.steps < 35:
        match.play(bots.choose(FOGGY, match.state, match.state.phase, "greedy"))
    assert replay_html(match, side="animals") != replay_html(match, side="robots")
    match.verify()
