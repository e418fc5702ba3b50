"""Declaring a bot."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from .._core.base.declarations import Declaration
from .._core.model.order import Order
from .._core.model.rng import Rng
from .._core.model.state import State
from .ruleset import RuleSet


class Bot(Declaration):
    """A named player. Make one with :func:`bot`.

    :param view_only: It promises to read only its side's view and listings, so no guess is made for it.
    """

    _needs_whole_plugin = True

    def __init__(
        self,
        name: str,
        choose: Callable[[RuleSet, State, str, Rng], Sequence[Order]],
        *,
        answers: bool = False,
        view_only: bool = False,
    ) -> None:
        super().__init__(name, " ".join((choose.__doc__ or "").split()))
        self.choose = choose
        self.answers = answers
        """Whether it answers questions itself."""
        self.view_only = view_only
        """Whether ``bots.choose`` gives it the real state, secrets and all."""

    def __call__(self, rules: RuleSet, state: State, side: str, rng: Rng) -> Sequence[Order]:
        """The side's orders for this step."""
        return self.choose(rules, state, side, rng)


def bot(
    name: str, *, answers: bool = False
) -> Callable[[Callable[[RuleSet, State, str, Rng], Sequence[Order]]], Bot]:
    """Declare a function of ``(rules, state, side, rng)``, which returns the side's orders, as a bot.

    :param answers: It is also called when a question is open, and then returns an :class:`Answer`. For any
        other bot, ``bots.choose`` answers.
    """
    return lambda choose: Bot(name, choose, answers=answers)
