import pytest

from accounts import blocking
from accounts.friends import follow, following, may_invite, presence
from accounts.models import Audience, ContactSettings, Follow, User
from accounts.terms import FOR_GOOD
from core.errors import Refused
from games.lobby.friends import followed_by, people_to_invite
from tests.games.tables.tables import client_of, finish, open_table, person, table_of
from tests.sockets import text_of

pytestmark = pytest.mark.postgres


def whereabouts(reader):
    return {
        each.user.username: (each.is_online, each.is_playing, each.table_id) for each in followed_by(reader)
    }


def test_the_profiles_button_follows_and_unfollows_however_often_it_is_pressed(anna, boris):
    client = client_of(anna)
    assert "/players/Boris/follow/" in client.get("/players/Boris/").text

    for _ in range(2):
        page = client.post("/players/boris/follow/", follow=True)
    assert "/players/Boris/unfollow/" in page.text
    assert "You follow Boris" in text_of(client.get("/friends/"))
    assert followed_by(boris) == []

    for _ in range(2):
        assert client.post("/players/Boris/unfollow/", {"from_list": ""}).url == "/friends/"
    assert not Follow.objects.exists()


def test_whom_one_cannot_follow(anna, boris, vera, gleb, monkeypatch):
    monkeypatch.setattr(following, "MAX_FOLLOWS", 1)
    blocking.block(owner=boris, player=anna)
    follow(follower=anna, player=vera)

    for player, reason in [(anna, "yourself"), (boris, "this player"), (gleb, "Unfollow one first")]:
        with pytest.raises(Refused, match=reason):
            follow(follower=anna, player=player)


def test_a_block_ends_following_both_ways(anna, boris):
    follow(follower=anna, player=boris)
    follow(follower=boris, player=anna)

    blocking.block(owner=anna, player=boris)

    assert not Follow.objects.exists()


@pytest.mark.parametrize(
    ("audience", "admitted"),
    [(Audience.ANYBODY, [True, True]), (Audience.FOLLOWED, [True, False]), (Audience.NOBODY, [False, False])],
)
def test_a_person_chooses_who_may_invite_them_and_see_them(anna, boris, vera, audience, admitted):
    presence.note_seen(anna.pk)
    for follower, player in [(anna, boris), (boris, anna), (vera, anna)]:
        follow(follower=follower, player=player)

    def allowed():
        askers = (boris, vera)
        return [may_invite(each, anna) for each in askers], [whereabouts(each)["Anna"][0] for each in askers]

    client_of(anna).post("/notifications/settings/", {"invited_by": audience, "seen_by": "anybody"})
    assert allowed() == (admitted, [True, True])
    client_of(anna).post("/notifications/settings/", {"invited_by": "anybody", "seen_by": audience})
    assert allowed() == ([True, True], admitted)


def test_nobody_invites_across_a_block_or_a_ban_or_themselves(anna, boris, vera, gleb):
    blocking.block(owner=anna, player=boris)
    User.objects.filter(pk=vera.pk).update(banned_until=FOR_GOOD)

    assert [may_invite(anna, each) for each in (anna, boris, vera, gleb)] == [False, False, False, True]
    assert not may_invite(boris, anna)


def test_a_friends_table_is_named_only_if_it_is_in_the_lobby_or_shared(anna, boris, vera, gleb):
    hidden, away = person("Hidden"), person("Away")
    ContactSettings.objects.create(user=hidden, seen_by=Audience.NOBODY)
    for each in (boris, vera, gleb, hidden, away):
        follow(follower=anna, player=each)
    for each in (boris, vera, gleb, hidden):
        presence.note_seen(each.pk)
    public, private = table_of([boris, hidden, away], is_public=True), open_table(vera)
    shared = table_of([gleb, anna])

    assert whereabouts(anna) == {
        "Boris": (True, True, public.pk),
        "Gleb": (True, True, shared.pk),
        "Вера": (True, True, None),
        "Away": (False, False, None),
        "Hidden": (False, False, None),
    }
    assert private.pk not in "".join(
        client_of(anna).get(path).text for path in ("/friends/", "/players/Вера/")
    )


def test_somebody_with_a_game_open_is_at_it_only_while_looking_at_it(anna, boris, vera):
    follow(follower=anna, player=boris)
    first, _second = (table_of([boris, vera], is_public=True) for _ in range(2))

    presence.look(boris.pk, "/", tab="tab")
    assert whereabouts(anna)["Boris"] == (True, False, None)
    presence.look(boris.pk, first.get_absolute_url(), tab="tab")
    assert whereabouts(anna)["Boris"] == (True, True, first.pk)


def test_people_to_invite_are_the_followed_and_then_the_latest_company(anna, boris, vera, gleb, guest):
    shy = person("Shy")
    ContactSettings.objects.create(user=shy, invited_by=Audience.NOBODY)
    finish(table_of([anna, boris, gleb]))
    table_of([anna, guest, shy])
    follow(follower=anna, player=gleb)
    follow(follower=anna, player=vera)
    presence.note_seen(vera.pk)

    assert [each.user for each in people_to_invite(anna)] == [vera, gleb, guest, boris]
