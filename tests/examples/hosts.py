"""Loading and running the example hosts, which are scripts with dependencies of their own."""

import importlib.util
import os
import runpy
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from prerequisites import lacking

EXAMPLES = Path(__file__).parents[2] / "examples"


def load(name, *needs):
    for module in needs:
        if importlib.util.find_spec(module) is None:
            lacking(module)
    return SimpleNamespace(**runpy.run_path(str(EXAMPLES / "hosts" / f"{name}.py")))


@contextmanager
def running(name, *options):
    """Start a server on loopback, and give a client and the process. Its workers are killed with it."""
    import httpx

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, EXAMPLES / "hosts" / f"{name}.py", "--port", str(port), *options]
    # Each request has a connection of its own, so that any worker may take it.
    client = httpx.Client(
        base_url=f"http://127.0.0.1:{port}", headers={"Connection": "close"}, timeout=60, trust_env=False
    )
    with client, subprocess.Popen(command, stdout=subprocess.PIPE, text=True, process_group=0) as process:
        try:
            for _ in range(600):
                try:
                    client.get("/")
                    break
                except httpx.ConnectError:
                    time.sleep(0.1)
            yield client, process
        finally:
            os.killpg(process.pid, signal.SIGKILL)
