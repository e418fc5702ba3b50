"""A match goes on, with its values, under another version of a plugin."""

import json
from types import SimpleNamespace

import attrs
import pytest

import rulewright as rw
from core import race
from rulewright import hooks

TAX = rw.Question("tax", "Pay the tax?")
GOLD = rw.GameField("gold", 0)


def club(version, *parts, name="club"):
    named = {f"part{at}": part for at, part in enumerate(parts)}
    return SimpleNamespace(PLUGIN=rw.Plugin(name, version=version), **named)


def rules(version, *parts, **settings):
    return rw.assemble(race, add=[club(version, *parts)], settings={"race.length": 99} | settings)


def income(gain, field=GOLD, asks=0, id="club.income"):
    @rw.rule(hooks.resolve, id=id, owns=[field, *([TAX] if asks else [])])
    def earn(turn, orders):
        turn[field] += gain
        for _ in range(asks):
            turn.ask("red", TAX, ["no", "yes"])

    return earn


def played(rules, steps=2):
    match = rw.Match(rules, seed=1)
    for _ in range(steps):
        match.play()
    return match


def moved(match, rules, **options):
    return rw.Match.load(json.loads(json.dumps(match.dump())), game=rules, **options)


def test_a_changed_default_changes_no_stored_value():
    def version(number):
        @attrs.frozen
        class Charm:
            power: int = number

        fields = [
            rw.UnitField("morale", number),
            rw.GameField("weather", number),
            rw.SideField("coins", number),
            rw.CellField("mud", number),
            rw.GameField[tuple[Charm, ...]]("charms", ()),
        ]

        @rw.rule(hooks.resolve, id="club.enchant")
        def enchant(turn, orders):
            turn[fields[4]] = [Charm()]
            turn[fields[2]]["blue"] = 2

        return rules(str(number), enchant, *fields), fields

    old, (new, (morale, weather, coins, mud, charms)) = played(version(1)[0]), version(2)
    for state in (moved(moved(old, new), new).state, new.load(old.rules.dump(old.state))):
        assert (state.units["hare"][morale], state[weather], state[charms][0].power) == (1, 1, 1)
        assert (state[coins], state[mud]["a1"]) == ({"red": 1, "blue": 2}, 1)


def test_former_names_serve_in_saves_scenarios_and_settings():
    old = rules("1", income(3), rw.UnitField("mood", 0), rw.Setting("club.fee", 1), **{"club.fee": 5})
    scenario = {"units": [{"id": "hare", "kind": "hare", "side": "red", "at": "a1", "Mood": 4}]}
    match = rw.Match(old, scenario, seed=1)
    match.play()
    coins, spirit = rw.GameField("coins", 0, was=["silver", "gold"]), rw.UnitField("spirit", 0, was="mood")
    parts = income(3, coins), spirit, rw.Setting("club.dues", 1, was="club.fee")
    new = moved(match, rules("2", *parts))
    assert (new.state[coins], new.state.units["hare"][spirit], new.rules.settings["club.dues"]) == (3, 4, 5)
    assert new.first_state().units["hare"][spirit] == 4
    assert rules("2", *parts, **{"club.fee": 7}).settings["club.dues"] == 7
    with pytest.raises(rw.AssemblyError, match="was 'gold'"):
        rules("2", *parts, GOLD)


def test_a_value_that_no_field_takes_is_refused_with_the_versions():
    with pytest.raises(rw.InvalidData, match=r"fields\.gold: .* club 1 to 2.*was="):
        moved(played(rules("1", income(3))), rules("2", income(3, rw.GameField("coins", 0))))
    assert moved(played(rules("1", income(0))), rules("2")).upgraded == 2


def test_the_hook_edits_once_and_only_for_its_own_plugin():
    seen = []

    @rw.rule(hooks.upgrade)
    def to_pence(turn, saved):
        seen.append(saved.versions["club"])
        saved.fields["gold"] *= 100
        saved.units["hare"]["tired"] += 1

    new = rules("2", income(300), to_pence)
    match = moved(moved(played(rules("1", income(3))), new), new)
    assert (match.state[GOLD], match.state.units["hare"][race.TIRED], seen) == (600, 1, ["1"])
    for version in "12":
        match = moved(match, new.changed(add=[club(version, name="other")]), allow_changes=True)
    assert (match.state[GOLD], seen) == (600, ["1"])


def test_a_match_keeps_its_settings_from_then_on():
    new = rules("2", rw.Setting("club.fee", 9), rw.Setting("club.prize", 4))
    match = played(rules("1", rw.Setting("club.fee", 1), rw.Setting("club.old", 1)))
    for _ in range(2):
        match = moved(match, new)
        assert (match.rules.settings["club.fee"], match.rules.settings["club.prize"]) == (1, 4)


@pytest.mark.parametrize("assembled", [True, False])
def test_a_plugins_rules_may_differ_only_with_its_version(assembled):
    def load(version):
        plugin, data = club(version, income(1, id="club.wages")), played(rules("1", income(1))).dump()
        if assembled:
            return rw.Match.load(data, game=rw.assemble(race, [plugin], settings={"race.length": 99}))
        return rw.Match.load(data, [plugin], race)

    assert load("2").state[GOLD] == 2
    with pytest.raises(rw.RulewrightError, match=r"club\.income"):
        load("1")


def test_an_upgrade_does_not_excuse_what_the_host_leaves_out():
    new = rules("2", income(1), income(0, id="club.tithe")).changed(without="club.tithe")
    with pytest.raises(rw.InvalidData, match=r"'club\.tithe' is missing"):
        moved(played(rules("1", income(1), income(0, id="club.tithe"))), new)


