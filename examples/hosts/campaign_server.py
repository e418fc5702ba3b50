"""A club's server for the campaign: many matches, a secret link for each side, deadlines, and Spanish.

    python examples/hosts/campaign_server.py [--database FILE_OR_URL] [--port PORT] [--workers N]

It prints the organiser's link, whose page starts matches and lists the players' links. A player's link is a
page to play on, and with /rpc after it speaks JSON-RPC for that side. Whoever has a link can use it, so the
server listens on loopback only: publish it through a proxy that adds HTTPS. The organiser's link is new at
each start, unless the environment variable CLUB_KEY fixes it. The players' links last.
"""

import argparse
import os
import secrets
import time
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import parse_qsl

import uvicorn
from fastapi import Depends, FastAPI, HTTPException, Request, Response
from fastapi.responses import PlainTextResponse, RedirectResponse
from fastapi.templating import Jinja2Templates
from pydantic import BaseModel, Field, ValidationError

import rulewright as rw
from rulewright import rendering, sheets
from rulewright.rpc import Session
from rulewright.store import Store, StoreError, UnknownMatch

HERE = Path(__file__).parent
PAGES = Jinja2Templates(HERE / "campaign_pages")  # It escapes every value, so players' text stays text.
PAGES.env.filters["utc"] = lambda seconds: f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M} UTC"
PRIVATE = {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer"}
MOST_BYTES = 100_000
Language = Literal["en", "es"]


class NewMatch(BaseModel):
    name: str = Field(min_length=1, max_length=100)
    hours: float = Field(gt=0, le=24 * 365)
    language: Language = "en"


class Orders(BaseModel):
    step: int  # The step that the player was looking at.
    text: str = Field("", max_length=10_000)
    ready: bool = False


async def read_body(request: Request):
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > MOST_BYTES:
            raise HTTPException(413, f"A request may have at most {MOST_BYTES} bytes.")
    return body


Body = Annotated[bytes, Depends(read_body)]


def read_form(model, body):
    return model.model_validate(dict(parse_qsl(body.decode(errors="replace"))))


def is_same(given, secret):
    return secrets.compare_digest(given.encode(), secret.encode())


def start_turn(match, now):
    """`drafting` lists the sides that have saved orders but are not ready."""
    match.metadata.update(deadline=now + match.metadata["hours"] * 3600, drafting=[])


def play_if_due(match, now):
    """Play the turn once its deadline has passed, or sooner if every side is ready."""
    late = now >= match.metadata["deadline"]
    if (late or not match.metadata["drafting"]) and match.resolve(step=match.step, if_ready=not late):
        start_turn(match, now)


def replace_orders(match, side, form):
    """The form takes the place of the side's earlier orders. This gives what was refused."""
    if form.step != match.step:
        return match.submit(side, [], step=form.step)  # The refusal `stale_step`. Nothing is kept.
    sheet = sheets.parse(match.rules, match.state, form.text, side=side)
    orders, mistakes = sheets.check(match.rules, match.state, sheet)
    match.withdraw(side)
    refusals = [*mistakes, *match.submit(side, orders)]
    others = [each for each in match.metadata["drafting"] if each != side]
    match.metadata["drafting"] = others if form.ready and not refusals else [*others, side]
    return refusals


def create_app(database, organiser_key, clock=time.time):
    app, rules = FastAPI(openapi_url=None), rw.assemble("campaign")
    store = Store(database, rules)

    @contextmanager
    def visit(id, key):
        """Lock a match for a side's request. An overdue turn is played first, so no timer is needed."""
        with store.open(id) as match:
            side = next((side for side, own in match.metadata["keys"].items() if is_same(key, own)), None)
            if side is None:
                raise UnknownMatch(id)
            play_if_due(match, clock())
            yield match, side
            play_if_due(match, clock())

    def organiser(key: str):
        if not is_same(key, organiser_key):
            raise HTTPException(404)

    def player_page(request, match, side, language, form=None, refusals=()):
        """The template is given only what this side may know."""
        language, orders = language or match.metadata["language"], match.submitted(side)
        view = match.rules.view(match.state, side, language=language)
        events = match.events_for(side, language, since=max(0, match.step - 1))
        values = {name: match.metadata[name] for name in ("name", "deadline")} | {
            "side": side,
            "language": language,
            "step": match.step,
            "view": view,
            "events": events,
            "map": rendering.svg(view, events, match.rules, language=language),
            "orders": orders,
            "ready": match.has_submitted(side) and side not in match.metadata["drafting"],
            "advice": match.rules.advice(match.state, orders, side) if orders else [],
            "form": form,
            "refusals": refusals,
        }
        return PAGES.TemplateResponse(request, "player.html", values, 422 if refusals else 200, PRIVATE)

    @app.exception_handler(rw.RulewrightError)
    @app.exception_handler(ValidationError)
    def refuse(request, error):
        if isinstance(error, UnknownMatch):
            return PlainTextResponse("There is no such link. No existe ese enlace.", 404)
        if isinstance(error, StoreError):
            raise error  # A fault of the server's, for its log.
        return PlainTextResponse(str(error), 422)

    @app.get("/club/{key}", dependencies=[Depends(organiser)])
    def list_matches(request: Request):
        matches = {id: store.load(id) for id in store.ids()}
        return PAGES.TemplateResponse(request, "organiser.html", {"matches": matches}, headers=PRIVATE)

    @app.post("/club/{key}", dependencies=[Depends(organiser)])
    def start_match(request: Request, body: Body):
        match = rw.Match(rules)
        keys = {side: secrets.token_urlsafe(16) for side in match.state.sides}
        match.metadata.update(read_form(NewMatch, body).model_dump(), keys=keys)
        start_turn(match, clock())
        store.create(secrets.token_hex(6), match)
        return RedirectResponse(request.url.path, 303)

    @app.get("/play/{id}/{key}")
    def show(request: Request, id: str, key: str, language: Language | None = None):
        with visit(id, key) as (match, side):
            pass  # The page is drawn afterwards, so that others do not wait for the lock.
        return player_page(request, match, side, language)

    @app.post("/play/{id}/{key}")
    def submit(request: Request, id: str, key: str, body: Body, language: Language | None = None):
        form = read_form(Orders, body)
        with visit(id, key) as (match, side):
            refusals = replace_orders(match, side, form)
        if refusals:
            return player_page(request, match, side, language, form, refusals)
        return RedirectResponse(f"{request.url.path}?language={language or match.metadata['language']}", 303)

    @app.post("/play/{id}/{key}/rpc")
    def call(id: str, key: str, body: Body):
        with visit(id, key) as (match, side):
            answer = Session(match, side).handle(body)
        return Response(answer, 200 if answer else 204, PRIVATE, "application/json")

    return app


def worker_app():
    """Each worker is a process, which gets its options from the environment."""
    return create_app(os.environ["CLUB_DATABASE"], os.environ["CLUB_KEY"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--database", default="campaigns.db", help="an SQLite file, or an SQLAlchemy URL")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--workers", type=int, default=2)
    options = parser.parse_args()
    key = os.environ.get("CLUB_KEY") or secrets.token_urlsafe(16)
    os.environ.update(CLUB_DATABASE=options.database, CLUB_KEY=key)
    try:
        worker_app()  # Report a bad database once, rather than from each worker.
    except rw.RulewrightError as error:
        parser.exit(2, f"{error}\n")
    print(f"The organiser's link is http://127.0.0.1:{options.port}/club/{key}", flush=True)
    uvicorn.run(
        f"{Path(__file__).stem}:worker_app",
        factory=True,
        app_dir=str(HERE),
        host="127.0.0.1",
        port=options.port,
        workers=options.workers,
        access_log=False,  # It would record the secret links.
    )
