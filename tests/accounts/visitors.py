"""Builders: requests, signing up, logging in, and losing points."""

from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.db import SessionStore
from django.test import RequestFactory

from accounts import ledger
from accounts.models import User

PASSWORD = "two marriages 180"


def visit(address="127.0.0.1"):
    request = RequestFactory().post("/", REMOTE_ADDR=address)
    request.session = SessionStore()
    request.user = AnonymousUser()
    return request


def logged_in(client):
    return User.objects.filter(pk=client.session.get("_auth_user_id")).first()


def sign_up(client, name, **fields):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, **fields})


def log_in(client, login, password=PASSWORD, **options):
    return client.post("/accounts/login/", {"login": login, "password": password}, **options)


def lose(user, amount):
    """Lose a stake to somebody else."""
    winner, _ = User.objects.get_or_create(username="Победитель")
    ledger.hold(user=user, amount=amount, pot="/tables/lost/")
    ledger.pay_out(pot="/tables/lost/", shares=[ledger.Share(winner.pk, amount, ledger.Kind.PAYOUT)])
