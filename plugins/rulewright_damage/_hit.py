"""A hit, and its way through the pipeline."""

from __future__ import annotations

import numbers
from typing import Any

import attrs

import rulewright as rw
from rulewright_effects import modify_stat

from ._events import HIT, Stage
from ._types import PHYSICAL, DamageType

HP = rw.UnitField("hp", 0, "The life that the unit has left.", minimum=0)
HP.needed = True
MAX_HP = rw.UnitField("max_hp", 0, "The unit's life when whole.", minimum=0)


@attrs.define(eq=False)
class Hit:
    """One blow on its way to a target. Each ``damage_stage`` rule changes it in place."""

    attacker: rw.Piece
    """Who deals it. For harm that nobody deals, such as poison, it is the target."""
    target: rw.Piece
    """Who takes it."""
    amount: int = 1
    """The damage so far."""
    source: str = "attack"
    """What it comes from, such as ``poison``. Only an ``attack`` can be evaded, critical or blocked."""
    details: dict[str, Any] = attrs.field(factory=dict)
    """Plain values for its event, such as the die that was rolled. A ``name`` stands for its source."""
    damage_type: DamageType = PHYSICAL
    """Its type, which says what resists it."""
    stopped: str | None = attrs.field(default=None, init=False)
    """Why it came to nothing, such as ``missed``, or None while it goes on."""
    stages: list[Stage] | None = attrs.field(default=None, init=False)
    """The amount after each rule, if it was traced."""
    tags: tuple[str, ...] = attrs.field(default=(), init=False)
    """Words that its sentence adds, such as ``backstab``."""
    extra: dict[str, Any] | None = attrs.field(default=None, init=False)
    """Values for its event's other optional fields, such as ``attacker_name``."""
    unmodified: bool = attrs.field(default=False, init=False, repr=False)
    """Whether ``modify_stat`` has no rules, so that a stage need not call ``stat``. ``deal`` sets it."""
    _dealt: int = attrs.field(default=0, init=False, repr=False)  # Its first amount, if it was traced.

    def scale(self, by: rw.Number, out_of: rw.Number = 1) -> None:
        """Multiply the amount by ``by / out_of`` and round it down, but not from any damage to none."""
        if self.amount > 0:
            amount = self.amount * by // out_of
            if type(amount) is not int:
                if not isinstance(amount, numbers.Integral):
                    wrong = f"not {self.amount!r} times {by / out_of!r}"
                    raise rw.RuleError(f"A factor must be exact, {wrong}. Write scale(3, 2) for 1.5.")
                amount = int(amount)
            self.amount = amount if amount > 1 else 1

    def stop(self, turn: rw.Turn, outcome: str) -> None:
        """End it with no damage, and report it. The outcome is a word such as ``blocked``."""
        self.amount, self.stopped = 0, outcome
        self.report(turn)
        turn.call(hit_stopped, self)

    def report(self, turn: rw.Turn) -> None:
        """Emit its one ``hit`` event. The rule that stops it or applies it does this."""
        if turn.recording:
            optional = self.extra or {}
            if self.tags:
                optional = {**optional, "tags": self.tags}
            if turn.tracing:
                reporting = Stage(turn.rule.group, turn.rule.phase or "", self.amount)
                optional = {**optional, "stages": [*(self.stages or ()), reporting]}
            turn.emit(
                HIT,
                attacker=self.attacker.id,
                target=self.target.id,
                source=self.source,
                outcome=self.stopped or "hit",
                amount=self.amount,
                damage_type=self.damage_type.name,
                hp=self.target[HP],
                details=self.details,
                **optional,
            )

    def explain(self) -> str:
        """Its amount stage by stage: the base, then a line for each rule that changed it."""
        if self.stages is None:
            raise rw.RuleError("This hit was not traced. Deal it with `trace=True` to have it explained.")
        steps = zip(self.stages, [self._dealt, *(stage.amount for stage in self.stages)], strict=False)
        changes = [f"{step.rule} ({step.phase}): {step.amount}" for step, old in steps if step.amount != old]
        return "\n".join([f"base: {self._dealt}", *changes])


