"""Matches in SQLite and in PostgreSQL."""

import pickle
import signal
import subprocess
import sys
import threading

import pytest
import sqlalchemy as sql

import rulewright as rw
from core import race
from rulewright import hooks
from rulewright.store import MatchExists, Store, StoreError, UnknownMatch
from storage import test_upgrades as upgrades
from store import worker

RULES = rw.assemble(race, settings={"race.length": 200})
REST = ["hare rest", "toad rest"]


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'matches.db'}"
    return request.getfixturevalue("postgresql_url")


@pytest.fixture
def store(url):
    store = Store(url, RULES)
    store.create("a", rw.Match(RULES, seed=1))
    yield store
    store.close()


def test_a_stored_match_is_the_one_that_was_played(store, url, tmp_path):
    twin = rw.Match(RULES, seed=1)
    for change in (
        lambda match: match.submit("red", "hare run"),
        lambda match: match.resolve(),
        lambda match: [match.play("toad run"), match.undo(), match.play(REST), match.play("hare run")],
        lambda match: match.undo(),
        lambda match: match.metadata.update(deadline=12),
        lambda match: match.submit("blue", []),
    ):
        with store.open("a") as match:
            change(match)
        change(twin)
        assert store.load("a").dump() == twin.dump()
    snapshot = Store(url, RULES).load("a")
    assert snapshot.events_for("red", since=1) == twin.events_for("red", since=1)
    assert pickle.loads(pickle.dumps(snapshot)).history == twin.history
    snapshot.save(tmp_path / "export.json")
    store.create("b", rw.Match.load(tmp_path / "export.json", game=RULES))
    assert (store.ids(), store.load("b").dump()) == (["a", "b"], twin.dump())
    store.load("b").verify()


def test_a_block_that_raises_and_a_snapshot_store_nothing(store):
    def fail():
        with store.open("a") as match:
            match.play()
            raise sql.exc.NoResultFound  # The host's own error is not taken for the store's.

    with pytest.raises(sql.exc.NoResultFound):
        fail()
    store.load("a").play()
    assert store.load("a").step == 0


@pytest.mark.parametrize("id", ["b", "A", "", "a\0", "' OR 1=1 --", "\ud83d", "a" * 999, None])
def test_a_missing_id_is_unknown(store, id):
    for call in (store.load, store.delete, lambda id: store.open(id).__enter__()):
        with pytest.raises(UnknownMatch):
            call(id)


def test_create_refuses_a_used_id_a_bad_id_and_other_rules(store):
    with pytest.raises(MatchExists):
        store.create("a", rw.Match(RULES, seed=2))
    with pytest.raises(rw.RulewrightError, match="printable"):
        store.create("a\0", rw.Match(RULES))
    with pytest.raises(rw.InvalidData, match="other rules"):
        store.create("b", rw.Match(RULES.changed(without="race.fatigue")))
    assert (store.ids(), store.load("a").seed) == (["a"], "1")


def test_a_snapshot_keeps_its_history_through_an_undo_but_not_a_deletion(store):
    with store.open("a") as match:
        match.play("hare run")
    early, late = store.load("a"), store.load("a")
    with store.open("a") as match:
        match.undo(), match.play("toad run")
    assert early.history[0].orders == (("hare run", None),)
    store.delete("a")
    store.create("a", match)
    with pytest.raises(UnknownMatch, match="deleted"):
        late.events_for()


def test_each_match_keeps_its_own_settings(store):
    store.create("short", rw.Match(RULES.changed(settings={"race.length": 3})))
    assert [store.load(id).rules.settings["race.length"] for id in ("short", "a")] == [3, 200]
    assert store.load("short").rules is store.load("short").rules


def test_a_nested_write_is_refused_and_a_nested_read_is_not(store, url):
    other = Store(url, RULES)
    with store.open("a") as match:
        for call in (
            other.delete,
            lambda id: other.open(id).__enter__(),
            lambda id: store.create("b", match),
        ):
            with pytest.raises(rw.RulewrightError, match="open already"):
                call("a")
        match.play()
        assert store.load("a").step == 0
    assert other.load("a").step == 1


