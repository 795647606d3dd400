import pytest
from allauth.account.models import EmailAddress

from accounts.guests import ensure_player
from accounts.models import User
from tests.accounts.visitors import PASSWORD, visit


@pytest.fixture
def zhenya(db):
    user = User.objects.create_user("Женя", "zhenya@example.com", PASSWORD)
    EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=True)
    return user


@pytest.fixture
def guest(db, client):
    """A guest, logged in on `client`."""
    request = visit()
    guest = ensure_player(request)
    request.session.save()
    client.cookies["sessionid"] = request.session.session_key
    return guest
