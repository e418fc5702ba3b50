"""What runs between requests: bots' turns, saving the match, and watching the rule files."""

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

from ._live_game import PERSON, LiveGame


class _Task(NamedTuple):
    position: int
    side: str
    bot: str


def start(work: Callable[..., object], *arguments: object) -> threading.Thread:
    """In a thread that does not keep the program from ending, since a bot may think for minutes."""
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def play_bots(live: LiveGame, pace: float, pause_after: int | None) -> None:
    """Let bots give their orders, and play each step that waits for nobody, until the live game closes.

    :param pace: The least seconds that a position stays, so that people can follow.
    :param pause_after: Pause once the match has grown by so many steps.
    """
    with live.changes:
        last = None if pause_after is None else len(live.steps) + pause_after
        position, since, thinking = live.position, time.monotonic(), set[_Task]()
        while not live.closed:
            if position != live.position:
                position, since = live.position, time.monotonic()
            if last is not None and len(live.steps) >= last:
                with live.changing():
                    live.paused, last = True, None
            try:
                pause = _go_on(live, thinking, since + pace - time.monotonic())
            except Exception as error:
                with live.changing():
                    live.fault, pause = live.reloader.explain(error), None
            live.changes.wait(pause)


def _go_on(live: LiveGame, thinking: set[_Task], delay: float) -> float | None:
    """Set a bot thinking, or play the step. It gives the seconds to wait, or None to wait for a change."""
    if live.paused or live.fault or live.match.state.outcome:
        return None
    awaited = live.awaited()
    if not awaited:
        if delay <= 0:
            with live.changing():
                live.resolve()
        return max(delay, 0.001)
    side = next((side for side in awaited if live.seats[side] != PERSON), None)
    if side is not None and (task := _Task(live.position, side, live.seats[side])) not in thinking:
        thinking.add(task)
        start(_think, live, live.match.fork(), task, thinking)
    return None


def _think(live: LiveGame, match: rw.Match, task: _Task, thinking: set[_Task]) -> None:
    """The live game goes on meanwhile, so the bot's answer is used only if it is still wanted."""
    position, side, bot = task
    orders, failure = [], None
    try:
        orders = bots.choose(match.rules, match.state, side, bot)
        if refusals := match.submit(side, orders):
            failure = "\n".join([*map(str, refusals), f"The bot {bot} gave this for {side}."])
    except Exception as error:
        failure = live.reloader.explain(error)
    with live.changing():
        thinking.remove(task)
        if (live.position, live.seats[side]) == (position, bot):
            if failure is None:
                live.submit_all(side, orders)
            else:
                live.fault = failure


def keep_saved(live: LiveGame, save: Callable[[rw.Match], None]) -> None:
    """Save each new position, and what has been submitted for it, until the live game has closed."""

    def progress() -> object:
        return live.position, frozenset(live.ready)

    saved, closed = None, False
    while not closed:
        with live.changes:
            while saved == progress() and not live.closed:
                live.changes.wait()
            saved, closed, match = progress(), live.closed, live.match.fork()
        save(match)


def watch_files(live: LiveGame, stop: threading.Event) -> None:
    """Reload whenever a Python file changes beside a rule file, since that may be imported by it."""
    folders = {Path(path).parent for file in live.reloader.files for path in (file, os.path.realpath(file))}
    folders |= {module.parent for folder in folders for module in folder.glob("*/__init__.py")}
    if folders:
        # Not recursive: a rule file may lie in a home folder.
        only_python = watchfiles.PythonFilter()
        for _ in watchfiles.watch(*folders, watch_filter=only_python, recursive=False, stop_event=stop):
            with live.changing():
                live.reload()
