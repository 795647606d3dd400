"""Joining a tournament and leaving it."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from accounts import clubs
from accounts.models import User
from accounts.notifications import TournamentNews
from core.errors import Refused
from core.limits import Limit
from games.bots import Level
from games.tables import services as tables
from games.tables.domain.errors import NotSeated
from games.tournaments.models import Entry, Notice, Tournament
from games.tournaments.models.tournaments import MAX_ENTRANTS
from games.tournaments.services import calling, conduct, pot, scoring
from games.tournaments.services.changes import lock_live, save

JOININGS = Limit("tournament-joinings", count=60, seconds=60 * 60)


@transaction.atomic
def join(*, tournament_id: str, user: User, agreed_fee: int | None = None) -> None:
    """Enter, and check in if that is open. Asking twice gives one entry and takes one fee.

    Whoever withdrew from a Swiss tournament may come back. `agreed_fee` is the fee that their page showed.
    """
    tournament = lock_live(tournament_id)
    if user.is_banned:
        raise Refused(user.ban_notice)
    entry = tournament.entries.filter(user=user).first()
    if entry and entry.is_removed:
        raise Refused(_("The organiser has removed you from this tournament."))
    if entry and not entry.has_withdrawn:
        if tournament.is_checking_in:
            check_in(tournament_id=tournament.pk, user_id=user.pk)
        return
    if tournament.club_id and not clubs.is_member(user.pk, tournament.club_id):
        raise Refused(_("This tournament is for a club’s members."))
    _check_room(tournament, newcomers=0 if entry else 1)
    if user.is_guest and not tournament.takes_guests:
        raise Refused(_("This tournament is for registered players. Signing up takes a moment."))
    JOININGS.spend(user.pk)
    if entry is None:
        pot.take_fee(tournament, user, agreed=agreed_fee)
        [lot] = _late_lots(tournament, 1)
        entry = Entry(tournament=tournament, user=user, paid=tournament.fee, lot=lot)
    entry.has_withdrawn = False
    entry.is_checked_in = tournament.is_checking_in or tournament.is_running
    entry.save()
    save(tournament, concerns=[user.pk])


@transaction.atomic
def check_in(*, tournament_id: str, user_id: int | None) -> None:
    tournament = lock_live(tournament_id)
    entry = _own_entry(tournament, user_id)
    if entry.is_checked_in:
        return
    if not tournament.is_checking_in:
        raise Refused(_("Check-in is not open."))
    entry.is_checked_in, entry.has_new_terms = True, False
    entry.save()
    save(tournament, concerns=[user_id])


@transaction.atomic
def withdraw(*, tournament_id: str, user_id: int | None, expects_refund: bool = False) -> None:
    """Whoever has not been seated gets their fee back. Anyone else keeps their results.

    `expects_refund` is for somebody whose page promised one.
    """
    tournament = lock_live(tournament_id)
    entry = _own_entry(tournament, user_id)
    if entry.results.exists():
        if expects_refund and entry.paid:
            raise Refused(
                _("You have been seated meanwhile, so the fee would not come back. You are still in.")
            )
        entry.has_withdrawn = True
        entry.save()
        _give_up_game(tournament, entry)
    else:
        pot.refund(tournament, [entry])
        entry.delete()
    scoring.rank(tournament)
    save(tournament, concerns=[user_id])


@transaction.atomic
def remove(*, tournament_id: str, entry_id: int, author: User, reason: str) -> None:
    """Strike an entrant from the standings, for good."""
    tournament = lock_live(tournament_id)
    entry = tournament.entries.filter(pk=entry_id, is_removed=False).first()
    if entry is None:
        return
    conduct.check_may_speak(author)
    conduct.check_impartial(author, has_interest=conduct.plays_for_prizes(tournament, author))
    entry.is_removed = True
    entry.save()
    if entry.results.exists():
        _give_up_game(tournament, entry)
    else:
        pot.refund(tournament, [entry])
    if tournament.is_knockout and tournament.scored_round == tournament.round > 0:
        scoring.award(tournament, tournament.round)
    scoring.rank(tournament)
    tournament.notices.create(kind=Notice.Kind.REMOVAL, author=author, entry=entry, text=reason)
    if entry.user_id:
        calling.tell(tournament, TournamentNews.REMOVED, user_ids=[entry.user_id])
    save(tournament)


@transaction.atomic
def add_computers(*, tournament_id: str, count: int, level: Level) -> None:
    tournament = lock_live(tournament_id)
    _check_room(tournament, newcomers=count)
    if tournament.club_id:
        conduct.check_computers_in_club(
            tournament.entries.filter(user=None, is_removed=False).count() + count
        )
    enter_computers(tournament, count, level)
    save(tournament, concerns=[])


def enter_computers(tournament: Tournament, count: int, level: Level) -> None:
    Entry.objects.bulk_create(
        Entry(tournament=tournament, bot=level, bot_number=number, lot=lot, is_checked_in=True)
        for number, lot in enumerate(_late_lots(tournament, count), start=free_bot_number(tournament))
    )


def free_bot_number(tournament: Tournament) -> int:
    """The first of the numbers that give a computer player a name which no entrant has."""
    highest: int = tournament.entries.exclude(bot="").aggregate(number=Max("bot_number", default=-1))[
        "number"
    ]
    return highest + 1


def _late_lots(tournament: Tournament, count: int) -> list[int | None]:
    """Lots are drawn at the start, and latecomers get the numbers after them."""
    if tournament.is_coming:
        return [None] * count
    last = tournament.entries.aggregate(lot=Max("lot", default=0))["lot"]
    return list(range(last + 1, last + 1 + count))


def _check_room(tournament: Tournament, *, newcomers: int) -> None:
    if not tournament.takes_entries:
        raise Refused(_("It is too late to enter this tournament."))
    if tournament.entries.filter(is_removed=False).count() + newcomers > MAX_ENTRANTS:
        raise Refused(_("A tournament holds at most %(count)d entrants.") % {"count": MAX_ENTRANTS})


def _own_entry(tournament: Tournament, user_id: int | None) -> Entry:
    if entry := tournament.entries.of(user_id).filter(is_removed=False).first():
        return entry
    raise Refused(_("You have not entered this tournament."))


def _give_up_game(tournament: Tournament, entry: Entry) -> None:
    match = tournament.matches.filter(results__entry=entry, is_over=False).first()
    if match and entry.user_id:
        with suppress(NotSeated):  # they had left the table already
            tables.leave_table(table_id=match.table_id, user_id=entry.user_id)
