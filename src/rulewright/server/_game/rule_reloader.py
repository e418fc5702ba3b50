"""The rules as their author is changing them: what they are assembled from, and how a page lists them."""

from __future__ import annotations

import enum
import os
import pickle
import typing
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import attrs

import rulewright as rw
from rulewright.rendering._replay.event_lines import place_in_group

from . import dry_runs, errors, workers


@attrs.frozen
class RuleReloader:
    """A rule set, with all that is needed to assemble it again from its files."""

    game: str
    add: tuple[str, ...]
    without: tuple[str, ...]
    settings: Mapping[str, Any]
    """Those that were given, as JSON data. One whose rule is switched off waits here for it."""
    limits: Mapping[str, int]
    whole: rw.RuleSet
    """The rule set with nothing switched off or set."""
    rules: rw.RuleSet

    @classmethod
    def of(cls, match: rw.Match, game: str, add: Sequence[str]) -> RuleReloader:
        """The reloader of a match that was assembled from these, and perhaps from plugins that it names."""
        saved, limits = match.dump(), dict(match.rules.limits)
        plugins = [name for name in saved["add"] if name.partition(".")[0] in rw.installed()]
        add = tuple(dict.fromkeys((*add, *plugins)))
        whole = rw.assemble(game, add, limits=limits)
        settings = _overrides(saved["settings"], whole)
        return cls(game, add, tuple(saved["without"]), settings, limits, whole, match.rules)

    @property
    def files(self) -> list[str]:
        """The Python files that it is made from."""
        return [os.path.abspath(name) for name in (self.game, *self.add) if os.path.isfile(name)]

    def reloaded(self) -> RuleReloader:
        """With the files as they now are. A rule that has left them need no longer be switched off."""
        self.dry_run(dry_runs.assemble, self.game, self.add)
        whole = rw.assemble(self.game, self.add, limits=self.limits)
        if pickle.dumps(whole) == pickle.dumps(self.whole):  # A rule set pickles with its files' text.
            return self
        gone = _ids(self.whole) - _ids(whole)
        without = [id for id in self.without if id not in gone]
        return attrs.evolve(self, whole=whole)._with(without, self.settings)

    def switched(self, group: str, on: bool) -> RuleReloader:
        if group not in {rule.group for rule in self._every_rule()}:
            raise rw.RulewrightError(f"There is no rule {group!r}.")
        others = [id for id in self.without if not rw.fold(f"{id}.").startswith(rw.fold(f"{group}."))]
        return self._with(others if on else [*others, group], self.settings)

    def set(self, name: str, value: object) -> RuleReloader:
        if name not in self.rules.settings:
            raise rw.RulewrightError(f"There is no setting {name!r}.")
        return self._with(self.without, {**self.settings, name: value})

    def as_saved(self, without: Sequence[str], settings: Mapping[str, Any]) -> RuleReloader:
        """With the switches and settings of a saved match. What a save says to add is never loaded."""
        return self._with(without, _overrides(settings, self.whole))

    def plain(self) -> rw.RuleSet:
        """The game with nothing added, removed or set."""
        return rw.assemble(self.game, limits=self.limits)

    def _with(self, without: Sequence[str], settings: Mapping[str, Any]) -> RuleReloader:
        rules = self.whole.changed(without=without) if without else self.whole
        if wanted := {name: value for name, value in settings.items() if name in rules.settings}:
            rules = rules.changed(settings=wanted)
        return attrs.evolve(self, without=tuple(without), settings=settings, rules=rules)

    def _every_rule(self) -> list[rw.Rule]:
        return list(
            {rule.id: rule for rule in (*self.whole.running_order, *self.rules.running_order)}.values()
        )

    def listing(self) -> dict[str, Any]:
        """The rules and settings as JSON data, for the host."""
        running = {rule.group for rule in self.rules.running_order}
        groups = _groups(self._every_rule(), self.rules.name)
        settings = [
            {
                "name": name,
                "doc": field.doc,
                "value": rw.plain(self.rules.settings[name]),
                "default": rw.plain(self.whole.settings.get(name, field.default)),
                "choices": _choices(field.type),
            }
            for name, field in self.rules.declared(rw.Setting).items()
        ]
        return {"rules": [{**group, "on": group["id"] in running} for group in groups], "settings": settings}

    def explain(self, error: BaseException) -> str:
        """An error for the rules' author: the line of theirs where it arose, and the rule."""
        return errors.explain(error, self.files)

    def dry_run(self, work: Callable[..., None], *arguments: object, patience: float = 1) -> None:
        """Do one of ``dry_runs`` with these rules, if the author has any files among them.

        :raises Stopped: If it does not end. Any other error is left for the server to meet itself.
        """
        try:
            if self.files:
                workers.run(work, self.rules, *arguments, patience=patience)
        except workers.Stopped:
            raise
        except errors.WorkerError:
            pass


def open_rules(rules: rw.RuleSet) -> dict[str, Any]:
    """What a player may read: no secret rule, and no setting."""
    return {
        "rules": _groups([rule for rule in rules.running_order if not rule.secret], rules.name),
        "settings": [],
    }


def _groups(rules: Sequence[rw.Rule], game: str) -> list[dict[str, Any]]:
    """Each group with its members' sentences. The author's own files come first, and then the game."""
    installed, groups = rw.installed(), dict[str, dict[str, Any]]()
    for rule in sorted(
        rules,
        key=lambda it: (it.plugin in installed, it.plugin != game, it.plugin, it.group, place_in_group(it)),
    ):
        group = groups.setdefault(rule.group, {"id": rule.group, "plugin": rule.plugin, "members": []})
        group["members"].append({"sentence": rule.sentence})
    return list(groups.values())


def _overrides(settings: Mapping[str, Any], whole: rw.RuleSet) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if value != rw.plain(whole.settings.get(name))}


def _ids(rules: rw.RuleSet) -> set[str]:
    return {id for rule in rules.running_order for id in (rule.id, rule.group)}


def _choices(kind: Any) -> list[Any]:
    if isinstance(kind, enum.EnumType):
        return [*map(rw.plain, kind.__members__.values())]
    return [*map(rw.plain, typing.get_args(kind))] if typing.get_origin(kind) is typing.Literal else []
