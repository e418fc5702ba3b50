"""Any rule can react to any event, and to the passing of time."""

import pytest

import rulewright as rw
from core import race
from core.table import LIFE, SAID, SCORE, game, words
from rulewright import hooks

RANG = rw.EventType("rang", "The bell rings {times}.", working=("how",))


def say(*said):
    return lambda turn: [turn.emit(SAID, word=word) for word in said]


@rw.rule(hooks.on_event, on=SAID)
def echo(turn, event):
    turn[SCORE] += 1
    if len(event["word"]) < 3:
        turn.emit(SAID, word=event["word"] + "!")


def test_triggers_run_in_the_order_of_their_events_and_before_resolve():
    @rw.rule(hooks.resolve)
    def last(turn, orders):
        turn.emit(SAID, word="end")

    rules = game(say("a", "b"), echo, last)
    result = rules.step(rules.start())
    assert words(result) == ["a", "b", "a!", "b!", "a!!", "b!!", "end"]
    assert [event.rule for event in result.events][1:3] == ["local.act", "local.echo"]


def test_neither_events_nor_trace_changes_what_triggers_do():
    def ring(turn):
        if turn.recording:
            turn.emit(RANG, times=2, **({"how": "loudly"} if turn.tracing else {}))

    @rw.rule(hooks.on_event, on="rang")
    def count(turn, event):
        turn[SCORE] = 10 * len(event.fields) + event["times"]

    rules = game(ring, RANG, count)
    for each in (rules, rules.instrumented(through_pluggy=True)):
        results = [each.step(rules.start(), **how) for how in ({}, {"events": False}, {"trace": True})]
        assert [(result.state[SCORE], len(result.events)) for result in results] == [
            (12, 1),
            (12, 0),
            (12, 1),
        ]


def test_a_long_rule_runs_triggers_at_its_own_safe_points():
    def long(turn):
        turn.emit(SAID, word="one")
        turn.run_triggers()
        turn.emit(SAID, word=f"after {turn[SCORE]}")

    rules = game(long, echo)
    assert words(rules.step(rules.start())) == ["one", "after 1"]


def test_what_a_trigger_emits_has_its_event_s_audience_unless_it_names_one():
    @rw.rule(hooks.on_event, on=RANG)
    def answer(turn, event):
        turn.emit(SAID, word="private")
        turn.emit(SAID, word="public", audience=turn.sides)

    rules = game(lambda turn: turn.emit(RANG, times=1, audience=["red"]), RANG, answer)
    result = rules.step(rules.start())
    assert [event["sentence"] for event in result.events_for("blue")] == ["public"]
    assert len(result.events_for("red")) == 3


def test_a_trigger_can_ask_and_can_react_to_a_dropped_order():
    fine = rw.Question("fine", "Fine them?")

    @rw.rule(hooks.on_event, on="order_dropped", owns=[fine])
    def marshal(turn, event):
        turn[SCORE] -= int(turn.ask("blue", fine, ["0", "5"]))

    rules = game(say(), marshal)
    paused = rules.step(rules.start(), {"red": ["nonsense"]}, lenient=True, events=False).state
    assert rules.step(rules.load(rules.dump(paused)), "5").state[SCORE] == -5


def test_an_endless_loop_of_triggers_names_its_rules():
    @rw.rule(hooks.on_event, on=SAID)
    def ping(turn, event):
        turn.emit(RANG, times=1)

    @rw.rule(hooks.on_event, on=RANG)
    def pong(turn, event):
        turn.emit(SAID, word="x")
        turn.emit(SAID, word="y")

    rules = game(say("go"), RANG, ping, pong, limits={"reactions": 300})
    with pytest.raises(rw.LimitExceeded, match=r"\(local\.ping, local\.pong\), past the limit of 300"):
        rules.step(rules.start())


def test_an_unknown_event_and_the_end_of_the_game_are_refused():
    def trigger(name):
        return rw.rule(hooks.on_event, on=name, id="react")(lambda turn, event: None)

    with pytest.raises(rw.AssemblyError, match=r"local\.react is a trigger on 'sayd'.*Did you mean 'said'"):
        game(say(), trigger("sayd"))
    with pytest.raises(rw.AssemblyError, match=r"local\.react is a trigger on game_over"):
        game(say(), trigger("game_over"))


@rw.rule(hooks.new_turn)
def burn(turn):
    turn.units["bee"][LIFE] -= 3


@rw.rule(hooks.clean_up, id="a_bury")
def bury(turn):
    for unit in turn.units.values():
        if unit[LIFE] <= 0:
            turn.remove(unit)


@rw.rule(hooks.clean_up, id="b_grieve")
def grieve(turn):
    if list(turn.units) == ["ant"]:
        turn.units["ant"][LIFE] = 0


@rw.rule(hooks.outcome)
def empty(turn):
    return None if turn.units else rw.Outcome([], "Nobody is left.")


@pytest.mark.parametrize(("raised", "left"), [(0, ["ant", "bee"]), (1, [])])
def test_time_passes_and_clean_up_runs_until_nothing_changes_before_the_outcome(raised, left):
    rules = game(lambda turn: setattr(turn, "number", turn.number + raised), burn, bury, grieve, empty)
    state = rules.step(rules.start(), events=False).state
    assert (list(state.units), state.outcome is None) == (left, bool(left))


def test_an_endless_clean_up_names_its_rules():
    @rw.rule(hooks.clean_up)
    def restless(turn):
        turn[SCORE] += 1

    rules = game(say(), restless, limits={"reactions": 20})
    with pytest.raises(rw.LimitExceeded, match=r"local\.restless"):
        rules.step(rules.start())


def test_a_plugins_hook_cannot_take_the_name_of_one_of_the_cores():
    @rw.hook
    def new_turn(turn, runner):
        """The plugin's own."""

    with pytest.raises(rw.AssemblyError, match=r"both declare <Hook new_turn>\. Rename one"):
        rw.assemble(race, add=[new_turn])


@pytest.mark.parametrize("read", [lambda unit: unit[LIFE], lambda unit: unit.at])
def test_an_id_in_place_of_a_unit_gets_a_hint(read):
    rules = game(lambda turn: read("ant"))
    with pytest.raises((TypeError, AttributeError)) as caught:
        rules.step(rules.start())
    assert "turn.units[id]" in caught.value.__notes__[-1]
