"""Catalogues: who brings them, which one wins, and what a language leaves alone."""

import pickle
import subprocess
import sys
from fractions import Fraction

import attrs
import pytest

import rulewright as rw
from rulewright import hooks

PLUGIN = rw.Plugin("game")
ROLL = rw.Question("roll", "{unit} may roll again.")
WON = rw.EventType("won", "{unit} wins {count}.", optional=("prize",))


@rw.rule(hooks.setup)
def setup(turn, scenario):
    turn.add("cat", "red", "cat")


@rw.rule(hooks.actors)
def actors(turn):
    return ["cat"]


@rw.rule(hooks.resolve, owns=[ROLL, WON])
def play(turn, orders):
    turn.emit(WON, unit="cat", count=turn.rng.roll(1))
    turn.ask("red", ROLL, ["no", "yes"], unit="cat")


FRENCH = """
name-cat = chat
event-won = { NAME($unit) } gagne { $count }.
question-roll = { NAME($unit) } peut relancer.
"""


def game(*catalogues):
    added = [rw.Translations("own", catalogue) for catalogue in catalogues]
    return rw.assemble(sys.modules[__name__], add=added)


def won(rules):
    return rules.step(rules.start({}, seed=1)).events[0]


def say(message, **fields):
    return rw.Language("es", [rw.Translations("own", {"es": f"it = {message}"})]).say(
        "it", "English", **fields
    )


def test_a_host_adds_a_language_to_one_rule_set_only():
    french, bare = game({"fr": FRENCH}), game()
    assert won(french).say("fr") == "chat gagne 1."
    assert french.languages == ("en", "es", "fr")
    with pytest.raises(rw.RulewrightError, match=r"There is no language 'fr'\. Choose from en, es\."):
        won(bare).say("fr")
    with pytest.raises(rw.RulewrightError, match="no language"):
        bare.view(bare.start({}), language="fr")


@pytest.mark.parametrize("code", ["", "spanish", "../es", "es-", "es-MX" * 99, 7])
def test_what_is_no_language_is_refused(code):
    with pytest.raises(rw.RulewrightError, match="Choose from en, es"):
        game().language(code)


def test_later_catalogues_and_regions_override_message_by_message():
    rules = game({"fr": FRENCH, "fr-CA": "name-cat = minou"}, {"fr": "name-cat = matou"})
    assert [won(rules).say(code) for code in ("fr", "FR_ca", "fr-BE")] == [
        "matou gagne 1.",
        "minou gagne 1.",
        "matou gagne 1.",
    ]


def test_a_host_overrides_a_game_and_its_english():
    own = rw.Translations("own", {"es": "name-fox = raposo", "en": "event-waited = { $unit } dozes."})
    rules = rw.assemble("skirmish", add=[own])
    (event,) = rules.step(rules.start(seed=1)).events
    assert (event.say("es"), event.say("en"), str(event)) == ("Raposo espera.", "fox dozes.", "fox waits.")


def test_a_plugin_that_lends_a_rule_does_not_displace_the_games_sentences():
    spanish = rw.assemble("expedition", add=["skirmish.dodge"]).language("es")
    assert spanish.say("event-healed", "", amount=5, hp=9) == "El héroe recupera 5 de vida, y tiene 9."


@pytest.mark.parametrize(
    ("id", "meant"),
    [
        ("event-mvoed", "event-moved"),
        ("evnet-moved", "event-moved"),
        ("Event_Moved", "event-moved"),
        ("event-game-over", "event-game_over"),
        ("refusal-unreadble", "refusal-unreadable"),
    ],
)
def test_a_misspelt_id_is_refused(id, meant):
    rules = rw.assemble("skirmish", add=[rw.Translations("own", {"es": f"name-fox = raposa\n{id} = x"})])
    with pytest.raises(rw.InvalidData, match=f"line 2: Nothing has the id {id}. Did you mean '{meant}'"):
        rules.language("es")


def test_a_message_that_is_given_twice_is_refused():
    with pytest.raises(rw.InvalidData, match="line 2: event-won is given twice"):
        game({"fr": "event-won = Gagné.\nevent-won = Perdu."}).language("fr")


def test_the_id_of_a_rule_that_is_left_out_or_of_another_game_is_no_slip():
    added = [rw.EventType("waiter", "A waiter."), rw.Translations("own", {"es": "event-flew = Vuela."})]
    spanish = rw.assemble("skirmish", add=added, without=["skirmish.wait"]).language("es")
    assert spanish.say("event-flew", "") == "Vuela."


def test_a_sentence_that_is_missing_is_in_english():
    assert won(game({"fr": ""})).say("fr") == "cat wins 1."


@pytest.mark.parametrize(
    ("text", "cause"), [("{ $cuont }", r"no field \$cuont"), ("{ NUMBER($unit) }", "cat")]
)
def test_a_sentence_that_fails_is_in_english_and_says_why(text, cause):
    with pytest.warns(rw.RulewrightWarning, match=f"event-won is not used.*{cause}"):
        assert won(game({"fr": f"event-won = {text}"})).say("fr") == "cat wins 1."


@pytest.mark.parametrize(
    "reference", ["nothing", "-term", "name-cat.gendre", "NOM($unit)", "CAPITAL(nothing)"]
)
def test_a_reference_to_nothing_is_refused(reference):
    with pytest.raises(rw.InvalidData, match="line 2: There is no"):
        game({"fr": f"name-cat = chat\nevent-won = {{ {reference} }}"}).language("fr")


