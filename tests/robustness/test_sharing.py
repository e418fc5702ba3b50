import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import rulewright as rw
from robustness.samples import GAMES, rules_of


def playout(rules, start, seed):
    state, dice, seen = rules.reseed(start, seed), rw.SeededRng(seed), []
    for _ in range(12):
        if state.outcome is None:
            seen.append([list(rules.legal_orders(start, actor)) for actor in rules.actors(start)[:2]])
            orders = [str(dice.choice(rules.legal_orders(state, actor))) for actor in rules.actors(state)]
            result = rules.step(state, orders, trace=seed % 2 == 0)
            state = result.state
            seen.append([event.to_json() for event in result.events])
    return seen, rules.dump(state)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_eight_threads_sharing_a_rule_set_and_a_state_give_the_results_of_one(game):
    shared, alone = rw.assemble(game), rules_of(game)
    start, interval = shared.start(seed=0), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)  # So that threads meet inside the caches while those are being filled.
    try:
        with ThreadPoolExecutor(8) as pool:
            together = list(pool.map(lambda seed: playout(shared, start, seed), range(8)))
    finally:
        sys.setswitchinterval(interval)
    assert together == [playout(alone, alone.start(seed=0), seed) for seed in range(8)]


# On Python 3.11 a parse spoils one that is under way. The garbage collector lets other threads in there.
BESIDE_A_PARSER = """
import ast, gc
import rulewright as rw, rulewright_skirmish

gc.set_threshold(20)
gc.callbacks.append(lambda *_: ast.parse("0"))
rules = rw.assemble("skirmish")
print(rules.playout(rules.start(), 1, steps=2).steps)
"""


def test_a_rule_set_is_assembled_while_other_code_parses_python():
    assert subprocess.check_output([sys.executable, "-c", BESIDE_A_PARSER], text=True) == "2\n"
