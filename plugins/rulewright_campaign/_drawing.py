"""The campaign in pictures."""

from __future__ import annotations

import collections
import re

import rulewright as rw
from rulewright import hooks

from ._state import CITIES, CONTROL, GARRISON, converted_to, unit_id

_TOWER = "M4 2h4v3h2v-3h4v3h2v-3h4v7l-2 2v11h-4v-5q-2-3-4 0v5h-4v-11l-2-2z"
_ANCHOR = "M9 3a3 3 0 1 1 4.5 2.6v2.4h4v3h-4v9q4-1 5-4h-2l4-5 3 5h-2q-1 7-9.5 8q-8.5-1-9.5-8h-2l3-5 4 5h-2"
_ANCHOR += "q1 3 5 4v-9h-4v-3h4v-2.4q-1.5-1-1.5-2.6z"
_SIEGE = "#b4480b"


@rw.rule(hooks.draw, id="campaign.draw.map", phase="game", after="provinces.draw.terrain")
def draw_map(turn: rw.Turn, picture: rw.Picture) -> None:
    """A picture shows who controls each province, each city's name, owner and siege, and the score."""
    view = picture.view
    cities = view.get(CITIES.name, {})
    owned = collections.Counter(city["owner"] for city in cities.values())
    played = view["turn"] if view["outcome"] else view["turn"] - 1
    say = picture.language.say
    after = say("campaign-after", "After turn {turn}", turn=played)
    upcoming = say("campaign-turn", "Turn {turn}", turn=view["turn"])
    picture.heading(after if played else say("campaign-before", "Before turn 1"), upcoming=upcoming)
    if cities:
        counts = ", ".join(f"{side} {owned[side]}" for side in view["sides"])
        picture.note(say("campaign-cities", "Cities: {counts}", counts=counts))
    picture.terrain("port", "#efe9cf", icon=_ANCHOR)
    for province, side in view.get(CONTROL.name, {}).items():
        picture.tint(province, side)
    for name, city in cities.items():
        picture.site(city["province"], "city", side=city["owner"], name=name)
        if name != city["province"]:
            picture.label(city["province"], f"{city['province']} ({name})")
        if city["siege"]:
            picture.stamp(city["province"], f"{city['siege']}/2", "siege", colour=_SIEGE)


@rw.rule(hooks.draw, id="campaign.draw.units", phase="game")
def draw_units(turn: rw.Turn, picture: rw.Picture) -> None:
    """A picture shows a garrison as a small tower, and a field unit with the number in its name.

    A converted unit has its name's first letter too, so that it differs from one that was born its kind.
    """
    for id, unit in picture.view["units"].items():
        kind = unit.get("kind")
        numbered = re.search(r"(?<!\d)\d{1,3}$", id.removesuffix(unit_id("", unit.get("side"))))
        number = numbered[0] if numbered else ""
        if kind == GARRISON:
            picture.token(id, icon=_TOWER, small=True)
        elif word := converted_to(id, kind):
            picture.token(id, name=f"{word} ex {id}")
            picture.badge(id, id[0].upper() + number)
        elif number:
            picture.badge(id, number)


@rw.rule(hooks.draw, id="campaign.draw.events", phase="game")
def draw_events(turn: rw.Turn, picture: rw.Picture) -> None:
    """A picture shows the last turn's retreats, losses and captures."""
    for event in picture.events:
        fields = event["fields"]
        if event["type"] == "retreat":
            side = picture.view["units"].get(fields["unit"], {}).get("side")
            picture.arrow([fields["origin"], fields["destination"]], "move", side=side)
            picture.badge(fields["unit"], "R", "retreated", colour="#ffd966")
        elif event["type"] in ("destroyed", "unit_removed"):
            picture.cross(fields["at"], "destroyed")
        elif event["type"] == "siege" and fields["result"] == "captured":
            picture.stamp(fields["origin"], "2/2", "captured")
