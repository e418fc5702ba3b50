import json
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

import rulewright as rw
from examples.hosts import EXAMPLES, load

server = load("expedition_server", "fastapi", "httpx", "uvicorn")
HUNT = {"player": "ana", "kit": "ranger", "outing": "Bear hunt"}  # Of 30 minutes.


class Host:
    def __init__(self, database):
        self.database, self.now = database, 0
        self.restart()

    def restart(self):
        from fastapi.testclient import TestClient

        client = TestClient(server.create_app(self.database, clock=lambda: self.now))
        self.get, self.post = client.get, client.post

    def depart(self):
        ticket = self.post("/outings", json=HUNT).json()
        return f"/outings/{ticket['id']}", ticket

    def sql(self, statement):
        with closing(sqlite3.connect(self.database)) as db, db:
            return db.execute(statement).fetchall()


@pytest.fixture
def host(tmp_path):
    return Host(tmp_path / "test.db")


def pay(answer):
    return {name: answer["view"]["result"][name] for name in ("gold", "xp")}


def test_nothing_tells_the_seed_or_the_result_until_the_timer_ends(host):
    url, ticket = host.depart()
    host.now = 30 * 60 - 1
    answers = [
        host.get(url),
        host.post(f"{url}/finish"),
        host.get(f"{url}/match"),
        host.post(f"{url}/verify", json={"commitment": ticket["view"]["commitment"]}),
    ]
    assert [answer.status_code for answer in answers] == [200, 409, 409, 409]
    assert answers[0].json() == ticket | {"seconds_left": 1}
    assert "result" not in ticket["view"]
    assert ticket["events"] == []
    seed = json.loads(host.sql("SELECT save FROM outings")[0][0])["seed"]
    assert len(seed) == 32
    assert not any(seed in answer.text for answer in answers)
    assert host.get("/players/ana").json() == {"gold": 0, "xp": 0}


def test_a_restart_loses_nothing_and_the_player_can_verify(host):
    url, ticket = host.depart()
    commitment = ticket["view"]["commitment"]
    host.now = 30 * 60
    host.restart()
    answer = host.post(f"{url}/finish").json()
    host.restart()
    assert host.get(url).json() == answer
    assert host.get("/players/ana").json() == pay(answer)
    match = rw.Match.load(host.get(f"{url}/match").json())
    match.verify(commitment=commitment)
    assert answer["events"] == next(match.replay()).events_for("hero")
    assert host.post(f"{url}/verify", json={"commitment": commitment}).json() == {"verified": True}
    assert "commitment differs" in host.post(f"{url}/verify", json={"commitment": "0" * 64}).json()["detail"]


def test_finishing_many_times_at_once_pays_once(host):
    url, _ = host.depart()
    host.now, together = 30 * 60, threading.Barrier(6)

    def finish(_):
        together.wait()
        return host.post(f"{url}/finish").json()

    with ThreadPoolExecutor(6) as pool:
        first, *others = pool.map(finish, range(6))
    assert [*others, host.post(f"{url}/finish").json()] == [first] * 6
    assert pay(first)["gold"] > 0
    assert host.get("/players/ana").json() == pay(first)


def test_a_failure_to_pay_leaves_the_outing_to_finish_again(host):
    urls = [host.depart()[0] for _ in range(2)]
    host.now = 30 * 60
    host.sql("CREATE TRIGGER broken BEFORE INSERT ON purses BEGIN SELECT RAISE(ABORT, 'disk full'); END")
    with pytest.raises(sqlite3.IntegrityError):
        host.post(f"{urls[0]}/finish")
    assert host.get(urls[0]).json()["view"]["outcome"] is None
    host.sql("DROP TRIGGER broken")
    gold = sum(pay(host.post(f"{url}/finish").json())["gold"] for url in urls)
    assert host.get("/players/ana").json()["gold"] == gold


@pytest.mark.parametrize(
    ("change", "words"),
    [({"outing": "Bear hnut"}, "Bear hunt"), ({"kit": "hero.toml"}, "warrior"), ({"player": ""}, "player")],
)
def test_a_bad_departure_is_refused(host, change, words):
    answer = host.post("/outings", json=HUNT | change)
    assert (answer.status_code, words in answer.text) == (422, True)
    assert host.sql("SELECT * FROM outings") == []
    assert host.get("/outings/none").status_code == 404


@contextmanager
def running(database):
    import httpx

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = ["--database", database, "--port", str(port), "--minute", "0"]
    process = subprocess.Popen([sys.executable, EXAMPLES / "hosts" / "expedition_server.py", *options])
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client:
            for _ in range(600):
                try:
                    client.get("/players/ana")
                    break
                except httpx.ConnectError:
                    time.sleep(0.1)
            yield client
    finally:
        process.kill()
        process.wait()


@pytest.mark.slow
def test_the_documented_command_survives_being_killed(tmp_path):
    with running(tmp_path / "test.db") as client:
        ticket = client.post("/outings", json=HUNT).json()
    with running(tmp_path / "test.db") as client:
        answer = client.post(f"/outings/{ticket['id']}/finish").json()
        assert answer["view"]["commitment"] == ticket["view"]["commitment"]
        assert client.get("/players/ana").json() == pay(answer)


def test_a_request_that_json_cannot_echo_is_refused(tmp_path):
    body, kind = json.dumps(HUNT | {"player": float("nan")}), {"content-type": "application/json"}
    assert Host(tmp_path / "db").post("/outings", content=body, headers=kind).status_code == 422


def test_requests_share_one_rule_set_and_the_story_names_the_player(host, monkeypatch):
    loaded, load_match = [], rw.Match.load

    def watched(*arguments, **options):
        loaded.append(load_match(*arguments, **options))
        return loaded[-1]

    monkeypatch.setattr(rw.Match, "load", watched)
    url, _ = host.depart()
    host.now = 30 * 60
    assert "ana has 540 life" in host.post(f"{url}/finish").json()["events"][0]["sentence"]
    host.get(url)
    assert loaded[0].rules is loaded[1].rules
