"""What one plugin brings to a rule set."""

from __future__ import annotations

import functools
import importlib
import warnings
from importlib.metadata import entry_points
from typing import Any, TypeVar

import rulewright as rw
from rulewright.kit._empty_game import EmptyGame, game_for, is_not_a_game

D = TypeVar("D", bound=rw.Declaration)


class PluginContents:
    """A plugin's own rules, orders and declarations, without those of the plugins that it uses.

    :param name: An installed plugin's name, a module's, or ``core``.
    :param game: The game to assemble it with. By default it is any that the plugin fits.
    """

    def __init__(self, name: str, game: str | None = None) -> None:
        plugin: Any = None if name == "core" else _find(name)
        with warnings.catch_warnings(action="ignore", category=rw.RulewrightWarning):  # Of idle rules.
            self.ruleset = _assembled(plugin, game)
        self.name = name
        """The prefix of its rules' ids."""
        if plugin and not isinstance(plugin, str):
            manifests = [value for value in vars(plugin).values() if isinstance(value, rw.Plugin)]
            self.name = manifests[0].name if manifests else _installed_names().get(name, "local")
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
        package = item.__module__.partition(".")[0]
        return isinstance(item, rw.Hook) and _installed_names().get(package, self.name) != self.name


@functools.cache
def _installed_names() -> dict[str, str]:
    """The name of each installed plugin, by its module's."""
    return {point.module: point.name for point in entry_points(group="rulewright")}


def _assembled(plugin: Any, game: str | None) -> rw.RuleSet:
    if plugin is None:
        return rw.assemble(EmptyGame())
    if game:
        return rw.assemble(_find(game), add=[plugin])
    try:
        return rw.assemble(plugin)
    except rw.AssemblyError as error:
        if not is_not_a_game(error):
            raise
    try:
        return game_for(plugin).changed(add=[plugin])
    except rw.AssemblyError as error:
        raise rw.AssemblyError(f"{error} If it is for one game, name that in the option :game:.") from error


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
