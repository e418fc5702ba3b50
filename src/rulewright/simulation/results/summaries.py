"""From a run's tally to its reports and comparisons."""

from __future__ import annotations

from collections.abc import Sequence

from .._game import Variant
from . import statistics
from .reports import Comparison, Report
from .tally import RATES, Tally


def _groups(*variants: Variant) -> set[str]:
    return {rule.group for variant in variants for rule in variant.rules.running_order}


def reports(variants: Sequence[Variant], seed: str, tally: Tally) -> list[Report]:
    found = []
    for variant, sample in zip(variants, tally.samples, strict=True):
        sections = {
            section: {
                name: (statistics.rate if section in RATES else statistics.mean)(sums)
                for name, sums in named.items()
            }
            for section, named in sample.ordered_sums(tally.games, variant.sides, _groups(variant)).items()
        }
        report = Report(
            games=tally.games,
            seed=seed,
            ruleset=variant.rules.name,
            scenario=variant.scenario.name,
            bots={side: variant.bot(side).name for side in sections["wins"]},
            settings=dict(variant.rules.settings),
            groups_by_rule={rule.id: rule.group for rule in variant.rules.running_order},
            **sections,
        )
        found.append(report)
    return found


def comparisons(variants: Sequence[Variant], alone: Sequence[Report], tally: Tally) -> list[Comparison]:
    found = []
    for variant, report, sample in zip(variants[1:], alone[1:], tally.differences, strict=True):
        ordered_sums = sample.ordered_sums(tally.games, variant.sides, _groups(variants[0], variant))
        sections = {
            section: {
                name: (statistics.rate_difference if section in RATES else statistics.mean_difference)(sums)
                for name, sums in named.items()
            }
            for section, named in ordered_sums.items()
        }
        found.append(
            Comparison(
                games=report.games,
                seed=report.seed,
                first=alone[0],
                second=report,
                stopped_early=False,
                **sections,
            )
        )
    return found
