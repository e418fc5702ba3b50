"""Faulty plugins for the skirmish. Each function makes a fresh one, since some remember things."""

import datetime
import itertools
import random
import time
from collections.abc import Mapping
from fractions import Fraction
from types import SimpleNamespace
from typing import ClassVar

import attrs

import rulewright as rw
from rulewright import hooks
from rulewright_damage import damage_stage
from rulewright_skirmish import Move, Wait, end_round

PLANTED = {}
NOBODY = object()


@rw.rule(hooks.setup)
def one_side(turn, scenario):
    turn.sides = ["red"]


@rw.rule(hooks.actors)
def nobody_acts(turn):
    return []


@rw.rule(hooks.outcome)
def after_a_step(turn):
    return rw.Outcome([], "Done.") if turn.before.steps else None


# For faults that take other processes to find, each of which assembles the game.
ONE_STEP = SimpleNamespace(PLUGIN=rw.Plugin("once"), setup=one_side, actors=nobody_acts, outcome=after_a_step)


def is_nobody(value):
    return value is NOBODY


def planted(law, rule="local.fault", game="skirmish"):
    def register(make):
        PLANTED[make.__name__] = SimpleNamespace(make=make, law=law, rule=rule, game=game)
        return make

    return register


@planted("determinism")
def pythons_random():
    @rw.rule(damage_stage, phase="amount")
    def fault(turn, hit):
        hit.amount += random.random() < 0.01

    return [fault]


@planted("determinism")
def a_private_random():
    dice = random.Random(1)

    @rw.rule(damage_stage, phase="amount")
    def fault(turn, hit):
        hit.amount = dice.randrange(3)

    return [fault]


@planted("determinism")
def the_clock():
    now = time.time

    @rw.rule(damage_stage, phase="amount")
    def fault(turn, hit):
        hit.amount += int(now()) // 3600 % 2

    return [fault]


@planted("determinism")
def the_calendar():
    @rw.rule(hooks.check_order, on=Move)
    def fault(turn, order):
        datetime.datetime.now().weekday()

    return [fault]


@planted("determinism")
def a_counter_outside_the_state():
    hits = itertools.count(1)

    @rw.rule(damage_stage, phase="amount")
    def fault(turn, hit):
        if next(hits) % 3 == 0:
            hit.amount = 0

    return [fault]


@planted("determinism")
def the_clock_in_a_view():
    @rw.rule(hooks.view)
    def fault(turn, view):
        view.data["day"] = int(time.time()) // 86_400

    return [fault]


@planted("determinism")
def a_tally_that_set_up_clears():
    blows = []

    @rw.rule(hooks.setup)
    def clear(turn, scenario):
        blows.clear()

    @rw.rule(damage_stage, phase="amount")
    def fault(turn, hit):
        hit.amount += bool(blows)
        blows.append(hit)

    return [clear, fault]


@planted("crash")
def a_float_that_trips_another_rule():
    @rw.rule(damage_stage, phase="amount")
    def fault(turn, hit):
        hit.amount *= 1.5

    return [fault]


@planted("hash_order")
def a_loop_over_a_set():
    leader = rw.GameField("leader", "")

    @rw.rule(end_round, owns=[leader])
    def fault(turn):
        turn[leader] = next(iter({unit.id for unit in turn.units.values()}), "")

    return [fault]


@planted("reload")
def state_kept_on_the_board():
    @rw.rule(hooks.setup, id="local.fault.dig")
    def dig(turn, scenario):
        turn.board.trenches = set(turn.board.cells)

    @rw.rule(damage_stage, phase="reduce", id="local.fault")
    def fault(turn, hit):
        if hit.target.at in getattr(turn.board, "trenches", ()):
            hit.amount = 0

    return [dig, fault]


@attrs.frozen
class Grudge:
    against: str = ""
    depth: int = attrs.field(default=0, init=False)


@planted("reload")
def an_attribute_that_is_not_saved():
    grudge = rw.UnitField("grudge", Grudge(), scenario=False)

    @rw.rule(damage_stage, phase="after", owns=[grudge])
    def fault(turn, hit):
        held = Grudge(hit.attacker.id)
        object.__setattr__(held, "depth", hit.amount)
        hit.target[grudge] = held

    return [fault]


