"""What rules do with cards, and the events that tell of it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any

import rulewright as rw

from ._knowledge import Lot, merged, mixed, shuffled
from ._table import FACES, Table, slots_of
from ._zones import NOBODY, Zone


def _pile(zone: str, owner: str | None) -> str:
    return f"{owner}'s {zone}" if owner else f"the {zone}"


def _count(count: int) -> str:
    return f"{count or 'no'} card{'s' * (count != 1)}"


def _added(event: Mapping[str, Any]) -> str:
    return f"{', '.join(event['cards'])}: added to {_pile(event['zone'], event['owner'])}."


def _moved(event: Mapping[str, Any]) -> str:
    source, target = _pile(event["source"], event["owner"]), _pile(event["target"], event["receiver"])
    return f"{event['card'] or 'A card'} goes from {source} to {'the bottom of ' * event['bottom']}{target}."


def _looked(event: Mapping[str, Any]) -> str:
    return f"{event['side']} looks at {_count(event['count'])} of {_pile(event['zone'], event['owner'])}."


CARDS_ADDED = rw.EventType(
    "cards_added",
    _added,
    "New `cards`, in alphabetical order, have come into the `owner`'s `zone`.",
    fields=("cards", "zone", "owner"),
)
CARD_MOVED = rw.EventType(
    "card_moved",
    _moved,
    "A card has gone from the `owner`'s zone `source` to the `receiver`'s zone `target`. The `card` is null "
    "unless everyone saw it, and a shared zone's side is null.",
    fields=("card", "source", "owner", "target", "receiver", "bottom"),
)
"""The public event for each card that :func:`draw` or :func:`move` moves."""
CARDS_SEEN = rw.EventType(
    "cards_seen",
    lambda event: f"Seen in {_pile(event['zone'], event['owner'])}: {', '.join(event['cards'])}.",
    "The faces of `cards` that were moved or looked at, and are now in the `owner`'s `zone`. Only the sides "
    "that saw them are told.",
    fields=("cards", "zone", "owner"),
)
"""The private event that follows a move or a look, for the sides that saw the cards."""
CARDS_LOOKED_AT = rw.EventType(
    "cards_looked_at",
    _looked,
    "The `side` has looked at the top `count` cards of the `owner`'s `zone`.",
    fields=("side", "count", "zone", "owner"),
)
CARDS_SHUFFLED = rw.EventType(
    "cards_shuffled",
    lambda event: f"The cards of {_pile(event['zone'], event['owner'])} are shuffled.",
    "The `owner`'s `zone` has been shuffled.",
    fields=("zone", "owner"),
)


def _error(turn: rw.Turn | rw.State, problem: str) -> rw.RuleError:
    return rw.RuleError(f"{turn.rule.id if isinstance(turn, rw.Turn) else 'The host'} {problem}")


def _side(turn: rw.Turn | rw.State, side: str | None) -> str:
    if side is None or side not in turn.sides:
        hint = rw.Names(turn.sides).hint(str(side)) if turn.sides else "Set `turn.sides` first."
        raise _error(turn, f"handles the cards of {side!r}, which is not a side. {hint}")
    return side


def _owner(turn: rw.Turn | rw.State, zone: Zone, side: str | None) -> str:
    """Whose pile of the zone is meant."""
    if not isinstance(zone, Zone):
        raise _error(turn, f"gives {zone!r} where a Zone belongs.")
    if isinstance(turn, rw.Turn):
        if FACES.name not in turn.declared(rw.GameField):
            raise _error(
                turn, 'needs the plugin for cards. Name "cards" in `uses=`, or add it to the assembly.'
            )
        if zone.name not in turn.declared(Zone):
            raise _error(turn, f"uses the zone {zone.name}, which is not declared. Name it in `owns=`.")
    if side is not None or not zone.shared:
        side = _side(turn, side)
    return NOBODY if side is None or zone.shared else side


def _number(turn: rw.Turn, count: object) -> int:
    if not isinstance(count, Integral) or int(count) < 0:
        raise _error(turn, f"counts {count!r} cards. Give a whole number from 0.")
    return int(count)


def cards(turn: rw.Turn | rw.State, side: str | None, zone: Zone) -> tuple[str, ...]:
    """The cards of a side's pile, from the top, whoever may see them. A shared zone needs no side."""
    faces = turn[FACES]
    return tuple([faces[slot] for slot in slots_of(turn, zone, _owner(turn, zone, side))])


def put(turn: rw.Turn, side: str | None, zone: Zone, names: Iterable[str], *, bottom: bool = False) -> None:
    """Bring new cards into the game, on top of a pile and with the first uppermost.

    Everyone learns which cards they are, and those who cannot see the pile do not learn their order.
    """
    owner, table = _owner(turn, zone, side), Table(turn)
    if isinstance(names, (str, set, frozenset, Mapping)) or not isinstance(names, Iterable):
        raise _error(turn, f"puts a {type(names).__name__} in a zone. Give a list of the cards' names.")
    new = tuple(names)
    if wrong := [name for name in new if not (isinstance(name, str) and name)]:
        raise _error(turn, f"puts {wrong[0]!r} in a zone. A card is its name, as text.")
    if not new:
        return
    slots = range(len(table.faces), len(table.faces) + len(new))
    table.faces += new
    table.add(zone, owner, slots, bottom)
    for viewer in set(table.viewers) - table.watching(zone, owner):
        table.lots[viewer] = merged(
            [*table.lots[viewer], Lot(new, frozenset(slots), zone.seen_by == "owner")]
        )
    table.save()
    turn.emit(CARDS_ADDED, cards=tuple(sorted(new)), zone=zone.name, owner=owner or None)


