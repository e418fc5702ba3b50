"""Secret orders that are handed in over time, and a match that is safe to hold."""

import contextlib
import copy
import json
import pickle
import sys
import threading

import pytest

import rulewright as rw
from core import race
from rulewright import hooks
from storage.holder import game

RULES = rw.assemble(race, settings={"race.length": 20})
SURE = rw.Question("sure", "Are you sure?")


@rw.order("{actor}: whistle")
class Whistle(rw.Order):
    host_only = True


@rw.rule(hooks.carry_out, on=Whistle, owns=[Whistle, SURE])
def whistle(turn, order):
    turn.ask("blue", SURE, ["no", "yes"])


def restarted(match):
    return rw.Match.load(json.loads(json.dumps(match.dump(), sort_keys=True)), game=match.rules)


def codes(refusals):
    return [refusal.code for refusal in refusals]


def test_orders_are_kept_revised_and_played_across_restarts():
    match = rw.Match(RULES, seed=1)
    start = match.state
    assert match.waiting == ("red", "blue")
    assert match.submit("Blue", "toad rest") == match.submit("red", [race.Rest("hare")]) == []
    match = restarted(match)
    assert match.submit("red", "hare run") == []
    assert (match.submitted("red"), match.submitted("blue")) == (("hare run",), ("toad rest",))
    assert (match.waiting, match.state, match.history) == ((), start, ())
    assert match.resolve().state == RULES.step(start, ["hare run", "toad rest"]).state
    assert match.history[0].orders == (("hare run", "red"), ("toad rest", "blue"))
    assert (match.waiting, match.submitted("red")) == (("red", "blue"), ())
    restarted(match).verify()


def test_a_refused_order_replaces_nothing_and_is_no_submission():
    match = rw.Match(RULES, seed=1)
    assert codes(match.submit("red", "toad run")) == ["not_yours"]
    assert match.waiting == ("red", "blue")
    assert codes(match.submit("red", ["hare rest", "x" * 5000, "\ud83d"])) == ["order_too_long", "unreadable"]
    match.submit("red", "hare fly")
    assert match.submitted("red") == ("hare rest",)


def test_withdrawing_passing_and_a_deadline():
    match = rw.Match(RULES, seed=1)
    match.submit("red", "hare run"), match.withdraw("red"), match.submit("blue", [])
    assert restarted(match).waiting == ("red",)
    assert match.resolve().state == RULES.step(match.first_state()).state


@pytest.mark.parametrize("side", ["green", None, 3])
def test_an_unknown_side_is_an_error(side):
    match = rw.Match(RULES)
    for call in (match.submitted, match.withdraw, lambda side: match.submit(side, [])):
        with pytest.raises(rw.RulewrightError, match="side"):
            call(side)


@pytest.mark.parametrize("orders", ["hare rest\r\n\r\n---\r\nhare run", ["hare rest", " --- ", "hare run"]])
def test_orders_for_later_turns_are_not_read(orders):
    match = rw.Match(RULES, seed=1)
    assert [refusal.order for refusal in match.submit("red", orders)] == ["---"]
    assert match.submitted("red") == ("hare rest",)
    assert match.resolve().state.steps == 1


def test_submitting_again_and_again_adds_nothing():
    match = rw.Match(RULES, seed=1)
    match.submit("red", "hare run")
    before = match.dump()
    for _ in range(3):
        match.submit("red", ["hare run", "junk"] * 100)
    assert match.dump() == before


def test_a_side_with_one_order_is_not_waited_for_and_gives_it():
    @rw.order("{actor}: draw")
    class Draw(rw.Order):
        pass

    @rw.rule(hooks.actors)
    def one(turn):
        return ["one"]

    @rw.rule(hooks.list_orders, owns=[Draw])
    def draws(turn, actor):
        return [Draw(actor)]

    match = rw.Match(rw.assemble(game(one, draws)))
    assert match.waiting == ()
    match.resolve()
    assert match.history[0].orders == (("one: draw", "one"),)


def test_orders_wait_while_a_hosts_order_asks_a_question():
    match = rw.Match(RULES.changed(add=[whistle]), seed=1)
    match.submit("blue", "toad rest")
    match.apply(Whistle("hare"))
    assert (match.waiting, match.submitted("blue")) == (("blue",), ())
    assert match.submit("red", "yes") and match.submit("blue", "yes") == []  # noqa: PT018
    match = restarted(match)
    match.resolve()
    assert match.history[-1].orders == (("yes", "blue"),)
    assert (match.waiting, match.submitted("blue")) == (("red",), ("toad rest",))
    match.verify()


def test_undoing_a_step_discards_submitted_orders():
    match = rw.Match(RULES, seed=1)
    match.play()
    match.submit("red", "hare run")
    match.undo()
    assert match.submitted("red") == ()


def test_play_takes_the_submitted_orders_of_the_actors_that_it_does_not_order():
    match = rw.Match(RULES, seed=1)
    match.submit("red", "hare run"), match.submit("blue", "toad run")
    with pytest.raises(rw.IllegalOrder):
        match.play("toad fly")
    match.play("toad rest")
    assert match.history[0].orders == (("toad rest", None), ("hare run", "red"))
    assert match.submitted("red") == ()
    match.verify()


