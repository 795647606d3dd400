import re

import pytest

from accounts.models import User
from games.api.models import Token
from games.api.services import MAX_TOKENS, issue_token

PAGE = "/accounts/tokens/"


@pytest.fixture
def visitor(client, anna):
    client.force_login(anna.user)
    return client


def test_a_new_token_works_and_is_shown_once_and_never_stored(visitor, anna):
    reply = visitor.post(PAGE, {"name": "<b>laptop</b>"})
    secret = re.search("thousand_([0-9a-f]{64})", reply.text)
    assert "no-store" in reply["Cache-Control"]
    assert anna.get("/me", Authorization=f"Bearer {secret[0]}").json()["name"] == "anna"
    later = visitor.get(PAGE).text
    assert "&lt;b&gt;laptop" in later
    assert "Last used on" in later
    assert secret[1] not in later + str(list(Token.objects.values())) + str(dict(visitor.session))


@pytest.mark.parametrize(
    ("name", "message"),
    [("", "required"), ("x" * 41, "at most 40"), ("a\0", "Null"), ("tests", "already have a token")],
)
def test_a_bad_name_gets_its_own_message(visitor, name, message):
    assert message in visitor.post(PAGE, {"name": name}).context["form"].errors["name"][0]
    assert Token.objects.count() == 1


def test_tokens_are_limited_in_number(visitor, anna):
    for number in range(MAX_TOKENS - 1):
        issue_token(user=anna.user, name=str(number))
    page = visitor.post(PAGE, {"name": "one more"}).text
    assert "Revoke one first" in page
    assert 'value="one more"' in page
    assert Token.objects.count() == MAX_TOKENS


def test_only_its_owners_post_revokes_a_token(visitor, anna, boris):
    own, other = (f"{PAGE}{each.user.tokens.get().pk}/revoke/" for each in (anna, boris))
    visitor.get(own)
    visitor.post(other)
    assert Token.objects.count() == 2
    visitor.post(own)
    assert (anna.get("/me").status_code, boris.get("/me").status_code) == (401, 200)


def test_a_guest_is_sent_to_sign_up(client, db):
    client.force_login(User.objects.create_user("guest-1", is_guest=True))
    assert client.post(PAGE, {"name": "mine"}).url.startswith("/accounts/signup/")
