"""Joining an event and leaving it."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from accounts.models import User
from core.errors import Refused
from core.limits import Limit
from games.bots import Level
from games.tables import services as tables
from games.tables.domain.errors import NotSeated
from games.tournaments.models import Entry, Notice, Tournament
from games.tournaments.models.events import MAX_ENTRANTS
from games.tournaments.services import conduct, pot, scoring
from games.tournaments.services.changes import lock_live, save

JOININGS = Limit("tournament-joinings", count=60, seconds=60 * 60)


@transaction.atomic
def join(*, tournament_id: str, user: User, agreed_fee: int | None = None) -> None:
    """Enter, and check in if that is open. Asking twice gives one entry and takes one fee.

    Whoever withdrew from a Swiss event may come back. `agreed_fee` is the fee that their page showed.
    """
    event = lock_live(tournament_id)
    if user.is_banned:
        raise Refused(user.ban_notice)
    entry = event.entries.filter(user=user).first()
    if entry and entry.is_removed:
        raise Refused(_("The organiser has removed you from this tournament."))
    if entry and not entry.has_withdrawn:
        if event.is_checking_in:
            check_in(tournament_id=event.pk, user_id=user.pk)
        return
    _check_room(event, newcomers=0 if entry else 1)
    if user.is_guest and not event.takes_guests:
        raise Refused(_("This tournament is for registered players. Signing up takes a moment."))
    JOININGS.spend(user.pk)
    if entry is None:
        pot.take_fee(event, user, agreed=agreed_fee)
        [lot] = _late_lots(event, 1)
        entry = Entry(tournament=event, user=user, paid=event.fee, lot=lot)
    entry.has_withdrawn = False
    entry.is_checked_in = event.is_checking_in or event.is_running
    entry.save()
    save(event)


@transaction.atomic
def check_in(*, tournament_id: str, user_id: int | None) -> None:
    event = lock_live(tournament_id)
    entry = _own_entry(event, user_id)
    if entry.is_checked_in:
        return
    if not event.is_checking_in:
        raise Refused(_("Check-in is not open."))
    entry.is_checked_in, entry.has_new_terms = True, False
    entry.save()
    save(event)


@transaction.atomic
def withdraw(*, tournament_id: str, user_id: int | None, expects_refund: bool = False) -> None:
    """Whoever has not been seated gets their fee back. Anyone else keeps their results.

    `expects_refund` is for somebody whose page promised one.
    """
    event = lock_live(tournament_id)
    entry = _own_entry(event, user_id)
    if entry.results.exists():
        if expects_refund and entry.paid:
            raise Refused(
                _("You have been seated meanwhile, so the fee would not come back. You are still in.")
            )
        entry.has_withdrawn = True
        entry.save()
        _give_up_game(event, entry)
    else:
        pot.refund(event, [entry])
        entry.delete()
    scoring.rank(event)
    save(event)


@transaction.atomic
def remove(*, tournament_id: str, entry_id: int, author: User, reason: str) -> None:
    """Strike an entrant from the standings, for good."""
    event = lock_live(tournament_id)
    entry = event.entries.filter(pk=entry_id, is_removed=False).first()
    if entry is None:
        return
    conduct.check_may_speak(author)
    conduct.check_impartial(author, has_interest=conduct.plays_for_prizes(event, author))
    entry.is_removed = True
    entry.save()
    if entry.results.exists():
        _give_up_game(event, entry)
    else:
        pot.refund(event, [entry])
    if event.is_knockout and event.scored_round == event.round > 0:
        scoring.award(event, event.round)
    scoring.rank(event)
    event.notices.create(kind=Notice.Kind.REMOVAL, author=author, entry=entry, text=reason)
    save(event)


@transaction.atomic
def add_computers(*, tournament_id: str, count: int, level: Level) -> None:
    event = lock_live(tournament_id)
    _check_room(event, newcomers=count)
    enter_computers(event, count, level)
    save(event)


def enter_computers(event: Tournament, count: int, level: Level) -> None:
    Entry.objects.bulk_create(
        Entry(tournament=event, bot=level, bot_number=number, lot=lot, is_checked_in=True)
        for number, lot in enumerate(_late_lots(event, count), start=free_bot_number(event))
    )


def free_bot_number(event: Tournament) -> int:
    """The first of the numbers that give a computer player a name which no entrant has."""
    highest: int = event.entries.exclude(bot="").aggregate(number=Max("bot_number", default=-1))["number"]
    return highest + 1


def _late_lots(event: Tournament, count: int) -> list[int | None]:
    """Lots are drawn at the start, and latecomers get the numbers after them."""
    if event.is_coming:
        return [None] * count
    last = event.entries.aggregate(lot=Max("lot", default=0))["lot"]
    return list(range(last + 1, last + 1 + count))


def _check_room(event: Tournament, *, newcomers: int) -> None:
    if not event.takes_entries:
        raise Refused(_("It is too late to enter this tournament."))
    if event.entries.filter(is_removed=False).count() + newcomers > MAX_ENTRANTS:
        raise Refused(_("A tournament holds at most %(count)d entrants.") % {"count": MAX_ENTRANTS})


def _own_entry(event: Tournament, user_id: int | None) -> Entry:
    if entry := event.entries.of(user_id).filter(is_removed=False).first():
        return entry
    raise Refused(_("You have not entered this tournament."))


def _give_up_game(event: Tournament, entry: Entry) -> None:
    match = event.matches.filter(results__entry=entry, is_over=False).first()
    if match and entry.user_id:
        with suppress(NotSeated):  # they had left the table already
            tables.leave_table(table_id=match.table_id, user_id=entry.user_id)