def test_a_save_does_not_overwrite_what_another_match_has_saved(tmp_path):
    rw.Match(RULES, seed=1).save(path := tmp_path / "match.json")
    first, second = (rw.Match.load(path, game=RULES) for _ in range(2))
    twin = first.fork()
    first.submit("red", "hare run")
    first.save(path), first.save(path)
    for late in (second, twin):
        with pytest.raises(rw.FileError, match="has changed since"):
            late.save(tmp_path / "." / "match.json")
    assert rw.Match.load(path, game=RULES).submitted("red") == ("hare run",)
    second.save(path, overwrite=True)
    assert rw.Match.load(path, game=RULES).submitted("red") == ()


def test_of_several_that_save_at_once_only_one_succeeds(tmp_path):
    rw.Match(RULES, seed=1).save(path := tmp_path / "match.json")
    saved, barrier = [], threading.Barrier(6)

    def save(number):
        match = rw.Match.load(path, game=RULES)
        match.metadata["number"] = number
        barrier.wait()
        with contextlib.suppress(rw.FileError):
            match.save(path)
            saved.append(number)

    threads = [threading.Thread(target=save, args=[number]) for number in range(6)]
    [thread.start() for thread in threads], [thread.join() for thread in threads]
    assert saved == [rw.Match.load(path, game=RULES).metadata["number"]]


def test_an_ended_game_takes_no_orders():
    match = rw.Match(rw.assemble(race, settings={"race.length": 2}), seed=1)
    while match.state.outcome is None:
        match.play("hare run")
    assert (codes(match.submit("red", [])), match.waiting) == (["game_over"], ())


@pytest.mark.parametrize(
    "twin", [rw.Match.fork, copy.copy, copy.deepcopy, lambda match: pickle.loads(pickle.dumps(match))]
)
@pytest.mark.parametrize("loaded", [False, True])
def test_a_copy_is_independent(twin, loaded):
    match = rw.Match(RULES, seed=1)
    match.play("hare run")
    match = restarted(match) if loaded else match
    match.play("hare rest"), match.submit("red", "hare run")
    before, other = match.dump(), twin(match)
    assert other.dump() == before
    other.resolve(), other.undo(), other.undo(), other.undo(), other.play("toad run")
    assert match.dump() == before
    assert (len(other.history), len(match.history)) == (1, 2)
    other.verify()


def test_a_match_longer_than_the_stack_is_deep_pickles():
    match = rw.Match(RULES, seed=1)
    for _ in range(sys.getrecursionlimit() // 2):
        match.play(["hare rest", "toad rest"])
    assert pickle.loads(pickle.dumps(match)).history == match.history


def test_threads_that_share_a_match_lose_no_step(tmp_path):
    def work():
        for _ in range(15):
            match.play(["hare rest", "toad rest"])
        match.save(tmp_path / "match.json")

    match, interval = rw.Match(RULES, seed=1), sys.getswitchinterval()
    threads = [threading.Thread(target=work) for _ in range(4)]
    sys.setswitchinterval(1e-5)
    try:
        [thread.start() for thread in threads], [thread.join() for thread in threads]
    finally:
        sys.setswitchinterval(interval)
    loaded = rw.Match.load(tmp_path / "match.json", game=RULES)
    assert (loaded.state.steps, len(loaded.history)) == (60, 60)
    loaded.verify()


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"settings": {"race.length": 9}}, "the setting race.length is 9, not 20"),
        ({"add": [whistle]}, "'local.whistle' is added"),
        ({"without": "race.fatigue"}, "'race.fatigue.*' is missing"),
    ],
)
def test_other_rules_are_refused_unless_the_change_is_meant(change, said):
    match, other = rw.Match(RULES, seed=1), RULES.changed(**change)
    with pytest.raises(rw.InvalidData, match=said):
        rw.Match.load(match.dump(), game=other)
    with pytest.raises(rw.InvalidData, match=said):
        other.load(RULES.dump(match.state))
    assert other.load(RULES.dump(match.state), allow_changes=True) == match.state
    moved = rw.Match.load(match.dump(), game=other, allow_changes=True)
    assert (moved.rules, moved.state, moved.upgraded) == (other, match.state, 0)
    assert restarted(moved).state == match.state


def test_a_rule_that_only_tools_call_is_no_change():
    @rw.rule(hooks.evaluate)
    def hopeful(turn, side):
        return 1

    match = rw.Match(RULES, seed=1)
    assert rw.Match.load(match.dump(), game=RULES.changed(add=[hopeful])).upgraded is None


def test_a_match_uses_the_rule_set_that_it_is_given():
    data = rw.Match(RULES, seed=1).dump()
    assert rw.Match.load(data, game=RULES).rules is RULES
    with pytest.raises(rw.InvalidData, match="a match of 'race', not of 'holder'"):
        rw.Match.load(data, game=rw.assemble(game()))
    with pytest.raises(rw.AssemblyError, match="a rule set already"):
        rw.Match.load(data, add=[whistle], game=RULES)
