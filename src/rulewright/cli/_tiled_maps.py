"""The argument SCENARIO, where it is a Tiled map."""

from __future__ import annotations

import os
from collections.abc import Mapping

import click

import rulewright as rw

_TILED = (".tmx", ".tmj", ".tsx", ".tsj", ".xml")
_TERRAINS = "rulewright.terrains"


def open_maps(
    rules: rw.RuleSet, terrains: Mapping[str, str | None], *scenarios: str | None
) -> list[str | rw.Scenario | None]:
    """Each Tiled map as a scenario for these rules, and any other scenario as it was given."""
    opened = [
        _open(rules, terrains, given) if given and _is_tiled(rules, given) else given for given in scenarios
    ]
    if terrains and opened == list(scenarios):
        raise click.UsageError("--terrain renames the tiles of a Tiled map. Give a .tmx or .tmj as SCENARIO.")
    return opened


def _is_tiled(rules: rw.RuleSet, path: str) -> bool:
    if path.lower().endswith(".json") and os.path.isfile(path):  # As Tiled named its maps until 1.8.
        text = rw.read_text(path, rules.limits)
        return all(f'"{key}"' in text for key in ("layers", "orientation", "tilewidth"))
    return path.lower().endswith(_TILED)


def _open(rules: rw.RuleSet, terrains: Mapping[str, str | None], path: str) -> rw.Scenario:
    from rulewright import maps

    try:
        level = maps.load(path, terrains, rules=rules)
    except rw.InvalidData as error:
        if any(problem.place == "tiles" for problem in error.problems):
            error.add_note("To rename a terrain without Tiled, give --terrain OLD=NEW.")
        raise
    in_play = click.get_current_context().meta.setdefault(_TERRAINS, {})
    in_play.update(dict.fromkeys(map(level.board.terrain, level.board.cells), path))
    scenario = rules.scenario(level.scenario)
    scenario.name = path
    return scenario


def missing_terrain(ctx: click.Context, error: BaseException) -> str | None:
    """What to say if a rule failed in looking up a terrain of the map, as in a game that declares none."""
    for terrain, path in ctx.meta.get(_TERRAINS, {}).items():
        if isinstance(error, KeyError) and error.args == (terrain,):
            return (
                f"{path}: the rule {rw.culprit(error)} knows no terrain {terrain!r}. In Tiled, edit the "
                "tileset and set that tile's Class to one that the game has, or give --terrain OLD=NEW."
            )
    return None
