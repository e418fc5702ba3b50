import sys

import pytest

import rulewright as rw
from rulewright import hooks
from rulewright.simulation import compare, simulate, sweep, with_fields
from simulation.table import POND, RULES, needs

SKIRMISH = rw.assemble("skirmish")
CHEER = rw.EventType("cheer", "The crowd cheers.")


@rw.rule(hooks.resolve, owns=[CHEER])
def cheer(turn, orders):
    turn.emit(CHEER)


@rw.rule(hooks.metrics)
def crowd(turn):
    return {"crowd": 9}


def test_differences_are_paired():
    found = compare(RULES, RULES.changed(settings={"dice.bonus": 1}), games=600, workers=1)
    assert found.first == simulate(RULES, games=600, workers=1)
    # Each roll is one higher than its twin, however widely the rolls themselves spread.
    roll = found.metrics["first_roll"]
    assert (roll.low, roll.mean, roll.high, roll.changed) == (1, 1, 1, 600)
    red = found.wins["red"]
    assert red.low < 5 / 36 < red.high
    assert red.mean == pytest.approx(found.second.wins["red"].mean - found.first.wins["red"].mean)
    assert red.high - red.low < found.first.wins["red"].high - found.first.wins["red"].low
    assert not found.within_noise
    assert "dice.bonus=1" in str(found)
    assert f"beyond noise: +{red.mean * 100:.1f} points for red" in str(found)


def test_it_says_when_a_difference_is_noise():
    @rw.rule(hooks.resolve, id="dice.roll.waste", before="dice.roll")
    def waste(turn, orders):
        turn.rng.roll()  # Other dice, and the same odds.

    found = compare(RULES, RULES.changed(add=[waste]), games=200, workers=1)
    assert found.wins["red"].changed > 50
    assert found.within_noise
    assert found.to_json()["differences"]["wins"]["red"]["within_noise"] is True
    assert "difference in wins is within noise" in str(found)
    assert "No game differs" in str(compare(RULES, RULES, games=5, workers=1))


def test_what_only_one_variant_has():
    found = compare(RULES, RULES.changed(add=[cheer, crowd]), games=10, workers=1)
    assert found.events["local.cheer"].mean == 1
    assert "crowd" not in found.metrics
    assert ["crowd", "-", "9", "-"] in [line.split() for line in str(found).splitlines()]


def test_two_scenarios_and_two_bots():
    found = compare(
        RULES, RULES, second_scenario={"faces": 1, "sides": ["red", "green"]}, games=50, workers=1
    )
    assert list(found.wins) == ["red"]
    assert found.second.wins["green"].mean == 1
    found = compare(SKIRMISH, SKIRMISH, POND, bots="random", second_bots={"animals": "random"}, games=1)
    assert (found.first.bots["robots"], found.second.bots["robots"]) == ("random", "greedy")


@pytest.fixture(scope="module")
def swept():
    return sweep(RULES, over="dice.bonus", values=range(0, 7, 3), games=100, workers=1)


def test_a_sweep_over_a_setting(swept):
    top = RULES.changed(settings={"dice.bonus": 6})
    assert swept.reports[2] == simulate(top, games=100, workers=1)
    assert swept.comparisons[1] == compare(RULES, top, games=100, workers=1)
    assert swept.series("wins.blue")[2].mean == 0
    assert [point["value"] for point in swept.to_json()["points"]] == [0, 3, 6]
    assert "wins.red" not in swept.table(["first_roll"])


def test_a_sweep_over_a_field():
    found = sweep(RULES, over="faces", values=[1, 100], games=50, workers=1)
    one, hundred = found.series("first_roll")
    assert one.mean == 1
    assert hundred.low < 50.5 < hundred.high


@pytest.mark.parametrize(
    ("path", "lives"),
    [
        ("units.robot-2.hp", [2, 1, 3, 1]),
        ("Units.Robot.HP", [2, 1, 1, 1]),
        ("units[0].hp", [1, 1, 3, 3]),
    ],
)
def test_a_path_picks_by_id_kind_or_place(path, lives):
    view = SKIRMISH.view(SKIRMISH.start(with_fields(SKIRMISH, POND, {path: 1})))
    assert [view["units"][unit["id"]]["hp"] for unit in POND["units"]] == lives
    assert not any("hp" in unit for unit in POND["units"])


@pytest.mark.parametrize(
    ("over", "values", "complaint"),
    [
        ("skirmish.round", [1], "Did you mean 'skirmish.rounds'"),
        ("units.baer.hp", [1], "Did you mean 'bear'"),
        ("units.bear.hpp", [1], r"units\[0\].hpp"),
        ("units[4].hp", [1], "list of 4"),
        ("units..hp", [1], "not a field's path"),
        ("map.a1", [1], "not a table"),
        ("units.bear.hp", [1, "lots"], "units.bear.hp=lots"),
        ("units.bear.hp", [object()], "units.bear.hp"),
        ("units.bear.at", ["z9"], "units.bear.at=z9"),
        ("skirmish.rounds", [5, 1.5], "skirmish.rounds"),
        ("skirmish.rounds", [], "from 1 to 200"),
        ("skirmish.rounds", range(1, 10**12), "from 1 to 200"),
        ("skirmish.rounds", "123", "list of values"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_game(over, values, complaint):
    with pytest.raises(rw.RulewrightError, match=complaint):
        sweep(SKIRMISH, POND, over=over, values=values, on_game=pytest.fail)


@pytest.mark.slow
def test_the_plot_draws_each_interval(swept, tmp_path):
    needs("matplotlib")
    (panel,) = swept.plot(tmp_path / "sweep.svg", ["wins.red"]).axes
    (bars,) = panel.containers[0].lines[2]
    wanted = [[[x, e.low], [x, e.high]] for x, e in zip(swept.values, swept.series("wins.red"), strict=True)]
    for segment, ends in zip(bars.get_segments(), wanted, strict=True):
        assert segment.ravel().tolist() == pytest.approx([*ends[0], *ends[1]])
    assert "<svg" in (tmp_path / "sweep.svg").read_text()
    with pytest.raises(rw.FileError, match=r"must end in \.png"):
        swept.plot(tmp_path / "sweep.txt")


def test_names_in_a_plot_are_not_formulas(tmp_path):
    needs("matplotlib")
    found = sweep(RULES, over="sides", values=[[r"$\oops$", "b"], ["a", "b"]], games=1)
    found.plot(tmp_path / "sweep.png")
    assert (tmp_path / "sweep.png").read_bytes().startswith(b"\x89PNG")


def test_a_plot_without_matplotlib_names_the_extra(swept, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.delitem(sys.modules, "rulewright.simulation.results.plot", raising=False)
    with pytest.raises(rw.RulewrightError, match=r"\.\[plot\]"):
        swept.plot()


@pytest.mark.parametrize("removed", ["skirmish.shield", "skirmish.shield.block"])
def test_the_heading_names_a_removed_group_or_member(removed):
    found = compare(SKIRMISH, SKIRMISH.changed(without=[removed]), games=1, bots="random", workers=1)
    assert str(found).splitlines()[1:3] == [
        f"first:  skirmish on island, bots: all random, with {removed}",
        "second: skirmish on island, bots: all random",
    ]


def test_the_heading_names_no_scenario_where_there_is_none():
    assert str(simulate(RULES, games=2, workers=1)).startswith("2 games of dice, bots: all random, seed 0\n")
