"""One of everything that a route can name, and the people who may ask for it."""

from types import SimpleNamespace

from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import Group

from accounts import blocking, clubs, ledger
from accounts.models import User
from accounts.notifications import Kind, notify
from accounts.notifications.emails import token_for
from games.api.services import issue_token, note_use
from games.engine import Conventions, Game, Record
from games.replay.uploads import keep_record
from games.scorepad.services import open_scorepad
from games.tables import services
from games.tables.models import Preset, Seat
from games.tables.models.terms import Terms
from tests.games.daily.days import begun, known_day, scored
from tests.games.puzzles.puzzles import BID, LEAD, stocked, with_puzzles
from tests.games.seasons.builders import written
from tests.games.tables.tables import (
    after_one_deal,
    finish,
    open_table,
    person,
    slam,
    table_of,
    tournament_table,
)
from tests.games.tournaments.builders import organiser, planned, soon, started
from tests.portal.moderation.moderators import Moderator

ROLES = ["stranger", "guest", "player", "opponent", "moderator", "staff"]


def build():
    """The player is on turn at the live table, hosts the waiting one, and organises both events."""
    player, opponent, third, fourth = organiser(), person("Opponent"), person("Third"), person("Fourth")
    users = {
        "stranger": None,
        "guest": person("guest-1234", is_guest=True),
        "player": player,
        "opponent": opponent,
        "moderator": Moderator("Moderator").user,
        "staff": person("Staff", is_staff=True, is_superuser=True),
    }
    User.objects.filter(is_guest=False).update(password=make_password("secret"))
    tokens = {role: _settle_in(user) for role, user in users.items() if user and not user.is_guest}
    blocking.block(owner=player, player=fourth)
    live, waiting = table_of([opponent, player, third]), open_table(player)
    services.say(table_id=live.pk, user_id=third.pk, text="Hello")
    services.take_seat(table_id=waiting.pk, user=opponent)
    event, running = planned([opponent, third, fourth], bots=3, starts_at=soon(20)), started([third], bots=2)
    event.entries.people().update(is_checked_in=False)
    sealed = tournament_table(
        players=[opponent, fourth], terms=Terms(), owner_path="/e/", sealed_secret="a sealed secret"
    )
    Seat.objects.update(has_arrived=True)
    EmailAddress.objects.create(user=third, email="third@example.com")
    Group.objects.create(name="Club")
    record = Record(("A", "B", "C"), slam(Game.new(), 0, 300))
    notify(Kind.TURN, user_id=player.pk, key="a turn", path=live.get_absolute_url(), is_quiet=True)
    club = clubs.found(owner=player, name="Friday")
    for member in (opponent, third):
        clubs.join(club_id=club.pk, user=member, invite=club.invite)
    scored(third, 120)
    daily = begun(player)
    with_puzzles(player)
    stocked(BID)
    names = {
        "puzzle": BID.key,
        "solved": LEAD.key,
        "daily": daily.pk,
        "day": str(known_day(ago=1, secret="yesterday's")),
        "club": club.pk,
        "invite": club.invite,
        "feed": club.members.get(user=player).feed_key,
        "club_pad": written(club, [player, opponent, third]).pk,
        "live": live.pk,
        "sealed": sealed.pk,
        "waiting": waiting.pk,
        "over": finish(table_of([opponent, player, third])).pk,
        "alone": after_one_deal(open_table(player, ["me", "easy", "easy"])).pk,
        "upload": keep_record(data=record.dumps().encode(), address="here").pk,
        "preset": Preset.objects.default().pk,
        "event": event.pk,
        "entry": event.entries.get(user=third).pk,
        "running": running.pk,
        "match": running.matches.get().pk,
        "token": player.tokens.get().pk,
        "report": blocking.report(
            author=opponent, player=third, reason="abuse", table_key=live.pk, address="here"
        ).pk,
        "notification": player.notifications.last().pk,
        "unsubscribe": token_for(third),
        "user": third.pk,
        "pad": open_scorepad(
            user=player, players=["A", "@Opponent"], conventions=Conventions(), preset=None
        ).pk,
    }
    return SimpleNamespace(users=users, tokens=tokens, tables=[live, sealed, daily], names=names)


def _settle_in(user):
    """Do what a first visit does, so that no later one counts as a change."""
    User.objects.filter(pk=user.pk).update(language="en")
    user.refresh_from_db()
    ledger.account_of(user)
    secret = issue_token(user=user, name="tests")
    note_use(token=user.tokens.get())
    return secret
