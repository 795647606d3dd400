"""This app's share of moving a guest to the account that they have logged in to."""

from django.db import transaction

from accounts.models import User
from ratings import totals
from ratings.models import Result


@transaction.atomic
def move_results(*, guest: User, account: User) -> None:
    """They add to the account's statistics. A guest's game was stored as not counted, and stays so.

    Where both played in one game, each keeps their own result.
    """
    results = list(guest.results.select_related("game").order_by("game_id"))
    shared = set(account.results.filter(game__results__user=guest).values_list("game_id", flat=True))
    moved = [result for result in results if result.game_id not in shared]
    totals.lock_careers([account.pk], {result.game.pool for result in moved})
    for result in moved:
        result.user = account
    Result.objects.bulk_update(moved, ["user"], batch_size=100)
    guest.careers.all().delete()
    totals.add_games({result.game: [result] for result in results})
