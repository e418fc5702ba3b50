"""Moving by naming the cell: it takes the first shortest legal path."""

import pytest

import rulewright as rw
from rulewright import hooks
from rulewright_skirmish import Plan, cells_entered
from skirmish.table import RULES, Table, unit

BARRED = rw.Reason("barred", "Keep off d3.")


def read(table, text):
    return str(table.rules.parse(table.state, text))


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("fox: move c2", "fox: move n"),
        ("fox: move d1", "fox: move n ne"),
        ("fox: move d1 facing n", "fox: move ne n"),
        ("fox: move c2 facing nw", "fox: move ne nw"),
        ("FOX: Move to D1, facing North", "fox: move ne n"),
        ("zorro: mover a d1 mirando al norte", "fox: move ne n"),
        ("zorro: mover c2 mirando no", "fox: move ne nw"),
        ("move c3", "fox: wait"),
        ("move c3 facing n", "fox: wait"),
        ("move c3 facing s", "fox: move n s"),
        ("move sur, sureste", "fox: move s se"),
    ],
)
def test_a_cell_and_a_facing_stand_for_a_path(written, meant):
    assert read(Table(unit("fox", "c3", "n")), written) == meant


def test_the_rulebooks_examples():
    state = RULES.start("island", seed=1)
    assert RULES.step(state, "fox: move h11").state.units["fox"].at == "h11"
    assert str(RULES.parse(state, "fox: move h11 facing n; attack")) == "fox: move sw n; attack"


def test_the_path_goes_round_a_unit():
    assert read(Table(unit("fox", "c3"), unit("bear", "c2")), "move d1") == "fox: move ne n"


def test_an_attack_takes_the_path_that_faces_the_enemy():
    table = Table(unit("fox", "c4"), unit("robot", "d1"))
    assert read(table, "move d2") == "fox: move n ne"
    assert read(table, "move d2; attack") == "fox: move ne n; attack"
    assert table.refusal("move d2 facing ne; attack").code == "enemy_not_ahead"


def test_the_path_avoids_what_a_house_rule_bars():
    @rw.rule(hooks.check_order, on=Plan, owns=[BARRED])
    def keep_off(turn, order):
        return turn.refuse(BARRED) if "d3" in cells_entered(turn.board, "c3", order.path) else None

    table = Table(unit("moose", "c3"), rules=RULES.changed(add=[keep_off]))
    assert read(table, "move d5 facing s") == "moose: move s se s"
    assert table.refusal("move d3").code == "barred"


@pytest.mark.parametrize(
    ("text", "code", "message"),
    [
        ("move c6", "unreachable", "fox cannot reach c6 in one move."),
        ("move c4", "cell_taken", "bear stands on c4, so fox cannot end its move there."),
        ("move d1 facing s", "cannot_face", "fox cannot end on d1 facing s, but only n or ne."),
        ("move c33", "unknown_cell", "There is no cell 'c33'. Did you mean 'c3'?"),
        ("move c2 facing up", "unknown_direction", "'up' is not a direction. Use n, ne, se, s, sw or nw."),
    ],
)
def test_a_move_that_cannot_be_says_why(text, code, message):
    refusal = Table(unit("fox", "c3"), unit("bear", "c4")).refusal(text)
    assert (refusal.code, refusal.message) == (code, message)


def test_every_listed_move_can_be_named_by_its_cell_and_facing():
    table = Table(unit("moose", "c3"), unit("bear", "d3"), unit("robot", "b2"))
    for order in RULES.legal_orders(table.state, "moose"):
        told = RULES.describe(table.state, order)
        action = "; attack" * (order.type == "attack")
        assert read(table, f"move {told['destination']} facing {told['facing']}{action}") == str(order)
