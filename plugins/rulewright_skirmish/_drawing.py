"""The skirmish in pictures."""

from __future__ import annotations

import re

import rulewright as rw
from rulewright import hooks
from rulewright_damage import HP, MAX_HP

from ._abilities import COOLDOWN, DODGE
from ._kinds import FACING, FOREST, MOUNTAIN, PLAIN, ROBOTS, WATER
from ._orders.shield import SHIELDED
from ._rounds import QUEUE
from ._setup import ZONES


def _disc(x: float, y: float, radius: float, *, hole: bool = False) -> str:
    arc = f"a{radius} {radius} 0 1 {int(not hole)}"
    return f"M{x - radius:g} {y}{arc} {2 * radius} 0{arc} {-2 * radius} 0z"


def _eyes(y: float, apart: float, radius: float = 1.3) -> str:
    return _disc(12 - apart, y, radius, hole=True) + _disc(12 + apart, y, radius, hole=True)


_ICONS = {
    "fox": "M3 2l6 5h6l6-5 1 11-10 9-10-9z" + _eyes(12, 4),
    "bear": "".join((_disc(5, 6, 3.5), _disc(19, 6, 3.5), _disc(12, 13, 9), _eyes(11, 3.6)))
    + "M9.5 15l2.5 3 2.5-3z",
    "opossum": "".join((_disc(4.5, 6, 3.8), _disc(19.5, 6, 3.8), "M12 5q8 0 7 7l-7 11-7-11q-1-7 7-7z"))
    + _eyes(12, 3),
    "moose": "M0 3l3 3 1-4 2 4 2-3 1 6h6l1-6 2 3 2-4 1 4 3-3q0 8-7 8l-1 9q-4 4-8 0l-1-9q-7 0-7-8z"
    + _eyes(13, 2.2, 1.1),
    "duck": "M1 10l5 3h6q-3-3-1-7q2-4 6-2q2 1 2 3l5 1-5 2-2 2q4 3 2 6q-2 3-8 3q-9 0-10-11z"
    + _disc(15.5, 6.8, 1, hole=True),
    "ally": "M11 1h2v4q8 1 8 9v6h-18v-6q0-8 8-9zM8 15.5q4 4 8 0q-4 1.5-8 0z" + _eyes(11.5, 3.6, 1.8),
    "robot": "M11 1h2v4h7v5h2v6h-2v4h-16v-4h-2v-6h2v-5h7zM6.5 8.5v4h4v-2.5zM13.5 10v2.5h4v-4zM8 15.5v2h8v-2z",
}
_WAVES = (
    "M2 9q3-4 7 0q3 2 6 0q4-4 7 0v2q-3-4-7 0q-3 2-6 0q-4-4-7 0z"
    "m0 7q3-4 7 0q3 2 6 0q4-4 7 0v2q-3-4-7 0q-3 2-6 0q-4-4-7 0z"
)
_GROUND = {
    PLAIN: ("#efe9cf", ""),
    FOREST: ("#a9cc92", "M8 2l5 8h-2l4 7h-6v4h-2v-4h-6l4-7h-2zm10 5l4 6h-1l3 6h-5v3h-2v-3h-2l2-2-3-5z"),
    MOUNTAIN: ("#cdc2b2", "M0 20l9-16 5 9 3-5 7 12zM9 7l-2.5 5 2.5-1 2.5 1z"),
    WATER: ("#b5d8ea", _WAVES),
}
_GREY = "#666c78"
# Each direction, near enough to tell it from the other five of a flat-topped or a pointy-topped hex.
_COMPASS = {"n": (0, -7), "ne": (5, -5), "e": (7, 0), "se": (5, 5)}
_COMPASS |= {"s": (0, 7), "sw": (-5, 5), "w": (-7, 0), "nw": (-5, -5)}


