"""Where a database's own error for a full disk becomes `DiskFull`."""

from types import TracebackType

from django.db.utils import DatabaseErrorWrapper

from core import full_disk


class ErrorWrapper(DatabaseErrorWrapper):
    """Django puts this around every connection, statement and commit."""

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        if full_disk.is_cause_of(error):
            full_disk.note_refusal()
            raise full_disk.DiskFull(full_disk.FOR_HOSTS) from error
        super().__exit__(kind, error, traceback)
