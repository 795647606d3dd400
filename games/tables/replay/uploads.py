"""Taking in a visitor's record, and forgetting it in time."""

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.limits import Limit
from games.engine import InvalidRecord, Record
from games.record_files import printable
from games.tables.errors import Refused
from games.tables.models import Upload
from games.tables.wording.records import explain_record

# Reading a record replays it, so its size bounds the work. 200 deals take 90 KB, or 250 KB indented.
MAX_KILOBYTES = 500
MAX_BYTES = MAX_KILOBYTES * 1000
MAX_DEALS = 400
MAX_NAME_LENGTH = 30
MAX_KEPT = 5000
UPLOADS = Limit("uploads", count=60, seconds=60 * 60)


def keep_record(*, data: bytes, address: str) -> Upload:
    """Store the game and its players' names, and nothing else that the record holds."""
    if len(data) > MAX_BYTES:
        raise Refused(_("The record is over %(size)d KB.") % {"size": MAX_KILOBYTES})
    UPLOADS.spend(address)
    text = _read(data).dumps()
    key = salted_hmac(__name__, text, algorithm="sha256").hexdigest()[:20]
    with transaction.atomic():
        if Upload.objects.kept().exclude(pk=key).count() >= MAX_KEPT:
            raise Refused(_("There is no room for more records just now. Please try again tomorrow."))
        upload, _created = Upload.objects.update_or_create(
            pk=key, defaults={"record": text, "uploaded_at": timezone.now()}
        )
    return upload


def forget_expired() -> None:
    Upload.objects.expired().only("pk").delete()


def _read(data: bytes) -> Record:
    try:
        record = Record.loads(data)
    except InvalidRecord as error:
        raise Refused(_complaint(error)) from error
    if not record.game.deals:
        raise Refused(_("The record has no deals."))
    if len(record.game.deals) > MAX_DEALS:
        raise Refused(_("The record has over %(count)d deals, counting redeals.") % {"count": MAX_DEALS})
    names = (printable(" ".join(name.split()))[:MAX_NAME_LENGTH] for name in record.players)
    return Record(tuple(name or f"#{seat}" for seat, name in enumerate(names, 1)), record.game)


def _complaint(error: InvalidRecord) -> str:
    reason = printable(str(error)) if get_language() == "en" else explain_record(error)
    details = {"deal": error.deal, "move": error.move, "reason": reason}
    if error.move:
        return _("The record cannot be read at deal %(deal)d, move %(move)d: %(reason)s") % details
    if error.deal:
        return _("The record cannot be read at deal %(deal)d: %(reason)s") % details
    return _("The record cannot be read: %(reason)s") % details
