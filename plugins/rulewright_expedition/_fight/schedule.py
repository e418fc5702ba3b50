"""How many encounters an outing has, and when on the host's timer each is fought."""

from __future__ import annotations

import rulewright as rw

from .._entries import OUTING, Outing
from .._stats import times

ENCOUNTERS = rw.Limit("encounters", 10_000, "Encounters in one outing.")
MINUTES = rw.Setting("expedition.minutes_per_encounter", 5, "Design minutes for each encounter.", minimum=1)
TURNS_IN_A_SHARE = 50  # Of the timer: six seconds a turn, in an outing of its designed length.


def outing_of(turn: rw.Turn) -> Outing:
    outing = turn[OUTING]
    if outing is None:
        raise rw.RulewrightError("This state is not of an expedition.")
    return outing


def encounters_in(turn: rw.Turn, outing: Outing) -> int:
    count = max(1, outing.design_minutes // turn[MINUTES])
    if count > turn[ENCOUNTERS]:
        raise ENCOUNTERS.exceeded(turn[ENCOUNTERS], f"The outing has {count:,} encounters")
    return count


def time_after(turn: rw.Turn, outing: Outing, encounters: int) -> int:
    """The milliseconds from the departure until so many encounters have had their equal shares."""
    minutes = outing.design_minutes if outing.duration_minutes is None else outing.duration_minutes
    return times(minutes, 60_000 * encounters, encounters_in(turn, outing))
