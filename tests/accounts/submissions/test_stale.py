import pytest
from django.urls import reverse

from games.lobby.models import Seeker
from games.tables.models import Table
from tests.accounts.submissions.forms import browser_of, hidden_in, stamps
from tests.accounts.visitors import PASSWORD

PLAY_NOW = reverse("lobby:play_now")


def log_in_elsewhere(client):
    client.post("/accounts/login/", {**stamps(client), "login": "Женя", "password": PASSWORD})


def with_current_token(client, form):
    """As forms.js sends it."""
    return {**form, "csrfmiddlewaretoken": client.cookies["csrftoken"].value}


@pytest.mark.parametrize("has_script", [True, False])
def test_an_old_tab_asks_before_acting_as_the_new_login_and_keeps_what_was_typed(zhenya, has_script):
    client = browser_of()
    form = {**stamps(client), "name": 'My "laptop" <1>'}
    log_in_elsewhere(client)

    asked = client.post("/accounts/tokens/", with_current_token(client, form) if has_script else form)
    assert "Continue as Женя" in asked.text
    assert not zhenya.tokens.exists()

    client.post("/accounts/tokens/", hidden_in(asked))
    assert zhenya.tokens.get().name == 'My "laptop" <1>'


def test_an_old_tab_makes_no_guest_of_somebody_who_has_logged_out(zhenya):
    client = browser_of(zhenya)
    form = stamps(client)
    client.post("/accounts/logout/", stamps(client))

    assert "You are not logged in now" in client.post(PLAY_NOW, form).text
    assert not Table.objects.exists()


def test_a_stranger_who_became_a_guest_is_not_asked(db):
    client = browser_of()
    form = stamps(client)
    client.post(PLAY_NOW, stamps(client))
    client.post(PLAY_NOW, with_current_token(client, form))

    first, second = Table.objects.all()
    assert first.host == second.host


@pytest.mark.parametrize("origin", ["https://other.example", "null", "http://testserver:81"])
def test_another_sites_form_is_not_offered_to_be_sent_again(zhenya, origin):
    client = browser_of(zhenya)
    reply = client.post(PLAY_NOW, stamps(client), headers={"Origin": origin})

    assert reply.status_code == 403
    assert "send-again" not in reply.text


@pytest.mark.parametrize("has_script", [True, False])
def test_an_old_tabs_poll_stops_and_says_why(zhenya, classic, has_script):
    client = browser_of()
    form = stamps(client)
    log_in_elsewhere(client)
    token = (with_current_token(client, form) if has_script else form)["csrfmiddlewaretoken"]
    headers = {"HX-Request": "true", "X-Page-Owner": "", "X-CSRFToken": token}

    reply = client.post(reverse("lobby:seek", args=[classic.pk]), headers=headers)

    assert (reply.status_code, reply["HX-Retarget"]) == (286, "#stale-page")
    assert "You are now Женя" in reply.text
    assert not Seeker.objects.exists()


def test_a_form_that_an_old_tab_fetches_belongs_to_that_tab(zhenya):
    page = browser_of(zhenya).get("/", headers={"X-Page-Owner": ""})

    assert hidden_in(page)["form_owner"] == ""
