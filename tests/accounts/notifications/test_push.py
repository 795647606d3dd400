"""Pushes go to a stand-in on loopback. The tests of other addresses only ask whether they are trusted."""

import time
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone

from accounts import push_hosts
from accounts.friends import presence
from accounts.models import ContactSettings, Push, PushSubscription, User
from accounts.notifications import Kind, delivery, settle
from accounts.notifications.push import keys, protocol, sending, subscriptions
from accounts.terms import FOR_GOOD
from core.jobs import queue
from core.models import Job
from tests.accounts.notifications.calls import PATH, TABLE, call, give_address, subscribe, wait
from tests.clients import eventually
from tests.games.tables.tables import client_of, race
from tests.push_service import HANG, signed_claims


@pytest.fixture
def phone(service, anna):
    subscribe(anna, phone := service.browser())
    return phone


def test_each_browser_gets_one_signed_message_that_only_it_can_read(service, phone, anna, boris):
    subscribe(anna, laptop := service.browser())
    User.objects.filter(pk=anna.pk).update(language="ru")
    notification = call(anna, Kind.INVITED, sender_id=boris.pk, until=timezone.now() + timedelta(hours=1))
    wait()
    delivery.deliver.run(str(notification.pk))
    wait(minutes=1)

    [request] = phone.requests
    assert phone.messages == laptop.messages
    assert request.message["body"] == "Boris приглашает вас сыграть. Нажмите, чтобы сесть за стол."
    assert request.message["path"] == PATH
    assert TABLE not in f"{request.body}{request.headers}"
    assert 3500 < int(request.headers["TTL"]) <= 3600
    key, claims = signed_claims(request)
    assert f'data-push-key="{key}"' in client_of(anna).get("/").text
    assert claims["aud"] == service.origin
    assert time.time() < claims["exp"] < time.time() + 24 * 60 * 60
    assert (Push.objects.count(), Job.objects.count()) == (0, 0)


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped_and_mail_takes_over(service, anna, status, mailoutbox):
    give_address(anna)
    subscribe(anna, service.browser(status))
    call(anna)
    wait()
    wait(seconds=15)

    assert not PushSubscription.objects.exists()
    assert [each.subject for each in mailoutbox] == ["It is your turn in a slow game."]


@pytest.mark.parametrize("status", [307, 400, 403, 413])
def test_a_refusal_or_a_redirect_ends_that_message_but_not_the_subscription(service, anna, status):
    subscribe(anna, phone := service.browser(status))
    call(anna)
    wait()
    wait(hours=1)
    call(anna, Kind.RESUMED)
    wait()

    assert [each.answer for each in phone.requests] == [status, 201]
    assert service.strays == []


def test_a_failure_is_tried_again_later_for_that_browser_alone(service, phone, anna, mailoutbox):
    give_address(anna)
    subscribe(anna, laptop := service.browser(500, 429))
    call(anna)

    attempts = []
    for seconds in (0, 1, 4, 30, 3600):
        wait(seconds=seconds)
        attempts.append(len(laptop.requests))

    assert attempts == [1, 1, 2, 3, 3]
    assert (len(phone.requests), len(laptop.messages), mailoutbox) == (1, 1, [])


def test_a_service_that_always_fails_is_given_up_for_mail(service, anna, mailoutbox):
    give_address(anna)
    subscribe(anna, phone := service.browser(*[503] * 9))
    call(anna)
    for _ in range(7):
        wait(minutes=10)

    assert (len(phone.requests), len(mailoutbox), Job.objects.count()) == (5, 1, 0)


def test_a_service_that_hangs_is_left_while_the_others_are_served(service, anna, boris, monkeypatch, caplog):
    monkeypatch.setattr(protocol, "TIMEOUT_SECONDS", 0.5)
    subscribe(anna, stuck := service.browser(HANG))
    subscribe(boris, phone := service.browser())
    call(anna)
    call(boris)

    wait()
    assert (len(stuck.messages), len(phone.messages)) == (0, 1)
    assert "did not answer" in caplog.text
    assert stuck.path not in caplog.text
    wait(seconds=5)
    assert len(stuck.messages) == 1
    assert stuck.requests[0].headers["Topic"] == stuck.requests[1].headers["Topic"]


