"""Calling the ``diplomacy`` package, which writes in capitals what classic writes in lower case."""

from diplomacy import Game as Game

from classic.table import by_power
from rulewright_classic import YEAR


def phase_name(state):
    season, kind = state.phase.split("-")
    return f"{season[0]}{state[YEAR]}{kind[0]}".upper()


def shout(listed):
    return {power.upper(): [text.upper() for text in texts] for power, texts in listed.items()}


def lower(listed):
    """Centres or units by power, as classic writes them."""
    return by_power(
        {
            power.lower(): [t.capitalize() if " " in t else t.lower() for t in own]
            for power, own in listed.items()
        }
    )


def units_of(game):
    """Those that are not dislodged."""
    return lower({power: [unit for unit in own if unit[0] != "*"] for power, own in game.get_units().items()})


def play(game, orders):
    """At the peer's fastest setting. The orders are by power, in capitals."""
    for power, own in orders.items():
        game.set_orders(power, own, expand=False)
    game.process()
