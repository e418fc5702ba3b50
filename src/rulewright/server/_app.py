"""The routes, and the checks that every request passes first."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

import rulewright as rw
from rulewright.rendering._replay.page import page, web_files

from ._actions import ACTIONS, Action, Context, Move, Open
from ._game.errors import Conflict
from ._game.workers import Cancelled
from ._pages.client_views import Link, ViewRequest
from ._words import words_in

_LOCAL = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
_EXTENT = re.compile(r"([0-9a-f]+(\.[0-9]{1,9}){3})?")
_REQUEST_BYTES = 100_000
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_SCRIPTS = (
    "controls.js",
    "connection.js",
    "choice.js",
    "order_list.js",
    "hand_over.js",
    "marks.js",
    "orders_panel.js",
    "rules_panel.js",
    "game_panel.js",
    "live.js",
)


def application(context: Context) -> Starlette:
    app = Starlette(
        routes=[
            Route("/{token}/", _page),
            Route("/{token}/update", _update),
            Route("/{token}/match.json", _save),
            Route("/{token}/{action}", _act, methods=["POST"]),
        ],
        exception_handlers={404: _unknown_link},
    )
    app.router.redirect_slashes = False
    app.state.context = context
    return app


def _admit(request: Request, host_only: bool = False) -> tuple[Context, Link]:
    """Another site can make a browser send requests here, under its own name for this machine too."""
    host, context = request.headers.get("host", ""), request.app.state.context
    if not _LOCAL.fullmatch(host) or request.headers.get("origin", f"http://{host}") != f"http://{host}":
        raise HTTPException(403)
    link = context.views.link(request.path_params["token"])
    if link is None:
        raise HTTPException(404)
    if host_only and link.side is not None:
        raise HTTPException(403)
    return context, link


def _language(request: Request) -> str:
    context: Context = request.app.state.context
    asked = request.query_params.get("language", context.language)
    if asked != context.language and asked not in context.live.match.rules.languages:
        raise HTTPException(400)
    return asked


def _json(data: Mapping[str, Any], status: int = 200) -> Response:
    return Response(json.dumps(data, separators=(",", ":")), status, _HEADERS, "application/json")


def _unknown_link(request: Request, error: Exception) -> Response:
    """Most likely it is a link from before the server was last started."""
    context: Context = request.app.state.context
    rules, asked = context.live.match.rules, request.query_params.get("language")
    said = words_in(rules, asked if asked in rules.languages else context.language)["gone"]
    return Response(said, 404, _HEADERS, "text/plain")


def _page(request: Request) -> Response:
    context, link = _admit(request)
    rules, language = context.live.match.rules, _language(request)
    name = rules.language(language).name
    game = name(rules.name)
    html = page(
        " · ".join(filter(None, (name(link.side or ""), game, "Rulewright"))),
        game,
        words_in(rules, language),
        script=web_files(__package__, *_SCRIPTS),
        layout="live pictured",
        style=web_files(__package__, "live.css"),
        panels=web_files(__package__, "panels.html"),
        live=True,
    )
    return Response(html, 200, _HEADERS, "text/html")


def _update(request: Request) -> Response:
    (context, link), query = _admit(request), request.query_params
    if not _EXTENT.fullmatch(extent := query.get("extent", "")):
        raise HTTPException(400)
    wanted = ViewRequest(link, query.get("side"), "everything" in query, _language(request))
    update = context.views.next_update(wanted, query.get("seen", ""), extent)
    return Response(None, 204, _HEADERS) if update is None else _json(update)


def _save(request: Request) -> Response:
    context, _ = _admit(request, host_only=True)
    try:
        return _json(context.live.match.dump())
    except rw.RulewrightError as error:
        return _json({"error": str(error)}, 409)


async def _act(request: Request) -> Response:
    kind = ACTIONS.get(request.path_params["action"])
    context, link = _admit(request, host_only=kind is not None and not issubclass(kind, Move))
    if kind is None:
        raise HTTPException(404)
    body, most = bytearray(), context.first.limits["save_bytes"] if issubclass(kind, Open) else _REQUEST_BYTES
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            return _json({"word": "too_large"}, 413)
    return await run_in_threadpool(_carry_out, context, link, kind, bytes(body), _language(request))


def _carry_out(context: Context, link: Link, kind: type[Action], body: bytes, language: str) -> Response:
    try:
        data = json.loads(body)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        return _json({"word": "not_a_match" if issubclass(kind, Open) else "bad_request"}, 400)
    try:
        action = kind(data) if issubclass(kind, Open) else context.first.rules.convert(data, kind, "request")
    except rw.RulewrightError as error:
        return _json({"error": str(error)}, 400)
    if isinstance(action, Move) and link.side not in (None, action.side):
        raise HTTPException(403)
    try:
        return _json(action.run(context, language))
    except Cancelled:
        return _json({"word": "moved_on"}, 409)
    except Conflict as error:
        return _json({"word": str(error)}, 409)
    except Exception as error:
        if isinstance(error, rw.IllegalOrder) and isinstance(action, Move) and rw.culprit(error) is None:
            return _json({"refusals": [refusal.to_json(language) for refusal in error.refusals]}, 422)
        # A rule may raise anything, and say anything in it.
        return _json(
            {"word": "failed_rule"} if link.side else {"error": context.live.reloader.explain(error)}, 422
        )
