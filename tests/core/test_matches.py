"""Matches and dumps: undoing, verifying, upgrades of rules and of formats, and saves that go wrong."""

import json
import os
import signal
import subprocess
import sys

import pytest

import rulewright as rw
from core import race
from rulewright import hooks
from rulewright._services.storage import versions

RULES = rw.assemble(race, settings={"race.length": 20})


def played(rules=RULES):
    match = rw.Match(rules, seed=3)
    match.play({"red": ["hare rest"]})
    match.play(["hare run", "toad run"])
    match.play(["toad run", "toad fly"], lenient=True)
    return match


def test_undoing_or_reloading_never_gives_a_new_roll():
    match = played()
    end = match.state
    for each in (match, rw.Match.load(match.dump(), game=race)):
        each.undo(), each.undo()
        each.play(["hare run", "toad run"]), each.play("toad run")
        assert each.state == end
    with pytest.raises(rw.RulewrightError, match="no step"):
        rw.Match(RULES).undo()


def test_a_save_holds_the_orders_as_submitted_and_opens_whole(tmp_path):
    match = played()
    match.save(tmp_path / "race.json")
    loaded = rw.Match.load(tmp_path / "race.json", game=race)
    loaded.verify()
    assert (loaded.state, loaded.history, loaded.dump()) == (match.state, match.history, match.dump())
    assert loaded.history[0].orders == (("hare rest", "red"),)
    assert (loaded.history[2].orders[1].text, loaded.history[2].lenient) == ("toad fly", True)
    assert loaded.rules.settings["race.length"] == 20


def test_after_a_rule_is_corrected_a_match_opens_and_goes_on_and_verify_names_the_step():
    @rw.rule(race.stride)
    def wind(turn, dash):
        dash["cells"] += 1

    match = played()
    with pytest.raises(rw.InvalidData, match=r"'local\.wind' is added"):
        rw.Match.load(match.dump(), add=[wind], game=race)
    loaded = rw.Match.load(match.dump(), add=[wind], game=race, allow_changes=True)
    assert loaded.state == match.state
    with pytest.raises(rw.Mismatch) as caught:
        loaded.verify()
    assert caught.value.step == 2
    loaded.play("hare run")
    assert loaded.undo() == match.state


def test_a_harmless_upgrade_still_verifies():
    reworded = rw.EventType("ran", "{unit} dashes {cells}!", fields=["windy"])

    @rw.rule(hooks.carry_out, on=race.Run, replaces="race.run", owns=[reworded, rw.UnitField("wet", False)])
    def run(turn, order):
        unit, dash, cells = turn.units[order.actor], {}, turn.board.cells
        turn.call(race.stride, dash)
        unit.at = cells[cells.index(unit.at) + dash["cells"]]
        turn.emit(reworded, unit=unit.id, cells=dash["cells"], windy=False)

    loaded = rw.Match.load(played().dump(), add=[run], game=race, allow_changes=True)
    loaded.verify()
    assert str(list(loaded.replay())[1].events[0]).startswith("hare dashes")


@pytest.mark.parametrize(
    ("tamper", "step"),
    [
        (lambda data: data["steps"][1]["orders"][0].update(text="hare rest"), 2),
        (lambda data: data["steps"][1]["events"][0]["fields"].update(cells=9), 2),
        (lambda data: data["steps"][2].update(lenient=False), 3),
        (lambda data: data["steps"].pop(), 2),
        (lambda data: data["state"]["units"][0].update(at="s1"), 3),
        (lambda data: data.update(seed="4"), 1),
    ],
)
def test_verify_finds_an_edit(tamper, step):
    data = played().dump()
    tamper(data)
    with pytest.raises(rw.Mismatch) as caught:
        rw.Match.load(data, game=race).verify()
    assert caught.value.step == step


def test_load_refuses_state_that_no_assembled_rule_owns():
    with pytest.raises(rw.InvalidData, match=r"units\[1\].fields.tired: No assembled rule owns"):
        RULES.changed(without="race.fatigue").load(RULES.dump(played().state), allow_changes=True)


