"""Hits in replays."""

from __future__ import annotations

import rulewright as rw
from rulewright import hooks


@rw.rule(hooks.draw, id="damage.life.draw", phase="game")
def draw_stages(turn: rw.Turn, picture: rw.Picture) -> None:
    """A replay shows each traced hit's amount after every stage that changed it."""
    for index, event in enumerate(picture.events):
        if event["type"] == "hit" and (stages := event["fields"].get("stages")):
            before = [None, *(stage["amount"] for stage in stages)]
            working = [
                ("base" if old is None else stage["rule"], stage["amount"])
                for stage, old in zip(stages, before, strict=False)
                if stage["amount"] != old
            ]
            if stages[-1]["phase"] != "aim":
                picture.explain(index, working)
