"""The questions that one can ask: of one variant, of two, and of a range."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping
from typing import Any, Unpack

import attrs

import rulewright as rw

from ._errors import Endless, failure
from ._fields import ScenarioLike, with_fields
from ._game import BotChoice, Variant, game_seed, python_number
from .results.reports import Comparison, Report, Sweep
from .results.statistics import clearly_differ, rate_difference
from .results.summaries import comparisons, reports
from .results.tables import label
from .results.tally import Tally
from .running.batches import MAX_STEPS, Options, run, whole

GAMES = 1000
MOST_VALUES = 200


def _variant(name: str, rules: rw.RuleSet, scenario: ScenarioLike, bots: BotChoice, seed: str) -> Variant:
    return Variant.of(name, rules, _checked(rules).scenario(scenario), bots, seed)


def _checked(rules: object) -> rw.RuleSet:
    if not isinstance(rules, rw.RuleSet):
        raise rw.RulewrightError(f"A run takes a rule set made by rw.assemble, not {rules!r}.")
    return rules


def _seed_text(seed: object) -> str:
    seed = python_number(seed)
    if not isinstance(seed, (int, str)):
        raise rw.RulewrightError(f"A run's seed is a whole number or printable text, not {seed!r}.")
    rw.SeededRng(seed)  # Raises for what is no seed.
    return str(seed)


def simulate(
    rules: rw.RuleSet,
    scenario: ScenarioLike = None,
    *,
    games: int = GAMES,
    seed: int | str = 0,
    **options: Unpack[Options],
) -> Report:
    """Play games between bots. The result is the same for any number of workers and any executor.

    The first game is played twice, unless it is slow and the run is short. It warns if the two differ.

    :param seed: Game 42 of a run with the seed 7 has the seed ``"7-game-42"``.
    :param options: See :class:`Options`.
    :raises GameFailed: If a game crashes or does not end.
    :raises Interrupted: On Ctrl-C, with the result so far.
    """
    text = _seed_text(seed)
    variants = [_variant("", rules, scenario, options.get("bots"), text)]
    return run(variants, games, text, options, lambda tally: reports(variants, text, tally)[0])


def compare(
    first: rw.RuleSet,
    second: rw.RuleSet,
    scenario: ScenarioLike = None,
    *,
    second_scenario: ScenarioLike = None,
    second_bots: BotChoice = None,
    until_clear: bool = False,
    games: int = GAMES,
    seed: int | str = 0,
    **options: Unpack[Options],
) -> Comparison:
    """Play two variants on the same seeds, and measure the second less the first, seed by seed.

    The other arguments and the errors are those of :func:`simulate`.

    :param second: Another rule set, or the same again to compare scenarios or bots.
    :param second_scenario: The second's scenario, if it is not the first's.
    :param second_bots: The second's bots, if they are not the first's.
    :param until_clear: Stop as soon as some side's rate of wins clearly differs, with ``games`` as the most
        to play. Where none differs, fewer than one run in a hundred stops.
    """
    text, bots = _seed_text(seed), options.get("bots")
    other = scenario if second_scenario is None else second_scenario
    variants = [
        _variant("first", first, scenario, bots, text),
        _variant("second", second, other, bots if second_bots is None else second_bots, text),
    ]

    def result(tally: Tally) -> Comparison:
        [found] = comparisons(variants, reports(variants, text, tally), tally)
        if not (until_clear and tally.games < games and is_clear(tally)):
            return found
        sums = tally.differences[0].sums["wins"]
        wins = {side: rate_difference(sums[side], stopped_early=True) for side in found.wins}
        return attrs.evolve(found, wins=wins, stopped_early=True)

    def is_clear(tally: Tally) -> bool:
        return clearly_differ(tally.differences[0].sums["wins"].values())

    return run(variants, games, text, options, result, is_clear if until_clear else None)


def sweep(
    rules: rw.RuleSet,
    scenario: ScenarioLike = None,
    *,
    over: str,
    values: Iterable[Any],
    games: int = GAMES,
    seed: int | str = 0,
    **options: Unpack[Options],
) -> Sweep:
    """Play the same seeds at each value of a setting or a scenario field.

    The other arguments and the errors are those of :func:`simulate`.

    :param over: A setting's name, or else the path of a field as :func:`with_fields` takes it.
    :param values: Up to 200 values. Each of the others is also compared with the first.
    """
    text = _seed_text(seed)
    if isinstance(values, (str, Mapping)) or not isinstance(values, Iterable):
        raise rw.RulewrightError(f"`values` is a list of values, not {values!r}.")
    taken = tuple(map(python_number, itertools.islice(values, MOST_VALUES + 1)))
    if not 0 < len(taken) <= MOST_VALUES:
        raise rw.RulewrightError(f"A sweep takes from 1 to {MOST_VALUES} values.")
    setting, base = _setting(_checked(rules), str(over)), rules.scenario(scenario)
    variants = []
    for value in taken:
        if setting:
            changed = rules.changed(settings={setting: value}), scenario
        else:
            changed = rules, with_fields(rules, base, {over: value})
        variants.append(_variant(f"{setting or over}={label(value)}", *changed, options.get("bots"), text))
        variants[-1].scenario.name = base.name  # Only messages about it needed to name the value.

    def result(tally: Tally) -> Sweep:
        alone = reports(variants, text, tally)
        paired = comparisons(variants, alone, tally)
        return Sweep(over=setting or over, values=taken, reports=tuple(alone), comparisons=tuple(paired))

    return run(variants, games, text, options, result)


def _setting(rules: rw.RuleSet, over: str) -> str | None:
    """The setting of that name, or None for a path into the scenario."""
    if setting := rw.Names(rules.settings).find(over):
        return setting
    keys = [*rules.declared(rw.ScenarioField, removed=True)]
    keys += [name for name, field in rules.declared(rw.GameField, removed=True).items() if field.scenario]
    if rw.Names(keys).find(over.partition(".")[0].partition("[")[0]) is None:
        hint = rw.Names([*rules.settings, *keys]).hint(over)
        raise rw.RulewrightError(f"{over!r} is neither a setting nor a field of the scenario. {hint}")
    return None


def play_game(
    rules: rw.RuleSet,
    scenario: ScenarioLike = None,
    *,
    number: int,
    seed: int | str = 0,
    bots: BotChoice = None,
    max_steps: int = MAX_STEPS,
) -> rw.Match:
    """One game of a run, played on its own as a match that can be saved and replayed.

    :param number: The game's number, from 1.
    :param seed: The run's seed.
    :raises GameFailed: With the match up to the crash as its ``partial``.
    """
    text = _seed_text(seed)
    number = whole("number", number)
    own = game_seed(text, number)
    variant, most = _variant("", rules, scenario, bots, text), whole("max_steps", max_steps)
    match = None
    try:
        match = rw.Match(rules, variant.scenario, own)
        while match.state.outcome is None:
            match.play(variant.orders(match.state, most))
    except Exception as error:
        failed = failure(error, number, own, "")
        failed.partial = match
        raise failed from None if isinstance(error, Endless) else error
    return match
