"""Assembling a kit's rules into a game of nothing, and refusing those that could never run in it."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping
from typing import Any

import rulewright as rw
from rulewright import hooks

from ._empty_game import EmptyGame

_NEEDS = {
    hook.name: need
    for need, group in {
        "orders": (
            *(hooks.parse_order, hooks.list_orders, hooks.check_order, hooks.check_batch),
            *(hooks.default_order, hooks.max_orders, hooks.carry_out),
        ),
        "a game's steps": (hooks.resolve,),
        "a game that ends": (hooks.outcome,),
        "players from whom to hide things": (hooks.sight, hooks.conceal),
    }.items()
    for hook in group
}


def assemble_kit(
    rules: tuple[object, ...],
    without: Iterable[str],
    settings: Mapping[str, Any] | None,
    limits: Mapping[str, int] | None,
) -> rw.RuleSet:
    if len(rules) == 1 and isinstance(rules[0], rw.RuleSet) and rules[0].name == EmptyGame.manifest.name:
        if without or settings or limits:
            raise rw.AssemblyError(
                "Another kit's rules keep their settings. Change them with `rules.changed`."
            )
        assembled = rules[0]
    elif any(isinstance(given, rw.RuleSet) for given in rules):
        raise rw.AssemblyError(
            "A kit takes plugins and rules, such as 'damage', and not a whole game's rule set."
        )
    else:
        added = [it for given in rules for it in (given if isinstance(given, (list, tuple)) else [given])]
        assembled = rw.assemble(EmptyGame(), added, without, settings, limits=limits)
    spare = _spare_rules(assembled)
    return assembled.changed(without=spare) if spare else assembled


def first_state(rules: rw.RuleSet, seed: int | str | None) -> rw.State:
    """The state that a kit starts from, which has no units."""
    try:
        state = rules.start({}, seed)
    except rw.InvalidData as error:
        raise rw.AssemblyError(
            f"A set-up rule needs a scenario, and a kit has none ({error.problems[0]}). Leave that rule out."
        ) from None
    if state.units:
        raise rw.AssemblyError(
            f"A set-up rule adds the unit {next(iter(state.units))!r}, which needs a game. "
            "Make an object of your own, and leave that rule out."
        )
    return state


def borrowed_rules(rules: rw.RuleSet) -> list[rw.Rule]:
    return [rule for rule in rules.running_order if rule.plugin != EmptyGame.manifest.name]


def _spare_rules(rules: rw.RuleSet) -> list[str]:
    """The ids of the rules that came with a working rule's group, and only matter in a game.

    :raises AssemblyError: For any other rule that could never run in a kit.
    """
    borrowed = borrowed_rules(rules)
    for rule in borrowed:
        if rule.hook == hooks.actors.name:
            raise rw.AssemblyError(
                f"{rule.plugin!r} is a whole game, whose rule {rule.id} says who acts. Play it with "
                "rw.assemble, or give the kit only some of its rules, by their ids."
            )
    needs = {rule.id: _need(rules, rule.hook) for rule in borrowed}
    for rule in borrowed:
        is_spare = rule.plugin in rw.installed() and needs.get(rule.group, "") is None
        if needs[rule.id] == "orders" or (needs[rule.id] and not is_spare):
            raise rw.AssemblyError(
                f"{rule.id} is a rule of {rule.hook}, so it needs {needs[rule.id]}, and a kit has only "
                f"verbs. Write it as a verb, or leave it out with `without=[{rule.id!r}]`."
            )
    return [id for id, need in needs.items() if need]


def _need(rules: rw.RuleSet, name: str) -> str | None:
    """What the rules of a hook need in order to run, if a kit lacks it."""
    hook = rules.declared(rw.Hook)[name]
    owner = str(rules.owner(hook)).partition(".")[0]
    if not hook.portable and owner in rw.installed() and not _lends_verbs(owner):
        return f"a game that plays by {owner}"
    return _NEEDS.get(name)


@functools.cache
def _lends_verbs(plugin: str) -> bool:
    """Whether an installed plugin's hooks are called by verbs, rather than by the steps of a game."""
    rules = rw.assemble(EmptyGame(), [plugin])
    is_game = any(rule.hook == hooks.actors.name for rule in borrowed_rules(rules))
    return not is_game and bool(rules.declared(rw.Verb))
