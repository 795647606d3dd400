"""Taking in a visitor's record, and forgetting it in time."""

import json
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from core.errors import Refused
from core.limits import Limit
from games.commands.record_files import printable
from games.engine import InvalidRecord, Record
from games.replay.models import Upload
from games.wording.records import explain_record

# Reading a record replays it, so its size bounds the work. 200 deals take 90 KB, or 250 KB indented.
MAX_KILOBYTES = 500
MAX_BYTES = MAX_KILOBYTES * 1000
MAX_DEALS = 400
MAX_NAME_LENGTH = 30
MAX_KEPT = 5000
MAX_PROOF_TEXT = 200
UPLOADS = Limit("uploads", count=60, seconds=60 * 60)


def keep_record(*, data: bytes, address: str) -> Upload:
    """Store the game, its players' names and the notes that a table adds, and nothing else."""
    if len(data) > MAX_BYTES:
        raise Refused(_("The record is over %(size)d KB.") % {"size": MAX_KILOBYTES})
    UPLOADS.spend(address)
    record = _read(data)
    text = json.dumps(record.as_dict() | _notes(json.loads(data), record), ensure_ascii=False)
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


def _notes(data: dict[str, Any], record: Record) -> dict[str, object]:
    """A record may hold anything under these keys. A proof that is damaged is kept as one that is."""
    notes: dict[str, object] = {}
    if isinstance(leavers := data.get("leavers"), list):
        notes["leavers"] = [
            seat for seat in leavers[:4] if type(seat) is int and 0 <= seat < len(record.players)
        ]
    if isinstance(stand_ins := data.get("stand_ins"), list):
        moves = {
            (deal, move)
            for deal, each in enumerate(record.game.deals, 1)
            for move in range(1, len(each.history) + 1)
        }
        pairs = (
            tuple(each) for each in stand_ins if isinstance(each, list) and set(map(type, each)) == {int}
        )
        notes["stand_ins"] = sorted(moves.intersection(pairs))
    if (shuffle := data.get("shuffle")) is not None:
        notes["shuffle"] = _proof(shuffle)
    return notes


def _proof(shuffle: object) -> dict[str, object]:
    def is_text(value: object) -> bool:
        return isinstance(value, str) and len(value) <= MAX_PROOF_TEXT and value.isprintable()

    match shuffle:
        case {"commitment": commitment, "words": list(words), **rest} if len(words) <= 4:
            secret = {} if rest.get("secret") is None else {"secret": rest["secret"]}
            if all(map(is_text, [commitment, *words, *secret.values()])):
                return {"commitment": commitment, "words": words, **secret}
    return {}


def _complaint(error: InvalidRecord) -> str:
    # The engine says more, but only in the language of the source.
    reason = printable(str(error)) if get_language() == "en" else explain_record(error)
    details = {"deal": error.deal, "move": error.move, "reason": reason}
    if error.move:
        return _("The record cannot be read at deal %(deal)d, move %(move)d: %(reason)s") % details
    if error.deal:
        return _("The record cannot be read at deal %(deal)d: %(reason)s") % details
    return _("The record cannot be read: %(reason)s") % details
