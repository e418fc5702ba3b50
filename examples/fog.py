"""Fog for any game on a board. This one rule reaches views, pictures, events, orders, bots and odds.

rulewright play examples/breach.py --add examples/fog.py --human raiders
"""

import rulewright as rw
from rulewright import hooks


@rw.rule(hooks.sight)
def fog(turn: rw.Turn, side: str) -> set[str]:
    """A side sees three cells around each of its units."""
    posts = [unit.at for unit in turn.units.values() if unit.side == side and unit.at]
    return {cell for post in posts for cell in turn.board.reach(post, 3)}
