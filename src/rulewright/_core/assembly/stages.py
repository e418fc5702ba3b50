"""Assembly as a sequence of stages: select, gather, validate and sort."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import attrs

from ..base.fields import GameField, UnitField
from ..rules.hook import AnyHook, Hook
from ..rules.rule import Rule
from .discover import LoadedPlugin
from .dispatch import pluggy_options
from .gather import Declarations, gather
from .idle_rules import idle_rule_warnings
from .recipe import Recipe
from .select import Selected, select
from .settings import Codec, Configuration
from .sort import sort_rules
from .validate import check_declaration, check_imported_rules, check_rule, check_triggers


class Overrides(NamedTuple):
    """How a rule set differs from its game as it comes."""

    added: list[str]
    removed: list[str]
    settings: dict[str, Any]


@attrs.frozen
class Assembly:
    """Everything that a recipe decides."""

    recipe: Recipe
    name: str
    doc: str
    family: tuple[str, ...]
    """The names of the game and of the plugins that it uses whole."""
    simultaneous: bool
    counts_rounds: bool
    default_scenario: str | None
    added: tuple[str, ...]
    """The names by which a save can ask for what was added."""
    plugins: tuple[LoadedPlugin, ...]
    declarations: Declarations
    hooks: Mapping[str, AnyHook]
    """By name."""
    rules: tuple[Rule, ...]
    """Hook by hook, in running order."""
    limits: Mapping[str, int]
    settings: Mapping[str, Any]
    own_settings: Mapping[str, Any]
    """As JSON data, those that the host has changed from what the declarations give."""
    overrides: Overrides
    warnings: tuple[str, ...]


def run_stages(recipe: Recipe, tool_hooks: Iterable[AnyHook], codec: Codec) -> Assembly:
    """Work out a recipe's rules, declarations and settings, or raise an ``AssemblyError``.

    :param tool_hooks: The hooks that every rule set has besides the core's.
    """
    selected = select(recipe)
    check_imported_rules(selected.selection)
    declarations = gather(selected, tool_hooks)
    for item in declarations.active:
        check_declaration(item, declarations.owners[id(item)])
        item.check_assembly(declarations.active)
    hooks = {item.name: item for item in declarations.active if isinstance(item, Hook)}
    wanted = [r for r in selected.rules if r.hook in hooks or not pluggy_options(r)["optionalhook"]]
    selected = attrs.evolve(selected, rules=wanted)
    rules = [check_rule(rule, hooks, selected.rules, selected.selection) for rule in selected.rules]
    rules = [rule if rule.id in selected.stock else attrs.evolve(rule, added=True) for rule in rules]
    rules = sort_rules(_mark_secrets(_without_needless(rules)), hooks)
    check_triggers(rules, declarations, selected.selection)
    configuration = Configuration(recipe, declarations, codec)
    manifests = [plugin.manifest for plugin in selected.family]
    return Assembly(
        recipe=recipe,
        name=manifests[0].name,
        doc=manifests[0].doc,
        family=tuple(manifest.name for manifest in manifests),
        simultaneous=any(item.simultaneous for item in (*manifests, *declarations.active)),
        counts_rounds=any(manifest.counts_rounds for manifest in manifests),
        default_scenario=next(filter(None, (manifest.default_scenario for manifest in manifests)), None),
        added=selected.added,
        plugins=tuple(selected.selection.plugins),
        declarations=declarations,
        hooks=hooks,
        rules=tuple(rules),
        limits=configuration.limits,
        settings=configuration.settings,
        own_settings=configuration.own_settings(),
        overrides=_overrides(recipe, selected, configuration),
        warnings=tuple(idle_rule_warnings(selected, rules)),
    )


def _without_needless(rules: list[Rule]) -> list[Rule]:
    """Leave out the rules marked ``alongside`` hooks that no other plugin implements."""

    def needed(among: Iterable[Rule]) -> tuple[Rule, ...]:
        return tuple(
            rule
            for rule in among
            if not (hooks := rule._marking.alongside)
            or any(it.hook in hooks and it.plugin != rule.plugin for it in rules)
        )

    return [attrs.evolve(it, replaced=needed(it.replaced)) if it.replaced else it for it in needed(rules)]


def _mark_secrets(rules: list[Rule]) -> list[Rule]:
    """Events and refusals name a group, so one secret rule makes its whole group secret."""

    def is_secret(rule: Rule) -> bool:
        owned = (item for each in (rule, *rule.replaced) for item in each._marking.owns)
        return rule._marking.secret or any(
            isinstance(item, (UnitField, GameField)) and item.seen_by != "everyone" for item in owned
        )

    groups = {rule.group for rule in rules if is_secret(rule)}
    return [attrs.evolve(rule, secret=True) if rule.group in groups else rule for rule in rules]


def _overrides(recipe: Recipe, selected: Selected, configuration: Configuration) -> Overrides:
    added = [rule for rule in selected.rules if rule.id not in selected.stock]
    return Overrides(
        added=sorted({rule.group for rule in added}),
        removed=sorted({*recipe.without, *(name for rule in added for name in rule._marking.replaces)}),
        settings=configuration.changed_settings(),
    )
