"""Each method of the protocol, as a host, a side and a spectator call it."""

import json
import subprocess
import sys
from fractions import Fraction

import pytest

import rulewright as rw
from rpc_games import call, error, game, request, send
from rulewright import hooks
from rulewright.rpc import Session
from rulewright.store import Store


@pytest.fixture
def match():
    return rw.Match(game("tic_tac_toe"), seed=1)


def test_a_host_plays_a_game_and_takes_it_up_again():
    host = Session(game("tic_tac_toe"))
    assert error(host, "view")["code"] == 3
    assert call(host, "start", seed=2**60) == {"step": 0}
    for cell in ("a1", "b1", "a2", "b2"):
        call(host, "play", orders=f"mark {cell}")
    assert call(host, "play", orders={"x": ["mark a3"]}) == {"step": 5}
    assert call(host, "view")["view"]["outcome"]["winners"] == ["x"]
    again = Session(game("tic_tac_toe"))
    assert call(again, "load", save=call(host, "dump")) == {"step": 5}
    assert call(again, "undo") == {"step": 6}
    assert [order["text"] for order in call(again, "bot", side="x")] == ["x: mark a3"]


def test_a_side_submits_and_the_host_resolves(match):
    x, o, host = Session(match, "X"), Session(match, "o"), Session(match, host=True)
    assert [call(each, "view")["waiting"] for each in (x, o, host)] == [["x"], [], ["x"]]
    assert call(host, "resolve", if_ready=True) == {"step": 0, "played": False}
    page = call(x, "orders", actor="x", offset=4, limit=1)
    assert page == {
        "total": 9,
        "orders": [{"type": "mark", "actor": "x", "cell": "b2", "text": "x: mark b2"}],
    }
    assert call(x, "submit", orders=page["orders"], step=0) == {"step": 0, "refusals": []}
    assert [call(each, "view")["submitted"] for each in (x, o)] == [["x: mark b2"], []]
    call(x, "withdraw", step=0)
    assert match.submitted("x") == ()
    call(x, "submit", orders="mark a1", step=0.0)
    assert call(host, "resolve", step=0) == {"step": 1, "played": True}
    assert [each["code"] for each in call(o, "submit", orders="mark b2", step=0)["refusals"]] == [
        "stale_step"
    ]
    assert [(each["sentence"], each["step"]) for each in call(o, "events")["events"]] == [("x: mark a1", 1)]
    assert call(o, "events", since=1) == {"step": 1, "events": []}


def test_a_session_works_on_a_stored_match(match, tmp_path):
    store = Store(tmp_path / "games.db", match.rules)
    store.create("one", match)
    with store.open("one") as opened:
        call(Session(opened, "x"), "submit", orders=["mark b2"], step=0)
    with store.open("one") as opened:
        assert call(Session(opened, host=True), "resolve", if_ready=True)["played"]
    assert call(Session(store.load("one")), "events")["events"][0]["sentence"] == "x: mark b2"
    store.close()


def test_refusals_come_as_data_in_the_language_asked_for():
    match = rw.Match(game("skirmish"), seed=1)
    english, spanish = (
        error(Session(match, "animals"), "describe", order="duck: wait", language=it) for it in (None, "es")
    )
    assert (english["code"], english["data"][0]["code"]) == (1, "out_of_turn")
    assert spanish["message"] == spanish["data"][0]["message"] != english["message"]
    assert error(Session(match, host=True), "play", orders=["duck: wait"])["data"] == english["data"]


def test_the_host_applies_its_own_orders():
    match = rw.Match(game("campaign"), seed=1)
    order = {"type": "grant_reserves", "actor": "host", "side": "Milán", "amount": 2}
    assert call(Session(match, "Milán"), "submit", orders=[order], step=0)["refusals"]
    assert call(Session(match, host=True), "apply", order=order) == {"step": 1}
    assert match.history[0].events[0]["amount"] == 2


ROLLED = rw.EventType("rolled", "A {number} is rolled.", fields={"number": int})


def rolling(dice):
    @rw.rule(hooks.carry_out, owns=[ROLLED])
    def roll(turn, order):
        """Each order rolls some dice."""
        for _ in range(dice):
            turn.emit(ROLLED, number=turn.rng.roll())

    return Session(rw.Match(game("tic_tac_toe").changed([roll]), seed=1), "x")


def test_odds_are_exact():
    chances = call(rolling(1), "odds", orders="mark b2")
    assert [each["probability"] for each in chances] == ["1/6"] * 6
    assert (
        sum(Fraction(each["probability"]) for each in call(rolling(1), "odds", orders="mark b2", samples=3))
        == 1
    )


