"""Changing the rules under a game."""

import itertools
import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest

import rulewright as rw
from serve.hosting import EXAMPLES, RACE, serving

HOUSE = '''import rulewright as rw
SURE = rw.Question("sure", "Are you sure?")

@rw.rule(rw.hooks.carry_out, owns=[SURE])
def house(turn, order):
    """The house rule."""
    {}
'''


def offered(site):
    (side,) = site.update()["people"]
    return [order["label"] for order in site.update(side)["turn"]["orders"]]


def address_of(server):
    lines = itertools.takewhile(lambda line: line != "}\n", server.stdout)
    return json.loads("".join(lines) + "}")["address"]


def write(site, file, line):
    file.write_text(HOUSE.format(line))
    with site.live.changing():
        site.live.reload()


@pytest.fixture
def house(tmp_path):
    (file := tmp_path / "house.py").write_text(HOUSE.format("pass"))
    with serving(RACE, [file]) as site:
        site.play("hares", "hare: run b1")
        yield site, file


def test_the_position_carries_on_under_a_changed_setting_and_without_a_rule():
    with serving(RACE) as site:
        site.play("hares", "hare: run b1")
        while not site.match.state.units["hare"][site.match.rules.declared(rw.UnitField)["bruises"]]:
            site.play("tortoises", "<b>tortoise: trip hare")
            site.play("hares", "hare: trip <b>tortoise")
        steps = len(site.match.history)
        site.ask("set", name="race.stride", value=1)
        assert offered(site) == ["run b2", "trip hare"]
        site.ask("switch", rule="race.trip", on=False)
        assert offered(site) == ["run b2"]
        assert (len(site.match.history), site.match.state.units["hare"].at) == (steps, "b1")
        site.ask("undo")
        assert offered(site) == ["run c1"]
        site.ask("switch", rule="race.trip", on=True)
        assert offered(site) == ["run c1", "trip <b>tortoise"]


def test_a_broken_file_shows_its_line_and_the_last_good_rules_run_on(house):
    site, file = house
    write(site, file, "pass")
    assert site.update()["host"]["reloads"] == 0
    write(site, file, "if")
    assert site.update()["host"]["broken"].startswith("house.py: line 7: SyntaxError")
    site.play("tortoises", "<b>tortoise: run b2")
    write(site, file, "1 / 0")
    assert site.update()["host"]["broken"] == ""
    site.play("hares", "hare: run c1")
    assert site.update()["host"]["fault"].startswith("house.py: line 7: ZeroDivisionError")
    write(site, file, "pass")
    site.play("hares", "hare: run c1")
    assert (site.update()["halted"], len(site.match.history)) == (False, 3)


def test_a_question_that_is_no_longer_asked_takes_its_step_back(house):
    site, file = house
    write(site, file, 'turn.ask("hares", SURE, ["no", "yes"])')
    site.play("tortoises", "<b>tortoise: run b2")
    assert (site.update("hares")["turn"]["question"], offered(site)) == ("Are you sure?", ["no", "yes"])
    site.ask("set", name="race.stride", value=3)
    assert offered(site) == ["no", "yes"]
    file.write_text(file.read_text().replace("Are you sure?", "Really?"))
    with site.live.changing():
        site.live.reload()
    assert site.update("hares")["turn"]["question"] == "Really?"
    site.ask("switch", rule="local.house", on=False)
    assert (len(site.match.history), offered(site)) == (1, ["trip hare", "run b2", "run c2", "run d2"])


def test_rules_that_the_game_does_not_fit_wait_for_a_new_one(house):
    site, file = house
    check = (
        '@rw.rule(rw.hooks.check_state)\ndef no_b1(turn):\n    return ["On b1."] * len(turn.units_at("b1"))'
    )
    write(site, file, f"pass\n{check}")
    assert "On b1." in site.update()["host"]["misfit"]
    assert site.match.state.units["hare"].at == "b1"
    site.ask("new")
    assert site.update()["host"]["misfit"] == ""
    assert "local.no_b1" in [rule.id for rule in site.match.rules.running_order]


