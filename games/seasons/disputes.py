"""A scorepad's result is somebody's word, so a member may object to it, and an organiser decides."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import clubs
from accounts.clubs.access import check_may_write
from accounts.clubs.telling import take_back
from accounts.events import ClubChanged
from accounts.models import User
from accounts.notifications import ClubNews
from core.errors import Refused
from core.events import emit
from games.seasons.models import Game
from games.seasons.turnover import write_final_table

Verdict = Game.Verdict

# A result of a season's last evening can still be objected to.
GRACE = timedelta(days=7)


def is_recent(game: Game) -> bool:
    return not game.season.is_over or timezone.now() < game.season.ends_at + GRACE


def may_object(game: Game, user: User) -> bool:
    """Once for each result: after a ruling, only a correction opens it again."""
    is_open = game.kind == Game.Kind.SCOREPAD and game.verdict == Verdict.UNCONTESTED and is_recent(game)
    return is_open and game.placings.filter(user=user).exists()


def may_be_ruled_on(game: Game) -> bool:
    return game.kind == Game.Kind.SCOREPAD and (game.verdict == Verdict.DISPUTED or is_recent(game))


@transaction.atomic
def object_to(*, game: Game, user: User, reason: str) -> None:
    """The game does not count until an organiser has ruled."""
    club = clubs.lock(game.season.club_id)
    game = Game.objects.get(pk=game.pk)
    if game.verdict == Verdict.DISPUTED and game.objector == user:
        return
    if not may_object(game, user):
        raise Refused(_("You cannot object to this result now."))
    if reason:
        check_may_write(user)
    game.objector, game.objection = user, reason
    _set(game, Verdict.DISPUTED)
    leaders = club.members.leading().user_ids() - {user.pk}
    _tell(game, leaders, ClubNews.OBJECTED, user)


@transaction.atomic
def rule(*, game: Game, user: User, stands: bool, revision: int) -> None:
    """`revision` is that of the game as the organiser saw it."""
    club = clubs.check_leader(user, game.season.club_id).club
    game, verdict = Game.objects.get(pk=game.pk), Verdict.CONFIRMED if stands else Verdict.STRUCK
    if game.verdict == verdict:
        return
    if game.revision != revision:
        raise Refused(_("This result has changed since you opened it. Look at it again."))
    if not may_be_ruled_on(game):
        raise Refused(_("This result can no longer be changed."))
    _set(game, verdict)
    take_back(club.pk, f"{game.key}:", user_ids=club.members.user_ids())
    players = club.members.filter(user__in=game.placings.values("user")).user_ids() - {user.pk}
    _tell(game, players, ClubNews.CONFIRMED if stands else ClubNews.STRUCK, user)


def _set(game: Game, verdict: Verdict) -> None:
    game.verdict, game.revision = verdict, game.revision + 1
    game.save()
    if game.season.is_over:
        write_final_table(game.season)
    emit(ClubChanged(game.season.club_id))


def _tell(game: Game, user_ids: set[int], news: ClubNews, sender: User) -> None:
    occasion, path = f"{game.key}:{game.revision}", game.get_absolute_url()
    clubs.tell(game.season.club, user_ids, occasion, path=path, sender_id=sender.pk, news=news)


def forget_objections(*, user: User) -> None:
    """For an account that is being deleted. The verdicts stay."""
    Game.objects.filter(objector=user).update(objector=None, objection="")
