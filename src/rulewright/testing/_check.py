"""The two checks: of many generated games, and of one given game."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import attrs

import rulewright as rw
from rulewright.kit import Kit

from ._failure import failure
from ._fault import MAX_STEPS, Fault, Game
from ._monitor import RuleMonitor
from ._referee import CheckOptions, Invariant, ScenarioRefused, replay
from ._report import Report
from ._search import Search
from ._shrink import REPEATS
from ._strategies import ScenarioLike, Scenarios, check_scenario
from .laws.kits import FIGHTS, KitCheck
from .laws.processes import OtherProcesses


def check_options(
    rules: rw.RuleSet, invariants: Invariant | Iterable[Invariant], max_steps: int
) -> CheckOptions:
    if not isinstance(rules, rw.RuleSet):
        raise rw.RulewrightError(f"`rules` is a rule set, such as rw.assemble('skirmish'), not {rules!r}.")
    given = list(invariants) if isinstance(invariants, Iterable) else [invariants]
    if not all(map(callable, given)):
        raise rw.RulewrightError(f"`invariants` holds functions of a state, not {invariants!r}.")
    _check_count("max_steps", max_steps)
    return CheckOptions(RuleMonitor(rules), given, max_steps)


def _check_count(name: str, value: object) -> None:
    if type(value) is not int or value < 1:
        raise rw.RulewrightError(f"`{name}` is a whole number from 1, not {value!r}.")


def check_rules(
    rules: rw.RuleSet | Kit,
    scenario: Scenarios = None,
    invariants: Iterable[Callable[[Any], object]] = (),
    *,
    verbs: Iterable[Callable[..., Any]] = (),
    games: int | None = None,
    max_steps: int = MAX_STEPS,
    seed: int | str = 0,
) -> Report:
    """Play generated games, and check every law and invariant in each state that they reach.

    It gives a warning that lists the rules that never ran, since they have not been tested, and one for each
    of the report's ``warnings``.

    Given a :class:`~rulewright.kit.Kit`, it makes up objects from the kit's fields and runs verbs on them. It
    checks crashes, bounds, determinism, odds and saving. A game is then a few calls, and an invariant is a
    function of each call's resolution.

    :param scenario: None for generated scenarios, anything that ``rules.start`` takes, or a Hypothesis
        strategy of such things. Generated ones that the rules refuse are skipped.
    :param invariants: Functions of a state that assert. Returning False fails too.
    :param verbs: For a kit, your own verbs. It also runs ``tick``, and each that is declared as a ``Verb``.
    :param games: How many to play. By default it plays some seconds' worth, and then many more that are
        checked only for crashes, bounds, invariants, their ending and their last dump.
    :param max_steps: The steps within which every game must end.
    :param seed: Another seed gives other games.
    :raises CheckFailed: An ``AssertionError`` that names the law and the rule, with a shrunk game to paste.
    """
    __tracebackhide__ = True
    options = check_options(rules.rules if isinstance(rules, Kit) else rules, invariants, max_steps)
    if games is not None:
        _check_count("games", games)
    if scenario is not None if isinstance(rules, Kit) else verbs:
        raise rw.RulewrightError("A kit takes `verbs` and no scenario, and a rule set the reverse.")
    try:
        if isinstance(rules, Kit):
            report = KitCheck(rules, verbs, options.invariants).run(games or FIGHTS, seed)
        else:
            report = Search(options, games).run(scenario, seed)
    except Fault as fault:
        raise failure(fault, max_steps) from fault.__cause__
    if report.never_ran or report.warnings:
        warnings.warn(str(report), stacklevel=2)
    return report


def check_game(
    rules: rw.RuleSet,
    scenario: ScenarioLike,
    seed: int | str,
    orders: Iterable[rw.Order | str | Iterable[rw.Order | str]] = (),
    invariants: Iterable[Invariant] = (),
    *,
    max_steps: int = MAX_STEPS,
    hash_order: bool = False,
) -> rw.State:
    """Check every law and invariant in one game, and give its last state. A failure is reproduced with this.

    Refused orders are dropped and steps past the end are ignored, so that a reproduction passes once its
    fault is mended, and can stay as a test.

    :param scenario: Anything that ``rules.start`` takes.
    :param orders: Each step's orders. A host's order is a step of its own.
    :param hash_order: Also play it in other processes, for the laws ``hash_order``, ``workers`` and
        ``isolation``.
    :raises CheckFailed: As :func:`check_rules` does.
    """
    __tracebackhide__ = True
    options = attrs.evolve(check_options(rules, invariants, max_steps), repeats=2 * REPEATS, exhaustive=True)
    if isinstance(orders, (str, Mapping)):
        raise rw.RulewrightError(f"`orders` is a list with each step's orders, not {orders!r}.")
    rw.SeededRng(seed)  # A bad seed or scenario is the caller's mistake, and no rule's.
    check_scenario(rules, scenario)
    processes = OtherProcesses(rules) if hash_order else None
    try:
        referee = replay(options, Game(scenario, seed, [texts(step) for step in orders]))
        if processes and (reason := processes.check([referee.game])):
            warnings.warn(reason, stacklevel=2)
    except ScenarioRefused as refused:
        raise refused.__cause__ or refused from None
    except Fault as fault:
        raise failure(fault, max_steps) from fault.__cause__
    return referee.state


def texts(orders: rw.Order | str | Iterable[rw.Order | str]) -> list[str]:
    if isinstance(orders, Mapping):
        return [text for own in orders.values() for text in texts(own)]
    return [str(order) for order in ([orders] if isinstance(orders, (str, rw.Order)) else orders)]
