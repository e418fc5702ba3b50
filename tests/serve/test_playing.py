"""Playing through the server's routes."""

import json

import pytest

import rulewright as rw
from rulewright.rendering import _words as page_words
from rulewright.server import _words as live_words
from serve.hosting import EXAMPLES, RACE, serving
from testing import cards

TORTOISE = "<b>tortoise"
BIDS = """
import rulewright as rw
PLUGIN = rw.Plugin("bids", "Sealed bids.", simultaneous=True)
COINS = rw.Setting("bids.coins", 0, "What blue can bid.")

@rw.order("{actor}: bid {coins}")
class Bid(rw.Order):
    coins: int

@rw.rule(rw.hooks.setup)
def seat(turn, scenario):
    turn.sides = "red", "blue"

@rw.rule(rw.hooks.actors)
def both(turn):
    return turn.sides

@rw.rule(rw.hooks.list_orders)
def bids(turn, actor):
    return [Bid(actor, coins) for coins in range(1 + (turn[COINS] if actor == "blue" else 1))]
"""


@pytest.fixture
def race():
    with serving(RACE) as site:
        yield site


def offered(update):
    return {order["text"]: order["about"] for order in update["turn"]["orders"]}


def test_a_side_is_offered_its_orders_with_what_to_click_and_their_odds(race):
    assert offered(race.update("hares")) == {
        "hare: run b1": ["cell:b1"],
        "hare: run c1": ["cell:c1"],
        f"hare: trip {TORTOISE}": [f"unit:{TORTOISE}"],
    }
    assert race.update("tortoises")["turn"] is None
    ways = race.move("odds", "hares", text=f"hare: trip {TORTOISE}").json()["ways"]
    assert [(way["exact"], way["story"]) for way in ways] == [("2/3", []), ("1/3", [f"{TORTOISE} falls."])]
    (refusal,) = race.move("give", "hares", text="hare: run f1").json()["refusals"]
    assert (refusal["code"], race.match.history) == ("not_listed", ())


def test_odds_say_where_a_way_stops_at_a_question(tmp_path):
    (house := tmp_path / "house.py").write_text(
        "import rulewright as rw\n"
        "SURE = rw.Question('sure', 'A secret?')\n"
        "@rw.rule(rw.hooks.carry_out)\n"
        "def house(turn, order):\n"
        "    turn.ask('tortoises', SURE, ['no', 'yes'])\n"
    )
    with serving(RACE, [house]) as site:
        (way,) = site.move("odds", "hares", text="hare: run b1").json()["ways"]
    assert way["story"][-1] == "tortoises is asked a question."


@pytest.mark.parametrize("people", [["red"], ["red", "blue"]])
def test_a_link_cannot_tell_that_a_rival_has_only_one_order(tmp_path, people):
    (game := tmp_path / "bids.py").write_text(BIDS)
    told = []
    for coins in 0, 1:
        with serving(game, people=people, settings={"bids.coins": coins}, paused=True) as site:
            site.play("red", "bid 0")
            site.move("submit", "red")
            told.append(site.update("red") | {"digest": "", "extent": ""})
    assert told[0] == told[1]
    assert told[0]["people"] + told[0]["bots"] == ["blue"]


def test_a_page_is_sent_only_the_frames_that_it_lacks_until_one_is_undone(race):
    start = race.update()
    race.play("hares", "hare: run c1")
    update = race.update(side="hares", extent=start["extent"])
    assert (update["frames"]["whole"], len(update["frames"]["frames"])) == (False, 1)
    race.ask("undo")
    again = race.update(side="hares", extent=update["extent"])["frames"]
    assert (again["whole"], again["frames"]) == (True, start["frames"]["frames"])


def test_undo_goes_back_past_the_bots_reply_and_a_save_opens_again():
    with serving(RACE, people=["hares"]) as site:
        site.play("hares", "hare: run b1")
        site.until(lambda update: update["turn"] and len(site.match.history) == 2)
        saved = site.client.get(site.address() + "match.json").json()
        rw.Match.load(saved, game=RACE).verify()
        site.ask("undo")
        assert site.match.history == ()
        assert site.ask("undo").status_code == 409
        assert site.client.post(site.address() + "open", json=saved).status_code == 200
        assert site.match.dump() == saved
        site.ask("undo")
        assert site.match.state.units["hare"].at == "a1"


def test_pages_are_answered_while_a_bot_thinks_and_undo_stops_it():
    with serving(RACE, people=["hares"], bot="mcts:1000000000") as site:
        site.play("hares", "hare: run b1")
        assert site.update()["bots"] == ["tortoises"]
        site.ask("undo")
        assert site.update()["people"] == ["hares"]
    assert site.match.history == ()


def test_simultaneous_orders_are_secret_until_all_have_submitted():
    with serving(cards.__file__) as site:
        before = site.update("blue")
        site.play("red", "red: first")
        site.play("red", "red: last")
        assert [order["text"] for order in site.update("red")["turn"]["drafts"]] == ["red: last"]
        assert site.update("blue")["digest"] == before["digest"]
        site.move("submit", "red")
        assert site.update("blue")["people"] == ["blue"]
        assert "red: last" not in json.dumps(site.update("blue"))
        site.move("withdraw", "red")
        assert site.match.waiting == ("red", "blue")
        site.move("submit", "red")
        site.play("blue", "blue: first")
        site.move("submit", "blue")
        assert [order.text for order in site.match.history[0].orders] == ["red: last", "blue: first"]
        site.ask("undo")
        assert [order["text"] for order in site.update("red")["turn"]["drafts"]] == ["red: last"]


