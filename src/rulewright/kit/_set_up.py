"""What set-up rules give to a host's object, such as the dodge that comes with an ability."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import rulewright as rw
from rulewright import hooks

from ._assembly import borrowed_rules
from ._empty_game import NEWCOMERS

_MOST_KEPT = 1 << 14


class SetUp:
    """Runs the ``setup`` rules on one unit at a time, alone and on no cell.

    A kit remembers no object, so it asks again whenever it reads one. The answers are kept by their input.
    """

    def __init__(self, rules: rw.RuleSet) -> None:
        self._rules = rules
        self._fields = {name: field for name, field in rules.declared(rw.UnitField).items() if field.scenario}
        self._kept: dict[object, Mapping[str, Any]] = {}
        self.has_rules = any(rule.hook == hooks.setup.name for rule in borrowed_rules(rules))

    def gives(self, seed: str, id: str, kind: str, side: str, values: Mapping[str, Any]) -> Mapping[str, Any]:
        """The values that set-up changes in such a unit.

        :raises InvalidData: If a rule reports a mistake in the unit.
        """
        fields = self._fields
        given = {name: it for name, it in values.items() if name in fields and it != fields[name].default}
        key = seed, id, kind, side, frozenset(given.items())
        if (found := self._kept.get(key)) is None:
            data = {name: self._rules.to_data(value, fields[name].type) for name, value in given.items()}
            scenario = {NEWCOMERS.name: [{"id": id, "kind": kind, "side": side, **data}]}
            unit = self._rules.start(scenario, f"{seed}-{id}").units.get(id)
            declared = self._rules.declared(rw.UnitField).items() if unit else ()
            found = {
                name: unit[it] for name, it in declared if unit and unit[it] != given.get(name, it.default)
            }
            if len(self._kept) >= _MOST_KEPT:
                self._kept.clear()
            self._kept[key] = found
        return found
