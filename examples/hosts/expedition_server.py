"""An expedition server: depart, wait, finish, verify. It has no accounts, so it listens on loopback only.

python examples/hosts/expedition_server.py [--database FILE] [--port PORT] [--minute SECONDS]
"""

import argparse
import json
import secrets
import sqlite3
import time
from contextlib import closing, contextmanager
from typing import Annotated, Literal

import uvicorn
from fastapi import Body, FastAPI, HTTPException
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

import rulewright as rw
from rulewright_expedition import OUTING

SCHEMA = """
CREATE TABLE IF NOT EXISTS purses (player TEXT PRIMARY KEY, gold INTEGER NOT NULL, xp INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS outings (
    id TEXT PRIMARY KEY, player TEXT NOT NULL, due REAL NOT NULL, save TEXT NOT NULL
);
"""
PAY = (
    "INSERT INTO purses VALUES (?, ?, ?) ON CONFLICT (player) DO UPDATE SET "
    "gold = gold + excluded.gold, xp = xp + excluded.xp"
)
Text = Annotated[str, Body(embed=True, pattern=r"^[^\x00-\x1f]{1,100}$")]
Kit = Annotated[Literal["warrior", "ranger", "mage"], Body()]  # Not any text, which could name a file.


def create_app(database, minute=60.0, clock=time.time):
    """`minute` is how many seconds an outing's minute lasts."""
    app, rules = FastAPI(title="Expeditions"), rw.assemble("expedition")
    with closing(sqlite3.connect(database)) as db:
        db.executescript(SCHEMA)

    @contextmanager
    def transaction():
        """It takes the write lock first, so two requests never both see an outing as unfinished."""
        with closing(sqlite3.connect(database, timeout=30)) as db, db:
            db.execute("BEGIN IMMEDIATE")
            yield db

    def fetch(db, id):
        row = db.execute("SELECT player, due, save FROM outings WHERE id = ?", [id]).fetchone()
        if row is None:
            raise HTTPException(404, "There is no such outing.")
        return row[0], row[1], rw.Match.load(json.loads(row[2]), game=rules)

    def report(id, due, match):
        """Only views and a side's events are safe to send: the match holds the seed."""
        events = [event.to_json() for step in match.history for event in step.events if event.seen_by("hero")]
        view = match.rules.view(match.state, "hero")
        return {"id": id, "seconds_left": max(0, due - clock()), "view": view, "events": events}

    def finished(id):
        with transaction() as db:
            match = fetch(db, id)[2]
        if match.state.outcome is None:
            raise HTTPException(409, "The seed is secret until the outing is finished.")
        return match

    @app.exception_handler(rw.RulewrightError)
    def refuse(request, error):
        return JSONResponse({"detail": str(error)}, 422)

    @app.exception_handler(RequestValidationError)
    def refuse_request(request, error):
        """FastAPI's own answer echoes the input, which fails for what JSON cannot hold, such as NaN."""
        return JSONResponse({"detail": [f"{each['loc'][-1]}: {each['msg']}" for each in error.errors()]}, 422)

    @app.post("/outings", status_code=201)
    def depart(player: Text, kit: Kit, outing: Text):
        # Given no seed, a match gets 128 secret bits.
        data = rules.scenario(kit).data
        match = rw.Match(rules, data | {"hero": data["hero"] | {"name": player}, "outing": outing})
        plan = match.state[OUTING]
        minutes = plan.design_minutes if plan.duration_minutes is None else plan.duration_minutes
        id, due = secrets.token_hex(8), clock() + minutes * minute
        with transaction() as db:
            db.execute("INSERT INTO outings VALUES (?, ?, ?, ?)", [id, player, due, json.dumps(match.dump())])
        return report(id, due, match)

    @app.get("/outings/{id}")
    def wait(id: str):
        with transaction() as db:
            _, due, match = fetch(db, id)
        return report(id, due, match)

    @app.post("/outings/{id}/finish")
    def finish(id: str):
        with transaction() as db:  # The fight and its pay are stored together, or neither is.
            player, due, match = fetch(db, id)
            if match.state.outcome is None:
                if clock() < due:
                    raise HTTPException(409, f"The hero is away for {due - clock():.0f} more seconds.")
                result = match.rules.view(match.play("hero: finish").state)["result"]
                db.execute("UPDATE outings SET save = ? WHERE id = ?", [json.dumps(match.dump()), id])
                db.execute(PAY, [player, result["gold"], result["xp"]])
        return report(id, due, match)

    @app.get("/outings/{id}/match")
    def saved_match(id: str):
        """Seed and all, for a player who would rather verify it than trust this server to."""
        return finished(id).dump()

    @app.post("/outings/{id}/verify")
    def verify(id: str, commitment: Text):
        finished(id).verify(commitment=commitment)
        return {"verified": True}

    @app.get("/players/{player:path}")
    def purse(player: str):
        with transaction() as db:
            row = db.execute("SELECT gold, xp FROM purses WHERE player = ?", [player]).fetchone()
        return dict(zip(("gold", "xp"), row or (0, 0), strict=True))

    return app


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--database", default="expeditions.db")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--minute", type=float, default=1.0, help="seconds for each of an outing's minutes")
    options = parser.parse_args()
    uvicorn.run(create_app(options.database, options.minute), host="127.0.0.1", port=options.port)
