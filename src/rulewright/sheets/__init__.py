"""Order sheets as players send them: split into sides, turns and lines, then checked and played."""

from ._check import check
from ._play import play
from ._read import parse, read
from ._sheet import Entry, Mistake, Sheet, SheetError

__all__ = ["Entry", "Mistake", "Sheet", "SheetError", "check", "parse", "play", "read"]