@pytest.mark.parametrize(
    ("text", "value", "said"),
    [
        ("{ $value }", Fraction(3, 2), "1,5"),
        ("{ $value }", (Fraction(1, 4), Fraction(2)), "0,25 et 2"),
        ("{ $value-odds }", {"odds": Fraction(1, 2)}, "0,5"),
        ("{ $value ->\n [one] point\n *[other] points\n}", Fraction(3, 2), "point"),
        ("{ NUMBER($value, maximumFractionDigits: 1) }", "4/3", "1,3"),
        ("{ $value }", "4/3", "4/3"),
        ("{ COUNT($value) } cases", ["a1", "a2"], "2 cases"),
    ],
)
def test_fractions_and_counts_are_numbers(text, value, said):
    french = rw.Language("fr", [rw.Translations("own", {"fr": f"note = {text}"})])
    assert french.say("note", "", value=value) == said


def test_a_language_that_babel_does_not_know():
    assert won(game({"tlh": "event-won = Qapla' { $count }"})).say("tlh") == "Qapla' 1"


def test_files_and_their_mistakes(tmp_path):
    (tmp_path / "fr.ftl").write_text(FRENCH, encoding="utf-8-sig", newline="\r\n")
    assert won(game(tmp_path)).say("fr") == won(game(tmp_path / "fr.ftl")).say("fr") == "chat gagne 1."
    (tmp_path / "de.ftl").write_text("name-cat = Katze\nevent-won = { $unit gewinnt\n", encoding="utf-8")
    with pytest.raises(rw.InvalidData, match=r"de\.ftl: line 2"):
        game(tmp_path).language("de")
    with pytest.raises(rw.RulewrightError, match="are not at"):
        rw.Translations("own", tmp_path / "nowhere")
    with pytest.raises(rw.RulewrightError, match="Name each by its language's code"):
        game({"french": FRENCH}).language("es")


def test_a_question_in_its_view_its_refusal_and_its_save():
    rules = game({"es": "question-roll = ¿Repite { $unit }?"})
    state = rules.load(rules.dump(rules.step(rules.start({}, seed=1)).state))
    assert rules.question(state).say("es") == "¿Repite cat?"
    assert rules.view(state, "red", language="es")["question"]["sentence"] == "¿Repite cat?"
    assert rules.view(state, language="es")["question"] == {"side": "red"}
    (refusal,) = rules.check(state, "maybe", "red")
    assert refusal.say("es") == "La regla game.play pregunta: ¿Repite cat? Responde «no» o «yes»."


def test_a_language_changes_nothing_else_and_a_save_translates():
    saves = []
    for rules in game(), game({"fr": FRENCH}):
        match = rw.Match(rules, {}, seed=1)
        result = match.play({"red": ["dance\x1b[2J"]}, lenient=True)
        english, spanish = result.events_for("red"), result.events_for("red", language="es")
        assert [event | {"sentence": ""} for event in english] == [e | {"sentence": ""} for e in spanish]
        saves.append(match.dump())
    assert saves[0] == saves[1]
    dropped, event = rw.Match.load(saves[0], game=rules).history[0].events
    assert event.say("fr") == "chat gagne 1."
    assert dropped.say("es") == (
        r"Se descarta la orden «dance\x1b[2J». «dance\x1b[2J» no es una orden de este juego."
    )


def test_what_is_pickled_keeps_its_catalogues_and_they_are_no_data():
    rules = game({"fr": FRENCH + "refusal-unreadable = Illisible."})
    state = rules.start({}, seed=1)
    (refusal,) = rules.check(state, "dance")
    event, copy = pickle.loads(pickle.dumps((won(rules), refusal)))
    assert (event.say("fr"), copy.to_json("fr")["message"]) == ("chat gagne 1.", "Illisible.")
    assert [*attrs.asdict(refusal)] == [
        "code",
        "rule",
        "message",
        "fields",
        "index",
        "order",
        "side",
        "secret",
    ]


@pytest.mark.parametrize(
    ("message", "fields", "said"),
    [
        ("{ $units }", {"units": ("a", "b", "c")}, "a, b y c"),
        ('{ LIST(QUOTE($units), type: "or") }', {"units": ["a", "b"]}, "«a» o «b»"),
        ("{ COUNT($units) }", {"units": {"a", "b"}}, "2"),
        (
            "{ $unit }, { $cell }, { $prize }",
            dict.fromkeys(["unit", "cell", "prize"]),
            "alguien, algún lugar, algo",
        ),
        ("{ $has-prize } { $has-count } { $won }", {"count": 2, "won": False}, "no yes no"),
        ("{ $details-roll }", {"details": {"roll": 4}}, "4"),
        ("{ NAME($word) }", {"word": "Move 12"}, "Movimiento 12"),
        ('{ NAME($unit, form: "to") }', {"unit": "Ana"}, "a Ana"),
        ("{ $text }", {"text": "{ $text }"}, "{ $text }"),
        ("{ NAME($missing) }", {}, "English"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*is not used")
def test_fields_and_functions(message, fields, said):
    assert say(message, **fields) == said


@pytest.mark.slow
def test_english_loads_no_translation_library():
    program = (
        "import sys, rulewright as rw; rules = rw.assemble('expedition');"
        "rules.step(rules.start(seed=1)).events_for(language='en');"
        "print(sorted({'fluent', 'babel'} & sys.modules.keys()))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
