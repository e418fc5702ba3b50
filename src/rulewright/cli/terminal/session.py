"""A match being played: people and bots take their steps, and what was played is kept."""

from __future__ import annotations

import os
import re
import tempfile
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import count
from pathlib import Path

import rulewright as rw
from rulewright import bots

from .._messages import warn
from .._outputs import save_keeping_old
from .._words import called, say
from .narrator import Narrator
from .prompt import Prompt, Undo, accept_any_input
from .screen import Screen


class Session:
    """:param first: The state from which this run began, before any order sheets.
    :param resumed: The file that the match came from, if any.
    """

    def __init__(
        self,
        match: rw.Match,
        first: rw.State,
        narrator: Narrator,
        humans: Sequence[str],
        save: str | None,
        resumed: str | None,
    ) -> None:
        self._match, self._narrator, self._humans, self._save = match, narrator, humans, save
        self._saved = self._told = first
        self._own_file = bool(save and resumed and os.path.realpath(save) == os.path.realpath(resumed))
        self.typed = False
        """Whether a person has given a step's orders, which nothing else could bring back."""
        # With several people at one terminal, what only one of them may see waits for that one's turn.
        self._unheard: dict[str, list[rw.Event]] = {side: [] for side in humans if len(humans) > 1}

    def tell(self, results: Sequence[rw.Result]) -> None:
        """Narrate the match's last steps."""
        for result, record in zip(results, self._match.history[-len(results) :], strict=False):
            self._narrator.step(self._told, result.events, record)
            self._told = result.state
            for side, unheard in self._unheard.items():
                for event in result.events:
                    own, public = event.told(side), event.told(None)
                    if own and (public is None or own.fields != public.fields):
                        unheard.append(own)

    def run(self, screen: Screen, players: Mapping[str, str], steps: int) -> None:
        """Play until the game ends, or for so many steps. ``players`` names each other side's bot."""
        match, rules = self._match, self._match.rules
        if self._humans:
            accept_any_input()
        last = len(match.history) + steps
        while match.state.outcome is None and len(match.history) < last:
            state = match.state
            sides = dict.fromkeys(state.side_of(actor) for actor in rules.actors(state))
            submitted = {side: match.submitted(side) for side in sides if match.has_submitted(side)}
            try:
                orders = {
                    side: self._ask(screen, side)
                    if side in self._humans
                    else bots.choose(
                        rules, state, side, players.get(side, "random"), hurry=bool(self._humans)
                    )
                    for side in sides
                    if side not in submitted
                }
            except Undo:
                continue
            if any(side in self._humans for side in orders):
                self.typed = True
                self._narrator.forget()
            try:
                # A host's order may have made a submitted order illegal, which must not stop the game.
                result = match.play({**submitted, **orders}, lenient=bool(submitted))
            except rw.IllegalOrder as error:
                refused = dict.fromkeys(each.side for each in error.refusals if each.side in players)
                for side in filter(None, refused):
                    error.add_note(
                        f"The bot {players[side]} gave this for {side}. Choose another with --bot."
                    )
                raise
            self.tell([result])

    def _ask(self, screen: Screen, side: str) -> list[rw.Order]:
        match = self._match
        if self._save is not None and match.state is not self._saved:
            # A person may think for hours, and the terminal may be closed meanwhile.
            self._saved = match.state
            try:
                self._write(self._save)
            except (rw.FileError, rw.LimitExceeded) as error:
                warn(error)
        if self._unheard.get(side):
            screen.title(say("for-one-side", side=called(side)))
            self._narrator.tell(self._unheard[side])
            self._unheard[side] = []
        prompt = Prompt(
            screen, match.rules, match.state, side, partial(self._narrator.brief, match.state, side)
        )
        prompt.introduce()
        while True:
            try:
                return prompt.ask()
            except Undo:
                if self._undo(screen, side):
                    raise

    def _undo(self, screen: Screen, side: str) -> bool:
        """Go back to the last step in which a person gave orders. False if there is none."""
        match, trial, rules = self._match, self._match.fork(), self._match.rules
        people: list[str] = []
        try:
            while trial.history and not people:
                record, state = trial.history[-1], trial.undo()
                people = [each for each in self._humans if not record.host and rules.actors(state, each)]
        except rw.Mismatch as error:
            screen.say(error.public, "red")
            return False
        if not people:
            screen.say(say("nothing-to-undo"), "red")
            return False
        steps = len(match.history) - len(trial.history)
        for _ in range(steps):
            self._told = match.undo()
        self._narrator.undo(steps)
        self._unheard = {each: [] for each in self._unheard}
        self.typed = True
        for order in record.orders:
            if order.side == side:
                screen.say(say("taken-back", order=order.text), "green")
        return True

    def keep(self) -> str | None:
        """Save the match, and give the file. A person's unfinished game is saved somewhere, come what may."""
        match = self._match
        if self._save is not None:
            try:
                self._write(self._save)
            except rw.FileError as error:
                if not self.typed:
                    raise
                warn(error)
            else:
                return self._save
        elif not self.typed or match.state.outcome is not None:
            return None
        try:
            return self._save_in(Path())
        except rw.FileError:
            return self._save_in(Path(tempfile.mkdtemp(prefix="rulewright-")))

    def _write(self, path: str) -> None:
        if self._own_file:
            self._match.save(path)
        else:
            save_keeping_old(self._match, path)
            self._own_file = True

    def _save_in(self, folder: Path) -> str:
        stem = re.sub(r"[^\w-]", "-", self._match.rules.name)[:60]
        paths = (folder / f"{stem}-match-{number}.json" for number in count(1))
        path = next(path for path in paths if not os.path.lexists(path))
        self._match.save(path)
        return str(path)
