"""A process with a portal's settings, which calls the tests' functions for `tests.cluster.inside`.

Starting Django takes a hundred times as long as most calls, so it stays for the next.
"""

import gc
import json
import os
import pkgutil
import subprocess
import sys
import traceback
import weakref
from functools import lru_cache
from pathlib import Path

import django
from django.db import connections

CHECKOUT = Path(__file__).parents[1]


class Insider:
    def __init__(self, environment):
        self.process = subprocess.Popen(
            [sys.executable, "-m", __name__],
            env=environment,
            cwd=CHECKOUT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        weakref.finalize(self, self.process.communicate)

    def call(self, name, arguments):
        print(json.dumps([name, arguments]), file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        assert line, f"The process that was to call {name} has ended. Its last words are in stderr."
        failure, result = json.loads(line)
        assert not failure, failure
        return result


@lru_cache(maxsize=4)
def insider_for(variables):
    """`variables` are the items of an environment, as a frozen set."""
    return Insider(dict(variables))


def answer_calls():
    # Whatever the functions print must not be taken for an answer.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    gc.set_threshold(200_000)
    django.setup()
    for line in sys.stdin:
        name, arguments = json.loads(line)
        try:
            answer = json.dumps([None, pkgutil.resolve_name(name)(**arguments)])
        except Exception:
            answer = json.dumps([traceback.format_exc(), None])
        # By the next call, the database may have been restarted or replaced.
        for connection in connections.all():
            connection.close()
            if connection.vendor == "postgresql":
                connection.close_pool()
        print(answer, file=answers, flush=True)
    # Nothing is left to save, and taking Django apart is slow.
    os._exit(0)


if __name__ == "__main__":
    answer_calls()
