"""The options that several commands have."""

from __future__ import annotations

import functools
import json
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import attrs
import click

from ._words import language_option

F = TypeVar("F", bound=Callable[..., Any])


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
players_option = click.option(
    "--players",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many play, in a game that lets you choose.",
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
allow_changes_option = click.option(
    "--allow-changes",
    is_flag=True,
    help="Open a saved match although its rules are not those that it was played under.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object instead of text.")
bot_option = click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="[SIDE=]NAME",
    help="The bot for one side, or for all. Repeatable. By default greedy or random, or best for --human.",
)


def gathered(name: str, cls: type[Any]) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command one parameter, an instance of an attrs class, in place of one for each attribute."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command)
        def gathering(**given: Any) -> None:
            instance = cls(**{key: given.pop(key) for key in attrs.fields_dict(cls)})
            command(**{name: instance}, **given)

        return gathering

    return decorate


def rules_options(command: F) -> F:
    """Gives a command the attributes of ``RuleOptions``."""
    for option in (limit_option, players_option, set_option, without_option, add_option):
        command = option(command)
    return command


def assembly_options(command: F) -> F:
    """Gives a command ``seed``, ``as_json``, and all of ``rules_options``."""
    for option in (language_option, json_option, rules_options, seed_option):
        command = option(command)
    return command


def game_options(command: F) -> F:
    """Gives a command ``ruleset``, ``scenario`` and ``terrains``, and all of ``assembly_options``."""
    return ruleset_argument(scenario_argument(terrain_option(assembly_options(command))))
