"""A live game on a port of this machine, with its background tasks."""

from __future__ import annotations

import contextlib
import socket
import threading
from collections.abc import Callable, Iterator

import uvicorn

import rulewright as rw

from ._actions import Context
from ._app import application
from ._game.background_tasks import keep_saved, play_bots, start
from ._game.file_watcher import watch_files
from ._game.live_game import LiveGame
from ._pages.client_views import ClientViews, Link

_HOST = "127.0.0.1"
_PACE = 0.45


class Server:
    def __init__(self, live: LiveGame, port: int, side: str | None = None, language: str = "en") -> None:
        """Take the port, or with 0 any free one.

        :param side: The host's own side. By default it is the first that a person plays.
        """
        try:
            self._socket = socket.create_server((_HOST, port))
        except OSError as error:
            reason = (error.strerror or "").partition(" (")[0]
            raise rw.RulewrightError(f"Cannot listen on port {port}: {reason}. Try --port 0.") from None
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Or a short answer waits 40 ms.
        self.port: int = self._socket.getsockname()[1]
        self._context = Context(live, ClientViews(live, side), live.reloader, language)

    def address(self, side: str | None = None) -> str:
        """A side's link, or the host's."""
        return f"http://{_HOST}:{self.port}/{self._context.views.token(Link(side))}/"

    @contextlib.contextmanager
    def running(
        self,
        save: Callable[[rw.Match, bool], None] | None = None,
        pause_after: int | None = None,
        pace: float = _PACE,
    ) -> Iterator[None]:
        """Serve from other threads, so that Ctrl-C reaches the caller. Leaving it saves once more."""
        live, views, stop = self._context.live, self._context.views, threading.Event()
        config = uvicorn.Config(
            application(self._context),
            log_level="error",
            lifespan="off",
            ws="none",
            timeout_graceful_shutdown=1,
        )
        web = uvicorn.Server(config)

        def reload() -> None:
            with live.changing():
                live.reload()

        threads = [
            *([start(keep_saved(live, save))] if save else []),
            start(web.run, [self._socket]),
            start(play_bots, live, pace, pause_after),
            start(watch_files, live.reloader.files, reload, stop),
        ]
        try:
            yield
        finally:
            web.should_exit = True
            stop.set()
            with live.changing():
                live.closed = True
            if views.comparison:
                views.comparison.stop()
                views.comparison.join()
            for thread in threads:
                thread.join()
