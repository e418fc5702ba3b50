"""Telling a match as it goes, to one side or to the host."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from typing import Any

import rulewright as rw

from ._looks import Looks
from ._position import show_position
from ._screen import Screen, joined, text


class Narrator:
    """Prints what its listener may know, and keeps the events for ``--json``.

    :param screen: None to print nothing.
    :param side: The side that it speaks to. With None it shows a spectator's view.
    :param host: Whether it also tells the events that only some sides may see.
    :param causes: Whether each event is followed by its rule.
    """

    def __init__(
        self, rules: rw.RuleSet, screen: Screen | None, side: str | None, *, host: bool, causes: bool = False
    ) -> None:
        self._rules, self._screen, self._host, self._causes = rules, screen, host, causes
        self.side = side
        self._events: list[rw.Event] = []
        self._when: tuple[int, ...] | None = None
        self._lately: deque[rw.Event] = deque(maxlen=10)

    def position(self, state: rw.State, side: str | None = None) -> None:
        if self._screen is not None:
            show_position(self._screen, self._rules, self._rules.view(state, side or self.side), side)
            self._when = None

    def brief(self, state: rw.State, side: str) -> None:
        """Show a player the position, and again what a tall board has just pushed off the terminal."""
        self.position(state, side)
        screen, board = self._screen, state.board
        if screen and screen.terminal and self._lately and board.shape != "graph" and len(board.cells) > 50:
            screen.title("Just now")
            self.tell(self._lately)

    def forget(self) -> None:
        """The player has answered, and needs no reminder of what has been told."""
        self._lately.clear()

    def step(self, before: rw.State | None, events: Iterable[rw.Event], number: int = 0) -> None:
        """Tell one step. Without the state that it began from, it goes by its number."""
        seen = [event for event in events if self._host or event.seen_by(self.side)]
        self._events += seen
        told = [event for event in seen if event.type != "game_over"]
        if self._screen is None or not told:
            return
        if before is None:
            self._screen.title(f"Step {number}, as recorded")
        elif (when := (before.turn, before.steps * self._rules.simultaneous)) != self._when:
            self._screen.title(self._heading(before))
            self._when = when
        self.tell(told)
        self._lately += told

    def _heading(self, before: rw.State) -> str:
        """A picture's heading has the game's own words for a turn, where it names the one to come."""
        heading = Looks(self._rules, self._rules.view(before, self.side)).heading
        if coming := heading.partition("Before ")[2]:
            return coming[0].upper() + coming[1:]
        if self._rules.simultaneous:
            return " · ".join(filter(None, (f"Turn {before.turn}", before.phase)))
        return heading.partition(" · ")[0]  # What follows the dot is true of one step only.

    def tell(self, events: Iterable[rw.Event]) -> None:
        if self._screen is None:
            return
        for event in events:
            notes = [f"[{event.rule}]"] if self._causes else []
            if event.audience is not None and self._host:
                notes.insert(0, f"(seen by {', '.join(event.audience) or 'no side'})")
            sentence = text(event.sentence, "yellow" if event.type == "order_dropped" else "")
            self._screen.say(joined([sentence, *(text(note, "dim") for note in notes)]), indent=2)

    def finish(self, state: rw.State) -> None:
        """Show the last position, and who has won or is to play."""
        if self._screen is None:
            return
        self.position(state)
        self._screen.say()
        if state.outcome is None:
            sides = dict.fromkeys(state.side_of(actor) for actor in self._rules.actors(state))
            self._screen.say(f"The game is not over. To play: {', '.join(sides) or 'nobody'}.", "bold")
        else:
            winners = state.outcome.winners
            label = f"Winner{'s' * (len(winners) > 1)}: {', '.join(winners)}" if winners else "No winner"
            self._screen.say(f"{label}. {state.outcome.reason}", "bold")
        self._screen.flush()

    def data(self, state: rw.State) -> dict[str, Any]:
        return {
            "view": self._rules.view(state, self.side),
            "events": [event.to_json() for event in self._events],
        }
