"""Checking that a game's function takes what it will be called with."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..._core.base.errors import AssemblyError
from ..._core.rules.hook import signature_of


def require_parameters(
    function: Callable[..., Any], names: tuple[str, ...], title: str, advice: str = ""
) -> None:
    """Raise ``AssemblyError`` unless the function can be called with one argument for each name."""
    try:
        signature_of(function).bind(*names)
    except (TypeError, ValueError):
        raise AssemblyError(f"{title} must be a function of ({', '.join(names)}). {advice}".strip()) from None
