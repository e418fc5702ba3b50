"""What rules do with cards."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral

import rulewright as rw

from . import _events as events
from ._events import count_cards, pile_name
from ._lots import ANY_FACE, Lot
from ._table import FACES, Table, slots_of
from ._zones import NOBODY, Zone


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


def put(
    turn: rw.Turn,
    side: str | None,
    zone: Zone,
    names: Iterable[str],
    *,
    bottom: bool = False,
    reveal: bool = False,
) -> None:
    """Bring new cards into the game, on top of a pile and with the first uppermost.

    In a pile that only its owner sees, rivals learn just how many they are. Elsewhere everyone learns which
    cards they are, as from a deck's list, but those who cannot see the pile do not learn their order.

    :param reveal: Rivals learn which cards come into the owner's pile.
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
    secret = zone.seen_by == "owner" and not (reveal or turn.legacy)
    lot = Lot((ANY_FACE,) * len(new) if secret else new, frozenset(slots), zone.seen_by == "owner")
    for viewer in set(table.viewers) - table.watching(zone, owner):
        table.knowledge[viewer] = table.knowledge[viewer].adding(lot)
    table.save()
    if secret:
        turn.emit(events.CARDS_ADDED_UNSEEN, count=len(new), zone=zone.name, owner=owner)
    audience = [owner] if secret else None
    turn.emit(
        events.CARDS_ADDED, cards=tuple(sorted(new)), zone=zone.name, owner=owner or None, audience=audience
    )


def shuffle(turn: rw.Turn, side: str | None, zone: Zone) -> None:
    """Shuffle a pile with the running rule's dice."""
    owner, table = _owner(turn, zone, side), Table(turn)
    table.shuffle(zone, owner)
    table.save()
    turn.emit(events.CARDS_SHUFFLED, zone=zone.name, owner=owner or None)


def gather(turn: rw.Turn, target: Zone, side: str | None = None) -> None:
    """Shuffle every card of the game into one pile, as between two deals."""
    owner, table = _owner(turn, target, side), Table(turn)
    table.piles = {target.name: {owner: tuple(range(len(table.faces)))}}
    table.shuffle(target, owner)
    table.save()
    turn.emit(events.CARDS_GATHERED, zone=target.name, owner=owner or None)
    _tell_owner(turn, target, owner)


def swap(turn: rw.Turn, side: str, other: str, zone: Zone) -> None:
    """Exchange two sides' piles of a zone. Each remembers the cards that it has given away."""
    first, second, table = _owner(turn, zone, side), _owner(turn, zone, other), Table(turn)
    if zone.shared:
        raise _error(turn, f"swaps piles of {zone.name}, which is shared and so has only one.")
    piles = {first: slots_of(turn, zone, second), second: slots_of(turn, zone, first)}
    for owner, slots in piles.items():
        table.set_pile(zone, owner, slots)
        table.show(slots, table.watching(zone, owner))
    table.save()
    turn.emit(events.CARDS_SWAPPED, side=first, other=second, zone=zone.name)
    for owner in piles:
        _tell_owner(turn, zone, owner)


def _tell_owner(turn: rw.Turn, zone: Zone, owner: str) -> None:
    if zone.seen_by == "owner" and (held := cards(turn, owner, zone)):
        turn.emit(events.CARDS_SEEN, cards=held, zone=zone.name, owner=owner, audience=[owner])


def reveal(turn: rw.Turn, side: str | None, zone: Zone, card: str | None = None) -> tuple[str, ...]:
    """Show everyone a pile, or one card of it, and give the cards shown. They stay where they are.

    :raises RuleError: If the card is not there.
    """
    owner, table = _owner(turn, zone, side), Table(turn)
    slots = slots_of(turn, zone, owner)
    shown = tuple(table.faces[slot] for slot in slots)
    if card is None:
        table.show(slots, table.viewers)
    elif card in shown:
        shown = (card,)
        for viewer, knowledge in table.knowledge.items():
            table.knowledge[viewer] = knowledge.finding(slots, table.faces, card)
    else:
        raise _error(turn, f"reveals {card!r} in {pile_name(zone.name, owner)}, but no such card is there.")
    table.save()
    if shown:
        turn.emit(events.CARDS_REVEALED, cards=shown, zone=zone.name, owner=owner or None)
    return shown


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
    turn.emit(events.CARDS_LOOKED_AT, side=side, count=len(seen), zone=zone.name, owner=owner or None)
    if seen:
        turn.emit(events.CARDS_SEEN, cards=seen, zone=zone.name, owner=owner or None, audience=[side])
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
            f"draws {count_cards(count)} from {pile_name(source.name, transfer.owner)}, "
            f"which has {count_cards(held)}. Count its `cards` first, or pass `or_fewer=True`.",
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
        place = ("" if within is None else f"the top {within} of ") + pile_name(source.name, transfer.owner)
        raise _error(turn, f"moves {card!r} from {place}, but no such card is there.")
    transfer.witnesses.update([side] if side else [])
    chosen = source.seen_by != "host" or within is not None
    transfer.table.bring_to_top(slots, card, transfer.witnesses, chosen=chosen)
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
        return self.table.pile(self._source, self.owner)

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
            events.CARD_MOVED,
            card=card if public else None,
            source=self._source.name,
            owner=self.owner or None,
            target=self._target.name,
            receiver=receiver,
            bottom=bottom,
        )
        if not public:  # With no witness it is the host's, so that triggers can still learn the card.
            audience = [side for side in turn.sides if side in self.witnesses]
            turn.emit(
                events.CARDS_SEEN, cards=(card,), zone=self._target.name, owner=receiver, audience=audience
            )
