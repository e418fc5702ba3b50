"""Ending a round of Breach in which every unit burns, with ten times the units, and the same under fog."""

from pathlib import Path

from timing import in_new_processes, in_turn

import rulewright as rw

EXAMPLES = Path(__file__).parents[2] / "examples"
WIDTH = 12


def burning(count):
    """Rows of knights and archers, the raiders' above the garrison's, on a board that grows with them."""
    rows = count // WIDTH
    units = [
        {
            "id": f"unit-{number}",
            "kind": "archer" if number % 3 else "knight",
            "side": "raiders" if number < count // 2 else "wardens",
            "at": f"{'abcdefghijkl'[number % WIDTH]}{number // WIDTH + 1}",
            "hp": 50,
            "effects": {"burn": [5]},
        }
        for number in range(count)
    ]
    return {"board": {"type": "hex", "rows": [["ground"] * WIDTH] * (rows + 1)}, "units": units}


def round_ends(rules, count, seed):
    """The step that ends the first round, each time from a state that no call has seen."""
    state = rules.start(burning(count), seed)
    while (following := rules.step(state, events=False).state).turn == state.turn:
        state = following
    return lambda: bool(rules.step(rules.reseed(state, seed)))


def figures(title, rules, seed):
    works = {count: round_ends(rules, count, seed) for count in (120, 1200)}
    costs = in_turn(works, 3)
    return {
        f"{title}, 120 units, in ms": 1000 * costs[120],
        f"{title}, 1,200 units over 120": costs[1200] / costs[120],
    }


def plain(seed):
    return figures("ending a round", rw.assemble(EXAMPLES / "breach.py"), seed)


def fog(seed):
    return figures("under fog", rw.assemble(EXAMPLES / "breach.py", add=[EXAMPLES / "fog.py"]), seed)


if __name__ == "__main__":
    in_new_processes(plain, fog)
