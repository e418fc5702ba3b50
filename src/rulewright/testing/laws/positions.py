"""The laws about one state: its listings, its notation, its views and its dump."""

from __future__ import annotations

import contextlib
import copy
import functools
import json
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import rulewright as rw
from rulewright import hooks

from .._fault import Fault, difference
from .._monitor import RuleMonitor
from .._rule_sets import field_owner, guess_refusal, has_fog
from ..generation.player import host_orders
from .determinism import RETRIES, check_same, isolated

_MOST_CHECKED = 240  # Listed orders of a state, shared among its actors.
OTHER_SEED = "514229832040"
_HASH = re.compile(r"\b[0-9a-f]{64}\b")


def json_problem(data: object, *, convert: bool = False) -> str | None:
    """Why the data does not come back from JSON as it went in, if it does not."""
    try:
        data = rw.plain(data) if convert else data
        read = json.loads(json.dumps(data, allow_nan=False))
    except (TypeError, ValueError, rw.RuleError) as error:
        return f"is not JSON: {str(error).rstrip('.')}"
    return None if read == data else f"changes on its way through JSON: {difference(data, read)}"


def without_hashes(data: object) -> str:
    """JSON text without its hashes: a commitment depends on the seed, and gives nothing away."""
    return _HASH.sub("", json.dumps(data, sort_keys=True))


def reveals(text: str, seed: str) -> bool:
    """Whether text holds the seed in some obvious form. A short one could be there by chance."""
    forms = [seed, seed[::-1], seed.encode().hex(), *([f"{int(seed):x}"] if seed.isdecimal() else [])]
    return len(seed) >= 8 and any(form in text for form in forms)


def check_listings(monitor: RuleMonitor, state: rw.State, all_of_them: bool) -> None:
    rules = monitor.rules
    actors = rules.actors(state)
    for actor in actors:
        try:
            legal = rules.legal_orders(state, actor)
        except rw.RuleError as error:
            if rw.culprit(error) is not None:
                raise
            raise Fault("listing", str(error)) from None
        stride = 1 if all_of_them else 1 + len(legal) * len(actors) // _MOST_CHECKED
        chosen = legal[state.steps % min(stride, len(legal)) :: stride]
        for order in chosen:
            _check_listed(monitor, state, actor, order)
        for order in {type(order): order for order in chosen}.values():
            if problem := json_problem(rules.describe(state, order)):
                raise Fault("view", f"The description of {str(order)!r} {problem}.")
    for order in host_orders(rules, state, rw.SeededRng(0)) if state.steps == 0 else ():
        with contextlib.suppress(rw.IllegalOrder):
            rules.apply(state, order, events=False)
            _check_notation(monitor, state, order)


def lister_of(monitor: RuleMonitor, state: rw.State, order: rw.Order, actor: str | None = None) -> str | None:
    """The rule that lists an order, for its own actor by default."""

    def lists(rule: rw.Rule, arguments: tuple[Any, ...], result: Any) -> bool:
        return rule.hook == hooks.list_orders.name and order in (result or ())

    return monitor.first(lambda: monitor.rules.legal_orders(copy.copy(state), actor or order.actor), lists)


def _check_listed(monitor: RuleMonitor, state: rw.State, actor: str, order: rw.Order) -> None:
    rules = monitor.rules
    refusals = rules.check(state, order, state.side_of(actor))
    if refusals or order.actor != actor:
        lister = lister_of(monitor, state, order, actor)
        listed = f"{str(order)!r} is listed for {actor}" + (f" by {lister}" if lister else "")
        if not refusals:
            raise Fault("listing", f"{listed}, but is an order for {order.actor}.", lister)
        refuser = refusals[0].rule
        detail = f"{listed}, and refused by {refuser}: {refusals[0].message}"
        added = [id for id in (refuser, lister) if id and id.split(".")[0] not in ("core", rules.name)]
        raise Fault("listing", detail, added[0] if added else lister)
    _check_notation(monitor, state, order)


def _check_notation(monitor: RuleMonitor, state: rw.State, order: rw.Order) -> None:
    rules, text = monitor.rules, str(order)
    owner = None if isinstance(order, rw.Answer) else rules.owner(rules.order_types[order.type])
    owner = owner if owner and "." in owner else None
    if len(text.splitlines()) != 1:
        raise Fault("notation", f"{order!r} is written {text!r}, which is not one line.", owner)
    try:
        read = rules.parse(state, text)
    except rw.UnreadableOrder as error:
        raise Fault(
            "notation", f"{order!r} is written {text!r}, which is unreadable: {error}", owner
        ) from None
    if read != order:
        reader = monitor.first(lambda: rules.parse(state, text), lambda rule, _, result: result == read)
        detail = f"{order!r} is written {text!r}, which {reader or 'the notation'} reads as {read!r}."
        raise Fault("notation", detail, reader or owner)


