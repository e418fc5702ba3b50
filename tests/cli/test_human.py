import io
import json
import shlex
from pathlib import Path

import pytest

import rulewright as rw
from cli.shell import BEAR, EXAMPLES, HUNT, SURE, answer, data, files, run, saved_orders, sentences, write


def test_a_person_plays_to_the_end_against_a_bot():
    printed = run(*BEAR, *SURE, "--human", "robots", typed="attack\nwait\nwait\nbear: attack\n")
    assert printed.stdout.splitlines()[-1].startswith("Winner: animals.")
    assert run("play", HUNT, "--human", "red", typed="list 1\nlist 3\n").stdout.count("blue searches") == 1
    assert sorted(files()) == ["cover.py", "woods.toml"]


def test_a_refusal_is_explained_and_asked_again():
    printed = run(*BEAR, "--save", "m.json", typed="move n\nduck: wait\nfly\n\n99\nmove s\n").stdout
    for expected in ("where robot stands", "duck cannot act now", "'fly' is not an action", "number 99"):
        assert expected in printed
    assert saved_orders("m.json") == [["bear: move s"]]


def test_list_gives_the_legal_orders_and_a_number_picks_one():
    rules = rw.assemble("skirmish")
    legal = rules.legal_orders(rules.start("woods.toml"), "bear")
    listed = [line.split("  ")[:2] for line in answer("list")]
    assert listed == [[str(number), str(order)] for number, order in enumerate(legal, 1)]
    run(*BEAR, "--save", "m.json", typed="list ATTACK\n1\n")
    assert saved_orders("m.json") == [["bear: attack"]]


def test_the_list_shows_where_an_order_leads_and_is_searched_by_that():
    assert answer("list attack")[0].endswith("  to b2 facing n at robot")
    found = answer("list a2")
    assert "bear: move nw to a2 facing nw" in [" ".join(line.split()[1:]) for line in found]
    assert all("to a2" in line for line in found)


def test_undo_takes_back_a_person_s_order_and_the_bots_replies():
    typed = "undo\nmove s\nwait\nundo\nundo\nwait\n"
    write("bot.py", 'import rulewright as rw\nbest = rw.bot("best")(lambda *given: ["wait"])')
    result = run(*BEAR, "--add", "bot.py", "--save", "m.json", "--json", typed=typed)
    assert saved_orders("m.json") == [["bear: wait"]]
    assert sentences(json.loads(result.stdout)) == ["bear waits."]
    for said in ("You have no order to take back.", "Taken back: duck: wait", "Taken back: bear: move s"):
        assert said in result.stderr
    run(
        "play",
        "--resume",
        "m.json",
        "--save",
        "m.json",
        "--add",
        "bot.py",
        "--human",
        "animals",
        typed="undo\n",
    )
    assert saved_orders("m.json") == []


def test_a_person_meets_the_best_bot():
    write("bot.py", 'import rulewright as rw\nbest = rw.bot("best")(lambda *given: ["list 3"])')
    assert (
        "blue searches lair 3"
        in run("play", HUNT, "--add", "bot.py", "--human", "red", typed="list 1").stdout
    )
    assert "lair 3" not in run("play", HUNT, "--add", "bot.py").stdout


FLORENCE = ("play", "campaign", "--human", "Florencia", "--bot", "random", "--save", "m.json")


def test_a_line_may_hold_several_orders_and_undo_takes_back_the_last():
    typed = "A Par-Bur, A Mar-Ber, A Mar-Spa, F Bre-Eng\nundo\ndone\n"
    words = ("play", "classic", "--human", "france", "--bot", "random", "--steps", "1", "--save", "m.json")
    assert "\nA Mar-Ber: " in run(*words, typed=typed).stdout
    (step,) = rw.Match.load("m.json").history
    assert [order.text for order in step.orders if order.side == "france"] == ["A par - bur", "A mar - spa"]


def test_a_futile_order_gets_the_game_s_note_once():
    typed = "Ejército 1: Avanzar a Módena\nEjército 2: Apoyar Ejército 1\nFlota 1: Mantener\nadvice\n"
    before, after = run(*FLORENCE, typed=typed).stdout.split("> advice")
    assert before.count("will be void") == after.count("will be void") == 1


@pytest.mark.parametrize("typed", ["odds", "odds bear: attack"])
def test_the_odds_of_an_attack(typed):
    assert answer(typed, *BEAR, "--set", "skirmish.hits_on=3") == [
        "bear: attack",
        "66.7%  2/3  bear hits robot for 2, leaving 1.",
        "33.3%  1/3  bear misses robot.",
    ]


def test_odds_that_cannot_be_listed_do_not_end_the_game():
    assert "too many ways" in answer("odds attack", *BEAR, "--limit", "branches=2")[1]


def test_a_line_that_is_too_long_or_not_text_spoils_only_itself():
    run(*BEAR, "--save", "m.json", typed=b"x" * 2000 + b"\n\xff\xfe\nwait\n")
    assert saved_orders("m.json") == [["bear: wait"]]


def test_a_simultaneous_turn_takes_orders_until_done():
    typed = """Florencia:
        Flota 1: A Toscana
        clear
        Ejército 1: Avanzar a Umbría
        Ejército 1 (Milán): H
        Ejército 1: Avanzar a Módena  # better
        Reclutar Pisa
        done
        Flota 1: A Mar Tirreno
    """
    printed = run(*FLORENCE, typed=typed)
    (step,) = rw.Match.load("m.json").history
    assert [order.text for order in step.orders if order.side == "Florencia"] == [
        "Ejército 1 (Florencia): Avanzar a Módena",
        "Florencia: Reclutar Pisa",
    ]
    assert "is not a unit of Florencia" in printed.stdout
    assert "Flota 1 (Florencia): Avanzar a Mar Tirreno" in printed.stdout.partition("was not finished")[2]


