import pytest
from django.db import connection

pytestmark = pytest.mark.postgres

FULL = 2


@pytest.mark.django_db
def test_a_commit_is_synced():
    query, synced = {
        "sqlite": ("PRAGMA synchronous", FULL),
        "postgresql": ("SHOW synchronous_commit", "on"),
    }[connection.vendor]

    with connection.cursor() as cursor:
        cursor.execute(query)
        assert cursor.fetchone() == (synced,)
