"""Secrets that get out through events."""

from __future__ import annotations

import re
from itertools import zip_longest
from typing import Any

import rulewright as rw

from ..._fault import Fault
from ..._rule_sets import has_fog
from ..positions import without_hashes
from .hidden_values import Path, SideState, differing, flattened, place_name, revealed_by_guesses
from .indistinguishable_states import ObservedStep


def _public(observed: ObservedStep) -> list[rw.Event]:
    """An event for only some sides is meant to tell them something."""
    sides = {*observed.after.state.sides}
    return [event for event in observed.events if event.audience is None or sides <= {*event.audience}]


def _fields(rules: rw.RuleSet, event: rw.Event | None) -> dict[str, Any]:
    """Under fog, the core has blanked the declared units and cells that the side did not see at the time."""
    kind = rules.declared(rw.EventType).get(event.type) if event and has_fog(rules) else None
    masked = (*kind.units, *kind.cells, *kind.revealing) if kind else ()
    return (
        {name: rw.plain(value) for name, value in event.fields.items() if name not in masked} if event else {}
    )


def _words(data: Any) -> set[str]:
    values = (value for _, value in flattened(data, lists=True) if not isinstance(value, bool | None))
    return {word for value in values for word in re.findall(r"\w+", str(value).casefold())}


def spelt_out(said: Any, resaid: Any, real: SideState, twin: SideState) -> list[Path]:
    """The hidden places whose values the two versions of an event or a question spell out."""
    mine, theirs = _words(said) - _words(resaid), _words(resaid) - _words(said)
    return [
        path
        for path in differing(real.hidden, twin.hidden)
        if mine & _words(real.hidden.get(path)) and theirs & _words(twin.hidden.get(path))
    ]


def _is_stored(said: Any, seen: SideState, paths: list[Path]) -> bool:
    """Whether one of the hidden places holds nothing but what was said, as after a secret bid."""
    values = (seen.hidden.get(path) for path in paths)
    return any(not isinstance(value, list) and _words(value) <= _words(said) for value in values)


def check_events(real: ObservedStep, other: ObservedStep, *, only_secrets_differ: bool) -> None:
    """Two versions of a step leave the side with the same view, so public events must not tell them apart.

    A game may give hints and show cards. It is a leak when an event tells of what the step has just hidden,
    or spells out a secret with no audience named, and the game's guesses then take the side not to know.

    :param only_secrets_differ: Whether the two had the same dice and choices.
    """
    after, rules = real.after, real.after.rules
    fog = has_fog(rules)
    changed = differing(real.before.hidden, after.hidden)
    for one, another in zip_longest(_public(real), _public(other)):
        said, resaid = _fields(rules, one), _fields(rules, another)
        same_type = one and another and one.type == another.type
        if same_type and without_hashes(said) == without_hashes(resaid):
            continue
        named = spelt_out(said, resaid, after, other.after) if same_type else []
        told = [path for path in named if path in changed]
        if one and one.type in rules.declared(rw.OrderForm) and not _is_stored(said, after, told):
            return  # The side has heard two different orders, and may rightly infer much from them.
        if not after.is_guessed:  # Only another side's view then shows that a value is meant to be a secret.
            rivals = [SideState(rules, after.state, side) for side in after.state.sides]
            told = [path for path in told if any(path not in rival.hidden for rival in rivals)]
        elif not told and named and one.audience is None:
            told = named
        elif not told and only_secrets_differ and not fog:
            told = [
                it for it in differing(after.hidden, other.after.hidden) if it in changed and it[0] != "units"
            ]
        if told and not revealed_by_guesses(after, other.after):
            raise _leak(one or another, one and another, after, told)
        if not same_type:
            return


def _leak(event: rw.Event, instead: rw.Event | None, seen: SideState, paths: list[Path]) -> Fault:
    secrets = " or ".join(map(place_name, paths[:3]))
    otherwise = "nothing" if instead is None else repr(instead.sentence)
    mend = "name its `units=` and `cells=`" if has_fog(seen.rules) else "emit it with `audience=`"
    if event.type in seen.rules.declared(rw.OrderForm):
        mend = 'give the order `told_to="owner"`'
    detail = (
        f"The event {event.type} tells {seen.side} of {secrets}, which its view hides: it hears "
        f"{event.sentence!r} or {otherwise}, depending on that secret. To keep the secret, {mend}. To reveal "
        "it, record that in the state, for views or `guess_hidden` to respect."
    )
    return Fault("leak", detail, event.rule, variety="event")
