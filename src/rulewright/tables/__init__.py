"""Tables of named rows, such as a game's monsters, in CSV files and Excel workbooks.

They are read as people save them: with any separator, decimal mark or letter case, and with a title above the
header. Workbooks need the extra ``tables``.
"""

from ._files import holds_tables
from ._layout import Layout
from ._read import Contents, Row, read
from ._write import write

__all__ = ["Contents", "Layout", "Row", "holds_tables", "read", "write"]
