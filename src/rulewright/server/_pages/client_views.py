"""What each link is shown of the game. All that a side's page receives is put together here."""

from __future__ import annotations

import collections
import hashlib
import json
import secrets
import time
from typing import Any, NamedTuple

import rulewright as rw
from rulewright import bots
from rulewright.rendering._replay.steps import Viewer

from .._game.comparison_job import ComparisonJob
from .._game.live_game import LiveGame
from .._game.migrate_match import fields_set_aside
from .._game.rule_reloader import open_rules
from .._players import PERSON
from .frame_stream import FrameStream
from .order_menu import OrderMenu

_HOLD_SECONDS = 25
_MOST_HELD = 4  # A browser opens six connections to a server, for all its windows together.


class Link(NamedTuple):
    """Whose a token is: a side's, or with None the host's."""

    side: str | None


class ViewRequest(NamedTuple):
    """What a page asks to see. A side's link has no say in ``side`` or ``everything``."""

    link: Link
    side: str | None = None
    everything: bool = False
    language: str = "en"


class ClientViews:
    def __init__(self, live: LiveGame, side: str | None) -> None:
        """:param side: The host's own side, whose view its page has unless it asks for another."""
        self._live, self._side = live, side
        self._tokens: dict[Link, str] = {}
        self._streams: dict[Viewer, FrameStream] = {}
        self._menus: dict[tuple[Viewer, str], OrderMenu] = {}
        self._position = live.position
        self._held: collections.deque[object] = collections.deque(maxlen=_MOST_HELD)
        self.comparison: ComparisonJob | None = None

    def token(self, link: Link) -> str:
        return self._tokens.setdefault(link, secrets.token_urlsafe(16))

    def link(self, token: str) -> Link | None:
        known = list(self._tokens.items())
        return next(
            (link for link, own in known if secrets.compare_digest(own.encode(), token.encode())), None
        )

    def next_update(self, request: ViewRequest, seen: str, extent: str) -> dict[str, Any] | None:
        """Wait until there is something to show other than what was ``seen``, or give up with None.

        A change that this page may not know of does not wake it.
        """
        live, me, deadline, version = self._live, object(), time.monotonic() + _HOLD_SECONDS, None
        with live.changes:
            self._held.append(me)
            live.changes.notify_all()
            try:
                while not live.closed:
                    if version != live.version:
                        version, (update, stream) = live.version, self._update(request)
                        digest = hashlib.sha256(json.dumps(update).encode()).hexdigest()[:16]
                        if digest != seen:
                            return {**update, "digest": digest, "frames": stream and stream.since(extent)}
                    if me not in self._held or not live.changes.wait(deadline - time.monotonic()):
                        break
            finally:
                if me in self._held:
                    self._held.remove(me)
        return None

    def _update(self, request: ViewRequest) -> tuple[dict[str, Any], FrameStream | None]:
        live, host, stream, fault = self._live, request.link.side is None, None, self._live.fault
        update: dict[str, Any] = {"position": live.position, "turn": None}
        try:
            stream = self._play(request, update)
        except Exception as error:
            fault = live.reloader.explain(error)
        update["paused"] = live.paused
        update["rulebook"] = live.reloader.listing() if host else open_rules(live.match.rules)
        update["halted"] = bool(fault)  # A message may quote a secret, so it is for the host alone.
        update["host"] = self._for_host(fault) if host else None
        return update, stream

    def _play(self, request: ViewRequest, update: dict[str, Any]) -> FrameStream | None:
        live, state = self._live, self._live.match.state
        if request.link.side not in (None, *state.sides):
            update["absent"] = True
            return None
        awaited = live.awaited()
        side, viewer = self._point_of_view(request)
        stream = self._streams.setdefault(viewer, FrameStream(viewer))
        stream.follow(live.steps, live.running.dry_run)
        update |= {
            "side": side,
            "extent": stream.extent,
            "names": [[each, live.match.rules.language(request.language).name(each)] for each in state.sides],
            "bot": side and live.seats[side],
            "over": state.outcome is not None,
            "people": [each for each in awaited if live.seats[each] == PERSON],
            "bots": [each for each in awaited if live.seats[each] != PERSON],
        }
        if side and live.seats[side] == PERSON and live.match.rules.actors(state, side):
            if self._position != live.position:
                self._position, self._menus = live.position, {}
            if (viewer, side) not in self._menus:
                self._menus[viewer, side] = OrderMenu(live, side, stream.view, stream.frames.point)
            update["turn"] = self._menus[viewer, side].to_json(request.language)
        return stream

    def _point_of_view(self, request: ViewRequest) -> tuple[str | None, Viewer]:
        """The side that the page gives orders for, and whose view it shows."""
        live, sides = self._live, self._live.match.state.sides
        if request.link.side is not None:
            return request.link.side, Viewer(request.link.side, False, request.language)
        # The host's side is settled once, so that its page never turns into a rival's by itself.
        if self._side not in sides:
            self._side = next((side for side in sides if live.seats[side] == PERSON), None)
        side = request.side if request.side in sides else self._side
        return side, Viewer(None if request.everything else side, request.everything, request.language)

    def _for_host(self, fault: str) -> dict[str, Any]:
        live, rules = self._live, self._live.reloader.rules
        sides = live.match.state.sides
        return {
            "fault": fault,
            "broken": live.broken,
            "misfit": live.misfit,
            "setAside": ", ".join(fields_set_aside(live.match)),
            "begun": len(live.steps) > 1
            or any(map(live.match.submitted, sides))
            or any(live.drafts.values()),
            "reloads": live.reloads,
            "undo": any(step.match for step in live.steps[:-1]),
            "seats": [{"side": s, "player": live.seats[s], "token": self.token(Link(s))} for s in sides],
            "bots": list(dict.fromkeys(["best", *bots.available(rules), *filter(None, live.seats.values())])),
            "scenarios": list(rules.declared(rw.NamedScenario)),
            "comparison": self.comparison and self.comparison.report,
        }
