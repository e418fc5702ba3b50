"""A match that was saved with a release's example game still opens with that release's file."""

import pytest

import rulewright as rw
from release.store import STORED


@pytest.mark.parametrize("path", sorted(STORED.glob("*/examples/*.py")), ids=lambda path: path.stem)
def test_it_opens_verifies_and_goes_on(path):
    match = rw.Match.load(path.with_suffix(".match.json"), game=path)
    match.verify()
    rules, state = match.rules, match.state
    match.play(rules.legal_orders(state, rules.actors(state)[0])[0])
    assert len(match.history) == 11
