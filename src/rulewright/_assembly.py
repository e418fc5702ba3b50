"""From a recipe to a checked, ordered set of rules and declarations."""

from __future__ import annotations

import importlib
import inspect
import sys
import typing
from collections.abc import Iterable, Mapping
from types import ModuleType
from typing import Any

import attrs

from . import hooks as core_hooks
from ._board import Board
from ._chains import AnyHook, pluggy_options
from ._declarations import Bot, Declaration, NamedScenario
from ._errors import AssemblyError, InvalidData
from ._events import CORE_EVENTS
from ._fields import REQUIRED, Field, GameField, Limit, ScenarioField, Setting, UnitField
from ._files import bounded_copy
from ._hook import Hook
from ._limits import CORE_LIMITS
from ._order import Order
from ._ordering import running_order
from ._plugins import Contents, Owned, SourceFile
from ._refusals import CORE_REASONS
from ._rule import Rule, group_of, within
from ._selection import Selection
from ._text import Names, quote
from ._values import plain
from ._view import UNIT_KEYS, VIEW_KEYS

_CORE_HOOKS = tuple(value for value in vars(core_hooks).values() if isinstance(value, Hook))
_CORE: tuple[Declaration, ...] = (*_CORE_HOOKS, *CORE_EVENTS, *CORE_REASONS, *CORE_LIMITS)


@attrs.frozen
class Recipe:
    """What ``assemble`` was given, which is also how a rule set pickles."""

    game: object
    add: tuple[object, ...]
    without: tuple[str, ...]
    settings: Mapping[str, Any]
    limits: Mapping[str, int]

    def __reduce__(self) -> tuple[Any, ...]:
        add = tuple(map(_portable, self.add))
        return Recipe, (_portable(self.game), add, self.without, self.settings, self.limits)


class _ByImport:
    def __init__(self, name: str) -> None:
        self.name = name

    def __reduce__(self) -> tuple[Any, ...]:
        return importlib.import_module, (self.name,)


def _portable(item: object) -> object:
    if not isinstance(item, ModuleType):
        return item
    if sys.modules.get(item.__name__) is not item and getattr(item, "__file__", None):
        return SourceFile.read(str(item.__file__))
    return _ByImport(item.__name__)


