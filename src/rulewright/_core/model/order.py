"""Orders, and the subjects of the hooks that read, list and limit them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast, dataclass_transform, overload

import attrs

from .refusals import Refusal

T = TypeVar("T")


@dataclass_transform(frozen_default=True)
def _with_inherited_fields(cls: type[T]) -> type[T]:
    """Type checkers pass ``actor`` on to classes marked with ``order`` only from a base that is marked so."""
    return cls


@attrs.frozen
@_with_inherited_fields
class Order(ABC):
    """What an actor is told to do.

    Mark a subclass with :func:`order`. For a notation of your own, give it ``@attrs.frozen``, a ``type`` and
    ``__str__`` instead, and write ``parse_order`` and ``check_order`` rules.
    """

    type: ClassVar[str]
    """Its name in ``describe``, unique in a rule set. A class without one is only a base for others."""
    host_only: ClassVar[bool] = False
    """Whether it is reserved for the host, who gives it through ``apply``."""
    _is_checked_again: ClassVar[bool] = False  # After its side's earlier orders in the step: see `recheck`.

    actor: str
    """The id of the unit that it is for, or a side."""

    def __reduce__(self) -> tuple[Any, ...]:
        # The state that attrs writes for a class with slots would miss the attributes of a subclass without.
        own, slots = cast("tuple[dict[str, Any] | None, dict[str, Any]]", object.__getstate__(self))
        return _restore, (type(self), (own or {}) | slots)

    if not TYPE_CHECKING:  # Hidden, since a type checker cannot see that `order` writes it.

        @abstractmethod
        def __str__(self) -> str:
            """One line that parses back to an equal order."""


def _restore(cls: type[T], attributes: dict[str, Any]) -> T:
    order = object.__new__(cls)
    for name, value in attributes.items():
        object.__setattr__(order, name, value)
    return order


@attrs.frozen
class Line:
    """Text to be read as an order."""

    text: str
    """The text with single plain spaces, straight quotes, plain hyphens and composed accents."""
    side: str | None = None
    """The side that wrote it, where that is known."""


@attrs.define
class Batch:
    """The orders that one actor was given for a step, in the sequence given. Each is legal by itself.

    For the hook ``advise``, it holds all the orders of a side instead.
    """

    actor: str
    """The actor that was given them."""
    orders: tuple[Order, ...]
    """The orders, including any that have been refused."""
    limit: int
    """The actor's ``max_orders``."""
    refusals: dict[int, Refusal] = attrs.field(factory=dict)
    """Set an entry, by the order's place in ``orders``, to refuse it."""


class _Orders(Sequence[Order]):
    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)

    def __repr__(self) -> str:
        return repr(list(self))


class Listing(_Orders):
    """Orders of one type, each built from its item only when it is asked for.

    A ``list_orders`` rule returns one when it has many orders, of which a bot will take just one.
    """

    __slots__ = ("_build", "_items", "order_type")

    def __init__(self, order_type: type[Order], items: Sequence[Any], build: Callable[[Any], Order]) -> None:
        self.order_type = order_type
        self._items = items
        self._build = build

    def __len__(self) -> int:
        return len(self._items)

    @overload
    def __getitem__(self, index: int) -> Order: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Order]: ...
    def __getitem__(self, index: int | slice) -> Order | Sequence[Order]:
        if isinstance(index, slice):
            return tuple(map(self._build, self._items[index]))
        return self._build(self._items[index])

    def __iter__(self) -> Iterator[Order]:
        return map(self._build, self._items)


ListingPart = tuple[int, Sequence[Any], Callable[[Any], Order] | None]
"""One rule's orders in a joined listing: the index after its last, its items, and their builder."""


class Joined(_Orders):
    """Several rules' listings, end to end."""

    __slots__ = ("_length", "_parts", "chosen")

    def __init__(self, parts: list[ListingPart], length: int) -> None:
        self._parts = parts
        self._length = length
        self.chosen: Order | None = None
        """The order that was last taken from it by index."""

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> Order: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Order]: ...
    def __getitem__(self, index: int | slice) -> Order | Sequence[Order]:
        if isinstance(index, slice):
            return tuple(map(self.__getitem__, range(self._length)[index]))
        place = range(self._length)[index] if index < 0 else index
        start = 0
        for end, items, build in self._parts:
            if place < end:
                order: Order = items[place - start] if build is None else build(items[place - start])
                self.chosen = order
                return order
            start = end
        raise IndexError(index)

    def __iter__(self) -> Iterator[Order]:
        return chain.from_iterable(map(build, items) if build else items for _, items, build in self._parts)