def test_a_service_that_hangs_holds_one_worker_and_no_other_job(
    transactional_db, service, anna, boris, mailoutbox
):
    subscribe(anna, stuck := service.browser(HANG, HANG))
    give_address(boris)
    call(anna)

    def another_worker():
        eventually(lambda: stuck.requests)
        call(anna, Kind.RESUMED)
        call(boris)
        eventually(lambda: wait() or mailoutbox)
        seen = (
            len(stuck.requests),
            Job.objects.filter(name="accounts.send_pushes", lease__isnull=False).count(),
        )
        service.released.set()
        return seen

    assert race(wait, another_worker)[1] == (1, 1)


def test_a_fault_in_one_push_does_not_send_the_others_again(service, phone, anna):
    subscribe(anna, broken := service.browser())
    PushSubscription.objects.filter(endpoint=broken.subscription["endpoint"]).update(p256dh="spoilt")
    call(anna)
    wait()
    wait(minutes=1)

    assert (len(phone.requests), broken.requests) == (1, [])


def test_a_worker_that_dies_in_the_middle_loses_nothing(phone, anna, monkeypatch):
    def die(*_arguments):
        raise SystemExit

    call(anna)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(sending, "_message", die)
        wait()
    wait(seconds=15)

    assert len(phone.messages) == 1


def test_more_pushes_than_one_batch_all_go(phone, anna, monkeypatch):
    monkeypatch.setattr(sending, "AT_ONCE", 2)
    for number in range(5):
        call(anna, key=str(number))
    wait()

    assert len({each["id"] for each in phone.messages}) == len(phone.messages) == 5


def test_what_is_settled_meanwhile_is_not_tried_again(service, anna):
    subscribe(anna, phone := service.browser(500))
    call(anna)
    wait()
    settle(Kind.TURN, table_key=TABLE)
    wait(minutes=1)

    assert (len(phone.requests), Push.objects.count()) == (1, 0)


def test_nobody_is_pushed_about_the_page_in_sight_unless_they_turn_out_to_have_gone(phone, anna):
    presence.look(anna.pk, PATH, tab="tab")
    call(anna)
    call(anna, Kind.RESUMED, path="/tables/other/")
    wait()
    assert [each["kind"] for each in phone.messages] == ["resumed"]

    presence.look_away(anna.pk, PATH, tab="tab")
    wait(seconds=15)
    assert [each["kind"] for each in phone.messages] == ["resumed", "turn"]


def test_a_kind_that_is_switched_off_or_quiet_is_only_listed(phone, anna):
    ContactSettings.objects.create(user=anna, unpushed_kinds=["turn"])
    call(anna)
    call(anna, Kind.FINISHED, is_quiet=True)
    call(anna, Kind.RESUMED)
    wait()

    assert ([each["kind"] for each in phone.messages], anna.notifications.count()) == (["resumed"], 3)


