"""What assembly warns of, and the working assemblies that it must let be."""

import functools
import pickle

import pytest

import rulewright as rw
import rulewright_damage
from core import race
from rulewright import hooks
from rulewright_damage import damage_stage, deal

pytestmark = pytest.mark.filterwarnings("error")


@rw.rule(damage_stage, phase="reduce")
def cover(turn, hit): ...


@pytest.mark.parametrize(
    ("game", "added", "named"),
    [
        (race, ["skirmish.stride"], "skirmish.stride will never run in race: .* movement_rule"),
        (race, ["expedition.magic"], "expedition.magic will never run in race: .* combat_style"),
        ("skirmish", ["expedition.ranged"], "expedition.ranged"),
        ("classic", ["damage.life", cover], "local.cover, damage.life will never run .* damage_stage"),
        (rw.Plugin("rally", uses=[race, "skirmish.swim"]), [], "skirmish.swim will never run in rally"),
    ],
)
def test_a_rule_whose_hook_nothing_calls(game, added, named):
    with pytest.warns(rw.RulewrightWarning, match=named) as caught:
        rules = rw.assemble(game, add=added)
    assert {warning.filename for warning in caught} == {__file__}
    if isinstance(game, str):
        pickle.loads(pickle.dumps(rules))  # A worker does not say it again.


class Blow:
    def strike(self, turn):
        deal(turn, None)


TABLE = {"blows": [functools.partial(Blow().strike)]}


def imports_late(turn, orders):
    from rulewright_damage import deal as hurt

    hurt(turn, None)


@pytest.mark.parametrize(
    "caller",
    [
        lambda turn, orders: turn.call(damage_stage, None),
        lambda turn, orders: deal(turn, None),
        lambda turn, orders: rulewright_damage.deal(turn, None),
        lambda turn, orders: [blow(turn) for blow in TABLE["blows"]],
        (lambda hook: lambda turn, orders: turn.call(hook, None))(damage_stage),
        imports_late,
    ],
)
def test_no_warning_where_a_rule_calls_it(caller):
    rules = rw.assemble(race, add=["damage.armour", cover, rw.rule(hooks.resolve, id="x.fight")(caller)])
    assert "local.cover" in [rule.id for rule in rules.running_order]


def test_no_warning_of_a_hook_that_the_host_supplies():
    @rw.hook(results="all")
    def tips(turn): ...

    rw.assemble(race, add=[tips, rw.rule(tips, id="x.tip")(lambda turn: "Run.")])


@pytest.mark.parametrize("game", ["skirmish", "expedition", "campaign", "classic"])
def test_no_warning_in_an_ordinary_assembly(game):
    assert rw.assemble(game, add=[cover] if game in ("skirmish", "expedition") else []).name == game