SECRET_RULE = """
import rulewright as rw
WARY = rw.Reason("wary", "Not now.")

@rw.rule(rw.hooks.check_order, secret=True)
def hush_hush(turn, order):
    "Nobody may know of this."
    return turn.refuse(WARY) if "sling" in str(order) else None

@rw.rule(rw.hooks.resolve, secret=True)
def blabber(turn, orders):
    if "torch" in str(orders):
        raise ValueError(turn.units["bow"].at + " hush")
"""


def test_a_sides_link_gets_no_secret_whatever_it_asks_for(tmp_path):
    (file := tmp_path / "secret.py").write_text(SECRET_RULE)
    with serving(EXAMPLES / "breach.py", [EXAMPLES / "fog.py", file], seed="the-seed") as site:
        site.play("raiders", "raiders: move ram to b3")
        answers = [
            site.client.get(site.address("raiders")),
            site.move("give", "raiders", text="raiders: move sling to b5"),
            site.move("odds", "raiders", text="raiders: move torch to b1"),
            site.move("give", "raiders", text="raiders: move torch to b1"),
        ]
        update = site.update("raiders", side="wardens", everything="")
        sent = json.dumps(update) + "".join(answer.text for answer in answers)
        host = json.dumps(site.update(everything=""))
        tokens = [site.address(link).split("/")[-2] for link in (None, "wardens")]
        for secret in ("spark", "hush_hush", "blabber", "j1 hush", "Nobody may know", tokens[1]):
            assert (secret in host, secret in sent) == (True, False), secret
        assert "the-seed" not in sent
        assert tokens[0] not in sent
        assert answers[1].json()["refusals"][0]["rule"] == "secret"
        assert update["halted"]


HIDDEN_DIE = """
import rulewright as rw
DIE = rw.GameField("die", 0, seen_by="host")
SHOWN = rw.EventType("shown", "The die is {face}.")

@rw.rule(rw.hooks.setup)
def roll(turn, scenario):
    turn[DIE] = turn.rng.roll(2)

@rw.rule(rw.hooks.resolve)
def show(turn, orders):
    turn.emit(SHOWN, face=turn[DIE])
"""
GUESS = """
@rw.rule(rw.hooks.guess_hidden)
def guess(turn, side):
    turn[DIE] = turn.rng.roll(2)
"""


@pytest.mark.parametrize(("guess", "chances"), [(GUESS, ["1/2", "1/2"]), ("", [])], ids=["guessed", "not"])
def test_odds_never_name_a_hidden_die(tmp_path, guess, chances):
    (file := tmp_path / "die.py").write_text(HIDDEN_DIE + guess)
    with serving(RACE, [file]) as site:
        answer = site.move("odds", "hares", text="hare: run b1").json()
    assert [way["exact"] for way in answer.get("ways", [])] == chances
    assert "ways" in answer or answer == {"word": "failed_rule"}


def test_a_request_that_is_not_allowed_or_not_sound_changes_nothing(race):
    race.play("hares", "hare: run b1")
    before, own, get, post = race.update()["digest"], race.address(), race.client.get, race.client.post
    move = {"side": "tortoises", "position": race.live.position, "text": f"{TORTOISE}: run b2"}
    root = own.rsplit("/", 2)[0]
    saved = race.match.dump()
    answers = {
        "no token": (get(root + "/"), 404),
        "wrong token": (get(root + "/guess/update"), 404),
        "other host": (get(own, headers={"Host": "game.example"}), 403),
        "other origin": (post(own + "give", json=move, headers={"Origin": "http://game.example"}), 403),
        "other's orders": (race.ask("give", "hares", **move), 403),
        "side undoes": (race.ask("undo", "hares"), 403),
        "side switches": (race.ask("switch", "hares", rule="race.trip", on=False), 403),
        "side saves": (get(race.address("hares") + "match.json"), 403),
        "no such action": (race.ask("cheat"), 404),
        "not JSON": (post(own + "give", content=b"\xff{"), 400),
        "wrong type": (race.ask("give", **move | {"text": 3}), 400),
        "too long": (race.ask("give", **move | {"text": "x" * 200_000}), 413),
        "stale": (race.ask("give", **move | {"position": 1}), 409),
        "out of turn": (race.move("submit", "hares"), 409),
        "bad extent": (get(own + "update?extent=a.b"), 400),
        "bad language": (get(own + "?language=xx"), 400),
        "file as scenario": (race.ask("new", scenario=RACE), 422),
        "file as match": (post(own + "open", json=RACE), 400),
        "damaged match": (post(own + "open", json=saved | {"state": 3}), 422),
        "no such rule": (race.ask("switch", rule=RACE, on=True), 422),
        "no such bot": (race.ask("seat", side="hares", player=RACE), 422),
        "bad setting": (race.ask("set", name="race.stride", value=0), 422),
        "no games": (race.ask("compare", against="start", games=0), 400),
    }
    assert {name: got.status_code for name, (got, _) in answers.items()} == {
        name: status for name, (_, status) in answers.items()
    }
    assert race.update()["digest"] == before


def test_every_word_of_the_pages_is_in_spanish():
    language = rw.Language("es", [page_words.TRANSLATIONS, live_words.TRANSLATIONS])
    for prefix, words in {"page": page_words.WORDS, "serve": live_words.WORDS}.items():
        marked = {word: f"MISSING {text}" for word, text in words.items()}
        for word, said in page_words.for_scripts(language, prefix, marked).items():
            assert "MISSING" not in said
            assert said.count("{") == words[word].count("{"), word
