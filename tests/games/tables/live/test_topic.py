import re

import pytest
from channels.layers import get_channel_layer
from django.db import OperationalError, connection
from django.test.html import Element, parse_html

from accounts import alerts
from accounts.models import Block
from core.realtime import keepalive, throttle
from games.engine import Game
from games.tables import services
from games.tables.domain.events import LineSaid
from games.tables.live import broadcast
from games.tables.models import ChatLine, Status, Table
from games.tables.models.terms import ME, OPEN, Terms
from tests.extent import one_in
from tests.games.tables.tables import (
    client_of,
    dealt_for,
    fresh,
    leave,
    move,
    open_table,
    set_game,
    slam,
    step,
    table_of,
    tournament_table,
    wait,
)
from tests.sockets import text_of


def stored(table):
    return Table.objects.filter(pk=table.pk).values().get(), [*table.seats.values()], table.log.count()


def elements_by_id(element):
    found = {}
    for child in element.children:
        if isinstance(child, Element):
            found |= elements_by_id(child)
    return found | {value: element for name, value in element.attributes if name == "id"}


def page_of(client, table):
    """What pushes may change, without the revision and the time that the page was made at."""
    html = re.sub(r'data-about="[^"]*"|data-now="[\d.]+"', "", client.get(table.get_absolute_url()).text)
    parts = re.search(r'<main[^>]*>(.*)</main>.*(<dialog id="last-trick-dialog".*?</dialog>)', html, re.S)
    leave = re.search(r'<button id="leave".*?</button>', html)[0]
    pause = re.search(r'<(button|i) id="pause".*?</\1>', html)[0]
    return parse_html("".join(parts.groups()) + leave + pause)


def parts_of(page):
    # Plates are placed by their ids, so those of an onlooker who sits down turn round but keep their order.
    return sorted(map(str, page.children))


def swap_in(page, pushed):
    """Do as static/js/connection.js does."""
    for new in parse_html(f"<div>{pushed}</div>").children:
        marks, elements = dict(new.attributes), elements_by_id(page)
        old, edit = elements[marks.pop("id")], marks.pop("data-swap", None)
        if edit in ("append", "fill"):
            old.children = [*(old.children if edit == "append" else []), *new.children]
        elif edit == "take":
            old.children, elements[marks["data-from"]].children = elements[marks["data-from"]].children, []
        elif edit == "remove":
            elements["hand"].children.remove(old)
        elif edit:
            for each in old.children if marks.pop("data-children", False) is not False else [old]:
                kept = {name: value for name, value in each.attributes if name not in marks}
                each.attributes = sorted((kept | marks if edit == "set" else kept).items())
        elif not marks.get("data-version") or marks["data-version"] != dict(old.attributes).get(
            "data-version"
        ):
            old.name, old.attributes, old.children = new.name, new.attributes, new.children


@pytest.mark.parametrize(("size", "reader"), one_in(2, [(2, 0), (4, 1), (3, None)]))
def test_an_old_page_and_its_pushes_equal_a_fresh_page(connect, people, size, reader):
    user = None if reader is None else people[reader]
    table = open_table(people[0], [ME, *[OPEN] * (size - 1)], {"deal_limit": 2})
    client = client_of(user)
    page, socket = page_of(client, table), connect(table, user, revision=table.revision)

    for newcomer in people[1:size]:
        services.take_seat(table_id=table.pk, user=newcomer)
        swap_in(page, socket.news())
        assert parts_of(page) == parts_of(page_of(client, table))
    while (table := fresh(table)).status == Status.PLAYING:
        for pushed in socket.until_seq(step(table).seq):
            swap_in(page, pushed)
        if table.seq % 5 == 0 or table.game.turn is None:
            assert parts_of(page) == parts_of(page_of(client, table))

    assert "result" in elements_by_id(page)
    assert parts_of(page) == parts_of(page_of(client, table))


def test_a_table_read_during_a_change_has_the_revision_of_its_seats(anna, boris):
    table = open_table(anna)
    latecomers = [boris]

    def sit_down_between_the_queries(execute, sql, *arguments):
        if 'FROM "tables_seat"' in sql and latecomers:
            services.take_seat(table_id=table.pk, user=latecomers.pop())
        return execute(sql, *arguments)

    with connection.execute_wrapper(sit_down_between_the_queries):
        whole = Table.objects.get_whole(table.pk)

    assert (whole.revision, len(whole.people)) == (table.revision + 1, 2)


def test_only_what_changed_is_pushed(connect, table, anna):
    socket = connect(table, anna, revision=table.revision)
    assert socket.news() == ""

    move(table, "bid 105")

    pushed = socket.news()
    assert "Boris bids 105." in pushed
    assert 'id="hand"' not in pushed


def test_a_card_is_pushed_as_a_removal_and_one_face(connect, table, anna):
    for _move in range(5):
        table = step(table)
    mover, card = table.roster[table.game.turn].user, table.game.legal_moves[0].card
    socket = connect(table, mover, revision=table.revision)

    pushed = socket.ask({"move": f"play {card}", "seq": table.seq})

    assert f'<i id="held-{card}" data-swap="remove">' in pushed
    assert re.findall(r'data-card="(\w\w)"', pushed) == [str(card)]


