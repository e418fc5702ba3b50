import contextlib
import csv
import gc
import io
import json
import os
import pickle
import tracemalloc
from fractions import Fraction

import pytest

import rulewright as rw
from rulewright import bots, hooks
from rulewright.simulation import GameFailed, Interrupted, play_game, simulate, sweep
from simulation.table import POND, RULES, needs


def measuring(function):
    return RULES.changed(add=[rw.rule(hooks.metrics, id="local.more")(function)])


def holds(estimate, truth):
    return estimate.low <= truth <= estimate.high


def test_it_finds_the_odds_of_two_dice():
    report = simulate(RULES, games=2000, workers=1)
    assert list(report.wins) == ["red", "blue"]
    assert holds(report.wins["red"], 21 / 36)
    assert holds(report.endings["shared"], 1 / 6)
    assert holds(report.metrics["first_roll"], 3.5)
    assert holds(report.events["dice.roll"], 2 / 6)
    assert report.wins["red"].high - report.wins["red"].low == pytest.approx(0.043, abs=0.001)
    assert (report.length["steps"].mean, report.endings["no_winner"].mean) == (1, 0)
    assert (report.events["dice.setup"].mean, report.events["dice.setup"].games) == (0, 2000)
    assert report["wins.red"] is report["Red"] is report.wins["red"]
    assert pickle.loads(pickle.dumps(report)) == report


def test_a_games_seed_comes_from_the_runs_and_its_number():
    short, long, other = [], [], []
    simulate(RULES, games=5, seed=7, workers=1, on_game=short.append)
    simulate(RULES, games=30, seed="7", workers=1, on_game=long.append)
    simulate(RULES, games=30, seed=8, workers=1, on_game=other.append)
    assert short == long[:5]
    assert [game.seed for game in long] == [f"7-game-{number}" for number in range(1, 31)]
    assert [game.metrics for game in long] != [game.metrics for game in other]


def test_any_game_can_be_saved_and_replayed(tmp_path):
    rules, games = rw.assemble("skirmish"), []
    simulate(rules, POND, games=4, seed=3, bots={"Robots": "random"}, workers=1, on_game=games.append)
    for game in games:
        play_game(rules, POND, number=game.number, seed=3, bots={"robots": "random"}).save(
            tmp_path / "m.json"
        )
        match = rw.Match.load(tmp_path / "m.json")
        match.verify()
        assert (match.seed, match.state.outcome, len(match.history)) == (game.seed, game.outcome, game.steps)
        assert sum(len(record.events) for record in match.history) == sum(game.events.values())


def test_bots_are_chosen_by_side():
    asked = set()

    @rw.bot("spy")
    def spy(rules, state, side, rng):
        asked.add(side)
        return bots.random(rules, state, side, rng)

    report = simulate(rw.assemble("skirmish"), POND, games=1, bots={"robots": spy})
    assert (asked, report.bots) == ({"robots"}, {"animals": "greedy", "robots": "spy"})
    assert simulate(RULES, games=1).bots == {"red": "random", "blue": "random"}


def test_a_metric_is_averaged_over_the_games_that_give_it():
    def third(turn):
        return {"third": Fraction(1, 3), "half": 0.5} if turn.before.seed.endswith("0") else None

    report = simulate(measuring(third), games=30, workers=1)
    assert (report.metrics["third"].games, report.metrics["half"].mean) == (3, 0.5)
    assert report.metrics["third"].mean == pytest.approx(1 / 3)
    assert "(in 3 games)" in str(report)


