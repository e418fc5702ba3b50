"""The rule set: every call that a host makes."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType
from typing import Any, TypeVar

from .._core.assembly.dispatch import Dispatcher, Wrap
from .._core.assembly.stages import Assembly
from .._core.base.declarations import Declaration
from .._core.base.errors import RuleError, RulewrightError, RulewrightWarning
from .._core.base.fields import Setting, renamed
from .._core.base.names import quote
from .._core.model.board import NO_BOARD, Board
from .._core.model.order import Order
from .._core.model.question import Answerer, OpenQuestion
from .._core.model.refusals import IllegalOrder, Refusal, UnreadableOrder
from .._core.model.rng import Rng, seed_text
from .._core.model.state import EMPTY, Branch, Result, State, not_a_state, pause_of
from .._core.model.unit import Unit
from .._core.model.unit_entry import UnitEntry
from .._core.play.actions import act, arrange
from .._core.play.engine import Engine
from .._core.play.knowledge.sight import as_seen_by
from .._core.play.knowledge.views import build_view
from .._core.play.odds import explore
from .._core.play.orders.actors import acting, find_side, max_orders
from .._core.play.orders.admit import OrderLike, Orders, admit
from .._core.play.orders.listing import legal_orders
from .._core.play.step import Run, apply, step
from .._core.rules.hook import Hook
from .._core.rules.rule import Rule
from .._core.rules.scenario import Scenario
from .._core.rules.turn import Turn
from .._services.data_limits import bounded_copy
from .._services.guessing.side_odds import advice, reseed
from .._services.languages.edge import catalogues_of, translated, translated_answerer, translating
from .._services.languages.language import Language, Translations
from .._services.playout import playout
from .._services.scenarios import ScenarioLike, find_scenario, start, starting_scenario
from .._services.storage.values.converters import converter_of, writer_of
from .._services.storage.values.mistakes import Mistakes
from .._services.storage.values.structure import convert
from .order_data import describe_order, parse_order, read_order, read_orders
from .recipe import PortableRecipe, several
from .step_odds import implied_side, step_odds

T = TypeVar("T")
D = TypeVar("D", bound=Declaration)
_CERTAIN = Fraction(1)


def assemble(
    game: object,
    add: Iterable[object] = (),
    without: Iterable[str] = (),
    settings: Mapping[str, Any] | None = None,
    *,
    limits: Mapping[str, int] | None = None,
) -> RuleSet:
    """Put a game, and any changes to it, together as a :class:`RuleSet`.

    :param game: An installed rule set's name, a plugin module or object, or the path of a Python file.
    :param add: Rules, declarations, plugins, paths of Python files, and names of installed plugins or rules.
    :param without: Ids of rules or groups to leave out.
    :param settings: Values by setting name.
    :param limits: Values by limit name.
    :raises AssemblyError: If they do not fit together. The message names the cause and any near name.
    """
    assembly = PortableRecipe.of(game, add, without, settings, limits).assemble()
    for message in assembly.warnings:
        warnings.warn(message, RulewrightWarning, stacklevel=2)
    return RuleSet(assembly)


def _build(recipe: PortableRecipe) -> RuleSet:
    return RuleSet(recipe.assemble())


class RuleSet:
    """A game's rules, made by :func:`assemble`.

    It is immutable, and threads may share it. Unpickling one assembles it again from the same arguments.
    """

    __slots__ = ("__weakref__", "_engine")

    def __init__(self, assembly: Assembly, wrap: Wrap | None = None, through_pluggy: bool = False) -> None:
        dispatcher = Dispatcher(assembly.hooks, assembly.rules, wrap, through_pluggy)
        self._engine = Engine(self, assembly, dispatcher, explore)

    def __reduce__(self) -> tuple[Any, ...]:
        return _build, (self._engine.assembly.recipe,)

    def __repr__(self) -> str:
        return f"<RuleSet {self.name}: {len(self.running_order)} rules>"

    @translating
    def start(
        self,
        scenario: ScenarioLike = None,
        seed: int | str | None = None,
        *,
        board: Board | None = None,
        units: Iterable[Unit] | None = None,
    ) -> State:
        """The first state.

        :param scenario: A bundled name, the path of a TOML or JSON file, or a mapping. None is the default
            scenario, or an empty one if both ``board`` and ``units`` are given.
        :param seed: A chosen seed can be guessed, so a server gives none and gets 128 random bits.
        :param board: The host's own board, in place of the scenario's.
        :param units: The host's own units, in place of the scenario's.
        """
        found = starting_scenario(self._engine, scenario, board, units)
        return start(self._engine, found, seed_text(seed), board)

    def scenario(self, scenario: ScenarioLike = None) -> Scenario:
        """Read a scenario and check its types once, so that ``start`` can use it many times."""
        return find_scenario(self._engine, scenario)

    def actors(self, state: State, side: str | None = None) -> tuple[str, ...]:
        """The ids that may give an order now, or only one side's. There are none once the game has ended."""
        actors = acting(Turn(self._engine, state))
        if side is None:
            return tuple(actors)
        side = self._side(state, side)
        return tuple(actor for actor, owner in actors.items() if owner == side)

    def question(self, state: State) -> OpenQuestion | None:
        """The question that must be answered before play goes on, or None.

        Show other sides only its ``side``, since its text and options may be secret.
        """
        pause = pause_of(Turn(self._engine, state).before)
        return None if pause is None else translated(pause.question, self._engine)

    def max_orders(self, state: State, actor: str) -> int:
        """How many orders the actor may give in this step."""
        return max_orders(Turn(self._engine, state), actor)

    def legal_orders(self, state: State, actor: str) -> Sequence[Order]:
        """The actor's legal orders. There is at least one, and they always come in the same sequence.

        :raises IllegalOrder: If it is not one of the ``actors``.
        """
        try:
            return legal_orders(self._engine, Turn(self._engine, state), actor)
        except IllegalOrder as error:
            raise translated(error, self._engine) from None

    @translating
    def parse(self, state: State, text: str | Mapping[str, Any], side: str | None = None) -> Order:
        """Read an order from text or JSON data, without checking that it is legal.

        :raises UnreadableOrder: If it cannot be read as an order.
        """
        return parse_order(self._engine, state, text, self._side(state, side))

    def describe(self, state: State, order: OrderLike) -> dict[str, Any]:
        """The order as JSON data: its ``type``, ``actor``, ``text``, and fields such as ``target``.

        Every call that takes an order's text takes this data too.
        """
        order = self.parse(state, order) if isinstance(order, (str, Mapping)) else order
        return describe_order(self._engine, state, order)

    @translating
    def check(self, state: State, orders: Orders, side: str | None = None) -> list[Refusal]:
        """Check one order or several, and return a refusal for each that is illegal."""
        turn = Turn(self._engine, state)
        _, refusals = admit(self._engine, turn, read_orders(self._engine, state, orders, side))
        return refusals

    @translating
    def advice(self, state: State, orders: Orders, side: str) -> list[Refusal]:
        """Notes on a side's orders that are legal but futile, from what it knows.

        Each has the form of a refusal. One about an actor's default order has the ``index`` -1.
        """
        known = self._side(state, str(side))
        assert known is not None
        return advice(self._engine, state, read_orders(self._engine, state, orders, known), known)

    def step(
        self,
        state: State,
        orders: Orders = (),
        lenient: bool = False,
        events: bool = True,
        trace: bool = False,
        *,
        rng: Rng | None = None,
        answer: Answerer | None = None,
    ) -> Result:
        """Play one step, or answer the open question. An actor with no order takes the default.

        :param orders: Orders or their text: a list, or a mapping from each side to a list for its own units.
            The key None holds orders that may be for any side's.
        :param lenient: Drop each illegal order and report it in an event, rather than raise.
        :param events: False saves the work of recording them, and changes nothing else.
        :param trace: Have events show how they were worked out, such as a hit's amount after each stage.
        :param rng: Dice to use instead of the state's own, which then stay where they are.
        :param answer: A function from an :class:`OpenQuestion` to one of its options, to go on through the
            step's questions rather than stop at the first.
        :raises IllegalOrder: With every refusal. Nothing is played.
        """
        engine = self._engine
        run = Run(rng, events, trace, answer and translated_answerer(answer, engine))
        try:  # As `translating` does, without its cost in a host's inner loop.
            return translated(step(engine, state, read_orders(engine, state, orders), lenient, run), engine)
        except (IllegalOrder, UnreadableOrder) as error:
            translated(error, engine)
            raise

    @translating
    def apply(
        self,
        state: State,
        order: OrderLike,
        events: bool = True,
        trace: bool = False,
        *,
        rng: Rng | None = None,
        answer: Answerer | None = None,
    ) -> Result:
        """Carry out an order reserved for the host, such as to spawn a unit. It takes nobody's turn."""
        return apply(self._engine, state, read_order(self._engine, order), Run(rng, events, trace, answer))

    def arrange(self, state: State, units: Iterable[UnitEntry], board: Board | None = None) -> State:
        """The same dice, turn and game fields, with these units and this board in place of the state's own.

        It is for a tool that keeps the position elsewhere, as a :class:`~rulewright.kit.Kit` does. No rule
        runs, and the sides are those of the units. Values are checked as when a rule writes them.
        """
        return arrange(
            self._engine, Turn(self._engine, state).before, units, NO_BOARD if board is None else board
        )

    @translating
    def act(
        self,
        state: State,
        action: Callable[[Turn], T],
        *,
        rng: Rng | None = None,
        answer: Answerer | None = None,
        trace: bool = False,
    ) -> Branch[T]:
        """Run ``action(draft)`` in place of a step, and then its triggers and ``clean_up``.

        :param answer: Answers questions as in :meth:`step`. Without it, each gets its first option.
        """
        result, value = act(self._engine, state, action, Run(rng, True, trace, answer))
        return Branch(result.state, result.events, _CERTAIN, value)

    @translating
    def explore(
        self, state: State, action: Callable[[Turn], T], *, answer: Answerer | None = None
    ) -> list[Branch[T]]:
        """Every way that :meth:`act` can go, likeliest first."""
        return explore(self._engine, state, action, None, False, answer)

    @translating
    def playout(self, state: State, seed: int | str | None, steps: int | None = None) -> State:
        """The state that uniformly random legal orders lead to, after so many steps or at the game's end.

        Each actor in turn takes ``choice`` of its ``legal_orders`` from one ``SeededRng(seed)``, and the game
        rolls the state's own dice. It is quicker than ``step``, since it does not check those orders again.
        """
        return playout(self._engine, state, seed_text(seed), steps)

    @translating
    def query(
        self,
        state: State | None,
        hook: Hook[..., Any, T] | Callable[[Turn, Any], T],
        subject: object = None,
        *,
        side: str | None = None,
    ) -> T:
        """Run any hook read-only and give its answer. With no state, its rules see an empty one.

        :param hook: A hook, or a plain function of ``(turn, subject)`` that works an answer out from hooks.
        :param side: Leave out the units that this side cannot see, as its listings do.
        """
        turn = Turn(self._engine, EMPTY if state is None else state)
        if side is not None:
            turn = as_seen_by(turn, self._side(turn.before, side))
        if isinstance(hook, Hook):
            return turn.call(hook, subject)
        if not callable(hook):
            raise RulewrightError(f"A query takes a hook or a function, not {quote(hook)}.")
        return hook(turn, subject)

    @translating
    def odds(
        self,
        state: State,
        orders: Orders = (),
        limit: int | None = None,
        *,
        events: bool = True,
        trace: bool = False,
        answer: Answerer | None = None,
        side: str | None = None,
        samples: int | None = None,
    ) -> list[Branch[None]]:
        """Every way that the step can end, likeliest first. It says nothing about the real dice.

        Branches are merged if they reach the same state with the same events, apart from numbers such as the
        face of a die, which the merged events then lack. An order that is reserved for the host is played as
        by :meth:`apply`.

        In a game with secrets, the odds are those of ``side``, or of the one side in a mapping of orders, and
        ``events_for`` serves only that side. With no side they are the host's, and know every secret.

        :param limit: The most ways to follow, before merging. The default is the ``branches`` limit.
        :param events: False saves the work of recording events and of merging, so ways may repeat a state.
        :param answer: Answers questions as in :meth:`step`. Without it, a way ends at its first question.
        :param side: Give the chances as this side knows them, over all that it may guess of what is hidden.
            A rival that must give an order in this step, and has none, is as likely to give any legal one.
        :param samples: With a side, take so many guesses rather than every one.
        :raises TooManyOutcomes: Past the limit.
        """
        given = read_orders(self._engine, state, orders)
        known = self._side(state, implied_side(self._engine, given) if side is None else side)
        return step_odds(self._engine, state, given, known, samples, limit, Run(None, events, trace, answer))

    def view(
        self, state: State, side: str | None = None, *, everything: bool = False, language: str | None = None
    ) -> dict[str, Any]:
        """JSON data that is safe to send to that side, or with no side to a spectator.

        :param everything: Hide nothing, for the host alone.
        :param language: The language of the outcome's ``reason`` and the question's ``sentence``.
        """
        if language is not None:
            self.language(language)  # An unknown one is refused now, and not once the game has ended.
        side = self._side(state, side)
        return build_view(self._engine, translated(state, self._engine), side, everything, language)

    def language(self, code: str | None, *own: Translations) -> Language:
        """One of the :attr:`languages`, or with None English, for a tool's own words and the game's names.

        :param own: The tool's catalogues, which the rule set's override.
        """
        return catalogues_of(self._engine).language(code, own)

    @translating
    def reseed(
        self, state: State, seed: int | str | None, side: str | None = None, *, limit: int | None = None
    ) -> State:
        """The same position with a new seed. With a side, what it cannot see is also replaced by a guess.

        :param limit: The most replays of a paused step. The default is the ``guesses`` limit.
        :raises RuleError: If no ``guess_hidden`` rule guesses a field that is hidden from the side.
        :raises NoGuess: If a question is open, and no guess at the step's secrets fits what the side
            has seen of it.
        """
        return reseed(self._engine, state, seed_text(seed), self._side(state, side), limit)

    def dump(self, state: State) -> dict[str, Any]:
        """The whole state, its secret seed included, as versioned JSON data."""
        from .._services.storage import state_writer  # Here, to keep `import rulewright` light.

        if not isinstance(state, State):
            raise not_a_state(state)
        return state_writer.dump(self._engine, state)

    @translating
    def load(
        self, data: Mapping[str, Any], *, board: Board | None = None, allow_changes: bool = False
    ) -> State:
        """The state that was dumped. Under another version of a plugin, it is upgraded.

        :param board: The host's own board. Without it, the state gets a :class:`GraphBoard` of the same map.
        :param allow_changes: Load it although these rules or settings are not those that it was dumped under.
        :raises InvalidData: If the data is damaged, was dumped under rules that play differently, or holds
            state that no assembled rule owns.
        """
        from .._services.storage import state_reader  # Here, to keep `import rulewright` light.

        return state_reader.load(self._engine, data, board, allow_changes)

    @property
    def name(self) -> str:
        """The game's name."""
        return self._engine.name

    @property
    def doc(self) -> str:
        """The game's description, from its manifest."""
        return self._engine.assembly.doc

    @property
    def languages(self) -> tuple[str, ...]:
        """The codes of the languages that have a catalogue, and ``en``."""
        return catalogues_of(self._engine).codes()

    @property
    def simultaneous(self) -> bool:
        """Whether a step takes a whole turn's orders, rather than one order."""
        return self._engine.assembly.simultaneous

    @property
    def running_order(self) -> tuple[Rule, ...]:
        """Every rule, hook by hook, in the order in which they run."""
        return self._engine.assembly.rules

    @property
    def settings(self) -> Mapping[str, Any]:
        """Every setting's value, by name."""
        return MappingProxyType(self._engine.settings)

    @property
    def limits(self) -> Mapping[str, int]:
        """Every limit's value, by name."""
        return MappingProxyType(self._engine.limits)

    @property
    def order_types(self) -> Mapping[str, type[Order]]:
        """The order classes, by ``type``."""
        return MappingProxyType(self._engine.order_types)

    def declared(self, kind: type[D], *, removed: bool = False) -> Mapping[str, D]:
        """The declarations of a class by name, such as ``rules.declared(rw.Setting)``."""
        return self._engine.declared(kind, removed)

    @property
    def declarations(self) -> tuple[Declaration, ...]:
        """Every declaration, even events or reasons that share a name, of which ``declared`` gives one."""
        return tuple(self._engine.assembly.declarations.active)

    def owner(self, declaration: Declaration | type[Order]) -> str | None:
        """The id of the rule or the name of the plugin that brings something, or None if none does."""
        return self._engine.assembly.declarations.owners.get(id(declaration))

    def convert(self, data: object, kind: type[T], source: str = "data") -> T:
        """JSON data as a value of a type, read as strictly as a scenario is. Errors name it as ``source``."""
        engine = self._engine
        return convert(bounded_copy(data, source, engine.limits), kind, source, converter_of(engine))

    def to_data(self, value: object, kind: Any) -> Any:
        """A value of a type as JSON data, from which :meth:`convert` gives it back.

        :raises RuleError: If the value is not of that type.
        """
        try:
            return writer_of(self._engine).stored(value, kind)
        except Mistakes as mistakes:
            raise RuleError(str(mistakes.problems()[0])) from None

    def cached(self, function: Callable[..., T], *args: Hashable) -> T:
        """``function(rules, *args)``, worked out once for this rule set. Treat the result as read-only."""
        result: T = self._engine.cached(_call_with_ruleset, function, *args)
        return result

    def changed(
        self,
        add: Iterable[object] = (),
        without: Iterable[str] = (),
        settings: Mapping[str, Any] | None = None,
    ) -> RuleSet:
        """Another rule set, assembled as this one was and with these changes too."""
        old = self._engine.assembly.recipe
        # A loaded match gives every setting, and one at its default must not hold its rule in place.
        merged = {**self._engine.assembly.own_settings, **renamed(settings or {}, self.declared(Setting))}
        return assemble(
            old.game, (*old.add, *several(add)), (*old.without, *several(without)), merged, limits=old.limits
        )

    def instrumented(
        self,
        wrap: Callable[[Rule, Callable[..., Any]], Callable[..., Any]] | None = None,
        *,
        through_pluggy: bool = False,
    ) -> RuleSet:
        """The same rules, for a tool that watches them run. States pass freely between the two.

        :param wrap: Given each rule and its function, it returns the function to call instead.
        :param through_pluggy: Call every hook through pluggy, rather than through the chains bound from it.
        """
        return RuleSet(self._engine.assembly, wrap, through_pluggy)

    def _side(self, state: State, side: str | None) -> str | None:
        """A side's name as the state has it, however it was typed."""
        turn = Turn(self._engine, state)
        found = side if side is None or side in state.sides else find_side(turn, side)
        if isinstance(found, Refusal):
            raise RulewrightError(found.message)
        return found


def _call_with_ruleset(engine: Engine, function: Callable[..., T], *args: Hashable) -> T:
    return function(engine.ruleset, *args)
