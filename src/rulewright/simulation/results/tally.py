"""Running sums of many games, whose size does not depend on how many."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import attrs

import rulewright as rw

from .._game import Game
from .statistics import Sums

SECTIONS = ("wins", "endings", "ranks", "length", "metrics", "events")
RATES = ("wins", "endings")
Measures = Mapping[str, Mapping[str, rw.Number]]


def measures(game: Game) -> Measures:
    """Every number of a game, by section and name."""
    winners = game.outcome.winners
    return {
        "wins": {side: int(side in winners) for side in game.sides},
        "endings": {"shared": int(len(winners) > 1), "no_winner": int(not winners)},
        "ranks": game.outcome.ranks,
        "length": {"turns": game.turns, "steps": game.steps},
        "metrics": game.metrics,
        "events": game.events,
    }


def _differences(first: Measures, second: Measures) -> Measures:
    """A rule with no event caused 0, but a metric or a side that one game lacks has no difference."""
    found = {}
    for section, before in first.items():
        after = second[section]
        names = {*before, *after} if section == "events" else before.keys() & after.keys()
        found[section] = {name: after.get(name, 0) - before.get(name, 0) for name in names}
    return found


@attrs.define
class Sample:
    """The sums of each measure, by section and name."""

    sums: dict[str, defaultdict[str, Sums]] = attrs.field(
        factory=lambda: {section: defaultdict(Sums) for section in SECTIONS}
    )

    def add(self, measured: Measures) -> None:
        for section, values in measured.items():
            sums = self.sums[section]
            for name, value in values.items():
                sums[name].add(value)

    def merge(self, other: Sample) -> None:
        for section, named in other.sums.items():
            for name, sums in named.items():
                self.sums[section][name].merge(sums)

    def ordered_sums(
        self, games: int, sides: Iterable[str], rules: Iterable[str]
    ) -> dict[str, dict[str, Sums]]:
        """In an order that does not depend on the batches, and with a 0 for each game without an event."""
        wins, ranks, metrics, events = (self.sums[name] for name in ("wins", "ranks", "metrics", "events"))
        sides = [*sides, *sorted(wins)]
        return {
            "wins": {side: wins[side] for side in sides if side in wins},
            "endings": dict(sorted(self.sums["endings"].items(), reverse=True)),
            "ranks": {side: ranks[side] for side in sides if side in ranks},
            "length": dict(sorted(self.sums["length"].items(), reverse=True)),
            "metrics": dict(sorted(metrics.items())),
            "events": {
                rule: attrs.evolve(events.get(rule, Sums()), count=games)
                for rule in sorted({*rules, *events})
            },
        }


class Tally:
    """A sample for each variant, and one of its differences from the first for each of the others."""

    def __init__(self, variants: int) -> None:
        self.games = 0
        self.samples = [Sample() for _ in range(variants)]
        self.differences = [Sample() for _ in range(variants - 1)]

    def add(self, games: Sequence[Game]) -> None:
        """Count one seed's game in every variant."""
        first, *others = measured = [measures(game) for game in games]
        self.games += 1
        for sample, values in zip(self.samples, measured, strict=True):
            sample.add(values)
        for sample, values in zip(self.differences, others, strict=True):
            sample.add(_differences(first, values))

    def merge(self, other: Tally) -> None:
        self.games += other.games
        theirs = other.samples + other.differences
        for sample, more in zip(self.samples + self.differences, theirs, strict=True):
            sample.merge(more)
