"""The values of limits and settings: their defaults, then what declarations give, then the host's own."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..base.errors import AssemblyError
from ..base.fields import Setting
from .gather import Declarations
from .validate import check_values


def declared_settings(declarations: Declarations, limits: Mapping[str, int]) -> dict[str, Any]:
    """Every setting's value before the host has given any."""
    values = check_values(Setting, {}, declarations, limits)
    givers = [(item, given) for item in declarations.active if (given := item.default_settings(limits))]
    for item, given in sorted(givers, key=lambda giver: giver[0].name):
        # Like a scenario, a declaration may name what belongs to a removed rule.
        wanted = {name: given[name] for name in given if name in values or name not in declarations.absent}
        try:
            checked = check_values(Setting, wanted, declarations, limits)
        except AssemblyError as error:
            raise AssemblyError(f"{type(item).__name__} {item.name!r}: {error}") from None
        values |= {name: checked[name] for name in wanted}
    return values
