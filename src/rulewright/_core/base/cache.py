"""A lookup table that fills itself in."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Cache(dict[K, V]):
    """A dict that works out a missing entry when it is first asked for. A hit runs no Python.

    :param most: The size at which it is emptied, for keys that come from users.
    """

    def __init__(self, make: Callable[[K], V], most: int | None = None) -> None:
        self._make, self._most = make, most

    def __missing__(self, key: K) -> V:
        if self._most is not None and len(self) >= self._most:
            self.clear()
        value = self[key] = self._make(key)
        return value
