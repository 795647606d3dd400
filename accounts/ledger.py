"""Every movement of play points. Each function is all or nothing, and joins the caller's transaction.

A pot holds stakes or fees, and is named by the path of its page, such as "/tables/abc/".
"""

from collections.abc import Iterable
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Q, Sum
from django.db.models.functions import Greatest
from django.utils import timezone

from accounts.models import Account, Entry, User
from accounts.models import Kind as Kind

WELCOME_GRANT = 1000
TOP_UP_LEVEL = 100


class Share(NamedTuple):
    user_id: int
    amount: int
    kind: Kind


class NotEnoughPoints(Exception):
    def __init__(self, balance: int) -> None:
        super().__init__(balance)
        self.balance = balance


class PotOverdrawn(Exception):
    """The shares come to more than the pot holds: a fault of the caller, such as paying twice."""


class AlreadyToppedUp(Exception):
    """The player has had today's top-up."""


class NotRunOut(Exception):
    """The player has TOP_UP_LEVEL or more, counting their stakes."""


def account_of(user: User) -> Account:
    """A registered user's account. The first look opens it, with the welcome grant."""
    if user.is_guest:
        raise ValueError("A guest has no points account.")
    return Account.objects.filter(user=user).first() or _open_account(user)


def balance(user: User) -> int:
    return 0 if user.is_guest else account_of(user).balance


def pot_balance(pot: str) -> int:
    return Account.objects.filter(pot=_checked_pot(pot)).values_list("balance", flat=True).first() or 0


def staked(account: Account) -> int:
    """What the player has put into pots that still hold points, and has not had back."""
    by_pot = (
        Entry.objects.of(account)
        .annotate(path=Greatest("source__pot", "target__pot"))
        .filter(Q(source__pot__gt="", source__balance__gt=0) | Q(target__pot__gt="", target__balance__gt=0))
        .values("path")
        .annotate(net=Sum("change"))
    )
    return sum(-pot["net"] for pot in by_pot if pot["net"] < 0)


def topped_up_today(account: Account) -> bool:
    return account.credits.filter(kind=Kind.TOP_UP, day=timezone.localdate()).exists()


def shortfall(account: Account) -> int:
    """What a top-up would add. Stakes count as the player's own, so parking points earns nothing."""
    return max(0, TOP_UP_LEVEL - account.balance - staked(account))


@transaction.atomic
def hold(*, user: User, amount: int, pot: str, kind: Kind = Kind.STAKE) -> None:
    """Move the user's points into the pot, or raise NotEnoughPoints."""
    if not _checked_amount(amount):
        return
    if user.is_guest:
        raise NotEnoughPoints(0)
    player, held = _lock(account_of(user), _pot(pot))
    if player.balance < amount:
        raise NotEnoughPoints(player.balance)
    _post(Entry(source=player, target=held, amount=amount, kind=kind))


@transaction.atomic
def pay_out(*, pot: str, shares: Iterable[Share]) -> None:
    """Pay every share from the pot, or pay none and raise PotOverdrawn."""
    shares = [share for share in shares if _checked_amount(share.amount)]
    if not shares:
        return
    users = User.objects.in_bulk([share.user_id for share in shares])
    held, *players = _lock(_pot(pot), *(account_of(users[share.user_id]) for share in shares))
    if (total := sum(share.amount for share in shares)) > held.balance:
        raise PotOverdrawn(f"{pot} holds {held.balance} points, and cannot pay {total}.")
    for player, share in zip(players, shares, strict=True):
        _post(Entry(source=held, target=player, amount=share.amount, kind=share.kind))


@transaction.atomic
def top_up(*, user: User) -> int:
    """Bring a player who has run out back to TOP_UP_LEVEL, once a day. Returns the points added."""
    house, player = _lock(_house(), account_of(user))
    if topped_up_today(player):
        raise AlreadyToppedUp
    if not (amount := shortfall(player)):
        raise NotRunOut
    _post(Entry(source=house, target=player, amount=amount, kind=Kind.TOP_UP))
    return amount


@transaction.atomic
def adjust(*, user: User, change: int, reason: str, author: User) -> Entry:
    """Give points, or take them if `change` is negative. May raise NotEnoughPoints."""
    amount = _checked_amount(abs(change))
    house, player = _lock(_house(), account_of(user))
    if player.balance + change < 0:
        raise NotEnoughPoints(player.balance)
    source, target = (house, player) if change > 0 else (player, house)
    return _post(
        Entry(source=source, target=target, amount=amount, kind=Kind.ADJUSTMENT, reason=reason, author=author)
    )


@transaction.atomic
def _open_account(user: User) -> Account:
    # Of two first looks at once, the second waits for this lock and then finds the account.
    [house] = _lock(_house())
    account, is_new = Account.objects.get_or_create(user=user)
    if is_new:
        _post(Entry(source=house, target=account, amount=WELCOME_GRANT, kind=Kind.WELCOME))
        account.refresh_from_db()
    return account


def _house() -> Account:
    return Account.objects.get_or_create(is_house=True)[0]


def _pot(pot: str) -> Account:
    return Account.objects.get_or_create(pot=_checked_pot(pot))[0]


def _lock(*accounts: Account) -> list[Account]:
    """The same accounts, locked and read afresh. Key order keeps two transfers from deadlocking."""
    rows = Account.objects.filter(pk__in=[account.pk for account in accounts])
    locked = {row.pk: row for row in rows.select_for_update().order_by("pk")}
    return [locked[account.pk] for account in accounts]


def _post(entry: Entry) -> Entry:
    entry.save()
    Account.objects.filter(pk=entry.source_id).update(balance=F("balance") - entry.amount)
    Account.objects.filter(pk=entry.target_id).update(balance=F("balance") + entry.amount)
    return entry


def _checked_amount(amount: int) -> int:
    # Django would drop a fraction without a word.
    if not isinstance(amount, int) or amount < 0:
        raise ValueError(f"An amount is a whole number of points, 0 or more, not {amount!r}.")
    return amount


def _checked_pot(pot: str) -> str:
    if not pot.startswith("/"):
        raise ValueError(f"A pot is named by the path of its page, not {pot!r}.")
    return pot
