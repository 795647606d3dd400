import re

import pytest

from accounts import blocking
from accounts.models import Block, Report
from core.errors import Refused
from games.tables import services
from tests.games.lobby.test_matching import seek
from tests.games.tables.tables import client_of, open_table
from tests.sockets import text_of


def say(table, user, text):
    services.say(table_id=table.pk, user_id=user.pk, text=text)


def heard(socket):
    return re.findall("<bdi>(.*?)</bdi>", socket.news())


def test_a_block_hides_chat_on_an_open_socket_until_it_is_lifted(connect, table, anna, boris, vera):
    hers, other, client = connect(table, anna), connect(table, vera), client_of(anna)
    say(table, boris, "one")
    assert f'href="/players/Boris/report/?table={table.pk}"' in hers.news()

    client.post("/players/Boris/block/")
    assert re.search(r'data-swap="fill">\s*</ol>', hers.news())
    say(table, boris, "two")
    say(table, vera, "three")

    assert heard(hers) == heard(connect(table, anna)) == ["three"]
    assert heard(other) == ["one", "two", "three"]
    assert "Boris" in text_of(client.get("/accounts/blocks/"))

    client.post("/players/Boris/unblock/")

    assert heard(hers) == ["one", "two", "three"]


def test_a_block_keeps_both_from_each_others_open_tables(anna, boris, vera):
    blocking.block(owner=anna, player=boris)

    for host, comer in [(anna, boris), (boris, anna)]:
        table = open_table(host)
        with pytest.raises(Refused, match="A block keeps you"):
            services.take_seat(table_id=table.pk, user=comer)
        assert services.take_seat(table_id=table.pk, user=vera).seat_of(vera.pk)


def test_quick_match_never_seats_a_blocked_pair_together(people, anna, boris, vera, gleb, classic):
    blocking.block(owner=boris, player=anna)

    assert seek(classic, anna, boris, vera) is None
    table = seek(classic, gleb)

    assert {seat.user for seat in table.roster} == {anna, vera, gleb}


def test_blocks_are_limited_and_not_for_oneself(anna, boris, vera, monkeypatch):
    monkeypatch.setattr(blocking, "MAX_BLOCKS", 1)
    client = client_of(anna)

    pages = [client.post(f"/players/{each}/block/", follow=True).text for each in (anna, boris, boris, vera)]

    assert "You cannot block or report yourself." in pages[0]
    assert "Lift a block first." in pages[3]
    assert [block.blocked for block in Block.objects.all()] == [boris]


def test_a_report_from_a_profile_takes_the_latest_shared_table_and_is_made_once(table, anna, boris):
    client, data = client_of(anna), {"reason": "abuse", "comment": "Rude"}
    assert 'href="/players/Boris/report/"' in client.get("/players/Boris/").text

    client.post("/players/Boris/report/", data)
    again = client.post("/players/Boris/report/", data)

    report = Report.objects.get()
    assert (report.author, report.player, report.table_key, report.comment) == (anna, boris, table.pk, "Rude")
    assert "You have reported this already" in again.text


def test_a_report_names_only_a_table_where_the_player_sat_or_spoke(table, guest, gleb):
    client, path = client_of(guest), f"/players/Gleb/report/?table={table.pk}"
    assert client.post(path, {"reason": "abuse"}).status_code == 404
    assert client.get("/players/Gleb/report/?table=%00").status_code == 404

    say(table, gleb, "spam")

    assert client.post(path, {"reason": "abuse"}).status_code == 302


def test_the_eleventh_report_in_an_hour_is_refused_and_keeps_its_text(anna, boris):
    for _ in range(10):
        blocking.REPORTS.spend(anna.pk)

    page = client_of(anna).post("/players/Boris/report/", {"reason": "name", "comment": "My words"}).text

    assert "Too many reports" in page
    assert "My words" in page
    assert not Report.objects.exists()


def test_blocking_somebody_at_my_waiting_table_sends_them_away(anna, boris):
    table = open_table(anna)
    services.take_seat(table_id=table.pk, user=boris)

    client_of(anna).post("/players/Boris/block/")

    assert list(table.seats.values_list("user", flat=True)) == [anna.pk, None, None]
