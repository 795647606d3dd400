import re
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from accounts import audit, blocking, ledger
from accounts.models import Action, RowIsFinal, User
from games.tables import services
from games.tables.models import ChatLine, Status
from games.tables.models.terms import Terms
from ratings.jobs import survey_flows
from ratings.leaderboards import Leaderboard
from tests.games.api.programs import Program, cause
from tests.games.tables.tables import client_of, fresh, person, race, table_of, tournament_table
from tests.games.tables.tables import finish as play_out
from tests.games.tournaments.builders import planned, soon
from tests.portal.moderation.moderators import Moderator
from tests.ratings.games import finish, finisher, ladder
from tests.sockets import text_of


def report(author, player, table):
    return blocking.report(author=author, player=player, reason="abuse", table_key=table.pk, address="here")


def log():
    return [(each.kind, each.moderator.username, each.reason) for each in Action.objects.order_by("pk")]


def test_a_report_shows_its_game_and_chat_and_leaves_the_queue_when_closed(mila, table, anna, boris):
    services.say(table_id=table.pk, user_id=boris.pk, text="<b>rude</b>")
    path = f"reports/{report(anna, boris, table).pk}/"
    assert path in mila.get().text

    page = mila.get(path).text
    mila.post(path, reason="Warned")

    assert "&lt;b&gt;rude&lt;/b&gt;" in page
    assert "Anna 0 Boris 0 Вера 0" in text_of(page)
    assert path not in mila.get().text
    assert "closed already" in mila.post(path).text
    assert log() == [("close", "Mila", "Warned")]
    assert "Report closed" in text_of(mila.get("log/"))


def test_a_moderator_neither_sees_nor_decides_their_own_case(mila, anna, boris):
    table = table_of([anna, boris, mila.user])
    path = f"reports/{report(anna, mila.user, table).pk}/"

    assert mila.get(path).status_code == 404
    assert path not in mila.get().text + mila.get("players/Mila/").text
    assert "This concerns you" in mila.sanction(mila.user, "unmute").text
    assert "This concerns you" in mila.post(f"tables/{table.pk}/").text
    assert "This concerns you" in mila.sanction(anna, "ban").text
    assert "Only an admin" in mila.sanction(Moderator("Other").user, "ban").text
    assert log() == []


def test_a_moderator_in_a_duplicate_round_cannot_read_another_tables_chat(mila, people, anna):
    sealed = {"terms": Terms(), "owner_path": "/e/", "sealed_secret": "s"}
    table = tournament_table(players=people[:2], **sealed)
    services.say(table_id=table.pk, user_id=anna.pk, text="I hold every ace")
    assert "every ace" in mila.get(f"tables/{table.pk}/").text

    tournament_table(players=[mila.user, people[2]], **sealed)

    assert "every ace" not in mila.get(f"tables/{table.pk}/").text


def test_nothing_is_done_without_a_reason(mila, table, boris):
    mila.sanction(boris, "ban", reason=" ")
    mila.post(f"tables/{table.pk}/", reason="")

    assert (boris.is_banned, fresh(table).status, log()) == (False, Status.PLAYING, [])


def test_a_mute_reaches_an_open_socket_and_so_does_its_lifting(connect, mila, table, boris):
    socket = connect(table, boris)
    socket.news()

    mila.sanction(boris, "mute", "hour")

    told = f"A moderator has muted you until {boris.muted_until:%-d %B %Y, %H:%M} UTC."
    assert told in socket.news()
    assert text_of(socket.ask({"say": "hello"})) == text_of(socket.ask({"phrase": "luck"})) == told
    assert told in client_of(boris).get(table.get_absolute_url()).text
    assert "Boris passes." in socket.ask({"move": "pass", "seq": 1})

    mila.sanction(boris, "unmute", reason="Apologised")

    assert "You may write in the chat again." in socket.news()
    socket.ask({"say": "sorry"})
    assert [line.text for line in ChatLine.objects.all()] == ["sorry"]
    assert log() == [("mute", "Mila", "As reported"), ("unmute", "Mila", "Apologised")]


def test_a_ban_closes_sockets_and_refuses_new_ones(connect, mila, table, anna, boris):
    own, other = [connect(table, boris), connect("/ws/?lobby", boris)], connect(table, anna)

    mila.sanction(boris, "ban", "for-good")

    for socket in [*own, connect(table, boris)]:
        assert "A moderator has banned you for good." in socket.farewell()
    assert "held-" in other.news()
    assert fresh(table).seat_of(boris.pk) is None


