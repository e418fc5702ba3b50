"""Input past each limit, made as costly to refuse as the other limits allow.

A case takes a folder, prepares its input, and returns the call that must be refused.
"""

import json

import rulewright as rw
from rulewright import hooks, sheets
from rulewright_damage import Hit, damage_stage, deal

CASES = {}
SKIRMISH, CAMPAIGN, EXPEDITION = map(rw.assemble, ["skirmish", "campaign", "expedition"])
FILE_BYTES, SAVE_BYTES = SKIRMISH.limits["file_bytes"], SKIRMISH.limits["save_bytes"]


def past(limit):
    def register(case):
        CASES[case.__name__] = limit, case
        return case

    return register


def scenario_file(folder, text, name="big.toml", rules=SKIRMISH):
    (folder / name).write_text(text)
    return lambda: rules.start(folder / name)


def save_file(folder, change):
    """A save of nearly the largest size, with the change made to it."""
    match = rw.Match(SKIRMISH, seed=1)
    match.play("fox: move n")
    data = match.dump()
    change(data)
    room = SAVE_BYTES - len(json.dumps(data))
    data["steps"] = data["steps"][:1] * (room // (len(json.dumps(data["steps"][0])) + 2)) + data["steps"][1:]
    (folder / "big.json").write_text(json.dumps(data))
    return lambda: rw.Match.load(folder / "big.json")


def nested(depth):
    return [nested(depth - 1)] if depth else []


def crypt(**monster):
    data = EXPEDITION.scenario("crypt").data
    data["outing"]["monsters"][0] |= monster
    return data


@past("file_bytes")
def a_scenario_of_a_gigabyte(folder):
    with open(folder / "big.toml", "wb") as file:
        file.truncate(10**9)
    return lambda: SKIRMISH.start(folder / "big.toml")


@past("file_bytes")
def a_long_order_sheet(folder):
    (folder / "orders.txt").write_text("fox: wait\n" * (FILE_BYTES // 9))
    return lambda: sheets.read(SKIRMISH, SKIRMISH.start(), folder / "orders.txt")


@past("save_bytes")
def a_save_of_a_gigabyte(folder):
    with open(folder / "big.json", "wb") as file:
        file.truncate(10**9)
    return lambda: rw.Match.load(folder / "big.json")


@past("nesting")
def nested_toml_lists(folder):
    return scenario_file(folder, "units = " + "[" * (FILE_BYTES - 10))


@past("nesting")
def one_long_dotted_key(folder):
    return scenario_file(folder, "a" + ".a" * (FILE_BYTES // 2 - 10) + " = 1")


@past("nesting")
def nested_json_tables(folder):
    return scenario_file(folder, '{"a":' * (FILE_BYTES // 5), "big.json")


@past("nesting")
def a_mapping_that_contains_itself(folder):
    data = {"units": []}
    data["units"].append(data)
    return lambda: SKIRMISH.start(data)


@past("nesting")
def nesting_at_the_end_of_a_large_save(folder):
    return save_file(folder, lambda data: data["steps"].append(nested(60)))


@past("nesting")
def nesting_after_millions_of_lists(folder):
    (folder / "big.json").write_text("[" + "[]," * (SAVE_BYTES // 3 - 50) + json.dumps(nested(60)) + "]")
    return lambda: rw.Match.load(folder / "big.json")


@past("number")
def a_number_of_a_million_digits(folder):
    return scenario_file(folder, "round = " + "9" * (FILE_BYTES - 10))


@past("number")
def a_hexadecimal_number_as_long(folder):
    return scenario_file(folder, "round = 0x" + "f" * (FILE_BYTES - 12))


@past("number")
def a_large_exponent(folder):
    return lambda: EXPEDITION.start(crypt(damage=1e300))


@past("cells")
def a_large_map(folder):
    return scenario_file(folder, 'units = []\nmap = """' + ("P" * 990 + "\n") * 990 + '"""')


@past("cells")
def many_provinces(folder):
    provinces = [{"name": f"P{n}", "kind": "land", "borders": []} for n in range(20_001)]
    text = json.dumps({"provinces": provinces}, separators=(",", ":"))
    return scenario_file(folder, text, "big.json", CAMPAIGN)


@past("cells")
def a_large_board_in_a_save(folder):
    return save_file(folder, lambda data: data["state"]["board"].update(rows=[["x"] * 1500] * 1500))


@past("units")
def many_units(folder):
    units = "".join(f'{{id="r{n}",kind="robot",at="a1"}},\n' for n in range(FILE_BYTES // 40))
    return scenario_file(folder, f'map = "P"\nunits = [{units}]')


@past("units")
def many_units_in_a_large_save(folder):
    return save_file(folder, lambda data: data["state"].update(units=data["state"]["units"] * 1000))


@past("orders")
def a_million_orders(folder):
    return lambda: SKIRMISH.step(SKIRMISH.start(), ["fox: wait"] * 10**6, lenient=True)


@past("orders")
def endless_orders(folder):
    return lambda: SKIRMISH.check(SKIRMISH.start(), iter(lambda: "fox: wait", None))


@past("orders")
def a_sheet_of_many_orders(folder):
    (folder / "orders.txt").write_text("x\n" * (FILE_BYTES // 2))
    match = rw.Match(CAMPAIGN)
    return lambda: sheets.play(match, [sheets.read(CAMPAIGN, match.state, folder / "orders.txt")])


@past("order_length")
def one_long_order(folder):
    return lambda: SKIRMISH.check(SKIRMISH.start(), "fox: move" + " n s" * 10**6)


@past("encounters")
def a_long_outing(folder):
    data = crypt()
    data["outing"]["design_minutes"] = 10**9
    return lambda: EXPEDITION.step(EXPEDITION.start(data))


@past("entries")
def a_heap_of_gear(folder):
    data = crypt()
    data["hero"]["gear"] *= 20_000
    return lambda: EXPEDITION.start(data)


@past("swings")
def a_hero_of_boundless_speed(folder):
    data = crypt(hp=10**9)
    data["hero"] |= {"attack_speed": 10**9, "weapon": {"name": "Bow", "style": "ranged"}}
    return lambda: EXPEDITION.step(EXPEDITION.start(data))


@past("swings")
def many_long_fights(folder):
    data = crypt(hp=800, damage=0)
    data["outing"] |= {"design_minutes": 45_000, "level": 1}
    data["hero"]["hp"] = 10**9
    return lambda: EXPEDITION.step(EXPEDITION.start(data), trace=True)


@past("branches")
def the_odds_of_a_whole_outing(folder):
    return lambda: EXPEDITION.odds(EXPEDITION.start("ranger"))


@past("branches")
def the_odds_of_a_huge_die(folder):
    @rw.rule(hooks.resolve)
    def lottery(turn, orders):
        turn.rng.roll(10**12)

    rules = SKIRMISH.changed(add=[lottery])
    return lambda: rules.odds(rules.start())


@past("triggers")
def thorns_against_thorns(folder):
    @rw.rule(damage_stage, phase="after")
    def thorns(turn, hit):
        deal(turn, Hit(hit.target, hit.attacker, amount=0, source="thorns"))

    rules = EXPEDITION.changed(add=[thorns])
    return lambda: rules.step(rules.start("crypt"))


@past("reactions")
def a_trigger_that_answers_itself(folder):
    echo = rw.EventType("echo", "An echo.")

    @rw.rule(hooks.resolve, owns=[echo])
    def shout(turn, orders):
        turn.emit(echo)

    @rw.rule(hooks.on_event, on=echo)
    def repeat(turn, event):
        turn.emit(echo)

    rules = SKIRMISH.changed(add=[shout, repeat])
    return lambda: rules.step(rules.start())


@past("questions")
def a_rule_that_never_stops_asking(folder):
    again = rw.Question("again", "Again?")

    @rw.rule(hooks.resolve, owns=[again])
    def nag(turn, orders):
        while turn.ask("animals", again, ["yes", "no"]) == "yes":
            pass

    rules = SKIRMISH.changed(add=[nag])
    return lambda: rules.step(rules.start(), answer=lambda question: "yes")


@past("playout_steps")
def a_playout_that_goes_on(folder):
    rules = rw.assemble("skirmish", limits={"playout_steps": 5})
    return lambda: rules.playout(rules.start(seed=1), 1)
