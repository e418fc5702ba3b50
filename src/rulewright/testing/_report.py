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
    """The games in which every law was checked."""
    steps: int
    """The steps in them."""
    quick_games: int
    """Further games, which were checked only for crashes, bounds, invariants, their ending and last dump."""
    calls: Mapping[str, int] = attrs.field(repr=False)
    """How often each rule was called, by id."""
    events: Mapping[str, int] = attrs.field(repr=False)
    """How many events of each type all the games had. It shows whether a rule that ran ever took effect."""
    never_ran: tuple[str, ...]
    """The ids of the rules that were never called, of which the pass says nothing."""
    notes: tuple[str, ...] = ()
    """What else was left unchecked, as sentences."""
    warnings: tuple[str, ...] = ()
    """What breaks no law but is most likely a mistake, as sentences."""

    def __str__(self) -> str:
        lines = [f"{self.ruleset}: every law holds. Games: {self.games:,}. Steps: {self.steps:,}."]
        if self.quick_games:
            lines[0] += f" Quick games: {self.quick_games:,}."
        if self.never_ran:
            lines.append(f"These rules never ran, so this says nothing of them: {', '.join(self.never_ran)}.")
        else:
            lines.append(f"All {len(self.calls)} rules ran.")
        return "\n".join([*lines, *self.notes, *(f"Warning: {warning}" for warning in self.warnings)])