@planted("crash")
def a_value_of_another_type_than_its_field():
    last_hit = rw.UnitField("last_hit", 0)

    @rw.rule(damage_stage, phase="after", owns=[last_hit])
    def fault(turn, hit):
        hit.target[last_hit] = hit.attacker.id

    return [fault]


@planted("listing")
def a_listed_order_that_is_refused():
    @rw.rule(hooks.list_orders)
    def fault(turn, actor):
        return [Move(actor, ("n",))]

    return [fault]


@planted("listing")
def a_check_that_the_listing_does_not_obey():
    wet = rw.Reason("wet", "Nobody waits in the water.")

    @rw.rule(hooks.check_order, on=Wait, in_listing=True, owns=[wet])
    def fault(turn, order):
        return turn.refuse(wet) if turn.board.terrain(turn.units[order.actor].at) == "water" else None

    return [fault]


@planted("listing")
def no_legal_order():
    stuck = rw.Reason("stuck", "It is stuck.")

    @rw.rule(hooks.check_order, owns=[stuck])
    def fault(turn, order):
        unit = turn.units.get(order.actor)
        return turn.refuse(stuck) if unit and turn.board.terrain(unit.at) == "mountain" else None

    return [fault]


@attrs.frozen
class Roar(rw.Order):
    type: ClassVar[str] = "roar"

    volume: int = 1

    def __str__(self):
        return f"{self.actor} roars"


@planted("notation")
def notation_that_nothing_reads():
    @rw.rule(hooks.list_orders, owns=[Roar])
    def fault(turn, actor):
        return [Roar(actor)]

    return [fault]


@planted("notation", "local.fault.parse")
def notation_that_loses_a_field():
    @rw.rule(hooks.list_orders, owns=[Roar])
    def fault(turn, actor):
        return [Roar(actor, volume=2)]

    @rw.rule(hooks.parse_order, id="local.fault.parse")
    def parse(turn, line):
        return Roar(line.text.split()[0]) if line.text.endswith(" roars") else None

    return [fault, parse]


@planted("secrecy")
def a_seed_in_the_view():
    @rw.rule(hooks.view)
    def fault(turn, view):
        view.data["match"] = f"game-{turn.before.seed}"

    return [fault]


@planted("secrecy")
def a_seed_in_a_visible_field():
    match = rw.GameField("match", "")

    @rw.rule(hooks.setup, owns=[match])
    def fault(turn, scenario):
        turn[match] = turn.before.seed

    return [fault]


@planted("secrecy")
def a_view_that_peeks_at_the_dice():
    @rw.rule(hooks.view)
    def fault(turn, view):
        view.data["omen"] = rw.SeededRng(turn.before.seed).stream("skirmish.roll").roll(6)

    return [fault]


@planted("secrecy")
def a_seed_in_an_event():
    logged = rw.EventType("logged", "Round over in game {game}.")

    @rw.rule(end_round, owns=[logged])
    def fault(turn):
        turn.emit(logged, game=turn.before.seed)

    return [fault]


@planted("view")
def a_view_that_is_not_json():
    @rw.rule(hooks.view)
    def fault(turn, view):
        view.data["by_round"] = {turn.number: len(turn.units)}

    return [fault]


@planted("view")
def a_redraw_that_changes_what_is_seen():
    @rw.rule(hooks.guess_hidden)
    def fault(turn, side):
        turn.number += 1

    return [fault]


@planted("ending")
def an_endless_game():
    @rw.rule(hooks.outcome, replaces="skirmish.victory.time")
    def fault(turn):
        return None

    return [fault]


@planted("crash")
def a_crash_on_rare_terrain():
    @rw.rule(damage_stage, phase="reduce")
    def fault(turn, hit):
        ground = turn.board.terrain(hit.attacker.at), turn.board.terrain(hit.target.at)
        hit.amount //= 0 if ground == ("mountain", "water") else 1

    return [fault]


@planted("crash")
def a_crash_on_a_value_of_its_own_field():
    luck = rw.UnitField("luck", 0, minimum=0, maximum=3)

    @rw.rule(damage_stage, phase="amount", owns=[luck])
    def fault(turn, hit):
        hit.amount += (0, 0, 1)[hit.attacker[luck]]

    return [fault]


