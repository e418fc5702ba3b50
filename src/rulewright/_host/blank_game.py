"""A game in which to assemble a plugin that is no game itself, so that its contents can be listed."""

from __future__ import annotations

import contextlib
from typing import Any

import rulewright as rw
from rulewright import hooks


class BlankGame:
    """A game with nothing in it."""

    manifest = rw.Plugin("blank")

    @rw.rule(hooks.setup)
    def setup(self, turn: rw.Turn, scenario: rw.Scenario) -> None:
        """Nothing is set up."""

    @rw.rule(hooks.actors)
    def actors(self, turn: rw.Turn) -> None:
        """Nobody acts."""


def is_not_a_game(error: rw.AssemblyError) -> bool:
    """Whether assembly failed only because a plugin was given in the place of a game."""
    return "is not a game" in str(error)


def game_for(plugin: Any) -> rw.RuleSet:
    """A game to which the plugin can be added: a blank one if it needs none, or else an installed one."""
    blank = rw.assemble(BlankGame())
    try:
        blank.changed(add=[plugin])
    except rw.AssemblyError:
        for name in rw.installed():
            with contextlib.suppress(rw.AssemblyError):
                game = rw.assemble(name)
                game.changed(add=[plugin])
                return game
        raise
    return blank
