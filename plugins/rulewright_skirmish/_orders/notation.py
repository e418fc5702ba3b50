"""Reading a unit's order, in English or Spanish."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

import rulewright as rw
from rulewright import hooks

from .._facing import directions
from .._kinds import Direction
from .._paths import Path
from .._roster import cell_names
from .._rounds import acting_unit
from .._routes import every_path, routes
from .base import HINT_FIELDS, Move, Phrase, Plan, Wait, bad_form, find_unit, parse_action

_WORDS: dict[Direction, str] = {
    "n": "north norte",
    "ne": "northeast north-east noreste nordeste",
    "e": "east este",
    "se": "southeast south-east sureste sudeste",
    "s": "south sur",
    "sw": "southwest south-west so suroeste sudoeste",
    "w": "west o oeste",
    "nw": "northwest north-west no noroeste",
}
_DIRECTIONS = {word: way for way, words in _WORDS.items() for word in (way, *words.split())}
_LINKS = {"to", "the", "and", "then", "a", "al", "hacia", "el", "y", "luego"}
_DESTINATION = re.compile(
    r"(?:(?:to|a|hasta) )?(?P<cell>.+?)"
    r"(?:,? (?:facing|mirando)(?: (?:hacia el|hacia|al|a))? (?P<facing>\S+))?"
)

UNKNOWN_DIRECTION = rw.Reason(
    "unknown_direction", "{word!r} is not a direction. Use {choices}.", fields=["directions"]
)
UNKNOWN_CELL = rw.Reason("unknown_cell", "There is no cell {name!r}. {hint}", fields=HINT_FIELDS)
UNKNOWN_ACTION = rw.Reason(
    "unknown_action",
    "{word!r} is not an action. {hint} An order is a move, an action, or both: '{actor}: move n ne; attack'.",
    fields=HINT_FIELDS,
)
CELL_TAKEN = rw.Reason("cell_taken", "{occupant} stands on {cell}, so {unit} cannot end its move there.")
UNREACHABLE = rw.Reason("unreachable", "{unit} cannot reach {cell} in one move.")
CANNOT_FACE = rw.Reason(
    "cannot_face", "{unit} cannot end on {cell} facing {facing}, but only {choices}.", fields=["directions"]
)


@rw.rule(hooks.parse_order, id="skirmish.notation", phase="fallback")
def notation(turn: rw.Turn, line: rw.Line) -> rw.Order | rw.Refusal | None:
    """An order is a unit, a move by steps or to a cell, and at most one action: `fox: move n ne; attack`."""
    name, colon, text = line.text.rpartition(":")
    actor = find_unit(turn, name.strip()) if colon else acting_unit(turn)
    parts = [part.strip() for part in text.split(";") if part.strip()]
    if actor is None or not parts:
        return None
    verb, where = re.split("[ ,]+", rw.fold(parts[0]) + " ", maxsplit=1)
    moves = verb in ("move", "mover")
    paths = _read_move(turn, actor, where.strip() if moves else "")
    actions = parts[1:] if moves else parts
    if len(actions) > 1:
        return bad_form(turn, "one_action", f"{actor}: move n ne; attack")
    action = actions[0] if actions else "wait"
    if len(paths) > 1:
        for path in paths:
            order = _read_action(turn, actor, path, action)
            if isinstance(order, Plan) and turn.check(order) is None:
                return order
    return _read_action(turn, actor, paths[0], action)


def _read_action(turn: rw.Turn, actor: str, path: Path, text: str) -> Plan | rw.Refusal:
    if rw.fold(text) in ("wait", "esperar"):
        return Move(actor, path) if path else Wait(actor)
    verb, _, rest = text.partition(" ")
    order = turn.call(parse_action, Phrase(actor, path, rw.fold(verb), rest))
    if order is None:
        verbs = rw.Names(name for name, cls in turn.ruleset.order_types.items() if issubclass(cls, Plan))
        return turn.refuse(UNKNOWN_ACTION, word=verb, actor=actor, **verbs.hint_fields(verb))
    return order


def _read_move(turn: rw.Turn, actor: str, text: str) -> list[Path]:
    """The paths that the words after ``move`` can mean, in order of preference. There is at least one."""
    words = text.replace(",", " ").split()
    named = None if _DIRECTIONS.keys() >= set(words) else _DESTINATION.fullmatch(text)
    if named:
        cells = turn.board.cached(cell_names)
        if (cell := cells.find(named["cell"])) is not None:
            return _paths_to(
                turn, actor, cell, _direction(turn, named["facing"]) if named["facing"] else None
            )
        if re.search(r"\d", named["cell"]) and words[0] not in _DIRECTIONS:
            name = named["cell"]
            raise rw.UnreadableOrder(turn.refuse(UNKNOWN_CELL, name=name, **cells.hint_fields(name)))
    steps = [word for word in words if word not in _LINKS] or words
    return [tuple(_direction(turn, word) for word in steps)]


def _direction(turn: rw.Turn, word: str) -> Direction:
    ways = directions(turn.board)
    if _DIRECTIONS.get(word) not in ways:
        raise rw.UnreadableOrder(turn.refuse(UNKNOWN_DIRECTION, word=word, **_offered(ways)))
    return _DIRECTIONS[word]


def _offered(ways: Sequence[Direction]) -> dict[str, Any]:
    """A refusal's fields for the directions that would do: in words, and as a plain list."""
    return {"choices": " or ".join(filter(None, [", ".join(ways[:-1]), ways[-1]])), "directions": [*ways]}


def _paths_to(turn: rw.Turn, actor: str, cell: str, facing: Direction | None) -> list[Path]:
    """Shortest first, and then clockwise from north, step by step."""
    ways = [*_ways_to(turn, actor, cell)]
    clockwise = directions(turn.board)
    if paths := {path for path, faced in ways if facing in (None, faced)}:
        return sorted(paths, key=lambda path: (len(path), [*map(clockwise.index, path)]))
    if ways:
        facings = sorted({faced for _, faced in ways}, key=clockwise.index)
        refusal = turn.refuse(CANNOT_FACE, unit=actor, cell=cell, facing=facing, **_offered(facings))
    elif occupants := turn.units_at(cell):
        refusal = turn.refuse(CELL_TAKEN, unit=actor, cell=cell, occupant=occupants[0].id)
    else:
        refusal = turn.refuse(UNREACHABLE, unit=actor, cell=cell)
    raise rw.UnreadableOrder(refusal)


def _ways_to(turn: rw.Turn, actor: str, cell: str) -> Iterator[tuple[Path, Direction]]:
    """Each path to the cell with its final facing. Detours count only if a house rule may bar a path."""
    yield from ((route.path, route.facing) for route in routes(turn, actor) if route.end == cell)
    if any(turn.screened(cls) for cls in turn.ruleset.order_types.values() if issubclass(cls, Plan)):
        detours = turn.cached(every_path, actor)
        yield from ((path, way) for way in directions(turn.board) for path in detours.get((cell, way), ()))
