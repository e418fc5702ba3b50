"""What is declared of an order that is a function."""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal

from ..._core.base.declarations import Declaration
from ..._core.base.errors import AssemblyError, RuleError
from ..._core.base.fields import Audience
from ..._core.base.names import Names
from ..._core.model.order import Order
from ..._core.model.template import Wording
from ..._core.rules.hook import signature_of
from ..._core.rules.turn import Turn
from .options import Options, option_text
from .signatures import require_parameters

OptionsGiven = Iterable[Any] | Callable[[Turn, str], Iterable[Any]]
_RESERVED = ("actor", "audience", "host_only", "refuse_if")
_NO_PHASES = "Name the game's phases in `turns.Players(phases=)`."
_NO_OTHER_FIELDS = "Where they depend on another field, list them all and rule some out with `refuse_if`."


def _type_of(options: object) -> Any:
    if not isinstance(options, Options):
        return Any
    return functools.reduce(operator.or_, dict.fromkeys(map(type, options.values)))


class Phases(Declaration):
    """The values that a game gives to ``turn.phase``, which an order's ``during=`` may name.

    Assign one at the top level of a game that sets its own phases, so that a misspelt ``during=`` is
    refused. ``turns.Players`` declares its own.
    """

    unique = False

    def __init__(self, *names: str) -> None:
        super().__init__("phases", "The phases of a round.")
        self.names = names


class OrderForm(Declaration):
    """What :func:`order` declares of a function. Its ``name`` is the order's type.

    Tools and plugins read these with ``rules.declared(rw.OrderForm)``. A game never makes one itself.
    """

    def __init__(
        self,
        effect: Callable[..., None],
        name: str,
        templates: Sequence[str],
        options: Mapping[str, OptionsGiven],
        during: tuple[str, ...],
        actor: Literal["side", "unit"],
        told_to: Audience,
    ) -> None:
        super().__init__(name, effect.__doc__ or "")
        self.template = templates[0]
        """How it is written, after the actor's name."""
        self.fields = tuple(signature_of(effect).parameters)[2:]
        """The names of its fields, in the order in which they are chosen."""
        self.during = during
        """The phases that allow it. If there are none, every phase does."""
        self.actor = actor
        """Whether a ``"side"`` or a ``"unit"`` gives it."""
        self.told_to = told_to
        """Who is told its text."""
        self._check_parameters(effect, options)
        self._wordings = [Wording(text, f"The template of {name}", most_ends=32) for text in templates]
        for wording in self._wordings:
            if "actor" in wording.fields or not wording.text.strip():
                raise AssemblyError(f'{wording.title} leaves out the actor, as in "mark {{cell}}".')
            wording.require_fields(self.fields)
        self._options = {field: self._kept(field, options[field]) for field in self.fields}
        self.types: Mapping[str, Any] = {field: _type_of(it) for field, it in self._options.items()}
        """The type of each field's options. It is ``Any`` where a function gives them."""

    def _check_parameters(self, effect: Callable[..., None], options: Mapping[str, OptionsGiven]) -> None:
        title = f"The order {self.name}"
        require_parameters(effect, ("turn", self.actor, *(self.fields or options)), title)
        for field in options:
            if field not in self.fields:
                raise AssemblyError(f"{title} has no parameter {field!r}. {Names(self.fields).hint(field)}")
        for field in self.fields:
            if field in _RESERVED or field.startswith("_"):
                raise AssemblyError(f"{title} cannot have a field called {field!r}. Choose another name.")
            if field not in options:
                raise AssemblyError(f"{title} needs the options of {field}, as in `{field}=range(1, 7)`.")
        if self.actor not in ("side", "unit"):
            raise AssemblyError(f"{title} has the actor {self.actor!r}. It must be 'side' or 'unit'.")
        if self.told_to not in ("everyone", "owner", "host"):
            raise AssemblyError(f"{title} is told to 'everyone', 'owner' or 'host', not {self.told_to!r}.")

    def _kept(self, field: str, given: OptionsGiven) -> Options | Callable[[Turn, str], Iterable[Any]]:
        if callable(given) and not isinstance(given, Iterable):
            return given
        try:
            options = Options(given)
            if not options.by_text:
                raise RuleError("There are none.")
        except RuleError as error:
            raise AssemblyError(f"The order {self.name} has wrong options for {field}. {error}") from None
        return options

    def check_assembly(self, declared: Sequence[Declaration]) -> None:
        """Refuse a phase that the game lacks, and a function of options that cannot be called."""
        named = [item for item in declared if isinstance(item, Phases)]
        phases = [name for item in named for name in item.names]
        for phase in self.during if named else ():  # Otherwise nothing says which phases the game has.
            if phase not in phases:
                hint = Names(phases).hint(phase) if phases else _NO_PHASES
                raise AssemblyError(f"The order {self.name} is during {phase!r}, which is no phase. {hint}")
        for field, options in self._options.items():
            if not isinstance(options, Options):
                title = f"The options of {field} in the order {self.name}"
                require_parameters(options, ("turn", self.actor), title, _NO_OTHER_FIELDS)

    def _options_of(self, turn: Turn, actor: str, field: str) -> Options:
        options = self._options[field]
        return options if isinstance(options, Options) else Options(options(turn, actor))

    def _is_for(self, turn: Turn, actor: str) -> bool:
        return actor in (turn.sides if self.actor == "side" else turn.units)

    def _allows(self, turn: Turn, actor: str) -> bool:
        return self._is_for(turn, actor) and (not self.during or turn.phase in self.during)

    def count(self, turn: Turn, actor: str) -> int:
        """How many choices of options an actor has now, before any check refuses some."""
        if not self._allows(turn, actor):
            return 0
        return math.prod(len(self._options_of(turn, actor, field).values) for field in self.fields)

    def texts(self, order: Order) -> dict[str, str]:
        """How each of an order's fields is written, in the order in which they are chosen."""
        return {field: option_text(getattr(order, field)) for field in self.fields}

    def write(self, values: Mapping[str, Any]) -> str:
        """The text of the order with these values of its fields, without its actor."""
        return self.template.format_map({field: option_text(values[field]) for field in self.fields})
