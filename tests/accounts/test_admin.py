import json
import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.urls import reverse

from accounts import ledger
from accounts.guests import create_guest
from accounts.models import User
from core.languages import other_languages
from ratings.models import Standing
from tests.accounts.visitors import PASSWORD, log_in, logged_in


@pytest.fixture
def judge(db):
    return User.objects.create_superuser("Судья", password=PASSWORD)


def log_in_to_admin(client, name, password=PASSWORD):
    return client.post("/admin/login/", {"username": name, "password": password})


def test_only_staff_log_in_and_in_any_case(client, judge, zhenya):
    log_in_to_admin(client, "Женя")
    assert logged_in(client) is None
    log_in_to_admin(client, "сУДЬЯ")
    assert logged_in(client) == judge


def test_the_admin_shares_the_sites_limit_on_wrong_passwords(client, judge):
    for _ in range(5):
        log_in(client, "Судья", "guess")
        log_in_to_admin(client, "судья", "guess")
    assert "Too many wrong passwords" in log_in_to_admin(client, "Судья").text
    assert logged_in(client) is None


def test_staff_add_users_under_the_same_rule_of_names(client, judge):
    client.force_login(judge)
    passwords = {"password1": PASSWORD, "password2": PASSWORD, "usable_password": "true"}
    assert "is taken" in client.post("/admin/accounts/user/add/", {"username": "судья", **passwords}).text
    assert client.post("/admin/accounts/user/add/", {"username": "Вера", **passwords}).status_code == 302
    assert "Вера" in client.get("/admin/accounts/user/?q=вера").text


def test_staff_can_close_a_guests_account(client, judge):
    client.force_login(judge)
    guest = create_guest()
    client.post(f"/admin/accounts/user/{guest.pk}/change/", {"username": guest.username})
    guest.refresh_from_db()
    assert not guest.is_active


@pytest.mark.parametrize("query", ["алена", "АЛЁНА О’НИЛ", "о'нил"])
def test_every_search_ignores_case_and_the_dots_of_yo(client, judge, query):
    alyona = User.objects.create_user("Алёна О'Нил")
    ledger.adjust(user=alyona, change=5, reason="A gift", author=judge)
    Standing.objects.create(user=alyona, pool="full", period="all", rating=1500)
    client.force_login(judge)

    def found(model):
        return client.get(f"/admin/accounts/{model}/", {"q": query}).context["cl"].result_count

    # Her entries are the welcome grant and the gift.
    assert [found("user"), found("account"), found("entry")] == [1, 1, 2]
    [row] = client.get("/leaderboard/", {"q": query, "everyone": 1}).context["excerpt"].rows
    assert row.standing.user == alyona


def test_staff_can_edit_an_account_whose_name_nobody_may_choose(client, judge):
    client.force_login(judge)
    program = User.objects.create_user("bot1")
    page = f"/admin/accounts/user/{program.pk}/change/"
    assert client.post(page, {"username": "bot1"}).status_code == 302
    assert "computer player" in client.post(page, {"username": "Bot Fox"}).text


@pytest.mark.parametrize("language", other_languages())
def test_the_script_that_picks_groups_and_permissions_speaks_every_language(client, judge, language):
    client.force_login(judge)
    script = Path(finders.find("admin/js/SelectFilter2.js")).read_text("utf-8")
    said = {text for _quote, text in re.findall(r"""gettext\(\s*(['"])(.+?)\1""", script)}
    served = client.get(reverse("admin:jsi18n"), headers={"accept-language": language}).text
    catalogue = json.loads(re.search(r"newcatalog = (\{.*?\});\n", served, re.DOTALL)[1])

    assert "Choose all %s" in said
    assert [text for text in said if catalogue.get(text, text) == text] == []
