"""Telling a match as it goes, to one side or to the host."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from typing import Any

from rich.text import Text

import rulewright as rw
from rulewright.simulation._game import turns_played

from .._words import called, language_code, say
from .appearance import Appearance, View
from .position import show_position
from .screen import Screen, joined, text


def asked(question: rw.OpenQuestion, in_full: bool) -> str:
    """A question as a line of the story. Other sides may know only who is asked."""
    if in_full:
        return say("question", side=called(question.side), question=question.say(language_code()))
    return say("asked", side=called(question.side))


class Narrator:
    """Prints what its listener may know, and keeps the events for ``--json``.

    :param screen: None to print nothing.
    :param side: The side that it speaks to. With None it shows a spectator's view.
    :param host: Whether it also tells the events and answers that only some sides may see.
    :param causes: Whether each event is followed by its rule.
    """

    def __init__(
        self, rules: rw.RuleSet, screen: Screen | None, side: str | None, *, host: bool, causes: bool = False
    ) -> None:
        self._rules, self._screen, self._host, self._causes = rules, screen, host, causes
        self.side = side
        self._steps: list[list[rw.Event]] = []
        self._when: tuple[int, ...] | None = None
        self._last_played: rw.State | None = None
        self._lately: deque[Text] = deque(maxlen=10)

    def position(self, state: rw.State, side: str | None = None, all_fields: bool = False) -> None:
        if self._screen is not None:
            show_position(self._screen, self._rules, self._view(state, side or self.side), side, all_fields)
            self._when = None

    def _view(self, state: rw.State, side: str | None) -> View:
        view = self._rules.view(state, side, language=language_code())
        if state.outcome and self._last_played:
            view["turn"] = turns_played(self._last_played, state)
        if self._host and "sight" in view:
            # Under fog a spectator sees next to nobody, while the host is told of every move.
            fields = self._rules.declared(rw.UnitField)
            private = {name for name, field in fields.items() if field.seen_by != "everyone"}
            del view["sight"]
            view["units"] = {
                id: {key: value for key, value in unit.items() if key not in private}
                for id, unit in self._rules.view(state, everything=True)["units"].items()
            }
        return view

    def brief(self, state: rw.State, side: str, all_fields: bool) -> None:
        """Show a player the position, and again what a tall board has just pushed off the terminal."""
        self.position(state, side, all_fields)
        screen, board = self._screen, state.board
        if screen and screen.terminal and self._lately and board.shape != "graph" and len(board.cells) > 50:
            screen.title(say("just-now"))
            for line in self._lately:
                screen.say(line, indent=2)

    def forget(self) -> None:
        """The player has answered, and needs no reminder of what has been told."""
        self._lately.clear()

    def undo(self, steps: int) -> None:
        """These last steps have been taken back."""
        del self._steps[-steps:]
        self.forget()

    def step(
        self, before: rw.State | None, events: Iterable[rw.Event], record: rw.Record, number: int = 0
    ) -> None:
        """Tell one step. Without the state that it began from, it goes by its number."""
        seen = [told for event in events if (told := event if self._host else event.told(self.side))]
        self._steps.append(seen)
        self._last_played = before
        if self._screen is None:
            return
        lines = [*self._answers(before, record), *(self._line(e) for e in seen if e.type != "game_over")]
        if not lines:
            return
        if before is None:
            self._screen.title(say("recorded", number=number))
        elif (when := (before.turn, before.steps * self._rules.simultaneous)) != self._when:
            self._screen.title(self._heading(before))
            self._when = when
        for line in lines:
            self._screen.say(line, indent=2)
        self._lately += lines

    def _answers(self, before: rw.State | None, record: rw.Record) -> Iterable[Text]:
        """The question that a step answers, if any. No event tells of one."""
        if before is not None and (question := self._rules.question(before)):
            if self._host or question.side == self.side:
                fields = {"side": called(question.side), "question": question.say(language_code())}
                sentence = say("answered", **fields, answer=called(self._option(before, question, record)))
                yield self._noted(text(sentence), question.rule)
            else:
                yield text(asked(question, in_full=False))
        if record.answers and self._host:  # A host's program gave these without stopping the step.
            yield text(say("answers", answers=called(*record.answers)))

    def _option(self, state: rw.State, question: rw.OpenQuestion, record: rw.Record) -> str:
        """What the step answered. A lenient one may have dropped some tries, or all of them."""
        for given in record.orders:
            if not self._rules.check(state, given.text, given.side):
                answer = self._rules.parse(state, given.text, given.side)
                assert isinstance(answer, rw.Answer)
                return answer.option
        return question.options[0]

    def _heading(self, before: rw.State) -> str:
        appearance = Appearance(self._rules, self._rules.view(before, self.side))
        if self._rules.simultaneous:
            return appearance.upcoming or appearance.turn
        heading = appearance.upcoming or appearance.heading
        return heading.partition(" · ")[0]  # The rest is true of one step only.

    def _line(self, event: rw.Event) -> Text:
        line = text(event.say(language_code()), "yellow" if event.type == "order_dropped" else "")
        if event.audience is not None and self._host:
            seen_by = say("seen-by", sides=called(*event.audience)) if event.audience else say("seen-by-none")
            line = joined([line, text(seen_by, "dim")])
        return self._noted(line, event.rule)

    def _noted(self, line: Text, rule: str) -> Text:
        return joined([line, text(f"[{rule}]", "dim")]) if self._causes else line

    def tell(self, events: Iterable[rw.Event]) -> None:
        """Tell events that are already as the listener may know them."""
        if self._screen is not None:
            for event in events:
                self._screen.say(self._line(event), indent=2)

    def finish(self, state: rw.State) -> None:
        """Show the last position, and who has won or is to play."""
        if self._screen is None:
            return
        self.position(state)
        self._screen.say()
        if question := self._rules.question(state):
            self._screen.say(asked(question, self._host or question.side == self.side))
        if state.outcome is None:
            sides = dict.fromkeys(state.side_of(actor) for actor in self._rules.actors(state))
            self._screen.say(say("not-over", sides=called(*sides) or say("nobody")), "bold")
        else:
            winners, reason = state.outcome.winners, state.outcome.say(language_code())
            if state.outcome.scores and state.outcome.code != "scores":
                scores = ", ".join(f"{called(side)} {score}" for side, score in state.outcome.scores.items())
                reason = f"{reason} {say('scores', scores=scores)}"
            ending = {0: "no-winner", 1: "winner"}.get(len(winners), "winners")
            self._screen.say(say(ending, sides=called(*winners), reason=reason), "bold")
        self._screen.flush()

    def data(self, state: rw.State) -> dict[str, Any]:
        return {
            "view": self._rules.view(state, self.side, language=language_code()),
            "events": [event.to_json(language_code()) for events in self._steps for event in events],
        }
