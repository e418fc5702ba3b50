"""Units and orders in pictures."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import rulewright as rw
from rulewright import hooks

from ._map import ARMY, FLEET, LAND, PORT, SEA

_ICONS = {
    ARMY: "M21 1l2 2-1 4-10 9 2.5 2.5-2 2-3-3-5 5-3-3 5-5-3-3 2-2 2.5 2.5 9-10z",
    FLEET: "M1 16h22q-2 6-6 6h-10q-4 0-6-6zM11 1v13h-8q6-5 8-13zM13 3q7 4 8 11h-8q2-5 0-11z",
}


def _place(picture: rw.Picture, name: str) -> str:
    """A coast that has no position of its own is drawn at its province. An unseen place stays None."""
    board = picture.view["board"]
    return (
        name if name in board["cells"] or name in board.get("places", ()) else name and name.partition("/")[0]
    )


def _events(picture: rw.Picture, type: str) -> list[Mapping[str, Any]]:
    return [event["fields"] for event in picture.events if event["type"] == type]


def _side(picture: rw.Picture, order: Mapping[str, Any]) -> str | None:
    side: str | None = order.get("side") or picture.view["units"].get(order["unit"], {}).get("side")
    return side


def _path(picture: rw.Picture, move: Mapping[str, Any]) -> list[str]:
    """The places along an advance."""
    return [_place(picture, at) for at in (move["origin"], *move["route"], move["destination"])]


@rw.rule(hooks.draw, id="provinces.draw.terrain", phase="game")
def draw_terrain(turn: rw.Turn, picture: rw.Picture) -> None:
    """A picture shows land and ports in buff, and seas in a blue that is paler than any side's tint."""
    for terrain, colour in ((LAND, "#efe9cf"), (PORT, "#efe9cf"), (SEA, "#d3e9f2")):
        picture.terrain(terrain, colour)


@rw.rule(hooks.draw, id="provinces.draw.units", phase="game")
def draw_units(turn: rw.Turn, picture: rw.Picture) -> None:
    """A picture shows an army as a sword and a fleet as a ship."""
    for id, unit in picture.view["units"].items():
        at = unit.get("at")
        picture.token(id, icon=_ICONS.get(unit.get("kind")), at=at and _place(picture, at))


@rw.rule(hooks.draw, id="provinces.draw.advances", phase="game")
def draw_advances(turn: rw.Turn, picture: rw.Picture) -> None:
    """A picture shows each advance as an arrow, which is dotted where a convoy takes it across the sea."""
    for move in _events(picture, "advance"):
        picture.arrow(
            _path(picture, move),
            "convoy" if move["route"] else "move",
            side=_side(picture, move),
            style="dotted" if move["route"] else "solid",
            failed=not move["succeeded"],
        )


@rw.rule(hooks.draw, id="provinces.draw.supports", phase="game")
def draw_supports(turn: rw.Turn, picture: rw.Picture) -> None:
    """A picture shows each support as a dashed arrow to the province that it aims at."""
    for support in _events(picture, "support"):
        path = [_place(picture, support["origin"]), _place(picture, support["aim"])]
        side, failed = _side(picture, support), not support["succeeded"]
        picture.arrow(path, "support", side=side, style="dashed", failed=failed)


@rw.rule(hooks.draw, id="provinces.draw.convoys", phase="game")
def draw_convoys(turn: rw.Turn, picture: rw.Picture) -> None:
    """A fleet that convoys has a dotted arrow to its army, unless the army's own arrow passes through it."""
    paths = {move["unit"]: _path(picture, move) for move in _events(picture, "advance") if move["unit"]}
    units = picture.view["units"]
    for convoy in _events(picture, "convoy"):
        route = paths.get(convoy["target"], [])
        army = route[0] if route else units.get(convoy["target"], {}).get("at")
        if convoy["result"] == "broken":
            picture.stamp(convoy["origin"], picture.language.name("broken"), colour="#c81e2b")
        if army and convoy["origin"] not in route[1:-1]:
            side, failed = _side(picture, convoy), not convoy["succeeded"]
            picture.arrow([convoy["origin"], army], "convoy", side=side, style="dotted", failed=failed)
