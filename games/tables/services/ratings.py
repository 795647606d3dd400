"""What a table tells the ratings, and what it shows of them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from django.utils import timezone

from accounts.models import User
from games.engine import Conventions
from games.tables.domain.clock import TURN_SECONDS
from games.tables.domain.reasons import CasualReason
from games.tables.domain.state import SeatState, Status, TableState
from games.tables.models import ScoredDeal, Seat, Table
from games.tables.models.statistics import statistics_of
from games.tables.services import stakes
from ratings.models import Pool
from ratings.services import GAMES_A_DAY, Finisher, games_counted_today, ratings_of, record_game
from ratings.skill import bot_rating


def pool_for(conventions: Conventions) -> Pool:
    return Pool.SHORT if conventions.deal_limit else Pool.FULL


def pool_of(table: TableState) -> Pool:
    if table.is_solo:
        return Pool.SOLO
    return Pool.SLOW if table.clock.is_slow else pool_for(table.conventions)


def with_ratings(tables: Sequence[TableState]) -> list[TableState]:
    """Each seat with its player's rating as it now is. A guest has none."""
    user_ids = [seat.user_id for table in tables for seat in table.seats if seat.user_id]
    registered = set(User.objects.filter(pk__in=user_ids, is_guest=False).values_list("pk", flat=True))
    ratings = ratings_of(user_ids)

    def rated(seat: SeatState, pool: Pool) -> SeatState:
        if seat.user_id and seat.user_id in registered:
            shown = ratings[seat.user_id, pool]
            return seat._replace(rating=shown.value, is_provisional=shown.is_provisional)
        return seat._replace(rating=bot_rating(seat.bot) if seat.bot else None, is_provisional=False)

    return [
        table._replace(seats=tuple(rated(seat, pool_of(table)) for seat in table.seats)) for table in tables
    ]


def within_daily_limit(tables: Sequence[TableState]) -> list[TableState]:
    """As tables start, mark those that the daily limit leaves out.

    The same people's games in play count too, since any of them may end first. A slow or paused game
    ends on another day, and is judged then.
    """
    parties = {
        table.id: frozenset(seat.user_id for seat in table.seats if seat.user_id)
        for table in tables
        if table.is_playing and not table.clock.is_slow and not any(seat.bot for seat in table.seats)
    }
    if not parties:
        return list(tables)
    games = games_counted_today(parties.values()) + _games_in_play(frozenset().union(*parties.values()))
    over = {table_id for table_id, party in parties.items() if games[party] >= GAMES_A_DAY}
    return [_uncounted(table) if table.id in over else table for table in tables]


def count_game(table: TableState) -> TableState:
    """Put a finished game on its players' profiles, and into ratings and leaderboards."""
    deals, points = list(ScoredDeal.objects.filter(table=table.id)), stakes.winnings(table)
    finishers = [
        Finisher(
            user_id=seat.user_id,
            bot=seat.bot,
            place=seat.place or 0,
            score=seat.score or 0,
            has_left=seat.left_at is not None,
            points=points[seat.number],
            statistics=statistics_of(deals, seat.number),
        )
        for seat in table.seats
    ]
    changes = record_game(
        key=table.id,
        pool=pool_of(table),
        is_rated=table.is_rated,
        may_count=table.may_count,
        finished_at=table.finished_at or timezone.now(),
        finishers=finishers,
    )
    if all(change is None for change in changes):
        return table
    [rated] = with_ratings([table])
    seats = zip(rated.seats, changes, strict=True)
    return table._replace(seats=tuple(seat._replace(rating_change=change) for seat, change in seats))


def _uncounted(table: TableState) -> TableState:
    reason = CasualReason.DAILY_LIMIT if table.is_rated else table.casual_reason
    return table._replace(may_count=False, is_rated=False, casual_reason=reason)


def _games_in_play(user_ids: Collection[int]) -> Counter[frozenset[int]]:
    """By who sits at them. None stands for a computer player, so that such a table matches no party."""
    running = Table.objects.filter(status=Status.PLAYING, paused_at=None, turn_seconds__lt=TURN_SECONDS.stop)
    tables = running.filter(may_count=True, seats__user__in=user_ids)
    sitters = defaultdict(set)
    for table_id, user_id in Seat.objects.filter(table__in=tables).values_list("table", "user"):
        sitters[table_id].add(user_id)
    return Counter(map(frozenset, sitters.values()))
