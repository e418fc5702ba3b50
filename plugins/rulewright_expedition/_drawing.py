"""An outing in pictures, from its events alone."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import attrs

import rulewright as rw
from rulewright import hooks

from ._events import HERO_NAME
from ._stats import HERO

_WEAPONS = {
    "melee": "M21 1l2 2-1 4-10 9 2.5 2.5-2 2-3-3-5 5-3-3 5-5-3-3 2-2 2.5 2.5 9-10z",
    "ranged": "M7 1q12 3 12 11t-12 11l-.5-2q9.5-3 9.5-9t-9.5-9zM6 2h1.2v20h-1.2zM2 11h18v-2l4 3-4 3v-2h-18z",
    "magic": "M16 0l2 5 6 2-5 3v6l-4-4-5 1 2-5-3-4h5zM12 11l2 2-10 10-2.5-2z",
}
_SKULL = "M12 2q9 0 9 9q0 4-4 6v5h-10v-5q-4-2-4-6q0-9 9-9zM6 9v4h4.5v-2.5zM18 9l-4.5 1.5v2.5h4.5z"
_SKULL += "M9.5 18v4h1v-4zm4 0v4h1v-4z"
_MANA, _LOSS, _GAIN, _SHIELD, _PLAIN = "#3572d6", "#c81e2b", "#1f8a62", "#bfe6f0", "#e4e1d8"
_STOPS = ("encounter_began", "hit", "healed", "shield_raised", "rested")


@attrs.define
class _Fight:
    """What the events have said so far."""

    hp: int
    mana: int
    absorb: int = 0
    turn: int = 0
    began: Mapping[str, Any] | None = None
    monster_hp: int = 0

    def follow(self, type: str, fields: Mapping[str, Any]) -> None:
        """Any event, a plugin's too, that gives a whole ``hp``, ``mana`` or ``absorb`` gives the hero's."""
        if type == "encounter_began":
            self.began, self.monster_hp, self.turn = fields, fields["monster_hp"], 0
        elif type == "rested":
            self.absorb = 0
        elif type == "hit":
            on_hero, details = fields["target"] == HERO, fields["details"]
            if on_hero:
                fields = {**details, "hp": fields["hp"]}
            else:
                self.monster_hp, fields = fields["hp"], {key: details.get(key) for key in ("turn", "mana")}
        for key in ("hp", "mana", "absorb", "turn"):
            if isinstance(fields.get(key), int):
                setattr(self, key, fields[key])

    def draw(self, picture: rw.Picture) -> None:
        hero = picture.view["units"][HERO]
        picture.token(
            HERO, name=picture.view.get(HERO_NAME.name) or None, icon=_WEAPONS.get(hero.get("style"))
        )
        picture.meter(HERO, "life", self.hp, hero["max_hp"])
        if hero.get("max_mana"):
            picture.meter(HERO, "mana", self.mana, hero["max_mana"], colour=_MANA)
        if self.absorb:
            picture.badge(HERO, self.absorb, "shield", colour=_SHIELD)
        if self.began:
            monster = self.began["monster"]
            picture.token(monster, side="monsters", kind=self.began["family"], icon=_SKULL)
            picture.meter(monster, "life", self.monster_hp, self.began["monster_hp"])


@rw.rule(hooks.draw, id="expedition.draw", phase="game")
def draw_outing(turn: rw.Turn, picture: rw.Picture) -> None:
    """A picture shows the life and mana of the hero and the monster, and a replay stops at every blow."""
    view = picture.view
    hero, outing = view["units"].get(HERO), view["outing"]
    say, place = picture.language.say, {"outing": outing["name"], "level": outing["level"]}
    if outing["dungeon"]:
        about = say("expedition-about-dungeon", "{outing}, level {level}, a dungeon", **place)
    else:
        about = say("expedition-about", "{outing}, level {level}", **place)
    if hero is None:  # A sight rule hides the hero from this side.
        picture.note(about)
        return
    fight = _Fight(hero["hp"], hero["mana"])
    alone = {**view, "units": {HERO: hero}}  # The view also has the monster that the hero fell to.
    for index, event in enumerate(picture.events):
        fight.follow(event["type"], event["fields"])
        if event["type"] in _STOPS and fight.began:
            moment = picture.moment(index, alone)
            moment.heading(_when(picture, fight.began["number"], fight.turn, event["type"] == "rested"))
            moment.note(about)
            fight.draw(moment)
            _mark_change(moment, event["type"], event["fields"])
    if "result" in view:
        picture.heading(say("expedition-return", "The return"))
    else:
        picture.heading(say("expedition-departure", "The departure"))
    picture.note(about)
    attrs.evolve(fight, hp=hero["hp"], mana=hero["mana"], absorb=0).draw(picture)
    for id, unit in view["units"].items():
        if id != HERO:
            picture.token(id, icon=_SKULL)
            picture.meter(id, "life", unit["hp"], unit["max_hp"])


def _when(picture: rw.Picture, number: int, turn: int, resting: bool) -> str:
    say, total = picture.language.say, picture.view.get("encounters")
    if total is None:
        encounter = say("expedition-encounter", "Encounter {number}", number=number)
    else:
        encounter = say(
            "expedition-encounter-of", "Encounter {number} of {total}", number=number, total=total
        )
    part = (
        say("expedition-rest", "rest") if resting else say("expedition-turn", "turn {turn}", turn=turn or 1)
    )
    return f"{encounter} · {part}"


def _mark_change(moment: rw.Picture, type: str, fields: Mapping[str, Any]) -> None:
    if type == "healed":
        moment.badge(HERO, f"+{fields['amount']}", colour=_GAIN)
    elif type == "hit" and fields["outcome"] == "hit":
        meaning = "critical" if fields["details"].get("critical") else ""
        moment.badge(fields["target"], f"\N{MINUS SIGN}{fields['amount']}", meaning, colour=_LOSS)
    elif type == "hit":
        moment.badge(fields["target"], moment.language.name(fields["outcome"]), colour=_PLAIN)
