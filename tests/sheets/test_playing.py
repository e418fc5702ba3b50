import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulewright as rw
from rulewright import hooks, sheets

CAMPAIGN, SKIRMISH = rw.assemble("campaign"), rw.assemble("skirmish", settings={"skirmish.hits_on": 1})
FIELD = {
    "map": "P P P\nP P P\nP P P",
    "units": [
        {"id": "fox", "kind": "fox", "at": "a3"},
        {"id": "bear", "kind": "bear", "at": "b2", "facing": "n"},
        {"id": "duck", "kind": "duck", "at": "c3"},
        {"id": "robot", "kind": "robot", "at": "b1", "facing": "s"},
    ],
}


def campaign():
    return rw.Match(CAMPAIGN, seed=1)


def skirmish():
    return rw.Match(SKIRMISH, FIELD, seed=1)


def play(match, *texts, **options):
    read = [
        sheets.parse(match.rules, match.state, text, source=name)
        for name, text in zip("abc", texts, strict=False)
    ]
    return sheets.play(match, read, **options)


def places(mistakes):
    return [(each.entry.source, each.entry.line, each.refusal and each.refusal.code) for each in mistakes]


def refused(match, *texts):
    before = match.state, match.history
    with pytest.raises(sheets.SheetError) as caught:
        play(match, *texts)
    assert (match.state, match.history) == before
    assert pickle.loads(pickle.dumps(caught.value)).mistakes == caught.value.mistakes
    return places(caught.value.mistakes)


def steps(match):
    return [[order.text for order in step.orders] for step in match.history]


def test_the_sheets_turns_are_played_side_by_side():
    match = campaign()
    results, dropped = play(
        match, "Milán:\nFlota 1: H\n---\nEjército 1: H", "Venecia:\nEjército 2: H\n---\n---"
    )
    assert [step.orders for step in match.history] == [
        (("Flota 1: H", "Milán"), ("Ejército 2: H", "Venecia")),
        (("Ejército 1: H", "Milán"),),
    ]
    assert (results[-1].state, dropped) == (match.state, [])
    assert not any(step.lenient for step in match.history)


def test_orders_with_and_without_a_heading_share_a_turn():
    match = campaign()
    sheet = "Ejército 1 (Florencia): A Módena\nMilán:\nFlota 1: A Provenza"
    assert refused(match, sheet + "\nx", "y") == [("a", 4, "no_actor"), ("b", 1, "no_actor")]
    play(match, sheet)
    assert match.state.units["Ejército 1 (Florencia)"].at == "Módena"
    assert match.state.units["Flota 1 (Milán)"].at == "Provenza"
    match.verify()


def test_all_mistakes_are_found_by_sheet_and_line():
    first = "Milán:\nFlota 1: A Provensa\nVenecia:\nFlota 9: H\nMilán:\nVenecia: Reclutar Verona\n---\nRoma:"
    second = "Papado:\nFlota 1: H\nFlota 1: A Romaña\n---\nEjército 1: Bailar"
    assert refused(campaign(), first, second) == [
        ("a", 2, "unknown_province"),
        ("a", 4, "unknown_unit"),
        ("a", 6, "not_yours"),
        ("a", 8, None),
        ("b", 2, "too_many_orders"),
        ("b", 5, "unknown_verb"),
    ]


def test_a_loaded_match_is_left_as_it_was():
    match = campaign()
    match.play()
    assert refused(rw.Match.load(match.dump()), "---\nx") == [("a", 2, "no_actor")]


def test_a_crash_in_a_later_turn_leaves_the_match_as_it_was():
    @rw.rule(hooks.resolve, phase="before")
    def faulty(turn, orders):
        """Fails in the second turn."""
        1 / (turn.number - 2)

    match = rw.Match(CAMPAIGN.changed(add=[faulty]))
    with pytest.raises(ZeroDivisionError):
        play(match, "---\n---")
    assert match.history == ()


def test_lenient_drops_mistakes_and_the_last_legal_order_stands():
    match = campaign()
    (result,), dropped = play(
        match, "Milán:\nFlota 1: H\nFlota 1: A Provenza\nFlota 1: A Lacio", lenient=True
    )
    assert [mistake.entry.line for mistake in dropped] == [2, 4]
    assert match.state.units["Flota 1 (Milán)"].at == "Provenza"
    assert [event["type"] for event in result.events_for("Milán")].count("order_dropped") == 2
    assert "order_dropped" not in [event["type"] for event in result.events_for("Venecia")]
    match.verify()