def test_a_database_may_reorder_a_dumps_keys():
    state = played().state
    data = json.loads(json.dumps(RULES.dump(state)), object_pairs_hook=lambda pairs: dict(pairs[::-1]))
    assert RULES.dump(RULES.load(data)) == RULES.dump(state)


def test_a_truncated_save_says_so_wherever_it_stops(tmp_path):
    path = tmp_path / "race.json"
    played().save(path)
    text = path.read_text().rstrip()
    for length in range(1, len(text), 7):
        path.write_text(text[:length])
        with pytest.raises(rw.InvalidData, match=r"race.json: The file is truncated"):
            rw.Match.load(path, game=race)


def test_a_newer_save_says_so():
    data = played().dump()
    for newer in ({**data, "version": 4, "novelty": 1}, {**data, "state": {**data["state"], "version": 4}}):
        with pytest.raises(rw.NewerFormat, match="newer Rulewright"):
            rw.Match.load(newer, game=race)


def test_a_save_whose_plugin_is_missing_says_so_and_runs_no_file(tmp_path):
    with pytest.raises(rw.MissingPlugin, match="needs 'race', which is not installed"):
        rw.Match.load(played().dump())
    (tmp_path / "trap.py").write_text(f"open({str(tmp_path / 'sprung')!r}, 'w')")
    for key, value in [("add", [str(tmp_path / "trap.py")]), ("ruleset", str(tmp_path / "trap.py"))]:
        with pytest.raises(rw.AssemblyError):
            rw.Match.load(rw.Match(rw.assemble("skirmish")).dump() | {key: value})
    assert not (tmp_path / "sprung").exists()


def test_migrations_bring_an_older_save_up_to_date(monkeypatch):
    match = played()
    old = match.dump()
    old["germ"], old["state"]["round"] = old.pop("seed"), old["state"].pop("turn")

    def renaming(old, new):
        return lambda data: {new if key == old else key: value for key, value in data.items()}

    for format, names in {versions.MATCH: ("germ", "seed"), versions.STATE: ("round", "turn")}.items():
        monkeypatch.setitem(versions.MIGRATIONS, format, [*versions.MIGRATIONS[format], renaming(*names)])
    loaded = rw.Match.load(old, game=race)
    loaded.verify()
    assert loaded.state == match.state
    assert (loaded.dump()["version"], loaded.dump()["state"]["version"]) == (4, 4)


SAVER = """
import resource, signal, sys
import rulewright as rw

match = rw.Match.load(sys.argv[1])
match.play()
# The system refuses to write past this size: with an error, as a full disk does, or by killing the process.
signal.signal(signal.SIGXFSZ, getattr(signal, sys.argv[2]))
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))
try:
    match.save(sys.argv[1])
except rw.FileError as error:
    print(error)
"""


@pytest.mark.skipif(os.name != "posix", reason="It needs POSIX resource limits.")
@pytest.mark.parametrize("handler", ["SIG_IGN", "SIG_DFL"], ids=["full disk", "killed"])
def test_a_save_that_stops_half_way_leaves_the_old_file_whole(tmp_path, handler):
    path = tmp_path / "match.json"
    rw.Match(rw.assemble("skirmish"), seed=1).save(path)
    before = path.read_bytes()
    done = subprocess.run([sys.executable, "-c", SAVER, path, handler], capture_output=True, text=True)
    assert path.read_bytes() == before
    if handler == "SIG_DFL":
        assert done.returncode == -signal.SIGXFSZ
        assert len(list(tmp_path.iterdir())) == 2
        rw.Match.load(path).save(path)
    else:
        assert "cannot be written" in done.stdout
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(os.name != "posix", reason="It needs POSIX permissions and links.")
def test_saving_keeps_a_files_permissions_and_links(tmp_path):
    real, link = tmp_path / "real.json", tmp_path / "link.json"
    real.touch(0o600)
    link.symlink_to(real)
    played().save(link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o600)
    assert rw.Match.load(real, game=race).state == played().state


@pytest.mark.parametrize("key", ["version", "seed", "turn", "steps", "units", "phase"])
def test_a_number_too_long_to_print_is_a_plain_error(key):
    with pytest.raises(rw.RulewrightError):
        RULES.load(RULES.dump(RULES.start()) | {key: 10**5000})
