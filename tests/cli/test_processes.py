"""What only a real process can show."""

import json
import os
import signal
import subprocess
import sys

import pytest

from cli.shell import saved_orders

COMMAND = (sys.executable, "-m", "rulewright")
posix = pytest.mark.skipif(os.name != "posix", reason="It sends signals.")


def output(*words, **env):
    return subprocess.run([*COMMAND, *words], env=os.environ | env, capture_output=True, check=True).stdout


@pytest.mark.slow
@pytest.mark.parametrize("game", ["skirmish", "campaign", "classic", "expedition"])
@pytest.mark.parametrize("form", [[], ["--json"]], ids=["text", "json"])
def test_one_seed_gives_the_same_bytes_under_any_hash_seed(game, form, tmp_path):
    def played(hash_seed):
        names = {"--save": "m.json", "--html": "m.html", "--svg": "m.svg"}
        options = [word for pair in names.items() for word in pair]
        printed = output("play", game, *form, "--seed", "7", *options, PYTHONHASHSEED=hash_seed)
        return printed, *((tmp_path / name).read_bytes() for name in names.values())

    assert played("0") == played("1") == played("12345")


def test_rows_and_json_on_standard_output_are_utf_8_whatever_the_terminal_has():
    words = "simulate", "campaign", "--games=1", "--workers=1", "--bot=random"
    assert "wins.Milán" in output(*words, "--csv", "-", PYTHONIOENCODING="cp1252").decode("utf-8")
    assert "Milán" in json.loads(output(*words, "--json", PYTHONIOENCODING="cp1252"))["wins"]


def test_importing_the_library_imports_neither_click_nor_rich():
    code = "import sys, rulewright.sheets; print(sorted({'click', 'rich'} & sys.modules.keys()))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.slow
def test_a_terminal_without_unicode_still_gets_the_board():
    printed = output("play", "skirmish", "woods.toml", "--steps", "0", PYTHONIOENCODING="ascii")
    assert b"  4   .        DU" in printed
    assert b"\\" not in printed


@posix
@pytest.mark.slow
@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_signal_at_the_prompt_keeps_the_moves(name, code):
    words = ("play", "skirmish", "woods.toml", "--human", "animals", "--save", "m.json")
    with subprocess.Popen(
        [*COMMAND, *words],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A test run in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as game:
        game.stdin.write(b"move s\n")
        game.stdin.flush()
        printed = b""
        while not printed.endswith(b"duck> "):
            printed += (more := game.stdout.read1())
            assert more
        game.send_signal(getattr(signal, name))
        assert game.wait(30) == code
        assert b"Traceback" not in game.stderr.read()
    assert saved_orders("m.json") == [["bear: move s"]]


@posix
@pytest.mark.slow
def test_a_closed_pipe_leaves_no_complaint_as_python_exits():
    reader, writer = os.pipe()
    os.close(reader)
    words = ("play", "skirmish", "woods.toml", "--seed", "7", "--steps", "1", "--save", "m.json")
    with os.fdopen(writer) as pipe:
        result = subprocess.run([*COMMAND, *words], stdout=pipe, stderr=subprocess.PIPE, check=True)
    assert result.stderr == b"Saved to m.json.\n"
