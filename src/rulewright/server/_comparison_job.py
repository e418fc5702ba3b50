"""A run of ``compare`` in the background, which the host's page follows."""

from __future__ import annotations

from typing import Any

import rulewright as rw
from rulewright import simulation

from ._background_tasks import start
from ._live_game import LiveGame


class _Stopped(Exception):
    pass


class ComparisonJob:
    def __init__(self, live: LiveGame, first: rw.RuleSet, games: int) -> None:
        """Compare the live game's rules with ``first``, on its scenario."""
        self._live, self._stopping = live, False
        self.report: dict[str, Any] = {"games": games, "played": 0, "running": True}
        """For the page. It is replaced, and never changed."""
        self._thread = start(self._run, first, live.reloader.rules, live.match.scenario, games)

    def stop(self) -> None:
        self._stopping = True

    def join(self) -> None:
        self._thread.join(timeout=5)

    def _tell(self, **update: object) -> None:
        with self._live.changing():
            self.report = self.report | update

    def _progress(self, played: int) -> None:
        if self._stopping:
            raise _Stopped
        self._tell(played=played)

    def _run(self, first: rw.RuleSet, second: rw.RuleSet, scenario: dict[str, Any], games: int) -> None:
        try:
            found = simulation.compare(first, second, scenario, games=games, progress=self._progress)
        except _Stopped:
            self._tell(running=False)
        except Exception as error:
            self._tell(running=False, error=self._live.reloader.explain(error))
        else:
            self._tell(running=False, rows=_rows(found), noise=found.within_noise)


def _rows(found: simulation.Comparison) -> list[dict[str, Any]]:
    first, second = found.first.measures, found.second.measures
    return [
        {"name": name, "first": first[name].mean, "second": second[name].mean, **difference.to_json()}
        for name, difference in found.measures.items()
        if name.startswith(("wins.", "length.turns", "metrics.")) and name in first and name in second
    ]