def test_history_is_read_on_demand_and_undo_starts_from_a_checkpoint(url):
    played, queries = [], []

    @rw.rule(hooks.resolve)
    def count(turn, orders):
        played.append(turn.before.steps)

    engine = sql.create_engine(url, isolation_level="AUTOCOMMIT", poolclass=sql.NullPool)
    store = Store(engine, rules := RULES.changed(add=[count]))
    match = rw.Match(rules, seed=1)
    states = [match.play(REST).state for _ in range(54)]
    store.create("a", match)
    sql.event.listen(engine, "before_cursor_execute", lambda *arguments: queries.append(arguments[2]))
    with store.open("a") as match:
        match.submit("red", "hare run")
    assert queries
    assert not any("rulewright_steps" in query for query in queries)
    played.clear()
    with store.open("a") as match:
        assert match.undo() == states[52]
    assert played == [50, 51, 52]
    engine.dispose()


def test_an_upgrade_is_stored_once_and_undo_uses_no_earlier_checkpoint(url):
    @rw.rule(hooks.upgrade)
    def to_pence(turn, saved):
        saved.fields["gold"] *= 100

    old = upgrades.rules("1", upgrades.income(1))
    Store(url, old).create("a", upgrades.played(old, 26))
    store = Store(url, upgrades.rules("2", upgrades.income(100), to_pence))
    for _ in range(2):
        with store.open("a") as match:
            match.play()
    with store.open("a") as match:
        assert (match.upgraded, match.undo()[upgrades.GOLD]) == (26, 2700)
    store.load("a").verify(from_upgrade=True)


def test_tables_from_a_newer_release_are_refused(store, url):
    with sql.create_engine(url, poolclass=sql.NullPool).begin() as connection:
        connection.execute(sql.text("UPDATE rulewright_schema SET version = 2"))
    with pytest.raises(rw.NewerFormat, match="version 2"):
        Store(url, RULES)


def test_a_database_that_cannot_be_used_says_why(tmp_path):
    (tmp_path / "notes.txt").write_text("These are notes, and no database at all.")
    for url, said in [
        (tmp_path / "notes.txt", "not a database"),
        (tmp_path / "absent" / "matches.db", "unable to open"),
        ("nonesuch://", "nonesuch"),
        (None, "a URL, an engine or a path"),
    ]:
        with pytest.raises(StoreError, match=said):
            Store(url, RULES)


@pytest.mark.parametrize("where", [":memory:", "matches.db"])
def test_threads_lose_no_step(tmp_path, where):
    store = Store(where if where == ":memory:" else tmp_path / where, RULES)
    store.create("a", rw.Match(RULES, seed=1))

    def work():
        for _ in range(3):
            with store.open("a") as match:
                match.play(REST), match.events_for()

    threads = [threading.Thread(target=work) for _ in range(4)]
    [thread.start() for thread in threads], [thread.join() for thread in threads]
    assert len(store.load("a").history) == 12


def run_workers(url, *jobs):
    workers = [subprocess.Popen([sys.executable, worker.__file__, url, *job]) for job in jobs]
    try:
        return [each.wait(timeout=240) for each in workers]
    finally:
        for each in workers:
            each.kill()


@pytest.mark.slow
def test_eight_processes_lose_no_order_and_play_no_turn_twice(url):
    assert run_workers(url, *[["start"]] * 8) == [0] * 8
    store = Store(url, worker.RULES)
    store.create("pool", rw.Match(worker.RULES, seed=1))
    assert run_workers(url, *(["play", side] for side in worker.SIDES)) == [0] * 8
    match = store.load("pool")
    assert [list(record.orders) for record in match.history] == [
        [(f"pay {number}", side) for side in worker.SIDES] for number in range(1, worker.ROUNDS + 1)
    ]
    match.verify()


@pytest.mark.slow
def test_a_process_that_is_killed_in_mid_write_leaves_the_match_whole(url):
    store, match = Store(url, worker.RULES), rw.Match(worker.RULES, seed=1)
    match.resolve(), match.submit("side0", "pay 5")
    store.create("pool", match)
    assert run_workers(url, ["die"]) == [-signal.SIGKILL]
    with store.open("pool") as stored:
        assert stored.dump() == match.dump()
        stored.resolve()
    store.load("pool").verify()
