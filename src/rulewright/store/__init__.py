"""Matches in an SQL database, shared safely between processes. It needs the extra ``store``."""

import rulewright as rw

try:
    from ._database import StoreError
except ImportError:
    raise rw.RulewrightError(
        'The store needs the extra store. In a clone of Rulewright, run: pip install ".[store]"'
    ) from None
from ._store import MatchExists, Store, UnknownMatch

__all__ = ["MatchExists", "Store", "StoreError", "UnknownMatch"]
