"""What every zone brings: its place in views and pictures, and a fair guess for bots."""

from __future__ import annotations

from collections.abc import Iterator

import rulewright as rw
from rulewright import hooks

from ._knowledge import Lots, fits, guessed, mixed, unknown_slots
from ._table import FACES, KNOWLEDGE, PILES, Table, lots_of, slots_of
from ._zones import NOBODY, Card, Zone, owners, shows


def _as_known(turn: rw.Turn, zone: Zone, owner: str, viewer: str, lots: Lots) -> list[str | None]:
    slots, faces, unknown = slots_of(turn, zone, owner), turn[FACES], unknown_slots(lots)
    if zone.seen_by != "owner" or viewer == owner or not lots:
        return [None if slot in unknown else faces[slot] for slot in slots]
    # In a rival's hand a card is followed without its place.
    known = [faces[slot] for slot in slots if slot not in unknown]
    known += [face for lot in lots if lot.seen and lot.slots <= {*slots} for face in lot.faces]
    return [*sorted(known), *[None] * (len(slots) - len(known))]


@rw.rule(hooks.view, id="cards.zones")
def view_zones(turn: rw.Turn, view: rw.View) -> None:
    """A view has each pile under `zones`, with null for each card that the side does not know."""
    viewer, for_host = view.side or NOBODY, FACES.name in view.data
    lots = () if for_host else lots_of(turn, viewer)
    zones = view.data["zones"] = {}
    for name, zone in turn.declared(Zone).items():
        piles = {owner: _as_known(turn, zone, owner, viewer, lots) for owner in owners(zone, turn.sides)}
        zones[name] = piles[NOBODY] if zone.shared else piles


@rw.rule(hooks.guess_hidden, id="cards.zones.guess")
def guess(turn: rw.Turn, side: str) -> None:
    """The cards that a side cannot know are dealt again, in a way that fits all it has seen."""
    if not turn[FACES]:
        return
    table = Table(turn)
    faces = guessed(table.lots[side], turn.rng)
    table.rearrange([*faces], faces.values())
    public = table.lots[NOBODY]
    if len(public) > 1 and not fits(public, table.faces):
        # Lots that overlap are only a bound on what is known, and the side's bound may be the looser.
        table.lots[NOBODY] = mixed(public, unknown_slots(public), table.faces)
    # What rivals really know is a secret too. They get what is public, and what their own zones show.
    for rival in (other for other in turn.sides if other != side):
        table.lots[rival] = table.lots[NOBODY]
        for zone in turn.declared(Zone).values():
            if zone.seen_by == "owner":
                table.show(slots_of(turn, zone, rival), [rival])
    table.save()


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
        if not (unknown <= {*placed} and fits(lots, faces)) or any(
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
