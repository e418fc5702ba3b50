import argparse
import gc
import re
import signal
import zlib

import pytest
from hypothesis import HealthCheck, settings

# No deadlines, since speed is measured in benchmarks; and the same examples on every run.
settings.register_profile(
    "project", deadline=None, derandomize=True, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("project")

# A shell starts a background job with Ctrl-C ignored. The commands that tests interrupt would inherit that.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)

# These lean on what changes between versions of Python and of libraries: annotations, signatures, pickles,
# the start method of processes, and the readers of files.
IN_EVERY_SLICE = (
    "tests/core/",
    "tests/expedition/test_tables.py",
    "tests/maps/",
    "tests/release/",
    "tests/simulation/test_workers.py",
    "tests/storage/",
)


def k_of_n(text):
    found = re.fullmatch(r"(\d+)/(\d+)", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise argparse.ArgumentTypeError(f"give K/N with K from 1 to N, such as 2/3, not {text!r}")
    return int(found[1]), int(found[2])


def pytest_addoption(parser):
    parser.addoption(
        "--slice",
        type=k_of_n,
        metavar="K/N",
        help="the Kth of N slices of the slow tests, with the quick ones that depend on versions; 1/1 is all",
    )
    parser.addoption(
        "--thorough", action="store_true", help="give the slow tests on random input many more cases"
    )


@pytest.fixture
def thorough(pytestconfig):
    return pytestconfig.getoption("thorough")


def pytest_collection_modifyitems(config, items):
    """A test's slice follows from its own id, so that adding a test moves no other."""
    if not config.getoption("slice"):
        return
    k, n = config.getoption("slice")
    kept, others = [], []
    for item in items:
        if item.get_closest_marker("slow"):
            ours = zlib.crc32(item.nodeid.encode()) % n == k - 1
        else:
            ours = n == 1 or item.nodeid.startswith(IN_EVERY_SLICE)
        (kept if ours else others).append(item)
    config.hook.pytest_deselected(items=others)
    items[:] = kept


def pytest_collection_finish():
    """Spare the garbage collector from searching every imported library and test, again and again."""
    gc.freeze()
