"""Results as plain text."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from ._statistics import Difference, Estimate
from ._tally import RATES, SECTIONS

if TYPE_CHECKING:
    from ._reports import Comparison, Report, Sweep

_HEADINGS = dict(zip(SECTIONS, ("Wins", "Endings", "Length", "Metrics", "Events a game"), strict=True))
_INTERVAL = "95% interval"


def printable(text: str) -> str:
    """One line, with whatever a terminal would obey written out as an escape."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def label(value: object) -> str:
    """A swept value as a person would type it."""
    if isinstance(value, (str, Fraction)):
        return str(value)
    return json.dumps(value, ensure_ascii=False, default=str, skipkeys=True)


def _form(section: str, estimates: Iterable[Estimate | None]) -> str:
    """One format for numbers that are read together, with digits enough to show the narrowest interval."""
    if section in RATES:
        return ".1%"
    known = [estimate for estimate in estimates if estimate]
    sizes = [e.high - e.low for e in known if e.low is not None and e.high is not None and e.low < e.high]
    sizes += [abs(e.mean) for e in known if e.mean % 1 and not isinstance(e, Difference)]
    size = min(sizes, default=10)
    return f",.{min(8, max(0, 1 - math.floor(math.log10(size))))}f"


def _numbers(estimate: Estimate | None, form: str) -> tuple[str, str]:
    """The mean and the interval."""
    if estimate is None:
        return "-", ""

    def shown(value: float) -> str:
        return f"{value:{'+' if value and isinstance(estimate, Difference) else ''}{form}}"

    low, high = estimate.low, estimate.high
    return shown(estimate.mean), "" if low is None or high is None else f"{shown(low)} to {shown(high)}"


def _verdict(difference: Difference | None) -> str:
    if difference is None:
        return ""
    if not difference.changed:
        return "no game differs"
    return "within noise" if difference.within_noise else "higher" if difference.mean > 0 else "lower"


def _layout(rows: Sequence[Sequence[str]]) -> list[str]:
    """Names to the left, numbers to the right, and a remark last. An empty row is a blank line."""
    from rich.cells import cell_len

    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*filter(None, cells), strict=True)]
    lines = []
    for row in cells:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=False)]
        padded = [gap + cell for cell, gap in zip(row, gaps, strict=True)]
        lines.append("  ".join([row[0] + gaps[0], *padded[1:-1], row[-1]]).rstrip() if row else "")
    return lines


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
    return printable(f"{report.ruleset} on {report.scenario}, bots: {players}")


def _partial(estimate: Estimate | None, games: int) -> str:
    return f" (in {_games(estimate.games)})" if estimate and estimate.games < games else ""


def of_report(report: Report) -> str:
    rows: list[Sequence[str]] = []
    for section, heading in _HEADINGS.items():
        if names := _shown(section, [report]):
            rows += [(), (heading, "rate" if section in RATES else "mean", _INTERVAL, "")]
        for name in names:
            estimate = getattr(report, section)[name]
            rows.append(
                (
                    f"  {name}",
                    *_numbers(estimate, _form(section, [estimate])),
                    _partial(estimate, report.games).strip(),
                )
            )
    title = f"{_games(report.games)} of {_setting(report)}, seed {printable(report.seed)}"
    return "\n".join([title, *_layout(rows)])


def of_comparison(comparison: Comparison) -> str:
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
            form = _form(section, [*alone, change])
            means = [_numbers(estimate, form)[0] for estimate in alone]
            remark = _verdict(change) + _partial(change, comparison.games)
            rows.append((f"  {name}", *means, *_numbers(change, form), remark))
    title = f"{_games(comparison.games)} each on the same seeds, from seed {printable(comparison.seed)}"
    return "\n".join([title, *_variants(*reports), *_layout(rows), "", _conclusion(comparison)])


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
        lines.append(printable(", ".join([f"{name} {_setting(own)}", *extras])))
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
    return printable(f"The difference in wins is beyond noise: {', '.join(changes)}.")


def of_sweep(sweep: Sweep, measures: Sequence[str]) -> str:
    rows: list[Sequence[str]] = []
    changes = [{}, *(comparison.measures for comparison in sweep.comparisons)]
    for name in measures:
        section = name.partition(".")[0]
        rows += [(), (name, "rate" if section in RATES else "mean", _INTERVAL, "from first", _INTERVAL, "")]
        series, differences = sweep.series(name), [found.get(name) for found in changes]
        form = _form(section, [*series, *differences])
        for value, estimate, change in zip(sweep.values, series, differences, strict=True):
            difference = _numbers(change, form) if change else ("", "")
            remark = (_verdict(change) + _partial(estimate, sweep.reports[0].games)).strip()
            rows.append((f"  {label(value)}", *_numbers(estimate, form), *difference, remark))
    first = sweep.reports[0]
    title = printable(f"{_games(first.games)} for each value of {sweep.over}, seed {first.seed}")
    return "\n".join([title, _setting(first), *_layout(rows)])
