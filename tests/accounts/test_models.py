import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError

from accounts.models import User


def test_the_database_refuses_a_name_in_another_case(zhenya):
    with pytest.raises(IntegrityError):
        User.objects.bulk_create([User(username="жЕНЯ")])


def test_the_key_follows_a_new_name(zhenya):
    zhenya.username = "Евгения"
    zhenya.save(update_fields=["username"])
    assert User.objects.named("ЕВГЕНИЯ").get() == zhenya
    assert not User.objects.named("Женя").exists()


def test_createsuperuser_makes_staff_and_respects_names(db):
    call_command("createsuperuser", username="Судья", email="", interactive=False, verbosity=0)
    assert User.objects.get().is_superuser
    with pytest.raises(CommandError, match="already taken"):
        call_command("createsuperuser", username="СУДЬЯ", email="", interactive=False)
