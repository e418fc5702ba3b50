"""What goes on at the table with nobody asking: bots play, the match is saved, and rule files are watched."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import watchfiles

import rulewright as rw
from rulewright import bots

from ._table import PERSON, Table


class _Task(NamedTuple):
    position: int
    side: str
    bot: str


def start(work: Callable[..., object], *arguments: object) -> threading.Thread:
    """In a thread that does not keep the program from ending, since a bot may think for minutes."""
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def play_bots(table: Table, pace: float, pause_after: int | None) -> None:
    """Let bots give their orders, and play each step that waits for nobody, until the table closes.

    :param pace: The least seconds that a position stays, so that people can follow.
    :param pause_after: Pause once the match has grown by so many steps.
    """
    with table.changes:
        last = None if pause_after is None else len(table.steps) + pause_after
        position, since, thinking = table.position, time.monotonic(), set[_Task]()
        while not table.closed:
            if position != table.position:
                position, since = table.position, time.monotonic()
            if last is not None and len(table.steps) >= last:
                with table.changing():
                    table.paused, last = True, None
            try:
                pause = _go_on(table, thinking, since + pace - time.monotonic())
            except Exception as error:
                with table.changing():
                    table.fault, pause = table.workshop.explain(error), None
            table.changes.wait(pause)


def _go_on(table: Table, thinking: set[_Task], delay: float) -> float | None:
    """Set a bot thinking, or play the step. It gives the seconds to wait, or None to wait for a change."""
    if table.paused or table.fault or table.match.state.outcome:
        return None
    awaited = table.awaited()
    if not awaited:
        if delay <= 0:
            with table.changing():
                table.resolve()
        return max(delay, 0.001)
    side = next((side for side in awaited if table.seats[side] != PERSON), None)
    if side is not None and (task := _Task(table.position, side, table.seats[side])) not in thinking:
        thinking.add(task)
        start(_think, table, table.match.fork(), task, thinking)
    return None


def _think(table: Table, match: rw.Match, task: _Task, thinking: set[_Task]) -> None:
    """The table goes on meanwhile, so the bot's answer is used only if it is still wanted."""
    position, side, bot = task
    orders, failure = [], None
    try:
        orders = bots.choose(match.rules, match.state, side, bot)
        if refusals := match.submit(side, orders):
            failure = "\n".join([*map(str, refusals), f"The bot {bot} gave this for {side}."])
    except Exception as error:
        failure = table.workshop.explain(error)
    with table.changing():
        thinking.remove(task)
        if (table.position, table.seats[side]) == (position, bot):
            if failure is None:
                table.hand_in(side, orders)
            else:
                table.fault = failure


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
