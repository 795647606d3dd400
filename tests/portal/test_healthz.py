import pytest
from django.db import OperationalError, connection
from django.test import Client

from tests.tables.test_sweep import sweep_until

pytestmark = pytest.mark.django_db(transaction=True)


def health():
    response = Client().get("/healthz")
    return response.status_code, [name for name, is_well in response.json().items() if not is_well]


def test_the_portal_is_healthy_only_while_the_sweep_runs():
    assert health() == (503, ["sweep"])

    sweep_until(lambda: health() == (200, []))

    assert health() == (503, ["sweep"])


def test_a_failing_database_is_reported():
    def fail(*query):
        raise OperationalError

    with connection.execute_wrapper(fail):
        assert health() == (503, ["database", "sweep"])
