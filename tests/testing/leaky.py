"""Two small games that keep their secrets, and rules that each make one of them leak."""

from collections.abc import Mapping
from types import SimpleNamespace

import rulewright as rw
from rulewright import hooks

RIVAL = {"red": "blue", "blue": "red"}


@rw.order("{actor}: pass")
class Pass(rw.Order):
    pass


@rw.order("{actor}: take {target}")
class Take(rw.Order):
    target: str


def taking_turns(steps):
    @rw.rule(hooks.actors)
    def in_turn(turn):
        return [turn.phase]

    @rw.rule(hooks.list_orders)
    def passing(turn, actor):
        return [Pass(actor)]

    @rw.rule(hooks.resolve, phase="after")
    def next_turn(turn, orders):
        turn.phase, turn.number = RIVAL[turn.phase], turn.number + 1

    @rw.rule(hooks.outcome)
    def time_is_up(turn):
        return rw.Outcome([], "Time.") if turn.number > steps else None

    return {"Pass": Pass, "Take": Take, **locals()}


# Each side has a shuffled deck of twelve and a hand of three, and draws a card in its turn.

PACK = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "king")
HANDS = rw.GameField[Mapping[str, tuple[str, ...]]]("hands", {}, seen_by="owner")
DECKS = rw.GameField[Mapping[str, tuple[str, ...]]]("decks", {}, seen_by="host")
DREW = rw.EventType("drew", "{side} draws {card}.")


@rw.rule(hooks.setup)
def deal(turn, scenario):
    turn.sides, turn.phase = ("red", "blue"), "red"
    for side in turn.sides:
        cards = turn.rng.shuffled(PACK)
        turn[HANDS], turn[DECKS] = {**turn[HANDS], side: cards[:3]}, {**turn[DECKS], side: cards[3:]}


@rw.rule(hooks.resolve)
def draw(turn, orders):
    side, (card, *rest) = turn.phase, turn[DECKS][turn.phase]
    turn[HANDS] |= {side: (*turn[HANDS][side], card)}
    turn[DECKS] |= {side: rest}
    turn.emit(DREW, side=side, card=card, audience=[side])


def redeal(turn, side):
    """It does not sort first, so its guesses from two twins are fair without being equal."""
    cards, held = turn.rng.shuffled([*turn[HANDS][side], *turn[DECKS][side]]), len(turn[HANDS][side])
    turn[HANDS] |= {side: cards[:held]}
    turn[DECKS] |= {side: cards[held:]}


def reshuffle(turn, field, side):
    turn[field] |= {side: turn.rng.shuffled(turn[field][side])}


@rw.rule(hooks.guess_hidden)
def guess(turn, side):
    redeal(turn, RIVAL[side])
    reshuffle(turn, DECKS, side)


DRAWING = SimpleNamespace(
    PLUGIN=rw.Plugin("drawing"),
    **taking_turns(4),
    **{"HANDS": HANDS, "DECKS": DECKS, "DREW": DREW, "deal": deal, "draw": draw, "guess": guess},
)

# Red's spy and blue's guard walk along a street. Only red sees the spy.

WALKED = rw.EventType("walked", "{unit} walks to {cell}.", units=["unit"], cells=["cell"])


@rw.order("{actor}: walk {way}")
class Walk(rw.Order):
    way: str


@rw.rule(hooks.setup)
def street(turn, scenario):
    turn.sides, turn.phase, turn.board = ("red", "blue"), "red", rw.SquareBoard([["street"] * 5])
    turn.add("spy", "red", "person", "c1")
    turn.add("guard", "blue", "person", "a1")


def walker(turn, side):
    return turn.units["spy" if side == "red" else "guard"]


@rw.rule(hooks.list_orders)
def ways(turn, actor):
    return [Walk(actor, way) for way in turn.board.exits(walker(turn, actor).at)]


@rw.rule(hooks.carry_out, on=Walk)
def walk(turn, order):
    unit = walker(turn, order.actor)
    unit.at = turn.board.exits(unit.at)[order.way]
    turn.emit(WALKED, unit=unit.id, cell=unit.at, audience=["red"] if unit.id == "spy" else None)


@rw.rule(hooks.view, phase="hide")
def dark(turn, view):
    if view.side != "red":
        view.units["spy"]["at"] = None


