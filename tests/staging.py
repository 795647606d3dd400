"""Functions that `tests.cluster.inside` runs against a real portal's database."""

import hashlib

from django.apps import apps
from django.test import Client

from accounts.models import User
from games.api.services import issue_token


def people(names):
    """Makes the accounts, and gives each one's `name`, API `token` and session `cookie`."""
    return [_credentials(User.objects.create_user(name)) for name in names]


def _credentials(user):
    client = Client()
    client.force_login(user)
    cookie = f"sessionid={client.cookies['sessionid'].value}"
    return {"name": user.username, "token": issue_token(user=user, name="tests"), "cookie": cookie}


def digests():
    """For each model, how many rows it has and a digest of their every value."""
    found = {}
    for model in apps.get_models(include_auto_created=True):
        rows = sorted(repr(_in_order(row)) for row in model._base_manager.values())
        found[model._meta.label] = [len(rows), hashlib.sha256(repr(rows).encode()).hexdigest()]
    return found


def _in_order(value):
    """PostgreSQL does not keep the order of a JSON object's keys."""
    if isinstance(value, dict):
        return sorted((key, _in_order(each)) for key, each in value.items())
    return [_in_order(each) for each in value] if isinstance(value, list) else value
