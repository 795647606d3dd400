import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError

from accounts.models import User
from tests.accounts.visitors import sign_up

ZHENYA_WITH_A_LATIN_E = "Ж\N{LATIN SMALL LETTER E}ня"


@pytest.mark.parametrize("name", ["жЕНЯ", ZHENYA_WITH_A_LATIN_E])
def test_the_database_refuses_a_name_in_another_case_or_in_like_letters(zhenya, name):
    with pytest.raises(IntegrityError):
        User.objects.bulk_create([User(username=name)])


def test_the_key_follows_a_new_name(zhenya):
    zhenya.username = "Евгения"
    zhenya.save(update_fields=["username"])
    assert User.objects.named("ЕВГЕНИЯ").get() == zhenya
    assert not User.objects.resembling("Женя").exists()


def test_createsuperuser_makes_staff_and_respects_names(db):
    call_command("createsuperuser", username="Судья", email="", interactive=False, verbosity=0)
    assert User.objects.get().is_superuser
    with pytest.raises(CommandError, match="already taken"):
        call_command("createsuperuser", username="СУДЬЯ", email="", interactive=False)


def test_a_look_alike_neither_finds_the_account_nor_gets_one_of_its_own(client, zhenya):
    assert not User.objects.named(ZHENYA_WITH_A_LATIN_E).exists()
    assert "looks just like" in sign_up(client, ZHENYA_WITH_A_LATIN_E).text
    with pytest.raises(CommandError, match="looks just like"):
        call_command("createsuperuser", username=ZHENYA_WITH_A_LATIN_E, email="", interactive=False)
    with pytest.raises(CommandError, match="looks just like"):
        call_command("create_token", ZHENYA_WITH_A_LATIN_E)
    assert User.objects.get() == zhenya


def test_older_names_that_differ_only_by_yo_each_keep_their_owner(db):
    older, younger = (User.objects.create_user(name) for name in ["Ілёна", "ілена"])
    younger.save()
    assert [User.objects.named(name).get() for name in ["ІЛЁНА", "ІЛЕНА"]] == [older, younger]
