import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from core.processes import NICENESS, ProcessPool
from tests.clients import PATIENCE

ABRUPT_EXIT = """
import os
from core.processes import ProcessPool
pool = ProcessPool(workers=1)
print(pool.submit(eval, "'django' in __import__('sys').modules").result(), flush=True)
%s
os._exit(0)
"""
KEEP_IT_BUSY = """
import time
job = pool.submit(time.sleep, 3600)
while not job.running():
    time.sleep(0.01)
"""


@pytest.mark.parametrize("last_words", ["", KEEP_IT_BUSY], ids=["idle", "busy"])
def test_a_pool_needs_no_django_and_ends_with_its_parent_without_a_word(last_words):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONWARNINGS"}
    command = [sys.executable, "-c", ABRUPT_EXIT % last_words]

    # This returns only when the worker and the tracker, which share the pipes, have ended too.
    done = subprocess.run(command, capture_output=True, text=True, env=environment, timeout=PATIENCE)

    assert (done.stdout, done.stderr) == ("False\n", "")


def test_workers_are_nice_and_a_killed_one_is_replaced():
    pool = ProcessPool(workers=1)
    assert pool.submit(os.nice, 0).result(PATIENCE) == min(19, os.nice(0) + NICENESS)

    with pytest.raises(OSError, match="Abnormal termination"):
        pool.submit(signal.raise_signal, signal.SIGKILL).result(PATIENCE)
    idle = pool.submit(os.getpid).result(PATIENCE)
    os.kill(idle, signal.SIGKILL)
    # A task that comes before the death is noticed may fail with it.
    with suppress(OSError, RuntimeError):
        pool.submit(os.getpid).result(PATIENCE)

    assert pool.submit(os.getpid).result(PATIENCE) != idle
