"""A campaign by post: a folder of order sheets in, each player's report and the map out.

    python examples/hosts/campaign_by_post.py INBOX GAME [--scenario FILE] [--add house_rule.py] [--lenient]

INBOX has a folder for each turn, with a sheet named after each side: INBOX/turn-1/Florencia.txt. A run plays
the next turn if its sheets are there, and writes GAME/turn-1/. GAME/match.json is for the game master alone.
"""

import argparse
import re
import sys
from pathlib import Path

import rulewright as rw
from rulewright import rendering, sheets


def file_name(side):
    """A scenario may call a side anything, even a path."""
    return re.sub(r"[^\w -]", lambda found: f"%{ord(found[0]):02X}", side)


def read_sheets(match, folder):
    """A sheet's name says who sent it, so that nobody can give another side's orders."""
    senders = {file_name(side): side for side in match.state.sides}
    names, found, problems = rw.Names(senders), [], []
    for path in sorted(folder.glob("[!.]*")):
        try:
            if (name := names.find(path.stem)) is None:
                raise rw.RulewrightError(f"{path}: name the sheet after its side. {names.hint(path.stem)}")
            found.append(sheet := sheets.read(match.rules, match.state, path, senders[name]))
            if len(sheet.turns) > 1:
                raise rw.RulewrightError(f"{path}: the sheet goes on after its ---. Keep one turn.")
        except rw.RulewrightError as error:
            problems.append(str(error))
    if problems:
        raise rw.RulewrightError("\n".join(problems))
    return found


def report(match, side, events, dropped):
    """It is made from the side's own view and events, so it gives nothing away."""
    view = match.rules.view(match.state, side)
    parts = {
        "Your lines that were dropped": [
            f'Line {mistake.entry.line}, "{mistake.entry.text}": {mistake.message}'
            for mistake in dropped
            if mistake.entry.side == side
        ],
        "What happened": [event["sentence"] for event in events if event["type"] != "order_dropped"],
        "Your units": [
            f"{unit['name']}, {unit['kind']} in {unit['at']}"
            for unit in view["units"].values()
            if unit["side"] == side
        ],
        "Your cities": [
            name + (" (besieged)" if city["siege"] else "")
            for name, city in view["cities"].items()
            if city["owner"] == side
        ],
    }
    lines = [f"Report for {side}"]
    for title, items in parts.items():
        lines += ["", title, *(f"  {item}" for item in items)] if items else []
    due = "The game is over." if view["outcome"] else f"Send your orders for turn {view['turn']}."
    return "\n".join([*lines, "", f"Reserves: {view['reserves'].get(side, 0)}. {due}", ""])


def publish(match, game, result, dropped=()):
    folder = game / f"turn-{len(match.history)}"
    folder.mkdir(parents=True, exist_ok=True)
    for side in match.state.sides:
        rw.write_text(
            folder / f"{file_name(side)}.txt", report(match, side, result.events_for(side), dropped)
        )
    rw.write_text(folder / "map.svg", rendering.svg(match))
    # Last, so that a run which is cut short leaves its turn to be played again, with the same result.
    match.save(game / "match.json")
    print(f"The reports and the map are in {folder}.")


def run(inbox, game, scenario, add, lenient):
    if (game / "match.json").exists():
        match = rw.Match.load(game / "match.json", add)
    else:
        match = rw.Match(rw.assemble("campaign", add), scenario)
        publish(match, game, rw.Result(match.state, ()))
    if match.state.outcome is not None:
        return print("The game is over.")
    folder = inbox / f"turn-{match.state.turn}"
    received = read_sheets(match, folder)
    if not received:
        return print(f"Waiting for sheets in {folder}.")
    results, dropped = sheets.play(match, received, lenient)
    for mistake in dropped:
        print(f"Dropped: {mistake}", file=sys.stderr)
    publish(match, game, results[0] if results else match.play(), dropped)  # Blank sheets: everyone holds.


def main(arguments=None):
    parser = argparse.ArgumentParser(description="Play the next turn of a campaign by post.")
    parser.add_argument("inbox", type=Path, help="the folder of turn-1, turn-2 and so on")
    parser.add_argument("game", type=Path, help="the folder for the match, the reports and the maps")
    parser.add_argument("--scenario", help="for a new game: a bundled name or a file")
    parser.add_argument("--add", action="append", default=[], help="a house rule's file, or a plugin")
    parser.add_argument("--lenient", action="store_true", help="drop the lines that are mistakes")
    try:
        run(**vars(parser.parse_args(arguments)))
    except (rw.RulewrightError, OSError) as error:
        parser.exit(2, f"Nothing was played.\n{error}\n")


if __name__ == "__main__":
    main()
