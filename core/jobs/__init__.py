"""Work for later. The queue is a table in the database, and Celery's messages only wake the workers."""

from .beat import next_beat
from .definitions import every, job
from .queue import enqueue

__all__ = ["enqueue", "every", "job", "next_beat"]