@pytest.mark.parametrize(
    ("metrics", "complaint"),
    [
        ({"x": "many"}, "must be a number"),
        ({"x": float("nan")}, "must be a number"),
        ({"x": 10**400}, "must be a number"),
        ({1: 1}, "name is text"),
        ({"first_roll": 1}, "Two rules give"),
        (3, "returns a mapping"),
    ],
)
def test_a_bad_metric_is_named(metrics, complaint):
    with pytest.raises(GameFailed, match=complaint):
        simulate(measuring(lambda turn: metrics), games=1)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"games": 0}, "`games` is a whole number"),
        ({"games": 2.5}, "`games` is a whole number"),
        ({"workers": 0}, "`workers` is a whole number"),
        ({"max_steps": True}, "`max_steps` is a whole number"),
        ({"seed": None}, "seed is a whole number or printable text"),
        ({"seed": "a\nb"}, "seed is a whole number or printable text"),
        ({"bots": "randm"}, "Did you mean 'random'"),
        ({"bots": {"rde": "random"}}, "no side 'rde'"),
        ({"bots": {"red": "random", "RED": "mcts"}}, "two bots"),
        ({"bots": print}, "A bot is a name"),
        ({"executor": "threads"}, "concurrent.futures.Executor"),
        ({"csv": 3}, "a path or an open text file"),
        ({"scenario": {"faces": 0}}, "faces"),
    ],
)
def test_bad_input_is_refused_before_any_game(options, complaint):
    with pytest.raises(rw.RulewrightError, match=complaint) as caught:
        simulate(RULES, **options)
    assert not isinstance(caught.value, GameFailed)


def test_a_name_is_no_rule_set_and_options_are_checked():
    with pytest.raises(rw.RulewrightError, match=r"rw\.assemble"):
        simulate("skirmish")
    with pytest.raises(TypeError, match="Did you mean 'workers'"):
        simulate(RULES, worker=2)


def test_a_game_that_does_not_end_fails():
    with pytest.raises(GameFailed, match=r"Game 1 \(seed '0-game-1'\) has not ended after 20 steps"):
        simulate(RULES.changed(without=["dice.highest"]), games=3, workers=1, max_steps=20)


def test_a_bot_that_crashes_is_named():
    with pytest.raises(GameFailed, match="while the bot fool chose for red: ZeroDivisionError") as caught:
        simulate(RULES, games=1, bots=rw.Bot("fool", lambda *_: 1 / 0))
    assert caught.value.rule is None


def test_an_interrupted_run_gives_what_a_shorter_one_would():
    def impatient(done):
        if done >= 20:
            raise KeyboardInterrupt

    rows = io.StringIO()
    with pytest.raises(Interrupted) as caught:
        simulate(RULES, games=10**9, workers=1, progress=impatient, csv=rows)
    partial = caught.value.partial
    assert partial == simulate(RULES, games=partial.games, workers=1)
    assert rows.getvalue().count("\n") == partial.games + 1


def test_the_rows_add_up_to_the_report(tmp_path):
    def late(turn):
        return {"late": Fraction(-3, 2)} if turn.before.seed.endswith("-50") else None

    report = simulate(measuring(late), games=50, workers=1, csv=tmp_path / "games.csv")
    assert [path.name for path in tmp_path.iterdir()] == ["games.csv"]
    rows = list(csv.DictReader((tmp_path / "games.csv").read_text().splitlines()))
    assert [row["game"] for row in rows] == [str(number) for number in range(1, 51)]
    for name in ("wins.red", "length.steps", "metrics.first_roll", "events.dice.roll"):
        assert sum(int(row[name]) for row in rows) / 50 == pytest.approx(report[name].mean)
    assert [row["metrics.late"] for row in rows[-2:]] == ["", "-1.5"]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "a;=1", "a\n=1", "\x1b[2Jé"])
def test_names_stay_text(name):
    rows = io.StringIO()
    rules = RULES.changed(settings={"dice.bonus": 9}, without=["dice.notation"])
    report = simulate(rules, {"sides": [name, "blue"]}, games=1, seed="=2", csv=rows)
    lines = rows.getvalue().splitlines()
    assert len(lines) == 2
    for cell in (cell for row in csv.reader(lines) for cell in row):
        assert cell.isprintable()
        assert not cell.lstrip().startswith(tuple("=+-@"))
    assert all(line.isprintable() for line in str(report).split("\n"))
    assert json.loads(json.dumps(report.to_json()))["wins"][name]["mean"] == 1


def test_a_file_that_cannot_be_written_is_found_out_first(tmp_path):
    played = []
    for path in (tmp_path, tmp_path / "no" / "games.csv"):
        with pytest.raises(rw.FileError, match="cannot be written"):
            simulate(RULES, games=5, workers=1, csv=path, on_game=played.append)
    assert played == []


