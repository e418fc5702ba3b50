"""What questions, sums of dice and fog cost."""

import itertools
from pathlib import Path

from timing import in_new_processes, in_turn

import rulewright as rw
from rulewright import hooks

FOG = Path(__file__).parents[2] / "examples" / "fog.py"
SURE = rw.Question("sure", "Are you sure, after {times} times?")


@rw.rule(hooks.resolve, owns=[SURE])
def nag(turn, orders):
    """Fifty questions in every step, each after a roll."""
    for times in range(50):
        turn.rng.roll(6)
        turn.ask("animals", SURE, ["no", "yes"], times=times)


def questions(seed):
    rules, seeds = rw.assemble("skirmish", add=[nag]), itertools.count(seed * 10**6)

    def one_by_one():
        state = rules.step(rules.start(seed=next(seeds))).state
        while rules.question(state):
            state = rules.step(state, "animals: answer yes").state
        return 1

    def one_pass():
        return bool(rules.step(rules.start(seed=next(seeds)), answer=lambda question: "yes"))

    def sum_of_dice():
        return bool(rules.query(None, lambda turn, _: turn.explore(lambda draft: draft.rng.roll_sum(10, 20))))

    rules.start()
    costs = in_turn({"one by one": one_by_one, "one pass": one_pass, "sum": sum_of_dice}, 5)
    return {
        "a step's 50 questions one by one, in ms": 1000 * costs["one by one"],
        "in one pass, in ms": 1000 * costs["one pass"],
        "the odds of 10d20, in ms": 1000 * costs["sum"],
    }


def fog(seed):
    """Each call is on a state that no other has seen, so sight is worked out every time."""
    plain, foggy = rw.assemble("skirmish"), rw.assemble("skirmish", add=[FOG])
    island, seeds = plain.scenario("island").data, itertools.count(seed * 10**6)

    def calls(rules, scenario):
        start = rules.start(scenario, seed)
        states = [rules.reseed(start, number) for number in range(2 * 41)]
        return {
            "view": lambda: bool(rules.view(states.pop(), "animals")),
            "reseed": lambda: bool(rules.reseed(states.pop(), next(seeds), "animals")),
        }

    # Ten islands one below another, each with its own units but the duck.
    rows = island["map"].strip("\n").split("\n")
    units = [
        {
            **unit,
            "id": f"{unit['id']}-{copy}",
            "at": f"{unit['at'][0]}{int(unit['at'][1:]) + copy * len(rows)}",
        }
        for copy in range(10)
        for unit in island["units"]
        if unit["kind"] != "duck" or not copy
    ]
    large = {"map": "\n".join(rows * 10), "units": units}
    sets = {"plain": calls(plain, island), "fog": calls(foggy, island), "large": calls(foggy, large)}
    works = {(name, call): work for name, own in sets.items() for call, work in own.items()}
    in_turn(works, 1)
    costs = in_turn(works, 40)
    return {
        title: figure
        for call in ("view", "reseed")
        for title, figure in (
            (f"{call} with fog, in ms", 1000 * costs["fog", call]),
            (f"{call} with fog, over a plain one", costs["fog", call] / costs["plain", call]),
            (f"{call} with fog, at ten times the cells and units", costs["large", call] / costs["fog", call]),
        )
    }


if __name__ == "__main__":
    in_new_processes(questions, fog)
