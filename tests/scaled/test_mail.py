from allauth.account.models import EmailAddress
from django.utils.crypto import get_random_string

from accounts.models import User
from tests.clients import eventually, fetch
from tests.cluster import inside
from tests.scaled.test_cluster import without

ADDRESS = "forgetful@example.com"


def forgetful_person():
    user = User.objects.create_user("Forgetful", ADDRESS, "two marriages 180")
    EmailAddress.objects.create(user=user, email=ADDRESS, primary=True, verified=True)


def test_mail_asked_for_without_redis_is_sent_when_it_is_back(cluster, mail_server):
    inside(cluster, forgetful_person)
    url, token = cluster.webs[0].url, get_random_string(32)
    form = {
        "Content-Type": "application/x-www-form-urlencoded",
        "Cookie": f"csrftoken={token}",
        "X-CSRFToken": token,
    }

    with without(cluster.redis):
        assert fetch(f"{url}/accounts/password/reset/", f"email={ADDRESS}", headers=form).status == 302

    eventually(lambda: ADDRESS in mail_server.recipients)
    eventually(lambda: fetch(f"{url}/healthz").status == 200)
