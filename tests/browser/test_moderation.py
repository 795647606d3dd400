import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE


@pytest.mark.long
def test_blocking_from_the_chat_and_then_deleting_the_account_in_another_tab(shared_portal, visitor):
    host, friend = visitor(**PHONE), visitor()
    host.goto(shared_portal.url)
    host.get_by_role("button", name="Play with friends").click()
    host.wait_for_url("**/tables/*/")
    friend.goto(host.url)
    friend.locator("#sit").click()
    expect(friend.locator("#sit")).to_have_count(0)
    for page in (host, friend):
        page.locator("#open-chat").click()
    friend.locator("#say").fill("Buy my cards")
    friend.keyboard.press("Enter")

    with host.context.expect_page() as opened:
        host.locator(".chat__flag").click()
    tab = opened.value
    tab.get_by_role("button", name="Block", exact=True).click()

    expect(host.locator("#chat-log li")).to_have_count(0)
    expect(friend.locator("#chat-log li")).to_have_count(1)

    reconnections = []
    host.on("websocket", lambda socket: reconnections.append(socket))
    tab.goto(f"{shared_portal.url}/accounts/delete/")
    tab.get_by_label("I understand").check()
    tab.get_by_role("button", name="Delete your account").click()

    expect(host.locator("#farewell")).to_contain_text("You have logged out")
    expect(friend.locator("#chat-log li")).to_have_count(1)
    # A page that meant to reconnect would do so within a second.
    host.wait_for_timeout(2000)
    expect(host.locator("#offline")).to_be_hidden()
    assert reconnections == []
