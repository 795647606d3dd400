"""Calling people in tests, and seeing what they were told."""

from datetime import timedelta

from allauth.account.models import EmailAddress
from django.db.models import F

from accounts.friends import follow
from accounts.models import ContactSettings, Notification, Push, User
from accounts.notifications import Kind, notify
from accounts.notifications.wording import sentence
from games.lobby.standing_by import stand_by
from tests.core.test_jobs import work
from tests.games.tables.tables import client_of

TABLE = "abcdefghjkmn"
PATH = f"/tables/{TABLE}/"


def call(user, kind=Kind.TURN, **details):
    notify(kind, user_id=user.pk, **{"key": "once", "path": PATH, "table_key": TABLE, **details})
    return Notification.objects.filter(user=user).last()


def calling(user):
    return [sentence(each) for each in Notification.objects.filter(user=user).calling().order_by("pk")]


def wait(**delta):
    """Let this much time pass for pushes and jobs, and do what is due."""
    Push.objects.update(due_at=F("due_at") - timedelta(**delta))
    work(**delta)


def subscribe(user, browser):
    """Gives the client whose login the subscription is tied to."""
    client = client_of(user)
    assert client.post("/notifications/push/start/", browser.subscription).status_code == 204
    return client


def give_address(user, *, verified=True):
    user.email = f"user{user.pk}@example.com"
    User.objects.filter(pk=user.pk).update(email=user.email)
    EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=verified)


def befriend(user, other):
    """Gives the user a row under every key that friends and notifications have to a person."""
    for one, another in [(user, other), (other, user)]:
        follow(follower=one, player=another)
        call(one, Kind.INVITED, sender_id=another.pk)
    ContactSettings.objects.create(user=user)
    stand_by(user=user)
    user.push_subscriptions.create(session_id=client_of(user).session.session_key, endpoint=str(user.pk))
