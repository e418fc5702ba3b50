import json
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import rulewright as rw
from examples.hosts import load, running
from rulewright.store import Store

server = load("expedition_server", "fastapi", "httpx", "sqlalchemy", "uvicorn")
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

    def store(self):
        return Store(self.database, rw.assemble("expedition"))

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
    seed = host.store().load(ticket["id"]).dump()["seed"]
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
    assert answer["events"] == [event | {"step": 1} for event in next(match.replay()).events_for("hero")]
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


def test_a_failure_to_store_pays_nothing_and_leaves_the_outing_to_finish_again(host):
    urls = [host.depart()[0] for _ in range(2)]
    host.now = 30 * 60
    host.sql("CREATE TRIGGER broken BEFORE INSERT ON rulewright_steps BEGIN SELECT RAISE(ABORT, 'full'); END")
    assert host.post(f"{urls[0]}/finish").status_code == 503
    assert host.get("/players/ana").json() == {"gold": 0, "xp": 0}
    assert host.get(urls[0]).json()["view"]["outcome"] is None
    host.sql("DROP TRIGGER broken")
    gold = sum(pay(host.post(f"{url}/finish").json())["gold"] for url in urls)
    assert host.get("/players/ana").json()["gold"] == gold
    assert host.get("/players/an").json() == {"gold": 0, "xp": 0}


@pytest.mark.parametrize(
    ("change", "words"),
    [({"outing": "Bear hnut"}, "Bear hunt"), ({"kit": "hero.toml"}, "warrior"), ({"player": ""}, "player")],
)
def test_a_bad_departure_is_refused(host, change, words):
    answer = host.post("/outings", json=HUNT | change)
    assert (answer.status_code, words in answer.text) == (422, True)
    assert host.store().ids() == []
    assert host.get("/outings/none").status_code == 404


@pytest.mark.slow
def test_the_documented_command_survives_being_killed(tmp_path):
    options = ["--database", tmp_path / "test.db", "--minute", "0"]
    with running("expedition_server", *options) as (client, _):
        ticket = client.post("/outings", json=HUNT).json()
    with running("expedition_server", *options) as (client, _):
        answer = client.post(f"/outings/{ticket['id']}/finish").json()
        assert answer["view"]["commitment"] == ticket["view"]["commitment"]
        assert client.get("/players/ana").json() == pay(answer)


def test_a_request_that_json_cannot_echo_is_refused(tmp_path):
    body, kind = json.dumps(HUNT | {"player": float("nan")}), {"content-type": "application/json"}
    assert Host(tmp_path / "db").post("/outings", content=body, headers=kind).status_code == 422


def test_the_story_names_the_player(host):
    url, _ = host.depart()
    host.now = 30 * 60
    assert "ana has 540 life" in host.post(f"{url}/finish").json()["events"][0]["sentence"]
