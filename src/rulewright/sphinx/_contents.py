"""What one plugin brings to a rule set."""

from __future__ import annotations

import importlib
import warnings
from typing import Any, TypeVar

import rulewright as rw
from rulewright import hooks

D = TypeVar("D", bound=rw.Declaration)


class _BlankGame:
    """A game with nothing in it, in which to assemble a plugin that is no game itself."""

    manifest = rw.Plugin("blank")

    @rw.rule(hooks.setup)
    def setup(self, turn: rw.Turn, scenario: rw.Scenario) -> None:
        """Nothing is set up."""

    @rw.rule(hooks.actors)
    def actors(self, turn: rw.Turn) -> None:
        """Nobody acts."""


class PluginContents:
    """A plugin's own rules, orders and declarations, without those of the plugins that it uses.

    :param name: An installed plugin's name, a module's, or ``core``.
    :param game: The game to assemble it with, if it needs one.
    """

    def __init__(self, name: str, game: str | None = None) -> None:
        plugin: Any = None if name == "core" else _find(name)
        with warnings.catch_warnings(
            action="ignore", category=rw.RulewrightWarning
        ):  # Rules may be idle here.
            self.ruleset = rw.assemble(_find(game) if game else _BlankGame(), add=[plugin] if plugin else [])
        self.name = name
        """The prefix of its rules' ids."""
        if plugin and not isinstance(plugin, str):
            manifests = [value for value in vars(plugin).values() if isinstance(value, rw.Plugin)]
            self.name = manifests[0].name if manifests else "local"
        own_hooks = {rule.hook for rule in self.ruleset.running_order if rule.plugin == self.name}
        if not game and {"setup", "actors"} <= own_hooks:  # A game has other rules than it lends.
            self.ruleset = rw.assemble(plugin)
        self.rules = [rule for rule in self.ruleset.running_order if rule.plugin == self.name]

    def owner(self, item: Any) -> str:
        """The id of the rule that brings a declaration or an order type, or else the name of its plugin."""
        return self.ruleset.owner(item) or ""

    def _is_own(self, item: Any) -> bool:
        return self.owner(item).split(".")[0] == self.name

    def orders(self) -> list[type[rw.Order]]:
        return [order for order in self.ruleset.order_types.values() if self._is_own(order)]

    def declarations(self, kind: type[D]) -> list[D]:
        own = [item for item in self.ruleset.declarations if isinstance(item, kind) and self._is_own(item)]
        return [item for item in own if not self._is_borrowed_hook(item)]

    def _is_borrowed_hook(self, item: rw.Declaration) -> bool:
        """A rule may own another plugin's hook, to bring it along. It is listed where it is written."""
        if not isinstance(item, rw.Hook) or not self.rules:
            return False
        return item.__module__.split(".")[0] not in {
            rule.function.__module__.split(".")[0] for rule in self.rules
        }


def _find(name: str) -> Any:
    if name in rw.installed():
        return name
    try:
        return importlib.import_module(name)
    except ImportError as error:
        hint = rw.Names(rw.installed()).hint(name)
        raise rw.RulewrightError(
            f"{name!r} is no installed plugin, nor a module ({error}). {hint}"
        ) from error
