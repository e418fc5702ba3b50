"""Deciding every advance, in linear time and without recursion.

Once convoys are settled, who enters a province hangs on just one other thing: whether its occupant gets
away. So provinces form chains, each of which ends in a province whose occupant stays or is absent, or else
in a loop. A chain is followed to its end and then decided backwards.
"""

from __future__ import annotations

from ._battle import Battle
from ._plan import Plan


def decide_advances(battle: Battle, explain: bool) -> list[Plan]:
    """Set ``moved``, ``dislodged_by`` and, to explain them, ``_verdict``. It gives the plans that move."""
    attacks, occupants, guards = battle.attacks, battle.occupants, battle.guards
    movers: list[Plan] = []
    seen: set[str] = set()
    for start in attacks:
        if start in seen:
            continue
        hangs = start in occupants and occupants[start].destination is not None
        for province in _chain(battle, start, seen) if hangs else (start,):
            seen.add(province)
            rivals, occupant = attacks[province], occupants.get(province)
            stays = occupant is not None and not occupant.moved
            winner: Plan | None = rivals[0]
            # Most advances are alone, with nothing in their way.
            if stays or len(rivals) > 1 or province in guards or rivals[0].stranded or rivals[0].opponent:
                winner = _explained_winner(battle, province) if explain else battle.winner(province)
            if winner:
                winner.moved = True
                movers.append(winner)
                if occupant and stays:
                    occupant.dislodged_by = winner
                    battle.dislodged.append(occupant)
    return movers


def _explained_winner(battle: Battle, province: str) -> Plan | None:
    winner = None
    for attack, verdict in battle._verdicts(province).items():
        attack._verdict = verdict
        winner = attack if verdict.setback is None else winner
    return winner


def _chain(battle: Battle, start: str, seen: set[str]) -> list[str]:
    """The undecided provinces on which one hangs, in the sequence in which to decide them."""
    chain: list[str] = []
    province: str | None = start
    while province is not None and province not in seen:
        seen.add(province)
        chain.append(province)
        occupant = battle.occupants.get(province)
        province = occupant.destination if occupant and not occupant.stranded else None
    if province is not None and province in chain:
        joint = chain.index(province)
        chain[joint:] = _open_loop(battle, [battle.occupants[link] for link in chain[joint:]])
    chain.reverse()
    return chain


def _open_loop(battle: Battle, loop: list[Plan]) -> list[str]:
    """Settle one advance of a loop, and return its provinces as a chain that ends where that one starts."""
    last = loop[-1]
    if last.opponent:
        # Head to head, a unit can only win while its opponent is still there.
        last.moved = battle.winner(last.aim) is last
        return [plan.origin for plan in loop]
    # A ring turns unless one of its units would fail even so.
    for plan in loop:
        plan.moved = True
    end = next((i + 1 for i, plan in enumerate(loop) if battle.winner(plan.aim) is not plan), 0)
    for plan in loop:
        plan.moved = not end
    return [plan.origin for plan in loop[end:] + loop[:end]]
