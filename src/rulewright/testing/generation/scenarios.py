"""Making up a scenario from the rules' sketches and any dice."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import rulewright as rw
from rulewright import hooks

from .field_values import Maker, makers


class RecordedDice(rw.Rng):
    """Dice that repeat some results, then go on with other dice or with zeros, and remember them all."""

    def __init__(self, first: Sequence[int] = (), then: rw.Rng | None = None) -> None:
        self._first = iter(first)
        self._then = then
        self.made: list[int] = []

    def below(self, count: int) -> int:
        if count < 1:
            raise rw.RuleError("There is nothing to choose from.")
        self.made.append(min(count - 1, next(self._first, self._then.below(count) if self._then else 0)))
        return self.made[-1]


class DiceSketch(rw.Sketch):
    """A sketch whose choices come from dice."""

    def __init__(self, rules: rw.RuleSet, dice: rw.Rng, data: dict[str, Any]) -> None:
        self.data = data
        self._rules = rules
        self._dice = dice

    def integer(self, low: int, high: int) -> int:
        return self._dice.between(low, high)

    def unit_values(self, *skipped: rw.Field[Any]) -> dict[str, Any]:
        names = {field.name for field in skipped}
        wanted = [item for item in self._rules.cached(makers, rw.UnitField).items() if item[0] not in names]
        # One choice leaves the unit plain, so that shrinking can drop all its extras at once.
        if not wanted or not self.flag():
            return {}
        return {name: maker(self) for name, maker in wanted if self.flag()}


def _game_sketches(rules: rw.RuleSet) -> list[rw.Rule]:
    return [rule for rule in rules.running_order if (rule.hook, rule.phase) == ("sketch_scenario", "game")]


def _open_keys(rules: rw.RuleSet) -> dict[str, tuple[Maker, bool]]:
    """The top-level keys to make up, and whether each is required.

    The game is left in charge of its own, apart from those with examples.
    """
    in_charge = {rules.name, *(rule.plugin for rule in _game_sketches(rules))}
    keys = {}
    kind: type[rw.Field[Any]]
    for kind in (rw.GameField, rw.ScenarioField):
        for name, maker in makers(rules, kind).items():
            field = rules.declared(kind)[name]
            required = field.default is rw.REQUIRED
            if field.examples or required or (rules.owner(field) or "").split(".")[0] not in in_charge:
                keys[name] = maker, required
    return keys


def bases(rules: rw.RuleSet) -> list[dict[str, Any]]:
    """What a sketch starts from: nothing, or the bundled scenarios of a game that sketches none."""
    if _game_sketches(rules):
        return [{}]
    names: list[str | None] = [*rules.declared(rw.NamedScenario)]
    try:
        return [rules.scenario(name).data for name in names or [None]]
    except rw.InvalidData as error:
        raise rw.RulewrightError(
            f"{rules.name} has no scenario to test. Give one, declare an rw.NamedScenario, or write a "
            f"`sketch_scenario` rule in the phase 'game'.\n{error}"
        ) from None


def sketch(rules: rw.RuleSet, dice: rw.Rng) -> dict[str, Any]:
    """What the rules sketch, whether or not ``start`` accepts it."""
    made = DiceSketch(rules, dice, rw.plain(dice.choice(rules.cached(bases))))
    rules.query(None, hooks.sketch_scenario, made)
    for name, (maker, required) in rules.cached(_open_keys).items():
        if name not in made.data and (required or made.flag()):
            made.data[name] = maker(made)
    data: dict[str, Any] = rw.plain(made.data)
    return data
