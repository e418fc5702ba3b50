"""Pickles name the module of each class and function, and those of 0.1.0 name modules that have moved."""

import sys
from types import ModuleType

from . import _assembly
from ._assembly import select
from ._assembly.recipe import Recipe
from ._assembly.rule_files import Source, SourceFile
from ._base import declarations, errors, fields, values
from ._host import history, match, ruleset
from ._model import board, boards, events, order, refusals, rng, state, unit
from ._rules import plugin, scenario


class _OldSourceFile(SourceFile):
    def __setstate__(self, parts: dict[str, str]) -> None:
        super().__init__(Source(parts["path"], parts["text"].encode()), {})


_MOVED = {
    "_board": [board],
    "_boards": [boards],
    "_declarations": [declarations, plugin],
    "_entries": [fields],
    "_errors": [errors, refusals],
    "_events": [events],
    "_fields": [fields],
    "_match": [match],
    "_match_file": [history],
    "_order": [order],
    "_plugins": [],
    "_refusals": [refusals],
    "_rng": [rng],
    "_ruleset": [ruleset],
    "_scenario": [scenario],
    "_selection": [select],
    "_state": [state],
    "_unit": [unit],
    "_values": [values],
}
_RENAMED = {"make_state": state.State, "SourceFile": _OldSourceFile}


def register() -> None:
    """Let ``pickle`` find matches, rule sets, states, errors and their parts under the old names."""
    vars(_assembly)["Recipe"] = Recipe
    for name, homes in _MOVED.items():
        old = sys.modules[f"{__package__}.{name}"] = ModuleType(f"{__package__}.{name}")
        for names in (*map(vars, homes), _RENAMED):
            vars(old).update({key: it for key, it in names.items() if not key.startswith("__")})
