"""A run of ``compare`` in the background, which the host's page follows."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import rulewright as rw
from rulewright import simulation

from . import workers
from .background_tasks import start
from .live_game import LiveGame

_PATIENCE = 12  # Between two reports of progress, bots play several whole games.


class ComparisonJob:
    def __init__(self, live: LiveGame, first: rw.RuleSet, games: int) -> None:
        """Compare the live game's rules with ``first``, on its scenario."""
        self._live, self._stopping = live, False
        self._rules, self._scenario = live.reloader.rules, live.match.scenario
        self._report: dict[str, Any] = {"games": games, "played": 0, "running": True}
        self._thread = start(self._run, first, games)

    @property
    def report(self) -> dict[str, Any]:
        """For the page. It has no figures once the rules or the scenario are no longer those compared."""
        current = self._live.reloader.rules is self._rules and self._live.match.scenario == self._scenario
        return self._report if current else {"running": False, "outdated": True}

    def stop(self) -> None:
        self._stopping = True

    def join(self) -> None:
        self._thread.join(timeout=5)

    def _tell(self, **changes: object) -> None:
        with self._live.changing():
            self._report = self._report | changes

    def _run(self, first: rw.RuleSet, games: int) -> None:
        try:
            result = workers.run(
                _compare,
                self._rules,
                *(first, self._scenario, games),
                patience=_PATIENCE,
                cancelled=lambda: self._stopping or not self.report["running"],
                progress=lambda played: self._tell(played=played),
            )
        except workers.Cancelled:
            result = {}
        except Exception as error:
            result = {"error": self._live.reloader.explain(error)}
        self._tell(running=False, **result)


def _compare(
    rules: rw.RuleSet, base: rw.RuleSet, scenario: dict[str, Any], games: int, progress: Callable[[int], None]
) -> dict[str, Any]:
    found = simulation.compare(base, rules, scenario, games=games, progress=progress)
    first, second = found.first.measures, found.second.measures
    rows = [
        {"name": name, "first": first[name].mean, "second": second[name].mean, **difference.to_json()}
        for name, difference in found.measures.items()
        if name.startswith(("wins.", "length.turns", "metrics.")) and name in first and name in second
    ]
    return {"rows": rows, "noise": found.within_noise}