def test_undo_and_verify_replay_from_the_upgrade():
    match = moved(played(rules("1", income(1))), new := rules("2", income(10)))
    match.play(), match.play()
    match = moved(match, new)
    assert (match.upgraded, match.state[GOLD]) == (2, 22)
    match.verify(from_upgrade=True)
    with pytest.raises(rw.Mismatch, match="Step 1 differs"):
        match.verify()
    with pytest.raises(rw.RulewrightError, match="commitment"):
        match.verify("0" * 16, from_upgrade=True)
    assert (match.undo()[GOLD], match.undo()[GOLD]) == (12, 2)
    with pytest.raises(rw.Mismatch, match="from before an upgrade"):
        match.undo()
    assert match.state[GOLD] == 2


def test_undo_passes_an_upgrade_only_if_that_changed_nothing():
    old = played(rules("1", income(1), rw.GameField("weather", 1)))
    match = moved(old, same := rules("2", income(1), rw.GameField("weather", 1)))
    assert match.undo()[GOLD] == 1
    match = moved(match, same)
    match.verify(from_upgrade=True)
    assert match.undo()[GOLD] == 0
    with pytest.raises(rw.Mismatch, match="cannot be undone"):
        moved(old, rules("2", income(1), rw.GameField("weather", 2))).undo()


@pytest.mark.parametrize("asks", [0, 3])
@pytest.mark.parametrize("answers", [0, 2])
def test_a_paused_step_that_no_longer_replays_is_taken_back(asks, answers):
    old = rw.Match(rules("1", income(1, asks=3)), seed=1)
    old.play(answer=lambda question: "no")
    old.play(["hare run", "toad rest", "junk"], lenient=True)
    for _ in range(answers):
        old.play("yes")
    old.submit("red", "no")
    with pytest.warns(rw.RulewrightWarning, match="taken back") as caught:
        match = moved(old, new := rules("2", income(10, asks=asks)))
    assert (len(caught), caught[0].filename) == (1, __file__)
    match = moved(match, new)
    assert (match.step, match.upgraded, len(match.history)) == (old.step + 1, old.step + 1, 1)
    assert (match.state[GOLD], match.submitted("red"), match.waiting) == (1, ("hare run",), ())
    assert match.resolve(step=old.step) is None
    assert match.resolve(answer=lambda question: "no").state[GOLD] == 11
    match.verify(from_upgrade=True)


def test_a_paused_step_that_replays_goes_on_from_its_edited_start():
    @rw.rule(hooks.upgrade)
    def to_pence(turn, saved):
        saved.fields["gold"] *= 100

    old = rw.Match(rules("1", income(1, asks=1)), seed=1)
    old.play(), old.play("no"), old.play()
    match = moved(old, rules("2", income(100, asks=1), to_pence))
    assert (match.step, match.play("yes").state[GOLD]) == (3, 200)


def test_a_side_whose_order_is_now_refused_is_awaited_again():
    lame = rw.Reason("lame", "The hare is lame.")

    @rw.rule(hooks.check_order, on=race.Run, owns=[lame])
    def limp(turn, order):
        return turn.refuse(lame) if order.actor == "hare" else None

    units = [{"id": id, "kind": id, "side": "red", "at": "a1"} for id in ("hare", "fox")]
    old = rw.Match(rules("1", income(1)), {"units": units}, seed=1)
    old.submit("red", ["hare run", "fox run"])
    with pytest.warns(rw.RulewrightWarning, match="red is awaited again.*lame"):
        match = moved(old, new := rules("2", income(1), limp))
    match = moved(match, new)
    assert (match.submitted("red"), match.waiting) == (("fox run",), ("red",))
    match.submit("red", [])
    assert (match.submitted("red"), match.waiting) == (("fox run",), ())


@pytest.mark.parametrize(
    ("old", "new"), [("1", "2"), ("1.9", "1.10"), ("v1", "v1.0.1rc1"), ("2031-03-09", "2031-03-10")]
)
def test_an_older_version_refuses_the_match_unless_that_is_meant(old, new):
    """A worker that still runs the old version would otherwise have the upgrade made a second time."""
    match, older = moved(played(rules(old, income(1))), rules(new, income(1))), rules(old, income(1))
    with pytest.raises(rw.InvalidData, match=f"club has version {old}, which is older than '{new}'"):
        moved(match, older)
    with pytest.raises(rw.InvalidData, match="which is older"):
        older.load(match.rules.dump(match.state))
    assert moved(match, older, allow_changes=True).state[GOLD] == 2


@pytest.mark.parametrize(("old", "new"), [("9f2c", "1ab0"), ("winter", "spring"), ("2.0", "2")])
def test_a_version_that_is_not_known_to_be_older_is_an_upgrade(old, new):
    assert moved(played(rules(old, income(1))), rules(new, income(1))).upgraded == 2


def test_renamings_alone_leave_the_whole_match_to_verify_and_undo():
    def version(number, purse, mood, gain=1):
        @rw.rule(hooks.resolve, id="club.cheer", owns=[mood])
        def cheer(turn, orders):
            turn.units["hare"][mood] += 1

        return rules(number, cheer, income(gain, purse, asks=1))

    coins, spirit = rw.GameField("coins", 0, was="gold"), rw.UnitField("spirit", 0, was="mood")
    match = played(version("1", GOLD, rw.UnitField("mood", 0)), 3)
    match = moved(match, version("2", coins, rw.UnitField("mood", 0)))
    match.play()
    with pytest.raises(rw.Mismatch, match=r"Step 1 differs.* upgraded after that step"):
        moved(match, version("3", coins, spirit, gain=2)).verify()
    match.play()
    match = moved(match, version("3", coins, spirit))
    match.verify()
    assert [match.undo()[coins] for _ in range(5)] == [2, 2, 1, 1, 0]
