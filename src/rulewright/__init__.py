"""Rulewright: write a game's rule once, and it takes effect everywhere."""

from . import hooks
from ._board import Board
from ._boards import GraphBoard, HexBoard, SquareBoard
from ._declarations import Bot, Declaration, NamedScenario, Plugin, bot
from ._entries import UnitEntry, UnitValues
from ._errors import (
    AssemblyError,
    FileError,
    IllegalOrder,
    InvalidData,
    LimitExceeded,
    Mismatch,
    MissingPlugin,
    NewerFormat,
    Problem,
    RuleError,
    RulewrightError,
    TooManyOutcomes,
    UnreadableOrder,
    culprit,
)
from ._events import Event, EventType
from ._fields import REQUIRED, Field, GameField, Limit, ScenarioField, Setting, UnitField
from ._files import read_data, read_text, write_text
from ._hook import Hook, hook
from ._match import Match
from ._match_file import Record, Submitted
from ._order import Batch, Line, Listing, Order
from ._picture import Picture
from ._plugins import installed
from ._refusals import Reason, Refusal
from ._rng import Rng, ScriptedRng, SeededRng
from ._rule import Rule, hookimpl, rule
from ._ruleset import RuleSet, assemble
from ._scenario import Scenario, ScenarioSource
from ._sketch import Sketch
from ._state import Branch, Outcome, Result, State
from ._text import Names, fold
from ._turn import Turn
from ._unit import Piece, Unit
from ._values import FrozenMap, Number, plain
from ._view import View

__version__ = "0.1.0"

__all__ = [
    "REQUIRED",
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
    "Order",
    "Outcome",
    "Picture",
    "Piece",
    "Plugin",
    "Problem",
    "Reason",
    "Record",
    "Refusal",
    "Result",
    "Rng",
    "Rule",
    "RuleError",
    "RuleSet",
    "RulewrightError",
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
    "TooManyOutcomes",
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
    "plain",
    "read_data",
    "read_text",
    "rule",
    "write_text",
]