class Assembly:
    """Everything that a recipe settles."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        selection = Selection()
        if isinstance(recipe.game, str) and "." in recipe.game:
            raise AssemblyError(f"{quote(recipe.game)} is not a rule set's name, nor a Python file's.")
        selection.take(recipe.game)
        game, family, stock = selection.whole[0], list(selection.whole), dict(selection.chosen)
        if not {"setup", "actors"} <= {rule.hook for rule in stock.values()}:
            raise AssemblyError(
                f"{game.name!r} is not a game: it needs rules for both `setup` and `actors`. "
                "To use its rules in a game, add it to one."
            )
        self.name = game.name
        self.doc = game.manifest.doc
        self.family = tuple(plugin.name for plugin in family)
        self.simultaneous = any(plugin.manifest.simultaneous for plugin in family)
        self.default_scenario = next(filter(None, (p.manifest.default_scenario for p in family)), None)
        self.added = tuple(dict.fromkeys(str(name) for item in recipe.add for name in selection.take(item)))
        self.plugins = selection.plugins

        standing, forebears = selection.settle(recipe.without)
        self._gather(selection, family, standing, forebears)
        self.hooks: dict[str, AnyHook] = {d.name: d for d in self.declarations if isinstance(d, Hook)}
        standing = [_checked(rule, self.hooks, standing, selection) for rule in standing]
        self.rules = tuple(
            rule
            for hook in self.hooks.values()
            for rule in running_order([rule for rule in standing if rule.hook == hook.name], hook.phases)
        )
        self.limits: dict[str, int] = self._values(Limit, recipe.limits, None)
        self.settings = self._values(Setting, recipe.settings, self.limits)

        ids = {rule.id for rule in self.rules}
        defaults = {d.name: d.default for d in self.declarations if isinstance(d, Setting)}
        self.departures = (
            sorted({group_of(id) for id in ids - stock.keys()}),
            sorted(
                {*recipe.without, *(name for id in ids - stock.keys() for name in _replaces(selection, id))}
            ),
            {name: plain(value) for name, value in self.settings.items() if value != defaults[name]},
        )

    def _gather(
        self,
        selection: Selection,
        family: list[Contents],
        rules: list[Rule],
        forebears: dict[str, list[Rule]],
    ) -> None:
        """Collect the declarations of the plugins and of the standing rules."""
        taken: dict[tuple[object, str], list[Owned]] = {}
        self.owners: dict[int, str] = {}

        def take(item: Owned, owner: str, yields: bool = False) -> None:
            rivals = taken.setdefault(_name_of(item, owner), [])
            if item in rivals or (rivals and yields):
                return
            if rivals and getattr(item, "unique", True):
                first = self.owners[id(rivals[0])]
                raise AssemblyError(f"{first} and {owner} both declare {item!r}. Rename one.")
            _check_declaration(item, owner)
            rivals.append(item)
            self.owners[id(item)] = owner

        for core in _CORE:
            take(core, "core")
        for plugin in selection.plugins:
            for item in plugin.declarations:
                of_a_game = isinstance(item, (Bot, NamedScenario, ScenarioField))
                if plugin in selection.whole or not of_a_game:
                    take(item, plugin.name, yields=of_a_game and plugin in family[1:])
        for rule in sorted(rules, key=lambda rule: rule.id):
            for item in rule._marking.owns:
                take(item, rule.group)
        for rule in sorted(rules, key=lambda rule: rule.id):
            for item in (item for other in forebears[rule.id] for item in other._marking.owns):
                take(item, rule.group, yields=True)

        self.removed: list[Declaration] = []
        self.absent: dict[str, str] = {}
        for rule in (rule for plugin in selection.plugins for rule in plugin.rules):
            for item in rule._marking.owns:
                if isinstance(item, Hook):  # Others may implement it, whether or not anything calls it.
                    take(item, rule.group, yields=True)
                elif isinstance(item, Declaration) and _name_of(item, rule.id) not in taken:
                    self.absent.setdefault(item.name, rule.group)
                    if rule.id in selection.chosen:
                        self.removed.append(item)
        found = [item for items in taken.values() for item in items]
        self.declarations = [item for item in found if isinstance(item, Declaration)]
        self.classes = [item for item in found if isinstance(item, type)]

    def _values(
        self, kind: type[Field[Any]], given: Mapping[str, Any], limits: Mapping[str, int] | None
    ) -> dict[str, Any]:
        fields = {field.name: field for field in self.declarations if isinstance(field, kind)}
        values = {name: fields[name].default for name in sorted(fields)}
        if not given:
            return values
        from ._convert import Key, Mistakes, plain_converter

        what = kind.__name__.lower()
        for name in given:
            if name not in fields:
                rule = self.absent.get(name)
                hint = (
                    f"It belongs to {rule}, which is not assembled."
                    if rule
                    else Names(fields).hint(str(name))
                )
                raise AssemblyError(f"There is no {what} {quote(name)}. {hint}")
        try:
            data = bounded_copy(given, what, limits, written_by_hand=kind is Setting)
            return values | plain_converter().table({name: Key.of(fields[name]) for name in given})(data)
        except (Mistakes, InvalidData) as error:
            problems = error.problems() if isinstance(error, Mistakes) else error.problems
            raise AssemblyError("\n".join(f"The {what} {problem}" for problem in problems)) from None


def _replaces(selection: Selection, id: str) -> Iterable[str]:
    return selection.chosen[id]._marking.replaces


def _name_of(item: Owned, owner: str) -> tuple[object, str]:
    """What no two declarations may share."""
    if isinstance(item, Declaration):
        in_scenarios = isinstance(item, ScenarioField) or (isinstance(item, GameField) and item.scenario)
        return (ScenarioField if in_scenarios else type(item)), item.name
    if isinstance(item, type) and issubclass(item, Order) and isinstance(getattr(item, "type", None), str):
        return Order, item.type
    if isinstance(item, type) and issubclass(item, Board) and item.tag:
        return Board, item.tag
    raise AssemblyError(
        f"{owner} cannot own {quote(item)}: it is no declaration, and no order with a `type`."
    )


def _check_declaration(item: Owned, owner: str) -> None:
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


def _checked(rule: Rule, hooks: Mapping[str, AnyHook], standing: list[Rule], selection: Selection) -> Rule:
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
    if (options["wrapper"] or options["hookwrapper"]) and not inspect.isgeneratorfunction(rule.function):
        raise AssemblyError(f"{rule.id} is a wrapper, so it must `yield` once.")
    parameters = inspect.signature(rule.function).parameters
    names = tuple(parameters)
    by_position = all(parameter.kind <= parameter.POSITIONAL_OR_KEYWORD for parameter in parameters.values())
    if not by_position or (
        names != hook.parameters if marks.full_signature else set(names) - {*hook.parameters}
    ):
        raise AssemblyError(
            f"{rule.id} takes ({', '.join(names)}), but rules of {hook.name} "
            f"take ({', '.join(hook.parameters)})."
        )
    if marks.on and len(hook.parameters) < 2:
        raise AssemblyError(f"{rule.id} has `on=`, but {hook.name} has no subject.")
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
