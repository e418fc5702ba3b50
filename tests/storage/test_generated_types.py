"""Values of generated types load as themselves."""

import dataclasses
import enum
import itertools
import json
import operator
import typing
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import reduce
from typing import Annotated, Any, Generic, Literal, NamedTuple, NewType, TypeVar

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulewright as rw
from storage.holder import holding

T = TypeVar("T")
Weather = enum.StrEnum("Weather", ["clear", "fog"])
Level = enum.IntEnum("Level", ["LOW", "HIGH"])
Status = enum.Flag("Status", ["WET", "COLD"])
Way = enum.Enum("Way", {"N": (0, -1), "S": (0, 1), "HALF": Fraction(1, 2), "NONE": None})
NUMBERS = itertools.count()


@attrs.frozen
class Box(Generic[T]):
    item: T


# Each could be taken for a value of another type.
TEXT = st.sampled_from(
    ["", "a", "fog", "FOG", "1", "1/2", "true", "null", "[1]", '"a"', "$type", "$value", "é"]
)
SMALL = st.integers(-1, 3)
HALVES = st.sampled_from([Fraction(1, 2), Fraction(-7, 3)])
LEAVES = [
    (int, SMALL | st.just(10**30)),
    (str, TEXT),
    (bool, st.booleans()),
    (type(None), st.none()),
    (Fraction, HALVES),
    (rw.Number, SMALL | HALVES),
    (Literal["fog", 1], st.sampled_from(["fog", 1])),
    (Status, st.sampled_from([Status(0), Status.WET, Status.WET | Status.COLD])),
    *((cls, st.sampled_from(cls)) for cls in (Weather, Level, Way)),
    (
        Any,
        SMALL
        | TEXT
        | HALVES
        | st.frozensets(SMALL)
        | st.dictionaries(TEXT | SMALL, HALVES).map(rw.FrozenMap),
    ),
]


def union(parts):
    types = tuple(cls for cls, _ in parts)
    return typing.Union[types], reduce(operator.or_, (values for _, values in parts))  # noqa: UP007


def record(make, part):
    cls = make(f"Record{next(NUMBERS)}", part[0])
    return cls, st.builds(cls, part[1])


def attrs_class(name, item, bases=(object,)):
    return attrs.make_class(name, {"item": attrs.field(type=item)}, bases, frozen=True, slots=True)


def data_class(name, item):
    return dataclasses.make_dataclass(name, [("item", item)], frozen=True)


def named_tuple(name, item):
    return NamedTuple(name, [("item", item)])


def family(part):
    base, values = record(attrs_class, part)
    children = [attrs_class(f"Child{next(NUMBERS)}", part[0], (base,)) for _ in range(2)]
    return base, st.one_of(values, *(st.builds(child, part[1]) for child in children))


def mapping(key, item):
    return Mapping[key[0], item[0]], st.dictionaries(key[1], item[1], max_size=3).map(rw.FrozenMap)


def built_from(parts):
    def each(make):
        return parts.map(lambda part: make(*part))

    def several(values):
        return st.lists(values, max_size=3)

    return st.one_of(
        st.lists(parts, min_size=2, max_size=4).map(union),
        parts.map(lambda part: union([record(attrs_class, part), record(data_class, part), part])),
        st.builds(record, st.sampled_from([attrs_class, data_class, named_tuple]), parts),
        parts.map(family),
        st.builds(mapping, parts, parts),
        st.builds(lambda a, b: (tuple[a[0], b[0]], st.tuples(a[1], b[1])), parts, parts),
        each(lambda cls, values: (tuple[cls, ...], several(values).map(tuple))),
        each(lambda cls, values: (Sequence[cls], several(values).map(tuple))),
        each(lambda cls, values: (frozenset[cls], several(values).map(frozenset))),
        each(lambda cls, values: (Box[cls], values.map(Box))),
        each(lambda cls, values: (NewType("Named", cls), values)),
        each(lambda cls, values: (Annotated[cls, "note"], values)),
    )


TYPES = st.recursive(st.sampled_from(LEAVES), built_from, max_leaves=5)


def anatomy(value):
    """A value with the class of each of its parts, since `1 == True` and a `StrEnum` equals its text."""
    if attrs.has(type(value)) or dataclasses.is_dataclass(value):
        return type(value), anatomy(value.item)
    if isinstance(value, Mapping):
        return Mapping, frozenset(map(anatomy, value.items()))
    if isinstance(value, (tuple, frozenset)):
        return type(value), (tuple if isinstance(value, tuple) else frozenset)(map(anatomy, value))
    return type(value), value


def check_round_trip(data):
    cls, values = data.draw(TYPES)
    value = (data.draw(values),)
    rules, field = holding(tuple[cls, ...], (), value)
    match = rw.Match(rules, seed=1)
    match.play()
    loaded = rw.Match.load(json.loads(json.dumps(match.dump(), sort_keys=True)), game=rules)
    assert anatomy(loaded.state[field]) == anatomy(value)
    assert loaded.state == match.state
    loaded.verify()


@settings(max_examples=25)
@given(st.data())
def test_a_value_of_any_type_loads_as_itself(data):
    check_round_trip(data)


@pytest.mark.slow
@settings(max_examples=100)
@given(st.data())
def test_many_more_do(data):
    check_round_trip(data)
