"""The skirmish beside python-chess, its import beside diplomacy's, and a long match beside a short one."""

import os
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import chess
from timing import in_new_processes, in_turn

import rulewright as rw

RULES = rw.assemble("skirmish")


def playouts(seed):
    """Beside python-chess's fastest loop, which never asks if its game is over. No game is played twice."""
    dice = random.Random(seed)

    def chess_game():
        board = chess.Board()
        while board.ply() < 300 and (legal := list(board.legal_moves)):
            board.push(dice.choice(legal))
        return board.ply()

    def playout():
        return RULES.playout(RULES.start("island", dice.getrandbits(32)), dice.getrandbits(32)).steps

    def through_step():
        state = RULES.start("island", dice.getrandbits(32))
        while state.outcome is None:
            (actor,) = RULES.actors(state)
            state = RULES.step(state, [dice.choice(RULES.legal_orders(state, actor))], events=False).state
        return state.steps

    works = {"playout": playout, "chess": chess_game}
    first, early = in_turn(works, 1), in_turn(works, 19)
    in_turn({"playout": playout}, 100)
    later = in_turn(works | {"step": through_step}, 40)
    return {
        "playout, a board's first game, times as fast as python-chess": first["chess"] / first["playout"],
        "playout, games 2 to 20": early["chess"] / early["playout"],
        "playout, after 120 games": later["chess"] / later["playout"],
        "the same through legal_orders and step": later["chess"] / later["step"],
    }


def process_cost(code, bytecode):
    """Both sides run from compiled files, as installed packages do."""
    settings = os.environ | {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-c", code], check=True, env=settings)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def imports(seed):
    programs = "import rulewright; rulewright.assemble('skirmish')", "import diplomacy", "pass"
    with tempfile.TemporaryDirectory() as bytecode:
        _, (ours, theirs, bare) = [[process_cost(code, bytecode) for code in programs] for _ in range(2)]
    return {"time to import and assemble, over `import diplomacy`": (ours - bare) / (theirs - bare)}


def long_match(seed):
    """Play, save, load and verify. Nobody attacks, so that the match lasts."""
    dice = random.Random(seed)

    def match_of(steps):
        rules = rw.assemble("skirmish", without=["skirmish.attack"], settings={"skirmish.rounds": steps})
        match = rw.Match(rules, "island", seed=dice.getrandbits(32))
        for _ in range(steps):
            (actor,) = rules.actors(match.state)
            match.play(dice.choice(rules.legal_orders(match.state, actor)))
        with tempfile.TemporaryDirectory() as folder:
            match.save(Path(folder, "match.json"))
            rw.Match.load(Path(folder, "match.json")).verify()
        return 1

    match_of(10)
    costs = in_turn({"long": lambda: match_of(3000), "short": lambda: match_of(300)}, 1)
    return {"time for a match of 3,000 steps, over 300": costs["long"] / costs["short"]}


if __name__ == "__main__":
    in_new_processes(playouts, imports, long_match)
