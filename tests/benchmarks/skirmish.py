"""The skirmish beside python-chess, its import beside diplomacy's, and a long match beside a short one."""

import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import chess
from timing import contest, cost, spread

import rulewright as rw

RULES = rw.assemble("skirmish")
GAMES = random.Random(1)  # Every round plays new games, so that no cache has seen them.


def playouts(games=20):
    steps = 0
    for _ in range(games):
        state = RULES.start("island", seed=GAMES.getrandbits(32))
        while state.outcome is None:
            orders = [GAMES.choice(RULES.legal_orders(state, actor)) for actor in RULES.actors(state)]
            state = RULES.step(state, orders, events=False).state
            steps += 1
    return steps


def chess_playouts(games=20):
    """The same loop as ours: until the game is over, list, choose and play."""
    moves = 0
    for _ in range(games):
        board = chess.Board()
        while not board.is_game_over():
            board.push(GAMES.choice(list(board.legal_moves)))
            moves += 1
    return moves


def bare_chess_moves(games=20):
    """Its fastest loop, which never asks whether the game is over."""
    moves = 0
    for _ in range(games):
        board = chess.Board()
        while board.ply() < 300 and (legal := list(board.legal_moves)):
            board.push(GAMES.choice(legal))
            moves += 1
    return moves


def process_cost(code, bytecode):
    """Both sides run from compiled files, as installed packages do."""
    settings = os.environ | {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-c", code], check=True, env=settings)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def imports(rounds=9):
    programs = "import rulewright; rulewright.assemble('skirmish')", "import diplomacy", "pass"
    with tempfile.TemporaryDirectory() as bytecode:
        costs = [[process_cost(code, bytecode) for code in programs] for _ in range(rounds + 1)][1:]
    ours, theirs, bare = (statistics.median(column) for column in zip(*costs, strict=True))
    return ours - bare, theirs - bare


def match_of(steps):
    """Play, save, load and verify. Nobody attacks, so that the match lasts."""
    rules = rw.assemble("skirmish", without=["skirmish.attack"], settings={"skirmish.rounds": steps})

    def work():
        match = rw.Match(rules, "island", seed=1)
        for _ in range(steps):
            (actor,) = rules.actors(match.state)
            match.play(GAMES.choice(rules.legal_orders(match.state, actor)))
        with tempfile.TemporaryDirectory() as folder:
            match.save(Path(folder, "match.json"))
            rw.Match.load(Path(folder, "match.json")).verify()
        return 1

    return work


if __name__ == "__main__":
    print(f"The first 20 playouts, which work the board's routes out: {cost(playouts) * 1e6:.1f} us a step")
    for title, peer in (("whole games", chess_playouts), ("no test for the end", bare_chess_moves)):
        theirs, ours, ratios = contest(peer, playouts, rounds=15)
        print(f"Random playouts: {ours * 1e6:.1f} us a step; python-chess, {title}: {theirs * 1e6:.1f} us")
        print(f"  steps a second over its moves a second: {spread(ratios)}; target at least 1")
    ours, theirs = imports()
    print(f"Import and assembly: {ours * 1e3:.0f} ms, import diplomacy {theirs * 1e3:.0f} ms")
    print(f"  our time over its time: {ours / theirs:.2f}; target at most 1")
    long, short, ratios = contest(match_of(3000), match_of(300), rounds=5)
    print(f"A match of 3,000 steps: {long:.2f} s, of 300: {short:.2f} s")
    print(f"  long over short: {spread(ratios)}; target at most 12")
