"""A script that plays the games on its standard input, and writes down every state and event of them.

It is run by path, so that it need not import Hypothesis.
"""

import contextlib
import json
import pickle
import sys
from collections.abc import Iterator, Sequence
from typing import Any

import rulewright as rw


def snapshots(
    rules: rw.RuleSet, scenario: Any, seed: int | str, steps: Sequence[Sequence[str]]
) -> Iterator[Any]:
    result = rw.Result(rules.start(scenario, seed), ())
    for orders in [*steps, None]:
        state = result.state
        listings = {actor: rules.legal_orders(state, actor) for actor in rules.actors(state)}
        yield {
            **rules.dump(state),
            "board": None if state.steps else state.board.to_data(),
            "events": [{"type": event.type, **rw.plain(event.fields)} for event in result.events],
            "actors": list(listings),
            "legal_orders": {id: [*map(str, own[:: 1 + len(own) // 8])] for id, own in listings.items()},
        }
        if orders is None or state.outcome is not None:
            return
        if len(orders) == 1 and [refusal.code for refusal in rules.check(state, orders)] == ["host_only"]:
            with contextlib.suppress(rw.IllegalOrder):
                result = rules.apply(state, orders[0])
        else:
            result = rules.step(state, orders, lenient=True)


def _play_variants(rules: rw.RuleSet, games: Sequence[Any], added: Sequence[str]) -> None:
    """Play the games with other settings and without the added rules, to fill any shared table."""
    settings: dict[str, int] = {}
    for name, setting in rules.declared(rw.Setting).items():
        if type(value := rules.settings[name]) is bool:
            settings[name] = not value
        elif type(value) is int:
            settings[name] = value - 1 if value == setting.maximum else value + 1
    changes: dict[str, Any] = {"without": added, "settings": settings}
    for name in filter(changes.get, changes):
        with contextlib.suppress(rw.RulewrightError):
            other = rules.changed(**{name: changes[name]})
            for game in games:
                with contextlib.suppress(Exception):  # It is not under test.
                    list(snapshots(other, *game))


if __name__ == "__main__":
    with contextlib.redirect_stdout(sys.stderr):  # Whatever the rules print.
        pickled, games, added = pickle.load(sys.stdin.buffer)
        ruleset = pickle.loads(pickled)
        if added is not None:
            _play_variants(ruleset, games, added)
        played = [list(snapshots(ruleset, *game)) for game in games]
    print("\n" + json.dumps(played))
