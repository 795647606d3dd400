"""Mail, the switches, and quiet nights."""

from datetime import UTC, datetime
from email import message_from_bytes
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.utils import timezone

from accounts.friends import presence
from accounts.models import ContactSettings, Email, User
from accounts.notifications import Kind, emails, withdraw
from accounts.notifications.services import mark_read
from core.jobs import queue
from core.limits import Limit
from core.models import Job
from tests.accounts.notifications.calls import PATH, TABLE, call, give_address, subscribe, wait
from tests.games.tables.tables import client_of

CHOICES = {"invited_by": "anybody", "seen_by": "anybody"}


@pytest.fixture(autouse=True)
def address(anna):
    give_address(anna)


@pytest.fixture
def set_clock(monkeypatch):
    return lambda *moment: monkeypatch.setattr(timezone, "now", lambda: datetime(*moment, tzinfo=UTC))


def test_mail_goes_once_in_the_readers_language_and_only_to_a_confirmed_address(
    anna, boris, vera, mailoutbox, settings
):
    give_address(boris, verified=False)
    User.objects.update(language="ru")
    for user in (anna, boris, anna):
        call(user, Kind.INVITED, sender_id=vera.pk)
    wait()
    wait(hours=1)

    [email] = mailoutbox
    assert (email.to, email.subject) == ([anna.email], "Вера приглашает вас сыграть.")
    assert f"\n{settings.PUBLIC_ORIGIN}{PATH}\n" in email.body


def test_a_mail_program_unsubscribes_with_one_post_and_a_get_changes_nothing(anna, mailoutbox):
    call(anna)
    wait()
    sent = message_from_bytes(mailoutbox[0].message().as_bytes())
    link = sent["List-Unsubscribe"].strip().removeprefix("<").removesuffix(">")
    program, path = Client(enforce_csrf_checks=True), urlsplit(link).path
    assert link in mailoutbox[0].body
    assert sent["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"

    assert "Unsubscribe</button>" in program.get(path).text
    assert program.post(path.replace(f"/{anna.pk}:", f"/{anna.pk + 1}:")).status_code == 404
    assert not ContactSettings.objects.exists()

    for _ in range(2):
        assert "You are unsubscribed" in program.post(path, {"List-Unsubscribe": "One-Click"}).text
    call(anna, Kind.RESUMED)
    wait()
    assert len(mailoutbox) == 1


def test_mail_waits_while_its_reader_has_any_page_in_sight_and_is_spared_if_they_read_it(anna, mailoutbox):
    presence.look(anna.pk, "/rules/", tab="tab")
    call(anna)
    call(anna, Kind.RESUMED)
    wait()
    assert mailoutbox == []

    mark_read(anna.notifications.filter(kind=Kind.TURN))
    presence.look_away(anna.pk, "/rules/", tab="tab")
    wait(seconds=15)
    assert [each.subject for each in mailoutbox] == ["The pause is over, and your game goes on."]


@pytest.mark.parametrize(
    "end",
    [lambda user: withdraw(Kind.TURN, table_key=TABLE), lambda user: mark_read(user.notifications.all())],
)
def test_mail_in_the_outbox_is_dropped_once_it_is_no_longer_news(anna, mailoutbox, end):
    call(anna)
    queue.run_next("default")
    assert Email.objects.count() == 1

    end(anna)
    wait()
    assert (mailoutbox, Email.objects.count()) == ([], 0)


def test_a_person_gets_only_so_much_mail_in_a_day(anna, mailoutbox, monkeypatch):
    monkeypatch.setattr(emails, "EMAILS", Limit("emails", count=2, seconds=60))
    for number in range(3):
        call(anna, key=str(number))
    wait()

    assert (len(mailoutbox), Job.objects.count()) == (2, 0)


def test_the_switches_choose_each_kinds_channel(service, anna, mailoutbox):
    client = subscribe(anna, phone := service.browser())
    client.post("/notifications/settings/", {"pushed": ["turn"], "mailed": ["turn", "resumed"], **CHOICES})
    for kind in (Kind.TURN, Kind.RESUMED, Kind.STARTED):
        call(anna, kind)
    wait()
    wait(minutes=1)

    assert [each["kind"] for each in phone.messages] == ["turn"]
    assert [each.subject for each in mailoutbox] == ["The pause is over, and your game goes on."]
    assert client.get("/notifications/settings/").text.count(" checked") == 3


def test_saving_without_an_address_leaves_mail_on_for_when_there_is_one(boris):
    client_of(boris).post("/notifications/settings/", CHOICES)

    wishes = ContactSettings.objects.get()
    assert (wishes.wants_mail("turn"), wishes.wants_push("turn")) == (True, False)


@pytest.mark.parametrize(
    ("zone", "night", "morning"),
    [
        ("Asia/Tokyo", (2020, 3, 28, 13), (2020, 3, 28, 23)),
        ("Asia/Tokyo", (2020, 3, 28, 22, 59), (2020, 3, 28, 23)),
        # The clocks go forward in this night.
        ("Europe/Warsaw", (2020, 3, 28, 22), (2020, 3, 29, 6)),
    ],
)
def test_the_night_is_quiet_until_eight_in_ones_own_zone(anna, mailoutbox, set_clock, zone, night, morning):
    User.objects.update(time_zone=zone)
    set_clock(*night)
    call(anna)
    wait()
    assert (mailoutbox, Job.objects.get().due_at) == ([], datetime(*morning, tzinfo=UTC))

    set_clock(*morning)
    wait()
    assert len(mailoutbox) == 1


def test_at_night_a_waiting_table_calls_only_somebody_who_was_just_here(anna, boris, mailoutbox, set_clock):
    give_address(boris)
    User.objects.update(time_zone="UTC")
    set_clock(2020, 1, 1, 23)
    presence.note_seen(anna.pk)
    for user in (anna, boris):
        call(user)
        call(user, Kind.STARTED)
    wait()

    assert [(each.to, each.subject) for each in mailoutbox] == [([anna.email], "Your game has begun.")]


def test_no_night_is_kept_for_those_who_decline_it_or_have_no_known_zone(anna, boris, mailoutbox, set_clock):
    give_address(boris)
    User.objects.filter(pk=anna.pk).update(time_zone="UTC")
    ContactSettings.objects.create(user=anna, has_quiet_nights=False)
    set_clock(2020, 1, 1, 3)
    call(anna)
    call(boris)
    wait()

    assert len(mailoutbox) == 2
