"""How long a mute or a ban lasts, and how its end is told."""

from datetime import UTC, datetime, tzinfo

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

# A date rather than a flag, so that one comparison serves every term.
FOR_GOOD = datetime(9000, 1, 1, tzinfo=UTC)


def is_running(until: datetime | None) -> bool:
    return until is not None and until > timezone.now()


def in_words(until: datetime, zone: tzinfo = UTC) -> str:
    if until >= FOR_GOOD:
        return _("for good")
    return _("until %(time)s") % {"time": date_format(until.astimezone(zone), "j E Y, H:i T")}
