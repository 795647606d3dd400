import asyncio
import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F
from django.urls import reverse

from accounts import ledger
from accounts.models import Submission, User
from accounts.submissions.intentions import Intention
from accounts.submissions.once import see_forms_through
from core.limits import Limit
from games.tables.models import Table
from portal.cleaning import remove_old_submissions
from tests.accounts.submissions.forms import browser_of, stamps, twin_of
from tests.accounts.visitors import PASSWORD, logged_in
from tests.games.tables.tables import race
from tests.games.tournaments.builders import planned

PLAY_NOW = reverse("lobby:play_now")
SECRET = re.compile(r"thousand_\w{64}")


def age(**delta):
    Submission.objects.update(made_at=F("made_at") - timedelta(**delta))


@pytest.mark.parametrize("cookies_arrive", [True, False])
def test_a_strangers_two_taps_make_one_guest_at_one_table(db, cookies_arrive):
    client = browser_of()
    form = stamps(client)
    first = (client if cookies_arrive else twin_of(client)).post(PLAY_NOW, {**form, "word": "one"})
    second = client.post(PLAY_NOW, {**form, "word": "two"})

    assert first.url == second["Location"] == Table.objects.get().get_absolute_url()
    assert logged_in(client) == User.objects.get() == Table.objects.get().host


def test_a_guests_repeated_login_keeps_the_new_session(zhenya):
    client = browser_of()
    client.post(PLAY_NOW, stamps(client))
    form = {**stamps(client), "login": "Женя", "password": PASSWORD}
    twin_of(client).post("/accounts/login/", form)
    client.post("/accounts/login/", form)

    assert logged_in(client) == zhenya


@pytest.mark.django_db(transaction=True)
def test_adjustments_that_are_sent_at_once_pay_once(anna):
    client, page = browser_of(User.objects.create_superuser("Судья")), "/admin/accounts/entry/add/"
    form, before = (
        {**stamps(client, page), "player": "anna", "change": 500, "reason": "Cup"},
        ledger.balance(anna),
    )

    replies = race(*[lambda: twin_of(client).post(page, form)] * 3)

    assert [reply.status_code for reply in replies] == [302] * 3
    assert ledger.balance(anna) == before + 500


def test_computers_are_added_once_for_each_intention(db):
    event = planned()
    client, page = browser_of(event.organiser), reverse("tournaments:computers", args=[event.pk])
    form = {**stamps(client), "count": 2, "level": "easy"}

    for changes, entrants in [({}, 2), ({}, 2), ({"count": 1}, 3), (stamps(client), 5)]:
        client.post(page, form | changes)
        assert event.entries.count() == entrants


def test_a_repeat_shows_the_tokens_secret_which_is_stored_nowhere(anna):
    client = browser_of(anna)
    form = {**stamps(client), "name": "Laptop"}
    [first], [second] = (set(SECRET.findall(client.post("/accounts/tokens/", form).text)) for _ in range(2))

    assert first == second
    assert anna.tokens.opened_by(first).get() == anna.tokens.get()
    stored = str(list(Submission.objects.values_list("digest", flat=True))) + str(
        bytes(Submission.objects.get().answer)
    )
    assert first not in stored
    assert form["form_key"] not in stored


def test_an_answer_is_not_repeated_to_another_browser_or_after_logging_out(anna):
    client = browser_of(anna)
    form = {**stamps(client), "name": "Laptop"}
    client.post("/accounts/tokens/", form)
    client.post("/accounts/logout/", stamps(client))

    for other in [client, browser_of()]:
        reply = other.post("/accounts/tokens/", form)
        assert "already sent" in reply.text
        assert not SECRET.search(reply.text)


def test_a_form_whose_process_died_is_not_acted_on_again(anna, monkeypatch):
    client = browser_of(anna)
    form = stamps(client)
    monkeypatch.setattr("accounts.submissions.claims.settle", lambda *unsaved: None)
    client.post(PLAY_NOW, form)
    age(minutes=1)

    assert "already sent" in client.post(PLAY_NOW, form).text
    assert Table.objects.count() == 1


def test_answers_are_wiped_soon_and_forms_forgotten_after_a_day(anna):
    client = browser_of(anna)
    client.post(PLAY_NOW, form := stamps(client))
    age(minutes=3)
    remove_old_submissions()
    assert client.post(PLAY_NOW, form).status_code == 409

    age(days=1)
    remove_old_submissions()
    assert not Submission.objects.exists()


def test_a_form_that_was_turned_away_may_be_tried_again(anna):
    client = browser_of(anna)
    form = stamps(client)
    client.post(PLAY_NOW, form, headers={"Origin": "https://other.example"})
    assert not Table.objects.exists()

    assert client.post(PLAY_NOW, form).url == Table.objects.get().get_absolute_url()


@pytest.mark.parametrize(("changes", "headers"), [({"form_key": ""}, {}), ({}, {"HX-Request": "true"})])
def test_scripts_and_htmx_act_each_time(anna, changes, headers):
    client = browser_of(anna)
    form = stamps(client) | changes
    for _ in range(2):
        client.post(PLAY_NOW, form, headers=headers)

    assert Table.objects.count() == 2


def test_forms_are_limited_for_each_address(anna, monkeypatch):
    monkeypatch.setattr("accounts.submissions.once.FORMS", Limit("forms", count=1, seconds=60))
    client = browser_of(anna)

    assert [client.post(PLAY_NOW, stamps(client)).status_code for _ in range(2)] == [302, 429]


def test_another_file_is_another_intention(rf):
    def upload(content):
        return Intention.of(rf.post("/", {"form_key": "k", "record": SimpleUploadedFile("a.json", content)}))

    assert upload(b"one") == upload(b"one") != upload(b"two")


async def test_a_form_is_seen_through_when_its_browser_hangs_up(rf):
    begun, hung_up, answered = asyncio.Event(), asyncio.Event(), []

    async def answer(request):
        begun.set()
        await hung_up.wait()
        answered.append(request.path)

    handling = asyncio.create_task(see_forms_through(answer)(rf.post("/form/", {})))
    await begun.wait()
    handling.cancel()
    hung_up.set()
    await asyncio.wait([handling])

    assert answered == ["/form/"]
