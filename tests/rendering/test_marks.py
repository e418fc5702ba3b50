"""What the bundled games draw."""

import rulewright as rw
from rendering.gallery import DUEL, frames, marks, played, words
from rulewright.rendering import replay_html, svg

CAMPAIGN, CLASSIC = rw.assemble("campaign"), rw.assemble("classic")
CROSSING = {"A": "army Toscana", "B": "fleet Mar de Liguria", "C": "fleet Mar Tirreno"}
VOYAGE = ["A: Advance to Córcega", "B: Convoy A", "C: Convoy A"]


def campaign(blue, red):
    units = [
        {"name": name, "side": side, **dict(zip(("kind", "at"), what.split(" ", 1), strict=True))}
        for side, forces in (("Blue", blue), ("Red", red))
        for name, what in forces.items()
    ]
    sides = [{"name": "Blue"}, {"name": "Red", "cities": ["Florencia"]}]
    return CAMPAIGN.start({"map": "italy", "sides": sides, "units": units})


def shown(rules, result, type, *keys):
    return [tuple(mark.get(key) for key in keys) for mark in marks(rules, result.state, result.events, type)]


def arrows(rules, result):
    return sorted(shown(rules, result, "arrow", "meaning", "path", "side", "failed"))


def test_a_skirmish_shows_the_path_the_blow_and_the_fall():
    rules = rw.assemble("skirmish")
    robot = {"id": "robot", "kind": "robot", "at": "a1", "hp": 2}
    state = rules.start(DUEL | {"units": [*DUEL["units"][:2], robot]})
    result = rules.step(state, "bear: move nw n; attack", rng=rw.ScriptedRng([6]))
    assert arrows(rules, result) == [
        ("attack", ["a2", "a1"], None, False),
        ("move", ["b3", "a3", "a2"], "animals", False),
    ]
    assert shown(rules, result, "stamp", "at", "text") == [("a1", "\N{MINUS SIGN}2")]
    assert shown(rules, result, "cross", "at") == [("a1",)]


def test_a_supported_advance_and_the_retreat_from_it():
    state = campaign({"A": "army Toscana", "B": "army Umbría"}, {"X": "army Módena"})
    result = CAMPAIGN.step(state, ["A: Advance to Módena", "B: Support A", "X: Hold; retreat Lombardía"])
    assert arrows(CAMPAIGN, result) == [
        ("move", ["Módena", "Lombardía"], "Red", False),
        ("move", ["Toscana", "Módena"], "Blue", False),
        ("support", ["Umbría", "Módena"], "Blue", False),
    ]
    assert "failed" not in words(svg(result, rules=CAMPAIGN))


def test_a_cut_support_and_a_repelled_advance_are_marked():
    state = campaign({"A": "army Toscana", "B": "army Umbría"}, {"X": "army Módena", "Y": "army Marcas"})
    result = CAMPAIGN.step(state, ["A: Advance to Módena", "B: Support A", "Y: Advance to Umbría"])
    assert arrows(CAMPAIGN, result) == [
        ("move", ["Marcas", "Umbría"], "Red", False),
        ("move", ["Toscana", "Módena"], "Blue", True),
        ("support", ["Umbría", "Módena"], None, True),
    ]
    assert shown(CAMPAIGN, result, "cross", "at") == [("Umbría",)]
    assert {"move, failed", "support, failed"} <= set(words(svg(result, rules=CAMPAIGN), "title"))


def test_a_convoy_is_drawn_through_its_fleets():
    route = ["Toscana", "Mar de Liguria", "Mar Tirreno", "Córcega"]
    assert arrows(CAMPAIGN, CAMPAIGN.step(campaign(CROSSING, {}), VOYAGE)) == [
        ("convoy", route, "Blue", False)
    ]
    state = campaign(CROSSING, {"X": "fleet Lacio"})
    broken = CAMPAIGN.step(state, [*VOYAGE, "X: Advance to Mar Tirreno"])
    assert ("convoy", route, "Blue", True) in arrows(CAMPAIGN, broken)
    assert shown(CAMPAIGN, broken, "stamp", "at", "text") == [("Mar Tirreno", "broken")]


def test_a_convoy_of_an_army_that_stays_is_marked():
    result = CAMPAIGN.step(campaign(CROSSING, {}), ["B: Convoy A"])
    assert arrows(CAMPAIGN, result) == [("convoy", ["Mar de Liguria", "Toscana"], "Blue", True)]


def test_a_siege_counts_up_to_a_capture():
    state = campaign({"A": "army Toscana"}, {"G": "garrison Toscana"})
    for counter, owner in ("1/2", "Red"), ("2/2", "Blue"):
        result = CAMPAIGN.step(state, "A: Besiege Florencia")
        assert shown(CAMPAIGN, result, "stamp", "at", "text") == [("Toscana", counter)]
        assert ("Toscana", "Florencia", owner) in shown(CAMPAIGN, result, "site", "cell", "name", "side")
        state = result.state


def test_classic_shows_a_dislodged_fleet_and_its_retreat_to_a_coast():
    units = {"england": ["F mao"], "france": ["F bre", "F eng"]}
    state = CLASSIC.start({"phase": "spring-movement", "units": units})
    result = CLASSIC.step(state, ["F bre - mao", "F eng S F bre - mao"])
    assert shown(CLASSIC, result, "ring", "unit", "meaning") == [("england-1", "dislodged")]
    result = CLASSIC.step(result.state, ["F mao R spa/nc"])
    assert arrows(CLASSIC, result) == [("move", ["mao", "spa/nc"], "england", False)]
    assert {"move", "england", "fleet"} <= set(words(svg(result, rules=CLASSIC)))


def test_classic_opens_with_34_centres_of_which_12_have_no_owner():
    owners = [mark["side"] for mark in marks(CLASSIC, CLASSIC.start(), type="site")]
    assert (len(owners), owners.count(None), owners.count("russia")) == (34, 12, 4)


def test_the_worked_crypt_has_its_bars_and_stages():
    rules = rw.assemble("expedition", settings={"expedition.variation": 0})
    departure, *blows, end = frames(replay_html(played(rules, "crypt")))

    def bars(frame):
        return sorted(text for text in words(frame.svg) if " / " in text)

    assert bars(departure) == ["120 / 120", "40 / 40"]
    bolt, swing, reply = blows[1:4]
    assert bolt.events[-1][2:] == ["base", "30", "expedition.family", "45", "damage.armour", "37"]
    assert bars(bolt) == ["111 / 148", "120 / 120", "30 / 40"]
    assert bars(swing) == ["120 / 120", "28 / 40", "81 / 148"]
    assert bars(reply) == ["105 / 120", "28 / 40", "81 / 148"]
    second = next(frame for frame in blows if frame.heading.startswith("Encounter 2 of 3"))
    assert bars(second) == ["148 / 148", "22 / 40", "99 / 120"]
    assert bars(end) == ["0 / 120", "0 / 40", "6 / 148"]
