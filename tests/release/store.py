"""Store this version's fixtures: a scenario, a dump and a saved match of each rule set.

Run it once for a release that changes a format. It never overwrites, since old files must stay as they were.
Rule files, TOML files and order sheets are written by hand, and put beside these.
"""

import json
from pathlib import Path

import rulewright as rw
from rulewright import bots

STORED = Path(__file__).with_name("stored")
# How many steps to play: into the fighting, and short of the end.
STEPS = {"skirmish": 60, "campaign": 4, "classic": 7, "expedition": 0}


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


if __name__ == "__main__":
    folder = STORED / rw.__version__
    if any(folder.glob("*.json")):
        raise SystemExit(f"{folder} has its fixtures already.")
    folder.mkdir(exist_ok=True)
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
