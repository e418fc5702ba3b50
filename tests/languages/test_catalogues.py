"""Every sentence of the bundled games has its Spanish, which names only fields that exist."""

import functools
import re
from pathlib import Path

import pytest
from fluent.syntax import ast, parse
from fluent.syntax.visitor import Visitor

import rulewright as rw
from rulewright.sheets._messages import ENGLISH, TRANSLATIONS

CORE = Path(rw.__file__).parent / "_services" / "languages" / "catalogues"
GAMES = {"skirmish": [], "campaign": [], "expedition": ["effects"]}
KINDS = {"event": rw.EventType, "refusal": rw.Reason, "question": rw.Question}
# Fields that a refusal has for only some of its causes.
SOMETIMES = {"unreadable": {"text"}, "cannot_spawn": {"hint_type", "suggestions", "more", "occupant"}}


@functools.cache
def messages_in(folder):
    body = parse((folder / "es.ftl").read_text(encoding="utf-8"), with_spans=False).body
    return {entry.id.name: entry for entry in body if isinstance(entry, ast.Message)}


def messages_of(rules):
    own = rules.declared(rw.Translations)
    names = sorted(own, key=lambda name: name == rules.name)
    folders = [CORE, *(own[name].source for name in names)]
    return {id: message for folder in folders for id, message in messages_in(folder).items()}


class Uses(Visitor):
    """The variables and variants of a message, and of those that it refers to."""

    def __init__(self, messages, id):
        self.messages, self.variables, self.variants = messages, set(), set()
        self.visit(messages[id])

    def visit_VariableReference(self, node):
        self.variables.add(node.id.name.removeprefix("has-").split("-")[0])

    def visit_MessageReference(self, node):
        self.visit(self.messages[node.id.name])

    def visit_Variant(self, node):
        self.variants.add(getattr(node.key, "name", None))
        self.visit(node.value)


def gaps(rules):
    messages, found = messages_of(rules), []
    for kind, cls in KINDS.items():
        for name, declared in rules.declared(cls).items():
            if (id := f"{kind}-{name}") not in messages:
                found.append(f"{id} is missing")
                continue
            uses = Uses(messages, id)
            fields = {*declared.fields, *getattr(declared, "optional", ()), *SOMETIMES.get(name, ())}
            found += [f"{id} has no field {field}" for field in sorted(uses.variables - fields)]
            listed = re.search(r"is one of: ([\w, ]+)", declared.doc)
            cases = listed[1].split(", ") if listed else ()
            found += [f"{id} lacks the case {case}" for case in cases if case not in uses.variants]
    return found


@pytest.mark.parametrize("game", GAMES)
def test_every_event_and_refusal_has_its_spanish(game):
    assert gaps(rw.assemble(game, add=GAMES[game])) == []


def test_a_gap_is_found(tmp_path):
    (tmp_path / "es.ftl").write_text("event-sang = { $singer } canta.\n", encoding="utf-8")
    sang = rw.EventType("sang", "{unit} sings.", "Its tune is one of: glad.")
    added = [sang, rw.Reason("hoarse", "No."), rw.Translations("songs", tmp_path)]
    assert gaps(rw.assemble("skirmish", add=added)) == [
        "event-sang has no field singer",
        "event-sang lacks the case glad",
        "refusal-hoarse is missing",
    ]


def test_every_sentence_of_sheets_has_its_spanish():
    messages = messages_in(CORE) | messages_in(TRANSLATIONS.source)
    for id, english in ENGLISH.items():
        fields = {*re.findall(r"{(\w+)", english), "hint_type", "suggestions", "more"}
        assert Uses(messages, f"sheet-{id}").variables <= fields, id


def test_every_name_in_the_expeditions_catalogue_has_its_spanish():
    rules = rw.assemble("expedition")
    folder = rules.declared(rw.Translations)["expedition"].source.parent
    text = "".join(path.read_text(encoding="utf-8") for path in folder.rglob("*.toml"))
    names = re.findall(r'\b(?:name|family) = "(.+?)"', text)
    assert len(names) > 40
    assert [name for name in names if rules.language("es").name(name) == name] == []
