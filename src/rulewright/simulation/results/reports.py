"""The results of runs, and their tables."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import attrs

import rulewright as rw

from .statistics import Difference, Estimate
from .tables import label, layout, mean_and_interval, number_format, verdict
from .tally import RATES, SECTIONS
from .words import Words

if TYPE_CHECKING:
    from matplotlib.figure import Figure

E = TypeVar("E", bound=Estimate)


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
    ranks: Mapping[str, E]
    """By side, its place by score, where 1 is best. It is empty in a game without scores."""
    length: Mapping[str, E]
    """The ``turns``, by the game's own count, and the ``steps``."""
    metrics: Mapping[str, E]
    """Each ``score_SIDE`` and what the ``metrics`` hook gives, each over the games that gave it."""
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
    _groups_by_rule: Mapping[str, str] = attrs.field(repr=False, alias="groups_by_rule")

    def to_json(self) -> dict[str, Any]:
        """Its attributes as JSON data."""
        about = {name: getattr(self, name) for name in ("ruleset", "scenario", "seed", "games", "bots")}
        return {**rw.plain(about), "settings": rw.plain(self.settings), **self._sections()}

    def __str__(self) -> str:
        return table(self)


@attrs.frozen(kw_only=True)
class Comparison(_Measured[Difference]):
    """What :func:`compare` found: a :class:`Difference` in each measure. ``str`` gives a table."""

    first: Report
    """The first variant on its own."""
    second: Report
    """The second on its own."""
    stopped_early: bool
    """Whether ``until_clear`` ended the run. The difference in wins then tends to be overstated."""

    @property
    def within_noise(self) -> bool:
        """Whether luck could explain the change in every side's rate of wins."""
        return all(difference.within_noise for difference in self.wins.values())

    def to_json(self) -> dict[str, Any]:
        """Its attributes and ``within_noise``, with the measures under ``differences``."""
        reports = {"first": self.first.to_json(), "second": self.second.to_json()}
        found = {"differences": self._sections(), "within_noise": self.within_noise}
        return {
            "games": self.games,
            "seed": self.seed,
            "stopped_early": self.stopped_early,
            **reports,
            **found,
        }

    def __str__(self) -> str:
        return table(self)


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
        return table(self, measures=measures)

    def plot(self, path: str | os.PathLike[str] | None = None, measures: Iterable[str] = ()) -> Figure:
        """Draw measures against the values, with their intervals. It needs the extra ``plot``.

        :param path: A file to write, in the format of its ending, such as ``.png``, ``.svg`` or ``.pdf``.
        :param measures: By default, the rates of wins and the turns.
        """
        from .plot import plot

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


def _shown(section: str, reports: Iterable[Report]) -> list[str]:
    """Endings that never came and rules that caused no event would only bury the rest."""
    found = [(name, value) for report in reports for name, value in getattr(report, section).items()]
    names = dict.fromkeys(name for name, value in found if value.mean or section not in ("endings", "events"))
    return sorted(names) if section in ("metrics", "events") else list(names)


def table(
    result: Report | Comparison | Sweep, language: rw.Language | None = None, measures: Iterable[str] = ()
) -> str:
    """A result as text. Only a sweep takes ``measures``."""
    say = Words(language)
    if isinstance(result, Sweep):
        return _sweep_table(result, result._chosen(measures, ("wins.", "length.turns", "metrics.")), say)
    return _report_table(result, say) if isinstance(result, Report) else _comparison_table(result, say)


def _games(count: int, say: Words) -> str:
    return say("game" if count == 1 else "games", count=count)


def _setting(report: Report, say: Words) -> str:
    bots = report.bots
    players = ", ".join(f"{side}={bot}" for side, bot in bots.items())
    players = say("all-bots", bot=next(iter(bots.values()))) if len({*bots.values()}) == 1 else players
    if report.scenario == "scenario":  # This stands for the name of a scenario that has none.
        return say("unnamed-setting", ruleset=report.ruleset, bots=players)
    return say("setting", ruleset=report.ruleset, scenario=report.scenario, bots=players)


def _partial(estimate: Estimate | None, games: int, say: Words) -> str:
    return (
        " " + say("in-some", games=_games(estimate.games, say)) if estimate and estimate.games < games else ""
    )


def _row_name(section: str, name: str, say: Words) -> str:
    if section in ("wins", "ranks"):
        return f"  {say.language.name(name)}"
    return f"  {say(name) if section in ('endings', 'length') else name}"


