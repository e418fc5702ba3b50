"""What runs between requests: bots' turns, and saving the match."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import rulewright as rw
from rulewright import bots

from .._players import PERSON
from . import dry_runs, workers
from .live_game import LiveGame

_QUICK_BOT_PATIENCE = 3  # For the bots that answer within about a second. Any other has no time limit.
_NOBODY_ACTS = (
    "Nobody acts in this position or in those that follow it, and the game has not ended. "
    "Check the rules of the hook `actors`."
)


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
        rules, state = live.match.rules, live.match.state
        if not rules.actors(state) and not workers.run(dry_runs.reaches_a_choice, rules, rules.dump(state)):
            raise rw.RuleError(_NOBODY_ACTS)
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
    """The game goes on meanwhile, so the bot is stopped as soon as its answer is no longer wanted."""
    position, side, bot = task

    def unwanted() -> bool:
        return live.closed or (live.position, live.seats[side]) != (position, bot)

    orders: list[str] | None = None
    is_quick = bot in ("random", "best", bots.find(match.rules, "best").name)
    patience, failure = _QUICK_BOT_PATIENCE if is_quick else None, ""
    try:
        dumped = match.rules.dump(match.state)
        orders = workers.run(_choose, match.rules, dumped, side, bot, patience=patience, cancelled=unwanted)
    except workers.Cancelled:
        pass
    except Exception as error:
        failure = live.reloader.explain(error)
    with live.changing():
        thinking.remove(task)
        if not unwanted():
            live.fault = failure or live.fault
            if orders is not None and (refusals := live.submit_all(side, orders)):
                live.fault = "\n".join(map(str, refusals))


def _choose(rules: rw.RuleSet, dumped: Mapping[str, Any], side: str, bot: str) -> list[str]:
    state = rules.load(dumped)
    orders = [*map(str, bots.choose(rules, state, side, bot, hurry=True))]
    if refusals := rules.check(state, orders, side):
        raise rw.RuleError("\n".join([*map(str, refusals), f"The bot {bot} gave this for {side}."]))
    return orders


def keep_saved(live: LiveGame, save: Callable[[rw.Match, bool], None]) -> Callable[[], None]:
    """A task that saves each position, with its players and submitted orders, until the live game closes.

    :param save: Given the match, and whether it is being replaced, so that the next is of another game.
    """
    replaced: list[rw.Match] = []
    live.on_replace = replaced.append

    def progress() -> object:
        match = live.match
        return live.position, dict(live.seats), [*map(match.has_submitted, match.state.sides)]

    def task() -> None:
        saved, closed = None, False
        while not closed:
            with live.changes:
                while saved == progress() and not live.closed:
                    live.changes.wait()
                saved, closed, match, earlier = progress(), live.closed, live.match.fork(), replaced[:]
                replaced.clear()
            for old in earlier:
                save(old, True)
            save(match, False)

    return task
