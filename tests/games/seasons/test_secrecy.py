"""A stranger sees nothing of a private club, even with the ids of all that it has."""

from datetime import time
from types import SimpleNamespace

import pytest

from accounts import clubs, friends
from games.seasons import meetings, turnover
from games.tables import services as tables
from games.tournaments import services as tournaments
from games.tournaments.models import Status, Tournament
from tests.games.api.programs import Program
from tests.games.seasons.builders import begun, played, written
from tests.games.tables.tables import client_of, open_table, table_of
from tests.safety.database import contents, undone
from tests.safety.test_access import ROUTES

NOTICE = "The key is under the mat"


@pytest.fixture
def world(club, trio, anna, classic):
    clubs.edit(club_id=club.pk, user=anna, notice=NOTICE)
    meetings.set_meeting(club_id=club.pk, user=anna, weekday=4, at=time(19), time_zone="UTC")
    over, pad = played(club, trio), written(club, trio)
    turnover.end_season(club_id=club.pk, user=anna, number=1)
    event, won = (
        tournaments.create(organiser=anna, club=club, preset=classic, name=f"{club} Cup")
        for _each in range(2)
    )
    won.entries.create(user=anna, rank=1, games=1)
    Tournament.objects.filter(pk=won.pk).update(status=Status.FINISHED, finished_at=won.created_at)
    stranger = Program("Stranger")
    friends.follow(follower=stranger.user, player=anna)
    live, waiting = table_of(trio, club_id=club.pk), open_table(anna, club_id=club.pk)
    own = {"club": club, "over": over, "live": live, "waiting": waiting, "event": event, "running": won}
    ids = {name: each.pk for name, each in (own | {"pad": pad, "club_pad": pad}).items()}
    return SimpleNamespace(ids=ids, pad=pad, stranger=stranger, secrets=[club.name, NOTICE, club.invite])


def leaks(world, text):
    return [secret for secret in world.secrets if secret in text]


def test_every_route_that_names_anything_of_the_clubs_shows_and_changes_nothing(world, anna):
    names = world.ids | {"invite": "guess", "feed": "a" * 12, "user": anna.pk, "entry": 1, "match": 1}
    routes = [route for route in ROUTES if any(f"{{{name}}}" in route[1] for name in world.ids)]
    browser, program = client_of(world.stranger.user), world.stranger
    browser.post("/lobby/call-me/stop/")
    browser.get("/")
    program.get("/me")
    before = contents()

    assert len(routes) > 50
    for method, address in routes:
        path, _mark, body = address.format(**names).partition("?")
        with undone():
            if path.startswith("/api/"):
                reply = program.client.generic(method, path, body, "application/json")
            else:
                reply = browser.generic(method, path, body, "application/x-www-form-urlencoded")
            assert contents() == before, address
        if path.startswith("/clubs/of/"):
            assert reply.url == "/clubs/"
            continue
        assert method == "POST" or reply.status_code in (403, 404), address
        assert (leaks(world, reply.text), "Anna" in reply.text) == ([], False), address


def test_lists_profiles_and_forms_name_nothing_of_it(world, anna):
    program, club = world.stranger, world.ids["club"]
    pages = ["/", "/clubs/", "/lobby/", "/tournaments/", "/players/Anna/", "/friends/", "/notifications/"]
    forms = [f"{path}?club={club}" for path in ("/lobby/new/", "/tournaments/new/", "/scorepad/")]
    calls = ["/clubs", "/tables", "/tournaments", "/players/Anna", "/friends", "/notifications"]
    bodies = {
        "/tables": {"seats": ["me", "open"]},
        "/tournaments": {"name": "A"},
        "/scorepads": {"players": ["A", "B"]},
    }

    refusals = [program.post(path, body | {"club": club}) for path, body in bodies.items()]
    refusals += map(client_of(program.user).get, forms)
    replies = [
        *map(client_of(None).get, pages),
        *map(client_of(program.user).get, pages),
        *map(program.get, calls),
    ]

    assert {reply.status_code for reply in refusals} == {404}
    text = "".join(reply.text for reply in replies + refusals)
    assert leaks(world, text) == []
    assert [key for key in world.ids.values() if key in "".join(reply.text for reply in replies)] == []
    assert leaks(world, client_of(anna).get(f"/clubs/{club}/").text) == world.secrets


def test_an_invited_visitor_sees_the_game_and_not_the_club(world, club, anna):
    program, table = world.stranger, world.ids["waiting"]
    tables.invite(table_id=table, user=anna, invitee=program.user)
    pad = begun(club, [anna, program.user])

    pages = [f"/tables/{table}/", pad.get_absolute_url(), "/notifications/", "/", "/accounts/export/"]
    calls = [f"/tables/{table}", f"/scorepads/{pad.pk}", "/notifications"]
    replies = [*map(client_of(program.user).get, pages), *map(program.get, calls)]

    assert {reply.status_code for reply in replies} == {200}
    assert leaks(world, "".join(reply.text for reply in replies)) == []
    assert club.pk not in "".join(reply.text for reply in replies)


def test_sockets_stay_shut_and_a_scorepads_link_opens_only_that(connect, world, anna):
    ids, pad = world.ids, world.pad
    topics = [
        f"club={ids['club']}",
        f"table={ids['live']}:",
        f"tournament={ids['event']}",
        f"scorepad={pad.pk}",
    ]
    for user, is_open in [(None, False), (world.stranger.user, False), (anna, True)]:
        assert [connect(f"/ws/?{topic}", user).is_open for topic in topics] == [is_open] * 4
    client_of(anna).post(f"/tables/{ids['over']}/review/")
    review = f"/ws/?review={ids['over']}:0"
    assert [connect(review, user).is_open for user in (world.stranger.user, anna)] == [False, True]

    page = client_of(None).get(pad.watching_path)
    pushed = connect(f"/ws/?scorepad={pad.pk}:{pad.watch_key}").until('id="pad-now"')[-1]

    assert pad.watching_path in client_of(anna).get(pad.get_absolute_url()).text
    assert "Boris" in page.text
    assert "Boris" in pushed
    assert leaks(world, page.text + pushed) == []
    assert [key for key in (ids["club"], pad.key) if key in page.text + pushed] == []
