import pytest

from accounts.friends import presence
from accounts.notifications import Kind, withdraw
from core.realtime import partials
from tests.accounts.notifications.calls import PATH, TABLE, call, calling
from tests.sockets import text_of


@pytest.fixture(autouse=True)
def no_gathering(monkeypatch):
    monkeypatch.setattr(partials, "GATHERING_SECONDS", 0)


def ping(socket, *, visible):
    socket.send({"action": "ping", "visible": visible})
    socket.until('id="pong"')


def test_it_appears_on_any_open_page_in_that_pages_language_and_goes_when_withdrawn(connect, guest, boris):
    page = connect("/ws/?person=/rules/&language=ru", guest)
    page.until('id="notifications"')

    call(guest, Kind.INVITED, sender_id=boris.pk)
    assert "Boris приглашает вас сыграть." in text_of(page.receive())
    withdraw(Kind.INVITED, table_key=TABLE)
    assert text_of(page.receive()) == ""


def test_a_page_catches_up_with_what_came_before_its_socket(connect, anna):
    call(anna)

    assert "It is your turn in a slow game." in connect("/ws/?person=/", anna).receive()


def test_looking_at_its_page_reads_it_but_a_hidden_tab_or_another_page_does_not(connect, anna):
    call(anna)
    table, rules = connect(f"/ws/?person={PATH}", anna), connect("/ws/?person=/rules/", anna)

    ping(table, visible=False)
    ping(rules, visible=True)
    assert calling(anna) == ["It is your turn in a slow game."]
    ping(table, visible=True)
    assert calling(anna) == []


def test_presence_follows_the_tab_that_is_in_sight(connect, anna):
    first, second = connect(f"/ws/?person={PATH}", anna), connect("/ws/?person=/rules/", anna)

    def looks():
        return [presence.is_looking(anna.pk, path) for path in (PATH, "/rules/", presence.ANY_PAGE)]

    ping(first, visible=False)
    assert (looks(), presence.online_among([anna.pk])) == ([False, False, False], set())
    ping(first, visible=True)
    assert looks() == [True, False, True]
    ping(second, visible=True)
    ping(first, visible=False)
    assert looks() == [False, True, True]
    second.close()
    assert (looks(), presence.online_among([anna.pk])) == ([False, False, False], {anna.pk})


def test_a_path_that_no_page_has_does_no_harm(connect, anna):
    call(anna)
    page = connect("/ws/?person=%00%ff" + "x" * 3000, anna)

    ping(page, visible=True)

    assert calling(anna) == ["It is your turn in a slow game."]


def test_a_call_to_this_very_page_prompts_it_to_say_that_it_is_in_sight(connect, anna):
    page = connect(f"/ws/?person={PATH}", anna)
    page.until('id="notifications"')

    call(anna, Kind.STARTED)

    prompt = page.receive()
    assert ('id="notifications"' in prompt, text_of(prompt)) == (True, "")


@pytest.mark.parametrize(
    ("kind", "why"), [(Kind.DECLINED, "Boris declines"), (Kind.UNSEATED, "freed your seat")]
)
def test_the_waiting_room_says_why_a_seat_is_open(connect, anna, boris, kind, why):
    call(anna, kind, sender_id=boris.pk)
    page = connect(f"/ws/?person={PATH}", anna)

    page.send({"action": "ping", "visible": True})

    page.until(why)
    assert calling(anna) == []
