import threading
from types import SimpleNamespace

import pytest
from django.db import OperationalError
from django.test import Client
from prometheus_client.parser import text_string_to_metric_families

from games.tables.models import Health
from portal import monitoring
from tests.games.tables.live.test_sweep import sweep_until
from tests.games.tables.tables import NAMES, move, open_table, person, table_of, wait

pytestmark = pytest.mark.django_db(transaction=True)


def health():
    response = Client().get("/healthz")
    return response.status_code, [name for name, is_well in response.json().items() if not is_well]


def test_the_portal_is_healthy_only_while_the_sweep_runs():
    assert health() == (503, ["sweep"])

    sweep_until(lambda: health() == (200, []))

    assert health() == (503, ["sweep"])


def test_a_failing_database_is_reported(monkeypatch):
    def fail():
        raise OperationalError

    monkeypatch.setattr(Health.objects, "exists", fail)

    assert health() == (503, ["database", "sweep"])


def test_a_database_that_never_answers_is_not_waited_for(monkeypatch, scrape):
    thaw = threading.Event()
    monkeypatch.setattr(monitoring, "CHECK_SECONDS", 0.05)
    monkeypatch.setattr(Health.objects, "exists", thaw.wait)
    try:
        assert health() == health() == (503, ["database", "sweep"])
        assert "thousand_sockets" in scrape()
    finally:
        thaw.set()


def test_a_full_disk_is_reported_before_any_write_has_failed(monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=4096))

    assert health() == (503, ["disk", "sweep"])


@pytest.mark.parametrize("host", ["web1:8000", "thousand_web_1", "10.1.2.3:8000"])
def test_monitors_may_ask_by_any_name_and_in_plain_http(client, settings, host):
    settings.METRICS_TOKEN, settings.BEHIND_PROXY, settings.SECURE_SSL_REDIRECT = "sesame", True, True

    assert client.get("/healthz", headers={"Host": host}).json()["database"]
    assert client.get("/metrics", headers={"Host": host, "Authorization": "Bearer sesame"}).status_code == 200
    assert client.get("/metrics", headers={"Host": host}).status_code == 404


@pytest.fixture
def scrape(client, settings):
    settings.METRICS_TOKEN = "sesame"

    def figures():
        families = text_string_to_metric_families(
            client.get("/metrics", headers={"Authorization": "Bearer sesame"}).text
        )
        return {
            " ".join([s.name, *s.labels.values()]): s.value for family in families for s in family.samples
        }

    return figures


@pytest.mark.parametrize(
    ("token", "offered"), [("", ""), ("", "Bearer "), ("sesame", ""), ("sesame", "Bearer é")]
)
def test_metrics_are_not_public(client, settings, token, offered):
    settings.METRICS_TOKEN = token

    assert client.get("/metrics", headers={"Authorization": offered}).status_code == 404


def test_metrics_count_moves_tables_and_late_thoughts(scrape):
    before = scrape()
    anna, *others = map(person, NAMES)
    move(table_of(others))
    open_table(anna)
    wait(open_table(anna, ["me", "hard", "hard"]), seconds=10)

    after = scrape()

    counted = ["thousand_moves_total", "thousand_move_seconds_count", "thousand_late_thoughts_total"]
    assert [after[name] - before[name] for name in counted] == [2, 1, 1]
    assert (after["thousand_live_tables playing"], after["thousand_live_tables waiting"]) == (2, 1)
