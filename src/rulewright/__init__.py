"""Rulewright: write a game's rule once, and it takes effect everywhere."""

import typing as _typing

from . import hooks
from ._core.assembly.discover import installed
from ._core.base.declarations import Declaration
from ._core.base.errors import (
    AssemblyError,
    FileError,
    InvalidData,
    LimitExceeded,
    Mismatch,
    MissingPlugin,
    NewerFormat,
    Problem,
    RuleError,
    RulewrightError,
    RulewrightWarning,
    TooManyOutcomes,
    culprit,
)
from ._core.base.fields import (
    REQUIRED,
    Field,
    GameField,
    Limit,
    ScenarioField,
    Setting,
    UnitField,
    UnitValues,
)
from ._core.base.names import Names, fold, printable
from ._core.base.values import FrozenMap, Number, plain
from ._core.model.board import Board
from ._core.model.events import Event, EventType
from ._core.model.order import Batch, Line, Listing, Order
from ._core.model.question import Answer, OpenQuestion, Question
from ._core.model.refusals import IllegalOrder, Reason, Refusal, UnreadableOrder
from ._core.model.rng import Rng, ScriptedRng, SeededRng
from ._core.model.state import Branch, Outcome, Result, State
from ._core.model.unit import Piece, Unit
from ._core.model.unit_entry import UnitEntry
from ._core.rules.hook import Hook, hook
from ._core.rules.plugin import NamedScenario, Plugin
from ._core.rules.rule import Rule, hookimpl, rule
from ._core.rules.scenario import Scenario, ScenarioSource
from ._core.rules.turn import Turn
from ._core.rules.view import View
from ._host.bot import Bot, bot
from ._host.matches.history import Record, Submitted
from ._host.ruleset import RuleSet, assemble
from ._services.atomic_writes import write_text
from ._services.boards import GraphBoard, HexBoard, SquareBoard, Terrain
from ._services.files import read_data, read_text
from ._services.guessing.paused_step import NoGuess
from ._services.languages.language import Language, Translations
from ._services.pictures import Picture
from ._services.short_forms.decorator import order
from ._services.short_forms.fields import CellField, SideField
from ._services.short_forms.form import OrderForm, Phases
from ._services.sketches import Sketch
from ._services.storage.saved_state import SavedState
from ._services.storage.values.json_schemas import JsonSchemas
from ._services.verbs import Verb

if _typing.TYPE_CHECKING:
    from ._host.matches.match import Match
else:

    def __getattr__(name):
        """Import matches, with their readers and writers, only for a program that uses them."""
        if name != "Match":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from ._host.matches.match import Match

        globals()[name] = Match
        return Match

    def __dir__():
        return sorted({*globals(), *__all__})


__version__ = "0.3.0"

__all__ = [
    "REQUIRED",
    "Answer",
    "AssemblyError",
    "Batch",
    "Board",
    "Bot",
    "Branch",
    "CellField",
    "Declaration",
    "Event",
    "EventType",
    "Field",
    "FileError",
    "FrozenMap",
    "GameField",
    "GraphBoard",
    "HexBoard",
    "Hook",
    "IllegalOrder",
    "InvalidData",
    "JsonSchemas",
    "Language",
    "Limit",
    "LimitExceeded",
    "Line",
    "Listing",
    "Match",
    "Mismatch",
    "MissingPlugin",
    "NamedScenario",
    "Names",
    "NewerFormat",
    "NoGuess",
    "Number",
    "OpenQuestion",
    "Order",
    "OrderForm",
    "Outcome",
    "Phases",
    "Picture",
    "Piece",
    "Plugin",
    "Problem",
    "Question",
    "Reason",
    "Record",
    "Refusal",
    "Result",
    "Rng",
    "Rule",
    "RuleError",
    "RuleSet",
    "RulewrightError",
    "RulewrightWarning",
    "SavedState",
    "Scenario",
    "ScenarioField",
    "ScenarioSource",
    "ScriptedRng",
    "SeededRng",
    "Setting",
    "SideField",
    "Sketch",
    "SquareBoard",
    "State",
    "Submitted",
    "Terrain",
    "TooManyOutcomes",
    "Translations",
    "Turn",
    "Unit",
    "UnitEntry",
    "UnitField",
    "UnitValues",
    "UnreadableOrder",
    "Verb",
    "View",
    "assemble",
    "bot",
    "culprit",
    "fold",
    "hook",
    "hookimpl",
    "hooks",
    "installed",
    "order",
    "plain",
    "printable",
    "read_data",
    "read_text",
    "rule",
    "write_text",
]
