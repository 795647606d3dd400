"""Whatever happens to the page, the network or the server, a player comes back to the same seat and state."""

import pytest
from playwright.sync_api import expect

from tests.browser.proxy import Proxy
from tests.browser.table import TablePage


def under_way(page, address):
    table = TablePage.against_computers(page, address)
    for _move in range(3):
        table.wait_for_turn()
        table.move_modestly()
    table.wait_for_turn()
    return table


def test_a_reload_and_a_second_tab_show_the_same_seat(shared_portal, visitor):
    table = under_way(visitor(), shared_portal.url)
    before = table.state

    table.page.reload()
    assert table.state == before
    second = TablePage.open(table.page.context.new_page(), table.page.url)
    assert second.state == before

    second.move_modestly()
    second.wait_for_turn()
    table.wait_until(second.seq)
    assert table.state == second.state != before


@pytest.mark.long
def test_a_game_outlives_a_killed_server(portal, visitor):
    table = under_way(visitor(), portal.url)
    before, loads = table.state, []
    table.page.on("load", lambda page: loads.append(page.url))

    portal.kill()
    expect(table.banner).to_be_visible()
    portal.start()
    expect(table.banner).to_be_hidden()

    assert table.state == before
    table.move_modestly()
    assert table.wait_for_turn()
    assert loads == []


@pytest.mark.long
def test_a_silently_dead_connection_shows_the_banner_and_mends_itself(shared_portal, visitor):
    with Proxy(shared_portal.port) as proxy:
        table = under_way(visitor(), proxy.url)
        link = table.page.url.replace(proxy.url, shared_portal.url)
        direct = TablePage.open(table.page.context.new_page(), link)
        before = table.state

        proxy.go_silent()
        direct.move_modestly()
        direct.wait_for_turn()
        expect(table.banner).to_be_visible()
        assert table.state == before

        proxy.recover()
        expect(table.banner).to_be_hidden()
        table.wait_until(direct.seq)
        assert table.state == direct.state
        table.move_modestly()
