import pytest

import rulewright as rw
from examples.hosts import load
from rulewright import bots, hooks
from rulewright_damage import damage_stage
from rulewright_skirmish import Plan, cells_entered

host = load("skirmish_window", "pygame")
pygame = host.pygame

WOODS = {
    "map": "P F P\nP P W\nP P P",
    "units": [
        {"id": "bear", "kind": "bear", "at": "b3", "facing": "n"},
        {"id": "duck", "kind": "duck", "at": "a3"},
        {"id": "robot", "kind": "robot", "at": "b1", "facing": "s"},
    ],
}
TOO_WET = rw.Reason("too_wet", "Keep out of the water.")


@rw.rule(damage_stage, phase="reduce")
def forest_cover(turn, hit):
    """A unit in a forest takes one point less."""
    if turn.board.terrain(hit.target.at) == "forest":
        hit.amount -= 1


@rw.rule(hooks.check_order, on=Plan, owns=[TOO_WET])
def no_swimming(turn, order):
    """No unit enters water."""
    cells = cells_entered(turn.board, turn.units[order.actor].at, order.path)
    return turn.refuse(TOO_WET) if "water" in map(turn.board.terrain, cells) else None


@pytest.fixture(autouse=True)
def _no_display(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.init()
    yield
    pygame.quit()


def open_window(*house_rules, side="animals", settings=None):
    rules = rw.assemble("skirmish", add=house_rules, settings=settings)
    window = host.Window(rw.Match(rules, WOODS, seed=7), side)
    window.draw()
    return window


def click(window, point):
    window.click(point)
    window.draw()


def press(window, order):
    click(window, next(box.center for box, text in window.buttons if text == order))


def lit(window):
    """The cells that have the highlight's colour at a corner, read from the pixels."""
    corners = {cell: window.place(cell) + (window.scale * 0.52, 0) for cell in window.view["board"]["cells"]}  # noqa: RUF005
    return {cell for cell, at in corners.items() if window.screen.get_at(at) == pygame.Color(host.LIT)}


def attack_odds(window):
    click(window, window.place("b2", "n"))
    return sorted(next(odds for told, odds in window.offers if told["type"] == "attack"))


def test_a_house_rule_changes_the_highlights():
    assert lit(open_window()) == {"a2", "b2", "b3", "c2", "c3"}
    assert lit(open_window(no_swimming)) == {"a2", "b2", "b3", "c3"}


def test_a_house_rule_changes_the_odds():
    miss = "50%  bear misses robot."
    assert attack_odds(open_window()) == ["50%  bear hits robot for 2, leaving 1.", miss]
    assert attack_odds(open_window(forest_cover)) == ["50%  bear hits robot for 1, leaving 2.", miss]


def test_a_certain_hit_is_shown_too():
    (line,) = attack_odds(open_window(settings={"skirmish.hits_on": 1}))
    assert line.startswith("100%")
    assert "bear hits robot for 2" in line


def test_nothing_is_played_until_an_order_is_pressed():
    window = open_window()
    click(window, window.place("b2", "n"))
    click(window, window.place("c1"))  # Out of reach.
    assert window.match.history == ()
    press(window, "bear: move n; attack")
    assert window.view["units"]["bear"]["at"] == "b2"
    assert window.view["units"]["robot"]["hp"] == 1  # Seed 7 rolls a 4 first.


@pytest.mark.parametrize("side", ["animals", "robots"])
def test_a_whole_game_by_clicks_against_the_bot(side):
    window = open_window(side=side)
    while window.match.state.outcome is None:
        if window.choices:
            (order,) = bots.choose(window.rules, window.match.state, side, "greedy")
            told = window.rules.describe(window.match.state, order)
            click(window, window.place(told["destination"], told["facing"]))
            press(window, told["text"])
        else:
            window.let_bot_play()
            window.draw()
    assert window.log[-1].startswith("Winner")
    assert {order.side for step in window.match.history for order in step.orders} == {"animals", "robots"}


def test_the_command_lets_the_bot_move_until_the_window_closes(monkeypatch):
    windows = []

    def draw(window):
        windows.append(window)
        if window.log:
            pygame.event.post(pygame.Event(pygame.QUIT))

    monkeypatch.setattr(host.Window, "draw", draw)
    host.main(["--side", "robots", "--seed", "7"])
    assert windows[-1].match.history[0].orders[0].side == "animals"


def test_a_bad_scenario_gets_a_message(capsys):
    with pytest.raises(SystemExit) as stop:
        host.main(["islnd"])
    assert stop.value.code == 2
    assert "island" in capsys.readouterr().err
