"""The games as a Spanish player meets them."""

import re

import pytest

import rulewright as rw
from release.store import STORED
from rulewright import hooks, sheets
from rulewright_effects import Effect, afflict, cure

ENGLISH = re.compile(
    r"(?i)\b(the|it|is|and|to|of|from|for|with|by|in|none|some\w+|round|turn|life|lives|move|attack|hero|fox"
    r"|duck|bear|ally|moose|army|fleet|city|support|missed|blocked|rest|level|shield|wolf|shade|boar)\b|[{}]"
)
DUEL = {
    "map": "P P\nP P",
    "units": [
        {"id": "opossum", "kind": "opossum", "at": "a2", "facing": "n", "hp": 1, "dodge": False},
        {"id": "duck", "kind": "duck", "at": "b2"},
        {"id": "robot", "kind": "robot", "at": "a1", "facing": "s", "hp": 1},
    ],
}


@rw.rule(hooks.sight)
def fog(turn, side):
    """A side sees one cell around each of its units."""
    return {at for unit in turn.units.values() if unit.side == side for at in turn.board.reach(unit.at, 1)}


@pytest.fixture(scope="module")
def skirmish():
    return rw.assemble("skirmish")


@pytest.fixture(scope="module")
def campaign():
    return rw.assemble("campaign")


def random_results(rules, scenario, steps):
    state, rng = rules.start(scenario, seed=3), rw.SeededRng("orders")
    while state.outcome is None and state.steps < steps:
        result = rules.step(state, [rng.choice(rules.legal_orders(state, id)) for id in rules.actors(state)])
        state = result.state
        yield result


def picture_texts(picture):
    for mark in picture.marks:
        yield from (mark[key] for key in ("text", "meaning", "upcoming") if key in mark)
    for moment in picture.moments.values():
        yield from picture_texts(moment)


@pytest.mark.parametrize(
    ("game", "scenario", "steps", "add"),
    [
        ("skirmish", DUEL, 60, []),
        ("skirmish", "island", 90, [fog]),
        ("campaign", None, 3, []),
        ("campaign", None, 2, [fog]),
        ("expedition", "mage", 1, []),
    ],
)
def test_a_story_and_its_pictures_have_no_english(game, scenario, steps, add):
    rules, texts = rw.assemble(game, add=add), set()
    for result in random_results(rules, scenario, steps):
        for side in result.state.sides[:2]:
            events = result.events_for(side, language="es")
            picture = rw.Picture(rules.view(result.state, side, language="es"), events, rules.language("es"))
            rules.query(None, hooks.draw, picture)
            texts |= {*(event["sentence"] for event in events), *picture_texts(picture)}
    assert len(texts) > 15
    assert [text for text in texts if ENGLISH.search(re.sub("«.*»", "", text))] == []  # Not quoted orders.
    assert any("algún lugar" in text for text in texts) == bool(add)


def test_a_blow_agrees_with_its_units_genders(skirmish):
    state = skirmish.start(DUEL, seed=1)
    state = skirmish.step(state, "zarigüeya: atacar", rng=rw.ScriptedRng([2])).state
    result = skirmish.step(skirmish.step(state).state, "robot: atacar", rng=rw.ScriptedRng([5]))
    assert [event.say("es") for event in result.events[:2]] == [
        "El robot golpea a la zarigüeya y hace 1 de daño; le quedan 0 de vida. En el dado sale un 5.",
        "La zarigüeya queda eliminada en a2.",
    ]


def test_an_outcome_with_values_survives_a_dump():
    rules = rw.assemble("skirmish", settings={"skirmish.rounds": 1})
    state = rules.start(DUEL, seed=1)
    while state.outcome is None:
        result = rules.step(state)
        state = result.state
    reason = "El pato ha sobrevivido a la ronda 1."
    assert result.events[-1].say("es") == f"Victoria de los animales. {reason}"
    loaded = rules.load(rules.dump(state))
    assert loaded.outcome.say("es") == reason
    assert rules.view(loaded, language="es")["outcome"] == {"winners": ["animals"], "reason": reason}
    assert loaded.outcome == rw.Outcome("animals", "The duck has survived round 1.")


def test_the_campaigns_last_turn(campaign):
    state = campaign.start(seed=1)
    while state.outcome is None:
        state = campaign.step(state, events=False).state
    outcome = state.outcome
    assert re.fullmatch(r"El turno 12 era el último, y nadie tiene más de \d ciudades\.", outcome.say("es"))


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ("Ejército 1: Avanzar a Modna", "No existe la provincia «Modna». ¿Querías decir «Módena»?"),
        (
            "Ejército 1: Avanzar a Florencia",
            "No existe la provincia «Florencia». Esa ciudad está en Toscana.",
        ),
        ("Ejército 1: Asediar", "Después de Asediar falta una ciudad."),
        (
            "Ejército 1: Asediar Florencia",
            "Florencia ya pertenece a Florencia, y nadie asedia su propia ciudad.",
        ),
    ],
)
def test_the_campaigns_refusals(campaign, order, message):
    (refusal,) = campaign.check(campaign.start(seed=1), order, "Florencia")
    assert refusal.say("es") == message


def test_a_converted_unit_is_called_what_it_now_is(campaign):
    state = campaign.step(campaign.start(seed=1), {"Florencia": ["Flota 1: Convertirse a Ejército"]}).state
    told = [event.say("es") for event in campaign.step(state, {"Florencia": ["Flota 1: Mantener"]}).events]
    assert "Ejército ex Flota 1 (Florencia): Mantener. Permanece en Pisa." in told


def test_effects_count_their_rounds_and_stacks():
    poison = Effect("poison")
    rules = rw.assemble("skirmish", add=["effects", poison])

    def poison_and_cure(turn):
        unit = turn.units["opossum"]
        afflict(turn, unit, poison, 1)
        cure(turn, unit, poison)

    (branch,) = rules.query(rules.start(DUEL, seed=1), lambda turn, _: turn.explore(poison_and_cure))
    assert [event.say("es") for event in branch.events] == [
        "La zarigüeya queda bajo el efecto del veneno durante una ronda.",
        "La zarigüeya se libra del veneno.",
    ]


def test_a_sheets_mistakes(campaign):
    match = rw.Match(campaign, seed=1)
    text = "Florenca:\nEjército 1: Mantener\nFlota 1: Mantener\nMilán:\nEjército 1: Mantenr"
    with pytest.raises(sheets.SheetError) as caught:
        sheets.play(match, sheets.parse(campaign, match.state, text, source="hoja"))
    assert caught.value.say("es").splitlines() == [
        "hoja: línea 1: «Florenca:»: No existe el bando «Florenca». ¿Querías decir «Florencia»? "
        "Las 2 órdenes que hay debajo quedan fuera.",
        "hoja: línea 5: «Ejército 1: Mantenr»: «Mantenr» no es una orden. ¿Querías decir «Mantener»?",
    ]
    assert caught.value.say("en") == str(caught.value)


@pytest.mark.parametrize("game", ["skirmish", "campaign", "expedition.finished"])
def test_the_first_releases_events_are_told_in_spanish_or_else_in_english(game):
    match = rw.Match.load(STORED / "0.1.0" / f"{game}.match.json")
    events = [event for record in match.history for event in record.events]
    whole = [event for event in events if event.type not in ("order_dropped", "game_over")]
    translated = [event.say("es") for event in whole if event.say("es") != event.sentence]
    assert len(translated) > len(whole) * 0.8
    assert [text for text in translated if ENGLISH.search(text)] == []
    assert all(event.say("es") for event in events)
