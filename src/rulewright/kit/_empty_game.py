"""A game of nothing, in which to assemble rules that are no game: for a kit, or to list their contents."""

from __future__ import annotations

import contextlib
from typing import Any

import rulewright as rw
from rulewright import hooks

NEWCOMERS = rw.ScenarioField[tuple[rw.UnitEntry, ...]]("kit_units", (), "The objects that set-up is to see.")


class EmptyGame:
    """It has no orders, and nobody acts."""

    manifest = rw.Plugin("kit", "Rules for a host's own objects.")

    @rw.rule(hooks.setup, phase="units", owns=[NEWCOMERS])
    def objects(self, turn: rw.Turn, scenario: rw.Scenario) -> None:
        """Set-up rules see each of the host's objects as a unit."""
        for entry in scenario[NEWCOMERS]:
            turn.add(entry.id, entry.side, entry.kind, "", entry.values)

    # Only to make this a game. It is then left out, so that plugins can tell that nobody takes turns.
    @rw.rule(hooks.actors, alongside=[hooks.actors])
    def host(self, turn: rw.Turn) -> list[str]:
        """The host decides who acts."""
        return []


def is_not_a_game(error: rw.AssemblyError) -> bool:
    """Whether assembly failed only because a plugin was given in the place of a game."""
    return "is not a game" in str(error)


def game_for(plugin: Any) -> rw.RuleSet:
    """A game to which the plugin can be added: the empty one if it needs none, or else an installed one."""
    empty = rw.assemble(EmptyGame())
    try:
        empty.changed(add=[plugin])
    except rw.AssemblyError:
        for name in rw.installed():
            with contextlib.suppress(rw.AssemblyError):
                game = rw.assemble(name)
                game.changed(add=[plugin])
                return game
        raise
    return empty
