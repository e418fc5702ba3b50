"""What players' junk may do to a saved match, and what an upgrade may do to a dropped order."""

import pytest

import rulewright as rw
from core import race
from rulewright import hooks

RULES = rw.assemble(race, settings={"race.length": 20})
FINES = rw.GameField("fines", 0)


@rw.rule(hooks.on_event, on="order_dropped", owns=[FINES])
def fine(turn, event):
    turn[FINES] += 1


@rw.rule(hooks.parse_order)
def dash(turn, line):
    return race.Run("hare") if line.text == "hare dash" else None


@pytest.mark.parametrize("rules", [RULES, RULES.changed(add=[fine])], ids=["plain", "with a trigger"])
@pytest.mark.parametrize(
    "junk",
    [
        {"red": ["x"] * 1500},
        {"red": ["hare run"] * 1500},
        {"red": ["\U0001f986" * 1000] * 30},
        {"red": ["x" * 100_000, "hare run"]},
        {"red": ["hare \ud83d"], "\ud83d": "x"},
        {f"side {number}" * 100: "x" for number in range(200)},
        {"s" * 100_000: "x"},
    ],
    ids=["many", "surplus", "wide", "long", "half an emoji", "many sides", "a long side"],
)
def test_junk_adds_little_and_the_match_opens_and_verifies(tmp_path, rules, junk):
    match = rw.Match(rules, seed=1)
    result = match.play(junk | {"blue": ["toad fly", "toad run"]}, lenient=True)
    match.save(path := tmp_path / "match.json")
    assert path.stat().st_size < 25_000
    loaded = rw.Match.load(path, game=rules)
    loaded.verify()
    (record,) = loaded.history
    assert (loaded.state, record.orders[-2:]) == (result.state, (("toad fly", "blue"), ("toad run", "blue")))
    if rules is RULES:
        assert len(record.events) + record.omitted == len(result.events)


def test_a_match_past_the_limit_does_not_replace_its_file(tmp_path):
    match = rw.Match(rw.assemble(race, limits={"save_bytes": 5000}), seed=1)
    match.save(path := tmp_path / "match.json")
    match.play({"red": ["x"] * 40}, lenient=True)
    with pytest.raises(rw.LimitExceeded, match=r"not saved.*'save_bytes'"):
        match.save(path)
    assert rw.Match.load(path, game=match.rules).history == ()


def test_what_version_1_dropped_stays_dropped_though_it_is_read_today():
    match = rw.Match(RULES, seed=1)
    match.play({"Red": ["hare  dash"], "blue": ["toad fly", "toad run"]}, lenient=True)
    data = match.dump()
    del data["state"]["rules"]
    with pytest.raises(rw.Mismatch):
        rw.Match.load(data, add=[dash], game=race, allow_changes=True).verify()
    data["steps"][0]["events"][1]["fields"]["code"] = "an_older_code"
    old = rw.Match.load(data | {"version": 1}, add=[dash], game=race, allow_changes=True)
    old.verify()
    rw.Match.load(old.dump(), game=old.rules).verify()
    data["steps"][0]["orders"][2]["text"] = "toad rest"
    with pytest.raises(rw.Mismatch):
        rw.Match.load(data | {"version": 1}, add=[dash], game=race, allow_changes=True).verify()


@pytest.mark.parametrize(
    "tamper",
    [lambda step: step.update(lenient=False), lambda step: step["events"][0]["fields"].update(side="x")],
)
def test_a_mismatch_has_a_message_without_secrets(tamper):
    match = rw.Match(RULES, seed=1)
    match.play({"red": "hare ambush"}, lenient=True)
    data = match.dump()
    tamper(data["steps"][0])
    with pytest.raises(rw.Mismatch, match="ambush") as caught:
        rw.Match.load(data, game=RULES).verify()
    assert caught.value.public.startswith("Step 1 differs")
    assert "ambush" not in caught.value.public
    assert "dropped" not in caught.value.public