def test_a_run_that_plays_nothing_keeps_the_old_file(tmp_path):
    (path := tmp_path / "games.csv").write_text("old")
    with pytest.raises(GameFailed):
        simulate(measuring(lambda turn: 1 / 0), games=5, workers=1, csv=path)
    assert path.read_text() == "old"


@pytest.mark.slow
def test_memory_does_not_grow_with_the_games(tmp_path, monkeypatch):
    # Small batches, so that none hides any growth.
    monkeypatch.setattr("rulewright.simulation.running.batches._BATCH_GAMES", 20)

    def peak(games):
        tracemalloc.start()
        simulate(RULES, games=games, workers=1, csv=tmp_path / "games.csv")
        found = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return found

    # Keeping even 80 bytes of each game would show.
    few = peak(200)
    assert peak(2200) < few + 150_000


def test_numpy_numbers_are_numbers():
    np = needs("numpy")

    @rw.rule(rw.hooks.metrics)
    def measured(turn):
        return {"count": np.int64(3), "share": np.float32(0.5), "yes": np.bool_(True)}

    def results(whole):
        rules, options = RULES.changed(add=[measured]), {"seed": whole(7), "max_steps": whole(9)}
        swept = [
            sweep(
                rules, {}, over=over, values=map(whole, (2, 3)), games=whole(4), workers=whole(1), **options
            )
            for over in ("dice.bonus", "faces")
        ]
        assert [swept[0].reports[0].metrics[name].mean for name in ("count", "share", "yes")] == [3, 0.5, 1]
        match = play_game(rules, number=whole(2), **options)
        return [json.dumps(found.to_json()) for found in swept], match.state

    assert results(np.int64) == results(int)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="It needs a device that is always full.")
@pytest.mark.parametrize("games", [3, 400])
@pytest.mark.parametrize("full", ["scratch", "target"])
def test_a_full_disk_is_a_clear_error(tmp_path, monkeypatch, games, full):
    (old := tmp_path / "games.csv").write_text("old")
    with contextlib.suppress(OSError), open("/dev/full", "w") as device:
        if full == "scratch":
            monkeypatch.setattr("tempfile.TemporaryFile", lambda *_, **__: device)
        try:
            simulate(RULES, games=games, workers=1, csv=old if full == "scratch" else device)
        except Exception as caught:
            error = caught
    assert isinstance(error, rw.FileError)
    assert "cannot be written: No space left" in str(error)
    assert old.read_text() == "old"


def test_games_leave_nothing_for_the_garbage_collector():
    """Python 3.14's collector lags, so that memory would grow with the games."""
    rules = rw.assemble("expedition")

    def garbage(games):
        gc.collect()
        simulate(rules, "mage", games=games, workers=1)
        return gc.collect()

    gc.disable()
    try:
        garbage(1)
        assert garbage(20) == garbage(2)
    finally:
        gc.enable()


def test_a_game_that_ends_by_counting_past_its_last_round_reports_the_rounds_played():
    @rw.rule(rw.hooks.resolve)
    def next_round(turn, orders):
        turn.number += 1

    @rw.rule(rw.hooks.outcome, replaces="dice.highest")
    def four_rounds(turn):
        return rw.Outcome([], "Time.") if turn.number > 4 else None

    assert (
        simulate(RULES.changed(add=[next_round, four_rounds]), games=2, workers=1).length["turns"].mean == 4
    )


def test_scores_give_each_sides_mean_score_and_place(tmp_path):
    @rw.rule(rw.hooks.outcome, replaces="dice.highest")
    def scored(turn):
        return rw.Outcome(scores={"red": 1, "blue": 5}) if turn.before.steps else None

    report = simulate(
        RULES.changed(add=[scored], without="dice.first_roll"), games=2, workers=1, csv=tmp_path / "a.csv"
    )
    assert [report[name].mean for name in ("ranks.red", "ranks.blue", "score_red", "score_blue")] == [
        2,
        1,
        1,
        5,
    ]
    assert "Place by score" in str(report)
    assert "ranks.blue" in (tmp_path / "a.csv").read_text()
