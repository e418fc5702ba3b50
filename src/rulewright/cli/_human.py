"""Asking a person for orders."""

from __future__ import annotations

import contextlib
import io
import sys
from collections.abc import Callable

import rulewright as rw

from ._odds import show_chancy, show_odds
from ._options import safe
from ._screen import Screen, text

_HELP = (
    ("ORDER", "Give an order, in the game's notation or by its number in the last list."),
    ("list [WORDS]", "List your legal orders, or those that hold these words."),
    ("odds [ORDER]", "Show how an order can turn out, or every order that depends on the dice."),
    ("board", "Show the position again."),
    ("done", "End your turn. Whoever has no order takes the game's default."),
    ("clear", "Take back the orders that you have given this turn."),
    ("quit", "Save the match and stop."),
)
_ALIASES = {"?": "help", "orders": "list", "legal": "list", "ls": "list", "---": "done", "exit": "quit"}
_COMMANDS = ("help", "list", "odds", "board", "done", "clear", "quit")
_MOST_LISTED = 500


class Stop(Exception):
    """The player has quit, or the input has ended."""


class Prompt:
    """One side's choice of orders for one step. It shows nothing that the side may not know."""

    def __init__(
        self, screen: Screen, rules: rw.RuleSet, state: rw.State, side: str, show_board: Callable[[], None]
    ) -> None:
        self._screen, self._rules, self._state, self._side = screen, rules, state, side
        self._show_board = show_board
        self._actors = rules.actors(state, side)
        self._listed: list[rw.Order] = []
        self._given: list[rw.Order] = []

    def ask(self) -> list[rw.Order]:
        rules, screen = self._rules, self._screen
        label = self._actors[0] if len(self._actors) == 1 else self._side
        wanted = sum(rules.max_orders(self._state, actor) for actor in self._actors)
        self._show_board()
        screen.say()
        how = "your orders, one a line, then 'done'" if rules.simultaneous or wanted > 1 else "an order"
        example = rules.legal_orders(self._state, self._actors[0])[0]
        screen.say(f"Type {how}, such as '{example}'. Or: list, odds, help, quit.", "dim")
        try:
            while rules.simultaneous or not self._given or len(self._given) < wanted:
                line = self._read(label)
                try:
                    if self._obey(line):
                        break
                except (rw.LimitExceeded, rw.UnreadableOrder, rw.IllegalOrder) as error:
                    screen.say(str(error), "red")
        except (Stop, KeyboardInterrupt):
            screen.say()
            if self._given:
                screen.say("This turn was not finished. Give these orders again when you go on:")
                screen.table([[str(order)] for order in self._given])
            raise
        return self._given

    def _read(self, label: str) -> str:
        if sys.stdin is None:
            raise Stop
        if sys.stdin.isatty() and self._screen.on_stdout and sys.stdout.isatty():
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401 (it gives `input` its history and editing keys)
            try:
                return input(f"{safe(label)}> ").strip()
            except EOFError:
                raise Stop from None
        self._screen.raw(text(f"{label}> ", "bold"), end="")
        line = sys.stdin.readline()
        if not line:
            raise Stop
        if not sys.stdin.isatty():
            self._screen.raw(text(line.strip()[:200]))
        return line.strip()

    def _obey(self, line: str) -> bool:
        """Act on a line. True when it ends the side's turn."""
        line = " ".join(line.partition("#")[0].split())
        word, _, rest = line.removeprefix("/").partition(" ")
        command = _ALIASES.get(rw.fold(word), rw.fold(word))
        if not rw.fold(line) or rw.fold(line) == rw.fold(f"{self._side}:"):
            return False  # So that a sheet can be pasted in.
        # A legal order comes first. A slash reaches a command that it hides.
        fits = not rest or command in ("list", "odds", "help")
        if line[0] == "/" and command in _COMMANDS:
            if not fits:
                raise rw.UnreadableOrder(f"Type /{command} with nothing after it.")
        elif not (command in _COMMANDS and fits and self._rules.check(self._state, line, self._side)):
            self._give(self._order(line))
            return False
        match command:
            case "help":
                self._screen.table(_HELP)
            case "list":
                self._list(rest)
            case "odds" if rest:
                orders = self._with(self._order(rest))
                show_odds(self._screen, self._rules, self._state, self._side, orders)
            case "odds":
                show_chancy(self._screen, self._rules, self._state, self._side)
            case "board":
                self._show_board()
            case "clear":
                self._given = []
                self._screen.say("You have given no orders this turn.", "dim")
            case "quit":
                raise Stop
        return command == "done"

    def _is_order(self, line: str) -> bool:
        try:
            self._rules.parse(self._state, line, self._side)
        except rw.UnreadableOrder:
            return False
        return True

    def _order(self, line: str) -> rw.Order:
        """The legal order that a line writes or numbers."""
        if line.isascii() and line.isdigit() and len(line) < 9 and not self._is_order(line):
            if not 1 <= int(line) <= len(self._listed):
                raise rw.UnreadableOrder(f"No listed order has the number {line}. Type 'list' to see them.")
            return self._listed[int(line) - 1]
        if refusals := self._rules.check(self._state, line, self._side):
            raise rw.UnreadableOrder(refusals[0])
        return self._rules.parse(self._state, line, self._side)

    def _with(self, order: rw.Order) -> list[rw.Order]:
        """The orders so far and this one, which takes the place of its actor's where there can be one."""
        only = self._rules.max_orders(self._state, order.actor) == 1
        orders = [*(old for old in self._given if not (only and old.actor == order.actor)), order]
        if refusals := self._rules.check(self._state, orders, self._side):
            raise rw.UnreadableOrder(f"{refusals[0].message} Type 'clear' to begin again.")
        return orders

    def _give(self, order: rw.Order) -> None:
        before, self._given = len(self._given), self._with(order)
        if self._rules.simultaneous or len(self._actors) > 1:
            self._screen.say(f"{'Noted' if len(self._given) > before else 'Changed to'}: {order}", "green")

    def _list(self, wanted: str) -> None:
        words = rw.fold(wanted)
        legal = [order for actor in self._actors for order in self._rules.legal_orders(self._state, actor)]
        found = [order for order in legal if words in rw.fold(str(order))]
        found = found or [o for o in legal if all(word in rw.fold(str(o)) for word in words.split())]
        self._listed = found[:_MOST_LISTED]
        rows = [[text(f"{number:>3}", "dim"), text(order)] for number, order in enumerate(self._listed, 1)]
        self._screen.table(rows, indent=0)
        if not found:
            self._screen.say(f"No legal order holds {wanted!r}.")
        elif len(found) > len(self._listed):
            self._screen.say(f"And {len(found) - len(self._listed):,} more. Narrow it with 'list WORDS'.")


def accept_any_input() -> None:
    """A byte that is not text must spoil one line, and not end the game."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        with contextlib.suppress(io.UnsupportedOperation):
            sys.stdin.reconfigure(errors="replace")
