"""A lenient step with as many orders as the limits allow, from every side, each costly to refuse."""

import itertools

from timing import cost

import rulewright as rw

# For each game, the longest text that it reads, and beginnings and fillings that lead its reader on.
JUNK = {
    "campaign": (
        1000,
        [("Ejército 1: Apoyar ", "de "), ("Ejército 1: Avanzar a ", "Modna, "), ("Ejrcito", "x")],
    ),
    "classic": (
        300,
        [("A par supports ", "the "), ("A par - ", "burgndy - "), ("", "A par - bur, "), ("A ", "x")],
    ),
    "skirmish": (1000, [("fox: move ", "n "), ("fox: shield ", "dck "), ("fx", "x")]),
}


def seconds(game, longest, beginning, filling):
    rules = rw.assemble(game)
    state, numbers = rules.start(seed=1), itertools.count()
    text = (beginning + filling * longest)[: longest - 6]
    each = rules.limits["orders"] // len(state.sides)
    orders = {side: [f"{text}{next(numbers)}" for _ in range(each)] for side in state.sides}
    return cost(lambda: bool(rules.step(state, orders, lenient=True)))


if __name__ == "__main__":
    for game, (longest, kinds) in JUNK.items():
        print(f"{game}:", ", ".join(f"{seconds(game, longest, *kind):.2f} s" for kind in kinds))
