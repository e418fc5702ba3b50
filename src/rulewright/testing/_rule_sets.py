"""What the laws need to know of a rule set."""

from __future__ import annotations

from typing import Any

import rulewright as rw


def added_groups(rules: rw.RuleSet) -> list[str]:
    """The groups of rules that are not the game's own."""
    return list(dict.fromkeys(rule.group for rule in rules.running_order if rule.added))


def field_owner(rules: rw.RuleSet, name: str) -> str | None:
    """The rule that brings a field, if it is a rule rather than a plugin."""
    field = rules.declared(rw.UnitField).get(name) or rules.declared(rw.GameField).get(name)
    owner = rules.owner(field) if field else None
    return owner if owner and "." in owner else None


def implements(rules: rw.RuleSet, hook: rw.Hook[..., Any, Any]) -> bool:
    """Whether the hook has a rule. A plugin's own hook of the same name does not count."""
    return rules.query(None, lambda turn, _: turn.implements(hook))


def has_fog(rules: rw.RuleSet) -> bool:
    return implements(rules, rw.hooks.sight) or implements(rules, rw.hooks.conceal)


def guess_refusal(rules: rw.RuleSet, state: rw.State, side: str) -> str | None:
    """Why the engine makes no guess for the side, if it makes none: some secret has no rule to guess it."""
    try:
        rules.reseed(state, 0, side)
    except rw.RuleError as error:
        if rw.culprit(error) is not None:
            raise
        return str(error)
    return None
