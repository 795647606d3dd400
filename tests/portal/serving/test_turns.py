import threading
import time

from portal.serving.turns import TurnTaking
from tests.clients import PATIENCE


def test_a_short_job_is_over_when_it_has_been_submitted():
    with TurnTaking(PATIENCE) as thread:
        assert thread.submit(time.sleep, 0.05).done()
        assert isinstance(thread.submit(int, "not a number").exception(timeout=0), ValueError)


def test_a_long_job_is_waited_for_once_and_turns_resume_after_it(monkeypatch):
    gate, waits, done = threading.Event(), [], []
    with TurnTaking(0.01) as thread:
        long_job = thread.submit(gate.wait, PATIENCE)
        exception = long_job.exception
        monkeypatch.setattr(
            long_job, "exception", lambda timeout: waits.append(timeout) or exception(timeout)
        )

        behind = [thread.submit(done.append, number) for number in range(3)]
        assert (waits, done) == ([0, 0, 0], [])

        behind[1].cancel()
        gate.set()
        long_job.result(PATIENCE)
        monkeypatch.setattr(thread, "_patience", PATIENCE)
        thread.submit(done.append, 3)
        assert done == [0, 2, 3]