def test_the_game_s_notation_comes_before_a_command():
    assert answer("/list 2", "play", HUNT, "--human", "red") == ["1  list 2"]


def test_a_player_is_shown_no_secret():
    words = ("play", HUNT, "--human", "red", "--html", "m.html", "--svg", "m.svg")
    typed = "board\nodds list 3\nlist 1\nquit\n"
    for shown in (run(*words, typed=typed).output, run(*words, "--json", typed=typed).output):
        assert "secret-0" in shown
        assert "lair 1" in shown.partition("red scout")[2].splitlines()[0]
        assert "secret-1" not in shown + Path("m.html").read_text() + Path("m.svg").read_text()
        assert all("lair" not in line for line in shown.splitlines() if "blue scout" in line)
        assert "red searches lair 3: empty." in shown  # The odds, which must not know that it is there.
        assert "found." not in shown
    assert "lair" not in data(*words, typed=typed)["view"]["units"]["blue scout"]


def test_at_one_keyboard_each_side_hears_its_secrets_in_its_own_turn():
    printed = run("play", HUNT, "--human", "red", "--human", "blue", typed="list 2\nlist 2\n").stdout
    before, after = printed.split("blue> list 2")
    assert "secret" not in before
    assert "secret-0" in after
    assert "secret-1" not in after


def test_with_json_the_prompts_go_to_stderr():
    result = run(*BEAR, *SURE, "--json", typed="attack\n")
    assert sentences(json.loads(result.stdout)) == ["bear hits robot for 2, leaving 1."]
    assert "bear> " in result.stderr


class CtrlC(io.BytesIO):
    """Input at whose end the player presses Ctrl-C."""

    def read1(self, size=-1):
        if data := super().read1(size):
            return data
        raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("typed", "code"),
    [(lambda: "move s\n", 0), (lambda: "move s\nquit\nwait\n", 0), (lambda: CtrlC(b"move s\n"), 130)],
    ids=["end of input", "quit", "Ctrl-C"],
)
@pytest.mark.parametrize("save", [["--save", "my game.json"], []], ids=["named", "unnamed"])
def test_stopping_keeps_the_moves_and_says_how_to_go_on(typed, code, save):
    write("skirmish-match-1.json", "an older game")
    message = run(*BEAR, *save, "--add", "cover.py", typed=typed(), code=code).stderr
    path = save[1] if save else "skirmish-match-2.json"
    assert saved_orders(path) == [["bear: move s"]]
    assert Path("skirmish-match-1.json").read_text() == "an older game"
    run(*shlex.split(message.partition("To go on: rulewright ")[2].splitlines()[0]), typed="wait\n")
    assert saved_orders(path)[:2] == [["bear: move s"], ["duck: wait"]]


def test_a_save_that_fails_keeps_the_moves_elsewhere(monkeypatch, tmp_path):
    def save(match, path, save=rw.Match.save, **options):
        if Path(path).resolve().parent == tmp_path.resolve():
            raise rw.FileError(f"{path}: the disk is full.")
        save(match, path, **options)

    monkeypatch.setattr(rw.Match, "save", save)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert "disk is full" in run(*BEAR, "--save", "m.json", typed="move s\nwait\n").stderr
    (kept,) = tmp_path.glob("*/*.json")
    assert saved_orders(kept)[:2] == [["bear: move s"], ["duck: wait"]]


def test_on_a_terminal_what_a_tall_board_hides_is_told_again():
    words = ("play", "skirmish", "--human", "animals", "--seed", "7")
    printed = run(*words, typed="move n\nwait\n", env={"FORCE_COLOR": "1", "TERM": "xterm"}).stdout
    assert printed.count("fox moves") == 2
    assert "fox moves" in printed.partition("Just now")[2]


def test_stopping_before_any_move_leaves_no_file():
    run(*BEAR, typed="")
    run("play", HUNT, "--human", "blue", typed="")  # A bot has moved first.
    assert sorted(files()) == ["cover.py", "woods.toml"]


def test_a_crash_in_a_rule_keeps_the_moves():
    write("cover.py", Path("cover.py").read_text().replace("- 1)", "// 0)"))
    run(*BEAR, *SURE, "--human", "robots", "--add", "cover.py", typed="wait\nwait\nwait\nattack\n", code=1)
    assert len(saved_orders("skirmish-match-1.json")) == 3


def test_a_person_goes_on_from_a_sheet():
    run(*BEAR, "--orders", write("o.txt", "bear: wait"), "--save", "m.json", typed="move nw\n")
    assert saved_orders("m.json")[:2] == [["bear: wait"], ["duck: move nw"]]


MANHUNT = ("play", str(EXAMPLES / "manhunt.py"), "--human", "guards")


@pytest.mark.parametrize("typed", ["odds listen", "/odds listen", "odds guard-1: listen"])
def test_a_command_wins_over_an_order_that_would_be_refused(typed):
    reply = answer(typed, *MANHUNT, "--seed", "7")
    assert reply[0] == "guard-1: listen"
    assert "%" in reply[1]


def test_a_slash_always_means_the_command():
    assert answer("/quit listen", *MANHUNT) == ["Type /quit with nothing after it."]
    assert answer("/help listen", *MANHUNT) == answer("help", *MANHUNT)


def test_a_resumed_match_waits_for_its_person_unless_a_bot_is_given_that_side():
    run("play", "classic", "--human", "england", "--bot", "random", "--save", "m.json", typed="done\n")
    again = ("play", "--resume", "m.json", "--save", "m.json", "--steps", "1")
    run(*again, typed="")
    assert len(saved_orders("m.json")) == 1
    run(*again, "--bot", "england=random")
    assert len(saved_orders("m.json")) == 2
