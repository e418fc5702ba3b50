"""The results of runs, and their tables."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import attrs

import rulewright as rw

from . import _statistics
from ._game import Variant
from ._statistics import Difference, Estimate
from ._tables import label, layout, mean_and_interval, number_format, verdict
from ._tally import RATES, SECTIONS, Tally

if TYPE_CHECKING:
    from matplotlib.figure import Figure

E = TypeVar("E", bound=Estimate)

_HEADINGS = dict(zip(SECTIONS, ("Wins", "Endings", "Length", "Metrics", "Events a game"), strict=True))
_INTERVAL = "95% interval"


@attrs.frozen(kw_only=True)
class _Measured(Generic[E]):
    games: int
    """How many seeds were played."""
    seed: str
    """The run's seed."""
    wins: Mapping[str, E]
    """By side, the rate at which it was among the winners."""
    endings: Mapping[str, E]
    """The rates of games with a ``shared`` win, and with ``no_winner``."""
    length: Mapping[str, E]
    """The ``turns``, by the game's own count, and the ``steps``."""
    metrics: Mapping[str, E]
    """What the rules of the ``metrics`` hook give, each over the games that gave it."""
    events: Mapping[str, E]
    """By rule id, the events that it caused in a game."""

    @property
    def measures(self) -> dict[str, E]:
        """All of them by full name, such as ``wins.robots``. ``result[name]`` gives one."""
        return {f"{s}.{name}": value for s in SECTIONS for name, value in getattr(self, s).items()}

    def __getitem__(self, name: str) -> E:
        measures = self.measures
        return measures[find_measure(measures, name)]

    def _sections(self) -> dict[str, Any]:
        return {s: {name: value.to_json() for name, value in getattr(self, s).items()} for s in SECTIONS}


def find_measure(known: Iterable[str], name: str) -> str:
    """By its full name, or by the part after the section if that tells it from the rest."""
    names = rw.Names(known)
    short = [full for full in names if rw.fold(full.partition(".")[2]) == rw.fold(str(name))]
    found = names.find(str(name)) or (short[0] if len(short) == 1 else None)
    if found is None:
        raise rw.RulewrightError(f"There is no measure {name!r}. {names.hint(str(name))}")
    return found


@attrs.frozen(kw_only=True)
class Report(_Measured[Estimate]):
    """What :func:`simulate` found: an :class:`Estimate` of each measure. ``str`` gives a table."""

    ruleset: str
    """The game's name."""
    scenario: str
    """The scenario's name or path."""
    bots: Mapping[str, str]
    """The name of each side's bot."""
    settings: Mapping[str, Any]
    """Every setting's value."""

    def to_json(self) -> dict[str, Any]:
        """Its attributes as JSON data."""
        about = {name: getattr(self, name) for name in ("ruleset", "scenario", "seed", "games", "bots")}
        return {**rw.plain(about), "settings": rw.plain(self.settings), **self._sections()}

    def __str__(self) -> str:
        return _report_table(self)


@attrs.frozen(kw_only=True)
class Comparison(_Measured[Difference]):
    """What :func:`compare` found: a :class:`Difference` in each measure. ``str`` gives a table."""

    first: Report
    """The first variant on its own."""
    second: Report
    """The second on its own."""

    @property
    def within_noise(self) -> bool:
        """Whether luck could explain the change in every side's rate of wins."""
        return all(difference.within_noise for difference in self.wins.values())

    def to_json(self) -> dict[str, Any]:
        """The ``games``, ``seed``, ``first``, ``second``, ``differences`` and ``within_noise``."""
        reports = {"first": self.first.to_json(), "second": self.second.to_json()}
        found = {"differences": self._sections(), "within_noise": self.within_noise}
        return {"games": self.games, "seed": self.seed, **reports, **found}

    def __str__(self) -> str:
        return _comparison_table(self)


