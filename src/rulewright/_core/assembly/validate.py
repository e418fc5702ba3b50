"""The checks on each declaration, rule and setting of an assembly."""

from __future__ import annotations

import contextlib
import enum
import inspect
import typing
from collections.abc import Mapping
from typing import Any

import attrs

from ..._services.files import bounded_copy
from ..._services.storage.structure import Converter, Key, Mistakes
from ..._services.storage.unstructure import Writer
from ..base.errors import AssemblyError, InvalidData
from ..base.fields import REQUIRED, Field, GameField, ScenarioField, Setting, UnitField
from ..base.names import Names, quote
from ..base.values import is_record
from ..model.events import GAME_OVER
from ..rules import hooks as core_hooks
from ..rules.hook import AnyHook
from ..rules.rule import Rule, within
from ..rules.view import UNIT_KEYS, VIEW_KEYS
from .arguments import taken_arguments
from .discover import Owned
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
    if item.type in (type(None), tuple, frozenset, dict, type(REQUIRED)):
        example = f"rw.{type(item).__name__}[tuple[str, ...]]({item.name!r}, ...)"
        raise AssemblyError(
            f"{owner} declares {item!r}, whose default does not give its type. Write {example}."
        )
    if not isinstance(item, ScenarioField) and (bad := _mutable_part(item.type)) is not None:
        raise AssemblyError(
            f"{owner} declares {item!r} with {bad.__name__} in its type, but it must be exact and immutable. "
            "Use Fraction, tuple, frozenset, Mapping or a frozen attrs class."
        )


def _mutable_part(annotation: Any) -> type | None:
    origin = typing.get_origin(annotation) or annotation
    if origin in (list, dict, set, float):
        return typing.cast(type, origin)
    if isinstance(origin, type) and attrs.has(origin) and origin.__hash__ is None:
        return origin
    parts = () if origin is typing.Literal else typing.get_args(annotation)
    return next(filter(None, map(_mutable_part, parts)), None)


def check_rule(rule: Rule, hooks: Mapping[str, AnyHook], standing: list[Rule], selection: Selection) -> Rule:
    """The rule in its phase, once it is known to fit its hook and to have what it needs."""
    marks, options = rule._marking, pluggy_options(rule)
    hook = hooks.get(rule.hook)
    if hook is None:
        raise AssemblyError(
            f"{rule.id} is a rule of the hook {rule.hook!r}, which no assembled plugin declares. "
            f"{Names(hooks).hint(rule.hook)}"
        )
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


def check_values(
    kind: type[Field[Any]],
    given: Mapping[str, Any],
    declarations: Declarations,
    limits: Mapping[str, int] | None,
) -> dict[str, Any]:
    """The value of every setting or of every limit, by name: as given, or else its default."""
    fields = {field.name: field for field in declarations.active if isinstance(field, kind)}
    values = {name: fields[name].default for name in sorted(fields)}
    if not given:
        return values
    what = kind.__name__.lower()
    for name in given:
        if name not in fields:
            rule = declarations.absent.get(name)
            hint = f"It belongs to {rule}, which is not assembled." if rule else Names(fields).hint(str(name))
            raise AssemblyError(f"There is no {what} {quote(name)}. {hint}")
    converter = Converter()
    try:
        given = {name: _as_data(value, fields[name], converter) for name, value in given.items()}
        data = bounded_copy(given, what, limits, written_by_hand=kind is Setting)
        return values | converter.table({name: Key.of(fields[name]) for name in given})(data)
    except (Mistakes, InvalidData) as error:
        problems = error.problems() if isinstance(error, Mistakes) else error.problems
        raise AssemblyError("\n".join(f"The {what} {problem}" for problem in problems)) from None


def _as_data(value: Any, field: Field[Any], converter: Converter) -> Any:
    """A host may give a value of the field's own classes. Anything else is read as a file's data would be."""
    # Data that is nested too deeply is refused afterwards, by its limit.
    with contextlib.suppress(Mistakes, RecursionError):
        if _has_instances(value):
            return Writer(converter).stored(value, field.type)
    return value


def _has_instances(value: Any) -> bool:
    if is_record(type(value)) or isinstance(value, enum.Enum) or hasattr(value, "_fields"):
        return True
    items = (*value, *value.values()) if isinstance(value, Mapping) else value
    return isinstance(items, (tuple, list, set, frozenset)) and any(_has_instances(item) for item in items)
