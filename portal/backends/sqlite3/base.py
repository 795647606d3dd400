"""Django's SQLite backend, which tells a full disk from other errors."""

from django.db.backends.sqlite3 import base
from django.utils.functional import cached_property

from portal.backends.errors import ErrorWrapper


class DatabaseWrapper(base.DatabaseWrapper):
    @cached_property
    def wrap_database_errors(self) -> ErrorWrapper:
        return ErrorWrapper(self)
