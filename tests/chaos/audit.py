"""What must hold after any faults. Each check yields a line for everything that is wrong."""

from collections import Counter

from django.db.models import Count, Q

from accounts import audit as books
from accounts.models import Account, User
from games.engine import Game, Layout
from games.tables.models import LogEntry, Seat, Status, Table, history
from games.tournaments.models import Status as EventStatus
from games.tournaments.models import Tournament
from ratings.models import Career, Result


def lost_moves(acknowledged):
    logged = set(LogEntry.objects.values_list("table", "seq", "text"))
    for table_id, seq, move in acknowledged:
        if (table_id, seq, move) not in logged:
            yield f"{move} was acknowledged as #{seq} at {table_id}, and is not in the log."


def unfinished_games():
    # A table may be called off only before its first deal.
    for table in Table.objects.exclude(status=Status.FINISHED).exclude(status=Status.CANCELLED, snapshot=""):
        yield f"{table} is {table.status}."
    for event in Tournament.objects.all():
        if event.status != EventStatus.FINISHED:
            yield f"The tournament is {event.status}."
        for entry in event.entries.annotate(seated=Count("results")).exclude(seated=event.rounds):
            yield f"{entry} was seated {entry.seated} times in {event.rounds} rounds."


def false_snapshots():
    for table in Table.objects.exclude(snapshot=""):
        if list(table.log.order_by("seq").values_list("seq", flat=True)) != list(range(1, table.seq + 1)):
            yield f"The log of {table} does not run from 1 to {table.seq}."
            continue
        game = history.whole_game(table)
        if (game.standing, game.deals[-1]) != (table.game.standing, table.game.deals[-1]):
            yield f"The snapshot of {table} is not what its log gives."
        elif tuple(deal.outcome for deal in table.scored_deals.all()) != game.sheet:
            yield f"The stored outcomes of {table} are not what its log gives."


def unbalanced_books():
    yield from books.faults()
    for account in Account.objects.exclude(pot="").exclude(balance=0):
        yield f"{account.balance} points are left in the pot {account}."


def miscounted_ratings():
    results = Counter(Result.objects.filter(user__isnull=False).values_list("game__key", "user"))
    seats = Seat.objects.filter(table__status=Status.FINISHED, user__isnull=False).select_related("table")
    for seat in seats:
        if (times := results.pop((seat.table_id, seat.user_id), 0)) != 1:
            yield f"{seat} has {times} results for {seat.table}."
    for key, _user in results:
        yield f"{key} has a result, and is not finished."
    rated = Q(game__is_rated=True, game__is_counted=True)
    for career in Career.objects.all():
        own = Result.objects.filter(user=career.user_id, game__pool=career.pool)
        if (career.games, career.rated_games) != (own.count(), own.filter(rated).count()):
            yield f"{career} counts {career.games} games and {career.rated_games} rated, unlike the results."


def stolen_time(sent, punctual):
    """The `punctual` always moved within a turn's time of learning that it was theirs."""
    sent = set(map(tuple, sent))
    for seat in Seat.objects.filter(user__username__in=punctual).exclude(table__snapshot=""):
        table = seat.table
        if seat.left_at or seat.bank != table.clock.bank_time:
            slow = [f"{entry.at:%T}" for entry, waited in _turns_of(seat) if waited > table.clock.turn_time]
            yield f"{seat} has {seat.bank.total_seconds():.1f} s in the bank at {table}, after {slow}."
        for entry, _waited in _turns_of(seat):
            if (table.pk, entry.seq, entry.text) not in sent:
                yield f"A computer made move #{entry.seq} for {seat} at {table}."


def _turns_of(seat):
    """The log's entries for the moves that a seat chose, each with the time since the one before."""
    game, previous = Game.new(seat.table.size, seat.table.conventions), None
    for entry in seat.table.log.order_by("seq"):
        if entry.kind == LogEntry.Kind.DEAL:
            *hands, talon = entry.text.split("/")
            game = game.deal(Layout.parse(hands, talon))
        elif entry.kind == LogEntry.Kind.MOVE:
            # A computer's claim plays everybody's cards in one step.
            is_claimed = entry.at == previous.at
            is_forced = seat.table.state.plays_forced_cards and len(game.legal_moves) == 1
            plays_itself = (len(game.in_play.hand) == 1 or is_claimed or is_forced) and not entry.is_stand_in
            if game.turn == seat.index and not plays_itself:
                yield entry, entry.at - previous.at
            game = game.apply(entry.text)
        previous = entry


def report(acknowledged, sent, sleeper):
    punctual = User.objects.exclude(username=sleeper).values("username")
    seats = Seat.objects.filter(user__username__in=punctual)
    finished = Table.objects.filter(status=Status.FINISHED)
    return {
        "faults": [
            *lost_moves(acknowledged),
            *unfinished_games(),
            *false_snapshots(),
            *unbalanced_books(),
            *miscounted_ratings(),
            *stolen_time(sent, punctual),
        ],
        # A run in which any of these is nought has proved little.
        "evidence": {
            "acknowledged moves": len(acknowledged),
            "staked games": finished.filter(stake__gt=0).count(),
            "tournament games": finished.exclude(owner_path="").count(),
            "changes of rating": Result.objects.filter(rating_change__isnull=False).count(),
            "turns that outlasted their clock, and were not lost": sum(
                waited > seat.table.clock.turn_time + seat.table.clock.bank_time
                for seat in seats
                for _entry, waited in _turns_of(seat)
            ),
            "sleepers who lost on time": int(any(stolen_time(sent, [sleeper]))),
        },
    }