@rw.hook(phases=("aim", "base", "amount", "reduce", "negate", "apply", "after"), until="stopped")
def damage_stage(turn: rw.Turn, hit: Hit) -> None:
    """Change a hit on its way to the target. Once a rule stops it, only :func:`hit_stopped` runs.

    The phases are ``aim`` (does it land), ``base`` (set the amount), ``amount`` (multiply it), ``reduce``,
    ``negate``, ``apply`` and ``after`` (life steal, poison).
    """


@rw.hook
def hit_stopped(turn: rw.Turn, hit: Hit) -> None:
    """React to a hit that has come to nothing, as ``hit.stopped`` says: it skips the ``after`` phase."""


def deal(turn: rw.Turn, hit: Hit, *, trace: bool = False) -> Hit:
    """Run a hit through every stage, and give it back. With a trace, here or on the step, it keeps them."""
    hit.unmodified = not turn.implements(modify_stat)
    if not (trace or turn.tracing):
        turn.call(damage_stage, hit)
        return hit
    stages: list[Stage] = []
    hit.stages, hit._dealt = stages, hit.amount
    turn.watch(damage_stage, hit, lambda rule: stages.append(Stage(rule.group, rule.phase or "", hit.amount)))
    return hit


def strike(
    turn: rw.Turn,
    attacker: rw.Piece,
    target: rw.Piece,
    *,
    amount: int,
    damage_type: DamageType = PHYSICAL,
    source: str = "attack",
) -> int:
    """Deal one hit through every stage, and give its damage. A stopped hit gives 0.

    :raises RuleError: If the target has no life.
    """
    if not turn.implements(damage_stage):
        raise rw.RuleError('A hit needs the damage pipeline. Add "damage", or at least "damage.life".')
    if target[HP] <= 0:
        raise rw.RuleError(
            f"{target.id} has no life, and cannot be struck. If it should have, give it `hp`: in a kit, map "
            "that field to the place of its life."
        )
    if type(amount) is not int and isinstance(amount, numbers.Integral) and amount is not True:
        amount = int(amount)  # NumPy's.
    if type(amount) is not int or amount < 0:
        raise rw.RuleError(f"A hit's amount is a whole number from 0, not {amount!r}.")
    if not isinstance(damage_type, DamageType):
        raise rw.RuleError(f"`damage_type` is a DamageType, such as MAGIC, not {damage_type!r}.")
    return deal(turn, Hit(attacker, target, amount, source, damage_type=damage_type)).amount


def whole_amount(turn: rw.Turn, hit: Hit) -> int:
    """The amount rounded as ``scale`` rounds it, for a rule that has multiplied it by a fraction itself."""
    amount: Any = hit.amount
    if not isinstance(amount, numbers.Rational):
        stages = [rule for rule in turn.ruleset.running_order if rule.hook == damage_stage.name]
        suspects = [*(rule.id for rule in stages if rule.plugin != "damage"), "the rule that dealt it"]
        raise rw.RuleError(
            f"A hit's amount must be exact, not {amount!r}. Write hit.scale(3, 2) for 1.5. "
            f"It was set by {' or '.join(suspects)}."
        )
    return max(int(hit.amount // 1), int(hit.amount > 0))


# Owning the hook brings it to every game with damage, without the timed effects of its plugin.
@rw.rule(damage_stage, id="damage.life", phase="apply", owns=[modify_stat, rw.Verb(strike)])
def life(turn: rw.Turn, hit: Hit) -> None:
    """The target loses the amount, down to 0 life."""
    if type(hit.amount) is not int or hit.amount < 0:
        hit.amount = whole_amount(turn, hit)
    left = hit.target[HP] - hit.amount
    hit.target[HP] = left if left > 0 else 0
    hit.report(turn)
