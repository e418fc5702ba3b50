"""Secrets that nothing guesses, and games with fog or questions."""

import warnings
from pathlib import Path

import pytest

import rulewright as rw
from rulewright import hooks
from rulewright.simulation import GameFailed, play_game, secret_warning, simulate
from rulewright_damage import damage_stage
from simulation.table import POND

SKIRMISH = rw.assemble("skirmish")
CARD = rw.GameField("card", 0, seen_by="host")
HEADING = rw.UnitField("heading", "", seen_by="owner")
PARRY = rw.Question("parry", "Parry?")


@rw.rule(hooks.setup, owns=[CARD])
def deal(turn, scenario):
    turn[CARD] = turn.rng.roll(52)


@rw.rule(hooks.guess_hidden)
def deal_again(turn, side):
    turn[CARD] = turn.rng.roll(52)


@rw.rule(hooks.carry_out, owns=[HEADING])
def remember(turn, order):
    if unit := turn.units.get(order.actor):
        unit[HEADING] = str(order)


@rw.rule(hooks.view, phase="hide")
def hide_rivals(turn, view):
    for id in [id for id, unit in view.units.items() if unit["side"] != view.side]:
        del view.units[id]


@rw.rule(hooks.sight)
def fog(turn, side):
    return {
        cell for unit in turn.units.values() if unit.side == side for cell in turn.board.reach(unit.at, 1)
    }


@rw.rule(damage_stage, phase="negate", owns=[PARRY])
def parry(turn, hit):
    if turn.ask(hit.target.side, PARRY, ["no", "yes"]) == "yes":
        hit.stop(turn, "parried")


@pytest.mark.parametrize(
    ("added", "secret"),
    [
        ([deal], "The field card"),
        ([remember], "The field heading"),
        ([hide_rivals], "hides the cell of robot-1"),
        ([deal, deal_again, remember], "The field heading"),
    ],
)
def test_a_secret_that_nothing_guesses_again_stops_bots_that_look_ahead(added, secret):
    rules = SKIRMISH.changed(add=added)
    assert secret in secret_warning(rules, POND)
    with pytest.raises(GameFailed, match=secret):
        simulate(rules, POND, games=1, bots="lookahead", workers=1)
    assert simulate(rules, POND, games=1, bots="random", workers=1).games == 1


@pytest.mark.parametrize("added", [[deal, deal_again], [fog]])
def test_what_is_guessed_again_is_no_secret(added):
    assert secret_warning(SKIRMISH.changed(add=added)) is None


@pytest.mark.parametrize("game", ["skirmish", "expedition", "campaign", "classic"])
def test_no_bundled_game_gives_its_bots_a_secret(game):
    assert secret_warning(rw.assemble(game)) is None


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["greedy", "random"])
def test_games_with_fog_and_questions_are_simulated_as_a_match_plays_them(bot):
    rules, games = SKIRMISH.changed(add=[fog, parry]), []
    with warnings.catch_warnings(action="error"):
        report = simulate(rules, POND, games=3, bots=bot, workers=1, on_game=games.append)
    assert report.events["local.parry"].mean > 0
    match = play_game(rules, POND, number=3, bots=bot)
    assert (match.state.outcome, match.state.steps) == (games[2].outcome, games[2].steps)


def test_a_count_of_the_units_is_no_secret_under_fog():
    assert (
        secret_warning(rw.assemble("classic", add=[Path(__file__).parents[2] / "examples" / "fog.py"]))
        is None
    )
