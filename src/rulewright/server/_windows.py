"""What each link is shown of the table. All that a side's page receives is put together here."""

from __future__ import annotations

import collections
import hashlib
import json
import secrets
import time
from typing import Any, NamedTuple

import rulewright as rw
from rulewright import bots
from rulewright.rendering._story import Viewer

from ._film import Film
from ._offers import Offers
from ._table import PERSON, Table
from ._trial import Trial
from ._workshop import open_rules

_HOLD_SECONDS = 25
_MOST_HELD = 4  # A browser opens six connections to a server, for all its windows together.


class Link(NamedTuple):
    """Whose a token is: a side's, or with None the host's."""

    side: str | None


class Outlook(NamedTuple):
    """What a page asks to see. A side's link has no say in ``side`` or ``everything``."""

    link: Link
    side: str | None = None
    everything: bool = False
    language: str = "en"


class Windows:
    def __init__(self, table: Table, side: str | None) -> None:
        """:param side: Whose view the host's page has unless it asks for another."""
        self._table, self._side = table, side
        self._tokens: dict[Link, str] = {}
        self._films: dict[Viewer, Film] = {}
        self._offers: dict[tuple[Viewer, str], Offers] = {}
        self._position = table.position
        self._held: collections.deque[object] = collections.deque(maxlen=_MOST_HELD)
        self.trial: Trial | None = None

    def token(self, link: Link) -> str:
        return self._tokens.setdefault(link, secrets.token_urlsafe(16))

    def link(self, token: str) -> Link | None:
        known = list(self._tokens.items())
        return next(
            (link for link, own in known if secrets.compare_digest(own.encode(), token.encode())), None
        )

    def next_news(self, outlook: Outlook, seen: str, extent: str) -> dict[str, Any] | None:
        """Wait until there is something to show other than what was ``seen``, or give up with None.

        A change that this page may not know of does not wake it.
        """
        table, me, deadline, version = self._table, object(), time.monotonic() + _HOLD_SECONDS, None
        with table.changes:
            self._held.append(me)
            table.changes.notify_all()
            try:
                while not table.closed:
                    if version != table.version:
                        version, (news, film) = table.version, self._news(outlook)
                        digest = hashlib.sha256(json.dumps(news).encode()).hexdigest()[:16]
                        if digest != seen:
                            return {**news, "digest": digest, "reel": film and film.since(extent)}
                    if me not in self._held or not table.changes.wait(deadline - time.monotonic()):
                        break
            finally:
                if me in self._held:
                    self._held.remove(me)
        return None

    def _news(self, outlook: Outlook) -> tuple[dict[str, Any], Film | None]:
        table, host, film, fault = self._table, outlook.link.side is None, None, self._table.fault
        news: dict[str, Any] = {"position": table.position, "turn": None}
        try:
            film = self._play(outlook, news)
        except Exception as error:
            fault = table.workshop.explain(error)
        news["paused"] = table.paused
        news["book"] = table.workshop.listing() if host else open_rules(table.match.rules)
        news["halted"] = bool(fault)  # A message may quote a secret, so it is for the host's desk.
        news["desk"] = self._desk(fault) if host else None
        return news, film

    def _play(self, outlook: Outlook, news: dict[str, Any]) -> Film | None:
        table, state = self._table, self._table.match.state
        if outlook.link.side not in (None, *state.sides):
            news["absent"] = True
            return None
        awaited = table.awaited()
        side, viewer = self._point_of_view(outlook, awaited)
        film = self._films.setdefault(viewer, Film(viewer))
        film.follow(table.steps)
        news |= {
            "side": side,
            "extent": film.extent,
            "names": [
                [each, table.match.rules.language(outlook.language).name(each)] for each in state.sides
            ],
            "over": state.outcome is not None,
            "people": [each for each in awaited if table.seats[each] == PERSON],
            "bots": [each for each in awaited if table.seats[each] != PERSON],
        }
        if side and table.seats[side] == PERSON and table.match.rules.actors(state, side):
            if self._position != table.position:
                self._position, self._offers = table.position, {}
            if (viewer, side) not in self._offers:
                self._offers[viewer, side] = Offers(
                    table.match.rules, state, side, film.view, film.reel.point
                )
            news["turn"] = self._offers[viewer, side].to_json(table, outlook.language)
        return film

    def _point_of_view(self, outlook: Outlook, awaited: list[str]) -> tuple[str | None, Viewer]:
        """The side that the page gives orders for, and whose eyes it sees through."""
        table, sides = self._table, self._table.match.state.sides
        if outlook.link.side is not None:
            return outlook.link.side, Viewer(outlook.link.side, False, outlook.language)
        people = [side for side in (*awaited, *sides) if table.seats[side] == PERSON]
        side = next((side for side in (outlook.side, self._side, *people) if side in sides), None)
        return side, Viewer(None if outlook.everything else side, outlook.everything, outlook.language)

    def _desk(self, fault: str) -> dict[str, Any]:
        table, rules = self._table, self._table.workshop.rules
        sides = table.match.state.sides
        return {
            "fault": fault,
            "broken": table.broken,
            "misfit": table.misfit,
            "reloads": table.reloads,
            "undo": any(step.match for step in table.steps[:-1]),
            "seats": [{"side": s, "player": table.seats[s], "token": self.token(Link(s))} for s in sides],
            "bots": list(
                dict.fromkeys(["best", *bots.available(rules), *filter(None, table.seats.values())])
            ),
            "scenarios": list(rules.declared(rw.NamedScenario)),
            "trial": self.trial and self.trial.report,
        }
