"""Every write to a scorepad. Each locks it, so two phones that enter one deal make one."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import clubs, names
from accounts.models import Block, Club, User
from core.errors import Refused
from core.events import emit
from core.limits import Limit
from games.engine import Conventions, Verb
from games.engine.scoring import DealResult
from games.scorepad.checks import check
from games.scorepad.events import ScorepadChanged
from games.scorepad.models import Column, EnteredDeal, Keeper, Scorepad
from games.tables.domain.combinations import TABLE_SIZES
from games.tables.models import Preset

ACCOUNT = "@"
NEW_PADS = Limit("new-scorepads", count=60, seconds=60 * 60)
CHANGES = Limit("scorepad-changes", count=600, seconds=60)
# No deal with real cards is played this quickly.
JUST_ENTERED = timedelta(seconds=60)


class NotKeeper(Refused):
    def __init__(self) -> None:
        super().__init__(_("Only those who keep this score may change it."))


@transaction.atomic
def open_scorepad(
    *,
    user: User,
    players: Sequence[str],
    conventions: Conventions,
    preset: Preset | None,
    club: Club | None = None,
) -> Scorepad:
    """`players` are in the order of play, each a name or "@NAME" for an account. The last deals first."""
    if len(players) not in TABLE_SIZES:
        raise Refused(_("A game has two, three or four players."), field="players")
    columns = [_column_for(typed, user, club) for typed in players]
    if len({names.search_key(str(column)) for column in columns}) < len(columns):
        raise Refused(_("Two players have the same name. Add a letter to one."), field="players")
    if club and not clubs.is_member(user.pk, club.pk):
        raise NotKeeper
    NEW_PADS.spend(user.pk)
    pad = Scorepad.objects.create(preset=preset, club=club, convention_values=conventions.as_dict())
    for seat, column in enumerate(columns):
        column.pad, column.seat = pad, seat
    Column.objects.bulk_create(columns)
    pad.keepers.create(user=user)
    emit(ScorepadChanged(pad, user.pk))
    return pad


def _column_for(typed: str, user: User, club: Club | None) -> Column:
    name = names.tidy_name(typed)
    if name.startswith(ACCOUNT):
        may_be_named = Q(is_guest=False) | Q(pk__in=club.members.values("user") if club else ())
        player = User.objects.shown_as(name.removeprefix(ACCOUNT)).filter(may_be_named).first()
        if player is None or Block.objects.between(user.pk, [player.pk]).exists():
            message = _("No player called “%(name)s” can be named here. Leave the @ out for just a name.")
            raise Refused(message % {"name": name[1 : names.MAX_STORED_LENGTH]}, field="players")
        return Column(user=player)
    if not (0 < len(name) <= names.MAX_LENGTH and name.isprintable()):
        raise Refused(
            _("A name here has 1 to %(count)d characters.") % {"count": names.MAX_LENGTH}, field="players"
        )
    return Column(name=name)


def add_keeper(*, pad_id: str, user: User, key: str) -> None:
    pad = Scorepad.objects.get(pk=pad_id)
    if not pad.has_key(key) or (pad.club_id and not clubs.is_member(user.pk, pad.club_id)):
        raise NotKeeper
    Keeper.objects.get_or_create(pad=pad, user=user)


@transaction.atomic
def enter_deal(
    *, pad_id: str, user_id: int | None, number: int, result: DealResult, replaces: int | None = None
) -> Scorepad:
    """The same entry twice is one. To correct a deal, name the `version` of it that was seen."""
    pad = _lock(pad_id, user_id)
    stored = next((deal for deal in pad.deals.all() if deal.number == number), None)
    if stored and stored.result == result:
        return pad
    if (stored.version if stored else None) != replaces:
        message = _(
            "Somebody has entered deal %(number)d differently. "
            "See the sheet, and correct it there if need be."
        )
        raise Refused(message % {"number": number})
    is_next = number == len(pad.sheet.deals) + 1
    if pad.finished_at and number > len(pad.sheet.deals):
        raise Refused(_("The game is over."))
    if not (stored or is_next):
        raise Refused(_("The next deal is number %(number)d.") % {"number": pad.sheet.standing.deal})
    check(result, pad.sheet.before(number), pad.conventions, pad.names)
    pad.deals.filter(number=number).delete()
    pad.deals.create(
        number=number,
        declarer=result.declarer,
        contract=result.contract,
        points=result.points,
        no_trick=sorted(result.no_trick),
        ended_by=result.ended_by,
        is_dark=result.is_dark,
        version=pad.revision + 1,
    )
    return _save(pad, user_id)


def was_just_entered(pad: Scorepad, number: int, result: DealResult) -> bool:
    """Whether a second phone, whose form had moved on already, is entering the last deal again."""
    recent = EnteredDeal.objects.filter(pad=pad, number=number - 1, at__gt=timezone.now() - JUST_ENTERED)
    return result.ended_by is Verb.PLAY and any(deal.result == result for deal in recent)


@transaction.atomic
def remove_last_deal(*, pad_id: str, user_id: int | None, version: int) -> None:
    """By its version, so that asking twice removes one."""
    pad = _lock(pad_id, user_id)
    if (last := pad.deals.last()) and last.version == version:
        last.delete()
        _save(pad, user_id)


@transaction.atomic
def stop(*, pad_id: str, user_id: int | None, is_stopped: bool) -> None:
    """End the game at the scores as they stand, or go on with it after all."""
    pad = _lock(pad_id, user_id)
    if pad.is_stopped != is_stopped:
        pad.is_stopped = is_stopped
        _save(pad, user_id)


@transaction.atomic
def move_scorepads(*, guest: User, account: User) -> None:
    guest.scorepads_kept.exclude(pad__keepers__user=account).update(user=account)
    guest.scorepads_kept.all().delete()
    guest.scorepad_columns.exclude(pad__columns__user=account).update(user=account)


def forget_scorepads(*, user: User) -> None:
    """For an account that is being deleted. One that nobody else keeps or is named in goes with it."""
    kept = list(user.scorepads_kept.values_list("pad", flat=True))
    user.scorepads_kept.all().delete()
    others = Column.objects.filter(pad__in=kept, user__isnull=False).exclude(user=user)
    Scorepad.objects.filter(pk__in=kept, keepers=None, club=None).exclude(
        pk__in=others.values("pad")
    ).delete()


def _lock(pad_id: str, user_id: int | None) -> Scorepad:
    pad = Scorepad.objects.select_for_update().get(pk=pad_id)
    if not Scorepad.objects.kept_by(user_id).filter(pk=pad_id).exists():
        raise NotKeeper
    CHANGES.spend(user_id)
    return pad


def _save(pad: Scorepad, author_id: int | None) -> Scorepad:
    vars(pad).pop("sheet", None)
    sheet, now = pad.sheet, timezone.now()
    pad.is_stopped = pad.is_stopped and bool(sheet.deals)
    is_over = pad.is_stopped or sheet.ending is not None
    pad.finished_at = (pad.finished_at or now) if is_over else None
    pad.revision, pad.changed_at = pad.revision + 1, now
    pad.save()
    if not is_over:
        pad.columns.exclude(place=None).update(score=None, place=None)
    for seat, place in enumerate(sheet.places if is_over else ()):
        pad.columns.filter(seat=seat).update(score=sheet.standing.scores[seat], place=place)
    emit(ScorepadChanged(pad, author_id))
    return pad