def shuffle(turn: rw.Turn, side: str | None, zone: Zone) -> None:
    """Shuffle a pile with the running rule's dice."""
    owner, table = _owner(turn, zone, side), Table(turn)
    slots = slots_of(turn, zone, owner)
    for viewer in set(table.viewers) - table.watching(zone, owner):
        table.lots[viewer] = mixed(table.lots[viewer], slots, table.faces)
    table.rearrange(slots, shuffled(cards(turn, side, zone), turn.rng))
    table.save()
    turn.emit(CARDS_SHUFFLED, zone=zone.name, owner=owner or None)


def look(
    turn: rw.Turn, side: str, zone: Zone, count: int | None = None, *, of: str | None = None
) -> tuple[str, ...]:
    """Show a side the top cards of a pile, as many as there are up to the count, and give them.

    :param of: Whose pile it is, if not the side's own.
    """
    owner, table = _owner(turn, zone, of or side), Table(turn)
    slots = slots_of(turn, zone, owner)[: None if count is None else _number(turn, count)]
    seen = tuple(table.faces[slot] for slot in slots)
    table.show(slots, [_side(turn, side)])
    table.save()
    turn.emit(CARDS_LOOKED_AT, side=side, count=len(seen), zone=zone.name, owner=owner or None)
    if seen:
        turn.emit(CARDS_SEEN, cards=seen, zone=zone.name, owner=owner or None, audience=[side])
    return seen


def draw(
    turn: rw.Turn,
    side: str | None,
    source: Zone,
    target: Zone,
    count: int = 1,
    *,
    to: str | None = None,
    bottom: bool = False,
    reveal: bool = False,
    or_fewer: bool = False,
) -> tuple[str, ...]:
    """Move the top cards of a side's pile one by one, and give them. Whoever sees either pile sees them.

    :param to: Whose pile they go to, if not the side's own.
    :param bottom: They go under that pile, rather than on top.
    :param reveal: Everyone sees them on the way.
    :param or_fewer: Take what there is, where too few cards would be a ``RuleError``.
    """
    transfer = _Transfer(turn, source, side, target, to or side, reveal)
    count, held = _number(turn, count), len(transfer.slots)
    if count > held and not or_fewer:
        raise _error(
            turn,
            f"draws {_count(count)} from {_pile(source.name, transfer.owner)}, which has {_count(held)}. "
            "Count its `cards` first, or pass `or_fewer=True`.",
        )
    return transfer.move_top(min(count, held), bottom)


def move(
    turn: rw.Turn,
    side: str | None,
    card: str,
    source: Zone,
    target: Zone,
    *,
    to: str | None = None,
    bottom: bool = False,
    reveal: bool = False,
    within: int | None = None,
) -> None:
    """Move the topmost card of that name, as :func:`draw` moves one. The side knows which card it is.

    :param within: It was chosen among so many cards at the top, so the others are known to have stayed put.
    :raises RuleError: If it is not there.
    """
    transfer = _Transfer(turn, source, side, target, to or side, reveal)
    slots = transfer.slots[: None if within is None else _number(turn, within)]
    if card not in (transfer.table.faces[slot] for slot in slots):
        place = ("" if within is None else f"the top {within} of ") + _pile(source.name, transfer.owner)
        raise _error(turn, f"moves {card!r} from {place}, but no such card is there.")
    transfer.witnesses.update([side] if side else [])
    transfer.table.bring_to_top(slots, card, transfer.witnesses)
    transfer.move_top(1, bottom)


class _Transfer:
    """Cards on their way from one pile to another."""

    def __init__(
        self, turn: rw.Turn, source: Zone, side: str | None, target: Zone, to: str | None, reveal: bool
    ) -> None:
        self._turn, self._source, self._target = turn, source, target
        self.owner, self._receiver = _owner(turn, source, side), _owner(turn, target, to)
        self.table = table = Table(turn)
        self.witnesses = table.watching(source, self.owner) | table.watching(target, self._receiver)
        self.witnesses.update(table.viewers if reveal else ())

    @property
    def slots(self) -> Sequence[int]:
        return slots_of(self._turn, self._source, self.owner)

    def move_top(self, count: int, bottom: bool) -> tuple[str, ...]:
        table, taken = self.table, self.slots[:count]
        table.set_pile(self._source, self.owner, self.slots[count:])
        table.add(self._target, self._receiver, taken if bottom else taken[::-1], bottom)
        table.show(taken, self.witnesses)
        table.save()
        moved = tuple(table.faces[slot] for slot in taken)
        for card in moved:
            self._tell(card, bottom)
        return moved

    def _tell(self, card: str, bottom: bool) -> None:
        turn, public, receiver = self._turn, NOBODY in self.witnesses, self._receiver or None
        turn.emit(
            CARD_MOVED,
            card=card if public else None,
            source=self._source.name,
            owner=self.owner or None,
            target=self._target.name,
            receiver=receiver,
            bottom=bottom,
        )
        if not public:  # With no witness it is the host's, so that triggers can still learn the card.
            audience = [side for side in turn.sides if side in self.witnesses]
            turn.emit(CARDS_SEEN, cards=(card,), zone=self._target.name, owner=receiver, audience=audience)
