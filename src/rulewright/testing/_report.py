"""What a check that passed has covered."""

from __future__ import annotations

from collections.abc import Mapping

import attrs


@attrs.frozen
class Report:
    """What :func:`check_rules` played. ``str`` gives it in a few lines."""

    ruleset: str
    """The game's name."""
    games: int
    """The games that were checked."""
    steps: int
    """The steps in them."""
    calls: Mapping[str, int] = attrs.field(repr=False)
    """How often each rule was called, by id."""
    events: Mapping[str, int] = attrs.field(repr=False)
    """How many events of each type those games had. It shows whether a rule that ran ever took effect."""
    never_ran: tuple[str, ...]
    """The ids of the rules that were never called, of which the pass says nothing."""

    def __str__(self) -> str:
        played = f"{self.ruleset}: every law holds in {self.games:,} games of {self.steps:,} steps in all."
        if not self.never_ran:
            return f"{played}\nAll {len(self.calls)} rules ran."
        return f"{played}\nThese rules never ran, so this says nothing of them: {', '.join(self.never_ran)}."
