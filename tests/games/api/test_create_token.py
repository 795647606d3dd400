from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from games.api.models import Token

pytestmark = pytest.mark.django_db


def owner_of_new_token(*arguments):
    call_command("create_token", *arguments, stdout=(output := StringIO()))
    return Token.objects.opened_by(output.getvalue().split()[-1]).get().user


def test_it_makes_an_account_with_no_password_and_no_rights():
    user = owner_of_new_token("Anna")
    assert (user.username, user.has_usable_password(), user.get_all_permissions()) == ("Anna", False, set())


def test_it_finds_an_account_in_any_case():
    assert owner_of_new_token("Анна") == owner_of_new_token("АННА")


def test_an_organiser_may_organise():
    assert owner_of_new_token("anna", "--organiser").get_all_permissions() == {"tournaments.organise"}


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("a/b", "Latin or Cyrillic"),
        ("ab\udcff", "Latin or Cyrillic"),
        ("guest-1", "is a guest"),
        ("gone", "deactivated"),
    ],
)
def test_a_name_that_can_have_no_token_is_refused(name, message):
    User.objects.create_user("guest-1", is_guest=True)
    User.objects.create_user("gone", is_active=False)
    with pytest.raises(CommandError, match=message):
        owner_of_new_token(name)


def test_a_programs_account_may_be_named_for_what_it_is():
    assert owner_of_new_token("bot1").username == "bot1"
