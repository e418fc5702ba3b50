"""``rulewright schema``: the types of a rule set's JSON, for clients in other languages."""

from __future__ import annotations

import contextlib
import sys

import click

from rulewright.rpc import schema

from .._assembly import RuleOptions
from .._messages import print_json
from .._options import gathered, rules_options, ruleset_argument


@click.command("schema")
@ruleset_argument
@rules_options
@gathered("given", RuleOptions)
def command(ruleset: str, given: RuleOptions) -> None:
    """Print the JSON Schema of a game's views, events, orders, refusals and scenarios.

    It also has the params and results of the methods of `rulewright rpc`.
    """
    with contextlib.redirect_stdout(sys.stderr):  # A rule file may print as it is imported.
        rules = given.assemble(ruleset)
    print_json(schema(rules))
