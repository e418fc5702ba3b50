"""The combat styles outside an outing."""

from __future__ import annotations

import rulewright as rw
from rulewright_damage import HP, Hit, damage_stage, deal

from .._entries import STYLE, Style
from .encounter import SWINGS
from .styles import MELEE, Stance, combat_style, exact, pay_for_swing, plain_stance, swing_fields


def fight_round(turn: rw.Turn, first: rw.Piece, second: rw.Piece, number: int = 1) -> list[Hit]:
    """Have two units of any game swing at each other in their combat styles, and give the hits.

    The first swings and then the second, until either is at 0 life. Neither casts spells or regains mana.

    :param number: The round of their fight, from 1. It carries fractions of a swing from round to round, and
        ends an archer's free turns.
    """
    if not turn.implements(damage_stage):
        raise rw.RuleError('A fight needs the damage pipeline. Name "damage.life" in `uses=`.')
    if first.id == second.id or number < 1:
        raise rw.RuleError("A round is between two different units, and its number is from 1.")
    hits: list[Hit] = []
    for attacker, target in (first, second), (second, first):
        stance = _stance(turn, attacker)
        turns = number - max(0, _stance(turn, target).free_turns - stance.free_turns)
        swings = stance.speed * turns // 1 - stance.speed * (turns - 1) // 1 if turns > 0 else 0
        if swings > turn[SWINGS]:
            raise SWINGS.exceeded(turn[SWINGS], f"{attacker.id} makes {swings:,} swings a round")
        for _ in range(swings):
            if attacker[HP] > 0 and target[HP] > 0 and (swing := pay_for_swing(attacker, stance)):
                hit = Hit(attacker, target, max(1, swing.amount // 1), damage_type=swing.damage_type)
                hit.extra = swing_fields(attacker, stance, swing)
                hits.append(deal(turn, hit))
    return hits


def _stance(turn: rw.Turn, unit: rw.Piece) -> Stance:
    style, known = unit[STYLE], turn.declared(Style, removed=True)
    if style != MELEE.name and style not in known:
        raise rw.RuleError(
            f"{unit.id} has the style {style[:60]!r}, which no assembled rule plays. "
            f"Add its rule, such as expedition.ranged. {rw.Names([MELEE.name, *known]).hint(style)}"
        )
    return exact(turn.call(combat_style, unit) or plain_stance(turn, unit))
