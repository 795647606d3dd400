"""A guest who logs in brings everything along. The account is called the guest's successor."""

from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from accounts.clubs.membership import move_memberships
from accounts.friends.following import move_friends
from accounts.models import User
from accounts.notifications.services import move_notifications
from accounts.preferences.services import move_preferences
from accounts.succession import move_conduct, name_successor, retire
from games.daily.services import move_attempts
from games.lobby.matching import stop_seeking
from games.lobby.saved_rules import move_saved_rules
from games.lobby.setups import move_setups
from games.lobby.standing_by import move_standby
from games.puzzles.services import move_puzzles
from games.scorepad.services import move_scorepads
from games.seasons.counting import move_placings
from games.tables.services.succession import move_seats
from games.tournaments.services.succession import move_entries
from portal.leaving import leave_everything
from ratings.succession import move_results


def move_guest(*, guest: User, account: User) -> None:
    """Each step is a transaction of its own and may be repeated, so a move that was cut short can go on.

    Whatever could seat the guest again goes before the seats, and the seats before the results they yield.
    """
    move_conduct(guest=guest, account=account)
    stop_seeking(user=guest)
    move_memberships(guest=guest, account=account)
    entered_twice = move_entries(guest=guest, account=account)
    move_seats(guest=guest, account=account, but_for_events=entered_twice)
    move_attempts(guest=guest, account=account)
    move_puzzles(guest=guest, account=account)
    move_results(guest=guest, account=account)
    move_placings(guest=guest, account=account)
    move_friends(guest=guest, account=account)
    move_standby(guest=guest, account=account)
    move_notifications(guest=guest, account=account)
    move_preferences(guest=guest, account=account)
    move_setups(guest=guest, account=account)
    move_scorepads(guest=guest, account=account)
    move_saved_rules(guest=guest, account=account)
    if account.banned_until and account.is_banned:
        leave_everything(user=account, until=account.banned_until)
    retire(guest=guest)


def finish_interrupted_moves() -> None:
    for account in User.objects.filter(predecessors__is_active=True, is_active=True).distinct():
        for guest in account.predecessors.filter(is_active=True):
            move_guest(guest=guest, account=account)


class SuccessionMiddleware(MiddlewareMixin):
    """Sees a request come in as a guest and go out as an account, whichever form has logged it in."""

    def process_view(self, request: HttpRequest, *view: object) -> None:
        if request.method == "POST" and request.user.is_authenticated and request.user.is_guest:
            request.META[__name__] = request.user.pk

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        guest_id = request.META.get(__name__)
        if guest_id is None or not request.user.is_authenticated or request.user.pk == guest_id:
            return response
        if guest := name_successor(guest_id=guest_id, account=request.user):
            move_guest(guest=guest, account=request.user)
        return response
