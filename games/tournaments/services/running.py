"""A tournament's course: the start, each round and its break, and the end."""

import secrets
import time
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.notifications import TournamentNews
from core.errors import Refused
from core.events import emit
from games.bots import Level
from games.tables import services as tables
from games.tables.models import LIVE, Table
from games.tournaments.events import TournamentChanged, TournamentFinished
from games.tournaments.models import Entry, Match, Notice, PlannedMatch, Status, Tournament
from games.tournaments.models.entries import EntryQuerySet
from games.tournaments.models.tournaments import MIN_ENTRANTS
from games.tournaments.services import calling, planning, pot, scoring
from games.tournaments.services.changes import is_time, lock, lock_live, save
from games.tournaments.services.entering import enter_computers
from games.tournaments.services.pairing import open_planned_tables, replay_voided, seat_next_round

# A start that is this late fell into downtime, so people first get a while to come back and check in.
MISSED_START = timedelta(minutes=1)
POSTPONEMENT = timedelta(minutes=5)
# Between two lots of a round's tables: long enough for a move that waits for SQLite's lock to try again.
BREATH_SECONDS = 0.03


def advance(*, tournament_id: str) -> None:
    """Take the steps that are due. Safe to call twice, early, late, or from two workers at once."""
    _unseal_if_all_over(tournament_id)
    _take_due_steps(tournament_id)
    _deal_the_rest(tournament_id)


def _deal_the_rest(tournament_id: str) -> None:
    while PlannedMatch.objects.filter(tournament=tournament_id).exists():
        time.sleep(BREATH_SECONDS)
        with transaction.atomic():
            if open_planned_tables(tournament := lock(tournament_id)):
                save(tournament, concerns=[] if tournament.planned_matches.exists() else None)


def _unseal_if_all_over(tournament_id: str) -> None:
    """A transaction for each table: one for all would lock many players' ratings, in no order."""
    # Asked first, since another worker may open the round's last tables at any moment.
    if PlannedMatch.objects.filter(tournament=tournament_id).exists():
        return
    statuses = dict(_sealed_tables(tournament_id).values_list("pk", "status"))
    if not statuses or any(status in LIVE for status in statuses.values()):
        return
    to_replay = Match.objects.voided().filter(tournament=tournament_id, tournament__status=Status.PLAYING)
    if not to_replay.exists():
        for table_id in statuses:
            tables.unseal(table_id=table_id)


@transaction.atomic
def _take_due_steps(tournament_id: str) -> None:
    tournament = lock(tournament_id)
    if tournament.is_coming and is_time(tournament):
        _start_on_schedule(tournament)
        save(tournament)
    if tournament.status == Status.PLAYING and not tournament.planned_matches.exists():
        _watch_round(tournament)
    if tournament.status == Status.BREAK and is_time(tournament):
        _end_break(tournament)
        save(tournament)
    if tournament.status == Status.CANCELLED and tournament.due_at and not _has_sealed_tables(tournament):
        tournament.due_at = None
        save(tournament)


def start(*, tournament_id: str) -> None:
    """Start the tournament now. Asking again changes nothing."""
    with transaction.atomic():
        if (tournament := lock_live(tournament_id)).is_coming:
            if (count := _turnout(tournament)) < MIN_ENTRANTS:
                message = _("A tournament needs %(least)d players who are ready, and this one has %(count)d.")
                raise Refused(message % {"least": MIN_ENTRANTS, "count": count})
            _begin(tournament)
            save(tournament)
    _deal_the_rest(tournament_id)


def call_off(tournament: Tournament) -> None:
    """Sealed tables are left to `advance`, and the tournament stays due until that has opened them."""
    tournament.planned_matches.all().delete()
    for table_id in _tables_in_play(tournament):
        tables.void_table(table_id=table_id)
    pot.refund(tournament, tournament.entries.all())
    _close(tournament, Status.CANCELLED)
    calling.tell(tournament, TournamentNews.CALLED_OFF)
    if _has_sealed_tables(tournament):
        tournament.due_at = tournament.finished_at


def _tables_in_play(tournament: Tournament) -> list[str]:
    """In the order in which tables are locked."""
    return list(
        tournament.matches.filter(is_over=False).order_by("table_id").values_list("table_id", flat=True)
    )


