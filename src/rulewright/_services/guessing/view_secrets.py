"""Refusing a guess where a ``view`` rule keeps a secret that no rule guesses."""

from __future__ import annotations

from collections.abc import Container, Iterator
from typing import Any

from ..._core.base.errors import RuleError
from ..._core.model.state import State
from ..._core.play.engine import Engine
from ..._core.play.knowledge.sight import sight_of
from ..._core.play.knowledge.views import build_view
from ..._core.rules import hooks
from ..._core.rules.turn import Turn


def _hiding_rules(engine: Engine) -> list[str]:
    """The ids of the ``view`` rules that hide something, in a game that has no rule to guess it."""
    if "guess_hidden" in engine.implemented:
        return []
    return [rule.id for rule in engine.rules_of(hooks.view) if rule.phase == "hide"]


def check_view_secrets(engine: Engine, state: State, side: str) -> None:
    """Raise ``RuleError`` if the side's view lacks something public that a rival's view has.

    What is hidden from every side may only be tidied away, so that is left for ``check_rules`` to judge.
    """
    if not (rules := engine.cached(_hiding_rules)):
        return
    in_sight = sight_of(Turn(engine, state), side).units if engine.has_fog else state.units

    def shown_to(viewer: str | None) -> dict[str, Any]:
        view = build_view(engine, state, viewer, everything=viewer is None)
        return dict(_public_values(engine, view, in_sight))

    own = shown_to(side)
    for name, value in shown_to(None).items():
        if own.get(name) != value and any(shown_to(rival).get(name) == value for rival in state.sides):
            raise RuleError(
                f"The view for {side} hides {name}, and no rule guesses it, so that side's bots and odds "
                f"would know it. Write a `guess_hidden` rule for what {' or '.join(rules)} hides, or hide "
                "units with a `sight` or `conceal` rule, and fields with `seen_by=`."
            )


def _public_values(engine: Engine, view: dict[str, Any], units: Container[str]) -> Iterator[tuple[str, Any]]:
    """What a view has of these units and of the fields that are declared public, each with a name for it."""
    # Under fog, a rule may take out of a field the mentions of units that are out of sight.
    for name, field in () if engine.has_fog else engine.game_fields.items():
        if field.seen_by == "everyone" and name in view:
            entries = view[name].items() if isinstance(view[name], dict) else [("", view[name])]
            yield from ((f"{name}.{key}".removesuffix("."), value) for key, value in entries)
    words = {"at": "cell", "kind": "kind"}
    words |= {name: name for name, field in engine.unit_fields.items() if field.seen_by == "everyone"}
    for id, unit in view["units"].items():
        if id in units:
            yield from ((f"the {word} of {id}", unit.get(key)) for key, word in words.items())
