"""What the commands share: options, the choice of bots, exit codes and messages."""

from __future__ import annotations

import contextlib
import importlib.util
import json
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import click

import rulewright as rw

from ._assembly import players_option
from ._words import called, language_option, say

if TYPE_CHECKING:
    from rich.console import Console

F = TypeVar("F", bound=Callable[..., Any])

FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130


def echo(message: object, *, stderr: bool = False) -> None:
    """Write any number of lines, with whatever a terminal would obey written out as an escape."""
    lines = "\n".join(map(rw.printable, str(message).split("\n")))
    print(lines, file=sys.stderr if stderr else sys.stdout, flush=True)


def warn(message: object) -> None:
    """Write a message to stderr, after all that has been printed."""
    sys.stdout.flush()
    echo(message, stderr=True)


@contextlib.contextmanager
def plain_warnings(*, last: bool = False) -> Iterator[None]:
    """Print each of the SDK's warnings once, as a plain line. Other warnings go their own way.

    :param last: Hold them until the end, so that they come under a long table, where they are seen.
    """
    given: list[str] = []
    usual = warnings.showwarning

    def show(message: Warning | str, *details: Any, **more: Any) -> None:
        if not isinstance(message, rw.RulewrightWarning):
            usual(message, *details, **more)
        elif str(message) not in given:
            given.append(str(message))
            if not last:
                warn(say("warning", message=str(message)))

    try:
        with warnings.catch_warnings(action="always", category=rw.RulewrightWarning):
            warnings.showwarning = show
            yield
    finally:
        for message in given if last else ():
            warnings.warn(message, rw.RulewrightWarning, stacklevel=1)


def need(extra: str, what: str, *modules: str) -> None:
    """Refuse ``what``, such as a command or an option, unless the modules of its extra are installed."""
    if not all(sys.modules.get(name) or importlib.util.find_spec(name) for name in modules):
        raise rw.RulewrightError(
            f'{what} needs the extra {extra}. In a clone of Rulewright, run: pip install ".[{extra}]"'
        )


def console(*, stderr: bool = False) -> Console:
    """A rich console that reads no markup or emoji codes in text. Names still need ``rw.printable``."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def print_json(data: object) -> None:
    """Write one JSON document to stdout, in ASCII, so that its bytes never depend on the terminal."""
    print(json.dumps(data, indent=2), flush=True)


def parse_value(text: str) -> Any:
    """What was typed after ``=``: a JSON value, true or false in any case, or else the text itself."""
    text = text.strip()
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def pairs(ctx: click.Context, parameter: click.Parameter, given: Iterable[str]) -> dict[str, Any]:
    """The callback of a repeated ``KEY=VALUE`` option."""
    values: dict[str, Any] = {}
    for item in given:
        key, equals, value = (part.strip() for part in item.partition("="))
        if not (key and equals):
            raise click.BadParameter(f"write it as {parameter.metavar}, not as {item!r}.")
        if key in values:
            raise click.BadParameter(f"{key!r} is given twice. Keep one.")
        values[key] = parse_value(value)
    return values


ruleset_argument = click.argument("ruleset")
scenario_argument = click.argument("scenario", required=False)
seed_option = click.option("--seed", metavar="SEED", help="A number or text that fixes the dice.")
add_option = click.option(
    "--add", multiple=True, metavar="RULES", help="Add a Python file, a plugin or a rule id. Repeatable."
)
without_option = click.option(
    "--without", multiple=True, metavar="ID", help="Leave out a rule or a group of rules. Repeatable."
)
set_option = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="KEY=VALUE",
    callback=pairs,
    help="Change a setting. Repeatable.",
)
limit_option = click.option(
    "--limit",
    "limits",
    multiple=True,
    metavar="NAME=VALUE",
    callback=pairs,
    help="Change a limit on input or work. Repeatable.",
)
field_option = click.option(
    "--field",
    "fields",
    multiple=True,
    metavar="PATH=VALUE",
    callback=pairs,
    help="Change a field of the scenario, such as units.duck.hp=2. Repeatable.",
)
terrain_option = click.option(
    "--terrain",
    "terrains",
    multiple=True,
    metavar="OLD=NEW",
    callback=pairs,
    help="Rename a terrain of a Tiled map, such as desert:29=plain. Repeatable.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object instead of text.")
bot_option = click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="[SIDE=]NAME",
    help="The bot for one side, or for all. Repeatable. By default greedy or random, or best for --human.",
)


def rules_options(command: F) -> F:
    """Gives a command ``add``, ``without``, ``settings`` and ``limits``."""
    for option in (limit_option, players_option, set_option, without_option, add_option):
        command = option(command)
    return command


def assembly_options(command: F) -> F:
    """Gives a command ``seed``, ``add``, ``without``, ``settings``, ``limits`` and ``as_json``."""
    for option in (language_option, json_option, rules_options, seed_option):
        command = option(command)
    return command


def game_options(command: F) -> F:
    """Gives a command ``ruleset``, ``scenario`` and ``terrains``, and all of ``assembly_options``."""
    return ruleset_argument(scenario_argument(terrain_option(assembly_options(command))))


def find_side(sides: Iterable[str], name: str, option: str) -> str:
    """The side that was typed for an option, by its id or as the chosen language calls it."""
    names = rw.Names(sides)
    found = names.find(name) or next((side for side in names if rw.fold(called(side)) == rw.fold(name)), None)
    if found is None:
        raise rw.RulewrightError(f"{option}: there is no side {name!r}. {names.hint(name)}")
    return found


def choose_bots(
    rules: rw.RuleSet, sides: Sequence[str], given: Iterable[str], default: str | None = None
) -> dict[str, str]:
    """The name of each side's bot, from the values of ``--bot``."""
    from rulewright import bots

    chosen: dict[str | None, str] = {}
    for item in given:
        named, equals, name = item.rpartition("=")
        side = find_side(sides, named, "--bot") if equals else None
        if side in chosen:
            raise rw.RulewrightError(f"--bot: two bots are given for {side or 'all sides'}. Keep one.")
        chosen[side] = bots.find(rules, name.strip()).name
    default = chosen.get(None, default or ("greedy" if "greedy" in bots.available(rules) else "random"))
    return {side: chosen.get(side, default) for side in sides}
