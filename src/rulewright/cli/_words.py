"""Every word that the terminal adds to a game's own, in the language that ``--language`` chose."""

from __future__ import annotations

from pathlib import Path

import click

import rulewright as rw

TRANSLATIONS = rw.Translations("cli", Path(__file__).parent / "languages")
_CODE, _LANGUAGE = "rulewright.language.code", "rulewright.language"

# A catalogue has each of these under the id `cli-KEY`.
WORDS = {
    # The position.
    "turn": "Turn {number}",
    "position": "Position: {heading}",
    "final-position": "Final position: {heading}",
    "too-large": "The board is too large to show here. --svg FILE draws it.",
    "unseen": "out of sight",
    "borders": "borders {cells}",
    "unowned": "other {things}",
    "face-down": "{count} face down",
    "none": "none",
    "direction": "{direction}",
    # The story.
    "just-now": "Just now",
    "for-one-side": "For {side} alone",
    "recorded": "Step {number}, as recorded",
    "seen-by": "(seen by {sides})",
    "seen-by-none": "(seen by no side)",
    "asked": "{side} is asked a question.",
    "question": "{side} is asked: {question}",
    "answered": "{side} is asked: {question} Answer: {answer}.",
    "answers": "The answers in this step: {answers}.",
    "not-over": "The game is not over. To play: {sides}.",
    "nobody": "nobody",
    "no-winner": "No winner. {reason}",
    "winner": "Winner: {sides}. {reason}",
    "scores": "Scores: {scores}.",
    "winners": "Winners: {sides}. {reason}",
    # The prompt's commands: the word that help gives, and any others that do the same.
    "word-help": "help ?",
    "word-list": "list orders legal ls",
    "word-odds": "odds",
    "word-advice": "advice",
    "word-board": "board",
    "word-done": "done ---",
    "word-clear": "clear",
    "word-undo": "undo",
    "word-quit": "quit exit",
    "word-all": "all",
    "form-order": "ORDER",
    "form-list": "[WORDS]",
    "form-odds": "[ORDER]",
    "form-board": "[all]",
    "help-order": "Give an order, in the game's notation or by its number in the last list.",
    "help-help": "Show these commands.",
    "help-list": "List your legal orders, or those that hold these words.",
    "help-odds": "Show how an order can turn out, or every order that depends on chance.",
    "help-advice": "Show the game's notes on the orders that you have given, and on those that you have not.",
    "help-board": "Show the position again, or with all of its fields.",
    "help-done": "End your turn. Whoever has no order takes the game's default.",
    "help-clear": "Take back the orders that you have given this turn.",
    "help-undo": "Take back your last order, and all that followed it.",
    "help-quit": "Save the match and stop.",
    # The prompt.
    "type-order": "Type an order, such as '{example}'. Or: list, odds, undo, help, quit.",
    "type-orders": "Type your orders, then 'done'. One is '{example}'. Or: list, odds, undo, help, quit.",
    "type-answer": "Type an answer, or its number. Or: odds, board, undo, help, quit.",
    "nothing-after": "Type /{command} with nothing after it.",
    "no-such-number": "No listed order has the number {number}. Type 'list' to see them.",
    "begin-again": "{refusal} Type 'clear' to begin again.",
    "orders-missing": "This game has no default order. Give one for {actors}.",
    "noted": "Noted: {order}",
    "changed": "Changed to: {order}",
    "note": "Note: {note}",
    "no-notes": "The game has no notes on your orders.",
    "cleared": "You have given no orders this turn.",
    "taken-back": "Taken back: {order}",
    "nothing-to-undo": "You have no order to take back.",
    "unfinished": "This turn was not finished. Give these orders again when you go on:",
    "to-cell": "to {cell}",
    "facing": "facing {direction}",
    "at-target": "at {target}",
    "none-listed": "No legal order holds {words!r}.",
    "more-listed": "And {count:,} more. Narrow it with 'list WORDS'.",
    # Odds.
    "more-orders": "There are more orders. Ask for one with 'odds ORDER'.",
    "no-chance": "None of your orders depends on the dice now.",
    "depends-on-unseen": "That depends on what you cannot see.",
    "too-many-ways": "It can go too many ways to list. 'rulewright simulate' measures them.",
    "nothing-seen": "Nothing that you can see happens.",
    "more-ways": "And {count} more ways, {chance} in all.",
    "estimated": "Estimated from {count} guesses at what you cannot see.",
    "no-rival-orders": "This supposes that the other sides give no orders, or random ones where they must.",
    # The commands' messages.
    "warning": "Warning: {message}",
    "interrupted": "Interrupted.",
    "saved": "Saved to {path}.",
    "go-on": "To go on: {command}",
    "kept-old": "{path} held something else, which is now in {backup}.",
    "wrote": "Wrote {path}.",
    "same-dice": "To play with these dice again, give --seed {seed}",
    "endless": "The game has not ended after {count:,} steps. --steps N lets it run longer.",
    "nothing-played": "Nothing was played.",
    "correct-line": "Correct it, or drop it with --lenient.",
    "correct-lines": "Correct these lines, or drop them with --lenient.",
    "mistake-unseen": "{source}: line {line}, which is another side's, has a mistake.",
    "dropped": "Dropped: {mistake}",
    "dropped-unseen": "Dropped: {source}: line {line}, which is another side's.",
    "empty-sheet": "{source}: there are no orders in it. For a turn without any, write a line of ---.",
    "verified-step": "Verified: {path}. Its 1 step replays as recorded{also}.",
    "verified": "Verified: {path}. Its {count:,} steps replay as recorded{also}.",
    "commitment-holds": ", and the commitment holds",
    "same-variants": "The two variants are the same. Make the second differ with --add, --without or --set.",
    "game-won": "Game {number} (seed {seed}) is won by {sides}. {reason}",
    "game-saved": "It is saved in {path}, for `rulewright replay`.",
    "written": "Written:",
    "next": "Next:",
    # The list of rules.
    "games": "Games",
    "plugins": "Plugins, to add to a game",
    "broken": "Cannot be loaded",
    "try-rules": "'rulewright rules GAME' lists a game's rules, and 'rulewright play GAME' plays it.",
    "settings": "Settings, for --set",
    "limits": "Limits, for --limit",
    "scenarios": "Scenarios",
    "bots": "Bots, for --bot",
    "default": "The default is {value}.",
}


