"""What users stored with a release opens, whole, in every later one."""

import json

import pytest

import rulewright as rw
from release.store import STEPS, STORED, play, rules_of
from rulewright import sheets


def stored(pattern):
    paths = sorted(STORED.glob(f"*/{pattern}"))
    return pytest.mark.parametrize("path", paths, ids=lambda path: f"{path.parent.name}/{path.name}")


def rules_for(path):
    return rules_of(path.name.split(".")[0])


def holds(whole, part):
    """Whether everything in `part` is still in `whole`, which may have gained keys."""
    if isinstance(part, dict):
        return isinstance(whole, dict) and all(key in whole and holds(whole[key], part[key]) for key in part)
    if isinstance(part, list):
        return isinstance(whole, list) and len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def opened(path):
    """As a user would open it: with its added rule, if it has one, and otherwise with nothing."""
    return rw.Match.load(path, game=rules_for(path) if "-" in path.name else None)


@pytest.mark.parametrize("release", sorted({"0.1.0", "0.2.0", *(path.name for path in STORED.iterdir())}))
def test_every_rule_set_has_its_fixtures(release):
    names = {path.name for path in (STORED / release).iterdir()}
    assert {f"{game}.{kind}.json" for game in STEPS for kind in ("scenario", "dump", "match")} <= names


@stored("*.scenario.*")
def test_a_scenario_starts_and_plays(path):
    assert play(rw.Match(rules_for(path), path, seed=1), 2).state.steps >= 1


@stored("*.dump.json")
def test_a_dump_loads_whole_and_goes_on(path):
    rules, data = rules_for(path), json.loads(path.read_text(encoding="utf-8"))
    state = rules.load(data)
    assert holds(rules.dump(state) | {"version": data["version"]}, data)
    assert state == opened(path.with_name(path.name.replace("dump", "match"))).state
    assert rules.step(state).state.steps == data["steps"] + 1


@stored("*.match.json")
def test_a_match_opens_whole_verifies_and_goes_on(path, tmp_path):
    match, data = opened(path), json.loads(path.read_text(encoding="utf-8"))
    assert holds(match.dump()["steps"], data["steps"])
    match.verify()
    ended = match.state.outcome is not None
    play(match, 2).save(tmp_path / path.name)
    later = opened(tmp_path / path.name)
    later.verify()
    assert ended or len(later.history) > len(data["steps"])


@stored("*.orders.txt")
def test_an_order_sheet_plays(path):
    match = rw.Match(rules_for(path), seed=1)
    sheets.play(match, [sheets.read(match.rules, match.state, path)])
    assert len(match.history) == path.read_text(encoding="utf-8").count("---") + 1


@stored("skirmish-parry.match.json")
def test_a_match_that_was_stored_at_a_question_takes_its_answer(path):
    match = opened(path)
    assert match.rules.question(match.state).options == ("no", "yes")
    assert match.play("answer no").events[0].type == "hit"


@stored("campaign.submitted.match.json")
def test_orders_that_were_stored_as_submitted_are_played(path):
    match = opened(path)
    assert "Florencia" not in match.waiting
    match.resolve()
    assert [order.text for order in match.history[0].orders] == ["Ejército 1: Avanzar a Módena"]
