"""Making a club of those who have just played together."""

from contextlib import suppress

from django.db import transaction
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts import clubs
from accounts.friends import may_invite
from accounts.models import Club, User
from accounts.models.clubs import MAX_CLUB_NAME
from accounts.notifications import ClubNews
from core.errors import Refused
from games.lobby.club_tables import set_terms
from games.seasons.counting import count_table
from games.seasons.models import Game
from games.tables.models import Table
from games.tables.models.terms import Terms
from games.tables.services import rows


@transaction.atomic
def keep_company(*, table_id: str, user: User) -> Club:
    """The club gets the table's terms, and this game as its first. A second press finds that club."""
    table, _now = rows.lock(table_id)
    if not (table.may_become_a_club and table.seat_of(user.pk)):
        raise Refused(_("A club can be made from a finished game that you played with other people."))
    if counted := Game.objects.filter(kind=Game.Kind.TABLE, key=table_id).first():
        if clubs.is_member(user.pk, counted.season.club_id):
            return counted.season.club
        raise Refused(_("A club has already been made of this table. Ask the others for its link."))
    stored = Table.objects.get(pk=table_id)
    company = [seat.user for seat in stored.people if seat.user]
    company = [each for each in company if each == user or may_invite(user, each)]
    name = ", ".join(each.nickname or each.display_name for each in company)
    club = clubs.found(owner=user, name=Truncator(name).chars(MAX_CLUB_NAME))
    for other in company:
        # Its founder is in already, and anybody else may be in too many.
        with suppress(Refused):
            clubs.admit(club, other)
            clubs.tell(club, [other.pk], "added", sender_id=user.pk, news=ClubNews.ADDED)
    if stored.preset:
        set_terms(club=club, user=user, preset=stored.preset, size=stored.size, terms=Terms.of_table(stored))
    count_table(table, club.pk)
    return club
