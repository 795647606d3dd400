import pytest
from django.test import Client

from accounts.models import Email, SiteSettings, User
from games.tables.models import Preset
from portal.privacy import export
from portal.privacy.notice import STORED
from tests.accounts.visitors import PASSWORD


def choose(host, **choices):
    form = {"sign_up": "open", "language": "en", "preset": Preset.objects.default().pk, **choices}
    return host.post("/hosting/settings/", form, follow=True)


def sign_up(address, name):
    return Client().post(address, {"username": name, "password1": PASSWORD}).status_code


def test_the_name_is_on_pages_the_home_screen_and_mail_as_text(host, client):
    choose(host, name=" Tom &\n<Jerry> ")

    client.post("/accounts/password/reset/", {"email": "host@example.com"})

    assert "· Tom &amp; &lt;Jerry&gt;</title>" in client.get("/lobby/").text
    assert client.get("/manifest.webmanifest").json()["name"] == "Tom & <Jerry>"
    assert Email.objects.get().subject == "Tom & <Jerry>: reset your password"


@pytest.mark.parametrize(
    ("contact", "link"),
    [
        ("host@example.com", "mailto:host@example.com"),
        ("https://example.com/club", "https://example.com/club"),
        ("+7 900 000-00-00", None),
        ("javascript:alert(1)", None),
    ],
)
def test_the_contact_is_a_link_only_if_it_is_an_address(host, client, contact, link):
    choose(host, contact=contact)

    footer = client.get("/rules/").text.partition("Contact:")[2].partition("</span>")[0]

    assert contact in footer
    assert f'href="{link}"' in footer if link else "href" not in footer


@pytest.mark.parametrize(
    ("asked", "given"), [("", "ru"), ("de", "ru"), ("de,en;q=0.5", "en"), ("en-GB", "en")]
)
def test_the_default_language_is_for_browsers_that_ask_for_none_of_ours(host, client, asked, given):
    choose(host, language="ru")

    assert f'<html lang="{given}"' in client.get("/", headers={"Accept-Language": asked}).text


def test_the_default_rules_are_those_of_play_now_and_must_suit_three(host):
    quick, exact = Preset.objects.get(name="Quick"), Preset.objects.get(name="Exact")
    Preset.objects.filter(pk=quick.pk).update(convention_values={"deal_limit": 8})

    choose(host, preset=exact.pk)

    assert "multiple of 3" in choose(host, preset=quick.pk).text
    assert Preset.objects.default() == exact


def test_by_invitation_only_the_current_link_signs_up(host):
    old = choose(host, sign_up="invitation").context["link"]
    assert [sign_up("/accounts/signup/", "Anna"), sign_up(old, "Boris")] == [403, 302]

    new = host.post("/hosting/settings/new-invitation/", follow=True).context["link"]
    assert choose(host, sign_up="invitation", name="Club").context["link"] == new
    assert [sign_up(old, "Vera"), sign_up(new, "Gleb")] == [403, 302]

    choose(host, sign_up="closed")
    assert sign_up(new, "Dima") == 403
    assert set(User.objects.values_list("username", flat=True)) == {"Хозяин", "Boris", "Gleb"}


def test_a_refused_form_changes_nothing(host):
    assert "at most 30" in choose(host, name="x" * 31, sign_up="closed").text
    assert not SiteSettings.objects.current().is_private


def test_the_privacy_page_describes_every_part_of_the_export(anna):
    assert sorted(part for each in STORED for part in each.parts.split()) == sorted(export.data_of(anna))


def test_the_privacy_page_follows_the_settings(host, client, settings):
    assert "Anybody can see" in client.get("/privacy/").text
    choose(host, sign_up="closed", privacy_note="Run by <i>Anna</i>")
    settings.MAKES_BACKUPS = False

    page = client.get("/privacy/").text

    assert "Only members see" in page
    assert "Run by &lt;i&gt;Anna" in page
    assert "automatic backups" not in page