@planted("crash")
def a_write_during_a_query():
    looks = rw.GameField("looks", 0)

    @rw.rule(hooks.list_orders, owns=[looks])
    def fault(turn, actor):
        turn[looks] += 1

    return [fault]


@planted("crash")
def a_parser_that_trusts_its_input():
    @rw.rule(hooks.parse_order)
    def fault(turn, line):
        if line.text.split()[1] == "sing":
            return Wait(line.text.split(":")[0])

    return [fault]


@planted("events")
def play_that_depends_on_recording():
    @rw.rule(damage_stage, phase="amount")
    def fault(turn, hit):
        if turn.recording:
            hit.details["flourish"] = turn.rng.roll(4)

    return [fault]


@planted("events")
def an_event_that_is_not_json():
    struck = rw.EventType("struck", "{unit} is struck.")

    @rw.rule(damage_stage, phase="after", owns=[struck])
    def fault(turn, hit):
        turn.emit(struck, unit=hit.target)

    return [fault]


@planted("immutability")
def a_step_that_changes_its_input():
    trails = rw.GameField[Mapping[str, tuple[int, ...]]]("trails", {})

    @rw.rule(hooks.setup, id="local.fault.start", owns=[trails])
    def start(turn, scenario):
        turn[trails] = rw.FrozenMap({"rounds": ()})

    @rw.rule(end_round, id="local.fault")
    def fault(turn):
        dict.__setitem__(turn[trails], "rounds", (*turn[trails]["rounds"], turn.number))

    return [start, fault]


@planted("odds")
def dice_of_its_own_from_the_seed():
    @rw.rule(damage_stage, phase="amount")
    def fault(turn, hit):
        hit.amount = random.Random(f"{turn.before.seed} {turn.before.steps}").randint(1, 2)

    return [fault]


@planted("refusal")
def a_check_that_heeds_earlier_queries():
    tired = rw.Reason("tired", "It is tired.")

    def notebook(turn):
        return []

    @rw.rule(hooks.view, id="local.fault.note")
    def note(turn, view):
        turn.cached(notebook).append(view.side)

    @rw.rule(hooks.check_order, on=Move, id="local.fault", owns=[tired])
    def fault(turn, order):
        return turn.refuse(tired) if turn.cached(notebook) else None

    return [note, fault]


@planted("sequence", game="campaign")
def first_come_first_served():
    def arrivals(turn):
        return []

    @rw.rule(hooks.parse_order, id="local.fault.note", before="campaign.notation")
    def note(turn, line):
        turn.cached(arrivals).append(line.text)

    first = rw.GameField("first", "")

    @rw.rule(hooks.resolve, id="local.fault", phase="before", owns=[first])
    def fault(turn, orders):
        texts = [text for text in turn.cached(arrivals) if text in map(str, orders)]
        turn[first] = texts[0] if texts else ""

    return [note, fault]


@planted("bounds")
def a_unit_field_under_its_minimum():
    arrows = rw.UnitField("arrows", 0, minimum=0, maximum=2)

    @rw.rule(damage_stage, phase="amount", owns=[arrows])
    def fault(turn, hit):
        hit.attacker[arrows] -= 1

    return [fault]


@planted("bounds")
def a_game_field_over_its_maximum():
    noise = rw.GameField("noise", 0, minimum=1, maximum=2)  # The default is allowed, though it is outside.

    @rw.rule(hooks.resolve, owns=[noise])
    def fault(turn, orders):
        turn[noise] += 1

    return [fault]


@planted("crash")
def a_fraction_in_a_field_of_whole_numbers():
    fatigue = rw.UnitField("fatigue", 0)

    @rw.rule(damage_stage, phase="after", owns=[fatigue])
    def fault(turn, hit):
        hit.attacker[fatigue] += Fraction(1, 2)

    return [fault]


@planted("crash")
def none_in_a_field_of_text():
    rival = rw.GameField("rival", "")

    @rw.rule(hooks.resolve, owns=[rival])
    def fault(turn, orders):
        turn[rival] = None

    return [fault]


@planted("crash")
def a_unit_off_the_board():
    @rw.rule(hooks.resolve, phase="after")
    def fault(turn, orders):
        turn.units["duck"].at = "z99"

    return [fault]


