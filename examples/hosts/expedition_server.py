"""An expedition server: depart, wait, finish, verify. It has no accounts, so it listens on loopback only.

python examples/hosts/expedition_server.py [--database FILE] [--port PORT] [--minute SECONDS]
"""

import argparse
import hashlib
import secrets
import time
from typing import Annotated, Literal

import uvicorn
from fastapi import Body, FastAPI, HTTPException
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

import rulewright as rw
from rulewright.store import Store, StoreError, UnknownMatch
from rulewright_expedition import OUTING

Text = Annotated[str, Body(embed=True, pattern=r"^[^\x00-\x1f]{1,100}$")]
Kit = Annotated[Literal["warrior", "ranger", "mage"], Body()]  # Not any text, which could name a file.


def id_prefix(player):
    """The ids of a player's outings all begin with this."""
    return hashlib.sha256(player.encode()).hexdigest()[:32]


def create_app(database, minute=60.0, clock=time.time):
    """`minute` is how many seconds an outing's minute lasts."""
    app, rules = FastAPI(title="Expeditions"), rw.assemble("expedition")
    store = Store(database, rules)

    def report(id, match):
        """Only views and a side's events are safe to send: the match holds the seed."""
        view, left = match.rules.view(match.state, "hero"), max(0, match.metadata["due"] - clock())
        return {"id": id, "seconds_left": left, "view": view, "events": match.events_for("hero")}

    def finished(id):
        if (match := store.load(id)).state.outcome is None:
            raise HTTPException(409, "The seed is secret until the outing is finished.")
        return match

    @app.exception_handler(rw.RulewrightError)
    def refuse(request, error):
        status = {UnknownMatch: 404, StoreError: 503}.get(type(error), 422)
        return JSONResponse({"detail": str(error)}, status)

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
        match.metadata["due"] = clock() + minutes * minute
        store.create(id := id_prefix(player) + secrets.token_hex(8), match)
        return report(id, match)

    @app.get("/outings/{id}")
    def wait(id: str):
        return report(id, store.load(id))

    @app.post("/outings/{id}/finish")
    def finish(id: str):
        with store.open(id) as match:  # It is locked, so two requests never both see it as unfinished.
            if match.state.outcome is None:
                if (left := match.metadata["due"] - clock()) > 0:
                    raise HTTPException(409, f"The hero is away for {left:.0f} more seconds.")
                match.play("hero: finish")
        return report(id, match)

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
        """The sum of the player's finished outings, so none can be paid twice or go unpaid."""
        prefix = id_prefix(player)
        matches = [store.load(id) for id in store.ids() if id.startswith(prefix)]
        results = [match.rules.view(match.state)["result"] for match in matches if match.state.outcome]
        return {name: sum(result[name] for result in results) for name in ("gold", "xp")}

    return app


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--database", default="expeditions.db")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--minute", type=float, default=1.0, help="seconds for each of an outing's minutes")
    options = parser.parse_args()
    uvicorn.run(create_app(options.database, options.minute), host="127.0.0.1", port=options.port)
