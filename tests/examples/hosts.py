"""Loading the example hosts, which are scripts with dependencies of their own."""

import importlib.util
import runpy
from pathlib import Path
from types import SimpleNamespace

from prerequisites import lacking

EXAMPLES = Path(__file__).parents[2] / "examples"


def load(name, *needs):
    for module in needs:
        if importlib.util.find_spec(module) is None:
            lacking(module)
    return SimpleNamespace(**runpy.run_path(str(EXAMPLES / "hosts" / f"{name}.py")))
