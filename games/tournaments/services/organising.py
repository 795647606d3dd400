"""What an organiser may do while a tournament runs. The caller checks `Tournament.is_managed_by`."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import MODERATE, User
from accounts.notifications import TournamentNews
from core.errors import Refused
from core.limits import Limit
from games.tournaments.models import Match, Notice, Result, Status, Tournament
from games.tournaments.services import calling, conduct, planning, scoring
from games.tournaments.services.changes import lock, lock_live, save
from games.tournaments.services.running import advance, call_off

ANNOUNCEMENTS = Limit("announcements", count=60, seconds=60 * 60)


@transaction.atomic
def announce(*, tournament_id: str, author: User, text: str) -> None:
    tournament = lock(tournament_id)
    conduct.check_may_speak(author)
    ANNOUNCEMENTS.spend(author.pk)
    tournament.notices.create(kind=Notice.Kind.ANNOUNCEMENT, author=author, text=text)
    calling.tell(tournament, TournamentNews.ANNOUNCEMENT, but_for=author.pk)
    save(tournament)


@transaction.atomic
def pause(*, tournament_id: str) -> None:
    """Hold the timer: games go on, but the round's time does not run out and no new round begins."""
    tournament = _lock_running(tournament_id)
    tournament.paused_at = tournament.timer_now
    save(tournament)


@transaction.atomic
def resume(*, tournament_id: str) -> None:
    tournament = _lock_running(tournament_id)
    paused_at, tournament.paused_at = tournament.paused_at, None
    if tournament.due_at and paused_at:
        tournament.set_timer(tournament.due_at - paused_at)
    save(tournament)


@transaction.atomic
def add_time(*, tournament_id: str, extra: timedelta, timer_mark: str = "") -> None:
    """Lengthen the round or the break, or put off the start.

    `timer_mark` keeps a second tap, or a stale page, from adding to a timer that was not the one in view.
    """
    tournament = lock_live(tournament_id)
    if tournament.due_at is None:
        late = _("Time is up, and every table is already on its last deal.")
        raise Refused(late if tournament.is_running else _("This tournament has no start time."))
    if timer_mark and timer_mark != tournament.timer_mark:
        raise Refused(_("The time had already changed, so no more was added."))
    tournament.due_at += extra
    if tournament.is_coming:
        calling.tell(tournament, TournamentNews.POSTPONED, but_for=tournament.organiser_id)
    save(tournament)


@transaction.atomic
def end_break(*, tournament_id: str, after_round: int) -> None:
    """`after_round` keeps a second tap, or a stale page, from cutting a later break short."""
    tournament = _lock_running(tournament_id)
    if tournament.status == Status.BREAK and tournament.round == after_round:
        tournament.paused_at = None
        tournament.set_timer(timedelta())
        save(tournament)


@transaction.atomic
def correct(
    *,
    tournament_id: str,
    match_id: int,
    scores: Sequence[int | None],
    author: User,
    reason: str,
    seen: Sequence[int | None] | None = None,
) -> None:
    """Set a table's scores, seat by seat, with None for a forfeit. The game's own record stays as it was.

    `seen` has the scores that the author's form showed.
    """
    tournament = lock(tournament_id)
    match = tournament.matches.get(pk=match_id)
    if objection := objection_to_correcting(tournament, match):
        raise Refused(objection)
    conduct.check_may_speak(author)
    sat_there = match.results.filter(entry__user=author).exists()
    conduct.check_impartial(author, has_interest=sat_there or conduct.plays_for_prizes(tournament, author))
    if seen is not None and list(seen) != [result.official_score for result in match.results.all()]:
        raise Refused(_("This result has been corrected meanwhile. Go back, and look at it again."))
    pairs = zip(match.results.all(), scores, strict=True)
    changes = [(result, score) for result, score in pairs if score != result.official_score]
    if not changes:
        raise Refused(_("These are the scores that the table already has."))
    for result, score in changes:
        tournament.notices.create(
            kind=Notice.Kind.CORRECTION,
            author=author,
            text=reason,
            match=match,
            entry_id=result.entry_id,
            before=result.official_score,
            after=score,
        )
        _set_score(result, score)
    if match.round <= tournament.scored_round:
        scoring.award(tournament, match.round)
        scoring.rank(tournament)
    save(tournament)


def objection_to_correcting(tournament: Tournament, match: Match) -> str:
    if tournament.status == Status.CANCELLED:
        return _("This tournament is over.")
    if tournament.status == Status.FINISHED and tournament.fee:
        return _("The prizes have been paid, so the results stand.")
    if not match.is_over:
        return _("This game is still in play.")
    if tournament.is_duplicate(match.round) and match.round > tournament.scored_round:
        return _("A duplicate round’s scores stay closed until it is over.")
    if tournament.is_knockout and match.round < tournament.round:
        return _("The next round has been seated, so this result stands.")
    return ""


def cancel(*, tournament_id: str, author: User, reason: str, ends_series: bool = False) -> None:
    """Call the tables off and refund every fee. A series goes on, unless it is ended.

    A moderator may do this too. A muted organiser may, but their reason is not published.
    """
    with transaction.atomic():
        tournament = lock_live(tournament_id)
        conduct.check_impartial(author, has_interest=conduct.plays_for_prizes(tournament, author))
        if author.pk != tournament.organiser_id and author.has_perm(MODERATE):
            conduct.check_impartial(author, has_interest=conduct.has_entered(tournament, author))
            sanctions.note_cancellation(
                moderator=author, organiser=tournament.organiser, tournament_key=tournament.pk, reason=reason
            )
        if tournament.is_coming and not ends_series:
            planning.plan_next(tournament)
        tournament.notices.create(
            kind=Notice.Kind.CANCELLATION, author=author, text="" if author.is_muted else reason
        )
        call_off(tournament)
        save(tournament)
    advance(tournament_id=tournament_id)


def _lock_running(tournament_id: str) -> Tournament:
    tournament = lock_live(tournament_id)
    if tournament.is_coming:
        raise Refused(_("This tournament has not started yet."))
    return tournament


def _set_score(result: Result, score: int | None) -> None:
    if score is not None:
        # The change holds for every deal, so that duplicate sees it wherever two tables are compared.
        result.totals = [total + score - result.score for total in result.totals or [0]]
    result.is_forfeit, result.is_corrected = score is None, True
    result.save()
