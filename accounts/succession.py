"""This app's share of moving a guest to the account that they have logged in to."""

from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import Q

from accounts import alerts
from accounts.alerts import Alert
from accounts.models import Action, Block, Report, User


def name_successor(*, guest_id: int, account: User) -> User | None:
    """Gives the guest, unless they have just signed up or logged in to another account."""
    guests = User.objects.filter(pk=guest_id, is_guest=True)
    guests.filter(successor=None).update(successor=account)
    return guests.filter(successor=account).first()


@transaction.atomic
def move_conduct(*, guest: User, account: User) -> None:
    """Blocks, reports and sanctions, whichever side of them the guest was on."""
    _move_sanctions(guest, account)
    _move_blocks(guest, account)
    for side in ("author", "player"):
        for pk in Report.objects.filter(**{side: guest}).values_list("pk", flat=True):
            # One that would repeat an open report, or have the account report itself, stays as it is.
            with suppress(IntegrityError), transaction.atomic():
                Report.objects.filter(pk=pk).update(**{side: account})


def retire(*, guest: User) -> None:
    """The row stays for any game in which the guest and the account both sat."""
    User.objects.filter(pk=guest.pk).update(is_active=False)
    alerts.send(guest.pk, Alert.SESSION_ENDED)


def _move_sanctions(guest: User, account: User) -> None:
    """The longer term holds."""
    for term, alert in [("muted_until", Alert.MUTED), ("banned_until", Alert.CLOSED)]:
        if until := getattr(guest, term):
            is_shorter = Q(**{term: None}) | Q(**{f"{term}__lt": until})
            if User.objects.filter(is_shorter, pk=account.pk).update(**{term: until}):
                alerts.send(account.pk, alert)
    account.refresh_from_db(fields=["muted_until", "banned_until"])
    Action.objects.filter(player=guest).follow_player_to(account)


def _move_blocks(guest: User, account: User) -> None:
    blocks = Block.objects.filter(Q(owner=guest) | Q(blocked=guest))
    for block in blocks:
        owner, blocked = (account.pk if pk == guest.pk else pk for pk in (block.owner_id, block.blocked_id))
        if owner != blocked:
            Block.objects.get_or_create(
                owner_id=owner, blocked_id=blocked, defaults={"made_at": block.made_at}
            )
            alerts.send(owner, Alert.BLOCKS_CHANGED)
    blocks.delete()
