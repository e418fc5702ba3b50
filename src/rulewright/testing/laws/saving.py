"""The law that what is saved loads as it was: a state's dump, and a whole match."""

from __future__ import annotations

import contextlib
import json
import re
from typing import Any

import rulewright as rw

from .._fault import Fault, Game, difference
from .._rule_sets import field_owner
from .steps import is_for_host


def _json_round_trip(data: dict[str, Any]) -> Any:
    """The data as it comes back from a database that holds UTF-8 and sorts keys."""
    return json.loads(json.dumps(data, sort_keys=True, ensure_ascii=False).encode())


def as_match(rules: rw.RuleSet, game: Game) -> rw.Match:
    match = rw.Match(rules, game.scenario, game.seed)
    for orders in game.steps:
        if match.state.outcome is not None:
            break
        if is_for_host(rules, match.state, orders):
            with contextlib.suppress(rw.IllegalOrder):
                match.apply(orders[0])
        else:
            match.play(orders, lenient=True)
    return match


def dumped(rules: rw.RuleSet, state: rw.State) -> dict[str, Any]:
    try:
        return rules.dump(state)
    except rw.RuleError as error:
        raise Fault("reload", str(error), rw.culprit(error)) from None


def check_match(match: rw.Match) -> None:
    try:
        loaded = rw.Match.load(_json_round_trip(match.dump()), game=match.rules)
    except (rw.RulewrightError, UnicodeError) as error:
        raise Fault(
            "reload", f"The match does not save and open again.\n{error}", rw.culprit(error)
        ) from None
    if loaded.state != match.state:
        found = difference(match.rules.dump(match.state), match.rules.dump(loaded.state))
        raise Fault("reload", f"The saved match opens in another state: {found}.")


def reloaded(rules: rw.RuleSet, state: rw.State, dump: dict[str, Any]) -> rw.State:
    try:
        twin = rules.load(_json_round_trip(dump))
    except rw.InvalidData as error:
        named = re.search(r"fields\.([\w-]+)", error.problems[0].place)
        rule = field_owner(rules, named[1]) if named else None
        raise Fault("reload", f"The state's own dump is refused.\n{error}", rule) from None
    if twin == state:
        return twin
    pairs = [(field, state, twin) for field in rules.declared(rw.GameField).values()]
    for unit, other in zip(state.units.values(), twin.units.values(), strict=True):
        pairs += [(field, unit, other) for field in rules.declared(rw.UnitField).values()]  # type: ignore[misc]
    for field, old, new in pairs:
        if old[field] != new[field]:
            detail = f"{field.name} holds {old[field]!r}, which is loaded as {new[field]!r}."
            raise Fault("reload", detail, field_owner(rules, field.name))
    raise Fault("reload", f"The loaded state differs: {difference(dump, rules.dump(twin))}.")
