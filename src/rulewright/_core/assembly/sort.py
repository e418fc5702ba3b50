"""The running order of each hook's rules: by phase, then by ``before`` and ``after``, then by id."""

from __future__ import annotations

import graphlib
import heapq
from collections.abc import Mapping, Sequence

from ..base.errors import AssemblyError
from ..rules.hook import AnyHook
from ..rules.rule import Rule, within

Rank = tuple[int, tuple[int, ...], str]


def sort_rules(rules: Sequence[Rule], hooks: Mapping[str, AnyHook]) -> list[Rule]:
    """The rules hook by hook, in the order in which they run."""
    return [
        rule
        for name, hook in hooks.items()
        for rule in _running_order([rule for rule in rules if rule.hook == name], hook.phases)
    ]


def _running_order(rules: Sequence[Rule], phases: Sequence[str]) -> list[Rule]:
    by_id = {rule.id: rule for rule in rules}
    phase = {rule.id: phases.index(rule.phase) if rule.phase else 0 for rule in rules}

    def others(rule: Rule, names: Sequence[str]) -> list[str]:
        return [
            other.id
            for name in names
            for other in rules
            if other is not rule and any(within(id, name) for id in other._stands_for)
        ]

    earlier: dict[str, list[str]] = {rule.id: others(rule, rule._marking.after) for rule in rules}
    ahead_of = {rule.id: others(rule, rule._marking.before) for rule in rules}
    for id, targets in ahead_of.items():
        for target in targets:
            earlier[target].append(id)
    for id, firsts in earlier.items():
        for first in firsts:
            if phase[first] > phase[id]:
                raise AssemblyError(
                    f"{first} cannot run before {id}: its phase, {by_id[first].phase}, comes after "
                    f"{by_id[id].phase}. Change the phase, or the `before` or `after`."
                )
    sorter = graphlib.TopologicalSorter({id: sorted(earlier[id]) for id in sorted(earlier)})
    try:
        sorter.prepare()
    except graphlib.CycleError as error:
        raise AssemblyError(f"`before` and `after` form a cycle: {' -> '.join(error.args[1])}.") from None

    def rank(id: str) -> Rank:
        # A rule moves up to the one that it must precede, rather than holding that one back past others.
        return min(
            [(phase[id], by_id[id]._marking.rank, by_id[id]._stands_for[-1]), *map(rank, ahead_of[id])]
        )

    ready: list[tuple[Rank, str]] = []
    ordered = []
    while sorter.is_active():
        for id in sorter.get_ready():
            heapq.heappush(ready, (rank(id), id))
        _, id = heapq.heappop(ready)
        ordered.append(by_id[id])
        sorter.done(id)
    return ordered
