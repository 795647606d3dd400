"""What a player can do about another: block them, and report them to the moderators."""

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts import alerts
from accounts.alerts import Alert
from accounts.events import PlayerBlocked
from accounts.models import Report, User
from core.errors import Refused
from core.events import emit
from core.limits import Limit

MAX_BLOCKS = 500
BLOCKINGS = Limit("blockings", count=60, seconds=60 * 60)
REPORTS = Limit("reports", count=10, seconds=60 * 60)
# Guests cost nothing to make, so accounts alone would not keep the queue clear.
REPORTS_BY_ADDRESS = Limit("reports-by-address", count=120, seconds=60 * 60)


@transaction.atomic
def block(*, owner: User, player: User) -> None:
    if owner == player:
        raise Refused(_("You cannot block or report yourself."))
    if owner.blocks.exclude(blocked=player).count() >= MAX_BLOCKS:
        raise Refused(_("You may block %(count)d players. Lift a block first.") % {"count": MAX_BLOCKS})
    BLOCKINGS.spend(owner.pk)
    owner.blocks.get_or_create(blocked=player)
    alerts.send(owner.pk, Alert.BLOCKS_CHANGED)
    emit(PlayerBlocked(owner, player))


@transaction.atomic
def unblock(*, owner: User, player: User) -> None:
    lifted, _kinds = owner.blocks.filter(blocked=player).delete()
    if lifted:
        alerts.send(owner.pk, Alert.BLOCKS_CHANGED)


def report(
    *, author: User, player: User, reason: str, address: str, comment: str = "", table_key: str = ""
) -> Report:
    if author == player:
        raise Refused(_("You cannot block or report yourself."))
    REPORTS.spend(author.pk)
    REPORTS_BY_ADDRESS.spend(address)
    try:
        with transaction.atomic():
            return author.reports_made.create(
                player=player, reason=reason, comment=comment, table_key=table_key
            )
    except IntegrityError:
        raise Refused(_("You have reported this already, and a moderator will look at it.")) from None