def _report_table(report: Report, say: Words) -> str:
    rows: list[Sequence[str]] = []
    for section in SECTIONS:
        if names := _shown(section, [report]):
            rows += [(), (*map(say, (section, "rate" if section in RATES else "mean", "interval")), "")]
        for name in names:
            estimate = getattr(report, section)[name]
            rows.append(
                (
                    _row_name(section, name, say),
                    *mean_and_interval(estimate, number_format(section, [estimate]), say),
                    _partial(estimate, report.games, say).strip(),
                )
            )
    title = say("title", games=_games(report.games, say), setting=_setting(report, say), seed=report.seed)
    return "\n".join([title, *layout(rows)])


def _comparison_table(comparison: Comparison, say: Words) -> str:
    reports = comparison.first, comparison.second
    rows: list[Sequence[str]] = []
    for section in SECTIONS:
        if names := _shown(section, reports):
            rows += [(), (*map(say, (section, "first", "second", "change", "interval")), "")]
        for name in names:
            # A rule that only one variant has caused no event in the other.
            missing = Estimate(0, 0, 0, 0) if section == "events" else None
            alone = [getattr(report, section).get(name, missing) for report in reports]
            change = getattr(comparison, section).get(name)
            form = number_format(section, [*alone, change])
            means = [mean_and_interval(estimate, form, say)[0] for estimate in alone]
            remark = verdict(change, say) + _partial(change, comparison.games, say)
            rows.append(
                (_row_name(section, name, say), *means, *mean_and_interval(change, form, say), remark)
            )
    title = say("comparison-title", games=_games(comparison.games, say), seed=comparison.seed)
    ending = [_conclusion(comparison, say), *([say("stopped-early")] if comparison.stopped_early else [])]
    return "\n".join([title, *_variants(*reports, say), *layout(rows), "", *ending])


def _extra_rules(own: Report, other: Report) -> list[str]:
    """The rules that only `own` has. A group that the other lacks altogether is named once."""
    shared_groups = set(other._groups_by_rule.values())
    extra = {rule: group for rule, group in own._groups_by_rule.items() if rule not in other._groups_by_rule}
    return sorted({rule if group in shared_groups else group for rule, group in extra.items()})


def _variants(first: Report, second: Report, say: Words) -> list[str]:
    lines = []
    width = max(len(say("first")), len(say("second"))) + 1
    for name, own, other in (("first", first, second), ("second", second, first)):
        extras = [say("with-rule", rule=rule) for rule in _extra_rules(own, other)]
        extras += [
            f"{key}={label(value)}"
            for key, value in own.settings.items()
            if other.settings.get(key, value) != value
        ]
        extras = extras if first.ruleset == second.ruleset else []
        lines.append(rw.printable(", ".join([f"{say(name) + ':':{width}} {_setting(own, say)}", *extras])))
    return lines


def _conclusion(comparison: Comparison, say: Words) -> str:
    if not comparison.wins:
        return say("no-common-side")
    if not any(difference.changed for difference in comparison.measures.values()):
        return say("did-nothing")
    if comparison.within_noise:
        return say("noise")
    changes = [
        say("points", points=f"{change.mean * 100:+.1f}", side=say.language.name(side))
        for side, change in comparison.wins.items()
        if not change.within_noise
    ]
    return say("beyond-noise", changes=", ".join(changes))


def _sweep_table(sweep: Sweep, measures: Sequence[str], say: Words) -> str:
    rows: list[Sequence[str]] = []
    first = sweep.reports[0]
    changes = [{}, *(comparison.measures for comparison in sweep.comparisons)]
    for name in measures:
        section = name.partition(".")[0]
        columns = "rate" if section in RATES else "mean", "interval", "from-first", "interval"
        rows += [(), (name, *map(say, columns), "")]
        series, differences = sweep.series(name), [found.get(name) for found in changes]
        form = number_format(section, [*series, *differences])
        for value, estimate, change in zip(sweep.values, series, differences, strict=True):
            difference = mean_and_interval(change, form, say) if change else ("", "")
            remark = (verdict(change, say) + _partial(estimate, first.games, say)).strip()
            rows.append((f"  {label(value)}", *mean_and_interval(estimate, form, say), *difference, remark))
    title = say("sweep-title", games=_games(first.games, say), over=sweep.over, seed=first.seed)
    return "\n".join([title, _setting(first, say), *layout(rows)])
