"""Declaring a verb, so that property tests can find it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .._core.base.declarations import Declaration


class Verb(Declaration):
    """Declares a function of the turn, some units and keyword values, for ``check_rules`` to run in a kit.

    Any such function can be given to ``kit.run`` without this. The values that tests give it come from its
    annotations: numbers, flags, literals, enums and classes of declaration.
    """

    unique = False

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function.__name__, (function.__doc__ or "").partition("\n")[0])
        self.function = function
        """The function."""
