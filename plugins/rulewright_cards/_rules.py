"""What every zone brings: its place in views and pictures, and a fair guess for bots."""

from __future__ import annotations

from collections.abc import Iterator

import rulewright as rw
from rulewright import hooks

from ._deals import leaves_unknown
from ._foresight import Foresight
from ._knowledge import Knowledge
from ._lots import ANY_FACE, fits, unknown_slots
from ._table import FACES, HISTORY, KNOWLEDGE, PILES, STACKINGS, Stacking, Table, knowledge_of, slots_of
from ._zones import NOBODY, Card, Zone, owners, shows


def _as_known(turn: rw.Turn, zone: Zone, owner: str, viewer: str, knowledge: Knowledge) -> list[str | None]:
    slots, faces, unknown = slots_of(turn, zone, owner), turn[FACES], unknown_slots(knowledge.lots)
    if zone.seen_by != "owner" or viewer == owner or not unknown:
        return [None if slot in unknown else faces[slot] for slot in slots]
    # In a rival's hand a card is followed without its place.
    known = [faces[slot] for slot in slots if slot not in unknown]
    known += knowledge.seen_among(slots)
    return [*sorted(known), *[None] * (len(slots) - len(known))]


@rw.rule(hooks.view, id="cards.zones")
def view_zones(turn: rw.Turn, view: rw.View) -> None:
    """A view has each pile under `zones`, with null for each card that the side does not know."""
    viewer, for_host = view.side or NOBODY, FACES.name in view.data
    known = Knowledge() if for_host else knowledge_of(turn, viewer)
    zones = view.data["zones"] = {}
    for name, zone in turn.declared(Zone).items():
        piles = {owner: _as_known(turn, zone, owner, viewer, known) for owner in owners(zone, turn.sides)}
        zones[name] = piles[NOBODY] if zone.shared else piles


def _likely_names(turn: rw.Turn, side: str, knowledge: Knowledge) -> list[str]:
    """What a card that came into the game unseen may be: a declared card, or else one that the side knows."""
    listed = {face for lot in knowledge.lots for face in lot.faces}
    if ANY_FACE not in listed:
        return []
    unknown = unknown_slots(knowledge.lots)
    known = {face for slot, face in enumerate(turn[FACES]) if slot not in unknown}
    if names := sorted(turn.declared(Card) or (known | listed) - {ANY_FACE}):
        return names
    raise rw.RuleError(
        f"{side} cannot guess a card that was `put` in a rival's hand. Declare each `Card` that it may be, "
        "or `put` the cards in a deck and `draw` them."
    )


@rw.rule(hooks.guess_hidden, id="cards.zones.guess")
def guess(turn: rw.Turn, side: str) -> None:
    """The cards that a side cannot know are dealt again, in a way that fits all it has seen."""
    table = Table(turn)
    own, public = table.knowledge[side], table.knowledge[NOBODY]
    names, faces = _likely_names(turn, side, own), dict[int, str]()
    stackings: tuple[Stacking, ...] = ()
    if turn.events_since:
        foresight = Foresight(turn, own)
        (own, faces), stackings = foresight.at_start(), foresight.stackings()
    faces |= own.guess(turn.rng, names)
    turn[STACKINGS] = stackings
    table.rearrange([*faces], faces.values())
    if len(public.lots) > 1 and not fits(public.lots, table.faces):
        # Lots that overlap are only a bound on what is known, and the side's bound may be the looser.
        public = table.knowledge[NOBODY] = Knowledge().shuffling(
            sorted(unknown_slots(public.lots)), table.faces
        )
    # What rivals really know is a secret too. They get what is public, and what their own zones show.
    for rival in (other for other in turn.sides if other != side):
        table.knowledge[rival] = public
        for zone in turn.declared(Zone).values():
            if zone.seen_by == "owner":
                table.show(slots_of(turn, zone, rival), [rival])
    table.save(everything=True)  # A hidden field counts as guessed once it is written.


@rw.rule(hooks.check_state, id="cards.zones.check")
def check_state(turn: rw.Turn) -> Iterator[str]:
    """In a loaded state each card is in one pile of a declared zone, and no side is wrong about any."""
    zones, faces = turn.declared(Zone, removed=True), turn[FACES]
    for name, piles in turn[PILES].items():
        if name not in zones:
            yield f"There are cards in {name[:60]!r}, which is no zone. {rw.Names(zones).hint(name)}"
        elif not {*piles} <= {*owners(zones[name], turn.sides)}:
            yield f"The zone {name} has a pile of an unknown side."
    placed = sorted(slot for piles in turn[PILES].values() for pile in piles.values() for slot in pile)
    if placed != [*range(len(faces))]:
        yield f"Each of the {len(faces)} cards must be in exactly one pile."
        return
    for viewer, lots in turn[KNOWLEDGE].items():
        unknown = unknown_slots(lots)
        history = turn[HISTORY].get(viewer, ())
        if not (unknown <= {*placed} and fits(lots, faces) and leaves_unknown(history, unknown)) or any(
            shows(zone, owner, viewer) and not unknown.isdisjoint(slots_of(turn, zone, owner))
            for zone in zones.values()
            for owner in owners(zone, turn.sides)
        ):
            yield f"What {viewer[:60] or 'everyone'} knows of the cards does not fit where they are."


@rw.rule(hooks.draw, id="cards.picture")
def draw_zones(turn: rw.Turn, picture: rw.Picture) -> None:
    """A picture lays out each pile, with the cards that its viewer knows face up."""
    texts = {name: card.doc for name, card in turn.declared(Card).items()}
    for name, piles in picture.view.get("zones", {}).items():
        for side, pile in piles.items() if isinstance(piles, dict) else [(None, piles)]:
            shown = [card and {"name": card, "text": texts.get(card, ""), "id": card} for card in pile]
            picture.zone(name, shown, side=side)
