from django.db import DatabaseError, connection

from games.tables import services
from tests.tables.tables import go_down


def health(client):
    response = client.get("/healthz")
    return response.status_code, response.json()["database"], response.json()["sweep"]


def test_the_portal_is_healthy_only_while_the_sweep_beats(db, client):
    assert health(client) == (503, True, False)

    services.forgive_downtime()
    assert health(client) == (200, True, True)

    go_down(seconds=31)
    assert health(client) == (503, True, False)


def test_a_failing_database_is_reported(db, client):
    def fail(*query):
        raise DatabaseError

    with connection.execute_wrapper(fail):
        assert health(client) == (503, False, False)
