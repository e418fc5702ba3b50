"""A plugin's manifest, its scenarios and its bots."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import ModuleType
from typing import TYPE_CHECKING, Any

from ..base.declarations import Declaration
from ..model.order import Order
from ..model.rng import Rng
from ..model.state import State

if TYPE_CHECKING:
    from ..._host.ruleset import RuleSet


class Plugin(Declaration):
    """A plugin's optional manifest, assigned to any name at its top level.

    :param name: The prefix of its rule ids. Without a manifest it is the entry point's name, or ``local``.
    :param uses: Installed plugins or rule ids, or plugin modules, that are assembled along with it.
    :param parts: Further modules that hold its rules and declarations.
    :param default_scenario: The :class:`NamedScenario` that ``start`` takes when given none.
    :param simultaneous: Whether a step takes a whole turn's orders, rather than one order.
    :param counts_rounds: Whether a finished game keeps the ``turn.number`` of its last step, so that a round
        in which nobody acted is not counted.
    :param version: Recorded in saves. An installed plugin's defaults to its distribution's.
    """

    def __init__(
        self,
        name: str,
        doc: str = "",
        *,
        uses: Iterable[object] = (),
        parts: Iterable[ModuleType] = (),
        default_scenario: str | None = None,
        simultaneous: bool = False,
        counts_rounds: bool = False,
        version: str | None = None,
    ) -> None:
        super().__init__(name, doc)
        self.uses = (uses,) if isinstance(uses, str) else tuple(uses)
        self.parts = tuple(parts)
        self.default_scenario = default_scenario
        self.simultaneous = simultaneous
        self.counts_rounds = counts_rounds
        self.version = version


class NamedScenario(Declaration):
    """A scenario that ``start`` finds by name: the path of a TOML or JSON file, or its data.

    :param encoding: The file's, which saves the time of detecting it.
    """

    def __init__(
        self,
        name: str,
        source: os.PathLike[str] | Mapping[str, Any],
        doc: str = "",
        *,
        encoding: str | None = None,
    ) -> None:
        super().__init__(name, doc)
        self.encoding = encoding
        self.source = source


class Bot(Declaration):
    """A named player. Make one with :func:`bot`.

    :param view_only: It promises to read only its side's view and listings, so no guess is made for it.
    """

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
