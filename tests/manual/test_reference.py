"""The manual covers everything public. Sphinx's doctest build runs its examples."""

import inspect
import re
from fractions import Fraction
from pathlib import Path

import inventory
import pytest

import rulewright as rw

DOCS = Path(__file__).parents[2] / "docs"
PLUGINS = ["core", *inventory.PLUGINS]


def pages(folder):
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted((DOCS / folder).glob("*.md")))


@pytest.mark.parametrize("name", inventory.all_hooks())
def test_a_hook_has_its_paragraph_and_an_example_that_implements_it(name):
    hook, _ = inventory.all_hooks()[name]
    sections = re.split(r"^% generate: hook (\w+)$", pages("reference/hooks"), flags=re.MULTILINE)
    section = dict(zip(sections[1::2], sections[2::2], strict=True))[name]
    examples = "\n".join(re.findall(r"```\{(?:testcode|doctest)\}\n(.*?)```", section, re.DOTALL))
    assert len(hook.doc.split()) >= 5
    assert re.search(rf"rw\.rule\(\s*(\w+\.)?{name}\b", examples)


@pytest.mark.parametrize("module", inventory.public_modules())
def test_every_public_name_is_in_the_reference_with_a_docstring(module):
    names = inventory.public_names(module)
    names = {
        name: it for name, it in names.items() if not inspect.ismodule(it) and not isinstance(it, rw.Hook)
    }
    marks = re.findall(
        rf"^% generate: names {re.escape(module)}( .*)?$", pages("reference/api"), re.MULTILINE
    )
    listed = {name for mark in marks for name in mark.split() or names}
    assert names.keys() - listed == set()
    functions = {name: it for name, it in names.items() if inspect.isroutine(it) or isinstance(it, type)}
    assert [name for name, it in functions.items() if not it.__doc__] == []


@pytest.mark.parametrize("plugin", PLUGINS)
def test_every_rule_and_setting_has_its_sentence_and_its_page(plugin):
    assert f"```{{rulewright:plugin}} {plugin}\n```" in pages("reference/plugins")
    assert [rule.id for rule in inventory.rules_of(plugin) if not rule.sentence] == []
    assert [field for field, _ in inventory.declarations(plugin, rw.Field) if not field.doc] == []


def test_a_default_that_a_rule_sets_page_states_is_the_settings():
    """A page writes one as a link whose title is the setting's name: `[25](#settings "skirmish.rounds")`."""
    stated = re.findall(r'\[([^]]+)\]\([\w.]*#\w+ "((\w+)\.\w+)"\)', pages("rulesets"))
    assert {"damage", "expedition", "skirmish"} <= {plugin for _, _, plugin in stated}
    assert [(name, Fraction(text.replace(",", ""))) for text, name, _ in stated] == [
        (name, inventory.ruleset(plugin).settings[name]) for _, name, plugin in stated
    ]


def test_the_reference_starts_with_a_link_to_each_everyday_name():
    page = (DOCS / "reference/api/everyday.md").read_text(encoding="utf-8")
    names = " ".join(re.findall(r"^% generate: names rulewright (.*)$", page, re.MULTILINE)).split()
    index = (DOCS / "reference/api/index.md").read_text(encoding="utf-8")
    assert sorted(re.findall(r"<rulewright\.(\w+)>`", index)) == sorted(names)