@attrs.frozen(kw_only=True)
class Sweep:
    """What :func:`sweep` found. ``str`` gives a table of the wins, the turns and the metrics."""

    over: str
    """The setting or scenario field that was varied."""
    values: tuple[Any, ...]
    """The values that it took."""
    reports: tuple[Report, ...]
    """A report for each value."""
    comparisons: tuple[Comparison, ...]
    """For each value after the first, its paired differences from the first."""

    def series(self, measure: str) -> list[Estimate | None]:
        """A measure, such as ``wins.robots``, at each value. It is None where no game gave it."""
        name = self._find(measure)
        return [report.measures.get(name) for report in self.reports]

    def _find(self, measure: str) -> str:
        return find_measure([name for report in self.reports for name in report.measures], measure)

    def _chosen(self, measures: Iterable[str], default: Sequence[str]) -> list[str]:
        """The measures named, or else all whose names begin in one of the default ways."""
        named = [self._find(name) for name in ([measures] if isinstance(measures, str) else measures)]
        known = [
            name for start in default for r in self.reports for name in r.measures if name.startswith(start)
        ]
        return list(dict.fromkeys(named or known))

    def table(self, measures: Iterable[str] = ()) -> str:
        """A table of these measures at each value, and of their differences from the first value."""
        return _sweep_table(self, self._chosen(measures, ("wins.", "length.turns", "metrics.")))

    def plot(self, path: str | os.PathLike[str] | None = None, measures: Iterable[str] = ()) -> Figure:
        """Draw measures against the values, with their intervals. It needs the extra ``plot``.

        :param path: A file to write, in the format of its ending, such as ``.png``, ``.svg`` or ``.pdf``.
        :param measures: By default, the rates of wins and the turns.
        """
        from ._plot import plot  # Here, since matplotlib is an extra and slow to import.

        series = {name: self.series(name) for name in self._chosen(measures, ("wins.", "length.turns"))}
        first = self.reports[0]
        title = f"{first.ruleset}: {first.games:,} games a value, with 95% intervals"
        return plot(title, self.over, self.values, series, path)

    def to_json(self) -> dict[str, Any]:
        """``over``, and ``points``: each a ``value``, its ``report`` and its ``differences``."""
        differences = [None, *(comparison._sections() for comparison in self.comparisons)]
        points = [
            {"value": rw.plain(value), "report": report.to_json(), "differences": changes}
            for value, report, changes in zip(self.values, self.reports, differences, strict=True)
        ]
        return {"over": self.over, "points": points}

    def __str__(self) -> str:
        return self.table()


def _groups(*variants: Variant) -> set[str]:
    return {rule.group for variant in variants for rule in variant.rules.running_order}


def reports(variants: Sequence[Variant], seed: str, tally: Tally) -> list[Report]:
    found = []
    for variant, sample in zip(variants, tally.samples, strict=True):
        sections = {
            section: {
                name: (_statistics.rate if section in RATES else _statistics.mean)(sums)
                for name, sums in named.items()
            }
            for section, named in sample.settled(tally.games, variant.sides, _groups(variant)).items()
        }
        report = Report(
            games=tally.games,
            seed=seed,
            ruleset=variant.rules.name,
            scenario=variant.scenario.name,
            bots={side: variant.bot(side).name for side in sections["wins"]},
            settings=dict(variant.rules.settings),
            **sections,
        )
        found.append(report)
    return found


def comparisons(variants: Sequence[Variant], alone: Sequence[Report], tally: Tally) -> list[Comparison]:
    found = []
    for variant, report, sample in zip(variants[1:], alone[1:], tally.differences, strict=True):
        settled = sample.settled(tally.games, variant.sides, _groups(variants[0], variant))
        sections = {
            section: {
                name: (_statistics.rate_difference if section in RATES else _statistics.mean_difference)(sums)
                for name, sums in named.items()
            }
            for section, named in settled.items()
        }
        found.append(
            Comparison(games=report.games, seed=report.seed, first=alone[0], second=report, **sections)
        )
    return found


def _shown(section: str, reports: Iterable[Report]) -> list[str]:
    """Endings that never came and rules that caused no event would only bury the rest."""
    found = [(name, value) for report in reports for name, value in getattr(report, section).items()]
    names = dict.fromkeys(name for name, value in found if value.mean or section not in ("endings", "events"))
    return sorted(names) if section in ("metrics", "events") else list(names)


def _games(count: int) -> str:
    return f"{count:,} game{'s' * (count != 1)}"


