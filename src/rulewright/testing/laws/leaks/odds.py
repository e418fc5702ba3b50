"""Secrets that get out through the odds that a side is shown."""

from __future__ import annotations

from ..._fault import Fault
from .hidden_values import SideState, differing, place_name


def check_odds(real: SideState, twin: SideState, rule: str | None) -> None:
    """The side is shown the same exact odds in both states. This finds even a guess that is only biased.

    :param rule: The rule to blame.
    """
    if real.odds is None or twin.odds is None or real.odds == twin.odds:
        return
    chances = ((real.odds[way], twin.odds[way]) for way in real.odds | twin.odds)
    one, other = next(pair for pair in chances if pair[0] != pair[1])
    secrets = " or ".join(map(place_name, differing(real.hidden, twin.hidden)[:3])) or "a die"
    detail = (
        f"In the odds for {real.side}, one way that {str(real.last_order)!r} can go has the chance {one} or "
        f"{other}, depending on {secrets}, which {real.side} cannot see. A guess must not depend on the "
        "value that it replaces."
    )
    raise Fault("leak", detail, rule, variety="odds")