def test_a_match_saved_under_other_rules_opens_only_when_the_host_means_it(house):
    site, file = house
    saved = site.match.dump()
    write(site, file, "pass\n@rw.rule(rw.hooks.resolve)\ndef other(turn, orders): pass")
    site.ask("new")
    assert (site.ask("open", **saved).json(), site.match.history) == ({"word": "other_rules"}, ())
    site.ask("openanyway", **saved)
    assert site.match.state.units["hare"].at == "b1"


def test_a_misspelt_field_has_its_value_again_once_it_is_mended(house):
    site, file = house
    text = (
        "import rulewright as rw\n"
        "SCORE = rw.GameField({!r}, 0)\n"
        "@rw.rule(rw.hooks.resolve)\n"
        "def count(turn, orders):\n"
        "    turn[SCORE] += 5\n"
    )

    def save(name):
        file.write_text(text.format(name))
        with site.live.changing():
            site.live.reload()
        return site.match.rules.view(site.match.state)[name], site.update()["host"]["setAside"]

    save("score")
    site.play("tortoises", "<b>tortoise: run b2")
    assert [save("scroe"), save("score")] == [(0, "score"), (5, "")]


@pytest.mark.slow
@pytest.mark.parametrize("first", ["STRIDE = 1", "STRIDE ="])
def test_saving_a_file_in_a_subfolder_reloads_the_rules(house, first):
    site, file = house
    (knobs := file.parent / "parts" / "deep" / "knobs.py").parent.mkdir(parents=True)
    knobs.write_text(first)
    before = site.update()["host"]
    file.write_text("from parts.deep.knobs import STRIDE\n" + HOUSE.format("pass"))
    reloads = site.until(lambda update: update["host"] != before)["host"]["reloads"]
    for stride in range(2, 60):  # The watcher may still be starting on the new folders.
        knobs.write_text(f"STRIDE = {stride}")
        time.sleep(0.5)
        if site.update()["host"]["reloads"] > reloads:
            break
    assert (site.update()["host"]["reloads"] > reloads, site.update()["host"]["broken"]) == (True, "")


@pytest.mark.slow
def test_an_endless_rule_that_only_a_bot_meets_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr("rulewright.server._game.workers.RULE_SECONDS", 0.5)
    (file := tmp_path / "house.py").write_text(HOUSE.format("while True: pass"))
    with serving(RACE, [file], people=[], bot="best") as site:
        fault = site.until(lambda update: update["halted"])["host"]["fault"]
    assert fault.startswith("house.py: line 7: The rules were stopped")