def test_a_bot_plays_only_the_turns_for_which_its_side_sends_nothing():
    match = campaign()
    play(match, "Flota 1 (Milán): H\n---\n---", bots={"milan": "random"})
    first, second = match.history
    assert first.orders == (("Flota 1 (Milán): H", None),)
    assert {order.side for order in second.orders} == {"Milán"}


def test_where_units_take_turns_each_order_is_a_step():
    match = skirmish()
    play(match, "animals:\nfox: move n\nattack\n---\nduck: wait\nrobots:\nrobot: wait\n---")
    assert steps(match) == [["fox: move n"], ["attack"], ["duck: wait"], ["robot: wait"]]


def test_a_sheet_for_each_player_is_dealt_out_in_turn():
    match = skirmish()
    play(match, "robots:\nattack\nwait", "fox: wait\nbear: wait\nduck: wait\n" * 2)
    assert [step[0] for step in steps(match)][2:] == [
        *("duck: wait", "attack"),
        *("fox: wait", "bear: wait", "duck: wait", "wait"),
    ]


ROUND = ["fox: move n", "bear: attack", "duck: move n", "robot: wait", "fox: wait"]


@pytest.mark.parametrize(
    ("lines", "wrong"),
    [
        (["fox: move s", *ROUND[1:]], [1]),
        (["fox: move s", *ROUND], [1]),
        (["Dear referee", "here they are", *ROUND], [1, 2]),
        (["robot: wait", *ROUND], [1]),
        (["move s", "attack", *ROUND[2:]], [1]),
        (["duck: wait", *ROUND[1:]], [1]),
        (["fox: wait", "bear: attack", "robot: wait", "fox: wait"], [3]),
    ],
    ids=["illegal", "second try", "greeting", "stray", "no names", "wrong name", "line missing"],
)
def test_one_mistake_does_not_put_the_later_lines_out_of_turn(lines, wrong):
    assert [line for _, line, _ in refused(skirmish(), "\n".join(lines))] == wrong
    match = skirmish()
    play(match, "\n".join(lines), lenient=True)
    assert (match.state.steps, match.rules.view(match.state)["units"]["robot"]["hp"]) == (5, 1)
    match.verify()


def test_orders_after_the_end_are_one_mistake():
    text = "fox: wait\nbear: attack\nduck: wait\nrobot: wait\n" * 3
    assert refused(skirmish(), text) == [("a", 7, "game_over")]
    match = skirmish()
    _, (mistake,) = play(match, text, lenient=True)
    assert mistake.message == "The game is over. Remove this order and the 5 after it."
    assert match.state.outcome.winners == ("animals",)
    assert refused(campaign(), "---\n" * 14 + "Milán:\nFlota 1: H") == [("a", 16, "game_over")]


@pytest.mark.parametrize("start", [campaign, skirmish])
def test_a_file_that_is_no_sheet_is_given_up_on(start):
    with pytest.raises(sheets.SheetError, match=r"more mistakes than these 1,000") as caught:
        play(start(), ":;\n" * 1500)
    assert len(caught.value.mistakes) <= 1200
    assert len(str(caught.value).splitlines()) == 1001


def test_play_refuses_what_is_no_sheet():
    with pytest.raises(rw.RulewrightError, match="read or parse"):
        sheets.play(campaign(), ["orders.txt"])


@pytest.mark.parametrize("lenient", [False, True])
@pytest.mark.parametrize("shorter", ["Venecia:\nEjército 2: H", "Ejército 2 (Venecia): H", ""])
def test_a_longer_sheet_plays_no_turn_for_the_others(shorter, lenient):
    match = campaign()
    _, unplayed = play(
        match, "Milán:\nFlota 1: H\n---\nEjército 1: H\n---\nFlota 1: H", shorter, lenient=lenient
    )
    assert (len(match.history), places(unplayed)) == (1, [("a", 4, None)])
    assert "The orders in b end before this" in unplayed[0].message


def test_a_longer_sheet_plays_on_against_a_bot():
    texts = "Milán:\nFlota 1: H\n---\nEjército 1: H", "Venecia:\nEjército 2: H"
    results, unplayed = play(campaign(), *texts, bots={"Venecia": "random"})
    assert (len(results), unplayed) == (2, [])


