"""Work for later. The queue is a table in the database, and Celery's messages only wake the workers."""

from .beat import next_beat
from .computing import compute
from .definitions import every, job
from .queue import enqueue

__all__ = ["compute", "enqueue", "every", "job", "next_beat"]