def _setting(report: Report) -> str:
    bots = report.bots
    players = ", ".join(f"{side}={bot}" for side, bot in bots.items())
    players = f"all {next(iter(bots.values()))}" if len({*bots.values()}) == 1 else players
    return rw.printable(f"{report.ruleset} on {report.scenario}, bots: {players}")


def _partial(estimate: Estimate | None, games: int) -> str:
    return f" (in {_games(estimate.games)})" if estimate and estimate.games < games else ""


def _report_table(report: Report) -> str:
    rows: list[Sequence[str]] = []
    for section, heading in _HEADINGS.items():
        if names := _shown(section, [report]):
            rows += [(), (heading, "rate" if section in RATES else "mean", _INTERVAL, "")]
        for name in names:
            estimate = getattr(report, section)[name]
            rows.append(
                (
                    f"  {name}",
                    *mean_and_interval(estimate, number_format(section, [estimate])),
                    _partial(estimate, report.games).strip(),
                )
            )
    title = f"{_games(report.games)} of {_setting(report)}, seed {rw.printable(report.seed)}"
    return "\n".join([title, *layout(rows)])


def _comparison_table(comparison: Comparison) -> str:
    reports = comparison.first, comparison.second
    rows: list[Sequence[str]] = []
    for section, heading in _HEADINGS.items():
        if names := _shown(section, reports):
            rows += [(), (heading, "first", "second", "change", _INTERVAL, "")]
        for name in names:
            # A rule that only one variant has caused no event in the other.
            missing = Estimate(0, 0, 0, 0) if section == "events" else None
            alone = [getattr(report, section).get(name, missing) for report in reports]
            change = getattr(comparison, section).get(name)
            form = number_format(section, [*alone, change])
            means = [mean_and_interval(estimate, form)[0] for estimate in alone]
            remark = verdict(change) + _partial(change, comparison.games)
            rows.append((f"  {name}", *means, *mean_and_interval(change, form), remark))
    title = f"{_games(comparison.games)} each on the same seeds, from seed {rw.printable(comparison.seed)}"
    return "\n".join([title, *_variants(*reports), *layout(rows), "", _conclusion(comparison)])


def _variants(first: Report, second: Report) -> list[str]:
    lines = []
    for name, own, other in (("first: ", first, second), ("second:", second, first)):
        extras = [f"with {rule}" for rule in own.events if rule not in other.events]
        extras += [
            f"{key}={label(value)}"
            for key, value in own.settings.items()
            if other.settings.get(key, value) != value
        ]
        extras = extras if first.ruleset == second.ruleset else []
        lines.append(rw.printable(", ".join([f"{name} {_setting(own)}", *extras])))
    return lines


def _conclusion(comparison: Comparison) -> str:
    if not comparison.wins:
        return "The two have no side in common, so their wins cannot be compared."
    if not any(difference.changed for difference in comparison.measures.values()):
        return "No game differs in anything measured: the change did nothing in these games."
    if comparison.within_noise:
        return "The difference in wins is within noise: these games do not show that it changes who wins."
    changes = [
        f"{change.mean * 100:+.1f} points for {side}"
        for side, change in comparison.wins.items()
        if not change.within_noise
    ]
    return rw.printable(f"The difference in wins is beyond noise: {', '.join(changes)}.")


def _sweep_table(sweep: Sweep, measures: Sequence[str]) -> str:
    rows: list[Sequence[str]] = []
    changes = [{}, *(comparison.measures for comparison in sweep.comparisons)]
    for name in measures:
        section = name.partition(".")[0]
        rows += [(), (name, "rate" if section in RATES else "mean", _INTERVAL, "from first", _INTERVAL, "")]
        series, differences = sweep.series(name), [found.get(name) for found in changes]
        form = number_format(section, [*series, *differences])
        for value, estimate, change in zip(sweep.values, series, differences, strict=True):
            difference = mean_and_interval(change, form) if change else ("", "")
            remark = (verdict(change) + _partial(estimate, sweep.reports[0].games)).strip()
            rows.append((f"  {label(value)}", *mean_and_interval(estimate, form), *difference, remark))
    first = sweep.reports[0]
    title = rw.printable(f"{_games(first.games)} for each value of {sweep.over}, seed {first.seed}")
    return "\n".join([title, _setting(first), *layout(rows)])
