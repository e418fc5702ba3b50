"""What a card game declares."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

import rulewright as rw


class Zone(rw.Declaration):
    """An ordered pile of cards for each side, such as a deck or a hand. Everyone can count its cards.

    :param seen_by: Who sees their faces: ``"everyone"``, the pile's ``"owner"``, or only the ``"host"``.
    :param shared: There is one pile, which is no side's.
    """

    def __init__(
        self, name: str, seen_by: Literal["everyone", "owner", "host"], doc: str = "", *, shared: bool = False
    ) -> None:
        super().__init__(name, doc)
        if seen_by not in ("everyone", "owner", "host"):
            raise rw.AssemblyError(
                f"The zone {name} is seen by 'everyone', 'owner' or 'host', not {seen_by!r}."
            )
        if shared and seen_by == "owner":
            raise rw.AssemblyError(f"The zone {name} is shared, so it has no owner to be seen by.")
        self.seen_by = seen_by
        self.shared = shared


class Card(rw.Declaration):
    """The text that pictures print on the cards of one name. A card needs no declaration otherwise."""


NOBODY = ""
"""In place of a side: the owner of a shared pile, and a spectator, who knows only what is public."""


def owners(zone: Zone, sides: Iterable[str]) -> Iterable[str]:
    return [NOBODY] if zone.shared else sides


def shows(zone: Zone, owner: str, viewer: str) -> bool:
    """Whether the viewer sees every card of the owner's pile."""
    return zone.seen_by == "everyone" or (zone.seen_by == "owner" and viewer == owner)
