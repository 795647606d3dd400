import os
import subprocess
import sys

ABRUPT_EXIT = """
import os
from core.processes import ProcessPool
pool = ProcessPool(workers=1)
print(pool.submit(abs, -7).result(), flush=True)
os._exit(0)
"""


def test_a_pool_ends_with_its_parent_and_without_a_word():
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONWARNINGS"}

    # This returns only when the worker and the tracker, which share the pipes, have ended too.
    done = subprocess.run(
        [sys.executable, "-c", ABRUPT_EXIT], capture_output=True, text=True, env=environment
    )

    assert (done.stdout, done.stderr) == ("7\n", "")
