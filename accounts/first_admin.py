"""The one-time link by which whoever started the portal becomes its admin."""

from collections.abc import Callable

from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from accounts.mail.links import absolute_url
from accounts.models import AdminKey, User


class BadKey(Exception):
    """It is wrong or used, or there is an admin already."""


def is_wanted() -> bool:
    return not User.objects.filter(is_superuser=True, is_active=True).exists()


def link() -> str:
    """The same link until it is used, so that a restart spoils none that was copied."""
    key, _created = AdminKey.objects.get_or_create(pk=1)
    return absolute_url(reverse("first_admin", query={"key": key.value}))


def check(key: str) -> None:
    if not (any(constant_time_compare(key, each.value) for each in AdminKey.objects.all()) and is_wanted()):
        raise BadKey


@transaction.atomic
def appoint(*, key: str, account: Callable[[], User]) -> User:
    """`account` may make one. That is done only if the key holds, and a failure leaves the key unused."""
    check(key)
    # Of two who come at once, only one deletes the row.
    deleted, _by_model = AdminKey.objects.filter(value=key).delete()
    if not deleted:
        raise BadKey
    user = account()
    user.is_staff = user.is_superuser = True
    user.save(update_fields=["is_staff", "is_superuser"])
    return user
