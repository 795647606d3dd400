"""Clubs, and games that count for them."""

from accounts import clubs
from games.engine import Conventions, Verb
from games.engine.scoring import DealResult
from games.scorepad import services as scorepads
from games.seasons import disputes, turnover
from games.seasons.models import Game
from games.seasons.standings import standings_of
from tests.games.tables.tables import finish, person, table_of


def club_of(owner, *members, name="Friday Aces"):
    club = clubs.found(owner=owner, name=name)
    for member in members:
        clubs.join(club_id=club.pk, user=member, invite=club.invite)
    return club


def played(club, people):
    """A finished table, at which the people are placed in this order."""
    return finish(table_of(people, club_id=club.pk))


def begun(club, players):
    names = [each if isinstance(each, str) else f"@{each.username}" for each in players]
    return scorepads.open_scorepad(
        user=players[0], players=names, conventions=Conventions(), preset=None, club=club
    )


def enter(pad, user, points, replaces=None):
    """The first deal, in which the first player has bid 100."""
    result = DealResult(0, 100, points, frozenset(), Verb.PLAY, False)
    return scorepads.enter_deal(pad_id=pad.pk, user_id=user.pk, number=1, result=result, replaces=replaces)


def written(club, players):
    """A finished scorepad, in which the three players are placed in this order."""
    pad = enter(begun(club, players), players[0], (100, 15, 5))
    scorepads.stop(pad_id=pad.pk, user_id=players[0].pk, is_stopped=True)
    return pad


def game_of(pad):
    return Game.objects.get(key=pad.pk)


def running(club):
    return club.seasons.get(is_over=False)


def points(season):
    return {str(line.user): line.points for line in standings_of(season)}


def with_a_past(user):
    """The user is in a club, has a line in a past season, and has objected to a scorepad."""
    founder = person("Founder")
    club = club_of(founder, user)
    written(club, [founder, user, "Uncle"])
    turnover.end_season(club_id=club.pk, user=founder, number=1)
    disputes.object_to(game=game_of(written(club, [founder, user, "Uncle"])), user=user, reason="I won")
