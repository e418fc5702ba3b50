"""``rulewright schema``: the types of a rule set's JSON, for clients in other languages."""

from __future__ import annotations

import contextlib
import sys
from typing import Any

import click

from rulewright.rpc import schema

from .._assembly import assemble
from .._options import print_json, rules_options, ruleset_argument


@click.command("schema")
@ruleset_argument
@rules_options
def command(
    ruleset: str,
    add: tuple[str, ...],
    without: tuple[str, ...],
    settings: dict[str, Any],
    limits: dict[str, Any],
) -> None:
    """Print the JSON Schema of a game's views, events, orders, refusals and scenarios.

    It also has the params and results of the methods of `rulewright rpc`.
    """
    with contextlib.redirect_stdout(sys.stderr):  # A rule file may print as it is imported.
        rules = assemble(ruleset, add, without, settings, limits)
    print_json(schema(rules))
