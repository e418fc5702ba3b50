"""Loading the example hosts, which are scripts with dependencies of their own."""

import importlib.util
import os
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


def lacking(what):
    """Skip for want of an optional dependency, except in CI, which has them all."""
    if os.environ.get("CI") == "true":
        pytest.fail(f"{what} is not installed.")
    pytest.skip(f"{what} is not installed.", allow_module_level=True)


def load(name, *needs):
    for module in needs:
        if importlib.util.find_spec(module) is None:
            lacking(module)
    return SimpleNamespace(**runpy.run_path(str(EXAMPLES / "hosts" / f"{name}.py")))
