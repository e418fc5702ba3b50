"""A process that plays a stored match: `python worker.py URL JOB [SIDE]`."""

import os
import signal
import sys
import time
from types import SimpleNamespace

import sqlalchemy as sql

import rulewright as rw
from rulewright import hooks
from rulewright.store import Store

SIDES = [f"side{number}" for number in range(8)]
ROUNDS = 8
TOTAL = rw.GameField("total", 0)


@rw.rule(hooks.setup)
def seat(turn, scenario):
    turn.sides = SIDES


@rw.rule(hooks.actors)
def everyone(turn):
    return turn.sides


@rw.order("pay {coins}", coins=range(1, ROUNDS + 1))
def pay(turn, side, coins):
    turn[TOTAL] += coins


RULES = rw.assemble(
    SimpleNamespace(
        PLUGIN=rw.Plugin("pool", simultaneous=True), seat=seat, all=everyone, pay=pay, total=TOTAL
    )
)


def play(store, side):
    """In each round, pay its number. Submitting and resolving are separate requests, as on a server."""
    for step in range(ROUNDS):
        while store.load("pool").step < step:
            time.sleep(0.05)
        with store.open("pool") as match:
            assert match.submit(side, f"pay {step + 1}", step=step) == []
        with store.open("pool") as match:
            match.resolve(if_ready=True)


def die_while_writing(store):
    """The match's row has been changed by then, and the step's row has not been added."""

    @sql.event.listens_for(sql.Engine, "before_cursor_execute")
    def kill(connection, cursor, statement, *rest):
        if statement.startswith("INSERT INTO rulewright_steps"):
            os.kill(os.getpid(), signal.SIGKILL)

    with store.open("pool") as match:
        match.metadata["padding"] = (
            "x" * 4_000_000
        )  # Past SQLite's cache, so that the file itself is changed.
        match.resolve()


if __name__ == "__main__":
    url, job, *arguments = sys.argv[1:]
    {"start": lambda store: None, "play": play, "die": die_while_writing}[job](Store(url, RULES), *arguments)
