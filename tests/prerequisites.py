"""What to do when a test needs something that is not on this machine."""

import os

import pytest


def lacking(what):
    """Skip the test or its module, except in CI, which must have everything."""
    if os.environ.get("CI") == "true":
        pytest.fail(f"{what} is not installed.")
    pytest.skip(f"{what} is not installed.", allow_module_level=True)
