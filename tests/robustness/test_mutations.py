"""Whatever is done to valid input, it is used or it is refused with a RulewrightError."""

import contextlib
import functools
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulewright as rw
from robustness.samples import GAMES, ODD, at, match_of, places, rules_of, spoilt, use
from rulewright import rendering, sheets

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("game", GAMES)]
JSON = st.recursive(
    st.sampled_from(ODD) | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=4,
)


@pytest.fixture
def examples(thorough):
    return 400 if thorough else 40


@st.composite
def mutations(draw, data):
    """Each kind of place is as likely, so that a board's many cells do not take every mutation."""
    for _ in range(draw(st.integers(1, 3))):
        kinds = {}
        for place in places(data):
            kinds.setdefault(tuple(key if isinstance(key, str) else 0 for key in place), []).append(place)
        somewhere = st.sampled_from(list(kinds.values())).flatmap(st.sampled_from)
        value = draw(JSON | somewhere.map(lambda place, data=data: at(data, place)))
        data = spoilt(data, draw(somewhere), draw(st.sampled_from(["set", "set", "drop", "double"])), value)
    return data


@st.composite
def edits(draw, text, pieces):
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(pieces) + text[start + draw(st.integers(0, 6)) :]
    return text


def is_used_or_refused(examples, inputs, accept, go_on):
    """Only ``accept`` may refuse an input. What it gives must then work in ``go_on``, without any error."""

    @settings(max_examples=examples)
    @given(inputs)
    def run(data):
        try:
            accepted = accept(data)
        except rw.RulewrightError:
            return
        go_on(accepted)

    run()


def use_match(match):
    """Whether it verifies. A changed record may fail to replay, but only with a ``Mismatch``."""
    use(match.rules, match.state)
    rendering.replay_html(match)
    try:
        match.verify()
    except rw.Mismatch:
        return False
    if match.history:
        match.undo()
    return True


def test_scenarios(game, examples):
    rules = rules_of(game)
    start, play = functools.partial(rules.start, seed=1), functools.partial(use, rules)
    play(start(rules.scenario().data))
    is_used_or_refused(examples, mutations(rules.scenario().data), start, play)


def test_dumps(game, examples):
    rules, match = rules_of(game), match_of(game)
    states = [match.first_state(), match.state]
    dumps = [rules.dump(state) for state in states]
    assert [rules.load(dump) for dump in dumps] == states
    inputs = st.sampled_from(dumps).flatmap(mutations)
    is_used_or_refused(examples, inputs, rules.load, functools.partial(use, rules))


def test_saves(game, examples):
    save = match_of(game).dump()
    assert use_match(rw.Match.load(save))
    is_used_or_refused(examples, mutations(save), rw.Match.load, use_match)


@pytest.mark.parametrize("kind", ["scenario", "match"])
def test_the_bytes_of_files(game, kind, examples, tmp_path):
    rules, path = rules_of(game), tmp_path / "file.json"

    def read(data):
        path.write_bytes(data)
        return rw.Match(rules, path, seed=1) if kind == "scenario" else rw.Match.load(path)

    valid = json.dumps(rules.scenario().data if kind == "scenario" else match_of(game).dump()).encode()
    assert use_match(read(valid))
    is_used_or_refused(examples // 2, edits(valid, st.binary(max_size=4)), read, use_match)


def test_order_text(game, examples):
    """No text is an error to ``check`` or to a lenient step, and a sheet may only report its mistakes."""
    rules, state = rules_of(game), match_of(game).first_state()
    lines = [str(order) for actor in rules.actors(state) for order in rules.legal_orders(state, actor)]
    words = st.sampled_from(sorted({word for line in lines for word in line.split()}))
    pieces = st.text(max_size=4) | words | st.sampled_from([odd for odd in ODD if isinstance(odd, str)])

    @settings(max_examples=2 * examples)
    @given(st.sampled_from(lines).flatmap(lambda line: edits(line, pieces)))
    def play(text):
        json.dumps([refusal.to_json() for refusal in rules.check(state, text)])
        match = rw.Match(rules, seed=1)
        match.play({state.sides[0]: text, None: text}, lenient=True)
        loaded = rw.Match.load(json.loads(json.dumps(match.dump())))
        loaded.verify()
        assert loaded.state == match.state
        with contextlib.suppress(sheets.SheetError, rw.InvalidData):
            sheets.play(rw.Match(rules, seed=1), [sheets.parse(rules, state, text)])

    play()