def test_a_sheet_need_not_go_on_through_a_phase_in_which_its_side_has_no_orders():
    match = rw.Match(rw.assemble("classic"), seed=1)
    results, unplayed = play(
        match, "France:\nA Mar - Spa\n---\n---\nA Mar B", "Germany:\nA Mun H\n---\nA Mun H"
    )
    assert (len(results), unplayed) == (3, [])


def test_a_longer_sheet_does_not_pass_for_a_rival_who_takes_turns():
    match = skirmish()
    animals = "fox: wait\nbear: wait\nduck: wait\n"
    _, unplayed = play(match, animals * 4, "robot: wait", lenient=True)
    assert steps(match).count(["robot: wait"]) == 1
    assert all(len(orders) == 1 for orders in steps(match))
    assert [(mistake.entry.source, mistake.refusal) for mistake in unplayed] == [("a", None)]


def test_a_sheet_states_its_encoding(tmp_path):
    match = campaign()
    (tmp_path / "a.txt").write_text("Milán:\nEjército 1: H", encoding="cp850")
    sheet = sheets.read(match.rules, match.state, tmp_path / "a.txt", encoding="cp850")
    assert sheets.check(match.rules, match.state, sheet) == (["Ejército 1: H"], [])


def test_a_blank_sheet_or_a_closing_line_is_no_difference_in_length():
    results, _ = play(campaign(), "Milán:\nFlota 1: H\n---", "Venecia:\nEjército 2: H", "")
    assert len(results) == 1


def test_one_player_s_sheet_gives_one_turn_s_legal_orders():
    state = campaign().state
    text = "Flota 1: H\nEjército 1: Bailar\nVenecia:\nFlota 1: H\n---\nMilán:\nEjército 1: H\n---\nFlota 1: H"
    orders, mistakes = sheets.check(CAMPAIGN, state, sheets.parse(CAMPAIGN, state, text, "Milán", source="a"))
    assert orders == ["Flota 1: H"]
    assert places(mistakes) == [("a", 2, "unknown_verb"), ("a", 3, None), ("a", 7, None)]
    assert "only one turn is taken" in mistakes[-1].message


@pytest.mark.parametrize("junk", ["x" * 1001, "A mun H\n" * 10, "A mun H, " * 30])
def test_one_player_s_junk_does_not_stop_a_lenient_turn(junk):
    match = rw.Match(rw.assemble("classic", limits={"orders": 10}))
    (result,), dropped = play(match, f"Germany:\n{junk}", "France:\nA par - bur, A mar - spa", lenient=True)
    assert {mistake.entry.source for mistake in dropped} == {"a"}
    assert {unit.at for unit in result.state.units.values() if unit.side == "france"} == {"bur", "spa", "bre"}
    match.verify()


def test_a_game_whose_units_take_turns_can_have_its_lines_split_too():
    several = rw.Reason("several_orders", "One at a time.", fields=("split_into",))

    @rw.rule(hooks.parse_order, owns=[several])
    def semicolons(turn, line):
        """A semicolon parts two orders."""
        return turn.refuse(several, split_into=tuple(line.text.split("; "))) if "; " in line.text else None

    match = rw.Match(SKIRMISH.changed(add=[semicolons]), FIELD, seed=1)
    play(match, "fox: wait; bear: wait; duck: wait")
    assert steps(match) == [["fox: wait"], ["bear: wait"], ["duck: wait"]]


PIECES = [
    *(
        "Milán:",
        "animals:",
        "robots:",
        "---",
        "#",
        "- ",
        ":",
        "→",
        "\x1b",
        "\ud800",
        "Flota 1:",
        "Flota 1: H",
    ),
    *("Reclutar Parma", "Ejército 1 (Papado): A Módena", *ROUND, "wait", "host heal fox 1"),
]


@settings(max_examples=25)
@given(
    st.sampled_from([campaign, skirmish]),
    st.lists(st.lists(st.lists(st.sampled_from(PIECES), max_size=2).map("".join), max_size=8), max_size=3),
)
def test_any_sheets_are_refused_whole_or_played_and_verify(start, files):
    texts = ["\n".join(lines) for lines in files]
    match = start()
    _, dropped = play(match, *texts, lenient=True)
    match.verify()
    if dropped:
        assert refused(start(), *texts) == places(dropped)
    else:
        assert [result.state for result in play(start(), *texts)[0]] == [
            each.state for each in match.replay()
        ]
