"""A club's tables, its tournaments and its page."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import blocking, clubs
from accounts.friends import presence
from accounts.models import Membership, Notification, User
from core.errors import Refused
from games.bots import Level
from games.lobby.club_tables import set_terms
from games.seasons.models import Game, Placing
from games.tables import services as tables
from games.tables.models import Table
from games.tables.models.terms import Terms
from games.tournaments import services as tournaments
from games.tournaments.models import Tournament
from tests.games.seasons.builders import begun, club_of, played, running
from tests.games.tables.tables import client_of, open_table
from tests.games.tournaments.builders import soon
from tests.sockets import text_of


def start(club, user):
    return Table.objects.get(pk=client_of(user).post(f"/clubs/{club.pk}/start/").url.split("/")[-2])


def called():
    return {str(each.user) for each in Notification.objects.filter(kind="club_game")}


def test_starting_a_game_calls_the_members_until_the_table_is_full(club, anna, boris, vera):
    table = start(club, anna)
    assert (called(), table.state.is_friendly, table.is_public) == ({"Boris", "Вера"}, True, False)
    assert start(club, anna) == start(club, boris) == table

    for user in (boris, vera):
        tables.take_seat(table_id=table.pk, user=user)
    assert called() == set()


def test_a_clubs_rated_game_is_casual_once_its_preset_may_not_be_rated(club, anna, classic):
    set_terms(club=club, user=anna, preset=classic, size=3, terms=Terms.of_preset(classic, is_rated=True))
    classic.may_be_rated = False
    classic.save()

    assert not start(club, anna).is_rated


def test_a_block_stops_the_call(club, anna, boris):
    blocking.block(owner=boris, player=anna)
    start(club, anna)

    assert called() == {"Вера"}


def test_only_an_organiser_makes_the_clubs_rules(club, anna, boris, classic):
    def adopt(user):
        fields = {"adopt": "", "size": 2, "golden": "on", "minus_limit": -1000, **numbers}
        return client_of(user).post(f"/lobby/new/{classic.pk}/?club={club.pk}", fields)

    numbers = {key: value for key, value in classic.conventions.as_dict().items() if type(value) is int}
    assert "owner and organisers" in adopt(boris).text
    assert adopt(anna).url == club.get_absolute_url()
    table = start(club, boris)
    assert (table.size, table.conventions.golden) == (2, True)


def test_a_visitor_sits_only_by_a_members_invitation_and_invites_nobody(club, anna, gleb, guest):
    table = start(club, anna)
    with pytest.raises(Table.DoesNotExist):
        tables.take_seat(table_id=table.pk, user=gleb)

    tables.invite(table_id=table.pk, user=anna, invitee=gleb)
    tables.take_seat(table_id=table.pk, user=gleb)
    with pytest.raises(Refused, match="Only a member"):
        tables.invite(table_id=table.pk, user=gleb, invitee=guest)


def test_a_rematch_stays_in_the_club(club, trio, boris):
    assert tables.rematch(table_id=played(club, trio).pk, user=boris).club == club


def test_a_clubs_tournament_is_private_bounded_and_run_by_whoever_leads_now(club, anna, boris, classic):
    def plan(organiser=anna, **plan):
        return tournaments.create(organiser=organiser, club=club, preset=classic, name="Cup", **plan)

    cup = plan()
    for act, reason in [
        (lambda: plan(boris), "organisers"),
        (lambda: plan(fee=5), "no entry fee"),
        (lambda: plan(fill_to=13), "at most 12"),
        (lambda: tournaments.add_computers(tournament_id=cup.pk, count=13, level=Level.EASY), "at most 12"),
        (lambda: [plan() for _each in range(5)], "5 tournaments"),
    ]:
        with pytest.raises(Refused, match=reason):
            act()
    assert (cup.is_public, cup.is_managed_by(anna), cup.is_managed_by(boris)) == (False, True, False)

    clubs.leave(club_id=club.pk, user=anna)
    assert (cup.is_managed_by(anna), cup.is_managed_by(boris)) == (False, True)
    assert client_of(anna).get(f"{cup.get_absolute_url()}edit/").status_code == 404


def test_an_owner_plans_and_edits_a_tournament_with_no_permission(club, anna, classic):
    fields = {"preset": classic.pk, "format": "swiss", "rounds": 2, "deals": 3, "round_minutes": 20}
    fields |= {"break_seconds": 60, "time_zone": "UTC", "repeat": 0, "fill_to": 0, "is_public": "on"}

    page = client_of(anna).post(f"/tournaments/new/?club={club.pk}", {"name": "Cup", **fields}).url
    client_of(anna).post(f"{page}edit/", {"name": "Big cup", **fields})

    assert Tournament.objects.filter(club=club, name="Big cup", is_public=False).exists()


def test_the_page_follows_the_club_until_its_reader_is_removed(connect, club, anna, boris):
    socket = connect(f"/ws/?club={club.pk}", boris)
    socket.until('id="club"')
    presence.note_seen(anna.pk)

    table = start(club, anna)
    assert "Here now: Anna" in text_of(socket.until(f'id="join-{table.pk}"')[-1])

    clubs.remove(club_id=club.pk, user=anna, member_id=boris.pk)
    assert club.name not in socket.until("no longer in this club")[-1]


@pytest.mark.long
def test_a_club_of_200_with_10000_games_opens_with_the_queries_of_one_of_three(club, trio, gleb, classic):
    crowd = User.objects.bulk_create(User(username=f"Player{number}") for number in range(197))
    big = club_of(gleb, *trio[1:], name="Big")
    Membership.objects.bulk_create(Membership(club=big, user=user) for user in crowd)
    now, season, ids = timezone.now(), running(big), [user.pk for user in (gleb, *crowd)]
    games = Game.objects.bulk_create(
        Game(season=season, kind="table", key=f"{number:012}", finished_at=now) for number in range(10_000)
    )
    Placing.objects.bulk_create(
        Placing(game_id=game.pk, user_id=ids[(game.pk + place) % len(ids)], place=place, points=7 - 2 * place)
        for game in games
        for place in (1, 2, 3)
    )
    for each, owner, hosts in [(club, trio[0], trio[:1]), (big, gleb, [gleb, *crowd[:3]])]:
        played(each, [owner, *trio[1:]])
        for host in hosts:
            open_table(host, club_id=each.pk)
            begun(each, [host, "Uncle"])
            tournaments.create(organiser=owner, club=each, preset=classic, name="Cup", starts_at=soon(60))
    Notification.objects.all().delete()
    for user in (*trio, gleb, *crowd):
        presence.note_seen(user.pk)

    def queries(each, page):
        with CaptureQueriesContext(connection) as made:
            assert reader.get(f"/clubs/{each.pk}/{page}").status_code == 200
        return len(made)

    reader = client_of(trio[1])
    reader.get("/")
    for page in ("", "seasons/1/", "seasons/1/standings.csv", "members/"):
        assert queries(big, page) == queries(club, page), page