@rw.rule(hooks.guess_hidden)
def anywhere(turn, side):
    if side != "red":
        turn.units["spy"].at = turn.rng.choice(turn.board.cells)


STALKING = SimpleNamespace(
    PLUGIN=rw.Plugin("stalking"),
    **taking_turns(4),
    **{"Walk": Walk, "WALKED": WALKED, "street": street, "ways": ways, "walk": walk},
    **{"dark": dark, "anywhere": anywhere},
)
IN_THE_OPEN = ["stalking.dark", "stalking.anywhere"]


@rw.rule(hooks.sight)
def short_sight(turn, side):
    return turn.board.reach(walker(turn, side).at, 1)


LEAKS = {}


def leak(game, message, hook, add=(), without=(), **options):
    """Registers the function as the rule `local.fault`, with words that its failure must have."""

    def register(function):
        fault = rw.rule(hook, id="local.fault", **options)(function)
        LEAKS[function.__name__] = SimpleNamespace(
            game=game, add=[*add, fault], without=without, message=message
        )

    return register


def bad_guess(message):
    return leak(DRAWING, message, hooks.guess_hidden, without=["drawing.guess"])


@bad_guess(r"(\w+) cannot see the order of decks\.\1,")
def a_guess_that_leaves_the_own_deck(turn, side):
    redeal(turn, RIVAL[side])


@bad_guess(r"(\w+) cannot see the order of decks\.\1,")
def a_guess_that_leaves_the_top_card(turn, side):
    redeal(turn, RIVAL[side])
    top, *rest = turn[DECKS][side]
    turn[DECKS] |= {side: [top, *turn.rng.shuffled(rest)]}


@bad_guess(r"(\w+) cannot see the order of decks\.\1,")
def a_guess_that_only_reverses_the_deck(turn, side):
    redeal(turn, RIVAL[side])
    turn[DECKS] |= {side: turn[DECKS][side][::-1]}


@bad_guess(r"red cannot see (decks|hands)\.blue,")
def a_guess_that_shuffles_each_pile_in_place(turn, side):
    for field, owner in (DECKS, side), (DECKS, RIVAL[side]), (HANDS, RIVAL[side]):
        reshuffle(turn, field, owner)


@bad_guess(r"(\w+) cannot see the order of decks\.\1,")
def a_guess_that_is_fair_only_at_first(turn, side):
    redeal(turn, RIVAL[side])
    if turn.number < 3:
        reshuffle(turn, DECKS, side)


@leak(STALKING, "blue cannot see the cell of spy", hooks.guess_hidden, without=["stalking.anywhere"])
def a_guess_that_forgets_a_hidden_unit(turn, side):
    pass


@leak(STALKING, "hides the cell of spy.*`guess_hidden`", hooks.view, without=IN_THE_OPEN, phase="hide")
def a_view_that_hides_a_cell(turn, view):
    if view.side != "red":
        view.units["spy"]["at"] = None


@leak(STALKING, "hides the unit (spy|guard)", hooks.view, without=IN_THE_OPEN, phase="hide")
def a_view_that_hides_far_units(turn, view):
    if view.side and turn.board.distance(turn.units["spy"].at, turn.units["guard"].at) > 2:
        del view.units[walker(turn, RIVAL[view.side]).id]


@leak(STALKING, "hides the kind of spy", hooks.view, without=IN_THE_OPEN)
def a_view_that_disguises_a_unit(turn, view):
    if view.side == "blue":
        view.units["spy"]["kind"] = "cat"


@leak(STALKING, "'blue: take spy' is listed for blue or not, depending on the cell of spy", hooks.list_orders)
def a_listing_of_a_hidden_neighbour(turn, actor):
    if actor == "blue" and turn.units["spy"].at in turn.board.neighbours(turn.units["guard"].at):
        yield Take(actor, "spy")


@leak(STALKING, "'blue: take .1' is listed for blue or not", hooks.list_orders)
def a_listing_of_a_hidden_units_cell(turn, actor):
    return [Take(actor, unit.at) for unit in turn.units.values() if unit.side != actor]


@leak(STALKING, "whose view does not have guard", hooks.list_orders, [short_sight], IN_THE_OPEN)
def a_listing_that_knows_a_name_in_the_fog(turn, actor):
    return [Take(actor, "guard")]