def _present(tournament: Tournament) -> EntryQuerySet:
    """Before check-in opens, nobody can be blamed for not having checked in."""
    entries = tournament.entries.playing().exclude(user__banned_until__gt=timezone.now())
    return entries.filter(is_checked_in=True) if tournament.is_checking_in else entries


def _turnout(tournament: Tournament) -> int:
    count = _present(tournament).count()
    return max(count, tournament.fill_to) if count else 0


def _start_on_schedule(tournament: Tournament) -> None:
    now = timezone.now()
    if tournament.repeat and not tournament.entries.exists():
        # Nobody wanted this one, so it becomes the next and leaves nothing behind.
        planning.move_on(tournament)
    elif tournament.due_at and now - tournament.due_at > MISSED_START:
        tournament.due_at = now + POSTPONEMENT
        calling.tell(tournament, TournamentNews.POSTPONED)
    elif _turnout(tournament) >= MIN_ENTRANTS:
        _begin(tournament)
    else:
        tournament.notices.create(kind=Notice.Kind.TOO_FEW)
        planning.plan_next(tournament)
        call_off(tournament)


def _begin(tournament: Tournament) -> None:
    absent = tournament.entries.playing().exclude(pk__in=_present(tournament))
    pot.refund(tournament, absent)
    emit(TournamentChanged(tournament, concerns=list(absent.values_list("user", flat=True))))
    absent.delete()
    enter_computers(
        tournament, max(0, tournament.fill_to - tournament.entries.playing().count()), Level.MEDIUM
    )
    entries = list(tournament.entries.playing())
    secrets.SystemRandom().shuffle(entries)
    for lot, entry in enumerate(entries, start=1):
        entry.lot = lot
    # Several times quicker than `bulk_update`.
    Entry.objects.bulk_create(entries, update_conflicts=True, unique_fields=["id"], update_fields=["lot"])
    tournament.entries.playing().update(is_checked_in=True)
    planning.plan_next(tournament)
    tournament.started_at = timezone.now()
    seat_next_round(tournament)


def _watch_round(tournament: Tournament) -> None:
    has_replays, has_results = replay_voided(tournament), scoring.collect(tournament)
    in_play = _tables_in_play(tournament)
    if not in_play and not _has_sealed_tables(tournament):
        _end_round(tournament)
    elif is_time(tournament):
        for table_id in in_play:
            tables.make_this_deal_last(table_id=table_id)
        tournament.due_at = None
    elif not has_replays:
        if has_results:
            save(tournament, concerns=[])
        return
    save(tournament)


def _end_round(tournament: Tournament) -> None:
    tournament.scored_round = tournament.round
    scoring.award(tournament, tournament.round)
    scoring.rank(tournament)
    # Paid prizes cannot be taken back, so a last break leaves time to correct a result.
    needs_break = tournament.has_more_rounds or tournament.fee
    tournament.status = Status.BREAK
    seconds = tournament.break_seconds * settings.THOUSAND_PACE if needs_break else 0
    tournament.set_timer(timedelta(seconds=seconds))


def _end_break(tournament: Tournament) -> None:
    if tournament.has_more_rounds:
        seat_next_round(tournament)
    else:
        scoring.rank(tournament)  # a ban may have begun or ended since the last round
        pot.pay_prizes(tournament)
        _close(tournament, Status.FINISHED)
        calling.tell(tournament, TournamentNews.FINISHED)
        emit(TournamentFinished(tournament))


def _has_sealed_tables(tournament: Tournament) -> bool:
    return _sealed_tables(tournament.pk).exists()


def _sealed_tables(tournament_id: str) -> QuerySet[Table]:
    """A voided one too: its record would give away the cards that the others still play."""
    matches = Match.objects.filter(tournament=tournament_id).order_by()
    own = matches.values("table").union(matches.values("voided_tables"))
    return Table.objects.filter(pk__in=own, is_sealed=True)


def _close(tournament: Tournament, status: Status) -> None:
    tournament.status, tournament.finished_at = status, timezone.now()
    tournament.due_at = tournament.paused_at = None
