"""The bases of the campaign's orders, each of which carries its own notation."""

from __future__ import annotations

from typing import ClassVar, Self

import attrs

import rulewright as rw

from .._notation.phrase import Phrase


class HiddenRetreatList(tuple[str, ...]):
    """A retreat list that rules can read, but that is left out when its order is written."""

    __slots__ = ()


# These two have no slots, so that they can be mixed with the shared order types, which do.
@attrs.frozen(slots=False)
class _WrittenOrder(rw.Order):
    """An order written as ``Actor: Verb argument``. Subclass :class:`UnitOrder` or :class:`SideOrder`."""

    verbs: ClassVar[tuple[str, ...]]
    """The ways to write its verb, in any case and with or without accents. ``str`` uses the first."""

    @classmethod
    def read(cls, phrase: Phrase) -> Self:
        """The order that a line with one of its verbs gives. By default nothing may follow the verb."""
        phrase.nothing()
        return cls(phrase.actor)

    def argument(self) -> str:
        """What is written after the verb, for ``read`` to read back."""
        return ""

    def __str__(self) -> str:
        argument = self.argument()
        return f"{self.actor}: {self.verbs[0]}{' ' if argument else ''}{argument}"


@attrs.frozen(slots=False)
class UnitOrder(_WrittenOrder):
    """An order for a unit. A subclass has a ``type`` and ``verbs``, and is then read wherever it is owned.

    If something follows its verb, it also overrides two methods. The class method ``read(phrase)`` makes the
    order from a :class:`Phrase`, and ``argument()`` gives the text that ``read`` would read back.
    """

    takes_support: ClassVar[bool] = False
    """Whether support for a unit with this order counts."""

    retreat: tuple[str, ...] = attrs.field(default=(), kw_only=True)
    """The provinces to try, in turn, if the unit is dislodged."""

    def __str__(self) -> str:
        text = _WrittenOrder.__str__(self)
        if not self.retreat or isinstance(self.retreat, HiddenRetreatList):
            return text
        return f"{text}; retirada {', '.join(self.retreat)}"


@attrs.frozen(slots=False)
class SideOrder(_WrittenOrder):
    """An order that belongs to a side and not to a unit. A side gives one a turn.

    It has ``verbs``, ``read`` and ``argument`` as a :class:`UnitOrder` does.
    """
