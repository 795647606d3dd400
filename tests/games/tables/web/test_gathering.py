"""The way to a friend's table: the link's preview, a nickname, and another browser."""

import re
from html import unescape

import pytest
from django.test import Client

from accounts.blocking import block
from accounts.models import User
from accounts.terms import FOR_GOOD
from games.tables.models import Status
from games.tables.models.terms import ME, OPEN
from portal import carrying
from tests.games.tables.tables import age, client_of, finish, fresh, open_table, table_of
from tests.sockets import text_of

pytestmark = pytest.mark.django_db


def sit(client, table, nickname):
    return client.post(f"/tables/{table.pk}/sit/", {"nickname": nickname}, follow=True)


def link_of(client):
    return unescape(re.search(r'id="invitation" value="(.+?)"', client.get("/accounts/carry/").text)[1])


def test_a_preview_says_who_invites_in_their_language_and_changes_nothing(anna):
    User.objects.filter(pk=anna.pk).update(language="ru")
    table = open_table(anna, conventions={"deal_limit": 6})

    response = Client().get(table.get_absolute_url())

    tags = dict(re.findall(r'property="og:(\w+)" content="(.*?)"', response.text))
    assert tags["title"] == "Anna зовёт вас сыграть в тысячу"
    assert tags["description"] == "3 игрока · 6 конов · Без регистрации"
    assert tags["image"] == "http://testserver/static/preview.png"
    assert (fresh(table).revision, User.objects.filter(is_guest=True).count()) == (table.revision, 0)


def test_two_guests_may_pick_one_nickname_and_each_is_shown_as_a_guest(anna):
    table = open_table(anna)
    sit(Client(), table, "  Дядя   Ваня ")
    sit(Client(), table, "Дядя Ваня")

    assert list(map(str, fresh(table).roster)) == ["Anna", "Дядя Ваня (guest)", "Дядя Ваня (guest)"]
    assert fresh(table).status == Status.WAITING


@pytest.mark.parametrize("nickname", ["Boris", "bORIS", "Воris", "Bot Fox", "<b>", "x" * 21])
def test_a_nickname_that_could_mislead_takes_no_seat_and_stays_in_its_field(anna, nickname):
    table = open_table(anna)

    page = sit(Client(), table, nickname)

    assert len(fresh(table).people) == 1
    assert [message.level_tag for message in page.context["messages"]] == ["error"]
    assert unescape(re.search(r'id="sit-nickname"[^>]* value="(.*?)"', page.text)[1]) == nickname


def test_the_others_see_a_new_nickname_at_once(connect, anna, guest):
    table = table_of([anna, guest])
    socket = connect(table, anna, revision=table.revision)
    socket.news()

    client_of(guest).post("/accounts/nickname/", {"nickname": "Аня", "next": table.get_absolute_url()})

    assert "Аня (guest)" in socket.news()


@pytest.mark.parametrize("who", ["registered", "muted"])
def test_a_nickname_is_no_way_to_a_new_name_or_round_a_mute(anna, guest, who):
    User.objects.filter(pk=guest.pk).update(muted_until=FOR_GOOD)
    user = anna if who == "registered" else guest

    response = client_of(user).post("/accounts/nickname/", {"nickname": "Other", "next": "//example.org/"})

    assert User.objects.get(pk=user.pk).username == user.username
    assert response.url == "/?nickname=Other"


def test_the_last_company_is_invited_with_one_tap(trio):
    anna, _boris, vera = trio
    finish(table_of(trio))
    table, client = open_table(anna), client_of(anna)

    assert "Invite again: Boris, Вера" in text_of(client.get(table.get_absolute_url()).text)
    page = client.post(f"/tables/{table.pk}/invite/", {"invite": ["Boris", "Вера"]}, follow=True)

    assert "Boris has an invitation" in text_of(page.text)
    assert "Invite again" not in page.text
    assert 'id="decline"' in client_of(vera).get(table.get_absolute_url()).text
    assert 'id="sit"' not in Client().get(table.get_absolute_url()).text


class TestAnotherBrowser:
    @pytest.fixture
    def table(self, anna, guest):
        return open_table(guest, [ME, OPEN])

    def test_the_link_works_once_and_a_preview_does_not_use_it_up(self, table, guest):
        link, own, other = link_of(client_of(guest)), Client(), Client()
        assert "Guest 1234" in Client().get(link).text

        assert own.post(link).url == table.get_absolute_url()
        assert own.get("/").context["user"] == guest
        assert "has been used" in other.post(link).text
        assert not other.get("/").context["user"].is_authenticated

    def test_a_browser_that_is_logged_in_takes_the_seat_over(self, table, guest, anna):
        client_of(anna).post(link_of(client_of(guest)))

        assert fresh(table).roster[0].user == anna

    def test_nobody_is_handed_a_mute(self, table, guest, anna):
        link = link_of(client_of(guest))
        User.objects.filter(pk=guest.pk).update(muted_until=FOR_GOOD)
        client_of(anna).post(link)

        assert not User.objects.get(pk=anna.pk).is_muted

    def test_an_old_link_and_one_from_before_signing_up_are_dead(self, table, guest, monkeypatch):
        link = link_of(client_of(guest))
        with monkeypatch.context() as later:
            later.setattr(carrying, "LIFETIME", -1)
            assert "too old" in Client().post(link).text
        User.objects.filter(pk=guest.pk).update(is_guest=False)

        assert "too old" in Client().post(link).text


class TestCalls:
    def kinds(self, user):
        return [(each.kind, each.holds) for each in user.notifications.order_by("pk")]

    def test_a_profiles_button_reserves_seats_at_one_table_and_calls_each_friend_once(self, trio):
        anna, boris, vera = trio
        pages = {
            client_of(anna).post("/tables/invite/", {"invite": name}).url
            for name in ("Boris", "вера", "Boris")
        }

        assert pages == {anna.seats.get().table.get_absolute_url()}
        assert self.kinds(boris) == self.kinds(vera) == [("invited", True)]

    def test_somebody_who_takes_no_invitations_gets_none_and_no_table_is_left_behind(self, anna, boris):
        block(owner=boris, player=anna)

        assert (
            "cannot be invited"
            in client_of(anna).post("/tables/invite/", {"invite": "Boris"}, follow=True).text
        )
        assert (anna.seats.count(), self.kinds(boris)) == (0, [])

    def test_the_host_hears_of_a_refusal_and_a_withdrawn_invitation_leaves_no_trace(self, trio):
        anna, boris, _vera = trio
        table = open_table(anna, [ME, "@Boris", "@Вера"])
        client_of(boris).post(f"/tables/{table.pk}/decline/")
        client_of(anna).post(f"/tables/{table.pk}/free-seat/", {"player": "Вера"})

        assert list(map(self.kinds, trio)) == [[("declined", True)], [("invited", False)], []]

    def test_whoever_is_elsewhere_is_called_and_then_told_that_their_seat_went(self, anna, boris):
        table = open_table(anna, [ME, OPEN])
        sit(client_of(boris), table, "")
        assert (self.kinds(anna), self.kinds(boris)) == ([], [("started", True)])

        age(table, seconds=16)
        client_of(anna).post(f"/tables/{table.pk}/free-seat/", {"player": "Boris"})
        assert self.kinds(boris) == [("unseated", True)]
