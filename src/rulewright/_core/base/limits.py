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
SPARE_ORDERS = Limit(
    "spare_orders", 100, "Orders that are read from one side in a step, beyond ten for each that it can give."
)
REACTIONS = Limit(
    "reactions", 10_000, "Events that triggers emit, or passes of clean-up, in one run of them."
)
QUESTIONS = Limit("questions", 1_000, "Questions in one step.")
GUESSES = Limit("guesses", 2_000, "Replays of a paused step in which reseed looks for one that fits.")
PLAYOUT_STEPS = Limit("playout_steps", 100_000, "Steps in a playout that was given no number of them.")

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
    SPARE_ORDERS,
    REACTIONS,
    QUESTIONS,
    GUESSES,
    PLAYOUT_STEPS,
)


def allowed(limit: Limit, limits: Mapping[str, int] | None) -> int:
    """The limit's value under a host's choices."""
    return limits.get(limit.name, limit.default) if limits else limit.default


def enforce(limit: Limit, limits: Mapping[str, int] | None, count: int, what: str) -> None:
    """Raise if the count is past the limit. In ``what``, ``{}`` stands for the count."""
    if count > allowed(limit, limits):
        raise limit.exceeded(allowed(limit, limits), what.replace("{}", f"{count:,}"))
