"""Every order has one way in, and no player can block it."""

import copy
import dataclasses
import pickle
import subprocess
import sys
import traceback

import pytest

import rulewright as rw
from core import race
from rulewright import hooks

RULES = rw.assemble(race)
START = RULES.start(seed=1)


def test_a_check_that_raises_once_is_heard_and_every_frame_shows_its_source():
    calls = []

    @rw.rule(hooks.check_order)
    def flaky(turn, order):
        calls.append(order)
        if len(calls) == 1:
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError) as caught:
        RULES.changed(add=[flaky]).step(START, ["hare run", "toad run"])
    assert len(calls) == 1
    assert all(frame.line for frame in traceback.extract_tb(caught.tb))


def test_an_uncaught_error_shows_the_source_of_every_frame(tmp_path):
    script = tmp_path / "crash.py"
    script.write_text(
        "import rulewright as rw\n"
        "@rw.rule(rw.hooks.setup)\n"
        "def crash(turn, scenario): raise ZeroDivisionError\n"
        "rw.assemble('skirmish', add=[crash]).start()\n"
    )
    lines = subprocess.run([sys.executable, script], capture_output=True, text=True).stderr.splitlines()
    below_each_frame = [lines[at + 1] for at, line in enumerate(lines) if line.startswith("  File ")]
    assert lines[-2:] == ["ZeroDivisionError", "in the rule local.crash"]
    assert all(line.startswith("    ") for line in below_each_frame)
    assert any("function(turn, subject)" in line for line in below_each_frame)


@dataclasses.dataclass(frozen=True)
class Shout(rw.Order):
    actor: str
    words: str

    def __str__(self):
        return self.words


@pytest.mark.parametrize("twin", [copy.copy, copy.deepcopy, lambda order: pickle.loads(pickle.dumps(order))])
def test_an_order_without_slots_is_copied_whole(twin):
    campaign = rw.assemble("campaign")
    march = campaign.parse(campaign.start(), "Ejército 1: Avanzar a Módena; retirada Pisa", "Florencia")
    assert twin(march) == march
    assert twin(Shout("hare", "run")).words == "run"


def test_a_state_that_cannot_be_dumped_raises_a_public_error():
    count = rw.GameField("count", 0)

    @rw.rule(hooks.resolve, owns=[count])
    def miscount(turn, orders):
        turn[count] = "many"

    rules = RULES.changed(add=[miscount])
    with pytest.raises(rw.RuleError, match="The field count") as caught:
        rules.dump(rules.step(START).state)
    assert caught.type is rw.RuleError


def test_errors_show_under_their_public_names():
    with pytest.raises(rw.IllegalOrder) as caught:
        RULES.step(START, "hare fly")
    assert traceback.format_exception_only(caught.value)[0].startswith("rulewright.IllegalOrder: ")


def test_an_over_long_order_is_dropped_from_a_lenient_step_and_otherwise_names_its_side():
    orders = {"red": ["hare run"], "blue": ["x" * 1001]}
    dropped, ran = RULES.step(START, orders, lenient=True).events
    assert (dropped["code"], dropped["side"], len(dropped["order"]), ran.type) == (
        "order_too_long",
        "blue",
        60,
        "ran",
    )
    with pytest.raises(rw.LimitExceeded, match="An order from blue has 1,001 characters"):
        RULES.step(START, orders)


def test_a_flood_from_one_side_is_refused_unread_and_costs_the_others_nothing():
    read = []

    @rw.rule(hooks.parse_order, phase="fallback")
    def count(turn, line):
        read.append(line)

    flood = {"Blue": [f"junk {n}" for n in range(5000)], "red": ["hare run"]}
    events = RULES.changed(add=[count]).step(START, flood, lenient=True).events
    assert len(read) == 100 + 10
    assert (events[-2]["code"], events[-2]["side"], events[-1]["unit"]) == ("order_unread", "blue", "hare")


@pytest.mark.parametrize("text", ["\x1b[2Jhare run", "hare \u202erun", "\x9b31m rest"])
def test_a_refusal_carries_no_terminal_escapes(text):
    @rw.rule(hooks.parse_order, phase="fallback")
    def parrot(turn, line):
        raise rw.UnreadableOrder(f"What is {line.text}?")

    (refusal,) = RULES.changed(add=[parrot]).check(START, text)
    assert str(refusal).isprintable()


def test_advice_notes_legal_orders_and_defaults():
    idle = rw.Reason("idle", "{unit} is not tired.")

    @rw.rule(hooks.advise)
    def lazy(turn, batch):
        return [
            (order, turn.refuse(idle, unit=order.actor)) for order in batch.orders if order.type == "rest"
        ]

    rules = RULES.changed(add=[lazy])
    notes = [rules.advice(START, orders, "red") for orders in (["junk", "hare rest"], [], ["hare run"])]
    assert [[(note.index, str(note)) for note in own] for own in notes] == [
        [(1, "hare rest: hare is not tired.")],
        [(-1, "hare rest: hare is not tired.")],
        [],
    ]


@pytest.mark.parametrize("steps", [0, 2, None])
def test_a_playout_gives_what_the_same_choices_give_through_step(steps):
    state, dice = START, rw.SeededRng(9)
    while state.outcome is None and state.steps != steps:
        orders = [dice.choice(RULES.legal_orders(state, actor)) for actor in RULES.actors(state)]
        state = RULES.step(state, orders).state
    assert RULES.playout(START, 9, steps) == state


def test_a_playout_that_does_not_end_stops_at_a_limit():
    rules = rw.assemble(race, without=["race.finish"], limits={"playout_steps": 30})
    with pytest.raises(rw.LimitExceeded, match="The playout has not ended"):
        rules.playout(START, 1)


def test_merged_odds_do_not_tell_one_face_of_a_die_as_all_of_them():
    rules = rw.assemble("skirmish", settings={"skirmish.hits_on": 6})
    units = [
        {"id": "duck", "kind": "duck", "at": "a2", "facing": "n"},
        {"id": "robot", "kind": "robot", "at": "a1"},
    ]
    miss, hit = (
        b.events[0] for b in rules.odds(rules.start({"map": "P\nP", "units": units}), "duck: attack")
    )
    assert (str(miss), miss["details"]) == ("duck misses robot.", {})
    assert str(hit).endswith("The die shows 6.")
    assert ("dado" in miss.say("es"), "dado" in hit.say("es")) == (False, True)
