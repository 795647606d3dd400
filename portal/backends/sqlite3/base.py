"""Django's SQLite backend, whose transactions queue for the write lock, and which knows a full disk."""

import threading

from django.db.backends.sqlite3 import base
from django.utils.functional import cached_property

from portal.backends.errors import ErrorWrapper

# SQLite's own waiters sleep ever longer between tries, so a run of jobs could keep a move out for a second.
_turn = threading.Lock()
# After this it is left to SQLite, which has a longer limit and the last word.
QUEUING_SECONDS = 2


class DatabaseWrapper(base.DatabaseWrapper):
    has_turn = False

    @cached_property
    def wrap_database_errors(self) -> ErrorWrapper:
        return ErrorWrapper(self)

    def set_autocommit(
        self, autocommit: bool, force_begin_transaction_with_broken_autocommit: bool = False
    ) -> None:
        """Every atomic block begins and ends here, unless its connection was closed."""
        if autocommit:
            self._end_turn()
        elif not self.has_turn:
            self.has_turn = _turn.acquire(timeout=QUEUING_SECONDS)
        try:
            super().set_autocommit(autocommit, force_begin_transaction_with_broken_autocommit)
        except BaseException:
            self._end_turn()
            raise

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._end_turn()

    def _end_turn(self) -> None:
        if self.has_turn:
            self.has_turn = False
            _turn.release()
