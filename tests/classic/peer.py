"""Calling the ``diplomacy`` package, which writes in capitals what classic writes in lower case."""

from diplomacy import Game

from classic.table import units
from rulewright_classic import CENTRES, YEAR


def phase_name(state):
    season, kind = state.phase.split("-")
    return f"{season[0]}{state[YEAR]}{kind[0]}".upper()


def shout(by_power):
    return {power.upper(): [text.upper() for text in texts] for power, texts in by_power.items()}


def game_at(state):
    """The peer's game at one of our positions, outside a retreat phase."""
    game = Game()
    game.clear_units()
    game.clear_centers()
    game.set_current_phase(phase_name(state))
    for power, own in shout(units(state)).items():
        game.set_units(power, own)
    for power, own in shout(state[CENTRES]).items():
        game.set_centers(power, own)
    return game


def play(game, orders):
    """At the peer's fastest setting. The orders are by power, in capitals."""
    for power, own in orders.items():
        game.set_orders(power, own, expand=False)
    game.process()
