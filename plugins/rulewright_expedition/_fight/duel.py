"""The combat styles outside an outing."""

from __future__ import annotations

from typing import Any

import rulewright as rw
from rulewright_damage import HP, MAGIC, Hit, damage_stage, deal

from .._entries import STYLE, Style
from .._stats import MAGIC_DAMAGE, PHYSICAL_DAMAGE
from .encounter import SWINGS
from .styles import MELEE, Stance, combat_style, exact, pay_for_swing, plain_stance, swing_fields


def fight_round(turn: rw.Turn, first: rw.Piece, second: rw.Piece, number: int = 1) -> list[Hit]:
    """Have two units of any game swing at each other in their combat styles, and give the hits.

    The first swings and then the second, until either is at 0 life. Neither casts spells or regains mana.

    :param number: The round of their fight, from 1. It carries fractions of a swing from round to round, and
        ends an archer's free turns.
    :raises RuleError: In a kit, if either unit has no life, or lacks the stat that its style swings with.
    """
    _check_fight(turn, first, second, number)
    # In a game, a unit with no damage stat hits for 1. In a kit, the host has forgotten to map that stat.
    if not turn.implements(rw.hooks.actors):
        for unit in (first, second):
            _require(unit, HP)
            _require_power(unit, _stance(turn, unit))
    return [
        *_swings(turn, first, _stance(turn, first), second, number),
        *_swings(turn, second, _stance(turn, second), first, number),
    ]


def swing(turn: rw.Turn, attacker: rw.Piece, target: rw.Piece, *, number: int | None = None) -> int:
    """Make one unit's swings of a :func:`fight_round`, in its combat style, and give their damage.

    :param number: The round of their fight, from 1. By default it is the turn's number.
    :raises RuleError: If either unit has no life, or the attacker lacks the stat that its style swings with.
    """
    number = turn.number if number is None else number
    _check_fight(turn, attacker, target, number)
    stance = _stance(turn, attacker)
    _require(attacker, HP)
    _require(target, HP)
    _require_power(attacker, stance)
    return sum(hit.amount for hit in _swings(turn, attacker, stance, target, number))


def _require_power(unit: rw.Piece, stance: Stance) -> None:
    if not stance.swing.amount:
        _require(unit, MAGIC_DAMAGE if stance.swing.damage_type is MAGIC else PHYSICAL_DAMAGE)


def _require(unit: rw.Piece, field: rw.UnitField[Any]) -> None:
    if not unit[field]:
        raise rw.RuleError(
            f"A swing needs {unit.id} to have some `{field.name}`. If it should have, give it "
            "that field: in a kit, map the field to its place."
        )


def _check_fight(turn: rw.Turn, first: rw.Piece, second: rw.Piece, number: int) -> None:
    if not turn.implements(damage_stage):
        raise rw.RuleError('A fight needs the damage pipeline. Name "damage.life" in `uses=`, or add it.')
    if first.id == second.id or number < 1:
        raise rw.RuleError("A round is between two different units, and its number is from 1.")


def _swings(turn: rw.Turn, attacker: rw.Piece, stance: Stance, target: rw.Piece, number: int) -> list[Hit]:
    turns = number - max(0, _stance(turn, target).free_turns - stance.free_turns)
    count = stance.speed * turns // 1 - stance.speed * (turns - 1) // 1 if turns > 0 else 0
    if count > turn[SWINGS]:
        raise SWINGS.exceeded(turn[SWINGS], f"{attacker.id} makes {count:,} swings a round")
    hits = []
    for _ in range(count):
        if attacker[HP] > 0 and target[HP] > 0 and (paid := pay_for_swing(attacker, stance)):
            hit = Hit(attacker, target, max(1, paid.amount // 1), damage_type=paid.damage_type)
            hit.extra = swing_fields(attacker, stance, paid)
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
