"""Going back through a match's history: to undo a step, and to verify them all."""

from __future__ import annotations

import re

import attrs

from ..._core.base.errors import InvalidData, Mismatch, RulewrightError
from ..._core.model.state import State
from ..._services.storage.state_writer import dump, state_digest
from . import pending
from .history import Link, Record
from .now import Now, Setup, Upgrade
from .replay import replay


def undo(setup: Setup, now: Now) -> Now:
    link, undone, upgrade = now.link.previous, now.link.record, now.upgrade
    if link is None or undone is None:
        raise RulewrightError("There is no step to undo.")
    past_upgrade = upgrade is not None and link.length < upgrade.length
    if link.state is None:
        link = _before_upgrade(setup, now) if past_upgrade else _with_state(setup, link, upgrade)
    assert link.state is not None
    if upgrade is not None and past_upgrade:
        upgrade = attrs.evolve(upgrade, length=link.length, state=dump(setup.rules._engine, link.state))
    step = now.step + 1
    return Now(link, link.state, pending.after_undo(now.submitted, undone), step, step, upgrade)


def _with_state(setup: Setup, link: Link, upgrade: Upgrade | None) -> Link:
    """The point with its state, replayed from the nearest checkpoint, the last upgrade or the start."""
    records: list[Record] = []
    while not (upgrade and link.length == upgrade.length) and link.checkpoint is None:
        if link.previous is None or link.record is None:
            break
        records.append(link.record)
        link = link.previous
    saved = upgrade.state if upgrade and link.length == upgrade.length else link.checkpoint
    return _replayed(
        setup, link, setup.first_state() if saved is None else setup.load_state(saved), records[::-1]
    )


def _before_upgrade(setup: Setup, now: Now) -> Link:
    """An earlier state is right only if the new rules lead from it to the state that the upgrade gave."""
    try:
        last = _replayed(setup, Link(None, None, None), setup.first_state(), list(now.link.records()))
    except Mismatch as error:
        raise _explained(error, "A step from before an upgrade is undone only if all steps replay.") from None
    assert last.previous is not None
    assert last.state is not None
    if state_digest(last.state) != state_digest(now.state):
        raise Mismatch(
            "The step cannot be undone, since an upgrade has changed the state after it.", last.length
        )
    return last.previous


def _replayed(setup: Setup, link: Link, state: State, records: list[Record]) -> Link:
    link = link.with_state(state)
    results = replay(setup.rules._engine, state, records, played=link.length)
    for record, result in zip(records, results, strict=True):
        link = Link(link, record, result.state)
    return link


def verify(setup: Setup, now: Now, commitment: str | None, from_upgrade: bool) -> None:
    if from_upgrade and commitment is not None:
        raise RulewrightError("A commitment is to the whole match, so it cannot be checked from an upgrade.")
    upgrade = now.upgrade if from_upgrade else None
    state = _verified_start(setup, commitment) if upgrade is None else setup.load_state(upgrade.state)
    played = 0 if upgrade is None else upgrade.length
    try:
        for result in replay(setup.rules._engine, state, now.link.records()[played:], played=played):
            state = result.state
    except Mismatch as error:
        if now.upgrade is None or error.step > now.upgrade.length:
            raise
        raise _explained(error, "The save says that its rules were upgraded after that step.") from None
    if state_digest(state) != state_digest(now.state):
        raise Mismatch("The saved state is not the one that the history leads to.", now.link.length)


def _explained(error: Mismatch, reason: str) -> Mismatch:
    return Mismatch(f"{error} {reason}", error.step, f"{error.public} {reason}")


def _verified_start(setup: Setup, commitment: str | None) -> State:
    try:
        state = setup.first_state()
    except InvalidData as error:
        public = "The start differs: the scenario is now refused."
        raise Mismatch(f"{public}\n{error}", 0, public) from None
    if commitment is not None:
        shown = setup.rules.view(state).values()
        hashes = [value for value in shown if isinstance(value, str) and re.fullmatch("[0-9a-f]{16,}", value)]
        if not hashes:
            raise Mismatch(f"The rule set {setup.rules.name} makes no commitment to check.", 0)
        if str(commitment).strip().lower() not in hashes:
            raise Mismatch("The commitment differs: the scenario, seed, rules or settings were changed.", 0)
    return state