def test_a_page_that_missed_moves_is_brought_level_on_connecting(connect, table, vera):
    move(table, "pass")

    first = connect(table, vera, revision=table.revision).news()

    assert 'name="seq" value="2" data-mine' in first
    assert set(re.findall(r'id="held-(\w\w)"', first)) == set(map(str, table.game.deals[-1].hands[2]))


def test_the_heartbeat_mends_a_lost_event(connect, table, anna, monkeypatch):
    socket = connect(table, anna)
    socket.news()
    set_game(table, dealt_for(Game.new(), 0).apply("pass"))
    assert socket.news() == ""

    monkeypatch.setattr(keepalive, "CATCH_UP_SECONDS", 0)

    assert 'name="seq" value="2"' in socket.news()


@pytest.mark.postgres
def test_a_socket_whose_database_is_down_is_told_to_try_again_and_leaves_its_groups(
    connect, table, anna, monkeypatch
):
    socket = connect(table, anna)
    socket.news()

    def fail(*arguments):
        raise OperationalError("down")

    monkeypatch.setattr(Block.objects, "hidden_from", fail)
    alerts.send(anna.pk, alerts.Alert.BLOCKS_CHANGED)

    assert socket.run(socket.link.receive_output(30)) == {"type": "websocket.close", "code": 4013}
    assert (get_channel_layer().groups, get_channel_layer().readers) == ({}, {})


def test_a_move_reaches_every_tab_in_its_own_language(connect, table, boris):
    tab, other_tab, onlooker = (
        connect(table, boris),
        connect(table, boris),
        connect(table, query="language=ru"),
    )

    assert "Boris passes." in tab.ask({"move": "pass", "seq": "1"})
    assert "Boris passes." in other_tab.news()
    assert "Boris пасует." in onlooker.news()


def test_bad_messages_are_refused_with_a_reason_and_change_nothing(connect, table, anna, boris, gleb):
    unreadable = "The server could not read that message."
    cases = [
        (boris, {"move": "bid 110", "seq": 1}, "The next bid is 105."),
        (boris, {"move": "play AS", "seq": 1}, "You must bid or pass."),
        (boris, {"move": "shuffle", "seq": 1}, "That is not a move."),
        (boris, {"move": "", "seq": 1}, "That is not a move."),
        (boris, {"move": "pass", "seq": 0}, "The game had already moved on, so that move was not made."),
        (boris, {"move": "pass", "seq": 2}, "The game had already moved on, so that move was not made."),
        (anna, {"move": "pass", "seq": 1}, "It is not your turn."),
        (gleb, {"move": "pass", "seq": 1}, "You are not seated at this table."),
        (None, {"move": "pass", "seq": 1, "user_id": boris.pk}, "You are not seated at this table."),
        (None, {"action": "continue", "seq": 1}, "You are not seated at this table."),
        (boris, {"move": "pass", "seq": 1, "more": "x" * 4096}, "That message is over 4096 characters."),
        (boris, {"move": "pass"}, unreadable),
        (boris, {"move": ["pass"], "seq": 1}, unreadable),
        (boris, {"move": "pass", "seq": True}, unreadable),
        (boris, {"move": "pass", "seq": "9" * 30}, unreadable),
        (boris, {"action": "win"}, unreadable),
        (boris, ["pass"], unreadable),
        (boris, "pass", unreadable),
        (boris, "[" * 4000, unreadable),
        (boris, b"\xff", unreadable),
    ]
    before = stored(table)

    for user, message, reason in cases:
        assert text_of(connect(table, user).ask(message)) == reason

    assert stored(table) == before


def test_a_refusal_comes_in_the_pages_language(connect, table, anna):
    reply = connect(table, anna, query="language=ru").ask({"move": "pass", "seq": 1})

    assert text_of(reply) == "Сейчас не ваш ход."


def test_a_flood_is_refused_aloud_and_then_cut_off(connect, table, boris, monkeypatch):
    monkeypatch.setattr(throttle, "MESSAGES_PER_SECOND", 0)
    socket = connect(table, boris, revision=table.revision)
    before = stored(table)

    for _ in range(40):
        socket.send({"action": "ping"})
        assert 'id="pong"' in socket.receive()
    for _ in range(40):
        socket.send({"move": "pass", "seq": 1})
        assert text_of(socket.receive()) == "Too many messages at once. Wait a moment."
    socket.send({"move": "pass", "seq": 1})

    assert socket.run(socket.link.receive_output(30)) == {"type": "websocket.close", "code": 4008}
    socket.send({"move": "pass", "seq": 1})
    socket.close()
    assert socket.link.output_queue.empty()
    assert stored(table) == before


