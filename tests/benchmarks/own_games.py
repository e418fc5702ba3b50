"""Small games written as any user would write them, beside the same games in OpenSpiel and PettingZoo.

Each side starts a game, and then lists the legal moves, picks one at random and plays it until the end.
"""

import importlib
import itertools
import random
from pathlib import Path

import pyspiel
from timing import in_new_processes, in_turn

import rulewright as rw

ROOT = Path(__file__).parents[2]
GAMES_AT_A_TIME = 20


def in_rulewright(path):
    rules = rw.assemble(ROOT / path)

    def play(seed, dice):
        state = rules.start(seed=seed)
        while state.outcome is None:
            (actor,) = rules.actors(state)
            state = rules.step(state, [dice.choice(rules.legal_orders(state, actor))], events=False).state

    return play


def in_open_spiel(name):
    importlib.import_module("open_spiel.python.games")  # This registers the games that are in Python.
    game = pyspiel.load_game(name)

    def play(seed, dice):
        state = game.new_initial_state()
        while not state.is_terminal():  # These games' deals are even, so a deal is picked as a move is.
            state.apply_action(dice.choice(state.legal_actions()))

    return play


def in_petting_zoo(name):
    """Its environment without wrappers, which is its fastest."""
    environment = importlib.import_module(f"pettingzoo.classic.{name}.{name}").raw_env()

    def play(seed, dice):
        environment.reset()
        observation, _, ended, *_ = environment.last()
        while not ended:
            environment.step(int(dice.choice(observation["action_mask"].nonzero()[0])))
            observation, _, ended, *_ = environment.last()

    return play


def race(title, seed, path, peers):
    def work_of(play):
        seeds, dice = itertools.count(seed * 10**6), random.Random(seed)
        return lambda: len([play(next(seeds), dice) for _ in range(GAMES_AT_A_TIME)])

    works = {name: work_of(play) for name, play in {"ours": in_rulewright(path), **peers}.items()}
    in_turn(works, 1)
    costs = in_turn(works, 15)
    ratios = {f"{title}, our time over {name}": costs["ours"] / costs[name] for name in peers}
    return {f"{title}, a game in ms": 1000 * costs["ours"], **ratios}


def connect_four(seed):
    peers = {"PettingZoo": in_petting_zoo("connect_four"), "OpenSpiel in C++": in_open_spiel("connect_four")}
    return race("Connect Four", seed, "tests/turns/games/connect_four.py", peers)


def tic_tac_toe(seed):
    peers = {
        "PettingZoo": in_petting_zoo("tictactoe"),
        "OpenSpiel in Python": in_open_spiel("python_tic_tac_toe"),
        "OpenSpiel in C++": in_open_spiel("tic_tac_toe"),
    }
    return race("tic-tac-toe", seed, "examples/tic_tac_toe.py", peers)


def kuhn(seed):
    peers = {
        "OpenSpiel in Python": in_open_spiel("python_kuhn_poker"),
        "OpenSpiel in C++": in_open_spiel("kuhn_poker"),
    }
    return race("Kuhn poker", seed, "tests/bots/kuhn.py", peers)


if __name__ == "__main__":
    in_new_processes(connect_four, tic_tac_toe, kuhn)