ENDINGS = {
    "logout": lambda client: client.post("/accounts/logout/"),
    "switched off": lambda client: client.post("/notifications/push/stop/"),
    "expiry": lambda client: Session.objects.update(expire_date=timezone.now()),
    "new password": lambda client: User.objects.update(password="another"),
    "ban": lambda client: User.objects.update(banned_until=FOR_GOOD),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_pushes_end_with_the_login_even_those_on_their_way(service, anna, ending):
    client = subscribe(anna, phone := service.browser(500))
    call(anna)
    wait()

    ENDINGS[ending](client)
    call(anna, Kind.RESUMED)
    wait(minutes=1)

    assert len(phone.requests) == 1


def test_a_browser_belongs_to_whoever_subscribed_it_last(service, anna, boris):
    subscribe(anna, shared := service.browser())
    call(anna)
    queue.run_next("default")
    subscribe(boris, shared)
    call(boris, Kind.RESUMED)
    wait()

    assert [each["kind"] for each in shared.messages] == ["resumed"]


def test_a_login_has_one_subscription_and_a_person_only_so_many(service, anna, monkeypatch):
    monkeypatch.setattr(subscriptions, "MAX_BROWSERS", 2)
    browsers = [service.browser() for _ in range(4)]
    *_others, client = (subscribe(anna, each) for each in browsers[:3])
    client.post("/notifications/push/start/", browsers[3].subscription)

    assert {each.endpoint for each in subscriptions.of(anna)} == {
        browsers[number].subscription["endpoint"] for number in (1, 3)
    }


def test_a_host_that_is_no_longer_trusted_gets_nothing(phone, anna, settings):
    settings.PUSH_HOSTS = []
    call(anna)
    wait()

    assert phone.requests == []


@pytest.mark.parametrize(
    "fault",
    [{"endpoint": ""}, {"p256dh": "A" * 87}, {"p256dh": "ключ"}, {"auth": "short"}, {"auth": "\0"}],
)
def test_a_subscription_that_cannot_be_used_is_refused_in_words(service, anna, fault):
    reply = client_of(anna).post("/notifications/push/start/", service.browser().subscription | fault)

    assert (reply.status_code, PushSubscription.objects.count()) == (422, 0)
    assert "browser’s" in reply.text


def test_loopback_is_refused_unless_the_operator_names_it(service, anna, settings):
    settings.PUSH_HOSTS = []

    assert (
        client_of(anna).post("/notifications/push/start/", service.browser().subscription).status_code == 422
    )


def test_only_the_browsers_own_services_are_trusted():
    trusted = [
        "https://fcm.googleapis.com/fcm/send/a:B-c_d",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAA=",
        "https://web.push.apple.com/QGx",
        "https://wns2-par02p.notify.windows.com/w/?token=BQ%2b",
        "https://push.example.com/1",
    ]
    others = [
        "http://fcm.googleapis.com/1",
        "https://fcm.googleapis.com:8443/1",
        "https://fcm.googleapis.com.example.com/1",
        "https://fcm.googleapis.com@example.com/1",
        "https://example.com\\@fcm.googleapis.com/1",
        "https://example.com#.push.apple.com/1",
        "https://notpush.apple.com/1",
        "https://fcm.googleapis.com/1\n",
        "http://push.example.com/1",
        "https://localhost/1",
    ]
    further = push_hosts.parse(" Push.example.com/ ,")

    assert [each for each in trusted + others if push_hosts.is_trusted(each, further)] == trusted
    with pytest.raises(ImproperlyConfigured, match="THOUSAND_PUSH_HOSTS"):
        push_hosts.parse("*")


@pytest.mark.parametrize(
    ("sender", "origin", "contact"),
    [
        ("Club <club@example.org>", "http://localhost:8000", "mailto:club@example.org"),
        ("thousand@localhost", "https://cards.example.org", "https://cards.example.org"),
        ("thousand@localhost", "https://localhost", "mailto:thousand@example.com"),
        ("club@laptop.local", "http://192.0.2.1:8000", "mailto:thousand@example.com"),
    ],
)
def test_the_contact_is_never_at_localhost(settings, sender, origin, contact):
    settings.DEFAULT_FROM_EMAIL, settings.PUBLIC_ORIGIN = sender, origin

    assert protocol.contact() == contact


def test_the_key_follows_from_the_secret_key_that_a_backup_holds(settings):
    own, secret = keys.public_key(), settings.SECRET_KEY
    settings.SECRET_KEY = "another portal's"
    assert keys.public_key() != own

    settings.SECRET_KEY = secret
    keys._derived_from.cache_clear()
    assert keys.public_key() == own


def test_somebody_who_has_just_sat_down_is_given_the_time_to_reach_the_table(anna, service):
    subscribe(anna, browser := service.browser())
    presence.look(anna.pk, "/lobby/", tab="tab")

    call(anna, Kind.STARTED)
    wait()
    assert browser.messages == []

    wait(seconds=16)
    assert [message["kind"] for message in browser.messages] == ["started"]


@pytest.mark.parametrize(
    ("facts", "accepts"), [({}, True), ({"stake": 50}, False), ({"is_rated": True}, False)]
)
def test_a_tap_accepts_only_an_invitation_with_nothing_to_lose(anna, boris, service, facts, accepts):
    subscribe(anna, browser := service.browser())

    call(anna, Kind.INVITED, sender_id=boris.pk, facts=facts)
    wait()

    [message] = browser.messages
    assert (message["accepts"], "Tap to sit down." in message["body"]) == (accepts, accepts)
