"""``rulewright check``: the laws of ``rulewright.testing``, from the shell."""

from __future__ import annotations

import os
import warnings

import attrs
import click

import rulewright as rw

from .._assembly import RuleOptions
from .._messages import FAILED, echo, need, print_json
from .._options import game_options, gathered
from .._replacements import replacement_warnings
from .._tiled_maps import open_maps
from .._words import use_language


@click.command("check")
@game_options
@click.option(
    "--games",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many to play. By default some seconds' worth.",
)
@click.option(
    "--max-steps",
    type=click.IntRange(min=1),
    default=1_000,
    metavar="N",
    help="The steps within which every game must end. By default 1,000.",
)
@gathered("given", RuleOptions)
def command(
    ruleset: str,
    scenario: str | None,
    terrains: dict[str, str | None],
    seed: str | None,
    given: RuleOptions,
    as_json: bool,
    games: int | None,
    max_steps: int,
) -> None:
    """Check the laws that every rule set must keep, on generated games.

    Without a SCENARIO it makes up small ones. A broken law exits with 1, and prints a short game that shows
    it, as Python to paste into a test.
    """
    rules = given.assemble(ruleset)
    use_language(rules)
    need("test", "check", "hypothesis")
    # Hypothesis scans entry points on import, and a third party's damaged list must stop no command.
    os.environ.setdefault("HYPOTHESIS_NO_PLUGINS", "1")
    from rulewright.testing import CheckFailed, check_rules

    [start] = open_maps(rules, terrains, scenario)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*every law holds")  # That is the report, printed below.
            report = check_rules(rules, start, games=games, max_steps=max_steps, seed=seed or 0)
    except CheckFailed as failed:
        changes = {
            "add": list(given.add),
            "without": list(given.without),
            "settings": {**given.settings, **given.players_setting(rules)},
            "limits": given.limits,
        }
        arguments = [repr(ruleset), *(f"{name}={value!r}" for name, value in changes.items() if value)]
        assembly = f"\n\nrules = rw.assemble({', '.join(arguments)})\n"
        script = "import rulewright as rw\n" + failed.reproduction.replace("\n\n", assembly, 1)
        if as_json:
            found = {
                name: getattr(failed, name)
                for name in ("law", "rule", "detail", "scenario", "seed", "orders")
            }
            print_json({"ruleset": rules.name, "passed": False, **found, "reproduction": script})
        else:
            echo(str(failed).removesuffix(failed.reproduction) + script)
        raise SystemExit(FAILED) from None
    report = attrs.evolve(report, warnings=(*report.warnings, *replacement_warnings(rules)))
    if as_json:
        print_json({"ruleset": rules.name, "passed": True, **rw.plain(report)})
    else:
        echo(str(report))