def check_views(monitor: RuleMonitor, state: rw.State, everyone: bool) -> None:
    """Everyone's view at the start and the end, and by default one of them in each state between."""
    viewers = [None, *state.sides]
    if state.steps and not (state.outcome or everyone):
        viewers = [rw.SeededRng(state.steps).choice(viewers)]
    other = monitor.rules.reseed(state, OTHER_SEED)
    for side in viewers:
        _check_view(monitor, state, other, side, everyone)


def _viewer(
    monitor: RuleMonitor, state: rw.State, side: str | None, test: Callable[[Any], object]
) -> str | None:
    """The first rule after which the test holds of the view."""

    def shows(rule: rw.Rule, arguments: tuple[Any, ...], result: Any) -> bool:
        return any(isinstance(view, rw.View) and test(view.data) for view in arguments)

    return monitor.first(lambda: monitor.rules.view(state, side), shows)


def _not_json(monitor: RuleMonitor, state: rw.State, side: str | None, problem: str) -> Fault:
    rule = _viewer(monitor, state, side, lambda data: json_problem(data, convert=True))
    return Fault("view", f"The view for {side or 'a spectator'} {problem}.", rule)


def viewed(monitor: RuleMonitor, state: rw.State, side: str | None) -> dict[str, Any]:
    try:
        return monitor.rules.view(state, side)
    except rw.RuleError as error:
        if rw.culprit(error) is not None:
            raise
        raise _not_json(monitor, state, side, f"is not JSON: {str(error).rstrip('.')}") from None


def _check_view(
    monitor: RuleMonitor, state: rw.State, other: rw.State, side: str | None, closely: bool
) -> None:
    rules, whose = monitor.rules, f"The view for {side or 'a spectator'}"
    view = viewed(monitor, state, side)
    if problem := json_problem(view):
        raise _not_json(monitor, state, side, problem)
    if reveals(json.dumps(view, ensure_ascii=False), state.seed):
        names = [*rules.declared(rw.GameField), *rules.declared(rw.UnitField)]
        tables = [view, *view.get("units", {}).values()]
        holders = [name for name in names if any(reveals(repr(t.get(name)), state.seed) for t in tables)]
        rule = _viewer(monitor, state, side, lambda data: reveals(repr(data), state.seed))
        raise Fault(
            "secrecy", f"{whose} holds the seed.", field_owner(rules, holders[0]) if holders else rule
        )
    look = functools.partial(rules.view, other, side)
    seen = isolated(monitor, look) if state.steps % 8 == 0 or state.outcome or closely else look()
    if seen != view and without_hashes(seen) != without_hashes(view):
        for _ in range(RETRIES):
            check_same(monitor, look, seen, look(), dict)
        rule = monitor.first_to_differ(
            lambda: rules.view(copy.copy(state), side), lambda: rules.view(copy.copy(other), side)
        )
        raise Fault("secrecy", f"{whose} changes with the seed alone: {difference(view, seen)}.", rule)
    redrawers = [rule.id for rule in rules.running_order if rule.hook == hooks.guess_hidden.name]
    # The core keeps only those guesses at a paused step that fit the view.
    guesses = (redrawers or has_fog(rules)) and not rules.question(state)
    if side is not None and guesses and guess_refusal(rules, state, side) is None:
        seen = rules.view(rules.reseed(state, OTHER_SEED, side), side)
        if seen != view and without_hashes(seen) != without_hashes(view):
            detail = f"{whose} changes when its secrets are redrawn: {difference(view, seen)}."
            added = [key for key in view if view[key] != seen.get(key) and key not in ("units", "sight")]
            rule = _viewer(monitor, state, side, lambda data: any(key in data for key in added))
            raise Fault("view", detail, redrawers[0] if len(redrawers) == 1 else rule)


def check_metrics(monitor: RuleMonitor, state: rw.State) -> None:
    def ask() -> list[Mapping[str, rw.Number]]:
        return monitor.rules.query(state, hooks.metrics)

    def inexact(metrics: Mapping[str, object]) -> list[str]:
        return [f"{name} is {n!r}" for name, n in metrics.items() if not isinstance(n, (int, Fraction))]

    for wrong in (wrong for metrics in ask() for wrong in inexact(metrics)):
        rule = monitor.first(ask, lambda rule, _, result: rule.hook == "metrics" and inexact(result or {}))
        raise Fault("crash", f"The metric {wrong}, not an int or a Fraction.", rule)