def test_costly_odds_are_refused_and_a_batch_shares_the_limit():
    assert error(rolling(30), "odds", orders="mark b2")["data"] == {"limit": "odds_ways"}
    assert error(rolling(1), "odds", orders="mark b2", samples=10**8)["code"] == 3
    assert len(call(rolling(3), "odds", orders="mark b2")) == 216
    assert all("error" in each for each in send(rolling(3), [request("odds", orders="mark b2")] * 5))


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", -32700),
        ("{", -32700),
        (b"\xff\xfe\xfd", -32700),
        ('{"jsonrpc": "2.0", "id": NaN, "method": "view"}', -32700),
        ('{"jsonrpc": "2.0", "id": 1e999, "method": "view"}', -32700),
        ("9" * 9_000, -32700),
        ("[]", -32600),
        ("3", -32600),
        (json.dumps(request('\\"' + "[" * 100)), -32601),
        ('{"id": 1, "method": "view"}', -32600),
        ('{"jsonrpc": "2.0", "id": true, "method": "view"}', -32600),
        ('{"jsonrpc": "2.0", "id": 1, "method": "view", "params": 3}', -32600),
        ("[" * 90_000, -32600),
        ("[" * 100 + "]" * 100, -32600),
        (json.dumps(request("check", orders="é" * 60_000), ensure_ascii=False), -32600),
        (json.dumps([request("view")] * 21), -32600),
        (json.dumps(request("__init__")), -32601),
        ('{"jsonrpc": "2.0", "id": 1, "method": "events", "params": [0]}', -32602),
        (json.dumps(request("view", everything=True)), -32602),
        (json.dumps(request("events", since=1.5)), -32602),
        (json.dumps(request("submit", orders=["mark b2"], step=None)), -32602),
        (json.dumps(request("submit", orders=["mark b2"], step=False)), -32602),
        (json.dumps(request("orders", actor="x", offset=-1)), -32602),
        (json.dumps(request("view", language="klingon")), 3),
    ],
    ids=lambda value: ascii(value)[:50],
)
def test_bad_messages(match, text, code):
    for session in (Session(match, "x"), Session(match.rules)):
        session.handle(json.dumps(request("start")))
        assert json.loads(session.handle(text))["error"]["code"] == code


def test_notifications_and_batches(match):
    x = Session(match, "x")
    notification = {"jsonrpc": "2.0", "method": "submit", "params": {"orders": "mark b2", "step": 0}}
    assert x.handle(json.dumps(notification)) == x.handle(json.dumps([notification])) == ""
    assert x.handle('{"jsonrpc": "2.0", "method": "undo"}') == ""
    first, second, third = send(x, [request("view", "a"), notification, 1, request("undo", None)])
    assert (first["id"], first["result"]["submitted"]) == ("a", ["mark b2"])
    assert (second["error"]["code"], third["error"]["code"]) == (-32600, 2)


def test_no_text_is_read_as_a_path(match, tmp_path):
    host = Session(match.rules)
    match.save(save := tmp_path / "match.json")
    (scenario := tmp_path / "scenario.json").write_text("{}")
    assert error(host, "load", save=str(save))["code"] == -32602
    assert error(host, "start", scenario=str(scenario))["code"] == 3
    assert error(host, "load", save={"format": 1})["code"] == 3
    assert error(host, "start", scenario={"colour": 1})["data"]["problems"][0]["place"] == "colour"
    assert host.match is None
    assert call(Session(game("skirmish")), "start", scenario="Lagoon") == {"step": 0}


def test_a_scenario_names_no_file(tmp_path):
    (catalogue := tmp_path / "private.toml").write_text("hunter2 = 1")
    scenario = {"catalogue": str(catalogue), "hero": {}, "outing": "crypt"}
    assert "hunter2" not in json.dumps(error(Session(game("expedition")), "start", scenario=scenario))


@pytest.mark.parametrize("kind", [KeyError, rw.RulewrightError, rw.RuleError])
def test_only_the_host_is_told_the_details_of_a_fault(kind, caplog):
    @rw.rule(hooks.view)
    def broken(turn, view):
        """It quotes a secret."""
        raise kind("hunter2")

    match = rw.Match(game("tic_tac_toe").changed([broken]))
    told = error(Session(match, "x"), "view")
    assert told == {"code": -32603, "message": "The game has a fault. Nothing was changed."}
    assert "hunter2" in caplog.text
    told = error(Session(match, host=True), "view")
    assert (told["code"], told["data"]["rule"]) == (-32603, "local.broken")
    assert "hunter2" in told["message"]


def test_a_wrong_session_is_refused(match):
    for arguments in ((match, ""), (match, "z"), (match.rules, "x"), (match.state,)):
        with pytest.raises(rw.RulewrightError):
            Session(*arguments)
    with pytest.raises(rw.RulewrightError, match="batch_calls"):
        Session(match, limits={"batch_call": 1})


def test_the_command_answers_line_by_line(tmp_path):
    (noisy := tmp_path / "noisy.py").write_text(
        'import rulewright as rw\nprint("hello")\n@rw.rule(rw.hooks.clean_up)\n'
        'def noisy(turn):\n    """It prints."""\n    print("hello")\n'
    )
    lines = [
        json.dumps(each) for each in (request("start"), request("play", 2), request("view", 3, side="Milán"))
    ]
    lines[1:1] = ["", "x" * 300_000, '{"jsonrpc": "2.0", "method": "view"}']
    limits = "--limit", "save_bytes=50000", "--limit", "message_bytes=200"
    done = subprocess.run(
        [sys.executable, "-m", "rulewright", "rpc", "campaign", "--add", noisy, *limits],
        input="\r\n".join(lines).encode("utf-8-sig"),
        capture_output=True,
        check=True,
    )
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(each["id"], "result" in each) for each in answers] == [
        (1, True),
        (None, False),
        (2, True),
        (3, True),
    ]
    assert b"hello" in done.stderr
