"""Classic in pictures."""

from __future__ import annotations

import rulewright as rw
from rulewright import hooks

from ._state import CENTRES, DISLODGED, YEAR

_COLOURS = {
    "austria": "#c8402f",
    "england": "#3a45a8",
    "france": "#0f93ad",
    "germany": "#4a4440",
    "italy": "#3d8f3a",
    "russia": "#a04fb0",
    "turkey": "#f0b429",
}


@rw.rule(hooks.draw, id="classic.draw.map", phase="game")
def draw_map(turn: rw.Turn, picture: rw.Picture) -> None:
    """A picture shows each supply centre with its owner, and how many each power has."""
    view = picture.view
    centres, year = view.get(CENTRES.name, {}), view[YEAR.name]
    phase = view["phase"].replace("-", " ")
    heading = f"The end, in {year}" if view["outcome"] else f"Before the {phase} of {year}"
    picture.heading(heading, upcoming=f"{phase.capitalize()} of {year}")
    if centres:
        picture.note("Centres: " + ", ".join(f"{side} {len(own)}" for side, own in centres.items()))
    for side, colour in _COLOURS.items():
        picture.side(side, colour)
    owners = {centre: side for side, own in centres.items() for centre in own}
    for code, cell in view["board"]["cells"].items():
        if cell.get("centre"):
            picture.site(code, "supply centre", side=owners.get(code), name=cell["name"])
        if code in owners:
            picture.tint(code, owners[code])


@rw.rule(hooks.draw, id="classic.draw.events", phase="game")
def draw_events(turn: rw.Turn, picture: rw.Picture) -> None:
    """A picture shows dislodged units, and the last phase's retreats, builds and losses."""
    units = picture.view["units"]
    for id, unit in units.items():
        if unit.get(DISLODGED.name):
            picture.token(id, small=True)
            picture.ring(id, "dislodged", colour="#c81e2b")
    for event in picture.events:
        fields = event["fields"]
        if event["type"] == "retreat":
            path, side = [fields["origin"], fields["destination"]], units.get(fields["unit"], {}).get("side")
            picture.arrow(path, "move", side=side, failed=not fields["succeeded"])
            if not fields["succeeded"]:
                picture.cross(fields["origin"], "removed")
        elif event["type"] == "build":
            picture.badge(fields["unit"], "+", "built", colour="#bfe8c9")
        elif event["type"] == "disband":
            picture.cross(fields["origin"], "removed")
        elif event["type"] == "destroyed":
            picture.cross(fields["at"], "removed")
