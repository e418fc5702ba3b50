"""What a release's manual shows is still there, unless a changelog has said how to upgrade."""

import functools

import rulewright as rw
from release import surface

facts = functools.cache(surface.facts)


def test_nothing_public_has_gone_or_changed():
    assert sorted(surface.recorded() - facts()) == []


def test_everything_public_is_on_record():
    assert sorted(facts() - surface.recorded()) == [], "If it is meant to last, run tests/release/surface.py."


def test_a_changed_signature_loses_a_fact_and_a_new_optional_argument_loses_none():
    def lost(function):
        return set(surface.signature("f", lambda a, b=1, *, c=2: ...)) - set(surface.signature("f", function))

    assert not lost(lambda a, b=1, d=0, *, c=2, e=3: ...)
    assert lost(lambda x, b=1, *, c=2: ...)
    assert lost(lambda a, b=2, *, c=2: ...)
    assert lost(lambda a, d=0, b=1, *, c=2: ...)
    assert lost(lambda a, b=1, *, c=2, e: ...)
    assert lost(lambda a, b=1: ...)


def test_a_removed_method_and_a_removed_rule_are_noticed(monkeypatch):
    monkeypatch.delattr(rw.Match, "undo")
    monkeypatch.setattr(surface.inventory, "rules_of", lambda plugin: [])
    gone = surface.recorded() - surface.facts()
    assert {
        "rulewright.Match.undo requires ()",
        "skirmish: rule skirmish.dodge on damage_stage in negate",
    } <= gone
