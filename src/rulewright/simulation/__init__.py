"""Many games between bots, for any rule set: who wins, how often, and what a change does to that."""

from ._errors import GameFailed, Interrupted
from ._experiments import compare, play_game, simulate, sweep
from ._fields import with_fields
from ._game import Game
from ._secrets import secret_warning
from .results.reports import Comparison, Report, Sweep
from .results.statistics import Difference, Estimate
from .running.batches import Options

__all__ = [
    "Comparison",
    "Difference",
    "Estimate",
    "Game",
    "GameFailed",
    "Interrupted",
    "Options",
    "Report",
    "Sweep",
    "compare",
    "play_game",
    "secret_warning",
    "simulate",
    "sweep",
    "with_fields",
]
