"""The rule set that a command's options ask for."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import attrs
import click

import rulewright as rw


@attrs.frozen
class RuleOptions:
    """``--add``, ``--without``, ``--set``, ``--players`` and ``--limit``."""

    add: Sequence[str]
    without: Sequence[str]
    settings: Mapping[str, Any]
    players: int | None
    limits: Mapping[str, int]

    def assemble(self, ruleset: str) -> rw.RuleSet:
        rules = rw.assemble(ruleset, self.add, self.without, self.settings, limits=self.limits)
        players = self.players_setting(rules)
        for name, count in players.items():
            if rw.Names(self.settings).find(name) and rules.settings[name] != count:
                raise click.UsageError(f"--players and --set {name} disagree. Keep one.")
        return rules.changed(settings=players) if players else rules

    def players_setting(self, rules: rw.RuleSet) -> dict[str, int]:
        """The setting that ``--players`` gives, which is empty without that option."""
        if self.players is None:
            return {}
        # A game that is built on another has that one's setting.
        names = [name for name in rules.settings if name.endswith(".players")]
        own = f"{rules.name}.players"
        if own not in names and len(names) != 1:
            raise rw.RulewrightError(
                f"--players: {rules.name} has no setting for how many play. Leave it out."
            )
        return {own if own in names else names[0]: self.players}
