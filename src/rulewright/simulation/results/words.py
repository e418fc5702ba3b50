"""Every word of the reports' tables. The command line's catalogues have each under the id ``report-KEY``."""

from __future__ import annotations

import rulewright as rw

WORDS = {
    "wins": "Wins",
    "endings": "Endings",
    "ranks": "Place by score",
    "length": "Length",
    "metrics": "Metrics",
    "events": "Events a game",
    "turns": "turns",
    "steps": "steps",
    "shared": "shared",
    "no_winner": "no_winner",
    "rate": "rate",
    "mean": "mean",
    "interval": "95% interval",
    "range": "{low} to {high}",
    "first": "first",
    "second": "second",
    "change": "change",
    "from-first": "from first",
    "no-difference": "no game differs",
    "within-noise": "within noise",
    "higher": "higher",
    "lower": "lower",
    "game": "1 game",
    "games": "{count:,} games",
    "in-some": "(in {games})",
    "all-bots": "all {bot}",
    "setting": "{ruleset} on {scenario}, bots: {bots}",
    "unnamed-setting": "{ruleset}, bots: {bots}",
    "with-rule": "with {rule}",
    "title": "{games} of {setting}, seed {seed}",
    "comparison-title": "{games} each on the same seeds, from seed {seed}",
    "sweep-title": "{games} for each value of {over}, seed {seed}",
    "no-common-side": "The two have no side in common, so their wins cannot be compared.",
    "did-nothing": "No game differs in anything measured: the change did nothing in these games.",
    "noise": "The difference in wins is within noise: these games do not show that it changes who wins.",
    "beyond-noise": "The difference in wins is beyond noise: {changes}.",
    "stopped-early": "The run stopped once that was clear, which tends to overstate the difference.",
    "points": "{points} points for {side}",
}


class Words:
    """Called with a key and its fields, it gives that line of the language, safe to print."""

    def __init__(self, language: rw.Language | None = None) -> None:
        self.language = language or rw.Language()

    def __call__(self, key: str, /, **fields: object) -> str:
        return rw.printable(self.language.say(f"report-{key}", WORDS[key], **fields))
