"""Bots for any rule set, and the way to ask one for its orders."""

from ._lookahead import lookahead
from ._mcts import mcts, tree_search
from ._players import available, choose, find
from ._random import random

__all__ = ["available", "choose", "find", "lookahead", "mcts", "random", "tree_search"]
