"""Nothing of a day's cards reaches somebody who has not finished them."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from games.bots import Level
from games.daily import deals
from games.replay.models import SeatReview
from tests.games.api.programs import Program
from tests.games.daily.days import SECRET, begun, finished, known_day
from tests.games.replay.games import cards_on
from tests.games.tables.live.test_secrecy import cards_in
from tests.games.tables.tables import client_of, leave, set_game
from tests.safety.database import undone
from tests.safety.test_access import ROUTES

TABLES = ("{live}", "{over}", "{alone}", "{waiting}", "{sealed}")
OF_A_TABLE = {
    (method, address.replace(name, "{table}"))
    for method, address in ROUTES
    for name in TABLES
    if name in address and "/moderation/" not in address
}


@pytest.fixture
def world(anna):
    """Anna has finished. The visitor has finished other cards."""
    visitor = Program("Visitor")
    known_day(ago=1, secret="yesterday's")
    finished(begun(visitor.user, ago=1))
    return SimpleNamespace(table=finished(begun(anna)), visitor=visitor)


def replies(program, table):
    browser = client_of(program.user)
    for method, address in sorted(OF_A_TABLE):
        path, _mark, body = address.format(table=table.pk).partition("?")
        with undone():
            if path.startswith("/api/"):
                yield address, program.client.generic(method, path, body, "application/json")
            else:
                yield address, browser.generic(method, path, body, "application/x-www-form-urlencoded")


def in_second_deal(table):
    game = deals.played_by(Level.MEDIUM, SECRET)
    first = replace(game, deals=game.deals[:1], sheet=game.sheet[:1])
    return set_game(table, first.deal(game.deals[1].layout))


@pytest.mark.parametrize("stage", ["not begun", "in play", "given up"])
def test_no_route_of_anothers_table_opens(world, stage):
    user = world.visitor.user
    if stage != "not begun":
        own = in_second_deal(begun(user))
    if stage == "given up":
        leave(own, user)

    found = list(replies(world.visitor, world.table))

    assert len(found) > 25
    for address, reply in found:
        assert reply.status_code in (302, 403, 404, 409, 422) or address.endswith("/hint/"), address
        assert (cards_in(reply.text), SECRET in reply.text) == (set(), False), address


@pytest.mark.parametrize("gives_up", [False, True])
def test_ones_own_table_shows_no_record_before_its_end(world, gives_up):
    user = world.visitor.user
    own = in_second_deal(begun(user))
    deal = own.game.deals[-1]
    if gives_up:
        leave(own, user)

    for address, reply in replies(world.visitor, own):
        assert SECRET not in reply.text, address
        assert cards_in(reply.text) <= set(map(str, deal.hands[0])), address
        if any(part in address for part in ("record", "replay", "review", "shuffles", "/deals/")):
            assert reply.status_code == 403, address


def test_lists_and_profiles_name_no_table_and_count_no_deal(world):
    program = world.visitor
    pages = ["/", "/daily/", "/lobby/", "/players/Anna/", "/leaderboard/?pool=solo&by=wins", "/friends/"]
    found = [*map(client_of(program.user).get, pages), *map(program.get, ["/daily", "/tables"])]

    assert not [reply for reply in found if world.table.pk in reply.text or SECRET in reply.text]
    assert "Anna" in found[1].text
    assert not cards_on(found[1])
    assert program.get("/daily").json()["par"] is None
    assert not world.table.roster[0].user.careers.exists()


def test_finishing_opens_everybodys_replay_record_and_review(world):
    finished(begun(world.visitor.user))
    browser, path = client_of(world.visitor.user), world.table.get_absolute_url()

    assert len(cards_on(browser.get(f"{path}replay/"))) == 24
    assert browser.get(f"{path}record.json").json()["shuffle"]["secret"] == SECRET
    assert browser.post(f"{path}review/").status_code == 302
    assert SeatReview.objects.get().table == world.table
    assert client_of(None).get(f"{path}replay/").status_code == 403


def test_sockets_open_only_to_finishers(connect, anna, boris):
    table = finished(begun(anna))
    SeatReview.objects.create(table=table, seat=0, is_pending=True)
    begun(boris)

    for user, is_open in [(None, False), (boris, False), (anna, True)]:
        sockets = [connect(table, user), connect(f"/ws/?review={table.pk}:0", user)]
        assert [socket.is_open for socket in sockets] == [is_open] * 2
