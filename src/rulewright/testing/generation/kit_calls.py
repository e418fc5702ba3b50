"""Making up objects from a kit's fields, and calls of its verbs on them."""

from __future__ import annotations

import inspect
import typing
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import rulewright as rw
from rulewright.kit import Kit

from .field_values import Maker, makers, value_maker

MEMORY = "memory"
Thing = dict[str, Any]
"""A made-up object: a dict with a key for each of the kit's fields, and one for its memory."""


class Call(NamedTuple):
    """A verb with its arguments. All the other objects are bystanders."""

    verb: Callable[..., Any]
    places: tuple[int, ...]
    """Which of the objects it is given."""
    values: Mapping[str, Any]
    answer: int
    """Which option every question gets, counted round and round."""


def kit_on_dicts(kit: Kit, rules: rw.RuleSet) -> Kit:
    """A kit like the host's, for made-up objects. What the host's cannot write, this cannot either."""

    def place(key: str, hosts: object) -> Any:
        return (lambda thing: thing[key]) if callable(hosts) else key

    fields = {name: place(name, hosts) for name, hosts in kit.fields.items()}
    memory = None if kit.memory is None else place(MEMORY, kit.memory)
    return Kit(rules, fields=fields, memory=memory, board=kit.board, seed=0)


def _declared_names(rules: rw.RuleSet, field: str) -> list[str]:
    """The names that a field of text can take, where a class of declaration is called as the field is.

    So ``style`` takes the name of each ``Style``, and ``abilities`` those of each ``Ability``.
    """
    singular = field.removesuffix("ies") + "y" if field.endswith("ies") else field.removesuffix("s")
    classes = [cls for cls in rw.Declaration.__subclasses__() if cls.__name__.lower() == singular]
    return sorted({name for cls in classes for name in rules.declared(cls)})


def _field_makers(rules: rw.RuleSet) -> dict[str, Maker]:
    def one_or_some(names: list[str], some: bool) -> Maker:
        return lambda choices: choices.sample(names, choices.integer(0, 3)) if some else choices.choice(names)

    found = makers(rules, rw.UnitField)
    for name, field in rules.declared(rw.UnitField).items():
        if field.type in (str, tuple[str, ...]) and (names := _declared_names(rules, name)):
            found[name] = one_or_some(names, field.type is not str)
    return found


def make_objects(kit: Kit, choices: rw.Sketch) -> list[Thing]:
    """A few objects, which stand close together."""
    rules, board = kit.rules, kit.board
    field_makers, fields = rules.cached(_field_makers), rules.declared(rw.UnitField)
    cells: Sequence[str | None] = [None]
    if board is not None and board.cells:
        cells = list(board.reach(choices.choice(board.cells), 1))
    things = []
    for number in range(choices.integer(2, 4)):
        keys = {
            "id": f"unit {number + 1}",
            "kind": choices.choice(["hero", "monster", *rules.cached(_declared_names, "kind")]),
            "side": choices.choice(["red", "blue"]),
            "at": choices.choice(cells),
        }
        made = {name: make(choices) for name, make in field_makers.items() if choices.integer(0, 3)}
        values = {
            name: rules.to_data(fields[name].default, fields[name].type)
            for name in kit.fields
            if name in fields
        }
        values |= keys | made
        thing = {name: values[name] for name in kit.fields}
        if kit.memory is not None:
            thing[MEMORY] = {name: value for name, value in made.items() if name not in kit.fields}
        things.append(thing)
    return things


class CallMaker:
    """Makes up calls of one verb, from its signature."""

    def __init__(self, rules: rw.RuleSet, verb: Callable[..., Any]) -> None:
        self.verb, self.name = verb, getattr(verb, "__name__", repr(verb))
        self._units = 0
        self._any_number = False
        self._values: dict[str, tuple[Maker, bool]] = {}  # With whether each is required.
        self.obstacle: str | None = None
        """Why it cannot be called, if it cannot."""
        for parameter in list(inspect.signature(verb, eval_str=True).parameters.values())[1:]:
            required, hint = parameter.default is parameter.empty, parameter.annotation
            if parameter.kind is parameter.VAR_POSITIONAL:
                self._any_number = True
            elif (
                parameter.kind < parameter.VAR_POSITIONAL and required and hint in (parameter.empty, rw.Piece)
            ):
                self._units += 1
            elif maker := _argument_maker(rules, parameter):
                self._values[parameter.name] = maker, required
            elif required and parameter.kind is not parameter.VAR_KEYWORD:
                self.obstacle = f"no value can be made for its `{parameter.name}`"

    def make(self, objects: int, choices: rw.Sketch) -> Call | None:
        """None if there are too few objects."""
        if objects < self._units:
            return None
        count = choices.integer(self._units, objects) if self._any_number else self._units
        values = {
            name: make(choices)
            for name, (make, required) in self._values.items()
            if required or choices.flag()
        }
        return Call(self.verb, tuple(choices.sample(range(objects), count)), values, choices.integer(0, 11))


def _argument_maker(rules: rw.RuleSet, parameter: inspect.Parameter) -> Maker | None:
    hint = parameter.annotation
    if parameter.kind is parameter.VAR_KEYWORD:
        return None
    if hint is parameter.empty:
        hint = int if parameter.default is parameter.empty else type(parameter.default)
    if isinstance(hint, type) and issubclass(hint, rw.Declaration):
        declared = list(rules.declared(hint).values())
        return (lambda choices: choices.choice(declared)) if declared else None
    data = value_maker(hint, 1, 20) if hint is not type(None) else None
    return data and (lambda choices: rules.convert(data(choices), typing.cast(type, hint)))
