"""Raw entries, whose keys may be in any case, and changes to them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import rulewright as rw

Table = dict[str, Any]


def key_in(table: Table, name: str) -> str:
    """The key as the table writes it, in whatever case."""
    return name if name in table else next((key for key in table if rw.fold(key) == name), name)


def value_in(table: Table, name: str) -> Any:
    return table.get(key_in(table, name))


def name_of(entry: Table) -> Any:
    return value_in(entry, "name")


def without(table: Table, name: str) -> Table:
    dropped = key_in(table, name)
    return {key: value for key, value in table.items() if key != dropped}


def is_reference(given: Any) -> bool:
    """Whether it stands for an entry of a catalogue: as its name, or as a patch to it."""
    return isinstance(given, str) or (isinstance(given, dict) and value_in(given, "patch") is True)


def patched(table: Table, changes: Table) -> Table:
    """A copy with the changes. Inner tables, such as a ``reward``, are changed key by key too."""
    result, spelling = dict(table), {rw.fold(key): key for key in table}
    for written, value in changes.items():
        key = spelling.pop(rw.fold(written), written)
        both = isinstance(value, dict) and isinstance(result.get(key), dict)
        result[key] = patched(result[key], value) if both else value
    return result


class FamilyMember(Table):
    """A monster with its family's defaults. It remembers which keys are whose, for later patches."""

    def __init__(self, own: Table, defaults: Table) -> None:
        super().__init__(own | inherited(own, defaults))
        self.own, self.defaults = own, defaults


def inherited(own: Table, defaults: Table) -> Table:
    """The defaults for which the monster has no value of its own. Its ``data`` is filled in key by key."""
    taken = set(map(rw.fold, own)) if defaults else ()
    found = {key: value for key, value in defaults.items() if rw.fold(key) not in taken}
    own_data, default_data = value_in(own, "data"), value_in(defaults, "data")
    if (
        isinstance(own_data, dict)
        and isinstance(default_data, dict)
        and default_data.keys() - own_data.keys()
    ):
        found[key_in(own, "data")] = default_data | own_data
    return found


def families_of(monsters: Iterable[Any]) -> rw.Names:
    return rw.Names(filter(None, (family_of(monster) for monster in monsters if isinstance(monster, dict))))


def family_of(monster: Table) -> str | None:
    family = value_in(monster, "family")
    return rw.fold(family) if isinstance(family, str) else None
