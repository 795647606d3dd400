"""Being called, in real browsers. Subscribing would go to a browser's maker, so that call is replaced."""

import json
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.forms import send_form
from tests.browser.table import TO_LEAD, TablePage, register
from tests.chromium import WHOLE_BROWSERS, installed
from tests.clients import eventually
from tests.push_service import PushService
from tests.server import Portal

STAND_IN = """{
  const { endpoint, ...keys } = %s;
  const subscription = { toJSON: () => ({ endpoint, keys }), unsubscribe: async () => true };
  PushManager.prototype.getSubscription = async () => (localStorage.subscribed ? subscription : null);
  PushManager.prototype.subscribe = async () => (localStorage.subscribed = "yes") && subscription;
}"""
TRAY = "async () => (await (await navigator.serviceWorker.ready).getNotifications()).map((each) => each.body)"
# No script may tap a notification, nor focus a window without such a tap.
TAP = "path => goTo({ tag: path, data: { accepts: true } }).catch(() => {})"
KEPT = """async () => {
  const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
  const requests = await Promise.all(stores.map((store) => store.keys()));
  return requests.flat().map(({ url }) => url);
}"""


def invite(page, portal, name):
    path = send_form(page, portal.url, f"{portal.url}/tables/with-friends/")
    return send_form(page, portal.url, f"{portal.url}{path}invite/", invite=name)


def test_an_invitation_comes_to_a_table_covers_nothing_and_seats_with_one_tap(shared_portal, visitor):
    host, friend = visitor(), visitor(**PHONE)
    register(host, shared_portal.url, "Caller")
    register(friend, shared_portal.url, "Called")
    table = TablePage.in_position(friend, shared_portal, TO_LEAD)
    hand = friend.locator("#hand").bounding_box()

    strip = friend.get_by_role("complementary", name="Notifications")
    invite(host, shared_portal, "Called")
    strip.get_by_role("button", name="Decline").tap()
    expect(strip.get_by_role("listitem")).to_have_count(0)

    path = invite(host, shared_portal, "Called")

    expect(strip).to_contain_text("Caller invites you to play.")
    friend.wait_for_function("game.getBoundingClientRect().top >= person.getBoundingClientRect().bottom - 1")
    assert (table.out_of_sight(), friend.locator("#hand").bounding_box()) == ([], hand)
    assert friend.title().startswith("🔔")

    with friend.expect_request("**/sit/") as sitting:
        strip.get_by_role("button", name="Sit down").tap()
    friend.wait_for_url(shared_portal.url + path)
    assert len(sitting.value.post_data_json["word"]) == 32
    expect(friend.locator("#sit")).to_have_count(0)


@pytest.fixture
def phone(browser_type, browser_type_launch_args, tmp_path):
    """A whole browser with a profile: neither the headless shell nor an incognito window shows pushes."""
    options = browser_type_launch_args | {"executable_path": installed(WHOLE_BROWSERS) or installed()}
    # At night a push would wait for the morning, so the phone is wherever it is noon.
    options |= {"locale": "ru", "timezone_id": f"Etc/GMT{datetime.now(UTC).hour - 12:+d}"}
    with browser_type.launch_persistent_context(tmp_path / "profile", **options) as context:
        context.grant_permissions(["notifications"])
        yield context.pages[0]


@pytest.mark.long
def test_a_push_from_the_tap_that_asks_for_it_to_the_tray_and_then_the_offline_page(tmp_path, visitor, phone):
    with PushService() as service, Portal.ready_made(tmp_path, THOUSAND_PUSH_HOSTS=service.origin) as portal:
        browser, devtools, workers = service.browser(), phone.context.new_cdp_session(phone), []
        phone.add_init_script(STAND_IN % json.dumps(browser.subscription))
        devtools.on(
            "ServiceWorker.workerRegistrationUpdated", lambda news: workers.extend(news["registrations"])
        )
        devtools.send("ServiceWorker.enable")
        phone.goto(f"{portal.url}/lobby/")
        phone.click("#call-me")
        expect(phone.locator("html")).to_have_attribute("data-push", "off")
        phone.get_by_role("button", name="Уведомлять на этом устройстве").click()
        expect(phone.locator("html")).to_have_attribute("data-push", "on")

        # Signing up is a new login, under which the page subscribes again by itself.
        register(phone, portal.url, "Called")
        with phone.expect_response("**/push/start/"):
            phone.goto(f"{portal.url}/rules/")
        register(host := visitor(), portal.url, "Caller")
        path = invite(host, portal, "Called")
        [message] = eventually(lambda: browser.messages)

        push = {
            "origin": portal.url,
            "registrationId": workers[0]["registrationId"],
            "data": json.dumps(message),
        }
        devtools.send("ServiceWorker.deliverPushMessage", push)
        assert eventually(lambda: phone.evaluate(TRAY)) == [
            "Caller приглашает вас сыграть. Нажмите, чтобы сесть за стол."
        ]
        phone.goto(portal.url + path)
        eventually(lambda: phone.evaluate(TRAY) == [])

        portal.kill()
        phone.reload()
        expect(phone.get_by_role("heading")).to_have_text("Нет связи")
        assert all("offline" in address for address in phone.evaluate(KEPT))
        portal.start()
        phone.click("#again")
        expect(phone.locator("#sit")).to_be_visible()

        phone.wait_for_load_state()
        with phone.expect_navigation():
            phone.context.service_workers[-1].evaluate(TAP, path)
        expect(phone.locator("#get-up")).to_be_visible()
    assert "Traceback" not in portal.output()
