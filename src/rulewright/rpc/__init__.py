"""JSON-RPC 2.0 for clients in any language, and the JSON Schema of what they send and receive."""

from ._limits import LIMITS
from ._schema import schema
from ._session import Session

__all__ = ["LIMITS", "Session", "schema"]
