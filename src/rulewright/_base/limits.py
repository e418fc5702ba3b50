"""The core's limits. Each is far above real use, and input past one is refused at once."""

from collections.abc import Mapping

from .fields import Limit

FILE_BYTES = Limit("file_bytes", 1_000_000, "Bytes in a scenario, catalogue or order sheet.")
SAVE_BYTES = Limit("save_bytes", 16_000_000, "Bytes in a saved match.")
NESTING = Limit("nesting", 32, "Levels of tables and lists in any data.")
NUMBER = Limit("number", 10**9, "The size of a number in a scenario, catalogue or setting.")
CELLS = Limit("cells", 20_000, "Cells on a board.")
UNITS = Limit("units", 10_000, "Units in a state.")
ORDERS = Limit("orders", 20_000, "Orders given for one step.")
ORDER_LENGTH = Limit("order_length", 1_000, "Characters in one order.")
BRANCHES = Limit("branches", 10_000, "Ways through a step that odds follows.")
TRIGGERS = Limit("triggers", 50, "Depth of rules that call hooks whose rules call hooks.")

CORE_LIMITS = (
    FILE_BYTES,
    SAVE_BYTES,
    NESTING,
    NUMBER,
    CELLS,
    UNITS,
    ORDERS,
    ORDER_LENGTH,
    BRANCHES,
    TRIGGERS,
)


def allowed(limit: Limit, limits: Mapping[str, int] | None) -> int:
    """The limit's value under a host's choices."""
    return limits.get(limit.name, limit.default) if limits else limit.default


def enforce(limit: Limit, limits: Mapping[str, int] | None, count: int, what: str) -> None:
    """Raise if the count is past the limit. In ``what``, ``{}`` stands for the count."""
    if count > allowed(limit, limits):
        raise limit.exceeded(allowed(limit, limits), what.replace("{}", f"{count:,}"))