def test_a_ban_closes_pages_and_tokens_until_it_is_lifted(mila):
    program = Program("Pavel")
    browser = client_of(program.user)

    mila.sanction(program.user, "ban", "for-good")

    for reply in [browser.get("/"), browser.post("/tables/play-now/"), program.get("/me")]:
        assert reply.status_code == 403
        assert "A moderator has banned you for good." in reply.text
    assert cause(program.get("/me")) == (403, "banned")
    assert [browser.get(f"/accounts/{path}/").status_code for path in ("export", "delete", "logout")] == [
        200
    ] * 3

    mila.sanction(program.user, "unban")

    assert [browser.get("/").status_code, program.get("/me").status_code] == [200, 200]


def test_a_ban_ends_by_itself_and_is_told_in_russian(anna):
    client = client_of(anna)
    User.objects.update(banned_until=datetime(2999, 3, 8, 17, 5, tzinfo=UTC))
    assert "до 8 марта 2999, 17:05 UTC" in client.get("/", headers={"Accept-Language": "ru"}).text

    User.objects.update(banned_until=timezone.now() - timedelta(seconds=1))

    assert client.get("/").status_code == 200


def test_a_ban_withdraws_only_from_the_events_that_it_covers(mila, anna):
    _tonight, next_week = planned([anna], starts_at=soon(60)), planned([anna], starts_at=soon(7 * 24 * 60))

    mila.sanction(anna, "ban", "day")

    assert [entry.tournament for entry in anna.tournament_entries.all()] == [next_week]


def test_a_banned_player_leaves_the_leaderboard_and_the_ranks_close_up(mila):
    first, *_others = ladder({"First": 3, "Second": 2, "Third": 1})

    def ranks():
        return [(row.rank, row.standing.user.username) for row in Leaderboard().read(reader_id=first.pk).rows]

    mila.sanction(first, "ban")
    assert ranks() == [(1, "Second"), (2, "Third")]
    mila.sanction(first, "unban")
    assert ranks() == [(1, "First"), (2, "Second"), (3, "Third")]


def test_two_moderators_who_void_a_table_at_once_refund_it_once(transactional_db, mila, people):
    table, other = table_of(people[:3], stake=100), Moderator("Other")
    path = f"tables/{table.pk}/"
    assert path in mila.get("tables/").text

    replies = race(lambda: mila.post(path), lambda: other.post(path))

    assert sorted(reply.status_code for reply in replies) == [200, 302]
    assert [ledger.balance(user) for user in people[:3]] == [1000] * 3
    assert (fresh(table).status, audit.faults()) == (Status.CANCELLED, [])
    assert Action.objects.get().table_key == table.pk


def test_a_table_called_off_in_the_admin_is_in_the_same_log(table):
    admin = client_of(person("Root", is_staff=True, is_superuser=True))

    admin.post("/admin/tables/table/", {"action": "call_off", "_selected_action": table.pk})

    assert log() == [("void", "Root", "Called off in the admin.")]


def test_the_log_cannot_be_edited(mila, boris):
    mila.sanction(boris, "mute")
    action = Action.objects.get()

    for edit in [
        action.save,
        action.delete,
        Action.objects.all().delete,
        lambda: Action.objects.update(reason="x"),
    ]:
        with pytest.raises(RowIsFinal):
            edit()


def test_a_large_survey_of_flows_is_kept_until_its_job_renews_it(mila, anna, boris, monkeypatch):
    def pay_and_look():
        for _ in range(3):
            finish(finisher(anna, 1, points=100), finisher(boris, 2, points=-100))
        return mila.get("flows/").context["flows"][0].given

    monkeypatch.setattr("ratings.flows.QUICK_PAYMENTS", 5)
    assert [pay_and_look() for _ in range(3)] == [300, 600, 600]

    survey_flows.run("")

    assert pay_and_look() == 900


def test_only_a_lasting_one_sided_flow_is_listed(mila, anna, boris, vera, gleb):
    def pay(giver, taker, points, **when):
        finish(finisher(taker, 1, points=points), finisher(giver, 2, points=-points), **when)

    for _ in range(3):
        pay(boris, anna, 100)
        pay(vera, gleb, 100)
        pay(gleb, vera, 60)
        pay(vera, boris, 500, at=timezone.now() - timedelta(days=31))
    pay(anna, boris, 20)
    pay(gleb, anna, 500)

    page = mila.get("flows/")

    assert page.context["flows"] == [(boris, anna, 300, 20, 4)]
    assert "Boris → Anna 4 games · won back: 20 300" in text_of(page)


def test_a_flow_leads_to_the_staked_games_of_that_pair(mila, anna, boris, vera, gleb):
    theirs = [play_out(table_of([anna, boris, vera], stake=100)) for _ in range(3)]
    play_out(table_of([anna, boris, vera]))
    play_out(table_of([anna, gleb, vera], stake=100))

    [address, *_] = re.findall(rf'href="/moderation/(flows/{boris.pk}/\d+/)"', mila.get("flows/").text)

    linked = re.findall(r'href="/moderation/tables/(\w+)/"', mila.get(address).text)
    assert sorted(linked) == sorted(table.pk for table in theirs)
