"""What assembly warns of, and the working assemblies that it must let be."""

import functools
import pickle
from collections.abc import Callable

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


def test_no_warning_where_the_host_queries_it():
    host = (
        "import rulewright as rw, rulewright_damage\n"
        "rules = rw.assemble('classic', add=['damage.armour'])\n"
        "def preview(hit): rules.query(None, rulewright_damage.damage_stage, hit)\n"
    )
    exec(host, {"__name__": "host"})

    @rw.hook(results="all")
    def tips(turn): ...

    rw.assemble(race, add=[tips, rw.rule(tips, id="x.tip")(lambda turn: "Run.")])


@pytest.mark.parametrize("game", ["skirmish", "expedition", "campaign", "classic"])
def test_an_ordinary_assembly_searches_nothing(game, monkeypatch):
    monkeypatch.delattr("rulewright._core.assembly.warnings.References")
    assert rw.assemble(game, add=[cover] if game in ("skirmish", "expedition") else []).name == game


def test_a_field_whose_type_cannot_be_stored_still_runs():
    with pytest.warns(rw.RulewrightWarning, match="<GameField tactic>, which cannot be saved"):
        rules = rw.assemble(race, add=[rw.GameField[Callable[[], int] | None]("tactic", None)])
    assert rules.step(rules.start()).state.steps == 1
