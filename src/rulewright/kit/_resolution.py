"""What came of a verb."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import Any, Generic, TypeVar

import rulewright as rw

from ._grids import hosts_at
from ._objects import UNIT_KEYS, Mapper, Reading, identity

T_co = TypeVar("T_co", covariant=True)


class Resolution(Generic[T_co]):
    """The result of running a verb, which :meth:`Kit.run` returns and :meth:`Kit.odds` gives to ``of``."""

    def __init__(
        self,
        value: T_co,
        events: tuple[rw.Event, ...],
        state: rw.State,
        units: Mapping[str, rw.Piece],
        readings: Mapping[Hashable, Reading],
        mapper: Mapper,
    ) -> None:
        self.value = value
        """What the verb returned."""
        self.events = events
        """What happened, in order. Events name units by their ids, which :attr:`objects` looks up."""
        self._state, self._readings, self._mapper = state, readings, mapper
        self._units = {**units, **state.units}  # A unit that was removed stays as it was last.

    @property
    def objects(self) -> dict[str, Any]:
        """The host's objects that took part, bystanders included, by their ids."""
        return {reading.id: reading.thing for reading in self._readings.values()}

    @property
    def removed(self) -> tuple[Any, ...]:
        """The objects whose units a rule has removed. The host should delete them."""
        return tuple(thing for id, thing in self.objects.items() if id not in self._state.units)

    @property
    def added(self) -> tuple[rw.Piece, ...]:
        """The units that a rule has added. The host should make objects for them."""
        known = self.objects
        return tuple(unit for id, unit in self._state.units.items() if id not in known)

    def after(self, thing: object, field_name: str) -> Any:
        """The value that a field of an object, or of an added unit, had when the verb was over.

        It is what the rules wrote. A setter of the host's may have stored something else.
        """
        reading = self._readings.get(identity(thing))
        if reading is not None:
            unit = self._units[reading.id]
        elif isinstance(thing, rw.Piece):
            unit = self._units[thing.id]
        else:
            raise rw.RulewrightError(f"{thing!r} took no part in this verb. Pass it, or list it in `others`.")
        codecs, place = self._mapper.codecs, self._mapper.places.get("at")
        if field_name in codecs:
            return unit[codecs[field_name].field]
        if field_name == "at":
            return hosts_at(self._state.board, unit.at, place.get(thing) if place and reading else None)
        if field_name in UNIT_KEYS:
            return getattr(unit, field_name)
        raise rw.RulewrightError(self._mapper.no_such_field(field_name))

    def __repr__(self) -> str:
        return f"<Resolution {self.value!r}: {len(self.events)} event{'s' * (len(self.events) != 1)}>"
