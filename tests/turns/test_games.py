"""Whole games in the short forms, under the laws and beside OpenSpiel."""

import random

import pytest

import rulewright as rw
from rulewright.testing import check_rules
from turns.table import EXAMPLES, GAMES, legal, play, refusal

WHIST = rw.assemble(EXAMPLES / "whist.py", settings={"whist.players": 2})


def test_in_whist_a_side_follows_suit_and_scores_ten_for_its_bid():
    for seed in range(5):
        state = play(WHIST, "bid 0", "bid 5", state=WHIST.start(seed=seed))
        hand = WHIST.view(state, "east")["zones"]["hand"]["east"]
        lead = legal(WHIST, state)[0]
        state = play(WHIST, lead, state=state)
        following = {card for card in hand if card[1] == lead[-1]} or {*hand}
        assert {text[-2:] for text in legal(WHIST, state)} == following
        assert all(refusal(WHIST, state, f"play {card}").code == "revoke" for card in {*hand} - following)
        end = WHIST.playout(state, seed)
        won = WHIST.view(end)["tricks"]
        bonus = 10 * (won["east"] == 5)
        assert (end.turn, end.outcome.scores) == (5, {side: won[side] + bonus for side in won})


@pytest.mark.slow
@pytest.mark.parametrize(
    "path",
    [*sorted(GAMES.glob("*.py")), EXAMPLES / "tic_tac_toe.py", EXAMPLES / "whist.py"],
    ids=lambda it: it.stem,
)
def test_the_laws_hold(path):
    assert check_rules(rw.assemble(path), games=4).games == 4


def cell(action, width):
    return f"{'abcdefgh'[action % width]}{action // width + 1}"


def jump(action):
    square, rest = divmod(action, 8)
    way, is_capture = divmod(rest, 2)
    down, across = [(-1, -1), (-1, 1), (1, 1), (1, -1)][way]
    return f"{cell(square, 8)}-{cell(square + (8 * down + across) * (1 + is_capture), 8)}"


def claim(action):
    return "liar" if action == 24 else f"claim {action // 6 + 1} of {action % 6 + 1}"


# Ours, OpenSpiel's, and our order for each of its actions. We skip a side where Othello has it pass.
PEERS = {
    "tic_tac_toe": (EXAMPLES, "tic_tac_toe", lambda action: f"mark {cell(action, 3)}"),
    "connect_four": (GAMES, "connect_four", lambda action: f"drop {'abcdefg'[action]}"),
    "othello": (GAMES, "othello", lambda action: cell(action, 8) if action < 64 else None),
    "checkers": (GAMES, "checkers", jump),
    "liars_dice": (GAMES, "liars_dice(numdice=2)", claim),
    "goofspiel": (
        GAMES,
        "goofspiel(num_cards=4,players=3,points_order=descending)",
        lambda it: f"bid {it + 1}",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", PEERS)
def test_random_games_agree_with_open_spiel(name):
    folder, theirs, text_of = PEERS[name]
    rules, peer = rw.assemble(folder / f"{name}.py"), pytest.importorskip("pyspiel").load_game(theirs)
    for seed in range(40):
        dice, other, rolls = random.Random(seed), peer.new_initial_state(), []
        while other.is_chance_node():
            rolls.append(dice.choice(other.legal_actions()) + 1)
            other.apply_action(rolls[-1] - 1)
        state = rules.start({"dice": {"ann": rolls[:2], "bob": rolls[2:]}} if rolls else {})
        while not other.is_terminal():
            together = other.is_simultaneous_node()
            players = range(peer.num_players()) if together else [other.current_player()]
            actions = {state.sides[player]: other.legal_actions(player) for player in players}
            chosen = {side: dice.choice(own) for side, own in actions.items()}
            other.apply_actions([*chosen.values()]) if together else other.apply_action(*chosen.values())
            if all(map(text_of, chosen.values())):
                listed = {side: {*legal(rules, state, side)} for side in rules.actors(state)}
                assert listed == {side: {*map(text_of, own)} for side, own in actions.items()}
                state = rules.step(state, {side: text_of(action) for side, action in chosen.items()}).state
        if name == "goofspiel":  # OpenSpiel plays the last cards by itself.
            state = rules.playout(state, seed)
        assert {*state.outcome.winners} == {
            side for side, gain in zip(state.sides, other.returns(), strict=True) if gain > 0
        }
