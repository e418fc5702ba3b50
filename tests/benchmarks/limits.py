"""The time and memory that it takes to refuse input past each limit, each in a process of its own."""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

import rulewright as rw
from robustness.excess import CASES


def refuse(name):
    limit, case = CASES[name]
    with tempfile.TemporaryDirectory() as folder:
        call, start = case(Path(folder)), time.process_time()
        try:
            call()
        except rw.LimitExceeded as error:
            limit = error.limit
        else:
            limit = "NOT REFUSED"
        seconds = time.process_time() - start
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(f"{seconds:5.2f} s {megabytes:5.0f} MB  {limit:13} {name.replace('_', ' ')}")


if __name__ == "__main__":
    if sys.argv[1:]:
        refuse(sys.argv[1])
    else:
        print("CPU time of the refusal, and the process's peak memory.", flush=True)
        for name in CASES:
            subprocess.run([sys.executable, __file__, name], check=True)
