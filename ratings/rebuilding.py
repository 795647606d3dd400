"""Works out every career and standing afresh from the results."""

from collections import defaultdict

from django.apps import apps
from django.db import connection, transaction

from ratings import copies, totals
from ratings.models import Career, Game, Result, Standing

BATCH = 1000


@transaction.atomic
def rebuild() -> int:
    """Replay all games in the order they were recorded, and say how many there were."""
    _keep_games_from_ending()
    Standing.objects.all().delete()
    Career.objects.all().delete()
    replayed = last_id = 0
    while games := list(Game.objects.filter(pk__gt=last_id).order_by("pk")[:BATCH]):
        _replay(games)
        replayed, last_id = replayed + len(games), games[-1].pk
    copies.refresh_seats(apps)
    return replayed


def _keep_games_from_ending() -> None:
    # On SQLite the transaction already holds the one write lock.
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {Career._meta.db_table} IN EXCLUSIVE MODE")


def _replay(games: list[Game]) -> None:
    results = Result.objects.filter(game__gte=games[0], game__lte=games[-1]).order_by("game_id", "seat")
    stored = {result: (result.rating, result.rating_change) for result in results}
    by_game = defaultdict(list)
    for result in results:
        by_game[result.game_id].append(result)
    totals.add_games({game: by_game[game.pk] for game in games})
    changed = [result for result in results if (result.rating, result.rating_change) != stored[result]]
    Result.objects.bulk_update(changed, ["rating", "rating_change"], batch_size=100)
