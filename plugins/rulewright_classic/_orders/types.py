"""Classic's orders. Each names its unit twice: by id as its ``actor``, and as it is written."""

from __future__ import annotations

from typing import ClassVar

import attrs

import rulewright as rw
import rulewright_provinces as provinces

from .._map import label


@attrs.frozen
class Hold(provinces.Hold):
    """``A par H``"""

    type: ClassVar[str] = "hold"

    unit: str
    """The unit as it is written, such as ``A par``."""

    def __str__(self) -> str:
        return f"{self.unit} H"


@attrs.frozen
class Advance(provinces.Advance):
    """``A par - bur``, or ``A lon - bel VIA``"""

    type: ClassVar[str] = "advance"

    unit: str
    """The unit as it is written."""
    via: bool = False
    """Whether it goes by convoy. Reading an order sets this for an army that has no way overland."""

    def __str__(self) -> str:
        return f"{self.unit} - {self.destination}{' VIA' if self.via else ''}"


@attrs.frozen
class Support(provinces.Support):
    """``A mar S A par - bur``, or ``A mar S A par``"""

    type: ClassVar[str] = "support"

    unit: str
    """The unit as it is written."""
    target_unit: str
    """The supported unit as it is written."""
    destination: str | None = None
    """The province or coast to which that unit is to advance, or None if it is to stay."""

    def __str__(self) -> str:
        if self.destination is None:
            return f"{self.unit} S {self.target_unit}"
        return f"{self.unit} S {self.target_unit} - {self.destination}"


@attrs.frozen
class Convoy(provinces.Convoy):
    """``F nth C A lon - bel``"""

    type: ClassVar[str] = "convoy"

    unit: str
    """The fleet as it is written."""
    target_unit: str
    """The army as it is written."""
    destination: str
    """The province to which the army is to advance."""

    def __str__(self) -> str:
        return f"{self.unit} C {self.target_unit} - {self.destination}"


@attrs.frozen
class Retreat(rw.Order):
    """``A bur R par``"""

    type: ClassVar[str] = "retreat"

    destination: str
    """The province, or the coast of it."""
    unit: str
    """The unit as it is written."""

    def __str__(self) -> str:
        return f"{self.unit} R {self.destination}"


@attrs.frozen
class Disband(rw.Order):
    """``A bur D``. Its actor is the unit in a retreat phase, and the unit's power in winter."""

    type: ClassVar[str] = "disband"

    target: str
    """The id of the unit."""
    unit: str
    """The unit as it is written."""

    def __str__(self) -> str:
        return f"{self.unit} D"


@attrs.frozen
class Build(rw.Order):
    """``A par B``. Its actor is a power."""

    type: ClassVar[str] = "build"

    kind: str
    """``army`` or ``fleet``."""
    at: str
    """The province, or the coast of it."""

    def __str__(self) -> str:
        return f"{label(self.kind, self.at)} B"


@attrs.frozen
class Waive(rw.Order):
    """``france: waive``, which gives up one build."""

    type: ClassVar[str] = "waive"

    def __str__(self) -> str:
        return f"{self.actor}: waive"
