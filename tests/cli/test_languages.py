import re
from pathlib import Path
from string import Formatter

import pytest

import rulewright as rw
from cli.shell import BEAR, PARRY, SURE, answer, data, files, run, saved_orders, write
from rulewright import cli
from rulewright.cli._words import TRANSLATIONS, WORDS
from rulewright.simulation.results.words import WORDS as REPORT_WORDS

ES = ("--language", "es")
LABELS = {f"cli-{key}": english for key, english in WORDS.items()}
LABELS |= {f"report-{key}": english for key, english in REPORT_WORDS.items()}
COMMANDS = {
    "play": ["skirmish", "--save", "new.json"],
    "replay": ["m.json"],
    "rules": [],
    "check": ["skirmish"],
    "simulate": ["skirmish"],
    "compare": ["skirmish"],
    "serve": ["skirmish"],
    "new-plugin": ["mine"],
}


def test_every_label_has_its_spanish_with_all_of_its_fields():
    spanish = rw.Language("es", [TRANSLATIONS])
    for id, english in LABELS.items():
        fields = {name: f"<{name}>" for _, name, _, _ in Formatter().parse(english) if name}
        said = spanish.say(id, "MISSING", **fields)
        assert said != "MISSING", id
        assert all(value in said for value in fields.values()), id


def test_the_catalogue_has_nothing_else():
    catalogue = Path(cli.__file__).with_name("languages").joinpath("es.ftl").read_text(encoding="utf-8")
    assert set(re.findall(r"^([\w-]+) =", catalogue, re.MULTILINE)) == LABELS.keys()


def test_a_game_in_spanish_has_no_english_label_and_is_the_same_game():
    typed = "ayuda\nlista atacar\nprobabilidades attack\nvolar\nwait\ndeshacer\ntablero\nattack\nsalir\n"
    result = run(*BEAR, *SURE, *ES, "--save", "es.json", typed=typed)
    for expected in ("Posición: Ronda 1", "oso> ", "probabilidades [ORDEN]", "Anulada: bear: wait", "bosque"):
        assert expected in result.stdout
    assert result.stderr.endswith("--language es\n")
    assert not re.search(r"\b(the|The|is|of|to|or|facing|hits|Round|Position|Type|Saved)\b", result.output)
    run(*BEAR, *SURE, "--save", "en.json", typed="wait\nundo\nattack\n")
    assert files()["es.json"] == files()["en.json"]


def test_the_english_commands_work_in_any_language():
    assert answer("help", *BEAR, *ES) == answer("AYUDA", *BEAR, *ES)


@pytest.mark.parametrize("typed", ["sí", "SI", "yes"])
def test_a_question_takes_its_answer_in_spanish(typed):
    words = (*BEAR, *SURE, *ES, "--add", PARRY, "--human", "robots", "--save", "m.json")
    assert "2  sí" in run(*words, typed=f"attack\n{typed}\n").stdout
    assert saved_orders("m.json")[1] == ["robots: answer yes"]


def test_a_replay_its_json_and_its_pictures_are_in_spanish():
    run(*BEAR, "--save", "m.json", typed="wait\n")
    assert "El oso espera." in run("replay", "m.json", *ES).stdout
    printed = data("replay", "m.json", *ES, "--html", "m.html", "--svg", "m.svg")
    assert printed["events"][0]["sentence"] == "El oso espera."
    assert b'lang="es"' in files()["m.html"]
    assert b"Ronda 1" in files()["m.svg"]


@pytest.mark.parametrize("command", ["simulate", "compare"])
def test_a_report_is_in_spanish(command):
    words = (command, "skirmish", "woods.toml", "--games", "2", "--workers", "1", "--bot", "random")
    printed = run(*words, "--set", "skirmish.rounds=1", *ES).stdout
    assert re.search("Victorias .* intervalo del 95%\n  animales", printed)


# The commands for programs print no sentences of their own.
@pytest.mark.parametrize("command", sorted({*cli.main.list_commands(None)} - {"rpc", "schema"}))
def test_an_unknown_language_is_refused_with_the_choices(command):
    run("play", "skirmish", "woods.toml", "--steps", "0", "--save", "m.json")
    before = files()
    assert "Choose from en, es." in run(command, *COMMANDS[command], "--language", "xx", code=2).stderr
    assert files() == before


def test_a_plugin_can_bring_the_terminal_another_language():
    write("fr.py", 'import rulewright as rw\nW = rw.Translations("fr", {"fr": "cli-word-help = aide"})')
    assert answer("aide", *BEAR, "--add", "fr.py", "--language", "fr")[0].startswith("ORDER")


def test_a_side_is_named_in_spanish_in_an_option_and_on_a_sheet():
    sheet = write("o.txt", "Animales:\nzorro: esperar")
    assert "El zorro espera." in run("play", "skirmish", "--orders", sheet, "--side", "animales", *ES).stdout


def test_a_facing_is_a_spanish_direction():
    printed = run("play", "skirmish", "lagoon", "--human", "animals", *ES, typed="lista\n").stdout
    assert "orientación suroeste" in printed
    assert "mirando noroeste" in printed


@pytest.mark.parametrize("game", ["campaign", "expedition"])
def test_a_position_has_no_english_field(game):
    printed = run("play", game, "--seed", "1", "--steps", "2", *ES).stdout
    english = "province|besieger|minutes|level|dungeon|reward|type|data|completed|kills|turns"
    assert re.findall(rf"\b({english})\b", printed) == []
