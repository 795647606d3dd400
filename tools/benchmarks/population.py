"""Fills an empty SQLite database with a busy portal, in bulk SQL. The figures in it are made up."""

from datetime import timedelta

from django.db import connection, transaction
from django.utils import timezone

from accounts.models import Account, Entry, Kind, User
from games.tables import services
from games.tables.models import Seat, Status
from games.tables.models.terms import Terms
from ratings.models import Career, Game, Period, Pool, Result, Standing

WEEKS = 12
GAMES_OF_THE_REGULAR = "n / 3 % 33 = 0"
REGULAR = "player1"


def insert(row, source, **columns):
    """Copies of an unsaved row, one for each row of `source`, with `columns` given as SQL."""
    fields = [field for field in row._meta.concrete_fields if field.name != "id" or "id" in columns]
    copied = [field for field in fields if field.column not in columns]
    names = ", ".join(f'"{name}"' for name in [*columns, *(field.column for field in copied)])
    select = ", ".join([*columns.values(), *"?" * len(copied)])
    connection.connection.execute(
        f"INSERT INTO {row._meta.db_table} ({names}) SELECT {select} FROM {source}",
        [field.get_db_prep_save(field.pre_save(row, add=True), connection) for field in copied],
    )


def numbers(count):
    return f"(WITH r(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM r WHERE n + 1 < {count}) SELECT n FROM r)"


def chance(below):
    return f"(n * n % 1000003 * 7919 % {below})"


def populate(*, players, results, live_tables):
    """Everyone plays three-seat full games, so that all of them are on one leaderboard."""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA cache_size = -500000")
    with transaction.atomic():
        add_players(players)
        add_results(players, games=-(-results // 3))
        add_totals()
        add_tables(players, live_tables)
        add_ledger()
    connection.close()


def add_players(count):
    name = "iif(n % 2, '{}', 'player') || (n + 1)".format
    keys = {"name_key": name("игрок"), "search_key": name("игрок"), "name_outline": "n"}
    insert(User(), numbers(count), id="n + 1", username=name("Игрок"), **keys)


def add_results(players, games):
    insert(
        Game(pool=Pool.FULL, is_rated=True, is_counted=True),
        numbers(games),
        id="n + 1",
        key="printf('%012d', n + 1)",
        party="n",
        finished_at=f"datetime('now', ((n - {games}) * {WEEKS * 7 * 86400} / {games}) || ' seconds')",
    )
    insert(
        Result(deals=25, contracts=8, contracts_made=6, contract_total=940, marriages=7, bolts=2, barrels=1),
        numbers(3 * games),
        game_id="n / 3 + 1",
        seat="n % 3",
        user_id=f"iif(n % 3 = 0 AND {GAMES_OF_THE_REGULAR}, 1, 2 + n * 7919 % {players - 1})",
        place="1 + (n + n / 3 * (n / 3) % 1009) % 3",
        score=chance(1001),
        points=f"{chance(1001)} - 500",
        rating=f"1300 + {chance(401)}",
        rating_change=f"{chance(25)} - 12",
    )


def add_totals():
    outcomes = {"user_id": "user_id", "games": "count()", "wins": "sum(place = 1)", "points": "sum(points)"}
    insert(Career(pool=Pool.FULL), "ratings_result GROUP BY user_id", **outcomes, rated_games="count()")
    days = [timezone.now() - timedelta(days=ago) for ago in range(WEEKS * 7 + 1)]
    for period in Period:
        for key in sorted({period.key(day) for day in days}):
            dates = [day.date() for day in days if period.key(day) == key]
            games = (
                f"SELECT id FROM ratings_game WHERE date(finished_at) BETWEEN '{dates[-1]}' AND '{dates[0]}'"
            )
            source = f"ratings_result WHERE game_id IN ({games}) GROUP BY +user_id"
            insert(
                Standing(pool=Pool.FULL, period=key, last_month=Period.MONTH.key(days[0])),
                source,
                **outcomes,
                rating="round(avg(rating))",
            )


def add_tables(players, live):
    """Copies of one real table: a finished one for each game, and live ones, of which a third wait."""
    table = services.seat_together(users=User.objects.filter(pk__in=[2, 3, 4]), terms=Terms(is_public=True))
    insert(
        table,
        numbers(live),
        id="printf('live%08d', n)",
        secret="n",
        status=f"iif(n % 3, '{Status.PLAYING}', '{Status.WAITING}')",
        created_at="datetime('now', -n || ' seconds')",
    )
    insert(
        Seat(rating=1500),
        numbers(3 * live),
        table_id="printf('live%08d', n / 3)",
        index="n % 3",
        user_id=f"iif(n / 3 % 3 OR n % 3 = 0, 1 + n % {players}, NULL)",
    )
    table.status, table.due_at = Status.FINISHED, None
    insert(
        table,
        "ratings_game",
        id="key",
        secret="'game' || key",
        created_at="finished_at",
        finished_at="finished_at",
    )
    insert(Seat(), "ratings_result", table_id="printf('%012d', game_id)", index="seat", user_id="user_id")


def add_ledger():
    """A pot for each game, with a stake from each player and a payout to each."""
    insert(Account(balance=1000), "accounts_user", id="id", user_id="id")
    pot = f"{User.objects.latest('pk').pk} + "
    insert(Account(), "ratings_game", id=f"{pot}id", pot="'/tables/' || key || '/'")
    insert(
        Entry(kind=Kind.STAKE, amount=10), "ratings_result", source_id="user_id", target_id=f"{pot}game_id"
    )
    insert(
        Entry(kind=Kind.PAYOUT, amount=10), "ratings_result", source_id=f"{pot}game_id", target_id="user_id"
    )
