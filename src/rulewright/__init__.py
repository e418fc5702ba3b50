"""Rulewright: write a game's rule once, and it takes effect everywhere."""

from . import _old_pickles, hooks
from ._assembly.discover import installed
from ._base.declarations import Declaration
from ._base.errors import (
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
from ._base.fields import REQUIRED, Field, GameField, Limit, ScenarioField, Setting, UnitField, UnitValues
from ._base.names import Names, fold, printable
from ._base.values import FrozenMap, Number, plain
from ._data.files import read_data, read_text, write_text
from ._host.history import Record, Submitted
from ._host.match import Match
from ._host.ruleset import RuleSet, assemble
from ._model.board import Board
from ._model.boards import GraphBoard, HexBoard, SquareBoard, Terrain
from ._model.events import Event, EventType
from ._model.language import Language, Translations
from ._model.order import Batch, Line, Listing, Order
from ._model.question import Answer, OpenQuestion, Question
from ._model.refusals import IllegalOrder, Reason, Refusal, UnreadableOrder
from ._model.rng import Rng, ScriptedRng, SeededRng
from ._model.state import Branch, Outcome, Result, State
from ._model.template import order
from ._model.unit import Piece, Unit
from ._model.unit_entry import UnitEntry
from ._rules.hook import Hook, hook
from ._rules.picture import Picture
from ._rules.plugin import Bot, NamedScenario, Plugin, bot
from ._rules.rule import Rule, hookimpl, rule
from ._rules.scenario import Scenario, ScenarioSource
from ._rules.sketch import Sketch
from ._rules.turn import Turn
from ._rules.view import View

__version__ = "0.2.0"

__all__ = [
    "REQUIRED",
    "Answer",
    "AssemblyError",
    "Batch",
    "Board",
    "Bot",
    "Branch",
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
    "Number",
    "OpenQuestion",
    "Order",
    "Outcome",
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
    "Scenario",
    "ScenarioField",
    "ScenarioSource",
    "ScriptedRng",
    "SeededRng",
    "Setting",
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

_old_pickles.register()
