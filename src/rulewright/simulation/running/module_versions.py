"""Telling whether two processes run the same version of the user's modules.

A worker of a cluster outlives a run, and keeps a module that it has imported even once the file is edited.
"""

from __future__ import annotations

import contextlib
import hashlib
import site
import sys
import sysconfig
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import ModuleType

_LIBRARIES = (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages())
_seen: dict[str, tuple[ModuleSpec, str]] = {}  # Reloading a module gives it a new spec.


def versions() -> dict[str, str]:
    """By module, a digest of its source as it was at the first call since the module was imported.

    It leaves out libraries, and the script and the rule files, which travel with a job.
    """
    found = {}
    for name, module in sys.modules.copy().items():
        spec = vars(module).get("__spec__") if type(module) is ModuleType else None
        if not spec or spec.name != name or type(spec.loader) is not SourceFileLoader:
            continue
        if spec.loader.path.startswith(_LIBRARIES) or name.partition(".")[0] == "rulewright":
            continue
        with contextlib.suppress(OSError):
            if name not in _seen or _seen[name][0] is not spec:
                lines = spec.loader.get_data(spec.loader.path).splitlines()  # Whatever their endings.
                _seen[name] = spec, hashlib.sha256(b"\n".join(lines)).hexdigest()
            found[name] = _seen[name][1]
    return found
