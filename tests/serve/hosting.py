"""A server on a free port of this machine, and a client that asks it what a page would."""

import contextlib
import time
from pathlib import Path

import httpx

import rulewright as rw
from rulewright.server._game.live_game import LiveGame
from rulewright.server._game.rule_reloader import RuleReloader
from rulewright.server._players import PERSON
from rulewright.server._server import Server

EXAMPLES = Path(__file__).parents[2] / "examples"
RACE = str(Path(__file__).with_name("race.py"))


@contextlib.contextmanager
def serving(game, add=(), people=None, bot="random", seed=7, settings=None, save=None, paused=False):
    """:param people: By default every side."""
    add = [*map(str, add)]
    match = rw.Match(rw.assemble(str(game), add, settings=settings), seed=seed)
    seats = {side: PERSON if people is None or side in people else bot for side in match.state.sides}
    live = LiveGame(RuleReloader.of(match, str(game), add), match, None, seats, bot)
    live.paused = paused
    server = Server(live, 0)
    with server.running(save, pace=0), httpx.Client(trust_env=False, verify=False, timeout=30) as client:
        yield Site(server, live, client)


class Site:
    def __init__(self, server, live, client):
        self.address, self.live, self.client = server.address, live, client

    @property
    def match(self):
        return self.live.match

    def update(self, link=None, **query):
        return self.client.get(self.address(link) + "update", params=query).json()

    def until(self, wanted, link=None):
        """The first update of which this is true."""
        update, deadline = self.update(link), time.monotonic() + 60
        while not wanted(update):
            assert time.monotonic() < deadline
            update = self.update(link, seen=update["digest"])
        return update

    def ask(self, action, link=None, /, **request):
        return self.client.post(self.address(link) + action, json=request)

    def move(self, action, side, /, **request):
        return self.ask(action, side, side=side, position=self.live.position, **request)

    def play(self, side, text):
        answer = self.move("give", side, text=text)
        assert answer.status_code == 200, answer.text
