"""Numbers and rows as plain text."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Sequence
from fractions import Fraction

import rulewright as rw

from .statistics import Difference, Estimate
from .tally import RATES
from .words import Words


def label(value: object) -> str:
    """A swept value as a person would type it."""
    if isinstance(value, (str, Fraction)):
        return str(value)
    return json.dumps(value, ensure_ascii=False, default=str, skipkeys=True)


def number_format(section: str, estimates: Iterable[Estimate | None]) -> str:
    """One format for numbers that are read together, with digits enough to show the narrowest interval."""
    if section in RATES:
        return ".1%"
    known = [estimate for estimate in estimates if estimate]
    sizes = [e.high - e.low for e in known if e.low is not None and e.high is not None and e.low < e.high]
    sizes += [abs(e.mean) for e in known if e.mean % 1 and not isinstance(e, Difference)]
    size = min(sizes, default=10)
    return f",.{min(8, max(0, 1 - math.floor(math.log10(size))))}f"


def mean_and_interval(estimate: Estimate | None, form: str, say: Words) -> tuple[str, str]:
    """The mean and the interval."""
    if estimate is None:
        return "-", ""

    def shown(value: float) -> str:
        return f"{value:{'+' if value and isinstance(estimate, Difference) else ''}{form}}"

    if estimate.low is None or estimate.high is None:
        return shown(estimate.mean), ""
    return shown(estimate.mean), say("range", low=shown(estimate.low), high=shown(estimate.high))


def verdict(difference: Difference | None, say: Words) -> str:
    if difference is None:
        return ""
    if not difference.changed:
        return say("no-difference")
    return say("within-noise" if difference.within_noise else "higher" if difference.mean > 0 else "lower")


def layout(rows: Sequence[Sequence[str]]) -> list[str]:
    """Names to the left, numbers to the right, and a remark last. An empty row is a blank line."""
    from rich.cells import cell_len

    cells = [[rw.printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*filter(None, cells), strict=True)]
    lines = []
    for row in cells:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=False)]
        padded = [gap + cell for cell, gap in zip(row, gaps, strict=True)]
        lines.append("  ".join([row[0] + gaps[0], *padded[1:-1], row[-1]]).rstrip() if row else "")
    return lines
