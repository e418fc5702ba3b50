"""What goes on at the table with nobody asking: bots play, the match is saved, and rule files are watched."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable
from pathlib import Path

import watchfiles

import rulewright as rw
from rulewright import bots

from ._table import PERSON, Table


def play_bots(table: Table, pace: float, pause_after: int | None) -> None:
    """Let bots give their orders, and play each step that waits for nobody, until the table closes.

    :param pace: The least seconds that a position stays, so that people can follow.
    :param pause_after: Pause once the match has grown by so many steps.
    """
    last = None if pause_after is None else len(table.steps) + pause_after
    position, since = table.position, time.monotonic()
    while not table.closed:
        with table.changes:
            if position != table.position:
                position, since = table.position, time.monotonic()
            if last is not None and len(table.steps) >= last:
                with table.changing():
                    table.paused, last = True, None
            try:
                side = _next_bot(table, since + pace - time.monotonic())
            except Exception as error:
                with table.changing():
                    table.fault = table.workshop.explain(error)
                continue
        if side is not None:
            _think(table, side, position)


def _next_bot(table: Table, delay: float) -> str | None:
    """The side whose bot should think now. If there is none, play the step or wait for a change."""
    if table.paused or table.fault or table.closed or table.match.state.outcome:
        table.changes.wait(0 if table.closed else None)
    elif awaited := table.awaited():
        if side := next((side for side in awaited if table.seats[side] != PERSON), None):
            return side
        table.changes.wait()
    elif delay > 0:
        table.changes.wait(delay)
    else:
        with table.changing():
            table.resolve()
    return None


def _think(table: Table, side: str, position: int) -> None:
    """The table is free meanwhile, so the bot's answer is used only if it is still wanted."""
    with table.changes:
        rules, state, bot = table.match.rules, table.match.state, table.seats[side]

    def wanted() -> bool:
        return (table.position, table.seats[side]) == (position, bot) and bot != PERSON

    try:
        orders = bots.choose(rules, state, side, bot) if wanted() else []
        with table.changing():
            if wanted() and (refusals := table.hand_in(side, orders)):
                error = rw.IllegalOrder(refusals)
                error.add_note(f"The bot {bot} gave this for {side}.")
                raise error
    except Exception as error:
        with table.changing():
            if wanted():
                table.fault = table.workshop.explain(error)


def keep_saved(table: Table, save: Callable[[rw.Match], None]) -> None:
    """Save each new position, and what has been submitted for it, until the table has closed."""

    def progress() -> object:
        return table.position, frozenset(table.ready)

    saved, closed = None, False
    while not closed:
        with table.changes:
            while saved == progress() and not table.closed:
                table.changes.wait()
            saved, closed, match = progress(), table.closed, table.match.fork()
        save(match)


def watch_files(table: Table, stop: threading.Event) -> None:
    """Reload whenever a Python file changes beside a rule file, since that may be imported by it."""
    folders = {Path(path).parent for file in table.workshop.files for path in (file, os.path.realpath(file))}
    folders |= {module.parent for folder in folders for module in folder.glob("*/__init__.py")}
    if folders:
        # Not recursive: a rule file may lie in a home folder.
        only_python = watchfiles.PythonFilter()
        for _ in watchfiles.watch(*folders, watch_filter=only_python, recursive=False, stop_event=stop):
            with table.changing():
                table.reload()
