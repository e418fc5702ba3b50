"""Declaring a hook."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any, Generic, Literal, ParamSpec, TypeVar, overload

from ..base.declarations import Declaration
from ..base.errors import AssemblyError

P = ParamSpec("P")
R = TypeVar("R")
A = TypeVar("A")
Results = Literal["none", "first", "all"]


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    """A function's signature, even where an annotation names what is imported only for type checkers."""
    try:
        return inspect.signature(function)
    except NameError:  # From Python 3.14, this is when annotations are worked out.
        if sys.version_info >= (3, 14):
            from annotationlib import Format

            return inspect.signature(function, annotation_format=Format.STRING)
        raise


class Hook(Declaration, Generic[P, R, A]):
    """A point at which rules run. Make one with :func:`hook`, and run it with ``turn.call``."""

    def __init__(
        self,
        function: Callable[P, R],
        results: Results,
        phases: Iterable[str],
        default_phase: str | None,
        until: str | None,
        portable: bool = False,
    ) -> None:
        super().__init__(function.__name__, inspect.cleandoc(function.__doc__ or ""))
        self.__doc__, self.__module__ = self.doc, function.__module__
        self.signature = signature_of(function)
        """The signature that its rules have."""
        self.parameters = tuple(self.signature.parameters)
        self.results = results
        self.phases = tuple(phases)
        self.default_phase = default_phase
        self.until = until
        self.portable = portable
        """Whether, although a game declares it, it is also called outside that game."""
        if self.parameters[:1] != ("turn",) or len(self.parameters) > 2:
            raise AssemblyError(f"The hook {self.name} must take `turn` and at most one subject.")
        if results not in ("none", "first", "all"):
            raise AssemblyError(f"The hook {self.name} must have results of 'none', 'first' or 'all'.")
        if default_phase is not None and default_phase not in self.phases:
            raise AssemblyError(f"The hook {self.name} has no phase {default_phase!r} to be its default.")
        if until is not None and not (until.isidentifier() and len(self.parameters) == 2):
            raise AssemblyError(f"In the hook {self.name}, `until` must name an attribute of the subject.")


AnyHook = Hook[..., Any, Any]


def hooks_in(module: ModuleType) -> list[AnyHook]:
    return [value for value in vars(module).values() if isinstance(value, Hook)]


@overload
def hook(function: Callable[P, None], /) -> Hook[P, None, None]: ...
@overload
def hook(
    *,
    results: Literal["none"] = "none",
    phases: Iterable[str] = (),
    default_phase: str | None = None,
    until: str | None = None,
    portable: bool = False,
) -> Callable[[Callable[P, None]], Hook[P, None, None]]: ...
@overload
def hook(
    *,
    results: Literal["first"],
    phases: Iterable[str] = (),
    default_phase: str | None = None,
    until: str | None = None,
    portable: bool = False,
) -> Callable[[Callable[P, R]], Hook[P, R, R]]: ...
@overload
def hook(
    *,
    results: Literal["all"],
    phases: Iterable[str] = (),
    default_phase: str | None = None,
    until: str | None = None,
    portable: bool = False,
) -> Callable[[Callable[P, R | None]], Hook[P, R | None, list[R]]]: ...
def hook(
    function: Callable[..., Any] | None = None,
    /,
    *,
    results: Results = "none",
    phases: Iterable[str] = (),
    default_phase: str | None = None,
    until: str | None = None,
    portable: bool = False,
) -> Any:
    """Declare a hook from a function's name, signature and docstring. Its body never runs.

    It takes ``turn`` and at most one more argument, its subject. To give its rules more later, add attributes
    to the subject, so that their signatures stay the same.

    :param results: With ``"none"`` every rule runs and returns nothing. With ``"first"`` the first result
        that is not None ends the call and is its answer. With ``"all"`` the answer lists those results.
    :param phases: Names that order its rules. Each rule must then name one, unless there is a default.
    :param default_phase: The phase of a rule that names none.
    :param until: An attribute of the subject: once it is true, no further rule runs.
    :param portable: For a hook of an installed game: one of its public functions calls it in any game or kit.
        A kit refuses rules of the game's other hooks, and of an installed plugin's that has no ``Verb``.
    """

    def declare(function: Callable[..., Any]) -> Hook[..., Any, Any]:
        return Hook(function, results, phases, default_phase, until, portable)

    return declare if function is None else declare(function)
