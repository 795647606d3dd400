"""One season's end and the next one's beginning. A club always has exactly one running."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import clubs
from accounts.events import ClubChanged, ClubFounded
from accounts.models import User
from accounts.notifications import ClubNews
from core.errors import Refused
from core.events import emit
from games.seasons.models import Season, Standing
from games.seasons.standings import work_out

LENGTH = timedelta(weeks=13)


def begin_first(event: ClubFounded) -> None:
    event.club.seasons.create(number=1, ends_at=timezone.now() + LENGTH)


@transaction.atomic
def lock_running(club_id: str) -> Season:
    """Lock the club, and give the season that owns this moment: the job that ends seasons may be late."""
    season = clubs.lock(club_id).seasons.get(is_over=False)
    if season.ends_at > timezone.now():
        return season
    if _has_results(season):
        return _turn_over(season)
    # Nobody played, so there is no podium to leave.
    season.ends_at = timezone.now() + LENGTH
    season.save()
    return season


@transaction.atomic
def end_season(*, club_id: str, user: User, number: int) -> None:
    """By its number, so that asking twice ends one."""
    clubs.check_leader(user, club_id)
    if (season := lock_running(club_id)).number != number:
        return
    if not _has_results(season):
        raise Refused(_("No game has been played in this season yet."))
    season.ends_at = timezone.now()
    _turn_over(season)


@transaction.atomic
def set_end(*, club_id: str, user: User, number: int, ends_at: datetime) -> None:
    clubs.check_leader(user, club_id)
    if (season := lock_running(club_id)).number != number:
        raise Refused(_("This season is over."))
    season.ends_at = ends_at
    season.save()
    emit(ClubChanged(club_id))


def write_final_table(season: Season) -> None:
    """Of its members. Written again after a late ruling, it keeps those who have left since."""
    members = Q(pk__in=season.club.members.values("user"))
    users = User.objects.filter(members | Q(pk__in=season.standings.values("user"))).order_by("pk")
    lines = [line for line in work_out(season, list(users)) if line.games]
    season.standings.all().delete()
    Standing.objects.bulk_create(lines)


def _has_results(season: Season) -> bool:
    return season.games.filter(placings__isnull=False).exists()


def _turn_over(season: Season) -> Season:
    club = season.club
    season.is_over = True
    season.save()
    write_final_table(season)
    number = season.number
    path = season.get_absolute_url()
    clubs.tell(
        club, club.members.user_ids(), f"season:{number}", path=path, news=ClubNews.SEASON_OVER, number=number
    )
    emit(ClubChanged(club.pk))
    return club.seasons.create(
        number=season.number + 1, started_at=season.ends_at, ends_at=timezone.now() + LENGTH
    )
