"""Store this version's fixtures: a scenario, a dump and a saved match of each rule set, and in the folder
`hosting` the files that a host keeps: matches of a game of short forms, a store's database and a kit's dump.

Run it once for each release. It never overwrites, since old files must stay as they were.
Rule files, TOML files and order sheets are written by hand, and put beside these.
"""

import contextlib
import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import rulewright as rw
from rulewright import bots, hooks
from rulewright.kit import Kit, tick
from rulewright.store import Store
from rulewright_damage import strike
from rulewright_effects import Effect, afflict

STORED = Path(__file__).with_name("stored")
# How many steps to play: into the fighting, and short of the end.
STEPS = {"skirmish": 60, "campaign": 4, "classic": 7, "expedition": 0}
ORCHARD_STEPS = [
    ["ann: save 2", "bob: save 1"],
    "ann: plant a1",
    "bob: plant b1",
    ["ann: save 1", "bob: save 0"],
    "ann: plant b2",
    "ann: answer yes",
    "bob: plant a2",
]
BURN = Effect("burn", stacks=True)
PENCE = rw.GameField("pence", 0, was="pounds")


@rw.rule(hooks.upgrade)
def to_pence(turn, saved):
    """Version 1 counted in pounds."""
    saved.fields["pence"] *= 100


OLD_CLUB = SimpleNamespace(PLUGIN=rw.Plugin("club", version="1"), field=rw.GameField("pounds", 5))
NEW_CLUB = SimpleNamespace(PLUGIN=rw.Plugin("club", version="2"), field=PENCE, rule=to_pence)


def rules_of(name):
    """`skirmish`, or `skirmish-parry` for it with the rule file of that name that is stored here."""
    game, *added = name.split("-")
    return rw.assemble(game, add=[STORED / "0.2.0" / f"{file}.py" for file in added])


def play(match, steps):
    rules = match.rules
    bot = "greedy" if "greedy" in bots.available(rules) else "random"
    for _ in range(steps):
        if match.state.outcome is None:
            sides = dict.fromkeys(map(match.state.side_of, rules.actors(match.state)))
            match.play({side: bots.choose(rules, match.state, side, bot) for side in sides})
    return match


def write_bundled_games(folder):
    for game, steps in STEPS.items():
        rules = rw.assemble(game)
        match = play(rw.Match(rules, seed="fixture"), steps)
        rw.write_text(folder / f"{game}.dump.json", json.dumps(rules.dump(match.state)) + "\n")
        rw.write_text(folder / f"{game}.scenario.json", json.dumps(match.scenario) + "\n")
        match.save(folder / f"{game}.match.json")
        if not steps:
            play(match, 1).save(folder / f"{game}.finished.match.json")

    paused = rw.Match(rules_of("skirmish-parry"), seed="fixture")
    while paused.rules.question(paused.state) is None:
        play(paused, 1)
    paused.save(folder / "skirmish-parry.match.json")
    rw.write_text(folder / "skirmish-parry.dump.json", json.dumps(paused.rules.dump(paused.state)) + "\n")
    waiting = rw.Match(rw.assemble("campaign"), seed="fixture")
    waiting.submit("Florencia", ["Ejército 1: Avanzar a Módena"])
    waiting.save(folder / "campaign.submitted.match.json")


def orchard(folder, *add):
    return rw.assemble(folder / "orchard.py", add=add, settings={"orchard.players": 2})


def orchard_match(rules, steps):
    match = rw.Match(rules, seed="fixture")
    for orders in ORCHARD_STEPS[:steps]:
        match.play(orders)
    return match


def fighting_kit():
    return Kit(
        "damage", "effects", BURN, fields={"kind": "name", "hp": "hp"}, memory="memory", seed="fixture"
    )


def strikes(kit, hero, orc):
    return [kit.run(strike, hero, orc, amount=6).value for _ in range(10)]


def write_hosting(folder):
    shutil.copy(Path(__file__).with_name("orchard.py"), folder)
    rules = orchard(folder)
    matches = {
        name: orchard_match(rules, steps)
        for name, steps in (("submitted", 3), ("paused", 5), ("finished", 7))
    }
    matches["submitted"].submit("ann", ["save 1"])
    matches["submitted"].metadata["deadline"] = "Friday"
    with contextlib.closing(Store(folder / "store.sqlite", rules)) as store:
        for name, match in matches.items():
            match.save(folder / f"{name}.match.json")
            rw.write_text(folder / f"{name}.dump.json", json.dumps(rules.dump(match.state)) + "\n")
            store.create(name, match)

    upgraded = rw.Match.load(
        orchard_match(orchard(folder, OLD_CLUB), 2).dump(), game=orchard(folder, NEW_CLUB)
    )
    upgraded.play(ORCHARD_STEPS[2])
    upgraded.save(folder / "upgraded.match.json")

    kit = fighting_kit()
    hero = {"name": "hero", "hp": 30, "memory": {"crit_chance": 50}}
    orc = {"name": "orc", "hp": 500, "memory": {"evasion": 25}}
    strikes(kit, hero, orc)
    kit.run(lambda turn, unit: afflict(turn, unit, BURN, 3), orc)
    kit.run(tick, orc)
    saved = json.loads(json.dumps({"kit": kit.dump(), "objects": [hero, orc]}))
    rw.write_text(folder / "kit.json", json.dumps(saved | {"next_strikes": strikes(kit, hero, orc)}) + "\n")


if __name__ == "__main__":
    release = STORED / rw.__version__
    if any(release.rglob("*.json")):
        raise SystemExit(f"{release} has its fixtures already.")
    (release / "hosting").mkdir(parents=True)
    write_bundled_games(release)
    write_hosting(release / "hosting")
