"""What a guest likes to be called. It is always shown as a guest's, and two guests may share one."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import names
from accounts.events import GuestRenamed
from accounts.models import User
from core.errors import Refused
from core.events import emit
from core.limits import Limit

RENAMINGS = Limit("nicknames", count=20, seconds=60 * 60)


def check_nickname(typed: str) -> str:
    """Gives it as it is stored. A narrow plate cuts the word "guest" off, so it is like no player's name."""
    try:
        names.validate_name(typed)
    except ValidationError as error:
        raise Refused(" ".join(error.messages), field="nickname") from error
    if User.objects.resembling(typed).exists():
        message = _(
            "A registered player has this name, or one just like it. Add a letter, or choose another."
        )
        raise Refused(message, field="nickname")
    return names.tidy_name(typed)


@transaction.atomic
def choose_nickname(*, guest: User, typed: str) -> None:
    if not guest.is_guest:
        raise Refused(_("A nickname is for guests. Others see your account's name."))
    if guest.is_muted:
        raise Refused(guest.mute_notice)
    username = names.guest_name(guest.pk, check_nickname(typed))
    RENAMINGS.spend(guest.pk)
    # They may be signing up in another tab.
    if User.objects.select_for_update(no_key=True).filter(pk=guest.pk, is_guest=True).first():
        guest.username = username
        guest.save(update_fields=["username"])
        emit(GuestRenamed(guest))
