"""What a host keeps still opens: matches of a game of short forms, a store's database and a kit's dump."""

import contextlib
import json
import shutil

import pytest

import rulewright as rw
from release import store
from release.store import ORCHARD_STEPS, STORED, orchard
from rulewright.kit import tick
from rulewright.store import Store


@pytest.fixture(
    scope="module", params=[*sorted(path.parent.name for path in STORED.glob("*/hosting")), "today"]
)
def folder(request, tmp_path_factory):
    """A copy of a release's files, or those that today's code would store."""
    copy = tmp_path_factory.mktemp("hosting")
    if request.param == "today":
        store.write_hosting(copy)
    else:
        shutil.copytree(STORED / request.param / "hosting", copy, dirs_exist_ok=True)
    return copy


@pytest.fixture(params=["file", "database"])
def load(request, folder):
    if request.param == "file":
        yield lambda name: rw.Match.load(folder / f"{name}.match.json", game=folder / "orchard.py")
    else:
        with contextlib.closing(
            Store(folder / "store.sqlite", rw.assemble(folder / "orchard.py"))
        ) as database:
            yield database.load


def finish(match):
    """Ann saves 2 and 1 and pays 1, and Bob saves 1. Each began with 1."""
    for orders in ORCHARD_STEPS[len(match.history) :]:
        match.play(orders)
    outcome = match.state.outcome
    assert (dict(outcome.scores), outcome.stakes, outcome.winners) == ({"ann": 3, "bob": 2}, 10, ("ann",))


def test_a_finished_game_keeps_its_scores_and_its_side_and_cell_fields(load):
    match = load("finished")
    view = match.rules.view(match.state, "bob")
    assert view["outcome"]["scores"] == view["coins"] == {"ann": 3, "bob": 2}
    assert view["tree"] == {"a1": "ann", "b1": "bob", "b2": "ann", "a2": "bob"}
    assert list(view["luck"]) == ["bob"]
    match.verify()


def test_a_paused_match_takes_its_answer(load):
    match = load("paused")
    assert match.rules.question(match.state).sentence == "Pay a coin to water b2?"
    finish(match)
    match.verify()


def test_submitted_orders_are_played_under_their_step_number(load):
    match = load("submitted")
    assert (list(match.waiting), match.step, match.metadata) == (["bob"], 3, {"deadline": "Friday"})
    assert not match.submit("bob", ["save 0"], step=3)
    match.resolve(step=3)
    finish(match)
    match.verify()


@pytest.mark.parametrize("name", ["submitted", "paused", "finished"])
def test_a_dump_is_its_matchs_state(folder, load, name):
    match = load(name)
    assert match.rules.load(json.loads((folder / f"{name}.dump.json").read_text("utf-8"))) == match.state


def test_a_stored_database_takes_further_steps(folder, tmp_path):
    path = shutil.copy(folder / "store.sqlite", tmp_path)
    with contextlib.closing(Store(path, orchard(folder))) as database:
        assert database.ids() == ["finished", "paused", "submitted"]
        with database.open("paused") as match:
            finish(match)
        assert database.load("paused").state == database.load("finished").state


def test_an_upgraded_match_is_not_upgraded_again(folder):
    match = rw.Match.load(folder / "upgraded.match.json", game=orchard(folder, store.NEW_CLUB))
    assert (match.state[store.PENCE], match.upgraded) == (500, 2)
    finish(match)
    match.verify(from_upgrade=True)


def test_a_kit_goes_on_with_the_same_dice_and_effects(folder):
    saved, kit = json.loads((folder / "kit.json").read_text("utf-8")), store.fighting_kit()
    kit.load(saved["kit"])
    hero, orc = saved["objects"]
    assert store.strikes(kit, hero, orc) == saved["next_strikes"]
    # One of the burn's three rounds had passed.
    assert [[event.type for event in kit.run(tick, orc).events] for _ in range(2)] == [[], ["effect_ended"]]
