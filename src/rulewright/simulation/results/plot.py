"""A sweep as a picture."""

from __future__ import annotations

import io
import itertools
import os
import warnings
from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path

import rulewright as rw

from .statistics import Estimate
from .tables import label
from .tally import RATES

try:
    import matplotlib
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter
except ImportError as error:
    raise rw.RulewrightError(
        'A plot needs the extra plot. In a clone of Rulewright, run: pip install ".[plot]"'
    ) from error

Series = Mapping[str, Sequence[Estimate | None]]
"""By measure, its estimate at each value."""

# With the metadata that would make two pictures of one sweep differ.
_FORMATS: dict[str, dict[str, None]] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
_STYLES = list(zip("osD^vPX*", itertools.cycle(("-", "--", "-.", ":"))))


def plot(
    title: str, over: str, values: Sequence[object], measures: Series, path: str | os.PathLike[str] | None
) -> Figure:
    """Rates share a panel. Every other measure has a scale, and so a panel, of its own."""
    rates = [name for name in measures if name.partition(".")[0] in RATES]
    panels = [rates] * bool(rates) + [[name] for name in measures if name not in rates]
    figure = Figure(figsize=(7, 0.8 + 2.6 * len(panels)), layout="constrained")
    axes = figure.subplots(len(panels), sharex=True, squeeze=False)[:, 0]
    places = _places(axes[-1], values)
    for panel, names in zip(axes, panels, strict=True):
        _draw(panel, {name: measures[name] for name in names}, places)
        if names is rates:
            panel.yaxis.set_major_formatter(PercentFormatter(1))
            panel.set(ylim=(-0.03, 1.03), ylabel="share of games")
            panel.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)
        else:
            panel.set_ylabel(_literal(names[0]))
    axes[0].set_title(_literal(title))
    axes[-1].set_xlabel(_literal(over))
    if path is not None:
        _save(figure, path)
    return figure


def _literal(text: str) -> str:
    """Matplotlib would read what stands between dollar signs as a formula."""
    return rw.printable(text).replace("$", r"\$")


def _places(panel: Axes, values: Sequence[object]) -> list[float]:
    """Numbers stand on a scale, and anything else in a row."""
    numbers = [float(v) for v in values if isinstance(v, (int, float, Fraction)) and not isinstance(v, bool)]
    if len(numbers) == len(values):
        panel.xaxis.set_major_locator(
            MaxNLocator(steps=[1, 2, 5, 10], integer=all(map(float.is_integer, numbers)))
        )
        return numbers
    panel.set_xticks(range(len(values)), [_literal(label(value)[:30]) for value in values])
    return list(range(len(values)))


def _draw(panel: Axes, measures: Series, places: Sequence[float]) -> None:
    for name, (marker, line) in zip(measures, itertools.cycle(_STYLES)):
        given = [(x, e) for x, e in zip(places, measures[name], strict=True) if e is not None]
        points = sorted(given, key=lambda point: point[0])
        below = [0 if e.low is None else e.mean - e.low for _, e in points]
        above = [0 if e.high is None else e.high - e.mean for _, e in points]
        xs, means = [x for x, _ in points], [e.mean for _, e in points]
        panel.errorbar(xs, means, [below, above], fmt=marker + line, capsize=3, label=_literal(name))
    panel.grid(alpha=0.3)
    panel.spines[["top", "right"]].set_visible(False)


def _save(figure: Figure, path: str | os.PathLike[str]) -> None:
    form = Path(path).suffix.lower()[1:]
    if form not in _FORMATS:
        raise rw.FileError(f"{path}: a plot's name must end in .png, .svg or .pdf.")
    picture = io.BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": "rulewright"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # A name in a script that the font lacks.
        figure.savefig(picture, format=form, dpi=150, metadata=_FORMATS[form])
    rw.write_text(path, picture.getvalue())
