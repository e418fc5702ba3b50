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


def news(events, own):
    """The sentences for one's own orders, and the rest without the holds of others that nothing disturbed."""
    orders, rest = [], []
    for event in events:
        fields = event["fields"]
        if event["type"] == "order_dropped":
            continue
        if fields.get("unit", fields.get("side")) in own and (
            "order" in fields or event["type"] == "retreat_list"
        ):
            orders.append(event["sentence"])
        elif event["type"] != "pass" and not (event["type"] == "hold" and fields["succeeded"]):
            rest.append(event["sentence"])
    return orders, rest


def report(match, side, before, events, dropped):
    """It is made from the side's own view and events, so it gives nothing away."""
    view = match.rules.view(match.state, side)
    # A unit that was lost this turn is only in the earlier view, and a recruit only in the later.
    units = match.rules.view(before, side)["units"] | view["units"]
    orders, rest = news(events, {side, *(id for id, unit in units.items() if unit["side"] == side)})
    parts = {
        "Your orders": orders,
        "Your lines that were dropped": [
            f'Line {mistake.entry.line}, "{mistake.entry.text}": {mistake.message}'
            for mistake in dropped
            if mistake.entry.side == side
        ],
        "What else happened": rest,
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


def publish(match, game, before, result, dropped=()):
    folder = game / f"turn-{len(match.history)}"
    folder.mkdir(parents=True, exist_ok=True)
    for side in match.state.sides:
        rw.write_text(
            folder / f"{file_name(side)}.txt", report(match, side, before, result.events_for(side), dropped)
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
        publish(match, game, match.state, rw.Result(match.state, ()))
    if match.state.outcome is not None:
        return print("The game is over.")
    folder = inbox / f"turn-{match.state.turn}"
    received = read_sheets(match, folder)
    if not received:
        return print(f"Waiting for sheets in {folder}.")
    before = match.state
    results, dropped = sheets.play(match, received, lenient)
    for mistake in dropped:
        print(f"Dropped: {mistake}", file=sys.stderr)
    result = results[0] if results else match.play()  # Blank sheets: everyone holds.
    publish(match, game, before, result, dropped)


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
