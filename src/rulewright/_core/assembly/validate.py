"""The checks on each declaration and rule of an assembly."""

from __future__ import annotations

import inspect
import typing
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

import attrs

from ..base.errors import AssemblyError
from ..base.field_types import members, unfrozen_class, why_unstorable
from ..base.fields import REQUIRED, Field, GameField, ScenarioField, UnitField
from ..base.names import Names
from ..model.events import GAME_OVER, EventType
from ..rules import hooks as core_hooks
from ..rules.hook import AnyHook
from ..rules.rule import Rule, marking, within
from ..rules.view import UNIT_KEYS, VIEW_KEYS
from .arguments import taken_arguments
from .discover import Owned, how_to_adopt
from .dispatch import pluggy_options
from .gather import Declarations
from .select import Selection


def check_declaration(item: Owned, owner: str) -> None:
    """Refuse a field that could not be held in a state or a scenario."""
    if not isinstance(item, Field):
        return
    reserved = UNIT_KEYS if isinstance(item, UnitField) else VIEW_KEYS if isinstance(item, GameField) else ()
    if item.name in reserved:
        raise AssemblyError(f"{owner} declares {item!r}, but the core uses that name. Choose another.")
    if item.default is REQUIRED and not isinstance(item, ScenarioField):
        raise AssemblyError(
            f"{owner} declares {item!r} without a default, which only a ScenarioField may be."
        )
    if getattr(item, "seen_by", "host") not in ("everyone", "owner", "host"):
        raise AssemblyError(f"{owner} declares {item!r}, whose seen_by must be everyone, owner or host.")
    if getattr(item, "entry_type", item.type) in (type(None), tuple, frozenset, dict, type(REQUIRED)):
        example = f"rw.{type(item).__name__}[tuple[str, ...]]({item.name!r}, ...)"
        raise AssemblyError(
            f"{owner} declares {item!r}, whose default does not give its type. Write {example}."
        )
    if problem := _bounds_problem(item) or (not isinstance(item, ScenarioField) and _type_problem(item.type)):
        raise AssemblyError(f"{owner} declares {item!r}{problem}")
    if isinstance(item, GameField) and item.seen_by == "owner" and not isinstance(item.default, Mapping):
        raise AssemblyError(
            f"{owner} declares {item!r} as seen by its owner, but a value of the game has no owner. "
            'Use a SideField for a value on each side, or seen_by="host" to hide it from all.'
        )


def _type_problem(annotation: Any) -> str | None:
    if bad := _mutable_part(annotation):
        return (
            f" with {bad.__name__} in its type, but it must be exact and immutable. "
            "Use Fraction, tuple, frozenset, Mapping or a frozen attrs class."
        )
    if reason := why_unstorable(annotation):
        return f", which cannot be saved. {reason}"
    if cls := unfrozen_class(annotation):
        return (
            f", whose class {cls.__name__} is not frozen, but it must be immutable. A rule that assigned to "
            "one would change earlier states and other games. "
            "Use `@dataclass(frozen=True)` or `@attrs.frozen`."
        )
    return None


def _mutable_part(annotation: Any) -> type | None:
    origin = typing.get_origin(annotation) or annotation
    if origin in (list, dict, set, float):
        return typing.cast(type, origin)
    parts = () if origin is typing.Literal else typing.get_args(annotation)
    return next(filter(None, map(_mutable_part, parts)), None)


def _bounds_problem(field: Field[Any]) -> str | None:
    bounds = [bound for bound in (field.minimum, field.maximum) if bound is not None]
    if bounds and not any(map(_is_number, members(field._bounded_type))):
        return (
            " with a minimum or a maximum, which only a number can have. For a number on each side, cell or "
            "unit, use a SideField, a CellField or a UnitField."
        )
    if not all(isinstance(bound, (int, float, Fraction)) for bound in bounds):
        return ", whose minimum and maximum must be numbers."
    return ", whose minimum is above its maximum." if bounds != sorted(bounds) else None


def _is_number(cls: Any) -> bool:
    if typing.get_origin(cls) is typing.Literal:
        return any(_is_number(type(option)) for option in typing.get_args(cls))
    return cls is Any or (
        cls is not bool and isinstance(cls, type) and issubclass(cls, (int, float, Fraction))
    )


def check_imported_rules(selection: Selection) -> None:
    """Refuse a rule that a plugin imports for no purpose, unless that was to make it its own."""
    for plugin in selection.whole:
        for function in plugin.imported:
            if not any(other.has(function) for other in selection.plugins) and not plugin.calls(function):
                raise AssemblyError(f"The plugin {plugin.name!r} leaves a rule out. {how_to_adopt(function)}")


