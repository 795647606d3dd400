"""What a table tells the ratings, and what it shows of them."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from django.utils import timezone

from games.engine import Conventions, final_places
from games.tables import history
from games.tables.models import CasualReason, Seat, Status, Table
from games.tables.services import stakes
from games.tables.tallies import tally
from ratings.models import Pool
from ratings.services import GAMES_A_DAY, Finisher, games_counted_today, ratings_of, record_game
from ratings.skill import bot_rating


def pool_for(conventions: Conventions) -> Pool:
    return Pool.SHORT if conventions.deal_limit else Pool.FULL


def pool_of(table: Table) -> Pool:
    is_solo = sum(not seat.bot for seat in table.roster) == 1
    return Pool.SOLO if is_solo else pool_for(table.conventions)


def look_up_ratings(places: Sequence[tuple[Table, Seat]]) -> None:
    """Give each seat its player's rating, in one query, and save nothing."""
    ratings = ratings_of([seat.user_id for _table, seat in places if seat.user_id])
    for table, seat in places:
        seat.rating, seat.is_provisional = None, False
        if seat.bot:
            seat.rating = bot_rating(seat.bot)
        elif seat.user and not seat.user.is_guest:
            shown = ratings[seat.user.pk, pool_of(table)]
            seat.rating, seat.is_provisional = shown.value, shown.is_provisional


def note_rating(table: Table, seat: Seat) -> None:
    look_up_ratings([(table, seat)])
    seat.save()


def settle_counting(tables: Sequence[Table]) -> None:
    """As tables start, mark those that the daily limit leaves out, and save nothing.

    The same people's games in play count too, since any of them may end first.
    """
    parties = {
        table: frozenset(seat.user_id for seat in table.roster if seat.user_id)
        for table in tables
        if not any(seat.bot for seat in table.roster)
    }
    if not parties:
        return
    games = games_counted_today(parties.values()) + _games_in_play(
        frozenset().union(*parties.values()), tables
    )
    for table, party in parties.items():
        if games[party] >= GAMES_A_DAY:
            table.may_count = False
            table.make_casual(CasualReason.DAILY_LIMIT)


def _games_in_play(user_ids: frozenset[int], besides: Sequence[Table]) -> Counter[frozenset[int]]:
    """By who sits at them. None stands for a computer player, so that such a table matches no party."""
    tables = Table.objects.filter(status=Status.PLAYING, may_count=True, seats__user__in=user_ids)
    seats = Seat.objects.filter(table__in=tables).exclude(table__in=[table.pk for table in besides])
    sitters = defaultdict(set)
    for table_id, user_id in seats.values_list("table", "user"):
        sitters[table_id].add(user_id)
    return Counter(map(frozenset, sitters.values()))


def count_game(table: Table) -> None:
    """Put a finished game on its players' profiles, and into ratings and leaderboards."""
    game, points = history.finished_deals(table), stakes.winnings(table)
    places = final_places(game.scores, table.leavers)
    finishers = [
        Finisher(
            user_id=seat.user_id,
            bot=seat.bot,
            place=places[index],
            score=game.scores[index],
            has_left=seat.left_at is not None,
            points=points[index],
            tally=tally(game, index),
        )
        for index, seat in enumerate(table.roster)
    ]
    changes = record_game(
        key=table.id,
        pool=pool_of(table),
        is_rated=table.is_rated,
        may_count=table.may_count,
        finished_at=table.finished_at or timezone.now(),
        finishers=finishers,
    )
    for seat, change in zip(table.roster, changes, strict=True):
        if change is not None:
            seat.rating_change = change
            note_rating(table, seat)
