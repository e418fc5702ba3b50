"""A campaign by post: a folder of order sheets in, each player's report and the map out.

    python examples/hosts/campaign_by_post.py INBOX GAME [--wait] [--lenient] [--scenario FILE] [--add FILE]

INBOX has a folder for each turn, with a sheet named after each side: INBOX/turn-1/Florencia.txt. Until the
deadline, run it with --wait whenever a sheet comes: that submits the orders, writes each player's receipt,
and plays only once everybody's are in. At the deadline, a run without --wait plays what there is, and writes
GAME/turn-1/. GAME/match.json holds the secret orders too, and is for the game master alone.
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


def find_sheets(match, folder):
    """A sheet's name says who sent it, so that nobody can give another side's orders."""
    senders = {file_name(side): side for side in match.state.sides}
    names, found = rw.Names(senders), {}
    for path in sorted(folder.glob("[!.]*")):
        if (name := names.find(path.stem)) is None:
            raise rw.RulewrightError(f"{str(path)!r}: name the sheet after its side. {names.hint(path.stem)}")
        if found.setdefault(senders[name], path) != path:
            raise rw.RulewrightError(
                f"{path}: {found[senders[name]].name} is that side's sheet too. Keep one."
            )
    return found


def submit(match, side, path):
    """A sheet takes the place of the side's earlier one. This gives its mistakes."""
    try:
        sheet = sheets.read(match.rules, match.state, path, side)
        orders, mistakes = sheets.check(match.rules, match.state, sheet)
    except rw.RulewrightError as error:  # Such as a file that is no text. The earlier orders stand.
        return [str(error)]
    match.withdraw(side)
    return [*map(str, mistakes), *map(str, match.submit(side, orders))]


def letter(title, parts, closing):
    lines = [title]
    for heading, items in parts.items():
        lines += ["", heading, *(f"  {item}" for item in items)] if items else []
    return "\n".join([*lines, "", closing, ""])


def receipt(match, side, mistakes):
    orders = match.submitted(side)
    parts = {
        "Your orders": [match.rules.parse(match.state, order, side) for order in orders],
        "Your lines that were dropped": mistakes,
        "Advice": [note.message for note in match.rules.advice(match.state, orders, side)],
    }
    return letter(f"Receipt for {side}", parts, "To change your orders, send the whole sheet again.")


def news(events, own):
    """The sentences for one's own orders, and the rest without the holds of others that nothing disturbed."""
    orders, rest = [], []
    for event in events:
        fields = event["fields"]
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
        "Your lines that were dropped": dropped,
        "What else happened": rest,
        "Your units": [
            f"{unit.get('title', unit['name'])}, {unit['kind']} in {unit['at']}"
            for unit in view["units"].values()
            if unit["side"] == side
        ],
        "Your cities": [
            name + (" (besieged)" if city["siege"] else "")
            for name, city in view["cities"].items()
            if city["owner"] == side
        ],
    }
    due = "The game is over." if view["outcome"] else f"Send your orders for turn {view['turn']}."
    return letter(f"Report for {side}", parts, f"Reserves: {view['reserves'].get(side, 0)}. {due}")


def publish(match, game, before, result, dropped):
    folder = game / f"turn-{match.state.turn - (match.state.outcome is None)}"
    folder.mkdir(parents=True, exist_ok=True)
    for side in match.state.sides:
        rw.write_text(
            folder / f"{file_name(side)}.txt",
            report(match, side, before, result.events_for(side), dropped.get(side)),
        )
    rw.write_text(folder / "map.svg", rendering.svg(match))
    # Last, so that a run which is cut short leaves its turn to be played again, with the same result.
    match.save(game / "match.json")
    print(f"The reports and the map are in {folder}.")


def acknowledge(match, game, mistakes):
    folder = game / "receipts" / f"turn-{match.state.turn}"
    folder.mkdir(parents=True, exist_ok=True)
    match.save(game / "match.json")
    for side, own in mistakes.items():
        rw.write_text(folder / f"{file_name(side)}.txt", receipt(match, side, own))
    print(f"The receipts are in {folder}.")


def run(inbox, game, scenario, add, lenient, wait):
    if (game / "match.json").exists():
        match = rw.Match.load(game / "match.json", add)
    else:
        match = rw.Match(rw.assemble("campaign", add), scenario)
        publish(match, game, match.state, rw.Result(match.state, ()), {})
    if match.state.outcome is not None:
        return print("The game is over.")
    folder = inbox / f"turn-{match.state.turn}"
    mistakes = {side: submit(match, side, path) for side, path in find_sheets(match, folder).items()}
    if not (mistakes or any(map(match.submitted, match.state.sides))):
        return print(f"Waiting for sheets in {folder}.")
    # A player whose sheet has a mistake has until the deadline to mend it.
    awaited = [side for side in match.state.sides if side in match.waiting or mistakes.get(side)]
    if wait and awaited:
        acknowledge(match, game, mistakes)
        return print(f"Waiting for {', '.join(awaited)}.")
    if found := [mistake for own in mistakes.values() for mistake in own]:
        if not lenient:
            raise rw.RulewrightError("\n".join(found))
        print(*(f"Dropped: {mistake}" for mistake in found), sep="\n", file=sys.stderr)
    before = match.state
    publish(match, game, before, match.resolve(), mistakes)


def main(arguments=None):
    parser = argparse.ArgumentParser(description="Play the next turn of a campaign by post.")
    parser.add_argument("inbox", type=Path, help="the folder of turn-1, turn-2 and so on")
    parser.add_argument("game", type=Path, help="the folder for the match, the reports and the maps")
    parser.add_argument("--scenario", help="for a new game: a bundled name or a file")
    parser.add_argument("--add", action="append", default=[], help="a house rule's file, or a plugin")
    parser.add_argument("--wait", action="store_true", help="play only if every side's orders are in")
    parser.add_argument("--lenient", action="store_true", help="drop the lines that are mistakes")
    try:
        run(**vars(parser.parse_args(arguments)))
    except (rw.RulewrightError, OSError) as error:
        parser.exit(2, f"Nothing was played.\n{error}\n")


if __name__ == "__main__":
    main()
