"""Orders as people write them: each is read as it was meant, or refused, and never read as another."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulewright as rw
from classic.table import RULES, Table
from rulewright import sheets
from rulewright_classic import StandardMap

BOARD = StandardMap.get()
POSITION = {
    "england": "A lon, A yor, F nth, F eng",
    "france": "A par, A mar, A gas, F mao, F spa/sc, F hol, F bel",
    "germany": "A mun, A ber, A ruh, F den",
    "turkey": "A con, F bla, F ion",
}
STATE = Table(**POSITION).state
WINTER = Table(
    phase="winter-adjustment",
    centres={"france": ["par", "bre", "mar"], "russia": ["stp"]},
    germany="A mun, F kie",
).state
RETREAT = Table(france="A bur", germany="A mun, A ruh").play("A mun - bur", "A ruh S A mun - bur").state


def orders(state, text):
    """What a sheet with this text orders."""
    texts, mistakes = sheets.check(RULES, state, sheets.parse(RULES, state, text))
    return [str(RULES.parse(state, text)) for text in texts], mistakes


def cases(state, table):
    return [
        pytest.param(state, meant, text, id=text) for meant, own in table.items() for text in own.split("|")
    ]


MOVING = {
    "A par - bur": "The army at Paris move to Burgundy.|Move the army in Paris to Burgundy|m par-burg"
    "|My army in Paris is moving into Burgundy|The army moves from Paris to Burgundy|Paris attacks Burgundy"
    "|Move army from Paris to Burgundy|A par will attack on bur|Fra: A(Par) -=> Bur|**A Par - Bur**"
    "|France's army in Paris goes to Burgundy|The army at Paris move to Burgundy via land."
    "|France: Army Paris -> Burgundy.  (*bounce, dislodged*)|A par - bur (*ambushed*)|A par - bur FAILS"
    "|A Par-Bur [bounced]|A par - bur [Failed because bur was contested]"
    "|I move my Paris army to Burgundy!|France - A Par-Bur"
    "|A par -> bur Bounced with mun (1 against 1).|A par - bur -> resolved",
    "F den H": "DEN-H|F Den-Holds|Hold the fleet in Denmark|F den to hold|F Den xxx|F den holds in place"
    "|Germany: Fleet Denmark, No order processed.  (*dislodged*)|The fleet in Denmark is staying put",
    "A mar S A par - bur": "A Mar SA Par-Bur|A. Mar. S. A. Par. - Bur."
    "|Marseilles to support Paris into Burgundy"
    "|The army at Marseilles support move to Burgundy from Paris.|A mar supports the attack on bur by A par"
    "|A mar supports the move of the army in Paris to Burgundy|A mar supports A par's move to bur"
    "|Army in Marseilles supporting the French army from Paris to Burgundy|A mar S A par, moving to bur"
    "|A(Mar) - support Fre A(Par)-Bur (*cut*)"
    "|A mar supports A par in its move to bur|A mar supports a move from par to bur",
    "A mun S A ber": "The army at Munich support hold to Berlin.|A mun supports A ber in holding"
    "|A mun gives support to A ber|Munich SUPPORT Berlin to hold -> Support cut by Ruhr"
    "|A mun S A ber - H|Germany: Army Munich SUPPORT Army Berlin.  (*void*)",
    "F nth C A lon - bel": "F Nth CA Lon-Bel|The fleet at North Sea convoy an army to Belgium from London."
    "|The fleet in the North Sea transports the British army in London to Belgium",
    "A lon - bel VIA": "Britain: Army London -> North Sea -> Belgium.  (*no convoy*)"
    "|A lon moves by convoy to bel|A lon - bel via the North Sea",
    "A yor - edi": "york-edin|A Yorks to Edinburgh",
    "A con - bul": "A Const - Bulg",
    "F bla - bul/ec": "F Black - Bulg e.c.|F bla moves to the east coast of Bulgaria|F bla - bul-ec"
    "|bla-bulec",
    "F bla S A con": "Black S Con|F Black Sea SA Con",
    "F mao - wes": "F Mid Atl - W Med|F mao - west med",
    "F mao - naf": "F Mid-Atl - N. Africa",
    "F hol S F nth - hel": "F Hol S Eng F Nth - Helg",
}
ADJUSTING = {
    "A par B": "Builds an army in Paris.|France builds a new army at Paris|Build: A Par|Army Paris is built",
    "F bre B": "France: Builds a fleet in Brest.|b f bre|Brest builds a fleet",
    "F stp/nc B": "Build a fleet on the north coast of St. Petersburg",
    "A mun D": "Germany: Removes the army in Munich.|Destroy the unit at Munich|r a mun"
    "|Germany: Defaults, removing the army in Munich.",
    "france: waive": "France waives a build|France: Build waived.|fra: w|France: waive build in Paris",
}
RETREATING = {
    "A bur R par": "The army at Burgundy retreat to Paris.|Retreat the army in Burgundy to Paris"
    "|A bur is retreating to par|France: Army Burgundy -> Paris. (*destroyed*)|R A bur - par",
    "A bur D": "The army at Burgundy disband.|A bur retreats off the board|A Bur R OTB|A bur - OTB",
}


@pytest.mark.parametrize(
    ("state", "meant", "text"),
    [*cases(STATE, MOVING), *cases(WINTER, ADJUSTING), *cases(RETREAT, RETREATING)],
)
def test_an_order_in_other_words(state, meant, text):
    assert str(RULES.parse(state, text)) == meant


@pytest.mark.parametrize(
    ("state", "text", "meant"),
    [
        (STATE, "A Par-Bur, A Mar-Pie; F Den H", ["A par - bur", "A mar - pie", "F den H"]),
        (STATE, "Paris moves to Burgundy and Gascony holds.", ["A par - bur", "A gas H"]),
        (STATE, "A par-bur (*bounce*) A mar S A par-bur", ["A par - bur", "A mar S A par - bur"]),
        (STATE, "F hol S F bel, move nth - eng", ["F hol S F bel", "F nth - eng"]),
        (STATE, "A lon - bel via nth, eng - bre", ["A lon - bel VIA", "F eng - bre"]),
        (STATE, "F mao - spa(s), A par H", ["F mao - spa/sc", "A par H"]),
        (STATE, "France: A par H. Germany: A mun H / A ber H", ["A par H", "A mun H", "A ber H"]),
        (WINTER, "Build A Par, F Bre and A Mar", ["A par B", "F bre B", "A mar B"]),
        (WINTER, "Build armies in Paris and Marseilles", ["A par B", "A mar B"]),
        (STATE, "Par: H, then the Gascony army holds", ["A par H", "A gas H"]),
        (WINTER, "Germany removes A Mun, F Kie", ["A mun D", "F kie D"]),
        (WINTER, "France: build A par, waive, waive", ["A par B", "france: waive", "france: waive"]),
    ],
)
def test_several_orders_on_a_line(state, text, meant):
    assert orders(state, text) == (meant, [])
    (refusal,) = RULES.check(state, text)
    assert "several orders" in refusal.message


def test_each_order_of_a_line_is_judged_by_itself_and_for_the_power_named():
    legal, mistakes = orders(STATE, "France: A par H, A mun H, A Marseiles - pie")
    assert legal == ["A par H"]
    assert [mistake.refusal.code for mistake in mistakes] == ["not_yours", "unknown_province"]


@pytest.mark.parametrize(
    ("state", "text"),
    [
        *(
            (STATE, text)
            for text in (
                "A mar supports A par in bur",
                "A mar S A par, to Burgandy",
                "A mar S A par a bur",
                "A mar S A par (*to Burgandy*)",
                "A mar supports A par and A gas into bur",
                "A mar supports A par and attacks bur",
                "A mar supports the move of A par",
                "A mar supports the army from Paris",
                "A mar supports into bur",
                "A marr S. A par - bur",
                "A mar and A gas support A par - bur",
                "A par supported into bur from mar",
                "A par - bur, supported by A mar",
                "A par - bur or A par - pic",
                "A par - bur if A mun holds",
                "A par does not move to bur",
                "A par moves from gas to bur",
                "A par holds bur",
                "A bel holland",
                "A lon - nth - bel via land",
                "A lon - bel via land",
                "F ion - Roma",
                "F nth - Nor Sea",
                "F mao - gulf",
                "A mar S A par" + " ." * 200 + " - bur",
            )
        ),
        (RETREAT, "R A bur"),
        (RETREAT, "A bur retreats"),
    ],
    ids=lambda value: value[:50] if isinstance(value, str) else "",
)
def test_what_is_unclear_is_refused_with_no_advice_to_cut_it_short(state, text):
    legal, (mistake,) = orders(state, text)
    assert legal == []
    assert not any(word in mistake.message.lower() for word in ("remove", "delete", "'holds'"))


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("A mar suports A par", "'supports'"),
        ("F bla - Konstantinople", "'Constantinople'"),
        ("A mar gives A par", None),
        ("F ion - please", None),
    ],
)
def test_only_a_slip_of_the_pen_gets_a_suggestion(text, offered):
    (refusal,) = RULES.check(STATE, text)
    assert refusal.message.partition("Did you mean ")[2].startswith(offered or "")
    assert ("Did you mean" in refusal.message) == bool(offered)


def test_the_beginning_of_a_name_is_that_province_or_is_refused():
    state, refused = Table(france="F mao").state, set()
    for code, name in BOARD.names.items():
        for text in (name[:end].lower() for end in range(3, len(name) + 1)):
            try:
                place = RULES.parse(state, f"F mao - {text}").destination[:3]
            except rw.UnreadableOrder:
                refused.add(text)
            else:
                assert place == (text if text in BOARD.names else code), text
    assert {"liv", "nor", "north", "norw", "gulf of"} <= refused
    assert not {"york", "bulg", "live", "norwa", "north atl", "gulf of bot", "tyrr"} & refused


def test_the_short_form_reads_as_the_grammar_reads_it():
    table = Table(**POSITION)
    texts = [*table.listed(), "F nth - bel VIA", "F par - bur", "A par C A mar", "A mar S A par - spa/nc"]
    for text in [*texts, "A par - bur VIA", "A par - par VIA", "F nth C A lon - bel VIA", "A par H VIA"]:
        assert RULES.check(STATE, text) == [
            rw.Refusal(r.code, r.rule, r.message, r.fields, order=text, side=r.side)
            for r in RULES.check(STATE, text.upper())
        ]
        if text in texts[:-2]:
            assert RULES.parse(STATE, text) == RULES.parse(STATE, text.upper())


def test_a_rule_set_with_its_own_reader_is_not_taught_by_another():
    @rw.rule(rw.hooks.parse_order, replaces="classic.notation.read")
    def nothing(turn, line):
        """Reads no order."""
        raise rw.UnreadableOrder("No.")

    assert not RULES.check(STATE, "A par - bur")
    assert [refusal.message for refusal in RULES.changed(add=[nothing]).check(STATE, "A par - bur")] == [
        "No."
    ]


SCRAPS = [
    *(
        "A",
        "F",
        "par",
        "bur",
        "spa",
        "nth",
        "A par",
        "F mao",
        "-",
        "S",
        "C",
        "R",
        "H",
        "SA",
        "build",
        "waive",
    ),
    *("move", "from", "via", "by", "the", "and", ",", ":", "France", "north", "coast", "(*x*)", "cut", "ß"),
]


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(SCRAPS), max_size=9).map(" ".join), st.sampled_from([STATE, WINTER, RETREAT]))
def test_any_run_of_words_is_read_or_refused(text, state):
    legal, mistakes = orders(state, text)
    assert RULES.check(state, legal) == []
    assert all(mistake.message.endswith((".", "?")) for mistake in mistakes)


LEGAL = {actor: list(RULES.legal_orders(STATE, actor)) for actor in RULES.actors(STATE)}
NOTES = ["", "", "", ".", " (*bounce*)", ". (*cut, dislodged*)", " [fails]", " (*no convoy*)"]


@st.composite
def phrased(draw, order):
    """An order in words drawn at random, each of which keeps its meaning."""

    def pick(*choices):
        return draw(st.sampled_from(choices))

    def place(at):
        name, coast = BOARD.names[at[:3]], at[4:]
        side = {"nc": "north", "sc": "south", "ec": "east"}.get(coast)
        name = pick(at[:3], name, name[:-1] if len(name) > 9 and " " not in name else name)
        return name + (pick(f"/{coast}", f"({coast[0]})", f" ({side} coast)", f"-{coast}") if coast else "")

    def unit(label):
        kind = {"A": "army", "F": "fleet"}[label[0]]
        return pick(f"{label[0]} ", f"the {kind} in ", f"{kind} at ", "") + place(label[2:])

    to = pick("-", " -> ", " to ", " moves to ", " into ", " attacks ", " is moving to ")
    if order.type == "hold":
        text = unit(order.unit) + pick(" H", "-H", " holds", " to hold", " stands")
    elif order.type == "advance":
        text = unit(order.unit) + to + place(order.destination) + " via convoy" * order.via
    else:
        verb = pick(order.type[0], f"{order.type}s", f"to {order.type}", f"{order.type}ing")
        target = unit(order.target_unit)
        if order.destination is None:
            cause = pick(target, f"{target} H", f"{target} to hold")
        else:
            goal = place(order.destination)
            cause = pick(f"{target}{to}{goal}", f"the move to {goal} from {target}")
        text = f"{unit(order.unit)} {verb} {cause}"
    return pick(str, str.upper, str.lower)(text) + pick(*NOTES)


@st.composite
def lines(draw):
    actors = draw(st.lists(st.sampled_from(sorted(LEGAL)), min_size=1, max_size=3, unique=True))
    meant = [draw(st.sampled_from(LEGAL[actor])) for actor in actors]
    separator = draw(st.sampled_from([", ", "; ", ". ", " and ", " / "]))
    return [str(order) for order in meant], separator.join(draw(phrased(order)) for order in meant)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(lines())
def test_no_wording_is_read_as_another_order(line):
    meant, text = line
    legal, mistakes = orders(STATE, text)
    assert legal == meant[: len(legal)]
    assert (legal == meant) != bool(mistakes)
    assert len(meant) > 1 or legal == meant


@settings(max_examples=100, derandomize=True, deadline=None)
@given(lines(), st.sampled_from(["not", "or", "unless", "maybe", "?"]), st.integers(0, 20))
def test_no_word_is_ignored(line, word, place):
    meant, text = line
    words = text.partition("(*")[0].split()
    words.insert(place % (len(words) + 1), word)
    legal, mistakes = orders(STATE, " ".join(words))
    assert mistakes
    assert set(legal) < set(meant)


@pytest.mark.parametrize(
    ("unit", "text", "meant"),
    [
        ("F con", "The fleet at Constantinople move to Bulgaria (North Coast).", "F con - bul/ec"),
        ("F bul/ec", "The fleet at Bulgaria (North Coast) move to Black Sea.", "F bul/ec - bla"),
        ("F swe", "The fleet at Sweden move to Skagerrack.", "F swe - ska"),
        ("F den", "The fleet at Denmark move to Heligoland Bight.", "F den - hel"),
        ("F mar", "The fleet at Marseilles move to Gulf of Lyons.", "F mar - lyo"),
        ("F nwy", "The fleet at Norway move to St. Petersburg (North Coast).", "F nwy - stp/nc"),
    ],
)
def test_webdiplomacys_names_are_read(unit, text, meant):
    assert str(RULES.parse(Table(russia=unit).state, text)) == meant


@pytest.mark.parametrize("text", ["F gas - spa/ec", "F por S F gas - Spain (West Coast)"])
def test_a_destination_coast_that_does_not_exist_is_refused(text):
    refusal = Table(france="F gas, F por").refusal(text, "france")
    assert refusal.message.endswith("Did you mean 'spa/nc' or 'spa/sc'?")