@rw.rule(hooks.draw, id="skirmish.draw.board", phase="game")
def draw_board(turn: rw.Turn, picture: rw.Picture) -> None:
    """A picture shows the terrain, and the zones where sides start: the robots' is the grey border."""
    for terrain, (colour, icon) in _GROUND.items():
        picture.terrain(terrain.name, colour, icon=icon)
    picture.side(ROBOTS, _GREY)
    for side, cells in picture.view.get(ZONES.name, {}).items():
        for cell in cells:
            picture.tint(cell, side)


@rw.rule(hooks.draw, id="skirmish.draw.units", phase="game")
def draw_units(turn: rw.Turn, picture: rw.Picture) -> None:
    """A picture shows each unit's facing, lives, shield, dodge and cooldown, and who is to act."""
    view = picture.view
    queue = () if view["outcome"] else view.get(QUEUE.name, ())
    say = picture.language.say
    if queue:
        when = {"round": view["turn"], "unit": queue[0]}
        picture.heading(
            say("skirmish-round-to-act", "Round {round} · {unit} to act", **when),
            upcoming=say("skirmish-round-of", "Round {round} · {unit}", **when),
        )
    else:
        picture.heading(say("skirmish-round", "Round {round}", round=view["turn"]))
    for id, unit in view["units"].items():
        picture.token(id, icon=_ICONS.get(unit.get("kind")), facing=unit.get(FACING.name))
        if HP.name in unit and MAX_HP.name in unit:
            picture.meter(id, "lives", unit[HP.name], unit[MAX_HP.name])
        if numbered := re.search(r"\d+$", id):
            picture.badge(id, numbered[0])
        if unit.get(SHIELDED.name):
            picture.ring(id, "shield", colour="#00a3c4")
        if unit.get(DODGE.name):
            picture.badge(id, say("skirmish-dodge-badge", "D"), "dodge left", colour="#bfe8c9")
        if unit.get(COOLDOWN.name):
            picture.badge(id, unit[COOLDOWN.name], "cooldown", colour="#ffd966")
    if queue:
        picture.ring(queue[0], "to act", dashed=True)


@rw.rule(hooks.draw, id="skirmish.draw.events", phase="game")
def draw_events(turn: rw.Turn, picture: rw.Picture) -> None:
    """A picture shows the last move's path, each attack and what became of it, and where a unit fell."""
    units = picture.view["units"]
    cells = {id: unit.get("at") for id, unit in units.items()}
    cells |= {e["fields"]["unit"]: e["fields"]["cell"] for e in picture.events if e["type"] == "defeated"}
    for event in picture.events:
        fields = event["fields"]
        if event["type"] == "moved" and fields["origin"] and fields["path"]:
            side = units.get(fields["unit"], {}).get("side")
            picture.arrow(_walked(picture, fields["origin"], fields["path"]), "move", side=side)
        elif event["type"] == "hit" and (cell := cells.get(fields["target"])):
            if (origin := cells.get(fields["attacker"])) not in (None, cell):
                picture.arrow([origin, cell], "attack", style="strike")
            if fields["outcome"] == "hit":
                picture.stamp(cell, f"\N{MINUS SIGN}{fields['amount']}", "lives lost", colour="#c81e2b")
            else:
                picture.stamp(cell, picture.language.name(fields["outcome"]))
        elif event["type"] == "defeated":
            picture.cross(fields["cell"], "defeated")


def _walked(picture: rw.Picture, origin: str, path: list[str]) -> list[str]:
    """The cells of a path. A view has no directions, so they come from where the neighbours lie."""
    cells, walked = picture.view["board"]["cells"], [origin]
    for way in path:
        here, (right, down) = cells[walked[-1]], _COMPASS[way]
        lead = {
            name: (cells[name]["x"] - here["x"]) * right + (cells[name]["y"] - here["y"]) * down
            for name in here["neighbours"]
        }
        walked.append(max(lead, key=lead.__getitem__))
    return walked
