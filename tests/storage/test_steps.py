"""Step numbers, which keep a late request from acting on the next step."""

import threading

import pytest

import rulewright as rw
from core import race
from rulewright import hooks
from storage.test_between_people import Whistle, codes, restarted, whistle


@rw.order("{actor}: cheer")
class Cheer(rw.Order):
    host_only = True


RULES = rw.assemble(race, add=[whistle, Cheer], settings={"race.length": 20})


def test_every_change_takes_a_new_number_which_is_saved():
    match, numbers = rw.Match(RULES, seed=1), []
    for change in (
        lambda match: match.submit("red", "hare run"),
        lambda match: match.resolve(),
        lambda match: match.undo(),
        lambda match: match.apply(Whistle("hare")),
        lambda match: match.play("blue: answer yes"),
    ):
        change(match)
        match = restarted(match)
        numbers.append(match.step)
    assert numbers == [0, 1, 2, 3, 4]
    assert [record.step for record in match.history] == [3, 4]
    match.verify()


@pytest.mark.parametrize("step", [0, 2, -1])
def test_a_stale_request_changes_nothing(step):
    match = rw.Match(RULES, seed=1)
    match.resolve()
    assert match.submit("red", "hare run", step=1) == []
    before = match.dump()
    assert codes(match.submit("red", ["hare rest", "junk"], step=step)) == ["stale_step"]
    match.withdraw("red", step=step)
    assert match.resolve(step=step) is None
    assert match.dump() == before


def test_a_number_stays_current_through_a_hosts_order_unless_it_asks():
    match = rw.Match(RULES, seed=1)
    match.apply(Cheer("hare"))
    match = restarted(match)
    assert match.submit("red", "hare run", step=0) == match.submit("blue", [], step=1) == []
    match.apply(Whistle("hare"))
    assert codes(match.submit("blue", "yes", step=1)) == ["stale_step"]


@pytest.mark.parametrize("step", ["0", 0.0, False])
def test_a_step_is_a_whole_number(step):
    with pytest.raises(rw.RulewrightError, match="whole number"):
        rw.Match(RULES).submit("red", [], step=step)


def test_threads_that_resolve_when_ready_play_one_step():
    match = rw.Match(RULES, seed=1)
    match.submit("red", "hare run")
    assert match.resolve(if_ready=True) is None
    match.submit("blue", [])
    threads = [threading.Thread(target=match.resolve, kwargs={"if_ready": True}) for _ in range(6)]
    [thread.start() for thread in threads], [thread.join() for thread in threads]
    assert match.step == 1


def test_an_ended_game_is_not_resolved():
    match = rw.Match(rw.assemble(race, settings={"race.length": 2}), seed=1)
    while match.state.outcome is None:
        match.play("hare run")
    assert match.resolve(if_ready=True) is match.resolve(step=match.step) is None
    with pytest.raises(rw.IllegalOrder):
        match.resolve()


def test_a_side_is_told_from_the_history_what_it_was_told_at_the_time():
    match = rw.Match(RULES, seed=1)
    told = [match.play({"red": ["hare fly"], "blue": ["toad run"]}, True).events_for("red") for _ in range(2)]
    numbered = [[{**event, "step": step} for event in events] for step, events in enumerate(told, 1)]
    match = restarted(match)
    assert match.events_for("RED") == numbered[0] + numbered[1]
    assert match.events_for("red", since=1) == numbered[1]
    assert match.events_for("red", since=2) == []
    assert "order_dropped" in {event["type"] for event in match.events_for("red")}
    assert "order_dropped" not in {event["type"] for event in match.events_for("blue") + match.events_for()}


def test_undoing_an_answer_discards_only_the_orders_that_were_written_after_it():
    match = rw.Match(RULES, seed=1)
    match.submit("red", "hare run")
    match.apply(Whistle("hare"))
    match.play("blue: answer yes")
    match.submit("blue", "toad run")
    match = restarted(match)
    match.undo()
    match.play("blue: answer no")
    assert (match.submitted("red"), match.submitted("blue")) == (("hare run",), ())


def test_a_hosts_own_data_is_saved_and_forked():
    match = rw.Match(RULES, seed=1)
    match.metadata["players"] = {"red": "person", "blue": None}
    match.fork().metadata["players"]["red"] = "bot"
    loaded = restarted(match)
    assert loaded.metadata == {"players": {"red": "person", "blue": None}}
    loaded.metadata["players"]["blue"] = hooks
    with pytest.raises(rw.InvalidData, match="metadata: Must be JSON data"):
        loaded.dump()
