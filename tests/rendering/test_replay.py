import re

import pytest

import rulewright as rw
from rendering import stranger
from rendering.gallery import DUEL, data, frames, played, token, words
from rulewright import hooks
from rulewright.rendering import replay_html
from rulewright_damage import damage_stage

SKIRMISH, SCOUTS = rw.assemble("skirmish"), rw.assemble(stranger)


@rw.rule(damage_stage, phase="reduce")
def forest_cover(turn, hit):
    """A unit in a forest takes one point less."""
    if turn.board.terrain(hit.target.at) == "forest":
        hit.amount = max(0, hit.amount - 1)


def mauling(rules):
    """Three steps, in the first of which the bear hits the robot in its forest."""
    for seed in range(20):
        match = rw.Match(rules, DUEL, seed)
        if match.play("bear: move n; attack").events[1]["outcome"] == "hit":
            match.play()
            match.play()
            return match
    raise AssertionError("Twenty misses.")


@pytest.mark.parametrize("game", ["skirmish", "campaign", "classic", "expedition"])
def test_every_event_is_told_once_with_its_rule(game):
    match = played(game)
    page = replay_html(match)
    recorded = [[e.sentence, e.rule] for record in match.history for e in record.events if e.seen_by(None)]
    assert [event[:2] for frame in frames(page) for event in frame.events] == recorded != []
    assert not any(frame.warning for frame in frames(page))
    assert replay_html(rw.Match.load(match.dump())) == page


def test_a_house_rule_shows_in_a_hits_stages_with_its_sentence():
    page = replay_html(mauling(SKIRMISH.changed(add=[forest_cover])))
    assert frames(page)[1].events[1][2:] == ["base", "1", "skirmish.maul", "2", "local.forest_cover", "1"]
    assert data(page)["rules"]["local.forest_cover"] == "A unit in a forest takes one point less."


def test_a_saved_match_verifies_with_a_drawing_rule_added():
    @rw.rule(hooks.draw)
    def caption(turn, picture):
        """A heading."""
        picture.heading("Added later")

    match = rw.Match.load(mauling(SKIRMISH).dump(), add=[caption])
    match.verify()
    assert {frame.heading for frame in frames(replay_html(match))} == {"Added later"}


def test_a_match_with_no_steps_has_its_start():
    (frame,) = frames(replay_html(rw.Match(SKIRMISH, DUEL)))
    assert token(frame.svg, "bear") is not None
    assert frame.heading == "Round 1 · bear to act"


def test_the_last_frame_has_the_outcome():
    match = played(SKIRMISH.changed(settings={"skirmish.rounds": 1}), steps=99)
    *others, last = frames(replay_html(match))
    assert last.outcome.startswith("Winner: animals.")
    assert not any(frame.outcome for frame in others)


def test_a_page_holds_no_seed_and_no_other_sides_secret():
    match = played(SCOUTS, {}, seed="open sesame")
    pages = {side: replay_html(match, side) for side in (None, "south", "NORTH")}
    assert [side for side, page in pages.items() if "password" in page] == ["NORTH"]
    assert not any("open sesame" in page for page in pages.values())


def test_a_page_names_no_address():
    assert re.findall(r"\w+://[^\"]*", replay_html(played(SKIRMISH))) == ["http://www.w3.org/2000/svg"]


def test_a_game_with_no_arrows_gets_one_for_each_move():
    start, step = frames(replay_html(played(SCOUTS, {}, steps=1)))
    assert [words(frame.svg, "title").count("move") for frame in (start, step)] == [0, 2]


def test_a_match_whose_rule_has_changed_keeps_its_events_and_says_so():
    match = mauling(SKIRMISH)
    found = frames(replay_html(rw.Match.load(match.dump(), add=[forest_cover], allow_changes=True)))
    assert [bool(frame.warning) for frame in found] == [False, True, True, False]
    assert found[1].events[1] == [match.history[0].events[1].sentence, "damage.life"]
    assert "for 2, leaving 1" in found[1].events[1][0]
    assert "lives 1/3" in " ".join(token(found[3].svg, "robot").itertext())


@pytest.mark.parametrize("game", ["skirmish", "campaign", "classic", "expedition"])
def test_recorded_events_that_do_not_replay_are_told_but_not_drawn(game):
    saved = played(game, steps=1).dump()
    events = saved["steps"][0]["events"]
    for event in events:
        event["fields"] = {"older": 1}
    _, last = frames(replay_html(rw.Match.load(saved)))
    assert [event[0] for event in last.events] == [e["sentence"] for e in events if e["audience"] is None]


def test_a_rule_can_stop_the_replay_inside_a_step():
    @rw.rule(hooks.draw)
    def one_by_one(turn, picture):
        """Each walk has a picture."""
        for index, event in enumerate(picture.events):
            picture.moment(index).heading(event["fields"]["unit"])

    found = frames(replay_html(played(SCOUTS.changed(add=[one_by_one]), {}, steps=1)))
    told = [(frame.heading, len(frame.events)) for frame in found]
    assert told == [("Turn 1", 0), ("scout0", 1), ("scout1", 1), ("Turn 2", 0)]


def test_events_are_headed_by_the_turn_in_which_they_happened():
    found = frames(replay_html(played(SCOUTS, {}, steps=2)))
    assert [(frame.caption, frame.heading) for frame in found[1:]] == [
        ("Turn 1", "Turn 2"),
        ("Turn 2", "Turn 3"),
    ]


def test_a_dropped_order_is_its_sides_failure():
    match = rw.Match(SCOUTS, {})
    match.play({"north": ["scout1 > a1"]}, lenient=True)
    assert frames(replay_html(match, "north"))[1].orders[0] == ("north", "failed")


def test_a_page_grows_with_what_changes_and_not_with_the_board():
    short, long = (len(replay_html(played(SKIRMISH, steps=steps))) for steps in (1, 41))
    assert (long - short) / 40 < short / 25


@pytest.mark.slow
def test_twenty_years_of_classic_fit_in_a_small_page():
    match = played("classic", steps=100)
    assert match.state.outcome
    assert len(replay_html(match).encode()) < 300_000


@pytest.mark.slow
@pytest.mark.parametrize("game", ["skirmish", "campaign", "classic", "expedition"])
def test_a_game_is_still_drawn_without_any_one_of_its_rules(game):
    rules, drawn = rw.assemble(game), 0
    for group in sorted({rule.group for rule in rules.running_order}):
        try:
            match = played(rules.changed(without=[group]), steps=3)
        except rw.RulewrightError:
            continue  # The game itself needs it.
        assert len(frames(replay_html(match))) > len(match.history)
        drawn += 1
    assert drawn > 10


def test_wrong_arguments_are_refused():
    with pytest.raises(rw.RulewrightError, match=r"Match\.load"):
        replay_html("match.json")
    with pytest.raises(rw.RulewrightError, match="robots"):
        replay_html(rw.Match(SKIRMISH), "robbots")
