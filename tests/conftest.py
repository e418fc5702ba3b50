import gc
import glob
import os
import shutil
import signal
import subprocess
import tempfile
import uuid

import pytest
from hypothesis import HealthCheck, settings

from prerequisites import lacking

# No deadlines, since speed is measured in benchmarks; and the same examples on every run.
settings.register_profile(
    "project", deadline=None, derandomize=True, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("project")

# A shell starts a background job with Ctrl-C ignored. The commands that tests interrupt would inherit that.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption(
        "--thorough", action="store_true", help="give the slow tests on random input many more cases"
    )


@pytest.fixture
def thorough(pytestconfig):
    return pytestconfig.getoption("thorough")


@pytest.fixture(scope="session")
def postgresql_server():
    """The folder of the socket of a PostgreSQL server, which runs until the tests end."""
    # Debian keeps the server's programs off the PATH.
    path = os.pathsep.join([os.environ["PATH"], *glob.glob("/usr/lib/postgresql/*/bin")])
    if not (found := shutil.which("pg_ctl", path=path)):
        lacking("PostgreSQL")
    user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def pg_ctl(*words):
            subprocess.run([found, "--silent", "--pgdata=data", *words], check=True, cwd=folder, user=user)

        pg_ctl("init", "--options=--username=postgres --auth=trust --encoding=UTF8 --no-locale --no-sync")
        pg_ctl("start", "--log=log", f"--options=-k {folder} -c listen_addresses= -c fsync=off")
        yield folder
        pg_ctl("stop", "--mode=immediate")


@pytest.fixture
def postgresql_url(postgresql_server):
    """The SQLAlchemy URL of a new, empty PostgreSQL database."""
    name = f"test_{uuid.uuid4().hex}"
    subprocess.run(["createdb", "--host", postgresql_server, "--username", "postgres", name], check=True)
    return f"postgresql+psycopg://postgres@/{name}?host={postgresql_server}"


def pytest_collection_finish():
    """Spare the garbage collector from searching every imported library and test, again and again."""
    gc.freeze()
