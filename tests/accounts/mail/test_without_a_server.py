import re

import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client

from accounts.emails import is_confirmed
from accounts.models import Email, User
from tests.accounts.visitors import PASSWORD, log_in, logged_in
from tests.games.tables.tables import client_of

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def no_mail(settings):
    settings.SENDS_MAIL = False


def test_signing_up_promises_no_link(client):
    assert "We will send" not in client.get("/accounts/signup/").text

    form = {"username": "Anna", "password1": PASSWORD, "email": "anna@example.com"}
    page = client.post("/accounts/signup/?next=/accounts/", form, follow=True).text

    assert "This portal sends no mail" in page
    assert not re.search("on its way|a new link|link again", page + client.get("/accounts/email/").text)
    assert not Email.objects.exists()


def test_a_forgotten_password_leads_to_the_staff(client, zhenya):
    pages = [
        client.get("/accounts/password/reset/"),
        client.post("/accounts/password/reset/", {"email": zhenya.email}),
    ]

    assert all("Ask its staff for a link" in page.text for page in pages)
    assert not Email.objects.exists()


def test_notifications_cannot_be_asked_for_by_mail(zhenya):
    page = client_of(zhenya).get("/notifications/settings/")

    assert "This portal sends no mail." in page.text
    assert page.context["form"].fields["mailed"].disabled


def test_a_link_from_the_admin_sets_a_password_once_and_confirms_no_address():
    owner, visitor = User.objects.create_user("Забывчивый", "typo@example.com"), Client()
    admin = client_of(User.objects.create_superuser("Судья"))
    address = f"/admin/accounts/user/{owner.pk}/reset-link/"
    assert address in admin.get(f"/admin/accounts/user/{owner.pk}/change/").text

    link = admin.post(address).context["link"]
    visitor.post(visitor.get(link).url, {"password1": PASSWORD, "password2": PASSWORD})

    assert "no longer works" in visitor.get(link, follow=True).text
    log_in(visitor, "Забывчивый")
    assert logged_in(visitor) == owner
    assert not is_confirmed(user_id=owner.pk, email=owner.email)
    assert LogEntry.objects.get().object_id == str(owner.pk)


def test_a_link_needs_leave_to_change_users_and_an_account_that_can_log_in(zhenya, guest):
    clerk, judge = User.objects.create_user("Писарь", is_staff=True), User.objects.create_superuser("Судья")

    assert client_of(clerk).post(f"/admin/accounts/user/{zhenya.pk}/reset-link/").status_code == 403
    assert client_of(judge).post(f"/admin/accounts/user/{guest.pk}/reset-link/").status_code == 404
