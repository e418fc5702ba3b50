"""Marking a function as a rule, and a rule as it stands in a rule set."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Protocol, TypeVar, overload

import attrs
import pluggy

from ..base.declarations import Declaration
from ..base.errors import AssemblyError
from ..model.events import Event, EventType
from .hook import AnyHook, Hook

if TYPE_CHECKING:
    from .turn import Turn

P = ParamSpec("P")
R = TypeVar("R")
S = TypeVar("S")
Owner = TypeVar("Owner")
Allowed = TypeVar("Allowed", covariant=True)
Own = TypeVar("Own", covariant=True)
Wanted = TypeVar("Wanted", contravariant=True)
F = TypeVar("F", bound=Callable[..., Any])

PROJECT = "rulewright"

hookimpl = pluggy.HookimplMarker(PROJECT)
"""pluggy's own marker, for a wrapper or a function that takes only some of a hook's arguments.

The function is named after its hook, or is also marked with :func:`rule`, above this marker.
"""


@attrs.frozen
class Marking:
    """What ``rule`` was told about a function."""

    hook: str
    id: str | None = None
    phase: str | None = None
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    requires: tuple[str, ...] = ()
    replaces: tuple[str, ...] = ()
    owns: tuple[Declaration | type, ...] = ()
    on: tuple[type | str, ...] = ()  # Classes of subject, or names of events.
    event_names: tuple[str, ...] = ()  # Those of `on` that were given as text, and so may be misspelt.
    in_listing: bool = False
    full_signature: bool = False
    secret: bool = False
    alongside: tuple[str, ...] = ()
    rank: tuple[int, ...] = (0,)  # Orders the rules of one phase, ahead of their ids.

    def takes(self, kind: type | str) -> bool:
        """Whether the rule runs for subjects of this class, or for events of this name."""
        return not self.on or (kind in self.on if isinstance(kind, str) else issubclass(kind, self.on))  # type: ignore[arg-type]


class _Fitting(Protocol[P, Allowed, Own]):
    """A function whose own return type is one that the hook allows. Only overloads can ask for both."""

    @overload
    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Allowed: ...
    @overload
    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Own: ...  # type: ignore[overload-cannot-match]


class _Marker(Protocol[P, Wanted]):
    @overload
    def __call__(self, function: _Fitting[P, Wanted, R], /) -> Callable[P, R]: ...
    @overload
    def __call__(
        self, function: _Fitting[Concatenate[Owner, P], Wanted, R], /
    ) -> Callable[Concatenate[Owner, P], R]: ...


class _NarrowMarker(Protocol[S, Wanted]):
    @overload
    def __call__(self, function: _Fitting[[Turn, S], Wanted, R], /) -> Callable[[Turn, S], R]: ...
    @overload
    def __call__(
        self, function: _Fitting[[Owner, Turn, S], Wanted, R], /
    ) -> Callable[[Owner, Turn, S], R]: ...


Ids = str | Iterable[str]
Events = EventType | str | tuple[EventType | str, ...]


@overload
def rule(
    hook: Hook[P, R, Any],
    *,
    id: str | None = None,
    phase: str | None = None,
    before: Ids = (),
    after: Ids = (),
    requires: Ids = (),
    replaces: Ids = (),
    owns: Iterable[Declaration | type] = (),
    in_listing: bool = False,
    secret: bool = False,
    alongside: Iterable[AnyHook] = (),
) -> _Marker[P, R]: ...
@overload
def rule(  # A trigger gets the event, even where `on` is an order.
    hook: Hook[[Turn, Event], R, Any],
    *,
    on: type | tuple[type, ...] | Events,
    id: str | None = None,
    phase: str | None = None,
    before: Ids = (),
    after: Ids = (),
    requires: Ids = (),
    replaces: Ids = (),
    owns: Iterable[Declaration | type] = (),
    in_listing: bool = False,
    secret: bool = False,
    alongside: Iterable[AnyHook] = (),
) -> _NarrowMarker[Event, R]: ...
@overload
def rule(
    hook: Hook[P, R, Any],
    *,
    on: type[S],
    id: str | None = None,
    phase: str | None = None,
    before: Ids = (),
    after: Ids = (),
    requires: Ids = (),
    replaces: Ids = (),
    owns: Iterable[Declaration | type] = (),
    in_listing: bool = False,
    secret: bool = False,
    alongside: Iterable[AnyHook] = (),
) -> _NarrowMarker[S, R]: ...
@overload
def rule(
    hook: Hook[P, R, Any],
    *,
    on: tuple[type, ...] | Events,
    id: str | None = None,
    phase: str | None = None,
    before: Ids = (),
    after: Ids = (),
    requires: Ids = (),
    replaces: Ids = (),
    owns: Iterable[Declaration | type] = (),
    in_listing: bool = False,
    secret: bool = False,
    alongside: Iterable[AnyHook] = (),
) -> _NarrowMarker[Any, R]: ...
def rule(
    hook: Hook[..., Any, Any],
    *,
    on: type | tuple[type, ...] | Events = (),
    id: str | None = None,
    phase: str | None = None,
    before: Ids = (),
    after: Ids = (),
    requires: Ids = (),
    replaces: Ids = (),
    owns: Iterable[Declaration | type] = (),
    in_listing: bool = False,
    secret: bool = False,
    alongside: Iterable[AnyHook] = (),
) -> Any:
    """Mark a function or method as a rule of a hook. Its docstring describes it in listings.

    :param on: Run only for subjects of this class or these classes, such as one type of order. For
        ``on_event`` it takes event types, or the names of ones that the rule set has.
    :param id: A full id, such as ``poison.bite``, or a name to follow the plugin's. The default is the
        function's name. ``poison.bite.tick`` is a member of the group ``poison.bite``.
    :param phase: Which of the hook's phases it runs in.
    :param before: Rules or groups that it runs before, in its phase. Absent ones are ignored.
    :param after: Rules or groups that it runs after, likewise.
    :param requires: Rules or groups without which assembly fails.
    :param replaces: Rules or groups that it removes. It takes their place in the running order, their
        declarations and their stream of dice.
    :param owns: The settings, fields, events, reasons, order types and other declarations that it brings.
    :param in_listing: For ``check_order``: the listing rules obey this check already, so ``legal_orders``
        need not run it on every order. This only saves time, and it is always correct to leave it out.
    :param secret: Hide its group's id from players, and also the trace of any hook in which it runs. A rule
        that owns a hidden field is secret already.
    :param alongside: Assemble it only if another plugin has a rule of one of these hooks. It is for a rule
        that has nothing to do otherwise, such as one that tidies up after other plugins' triggers.
    """
    if not isinstance(hook, Hook):
        raise AssemblyError(f"rw.rule takes a hook, as in `@rw.rule(hooks.check_order)`, not {hook!r}.")

    def mark(function: F) -> F:
        if marking(function) is not None:
            raise AssemblyError(f"{function.__name__} is a rule already. Write one function for each hook.")
        plain = hasattr(function, f"{PROJECT}_impl")
        function.__dict__["rulewright_rule"] = Marking(
            hook=hook.name,
            id=id,
            phase=phase,
            before=_tuple(before),
            after=_tuple(after),
            requires=_tuple(requires),
            replaces=_tuple(replaces),
            owns=_tuple(owns),
            on=tuple(map(_event_name, _tuple(on))) if hook.name == "on_event" else _tuple(on),
            event_names=tuple(kind for kind in _tuple(on) if isinstance(kind, str)),
            in_listing=in_listing,
            full_signature=not plain,
            secret=secret,
            alongside=tuple(other.name for other in _tuple(alongside)),
        )
        return function if plain else hookimpl(specname=hook.name)(function)

    return mark


def _tuple(given: Any) -> tuple[Any, ...]:
    return (given,) if isinstance(given, (str, type, Declaration)) else tuple(given)


def ranked(function: F, *rank: int) -> F:
    """The same rule, placed among those of its phase by these numbers. Any other rule has the rank 0."""
    function.__dict__["rulewright_rule"] = attrs.evolve(function.__dict__["rulewright_rule"], rank=rank)
    return function


def _event_name(kind: Any) -> Any:
    """The name of a type of event. An order that is a function stands for the event that tells of it."""
    return kind.name if isinstance(kind, EventType) else kind.type if hasattr(kind, "refuse_if") else kind


def marking(function: object) -> Marking | None:
    found = getattr(function, "rulewright_rule", None)
    return found if isinstance(found, Marking) else None


def within(id: str, name: str) -> bool:
    """Whether a name, of a rule or a group, takes in the rule with this id."""
    return id == name or id.startswith(name + ".")


def group_of(id: str) -> str:
    return ".".join(id.split(".")[:2])


@attrs.frozen(eq=False, repr=False)
class Rule:
    """One implementation of a hook, as it stands in a rule set."""

    id: str
    """Its full id."""
    group: str
    """The id of the ability, order type or stage that it is part of: the first two parts of its own."""
    plugin: str
    """The name of the plugin that brought it."""
    hook: str
    """The name of its hook."""
    phase: str | None
    """Its phase, if the hook has phases."""
    sentence: str
    """The first paragraph of its docstring."""
    stream: str
    """The name of its dice: its group, or that of the rule it replaces."""
    function: Callable[..., Any]
    """The function itself."""
    _marking: Marking
    # The ids that it answers to in an ordering or a dependency. The last decides its place.
    _stands_for: tuple[str, ...]
    replaced: tuple[Rule, ...] = ()
    """The rules that it has taken out of the rule set with ``replaces``."""
    secret: bool = False
    """Whether players must not be shown its id: a rule of its group owns a hidden field, or is marked so."""
    added: bool = False
    """Whether it came through ``add``, rather than with the game or a plugin that the game uses."""

    def __repr__(self) -> str:
        return f"<Rule {self.id} on {self.hook}{f' ({self.phase})' if self.phase else ''}>"


CORE = Rule("core", "core", "core", "", None, "", "core", print, Marking(""), ("core",))
