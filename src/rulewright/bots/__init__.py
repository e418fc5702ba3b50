"""Bots for any rule set, and the way to ask one for its orders."""

from ._players import available, choose, find, random

__all__ = ["available", "choose", "find", "random"]
