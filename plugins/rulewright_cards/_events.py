"""The events that tell what happens to cards."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import rulewright as rw


def pile_name(zone: str, owner: str | None) -> str:
    return f"{owner}'s {zone}" if owner else f"the {zone}"


def count_cards(count: int) -> str:
    return f"{count or 'no'} card{'s' * (count != 1)}"


def _added(event: Mapping[str, Any]) -> str:
    return f"{', '.join(event['cards'])}: added to {pile_name(event['zone'], event['owner'])}."


def _moved(event: Mapping[str, Any]) -> str:
    source, target = pile_name(event["source"], event["owner"]), pile_name(event["target"], event["receiver"])
    return f"{event['card'] or 'A card'} goes from {source} to {'the bottom of ' * event['bottom']}{target}."


def _looked(event: Mapping[str, Any]) -> str:
    pile = pile_name(event["zone"], event["owner"])
    return f"{event['side']} looks at {count_cards(event['count'])} of {pile}."


CARDS_ADDED = rw.EventType(
    "cards_added",
    _added,
    "New `cards`, in alphabetical order, have come into the `owner`'s `zone`. Unless they are "
    "revealed, only the owner is told of those that come into its hand.",
    fields={"cards": tuple[str, ...], "zone": str, "owner": str | None},
)
CARD_MOVED = rw.EventType(
    "card_moved",
    _moved,
    "A card has gone from the `owner`'s zone `source` to the `receiver`'s zone `target`. The `card` is null "
    "unless everyone saw it, and a shared zone's side is null.",
    fields={
        "card": str | None,
        "source": str,
        "owner": str | None,
        "target": str,
        "receiver": str | None,
        "bottom": bool,
    },
)
"""The public event for each card that :func:`draw` or :func:`move` moves."""
CARDS_SEEN = rw.EventType(
    "cards_seen",
    lambda event: f"Seen in {pile_name(event['zone'], event['owner'])}: {', '.join(event['cards'])}.",
    "The faces of `cards` that were moved or looked at, and are now in the `owner`'s `zone`. Only the sides "
    "that saw them are told.",
    fields={"cards": tuple[str, ...], "zone": str, "owner": str | None},
)
"""The private event that follows a move or a look, for the sides that saw the cards."""
CARDS_LOOKED_AT = rw.EventType(
    "cards_looked_at",
    _looked,
    "The `side` has looked at the top `count` cards of the `owner`'s `zone`.",
    fields={"side": str, "count": int, "zone": str, "owner": str | None},
)
CARDS_SHUFFLED = rw.EventType(
    "cards_shuffled",
    lambda event: f"The cards of {pile_name(event['zone'], event['owner'])} are shuffled.",
    "The `owner`'s `zone` has been shuffled.",
    fields={"zone": str, "owner": str | None},
)
CARDS_ADDED_UNSEEN = rw.EventType(
    "cards_added_unseen",
    lambda event: f"{pile_name(event['zone'], event['owner'])} gains {count_cards(event['count'])}.",
    "So many new cards, whose faces only the `owner` sees, have come into its `zone`.",
    fields={"count": int, "zone": str, "owner": str | None},
)
CARDS_GATHERED = rw.EventType(
    "cards_gathered",
    lambda event: f"Every card is shuffled into {pile_name(event['zone'], event['owner'])}.",
    "Every card of the game has been shuffled into the `owner`'s `zone`.",
    fields={"zone": str, "owner": str | None},
)
CARDS_SWAPPED = rw.EventType(
    "cards_swapped",
    "{side} and {other} exchange their {zone} cards.",
    "The `side` and the `other` have exchanged their piles of a `zone`.",
    fields={"side": str, "other": str, "zone": str},
)
CARDS_REVEALED = rw.EventType(
    "cards_revealed",
    lambda event: f"Shown in {pile_name(event['zone'], event['owner'])}: {', '.join(event['cards'])}.",
    "Everyone has been shown `cards` that stay in the `owner`'s `zone`.",
    fields={"cards": tuple[str, ...], "zone": str, "owner": str | None},
)