@pytest.mark.slow
def test_the_command_resumes_with_its_people_and_keeps_a_replaced_game_of_the_same_seed(tmp_path):
    rules, save = rw.assemble(RACE), tmp_path / "race.json"
    long, other = rw.Match(rules, seed=7), rw.Match(rules, seed=7)
    for text in "hare: run b1", "<b>tortoise: run b2", "hare: run c1":
        long.play([text])
    other.play(["hare: run c1"])
    long.metadata["rulewright.players"] = {"hares": "random", "tortoises": ""}
    long.save(save)
    command = [sys.executable, "-m", "rulewright", "serve", RACE, "--resume", save, "--save", save, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = address_of(server)
            update = httpx.get(address + "update", trust_env=False, timeout=60).json()
            httpx.post(address + "open", json=other.dump(), trust_env=False, timeout=60)
        finally:
            server.send_signal(signal.SIGINT)
    assert (update["side"], update["people"]) == ("tortoises", ["tortoises"])
    kept = {path.name: len(rw.Match.load(path, game=rules).history) for path in tmp_path.glob("race.json*")}
    assert kept == {"race.json": 1, "race.json.1.bak": 3}


@pytest.mark.slow
def test_the_command_reloads_compares_and_keeps_its_save_on_ctrl_c(tmp_path):
    game, save = tmp_path / "race.py", tmp_path / "race.json"
    game.write_text(Path(RACE).read_text())
    command = [sys.executable, "-m", "rulewright", "serve", game, "--save", save, "--json"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
        httpx.Client(trust_env=False, timeout=60) as client,
    ):
        try:
            address = address_of(server)

            def until(wanted):
                update = client.get(address + "update").json()
                while not wanted(update):
                    update = client.get(address + "update", params={"seen": update["digest"]}).json()
                return update

            position = until(lambda update: update["turn"])["position"]
            client.post(
                address + "give", json={"side": "hares", "position": position, "text": "hare: run b1"}
            )
            until(lambda update: update["position"] == position + 2)
            game.write_text(game.read_text().replace('"race.stride", 2', '"race.stride", 5'))
            update = until(lambda update: update["host"]["reloads"])
            assert "hare: run f1" in [order["text"] for order in update["turn"]["orders"]]

            client.post(address + "compare", json={"against": "start", "games": 60})
            comparison = until(lambda update: not update["host"]["comparison"]["running"])["host"][
                "comparison"
            ]
            turns = next(row for row in comparison["rows"] if row["name"] == "length.turns")
            assert (comparison["played"], turns["high"] < 0) == (
                60,
                True,
            )  # Longer strides end a race sooner.
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0
    assert len(rw.Match.load(save, game=game).history) == 2


@pytest.mark.slow
def test_the_command_plays_its_sheets_and_draws_on_ctrl_c(tmp_path):
    (tmp_path / "sheet.txt").write_text("hare: run b1")
    options = "--orders sheet.txt --steps 0 --side tortoises --language es --json"
    command = [sys.executable, "-m", "rulewright", "serve", RACE, *options.split()]
    command += ["--html", "race.html", "--svg", "race.svg"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as server:
        try:
            address = address_of(server)
            update = httpx.get(address + "update", trust_env=False, timeout=60).json()
        finally:
            server.send_signal(signal.SIGINT)
        server.communicate(timeout=60)
    assert (update["side"], update["bots"], len(update["frames"]["frames"])) == (
        "tortoises",
        ["tortoises"],
        2,
    )
    assert "desde el bando de tortoises" in (tmp_path / "race.html").read_text("utf-8")
    assert "Turno" in (tmp_path / "race.svg").read_text("utf-8")


def test_an_order_is_listed_by_its_authors_sentence():
    with serving(EXAMPLES / "tic_tac_toe.py") as site:
        groups = {group["id"]: group["members"] for group in site.update()["rulebook"]["rules"]}
        (effect,) = (rule for rule in site.match.rules.running_order if rule.id == "tic_tac_toe.mark.effect")
    assert groups["tic_tac_toe.mark"][0] == {"sentence": effect.sentence}


ENDLESS_DRAWING = """import rulewright as rw

@rw.rule(rw.hooks.draw)
def house(turn, picture):
    while {}: pass
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("condition", "page"),
    [
        ("picture.view['units']['hare']['at'] == 'b1'", {"side": "tortoises"}),
        ("picture.language.code == 'es'", {"language": "es"}),
    ],
    ids=["an earlier position", "another language"],
)
def test_an_endless_drawing_that_only_one_page_meets_is_stopped(tmp_path, monkeypatch, condition, page):
    monkeypatch.setattr("rulewright.server._game.workers.RULE_SECONDS", 2)
    (file := tmp_path / "house.py").write_text(ENDLESS_DRAWING.format("False"))
    with serving(RACE, [file]) as site:
        site.play("hares", "hare: run b1")
        site.play("tortoises", "<b>tortoise: run b2")
        site.play("hares", "hare: run c1")
        site.update()
        file.write_text(ENDLESS_DRAWING.format(condition))
        site.until(lambda update: update["host"]["reloads"] == 1)
        assert site.update(**page)["host"]["fault"].startswith("house.py: line 5: The rules were stopped")
        file.write_text(ENDLESS_DRAWING.format("0"))
        site.until(lambda update: update["host"]["reloads"] == 2)
        assert len(site.update(**page)["frames"]["frames"]) == 4