def check_triggers(rules: Iterable[Rule], declarations: Declarations, selection: Selection) -> None:
    """Refuse a trigger on a name that no event has, whether or not that event's rule is assembled."""
    declared = (*declarations.active, *(item for plugin in selection.plugins for item in plugin.brings()))
    known = Names(item.name for item in declared if isinstance(item, EventType))
    for rule in rules:
        for name in rule._marking.event_names:
            if name not in known:
                raise AssemblyError(
                    f"{rule.id} is a trigger on {name!r}, which no assembled plugin declares. "
                    f"{known.hint(name)} For an event that only another game has, give `on=` its EventType."
                )


def _unknown_hook(rule: Rule, hooks: Mapping[str, AnyHook]) -> AssemblyError:
    problem = f"{rule.id} is a rule of the hook {rule.hook!r}, which no assembled plugin declares."
    if marking(rule.function) is None:  # Only a name that was typed can be misspelt.
        problem += f" {Names(hooks).hint(rule.hook)}"
    return AssemblyError(
        f"{problem} If this game should have the hook, name its plugin, or a rule of that, in `uses=` or "
        "`add=`. If the rule is for another game, put `@rw.hookimpl(optionalhook=True)` directly "
        f"above its `def`, or assemble with `without=[{rule.id!r}]`."
    )


def check_rule(rule: Rule, hooks: Mapping[str, AnyHook], standing: list[Rule], selection: Selection) -> Rule:
    """The rule in its phase, once it is known to fit its hook and to have what it needs."""
    try:
        return _checked(rule, hooks, standing, selection)
    except AssemblyError as error:
        if code := getattr(inspect.unwrap(rule.function), "__code__", None):
            error.add_note(f"The rule is in {code.co_filename}: line {code.co_firstlineno}.")
        raise


def _checked(rule: Rule, hooks: Mapping[str, AnyHook], standing: list[Rule], selection: Selection) -> Rule:
    marks, options = rule._marking, pluggy_options(rule)
    hook = hooks.get(rule.hook)
    if hook is None:
        raise _unknown_hook(rule, hooks)
    if options["tryfirst"] or options["trylast"]:
        raise AssemblyError(
            f"{rule.id} uses tryfirst or trylast. Give it a phase, `before` or `after` instead."
        )
    if options["wrapper"] and options["hookwrapper"]:
        raise AssemblyError(f"{rule.id} has both wrapper=True and hookwrapper=True. Keep the first.")
    if (options["wrapper"] or options["hookwrapper"]) and not inspect.isgeneratorfunction(rule.function):
        raise AssemblyError(f"{rule.id} is a wrapper, so it must `yield` once.")
    if inspect.iscoroutinefunction(rule.function) or inspect.isasyncgenfunction(rule.function):
        raise AssemblyError(f"{rule.id} is async, but nothing awaits a rule. Write it with a plain `def`.")
    taken_arguments(rule, hook)
    if marks.on and len(hook.parameters) < 2:
        raise AssemblyError(f"{rule.id} has `on=`, but {hook.name} has no subject.")
    takes_events = hook is core_hooks.on_event
    if not all(isinstance(kind, str if takes_events else type) for kind in marks.on):
        wanted = "event types or their names" if takes_events else "classes"
        raise AssemblyError(f"{rule.id} has a wrong `on=`: rules of {hook.name} take {wanted}.")
    if GAME_OVER.name in marks.on:
        raise AssemblyError(f"{rule.id} is a trigger on game_over, after which nothing can happen.")
    for name in (*marks.before, *marks.after):
        if not any(
            other.hook == hook.name for other in selection.known(name, f"{rule.id} is ordered against")
        ):
            raise AssemblyError(f"{rule.id} is ordered against {name}, which has no rule of {hook.name}.")
    for name in marks.requires:
        if not any(within(id, name) for other in standing for id in other._stands_for):
            selection.known(name, f"{rule.id} requires")
            raise AssemblyError(f"{rule.id} requires {name}, which is not assembled. Add it, or remove both.")
    phase = rule.phase or hook.default_phase
    if phase is None and hook.phases and not marks.full_signature:
        phase = hook.phases[-1]
    if phase not in (hook.phases or (None,)):
        problem = f"has the phase {phase!r}" if phase else "needs a `phase=`"
        raise AssemblyError(f"{rule.id} {problem}. For {hook.name}: {Names(hook.phases).hint(phase or '')}")
    return attrs.evolve(rule, phase=phase)
