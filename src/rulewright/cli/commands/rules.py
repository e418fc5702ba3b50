"""``rulewright rules``"""

from __future__ import annotations

import contextlib
import json
import warnings
from collections.abc import Mapping
from importlib.metadata import entry_points
from itertools import groupby
from typing import Any

import click

import rulewright as rw
from rulewright import bots
from rulewright.kit._empty_game import game_for, is_not_a_game

from .._assembly import RuleOptions
from .._messages import print_json
from .._options import (
    gathered,
    json_option,
    rules_options,
)
from .._replacements import replacement_warnings
from .._words import language_option, say, use_language
from ..terminal.screen import Screen, joined, text


@click.command("rules", short_help="List what is installed, or the rules and settings of a game or plugin.")
@click.argument("ruleset", required=False)
@rules_options
@json_option
@language_option
@gathered("given", RuleOptions)
def command(ruleset: str | None, given: RuleOptions, as_json: bool) -> None:
    """List the installed games and plugins, or the rules of RULESET in running order, with its settings.

    RULESET may also be a plugin that is not a game, by its name or as a Python file.
    """
    if ruleset is not None:
        try:
            rules = given.assemble(ruleset)
            data = _describe(rules)
        except rw.AssemblyError as error:
            if not is_not_a_game(error):
                raise
            with warnings.catch_warnings(action="ignore", category=rw.RulewrightWarning):  # Of idle rules.
                try:
                    game = game_for(ruleset)
                except rw.AssemblyError as failure:
                    failure.add_note(f"To list it in its game, run: rulewright rules GAME --add {ruleset}")
                    raise
                rules = game.changed([ruleset, *given.add], given.without, given.settings)
            data = _describe_plugin(ruleset, rules, game)
        use_language(rules)
        show = _show_rules
    elif given.add or given.without or given.settings or given.limits:
        raise click.UsageError("Name the game that these options change, as in 'rulewright rules skirmish'.")
    else:
        use_language(None)
        data, show = {"installed": [_installed(name) for name in rw.installed()]}, _show_installed
    if as_json:
        print_json(data)
    else:
        show(Screen(), data)


def _summary(doc: str) -> str:
    return " ".join(doc.strip().split("\n\n")[0].split())


def _installed(name: str) -> dict[str, Any]:
    """One plugin that is broken must not hide the others."""
    try:
        return {"name": name, "kind": "game", "doc": _summary(rw.assemble(name).doc)}
    except rw.AssemblyError as error:
        if not is_not_a_game(error):
            return {"name": name, "kind": "broken", "doc": str(error)}
    return {"name": name, "kind": "plugin", "doc": _summary(_plugin_doc(name))}


def _plugin_doc(name: str) -> str:
    doc = None
    with contextlib.suppress(Exception):  # This scan fails on any package's damaged list of entry points.
        plugin = entry_points(group="rulewright")[name].load()
        manifests = (each for each in getattr(plugin, "__dict__", {}).values() if isinstance(each, rw.Plugin))
        doc = next((manifest.doc for manifest in manifests if manifest.name == name), "") or plugin.__doc__
    return doc or ""


def _show_installed(screen: Screen, data: Mapping[str, Any]) -> None:
    for kind, title in {"game": "games", "plugin": "plugins", "broken": "broken"}.items():
        if found := [each for each in data["installed"] if each["kind"] == kind]:
            screen.say(say(title), "bold underline")
            screen.table([[text(each["name"], "bold"), each["doc"]] for each in found])
            screen.say()
    screen.say(say("try-rules"), "dim")


def _describe(rules: rw.RuleSet) -> dict[str, Any]:
    def values(fields: Mapping[str, rw.Field[Any]], given: Mapping[str, Any]) -> dict[str, Any]:
        return {
            name: {
                "value": rw.plain(value),
                "default": rw.plain(fields[name].default),
                "doc": fields[name].doc,
            }
            for name, value in given.items()
        }

    keys = ("id", "group", "plugin", "hook", "phase", "sentence")
    return {
        "ruleset": rules.name,
        "doc": rules.doc,
        "rules": [{key: getattr(rule, key) for key in keys} for rule in rules.running_order],
        "settings": values(rules.declared(rw.Setting), rules.settings),
        "limits": values(rules.declared(rw.Limit), rules.limits),
        "scenarios": {name: scenario.doc for name, scenario in rules.declared(rw.NamedScenario).items()},
        "bots": {name: bot.doc for name, bot in bots.available(rules).items()},
        "warnings": replacement_warnings(rules),
    }


def _describe_plugin(name: str, rules: rw.RuleSet, game: rw.RuleSet) -> dict[str, Any]:
    """What the rules have beyond those of the game, to which the plugin has been added."""
    data, base = _describe(rules), _describe(game)
    added = {
        key: {name: item for name, item in data[key].items() if name not in base[key]}
        for key in ("settings", "limits", "scenarios", "bots")
    }
    own = [rule for rule in data["rules"] if rule not in base["rules"]]
    return data | added | {"ruleset": name, "doc": _plugin_doc(name), "rules": own}


def _show_rules(screen: Screen, data: Mapping[str, Any]) -> None:
    screen.say(joined([text(data["ruleset"], "bold"), _summary(data["doc"])], ": "))
    for hook, rules in groupby(data["rules"], key=lambda rule: rule["hook"]):
        screen.title(hook)
        screen.table([[text(r["id"], "cyan"), text(r["phase"] or "", "dim"), r["sentence"]] for r in rules])
    for key in ("settings", "limits"):
        if data[key]:
            screen.title(say(key))
            screen.table(
                [[text(f"{name}={_typed(f['value'])}", "cyan"), _doc(f)] for name, f in data[key].items()]
            )
    for key in ("scenarios", "bots"):
        if data[key]:
            screen.title(say(key))
            screen.table([[text(name, "cyan"), _summary(doc)] for name, doc in data[key].items()])
    for warning in data["warnings"]:
        screen.say()
        screen.say(say("warning", message=warning), "yellow")


def _typed(value: Any) -> str:
    """A value as it is given on the command line."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _doc(field: Mapping[str, Any]) -> str:
    changed = "" if field["value"] == field["default"] else say("default", value=_typed(field["default"]))
    return f"{_summary(field['doc'])} {changed}".strip()