def test_the_rate_limit_never_drops_a_quick_legal_move(connect, people, monkeypatch):
    monkeypatch.setattr(throttle, "MESSAGES_PER_SECOND", 0)
    monkeypatch.setattr(throttle, "MESSAGE_BURST", 2)
    table = table_of(people[:2])
    tabs = [connect(table, user) for user in people[:2]]

    for seq in range(1, 20):
        game = fresh(table).game
        choice = next((each for each in game.legal_moves if each.cards), game.legal_moves[0])
        tabs[game.turn].send({"move": str(choice), "seq": seq})
        assert "Too many" not in "".join(tabs[game.turn].until(f'name="seq" value="{seq + 1}"|Too many'))

    assert fresh(table).seq == 20


def test_only_the_portals_own_pages_may_open_a_socket(connect, table, anna):
    for path in [table, "/ws/?lobby"]:
        assert connect(path, anna).is_open
        for origin in ["http://other.example", "http://testserver:8001", "null", "http://[", ""]:
            assert not connect(path, anna, origin=origin).is_open
        assert not connect(path, anna, origin="http://other.example", host="other.example").is_open


def test_there_is_no_socket_for_an_unknown_table_or_path(connect):
    assert not connect("/ws/?table=aaaaaaaaaaaa").is_open
    assert not connect("/ws/nothing/").is_open


def test_a_sealed_table_admits_only_its_players(connect, people):
    table = tournament_table(players=people[:3], terms=Terms(), owner_path="/e/", sealed_secret="s")

    assert [connect(table, user).is_open for user in [*people, None]] == [True, True, True, False, False]


def test_only_saying_so_takes_the_seat_back(connect, table, boris, vera):
    waiting = connect(table, vera)
    wait(table, seconds=150)
    wait(table, seconds=150)
    assert "a computer plays for you" in waiting.news()

    connect(table, boris).news()
    waiting.ask({"action": "back"})

    assert [bool(seat.away_since) for seat in fresh(table).roster] == [False, True, False]
    pages = [client_of(user).get(table.get_absolute_url()).text for user in (boris, vera)]
    assert ["data-absent" in page for page in pages] == [True, False]


def test_a_late_next_deal_does_not_skip_a_later_summary(connect, anna):
    table = open_table(anna, [ME, "easy", "easy"])
    table = set_game(table, slam(Game.new(), 0, 300))
    socket = connect(table, anna)

    socket.ask({"action": "continue", "seq": table.seq - 1})
    assert fresh(table).seq == table.seq
    socket.ask({"action": "continue", "seq": table.seq})
    assert fresh(table).game.in_play


def test_a_leaver_becomes_an_onlooker(connect, table, boris):
    socket = connect(table, boris)
    assert "held-" in socket.news()

    leave(table, boris)

    assert 'data-count="0"' in socket.news()
    assert "not seated" in socket.ask({"move": "pass", "seq": 1})


def test_chat_reaches_everyone_as_text(connect, table, anna):
    speaker, onlooker = connect(table, anna), connect(table, query="language=ru")

    speaker.ask({"say": '<img src=x> & "you"'})
    speaker.ask({"phrase": "luck"})

    heard = onlooker.news()
    assert "&lt;img src=x&gt; &amp; &quot;you&quot;" in heard
    assert "<img" not in heard
    assert "Удачи!" in heard


def test_a_new_socket_gets_the_last_50_lines(connect, table, anna):
    ChatLine.objects.bulk_create(ChatLine(table=table, author=anna, seat=0, text=f"#{n}") for n in range(60))

    assert re.findall(r"<bdi>#(\d+)", connect(table).news()) == [str(n) for n in range(10, 60)]


def test_a_sixth_line_in_15_seconds_is_told_to_wait(connect, table, anna):
    for _ in range(5):
        services.say(table_id=table.pk, user_id=anna.pk, phrase="hello")

    assert re.fullmatch(r"Too fast. Wait \d+ seconds?.", text_of(connect(table, anna).ask({"say": "more"})))
    assert ChatLine.objects.count() == 5


def test_a_line_that_is_sent_again_is_said_once(connect, table, anna, boris):
    for user in (anna, anna, boris, anna):
        connect(table, user).ask({"say": "hello", "key": "c0ffee"})
    connect(table, anna).ask({"say": "hello", "key": "beef"})

    assert [line.author for line in ChatLine.objects.order_by("pk")] == [anna, boris, anna]


def test_lines_that_cross_on_the_way_are_all_shown_once(connect, table, anna):
    socket = connect(table)
    socket.news()
    first, second = (ChatLine.objects.create(table=table, author=anna, seat=0, text=text) for text in "ab")

    for line in (second, first, second):
        broadcast.line_said(LineSaid(table.pk, line.said))

    assert re.findall(r"<bdi>(\w)", socket.news()) == ["b", "a"]


def test_the_heartbeat_brings_a_line_that_was_lost_behind_a_later_one(connect, table, anna, monkeypatch):
    socket = connect(table)
    socket.news()
    ChatLine.objects.create(table=table, author=anna, seat=0, text="lost")
    services.say(table_id=table.pk, user_id=anna.pk, text="heard")
    assert re.findall(r"<bdi>(\w+)", socket.news()) == ["heard"]

    monkeypatch.setattr(keepalive, "CATCH_UP_SECONDS", 0)

    assert re.findall(r"<bdi>(\w+)", socket.news()) == ["lost"]