def _keep_code(ctx: click.Context, parameter: click.Parameter, code: str | None) -> None:
    ctx.meta[_CODE] = code


language_option = click.option(
    "--language",
    metavar="CODE",
    expose_value=False,
    callback=_keep_code,
    help="The language of the game and its labels, such as es. By default en.",
)


def use_language(rules: rw.RuleSet | None) -> rw.Language:
    """Take up the chosen language, or refuse it. That waits for the rules, since they may bring their own."""
    code = language_code()
    if rules is None:
        chosen = rw.Language("en" if code is None else code, [TRANSLATIONS])
    else:
        chosen = rules.language(code, TRANSLATIONS)
    click.get_current_context().meta[_LANGUAGE] = chosen
    return chosen


def language_code() -> str | None:
    """What ``--language`` gave, for the ``say`` of an event or a refusal."""
    ctx = click.get_current_context(silent=True)
    return ctx.meta.get(_CODE) if ctx else None


def language() -> rw.Language:
    """English, until :func:`use_language` has been called."""
    ctx = click.get_current_context(silent=True)
    return (ctx.meta.get(_LANGUAGE) if ctx else None) or rw.Language()


def say(key: str, /, **fields: object) -> str:
    return language().say(f"cli-{key}", WORDS[key], **fields)


def called(*names: str) -> str:
    """What the language calls these units, sides or other words of the game."""
    return ", ".join(map(language().name, names))
