"""What an organiser may do while an event runs. The caller checks `Tournament.is_managed_by`."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import MODERATE, User
from core.errors import Refused
from core.limits import Limit
from games.tournaments.models import Match, Notice, Result, Status, Tournament
from games.tournaments.services import conduct, planning, scoring
from games.tournaments.services.changes import lock, lock_live, save
from games.tournaments.services.running import advance, call_off

ANNOUNCEMENTS = Limit("announcements", count=60, seconds=60 * 60)


@transaction.atomic
def announce(*, tournament_id: str, author: User, text: str) -> None:
    event = lock(tournament_id)
    conduct.check_may_speak(author)
    ANNOUNCEMENTS.spend(author.pk)
    event.notices.create(kind=Notice.Kind.ANNOUNCEMENT, author=author, text=text)
    save(event)


@transaction.atomic
def pause(*, tournament_id: str) -> None:
    """Hold the timer: games go on, but the round's time does not run out and no new round begins."""
    event = _lock_running(tournament_id)
    event.paused_at = event.timer_now
    save(event)


@transaction.atomic
def resume(*, tournament_id: str) -> None:
    event = _lock_running(tournament_id)
    if event.due_at and event.paused_at:
        event.due_at += timezone.now() - event.paused_at
    event.paused_at = None
    save(event)


@transaction.atomic
def add_time(*, tournament_id: str, extra: timedelta, timer_mark: str = "") -> None:
    """Lengthen the round or the break, or put off the start.

    `timer_mark` keeps a second tap, or a stale page, from adding to a timer that was not the one in view.
    """
    event = lock_live(tournament_id)
    if event.due_at is None:
        late = _("Time is up, and every table is already on its last deal.")
        raise Refused(late if event.is_running else _("This tournament has no start time."))
    if timer_mark and timer_mark != event.timer_mark:
        raise Refused(_("The time had already changed, so no more was added."))
    event.due_at += extra
    save(event)


@transaction.atomic
def end_break(*, tournament_id: str, after_round: int) -> None:
    """`after_round` keeps a second tap, or a stale page, from cutting a later break short."""
    event = _lock_running(tournament_id)
    if event.status == Status.BREAK and event.round == after_round:
        event.due_at, event.paused_at = timezone.now(), None
        save(event)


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
    event = lock(tournament_id)
    match = event.matches.get(pk=match_id)
    if objection := objection_to_correcting(event, match):
        raise Refused(objection)
    conduct.check_may_speak(author)
    sat_there = match.results.filter(entry__user=author).exists()
    conduct.check_impartial(author, has_interest=sat_there or conduct.plays_for_prizes(event, author))
    if seen is not None and list(seen) != [result.official_score for result in match.results.all()]:
        raise Refused(_("This result has been corrected meanwhile. Go back, and look at it again."))
    pairs = zip(match.results.all(), scores, strict=True)
    changes = [(result, score) for result, score in pairs if score != result.official_score]
    if not changes:
        raise Refused(_("These are the scores that the table already has."))
    for result, score in changes:
        event.notices.create(
            kind=Notice.Kind.CORRECTION,
            author=author,
            text=reason,
            match=match,
            entry_id=result.entry_id,
            before=result.official_score,
            after=score,
        )
        _set_score(result, score)
    if match.round <= event.scored_round:
        scoring.award(event, match.round)
        scoring.rank(event)
    save(event)


def objection_to_correcting(event: Tournament, match: Match) -> str:
    if event.status == Status.CANCELLED:
        return _("This tournament is over.")
    if event.status == Status.FINISHED and event.fee:
        return _("The prizes have been paid, so the results stand.")
    if not match.is_over:
        return _("This game is still in play.")
    if event.is_duplicate(match.round) and match.round > event.scored_round:
        return _("A duplicate round’s scores stay closed until it is over.")
    if event.is_knockout and match.round < event.round:
        return _("The next round has been seated, so this result stands.")
    return ""


def cancel(*, tournament_id: str, author: User, reason: str, ends_series: bool = False) -> None:
    """Call the tables off and refund every fee. A series goes on with its next event, unless it is ended.

    A moderator may do this too. A muted organiser may, but their reason is not published.
    """
    with transaction.atomic():
        event = lock_live(tournament_id)
        conduct.check_impartial(author, has_interest=conduct.plays_for_prizes(event, author))
        if author.pk != event.organiser_id and author.has_perm(MODERATE):
            conduct.check_impartial(author, has_interest=conduct.has_entered(event, author))
            sanctions.note_cancellation(
                moderator=author, organiser=event.organiser, tournament_key=event.pk, reason=reason
            )
        if event.is_coming and not ends_series:
            planning.plan_next(event)
        event.notices.create(
            kind=Notice.Kind.CANCELLATION, author=author, text="" if author.is_muted else reason
        )
        call_off(event)
        save(event)
    advance(tournament_id=tournament_id)


def _lock_running(tournament_id: str) -> Tournament:
    event = lock_live(tournament_id)
    if event.is_coming:
        raise Refused(_("This tournament has not started yet."))
    return event


def _set_score(result: Result, score: int | None) -> None:
    if score is not None:
        # The change holds for every deal, so that duplicate sees it wherever two tables are compared.
        result.totals = [total + score - result.score for total in result.totals or [0]]
    result.is_forfeit, result.is_corrected = score is None, True
    result.save()
