"""This app's share of moving a guest to the account that they have logged in to."""

from django.db import transaction

from accounts.models import User
from games.tournaments.models import Entry, Notice, Tournament
from games.tournaments.services.changes import lock, save
from games.tournaments.services.entering import withdraw


def move_entries(*, guest: User, account: User) -> list[str]:
    """Gives the paths of the tournaments in which the guest's entry had to stay beside the account's.

    Call it outside a transaction: one for all would lock the tournaments in no order.
    """
    entered = Tournament.objects.filter(entries__user=guest).order_by("pk")
    for tournament_id in entered.values_list("pk", flat=True):
        _move_entry(tournament_id, guest, account)
    Tournament.objects.filter(organiser=guest).update(organiser=account)
    Notice.objects.filter(author=guest).update(author=account)
    return [tournament.get_absolute_url() for tournament in entered]


@transaction.atomic
def _move_entry(tournament_id: str, guest: User, account: User) -> None:
    tournament = lock(tournament_id)
    guests, own = tournament.entries.filter(user=guest), tournament.entries.filter(user=account)
    if tournament.is_live and (first := own.first()) and (second := guests.first()):
        _drop_one(first, second)
        tournament.refresh_from_db()
    if not own.exists():
        guests.update(user=account)
    save(tournament)


def _drop_one(own: Entry, guests: Entry) -> None:
    """Nobody plays twice. The account's entry goes on, unless only the guest's has been seated."""
    gives_way = own.is_playing and guests.is_playing and guests.results.exists() and not own.results.exists()
    dropped = own if gives_way else guests
    if own.is_playing and guests.is_checked_in:
        Entry.objects.filter(pk=own.pk).update(is_checked_in=True)
    if not (dropped.has_withdrawn or dropped.is_removed):
        withdraw(tournament_id=dropped.tournament_id, user_id=dropped.user_id)
