"""The rule set under which a saved match goes on."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from typing import Any

from ..._core.assembly.select import Saved, Selection
from ..._core.base.cache import Cache
from ..._core.base.errors import AssemblyError
from ..._core.base.fields import Setting, renamed
from ..._core.base.names import quote
from ..._core.base.values import canonical, plain
from ..._core.play.engine import Engine
from ..._services.data_limits import Limits, invalid
from ..._services.storage.saved_rules import has_setting, is_gone, upgraded_plugins
from ..recipe import PortableRecipe
from ..ruleset import RuleSet, assemble
from .match_format import StoredMatch


def assembled(
    stored: StoredMatch, add: tuple[object, ...], game: object, limits: Limits, source: str
) -> RuleSet:
    """The match's own rule set, from installed plugins and what the host supplies."""
    try:
        recipe = PortableRecipe.of(Saved(stored.ruleset) if game is None else game, add, (), None, limits)
        supplied = Selection()
        for item in (recipe.game, *recipe.add):
            supplied.take(item)
        old = stored.versions
        upgraded = {it.name for it in supplied.plugins if it.version and str(it.version) != old.get(it.name)}
        added, without = (
            [name for name in names if not is_gone(supplied.plugins, name, upgraded)]
            for names in (stored.add, stored.without)
        )
        rules = assemble(recipe.game, (*recipe.add, *map(Saved, added)), without, limits=limits)
    except AssemblyError as error:
        raise type(error)(f"{source}: {error}") from error.__cause__
    return with_settings_of(stored, rules, source)


def check_game(stored: StoredMatch, rules: RuleSet, source: str) -> None:
    if rules.name != stored.ruleset:
        raise invalid(
            source, "ruleset", f"This is a match of {quote(stored.ruleset)}, not of {rules.name!r}."
        )


def has_been_upgraded(stored: StoredMatch, rules: RuleSet) -> bool:
    """Whether it is upgraded now or was earlier, so that its settings may differ from today's defaults."""
    plugins = (rule.plugin for rule in stored.rules)
    return stored.upgraded is not None or bool(upgraded_plugins(rules._engine, stored.versions, plugins))


def with_settings_of(stored: StoredMatch, rules: RuleSet, source: str) -> RuleSet:
    """These rules, with the match's own value for each setting that they still have."""
    check_game(stored, rules, source)
    engine = rules._engine
    own = _differing(engine, stored.settings)
    try:
        return engine.cached(_variants)[canonical(own)] if own else rules
    except AssemblyError as error:
        raise type(error)(f"{source}: {error}") from error.__cause__


def _variants(engine: Engine) -> Cache[str, RuleSet]:
    """A rule set under other settings, by their JSON. A server would otherwise assemble on every request."""
    return Cache(lambda settings: engine.ruleset.changed(settings=json.loads(settings)), most=64)


def _differing(engine: Engine, saved: Mapping[str, Any]) -> dict[str, Any]:
    fields = engine.declared(Setting)
    known = ((name, data) for name, data in renamed(saved, fields).items() if name in fields)
    return {name: data for name, data in known if not has_setting(engine, name, data)}


def setting_differences(engine: Engine, saved: Mapping[str, Any], upgraded: bool) -> Iterator[str]:
    """How a rule set's settings differ from a match's, each as a clause. An upgrade may drop some."""
    for name, data in _differing(engine, saved).items():
        yield f"the setting {name} is {quote(plain(engine.settings[name]))}, not {quote(data)}"
    for name in () if upgraded else renamed(saved, engine.declared(Setting)).keys() - engine.settings.keys():
        yield f"the setting {quote(name)} is missing"
