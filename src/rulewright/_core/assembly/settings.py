"""The values of limits and settings: their defaults, then what declarations give, then the host's own."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Protocol

from ..base.equality import only_equals_default, same
from ..base.errors import AssemblyError
from ..base.fields import Field, Limit, Setting, renamed
from ..base.names import Names, quote
from .gather import Declarations
from .recipe import Recipe


class Codec(Protocol):
    """Converts fields' values from and to data, which the core leaves to a service."""

    def read(
        self, given: Mapping[Field[Any], Any], what: str, limits: Mapping[str, int] | None
    ) -> dict[str, Any]: ...

    def write(self, values: Mapping[Field[Any], Any]) -> dict[str, Any]: ...


class Configuration:
    """A recipe's limits and settings, checked."""

    def __init__(self, recipe: Recipe, declarations: Declarations, codec: Codec) -> None:
        self._declarations, self._codec = declarations, codec
        self._settings = self._fields(Setting)
        self.limits = _defaults(self._fields(Limit)) | self._read(Limit, recipe.limits, None)
        declared = self._declared_settings()
        given = self._read(Setting, recipe.settings, self.limits)
        self._own = {name: it for name, it in given.items() if not same(it, declared[name], exactly=True)}
        self.settings = declared | self._own

    def own_settings(self) -> dict[str, Any]:
        """As JSON data, those that the host has changed from what the declarations give."""
        return self._codec.write({self._settings[name]: value for name, value in self._own.items()})

    def changed_settings(self) -> dict[str, Any]:
        """As JSON data, those that are not at their defaults."""
        values = ((self._settings[name], value) for name, value in self.settings.items())
        return self._codec.write(
            {field: it for field, it in values if it != field.default or only_equals_default(field, it)}
        )

    def _fields(self, kind: type[Field[Any]]) -> dict[str, Field[Any]]:
        return {field.name: field for field in self._declarations.active if isinstance(field, kind)}

    def _read(
        self, kind: type[Field[Any]], given: Mapping[str, Any], limits: Mapping[str, int] | None
    ) -> dict[str, Any]:
        if not given:
            return {}
        fields, what = self._fields(kind), kind.__name__.lower()
        given = renamed(given, fields)
        for name in given:
            if name not in fields:
                rule = self._declarations.absent.get(name)
                hint = (
                    f"It belongs to {rule}, which is not assembled."
                    if rule
                    else Names(fields).hint(str(name))
                )
                raise AssemblyError(f"There is no {what} {quote(name)}. {hint}")
        return self._codec.read({fields[name]: value for name, value in given.items()}, what, limits)

    def _declared_settings(self) -> dict[str, Any]:
        """Every setting's value before the host has given any."""
        values, absent = _defaults(self._settings), self._declarations.absent
        givers = [
            (it, given) for it in self._declarations.active if (given := it.default_settings(self.limits))
        ]
        for item, given in sorted(givers, key=lambda giver: giver[0].name):
            # Like a scenario, a declaration may name what belongs to a removed rule.
            wanted = {name: given[name] for name in given if name in values or name not in absent}
            try:
                values |= self._read(Setting, wanted, self.limits)
            except AssemblyError as error:
                raise AssemblyError(f"{type(item).__name__} {item.name!r}: {error}") from None
        return values


def _defaults(fields: Mapping[str, Field[Any]]) -> dict[str, Any]:
    return {name: fields[name].default for name in sorted(fields)}
