"""A hit, and its way through the pipeline."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import attrs

import rulewright as rw

HP = rw.UnitField("hp", 0, "The life that the unit has left.", minimum=0)
MAX_HP = rw.UnitField("max_hp", 0, "The unit's life when whole.", minimum=0)


def _sentence(hit: Mapping[str, Any]) -> str:
    attacker, target, source = hit["attacker"], hit["target"], hit["source"]
    if hit["outcome"] == "missed":
        return f"{attacker} misses {target}."
    if hit["outcome"] != "hit":
        return f"The {source} on {target} is {hit['outcome']}."
    if source == "attack":
        return f"{attacker} hits {target} for {hit['amount']}, leaving {hit['hp']}."
    return f"{target} loses {hit['amount']} to {source}, leaving {hit['hp']}."


HIT = rw.EventType(
    "hit",
    _sentence,
    "A hit has landed or been stopped. `hp` is the target's life after it, and `stages` comes with a trace.",
    fields=("attacker", "target", "source", "outcome", "amount", "hp", "details"),
    optional=("stages",),
)


@attrs.frozen
class Stage:
    """A hit's amount once one rule has run."""

    rule: str
    """The rule's id: the group's, for a member of a group."""
    phase: str
    """The phase that it ran in."""
    amount: int
    """The amount after it."""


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
    """What it comes from, such as ``attack`` or ``poison``."""
    details: dict[str, Any] = attrs.field(factory=dict)
    """Plain values for its event, such as the die that was rolled."""
    stopped: str | None = attrs.field(default=None, init=False)
    """Why it came to nothing, such as ``missed``, or None while it goes on."""
    stages: list[Stage] | None = attrs.field(default=None, init=False)
    """The amount after each rule, if it was traced."""

    def stop(self, turn: rw.Turn, outcome: str) -> None:
        """End it with no damage, and report it. The outcome is a word such as ``blocked``."""
        self.amount, self.stopped = 0, outcome
        self.report(turn)

    def report(self, turn: rw.Turn) -> None:
        """Emit its one ``hit`` event. The rule that stops it or applies it does this."""
        if turn.recording:
            trace: dict[str, Any] = {"stages": self.stages} if turn.tracing else {}
            turn.emit(
                HIT,
                attacker=self.attacker.id,
                target=self.target.id,
                source=self.source,
                outcome=self.stopped or "hit",
                amount=self.amount,
                hp=self.target[HP],
                details=self.details,
                **trace,
            )

    def explain(self) -> str:
        """Its amount stage by stage, a line for each rule that changed it."""
        if self.stages is None:
            raise rw.RuleError("This hit was not traced. Deal it with `trace=True` to have it explained.")
        steps = zip(self.stages, [None, *(stage.amount for stage in self.stages)], strict=False)
        return "\n".join(f"{s.rule} ({s.phase}): {s.amount}" for s, before in steps if s.amount != before)


@rw.hook(phases=("aim", "base", "amount", "reduce", "negate", "apply", "after"), until="stopped")
def damage_stage(turn: rw.Turn, hit: Hit) -> None:
    """Change a hit on its way to the target. Once a rule stops it, no further rule runs.

    The phases are ``aim`` (does it land), ``base`` (set the amount), ``amount`` (multiply it), ``reduce``,
    ``negate``, ``apply`` and ``after`` (life steal, poison).
    """


def deal(turn: rw.Turn, hit: Hit, *, trace: bool = False) -> Hit:
    """Run a hit through every stage, and give it back. With a trace, here or on the step, it keeps them."""
    if not (trace or turn.tracing):
        turn.call(damage_stage, hit)
        return hit
    stages: list[Stage] = []
    hit.stages = stages
    turn.watch(damage_stage, hit, lambda rule: stages.append(Stage(rule.group, rule.phase or "", hit.amount)))
    return hit


@rw.rule(damage_stage, id="damage.life", phase="apply")
def life(turn: rw.Turn, hit: Hit) -> None:
    """The target loses the amount, down to 0 life."""
    hit.amount = max(0, hit.amount)
    hit.target[HP] = max(0, hit.target[HP] - hit.amount)
    hit.report(turn)
