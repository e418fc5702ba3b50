"""Games to draw, and ways to read the result."""

import base64
import json
import re
import xml.etree.ElementTree as ET
import zlib
from types import SimpleNamespace

import rulewright as rw
from rulewright import bots, hooks

SVG = "{http://www.w3.org/2000/svg}"
# Markup, quotes, an entity, the end of a script and a template's placeholder.
ODD = "</script><img/src=x/onerror=document.title='run'><!--&amp\"$data]]>"

DUEL = {
    "map": "P F M\nP P W\nP P P",
    "acting": "bear",
    "units": [
        {"id": "bear", "kind": "bear", "at": "b3", "facing": "n", "hp": 1},
        {"id": "duck", "kind": "duck", "at": "c2", "facing": "s"},
        {"id": "robot", "kind": "robot", "at": "b1", "facing": "se"},
    ],
}


def played(game, scenario=None, steps=3, seed=7, bot="random"):
    rules = game if isinstance(game, rw.RuleSet) else rw.assemble(game)
    match = rw.Match(rules, scenario, seed)
    while match.state.outcome is None and len(match.history) < steps:
        sides = [side for side in match.state.sides if rules.actors(match.state, side)]
        match.play([order for side in sides for order in bots.choose(rules, match.state, side, bot)])
    return match


def marks(rules, state, events=(), type=None):
    picture = rw.Picture(rules.view(state), [event.to_json() for event in events])
    rules.query(None, hooks.draw, picture)
    return [mark for mark in picture.marks if type in (None, mark["type"])]


def words(svg, element="text"):
    return [found.text for found in ET.fromstring(svg).iter(SVG + element)]


def parts(svg, kind, name=None):
    """The elements that say they are a unit, cell, card or zone, or the one of that name."""
    named = (part for part in ET.fromstring(svg).iter() if f"data-{kind}" in part.attrib)
    return [part for part in named if name in (None, part.get(f"data-{kind}"))]


def token(svg, unit):
    """The element that holds all of a unit."""
    (found,) = parts(svg, "unit", unit)
    return found


def data(page):
    found = json.loads(re.search(r'<script id="data"[^>]*>(.*?)</script>', page, re.DOTALL)[1])
    return json.loads(zlib.decompress(base64.b64decode(found))) if isinstance(found, str) else found


def frames(page):
    """Each frame of a replay, with its words spelt out and its picture as an SVG document."""
    stored, showing, found = data(page), set(), []
    texts = stored["texts"]
    for step, changes, events, heading, caption, outcome, question, warning, *_ in stored["frames"]:
        showing ^= set(changes)
        shapes = sorted(stored["shapes"][shape] for shape in showing)
        bodies = "".join(f'<g transform="translate({x} {y})">{texts[body]}</g>' for _, body, x, y in shapes)
        found.append(
            SimpleNamespace(
                step=step,
                events=[[texts[word] for word in (*event[:2], *event[6])] for event in events],
                orders=[(texts[event[2]], texts[event[3]]) for event in events],
                caption=texts[caption],
                question=texts[question],
                heading=texts[heading],
                outcome=texts[outcome],
                warning=texts[warning],
                svg=f'<svg xmlns="{SVG[1:-1]}">{bodies}</svg>',
            )
        )
    return found
