"""Whatever is done to valid input, it is used or it is refused with a RulewrightError."""

import contextlib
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


def survives(examples, inputs, action):
    @settings(max_examples=examples)
    @given(inputs)
    def run(data):
        with contextlib.suppress(rw.RulewrightError):
            action(data)

    run()


def test_scenarios(game, examples):
    rules = rules_of(game)
    use(rules, rules.start(seed=1))
    survives(examples, mutations(rules.scenario().data), lambda data: use(rules, rules.start(data, seed=1)))


def test_dumps(game, examples):
    rules, match = rules_of(game), match_of(game)
    dumps = st.sampled_from([rules.dump(match.first_state()), rules.dump(match.state)])
    survives(examples, dumps.flatmap(mutations), lambda data: use(rules, rules.load(data)))


def test_saves(game, examples):
    def reopen(data):
        match = rw.Match.load(data)
        use(match.rules, match.state)
        rendering.replay_html(match)
        match.verify()
        match.undo()

    reopen(match_of(game).dump())
    survives(examples, mutations(match_of(game).dump()), reopen)


def test_the_bytes_of_files(game, examples, tmp_path):
    def read(data):
        (tmp_path / "file").write_bytes(data)
        with contextlib.suppress(rw.RulewrightError):
            rules_of(game).start(tmp_path / "file")
        rw.Match.load(tmp_path / "file")

    files = [json.dumps(data).encode() for data in (rules_of(game).scenario().data, match_of(game).dump())]
    survives(examples, st.sampled_from(files).flatmap(lambda file: edits(file, st.binary(max_size=4))), read)


def test_order_text(game, examples):
    rules, state = rules_of(game), match_of(game).first_state()
    lines = [str(order) for actor in rules.actors(state) for order in rules.legal_orders(state, actor)]
    words = st.sampled_from(sorted({word for line in lines for word in line.split()}))
    pieces = st.text(max_size=4) | words | st.sampled_from([odd for odd in ODD if isinstance(odd, str)])

    def play(text):
        json.dumps([refusal.to_json() for refusal in rules.check(state, text)])
        match = rw.Match(rules, seed=1)
        match.play({state.sides[0]: text, None: text}, lenient=True)
        rw.Match.load(json.loads(json.dumps(match.dump()))).verify()
        sheets.play(rw.Match(rules, seed=1), [sheets.parse(rules, state, text)])

    survives(examples * 2, st.sampled_from(lines).flatmap(lambda line: edits(line, pieces)), play)
