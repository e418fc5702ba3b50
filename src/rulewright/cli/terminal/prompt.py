"""Asking a person for orders, or for the answer to a question."""

from __future__ import annotations

import contextlib
import io
import sys
from collections.abc import Callable, Sequence

import rulewright as rw
from rulewright import sheets

from .._words import WORDS, called, language_code, say
from .listing import list_orders
from .odds import show_all_odds, show_odds
from .screen import Screen, text

_COMMANDS = ("list", "odds", "advice", "board", "done", "clear", "undo", "help", "quit")


class Stop(Exception):
    """The player has quit, or the input has ended."""


class Undo(Exception):
    """The player wants to take back an order that has been played."""


class Prompt:
    """One side's choice of orders for one step. It shows nothing that the side may not know.

    :param show_board: Shows the position, and if given True all of its fields.
    """

    def __init__(
        self,
        screen: Screen,
        rules: rw.RuleSet,
        state: rw.State,
        side: str,
        show_board: Callable[[bool], None],
    ) -> None:
        self._screen, self._rules, self._state, self._side = screen, rules, state, side
        self._show_board = show_board
        self._actors = rules.actors(state, side)
        self._question = rules.question(state)
        # Where others act too, orders may be changed until the player is done.
        self._until_done = rules.simultaneous and len(self._actors) < len(rules.actors(state))
        self._wanted = sum(rules.max_orders(state, actor) for actor in self._actors)
        self._commands = {word: command for command in _COMMANDS for word in _spellings(command)}
        self._listed: list[rw.Order] = []
        self._given: list[rw.Order] = []
        self._earlier: list[list[rw.Order]] = []
        self._notes_shown: set[str] = set()

    def introduce(self) -> None:
        """Show the position, and what to type."""
        screen = self._screen
        self._show_board(False)
        screen.say()
        if self._question:
            screen.say(self._question.say(language_code()), "bold")
            self._list("")
            screen.say(say("type-answer"), "dim")
        else:
            example = str(self._rules.legal_orders(self._state, self._actors[0])[0])
            several = self._until_done or self._wanted > 1
            screen.say(say("type-orders" if several else "type-order", example=example), "dim")

    def ask(self) -> list[rw.Order]:
        screen = self._screen
        label = called(self._actors[0] if len(self._actors) == 1 else self._side)
        try:
            while self._until_done or not self._given or len(self._given) < self._wanted:
                line = self._read(label)
                try:
                    if self._handle(line):
                        break
                except (rw.LimitExceeded, rw.UnreadableOrder, rw.IllegalOrder) as error:
                    screen.say(str(error), "red")
        except (Stop, KeyboardInterrupt):
            screen.say()
            if self._given:
                screen.say(say("unfinished"))
                screen.table([[str(order)] for order in self._given])
            raise
        self._advise(on_defaults=True)
        return self._given

    def _read(self, label: str) -> str:
        if sys.stdin is None:
            raise Stop
        if sys.stdin.isatty() and self._screen.on_stdout and sys.stdout.isatty():
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401 (it gives `input` its history and editing keys)
            try:
                return input(f"{rw.printable(label)}> ").strip()
            except EOFError:
                raise Stop from None
        self._screen.raw(text(f"{label}> ", "bold"), end="")
        line = sys.stdin.readline()
        if not line:
            raise Stop
        if not sys.stdin.isatty():
            self._screen.raw(text(line.strip()[:200]))
        return line.strip()

    def _handle(self, line: str) -> bool:
        """Act on a line. True when it ends the side's turn."""
        line = " ".join(line.partition("#")[0].split())
        word, _, rest = line.removeprefix("/").partition(" ")
        command = self._commands.get(rw.fold(word))
        if not rw.fold(line) or rw.fold(line) == rw.fold(f"{self._side}:"):
            return False  # So that a sheet can be pasted in.
        fits = not rest or command in ("list", "odds", "help")
        fits |= command == "board" and rw.fold(rest) in _spellings("all")
        # A legal order comes first. A slash reaches a command that it hides.
        if line[0] == "/" and command:
            if not fits:
                raise rw.UnreadableOrder(say("nothing-after", command=word))
        elif not (command and fits and self._rules.check(self._state, self._as_option(line), self._side)):
            self._give(self._orders(line))
            return False
        match command:
            case "help":
                self._screen.table(_help())
            case "list":
                self._list(rest)
            case "odds" if rest:
                if orders := self._orders(rest):
                    show_odds(self._screen, self._rules, self._state, self._side, self._with(orders))
            case "odds":
                show_all_odds(self._screen, self._rules, self._state, self._side)
            case "advice":
                self._notes_shown.clear()
                if not self._advise(on_defaults=True):
                    self._screen.say(say("no-notes"), "dim")
            case "board":
                self._show_board(bool(rest))
            case "clear":
                self._given, self._earlier = [], []
                self._screen.say(say("cleared"), "dim")
            case "done" if missing := self._missing():
                raise rw.UnreadableOrder(say("orders-missing", actors=called(*missing)))
            case "undo":
                self._undo()
            case "quit":
                raise Stop
        return command == "done"

    def _missing(self) -> list[str]:
        """The actors that still need an order, in a game that has no default for them."""
        if self._question or any(
            rule.hook == rw.hooks.default_order.name for rule in self._rules.running_order
        ):
            return []
        return [actor for actor in self._actors if all(order.actor != actor for order in self._given)]

    def _list(self, wanted: str) -> None:
        self._listed = list_orders(self._screen, self._rules, self._state, self._actors, wanted)

    def _as_option(self, line: str) -> str:
        """The rules know a question's options only as they were written, and not in translation."""
        options = {called(option): option for option in self._question.options} if self._question else {}
        found = rw.Names(options).find(line)
        return line if found is None else f"{self._side}: answer {options[found]}"

    def _is_order(self, line: str) -> bool:
        try:
            self._rules.parse(self._state, line, self._side)
        except rw.UnreadableOrder:
            return False
        return True

    def _orders(self, line: str) -> list[rw.Order]:
        """The legal orders that a line writes or numbers. The others are explained."""
        if line.isascii() and line.isdigit() and len(line) < 9 and not self._is_order(line):
            if not 1 <= int(line) <= len(self._listed):
                raise rw.UnreadableOrder(say("no-such-number", number=line))
            return [self._listed[int(line) - 1]]
        entry = sheets.Entry("", 1, self._as_option(line), self._side)
        legal, mistakes = sheets.check(self._rules, self._state, sheets.Sheet("", ((entry,),)))
        for mistake in mistakes:
            message, part = mistake.say(language_code()), mistake.entry.text
            self._screen.say(message if part == entry.text else f"{part}: {message}", "red")
        return [self._rules.parse(self._state, order, self._side) for order in legal]

    def _with(self, new: Sequence[rw.Order]) -> list[rw.Order]:
        """The orders so far and these, each in the place of its actor's where there can be only one."""
        replaced = {order.actor for order in new if self._rules.max_orders(self._state, order.actor) == 1}
        orders = [*(old for old in self._given if old.actor not in replaced), *new]
        if refusals := self._rules.check(self._state, orders, self._side):
            raise rw.UnreadableOrder(say("begin-again", refusal=refusals[0].say(language_code())))
        return orders

    def _give(self, orders: Sequence[rw.Order]) -> None:
        for order in orders:
            before, self._given = self._given, self._with([order])
            self._earlier.append(before)
            if self._until_done or self._wanted > 1:
                noted = "noted" if len(self._given) > len(before) else "changed"
                self._screen.say(say(noted, order=str(order)), "green")
        if orders:
            self._advise(on_defaults=False)

    def _undo(self) -> None:
        if not self._earlier:
            raise Undo
        last, self._given = self._given[-1], self._earlier.pop()
        self._screen.say(say("taken-back", order=str(last)), "green")

    def _advise(self, on_defaults: bool) -> bool:
        """Show the game's notes that are new. True if there were any."""
        notes = self._rules.advice(self._state, self._given, self._side)
        said = [_note(note) for note in notes if on_defaults or note.index >= 0]
        new = [note for note in said if note not in self._notes_shown]
        for note in new:
            self._screen.say(note, "yellow")
        self._notes_shown = set(said)
        return bool(new)


def _note(advice: rw.Refusal) -> str:
    """A note that does not name its actor comes after its order."""
    said, actor = advice.say(language_code()), advice.order.partition(":")[0]
    return say("note", note=said if actor in said else f"{advice.order}: {said}")


def _spellings(command: str) -> list[str]:
    """The words for a command, in the player's language and in English."""
    return rw.fold(f"{say(f'word-{command}')} {WORDS[f'word-{command}']}").split()


def _help() -> list[tuple[str, str]]:
    rows = [(say("form-order"), say("help-order"))]
    for command in _COMMANDS:
        form = f" {say(f'form-{command}')}" if f"form-{command}" in WORDS else ""
        rows.append((say(f"word-{command}").split()[0] + form, say(f"help-{command}")))
    return rows


def accept_any_input() -> None:
    """A byte that is not text must spoil one line, and not end the game."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        with contextlib.suppress(io.UnsupportedOperation):
            sys.stdin.reconfigure(errors="replace")
