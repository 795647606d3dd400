from dataclasses import replace

from django.test import Client

from games.api import limits
from games.api.services import issue_token
from games.tables.services.seating import NEW_TABLES
from tests.games.api.programs import cause


def assert_slowed(reply, *, at_most):
    assert cause(reply) == (429, "rate_limited")
    assert 1 <= int(reply["Retry-After"]) <= at_most


def test_an_accounts_tokens_share_its_calls(anna, boris, monkeypatch):
    monkeypatch.setattr(limits, "CALLS", replace(limits.CALLS, count=2, seconds=600))
    second = f"Bearer {issue_token(user=anna.user, name='second')}"
    assert [anna.get("/me").status_code for _ in range(2)] == [200, 200]
    assert_slowed(anna.get("/me", Authorization=second), at_most=600)
    assert boris.get("/me").status_code == 200


def test_too_many_refusals_never_cost_a_good_move(boris, table):
    for _ in range(limits.REFUSALS.count):
        limits.REFUSALS.spend(boris.user.pk)
    assert_slowed(boris.post(f"{table}/moves", {"seq": 0, "move": "pass"}), at_most=60)
    assert boris.post(f"{table}/moves", {"seq": 1, "move": "pass"}).status_code == 200


def test_bad_tokens_are_counted_by_address_and_lock_out_no_good_one(anna):
    assert {anna.get("/me", Authorization="Bearer no").status_code for _ in range(60)} == {401}
    assert_slowed(anna.get("/me", Authorization="Bearer no"), at_most=60)
    assert anna.get("/me").status_code == 200
    assert Client(REMOTE_ADDR="192.0.2.1").get("/api/v1/me").status_code == 401


def test_new_tables_are_limited(anna):
    for _ in range(NEW_TABLES.count):
        NEW_TABLES.spend(anna.user.pk)
    assert_slowed(anna.post("/tables", {"seats": ["me", "open"]}), at_most=3600)