@planted("reload")
def a_value_that_loads_as_another():
    @attrs.frozen
    class Doubled:
        count: int = attrs.field(converter=lambda count: 2 * count)

    tally = rw.GameField[Doubled | None]("tally", None)

    @rw.rule(hooks.resolve, owns=[tally])
    def fault(turn, orders):
        turn[tally] = Doubled(1)

    return [fault]


@planted("isolation", game=ONE_STEP)
def a_table_that_rule_sets_share():
    bonus, score, table = rw.Setting("local.bonus", 1), rw.GameField("score", 0), {}

    @rw.rule(hooks.resolve, owns=[bonus, score])
    def fault(turn, orders):
        turn[score] += table.setdefault("bonus", turn[bonus])

    return [fault]


@planted("workers", game=ONE_STEP)
def a_comparison_with_what_a_worker_copies():
    score, nobody = rw.GameField("score", 0), NOBODY

    @rw.rule(hooks.resolve, owns=[score])
    def fault(turn, orders):
        turn[score] += is_nobody(nobody)

    return [fault]


@planted("questions")
def an_event_that_depends_on_whether_the_step_stopped():
    sure, noted = rw.Question("sure", "Sure?"), rw.EventType("noted", "Noted: {checked}.")

    def notebook(turn):
        return []

    @rw.rule(hooks.resolve, owns=[sure, noted])
    def fault(turn, orders):
        checked = bool(turn.cached(notebook))
        turn.ask("animals", sure, ["no", "yes"])
        turn.emit(noted, checked=checked)

    @rw.rule(hooks.actors, id="local.fault.note")
    def note(turn):
        turn.cached(notebook).append(True)

    return [fault, note]


@planted("playout")
def a_rule_that_counts_its_runs_within_a_step():
    sure, runs = rw.Question("sure", "Sure?"), rw.GameField("runs", 0)

    def notebook(turn):
        return []

    @rw.rule(hooks.resolve, owns=[sure, runs])
    def fault(turn, orders):
        # The orders are checked on the state that a step begins from, but not when it is carried on.
        checked = bool(turn.cached(notebook))
        turn.ask("animals", sure, ["no", "yes"])
        turn[runs] += checked

    @rw.rule(hooks.actors, id="local.fault.note")
    def note(turn):
        turn.cached(notebook).append(True)

    return [fault, note]


@planted("immutability")
def a_check_that_leaves_a_note_for_the_step():
    checked = rw.GameField("checked", 0)

    def notebook(turn):
        return set()

    @rw.rule(hooks.check_order, id="local.fault.note", in_listing=True)
    def note(turn, order):
        turn.cached(notebook).add("checked")

    @rw.rule(hooks.resolve, owns=[checked])
    def fault(turn, orders):
        turn[checked] += bool(turn.cached(notebook))

    return [fault, note]


@planted("events")
def a_trigger_that_depends_on_the_trace():
    rounds = rw.GameField("rounds", 0)

    @rw.rule(hooks.on_event, on="round_began", owns=[rounds])
    def fault(turn, event):
        turn[rounds] += 1 + turn.tracing

    return [fault]


@planted("learning")
def an_evaluation_past_one():
    @rw.rule(hooks.evaluate, before="skirmish.evaluate")
    def fault(turn, side):
        return len(turn.units)

    return [fault]


@planted("learning")
def a_key_that_is_no_action():
    @rw.rule(hooks.action_key, on=Wait, before="skirmish.keys.order")
    def fault(turn, order):
        return f"wait {turn.number}"

    return [fault]


@planted("learning")
def an_observation_that_grows():
    @rw.rule(hooks.observe)
    def fault(turn, view):
        return [0] * view.data["turn"]

    return [fault]


@planted("leak")
def a_view_that_hides_rivals_from_players_alone():
    @rw.rule(hooks.view, phase="hide")
    def fault(turn, view):
        for unit in turn.units.values():
            if unit.side != view.side:
                view.units.pop(unit.id)

    return [fault]


def a_memory_that_fills_up():
    """Not among the planted: it shows only the first time, so nothing can reproduce it in this process."""
    spared = set()

    @rw.rule(hooks.setup, after="skirmish.setup")
    def fault(turn, scenario):
        if not spared:
            spared.add("duck")
            turn.number += 1

    return [fault]
