"""What a dump records of its rules, and how today's differ from those."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ..._core.base.equality import same
from ..._core.base.errors import InvalidData, Problem
from ..._core.base.fields import Setting, renamed
from ..._core.base.names import quote
from ..._core.base.values import plain
from ..._core.play.engine import Engine
from ..._core.rules.hook import hooks_in
from ..._core.rules.rule import within
from .. import hooks as tool_hooks
from .state_format import SavedRules, StoredState
from .values.converters import converter_of
from .values.mistakes import Mistakes


def versions_of(engine: Engine) -> dict[str, str]:
    return {plugin.name: str(version) for plugin in engine.assembly.plugins if (version := plugin.version)}


def upgraded_plugins(engine: Engine, saved: Mapping[str, str], plugins: Iterable[str]) -> set[str]:
    """The plugins whose versions are not the saved ones.

    :param plugins: Those that had rules in the save. One that has gained its first version is upgraded too.
    """
    versions = engine.cached(versions_of)
    return {name for name in {*saved, *plugins} & {*versions} if saved.get(name) != versions[name]}


def rules_of(engine: Engine) -> SavedRules:
    """Rules that serve only tools, such as a bot's or a picture's, change no game and are left out."""
    assembly, for_tools = engine.assembly, {hook.name for hook in hooks_in(tool_hooks)}
    ids = tuple(sorted(rule.id for rule in assembly.rules if rule.hook not in for_tools))
    idle = {rule.group for rule in assembly.rules} - {rule.group for rule in assembly.rules if rule.id in ids}
    added, removed, settings = assembly.overrides
    add = tuple(name for name in assembly.added if name not in idle)
    return SavedRules(tuple(added), tuple(removed), settings, add, assembly.recipe.without, ids)


class Changes:
    """How a rule set differs from the one that a state was saved under, apart from its settings."""

    def __init__(self, engine: Engine, stored: StoredState) -> None:
        self._engine, self._now, versions = engine, engine.cached(rules_of), engine.cached(versions_of)
        plugins = (id.partition(".")[0] for id in (stored.rules and stored.rules.ids) or ())
        self.upgraded = upgraded_plugins(engine, stored.versions, plugins)
        """The plugins that have another version."""
        self.upgrades = ", ".join(
            f"{name} {stored.versions.get(name, 'with no version')[:60]} to {versions[name]}"
            for name in sorted(self.upgraded)
        )
        # Before format 3, a game's own rules were free to change without a new version.
        self._may_differ = bool(self.upgraded) or stored.defaults is None
        self.rules = list(self._compare(stored.rules)) if stored.rules else []
        """The differences that no upgrade accounts for, each as a clause."""
        # Older rules would misread converted values, and the next upgrade would convert them again.
        self.rules += [
            f"{name} has version {versions[name]}, which is older than {quote(stored.versions[name])}"
            for name in sorted(self.upgraded)
            if _is_older(versions[name], stored.versions.get(name, ""))
        ]

    def _compare(self, saved: SavedRules) -> Iterator[str]:
        now = self._now
        if saved.ids is None:
            for id in sorted({*saved.added} ^ {*now.added}):
                if not self._is_added_whole(id, saved.added):
                    yield f"{quote(id)} is {'added' if id in now.added else 'missing'}"
            for id in sorted({*saved.removed} ^ {*now.removed}):
                yield f"{quote(id)} is {'removed' if id in now.removed else 'back'}"
        elif saved.ids != now.ids and not (self._may_differ and self._host_chose_alike(saved)):
            every_id = {rule.id for rule in self._engine.assembly.rules}
            yield from (f"{quote(id)} is missing" for id in saved.ids if id not in every_id)
            yield from (f"{quote(id)} is added" for id in now.ids or () if id not in saved.ids)

    def _host_chose_alike(self, saved: SavedRules) -> bool:
        """Whether the same was added and left out, but for the rules that an upgrade has brought or taken."""
        now = self._now
        dropped = ({*saved.add} - {*now.add}) | ({*saved.without} - {*now.without})
        return (
            {*now.without} <= {*saved.without}
            and all(is_gone(self._engine.assembly.plugins, name, self.upgraded) for name in dropped)
            and all(self._is_added_whole(name, saved.add) for name in {*now.add} - {*saved.add})
        )

    def _is_added_whole(self, id: str, earlier: Sequence[str]) -> bool:
        """Whether a rule's plugin has a version, is added whole, and was added earlier too."""
        assembly, name = self._engine.assembly, id.partition(".")[0]
        groups = {rule.group for plugin in assembly.plugins if plugin.name == name for rule in plugin.rules}
        whole = name in assembly.added or groups <= {*assembly.added}
        return whole and name in self._engine.cached(versions_of) and any(within(it, name) for it in earlier)

    @property
    def why_unowned(self) -> str:
        if not self.upgrades:
            return "No assembled rule owns this state. Add its rule."
        return (
            f"No field has this name since the upgrade from {self.upgrades}. Give the new field `was=`, or "
            "remove the value in a rule for `hooks.upgrade`."
        )


def _is_older(version: str, other: str) -> bool:
    """By their numbers, as in ``2``, ``1.10.2rc1`` or ``2031-03-01``. Names and hashes have no order."""
    numbers = []
    for text in (version, other):
        if not (found := re.match(r"v?(\d+([.-]\d+)+|\d+$)", text[:60])):
            return False
        numbers.append([*map(int, re.findall(r"\d+", found[1])), 0, 0, 0][:4])
    return numbers[0] < numbers[1]


def is_gone(plugins: Sequence[Any], name: str, upgraded: set[str]) -> bool:
    """Whether an id or a group is of an upgraded plugin, which no longer has it."""
    ids = (rule.id for plugin in plugins for rule in plugin.rules)
    return "." in name and name.partition(".")[0] in upgraded and not any(within(id, name) for id in ids)


def has_setting(engine: Engine, name: str, data: Any) -> bool:
    """Whether a setting has the value that some data stands for."""
    try:
        value = converter_of(engine).reader(engine.declared(Setting)[name].type)(data)
    except Mistakes:
        return False
    return same(value, engine.settings[name], exactly=True)


def changed_settings(engine: Engine, stored: StoredState, upgraded: bool) -> Iterator[str]:
    """How the settings differ from a dump's, each as a clause. An upgrade may change their defaults."""
    if stored.rules is None:
        return
    fields, chosen = engine.declared(Setting), engine.assembly.overrides.settings
    saved = renamed(stored.rules.settings, fields)
    defaults = renamed(stored.defaults.settings, fields) if stored.defaults else {}
    for name in sorted({*saved, *chosen, *(() if upgraded else defaults)} & {*fields}):
        was = saved.get(name, defaults.get(name))
        recorded = name in saved or name in defaults
        if not has_setting(engine, name, was) if recorded else stored.defaults is None:
            shown = quote(chosen.get(name, plain(engine.settings[name])))
            yield f"the setting {name} is {shown}, not {quote(was) if recorded else 'its default'}"


def refuse_changes(source: str, changes: Sequence[str]) -> None:
    if changes:
        listed = "; ".join(changes[:8]) + ("; and more" if len(changes) > 8 else "")
        message = (
            f"This was saved under other rules, and would play on differently. Now {listed}. Load it under "
            "its own rules, or pass `allow_changes=True` if the change is meant."
        )
        raise InvalidData(source, [Problem("rules", message)])