@leak(DRAWING, r"is listed for \w+ or not, depending on .*hands", hooks.list_orders)
def a_listing_of_the_rivals_cards(turn, actor):
    return [Take(actor, card) for card in sorted(turn[HANDS][RIVAL[actor]])]


@leak(DRAWING, r"depending on .*hands", hooks.list_orders, without=["drawing.guess"])
def a_listing_of_the_rivals_cards_with_no_guess(turn, actor):
    return [Take(actor, card) for card in sorted(turn[HANDS][RIVAL[actor]])]


IN_THE_WAY = rw.Reason("in_the_way", "Somebody is in the way.")


@leak(STALKING, "'blue: walk .' is listed for blue or not", hooks.check_order, on=Walk, owns=[IN_THE_WAY])
def a_check_that_feels_for_a_hidden_unit(turn, order):
    ahead = turn.board.exits(walker(turn, order.actor).at)[order.way]
    return turn.refuse(IN_THE_WAY) if turn.units_at(ahead) else None


@leak(STALKING, "In the description of 'blue: .*range is", hooks.describe_order)
def a_description_that_measures_to_a_hidden_unit(turn, order):
    return {"range": turn.board.distance(turn.units["spy"].at, turn.units["guard"].at)}


@leak(STALKING, "is advised against with", hooks.advise, owns=[IN_THE_WAY])
def advice_about_a_hidden_unit(turn, batch):
    return [(batch.orders[0], turn.refuse(IN_THE_WAY))] if turn.units["spy"].at in ("a1", "b1", "c1") else []


def announced(without=()):
    return leak(
        DRAWING, r"The event drew tells \w+ of .*hands", hooks.resolve, without=without, after="drawing.draw"
    )


def last_drawn(turn):
    return turn[HANDS][turn.phase][-1]


@announced()
def a_draw_that_is_announced(turn, orders):
    turn.emit(DREW, side=turn.phase, card=last_drawn(turn))


@announced(without=["drawing.guess"])
def a_draw_that_is_announced_with_no_guess(turn, orders):
    turn.emit(DREW, side=turn.phase, card=f"the {last_drawn(turn).title()}")


@announced()
def a_draw_that_is_hinted_at(turn, orders):
    turn.emit(DREW, side=turn.phase, card="a long name" if len(last_drawn(turn)) > 3 else "a short name")


@leak(DRAWING, "The event drew tells .*`audience=`", hooks.on_event, on=DREW)
def a_draw_that_a_trigger_passes_on(turn, event):
    if event.rule != "local.fault":
        turn.emit(DREW, **event.fields, audience=turn.sides)


SPOOR = rw.EventType("spoor", "There are tracks on {cell}.", cells=())


@leak(
    STALKING,
    "spoor tells blue of the cell of spy.*`cells=`",
    hooks.resolve,
    [SPOOR, short_sight],
    IN_THE_OPEN,
)
def an_event_that_declares_that_it_has_no_cell(turn, orders):
    turn.emit(SPOOR, cell=turn.units["spy"].at)


RESPOND = rw.Question("respond", "Respond?")


@leak(
    DRAWING, r"sees that \w+ is asked 'Respond\?' or is not, depending on .*hands", hooks.resolve, [RESPOND]
)
def a_question_only_for_the_holder_of_a_card(turn, orders):
    if "ace" in turn[HANDS][RIVAL[turn.phase]]:
        turn.ask(RIVAL[turn.phase], RESPOND, ["no", "yes"])


HEARD = rw.Question("heard", "You hear steps {where}. Listen?", cells=())


@leak(STALKING, "tells blue of the cell of spy", hooks.resolve, [HEARD, short_sight], IN_THE_OPEN)
def a_question_with_a_hidden_cell_in_its_text(turn, orders):
    turn.ask("blue", HEARD, ["no", "yes"], where=f"near {turn.units['spy'].at}")


@rw.rule(hooks.resolve, owns=[SPOOR])
def search(turn, orders):
    if turn.phase == "blue" and turn.number == 2:
        turn.emit(SPOOR, cell="e1") if turn.units["spy"].at == "d1" else None


@leak(STALKING, "In the odds for blue", hooks.guess_hidden, [search], ["stalking.anywhere"])
def a_guess_that_leans_to_the_truth(turn, side):
    if side != "red" and turn.rng.chance(2, 3):
        turn.units["spy"].at = turn.rng.choice(turn.board.cells)
