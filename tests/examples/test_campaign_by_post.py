import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

import rulewright as rw
from examples.hosts import EXAMPLES, load

host = load("campaign_by_post")


@pytest.fixture(autouse=True)
def _inbox(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(EXAMPLES / "hosts" / "inbox", "inbox")


def run(*options):
    host.main(["inbox", "game", *options])
    return rw.Match.load("game/match.json")


def send(name, text):
    Path("inbox/turn-1", name).write_text(text, encoding="utf-8")


def report(turn, side):
    return Path(f"game/turn-{turn}/{side}.txt").read_text(encoding="utf-8")


def test_each_run_plays_one_turn_and_then_waits(capsys):
    assert [len(run().history) for _ in range(3)] == [1, 2, 2]
    assert "Waiting for sheets" in capsys.readouterr().out
    assert "Ejército 1, army in Lombardía" in report(0, "Milán")
    assert "Ejército 1, army in Módena" in report(1, "Milán")  # Supported, it beats Florencia's army to it.
    assert "The siege of Módena stands at 1/2" in report(2, "Nápoles")
    assert "Módena" in "".join(ElementTree.parse("game/turn-2/map.svg").getroot().itertext())
    match = run()
    match.verify()
    assert not any(match.seed in path.read_text(encoding="utf-8") for path in Path("game").glob("turn-*/*"))


def test_a_report_begins_with_the_players_orders_and_omits_the_quiet_holds_of_others():
    send("Papado.txt", "Ejército 1: H; retirada Sabina")
    run()
    own, rest = report(1, "Papado").split("What else happened")
    orders = own.strip().splitlines()[3:]
    assert own.startswith("Report for Papado\n\nYour orders\n")
    assert all("(Papado)" in line for line in orders)
    assert "Ejército 1 (Papado): Mantener" in own
    assert "tries Sabina" in own
    assert "Ejército 1 (Milán): Avanzar a Módena" in rest
    assert "Mantener" not in rest
    assert "Sabina" not in report(1, "Milán")


def test_mistakes_stop_the_turn_or_reach_only_their_player(capsys):
    send("papado.txt", "Ejército 1: Avanzar a Narnia\nMilán:\nEjército 2: Avanzar a Piamonte")
    with pytest.raises(SystemExit) as stop:
        run()
    message = capsys.readouterr().err
    assert stop.value.code == 2
    assert "papado.txt: line 1" in message
    assert "papado.txt: line 2" in message
    assert not Path("game/turn-1").exists()

    assert run("--lenient").state.units["Ejército 2 (Milán)"].at == "Parma"
    assert "Narnia" in report(1, "Papado")
    assert "cannot give orders for Milán" in report(1, "Papado")
    assert "Narnia" not in report(1, "Milán")


@pytest.mark.parametrize(("name", "expected"), [("Napoli.txt", "'Nápoles'"), ("milán.txt", "Keep one")])
def test_a_sheet_that_cannot_be_placed_stops_the_turn(name, expected, capsys):
    send(name, "")
    with pytest.raises(SystemExit):
        run("--lenient")
    assert expected in capsys.readouterr().err
    assert rw.Match.load("game/match.json").history == ()


def test_a_sheet_of_several_turns_plays_one():
    send("Papado.txt", "Ejército 1: A Sabina\n---\nEjército 1: A Abruzos\n---\nFlota 1: H")
    match = run("--lenient")
    assert (len(match.history), match.state.units["Ejército 1 (Papado)"].at) == (1, "Sabina")
    assert "line 3" in report(1, "Papado")


def receipt(side):
    return Path(f"game/receipts/turn-1/{side}.txt").read_text(encoding="utf-8")


def test_players_revise_their_orders_until_everybodys_are_in(capsys):
    send("Papado.txt", "Ejército 1: A Sabina\nFlota 1: A Narnia")
    assert run("--wait").history == ()
    assert capsys.readouterr().out.endswith("Waiting for Papado, Nápoles.\n")
    assert "Ejército 1 (Papado): Avanzar a Sabina" in receipt("Papado")
    assert "Narnia" in receipt("Papado")
    assert "Ejército 1 (Papado) has no retreat list" in receipt("Papado")
    assert "Papado" not in receipt("Milán")

    send("Papado.txt", "Ejército 2: A Sabina")
    assert list(run("--wait").waiting) == ["Nápoles"]
    send("Napoles.txt", "")
    units = run("--wait").state.units
    assert [units[f"Ejército {number} (Papado)"].at for number in (1, 2)] == ["Umbría", "Sabina"]


def test_the_deadline_plays_what_the_saved_match_holds():
    run("--wait")
    shutil.rmtree("inbox")
    match = run()
    assert match.state.units["Ejército 1 (Milán)"].at == "Módena"
    match.verify()


def test_a_side_named_as_a_path_stays_in_its_folder_and_the_game_ends(capsys):
    scenario = {
        "turn_limit": 1,
        "provinces": [{"name": "Elba", "kind": "land", "city": "Porto", "borders": []}],
        "sides": [{"name": "../x", "cities": ["Porto"]}, {"name": "y"}],
        "units": [],
    }
    Path("s.json").write_text(json.dumps(scenario))
    shutil.rmtree("inbox")
    Path("inbox/turn-1").mkdir(parents=True)
    send("y.txt", "")
    run("--scenario", "s.json")
    assert "Winner: ../x" in report(1, "%2E%2E%2Fx")
    assert len(run().history) == 1
    assert capsys.readouterr().out.endswith("The game is over.\n")
